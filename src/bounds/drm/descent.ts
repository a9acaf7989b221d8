// Lemma 20: projected gradient descent on a function F(x, y) that is convex only in y.
import { cite } from "../../core/citation.js";
import { defineBound, type Input, step } from "../engine/definition.js";
import { stepCount } from "./chain/inputs.js";

const size = (meaning: string, latex?: string): Input => ({ meaning, latex, atLeast: "0" });

const V = size("bound on the l2 norm of the gradient in y");
const inputs = {
  U: size("Lipschitz constant of F(., y*) over the norm of y*"),
  K: { meaning: "Lipschitz constant of the gradient", above: "0" },
  T: stepCount,
  ystar: size("l2 norm of y*", "\\|y^*\\|"),
  distance: size("l2 distance from y0 to y*", "\\|y^*-y_0\\|"),
  diam: size("diameter of X; the farthest that x moves from x0 will do"),
};
const drift = step("drift", "U*ystar*diam", "cost of the movement of x");
const approach = step("approach", "distance^2/(2*lambda*T)", "cost of starting away from y*");
const gap = (formula: string) => step("bound", formula, "bound on F(x_T, y_T) - F(x0, y*)");
const PRINTED_STEP = "min(1/T, 2/K)";
const CONVEXITY = "F is differentiable and convex in y, and X and Y are closed and convex.";

export const descentGap = defineBound({
  id: "drm/lemma-20",
  title: "Gap left by projected gradient descent",
  source: cite("drm", "Lemma 20"),
  inputs: { ...inputs, V },
  assumes: [{ condition: "T >= K/2", reason: "the proof needs lambda = 1/T; the statement omits this" }],
  steps: [drift, step("lambda", PRINTED_STEP, "step size"), gap("drift + distance^2/2 + V^2/(2*T)")],
  outputs: ["bound", "lambda"],
  notes: [CONVEXITY],
});

export const repairedDescentGap = defineBound({
  id: "drm/lemma-20/repaired",
  title: "Gap left by projected gradient descent, for any step up to 2/K",
  source: cite("drm", "Lemma 20"),
  standing: "derived",
  inputs: { ...inputs, V, lambda: { meaning: "step size", above: "0", atMost: "2/K", default: PRINTED_STEP } },
  steps: [drift, approach, gap("drift + approach + lambda*V^2/2")],
  outputs: ["bound"],
  notes: [CONVEXITY],
});

export const sharpDescentGap = defineBound({
  id: "drm/lemma-20/sharp",
  title: "Gap left by projected gradient descent, for any step up to 1/K",
  source: cite("drm", "Lemma 20"),
  standing: "derived",
  inputs: { ...inputs, lambda: { meaning: "step size", above: "0", atMost: "1/K", default: "1/K" } },
  steps: [drift, approach, gap("drift + approach")],
  outputs: ["bound"],
  notes: [CONVEXITY, "With such a step each iterate minimises a majorant of F, so the term in V drops out."],
});
