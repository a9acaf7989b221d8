// Lemma 20, on quadratics in two variables, where projected descent can be run in exact arithmetic.
import { cite } from "../../core/citation.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import { counterexample, search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";

/**
 * F = a x^2 + b x y + c (y - target)^2 on [-radius, radius] x [0, 1], from (0, y0). With c >= 0 it is convex in y, and
 * it need not be convex in x. `step` is the step size's share of the largest one allowed.
 */
type Quadratic = Readonly<Record<"a" | "b" | "c" | "target" | "radius" | "y0" | "ystar" | "T" | "step", number>>;

const witness: Quadratic = { a: 512, b: 0, c: 2, target: 1, radius: 0, y0: 0, ystar: 1, T: 16, step: 1 };

function drawQuadratic(draw: Draw): Quadratic {
  const a = draw.grid(-8, 8, 2);
  const b = draw.grid(-4, 4, 2);
  const c = draw.scale(-4, 3);
  const target = draw.grid(-8, 8, 3);
  const radius = draw.grid(0, 1, 3);
  const y0 = draw.grid(0, 1, 4);
  const ystar = draw.grid(1 / 16, 1, 4);
  return { a, b, c, target, radius, y0, ystar, T: draw.integer(1, 24), step: draw.grid(1 / 16, 1, 4) };
}

/** Runs the descent, with the least constants that meet the lemma's conditions on the rectangle. */
function descend<T extends Scalar>(problem: Quadratic, at: Calculator<T>, stepSize: string) {
  const { a, b, c, target, radius, y0, ystar, T, step } = problem;
  const K = at.formula("abs(a + c) + sqrt((a - c)^2 + b^2)", problem);
  const lambda = at.formula(stepSize, { K, T, step });
  const value = (x: T, y: T) => at.formula("a*x^2 + b*x*y + c*(y - target)^2", { a, b, c, target, x, y });
  let x = at.of(0);
  let y = at.of(y0);
  for (let iteration = 0; iteration < T; iteration++) {
    const here = { a, b, c, target, radius, lambda, x, y };
    x = at.formula("max(-radius, min(radius, x - lambda*(2*a*x + b*y)))", here);
    y = at.formula("max(0, min(1, y - lambda*(b*x + 2*c*(y - target))))", here);
  }
  return {
    left: at.arithmetic.sub(value(x, y), value(at.of(0), at.of(ystar))),
    lambda,
    V: at.formula("abs(b)*radius + 2*c*max(abs(target), abs(1 - target))", problem),
    constants: {
      K,
      T,
      ystar,
      distance: Math.abs(ystar - y0),
      diam: radius,
      U: at.formula("abs(a)*radius/ystar + abs(b)", problem),
    },
  };
}

function printedSides<T extends Scalar>(problem: Quadratic, at: Calculator<T>) {
  const { left, V, constants } = descend(problem, at, "min(1/T, 2/K)");
  return { left, right: at.bound("drm/lemma-20", { ...constants, V }) };
}

const source = cite("drm", "Lemma 20");
const scope = "quadratics on a rectangle that are convex in y only, with up to 24 steps";

export const quadraticDescentClaims = [
  defineClaim({
    id: "drm/lemma-20",
    source,
    statement:
      "With step min(1/T, 2/K), F(x_T, y_T) - F(x0, y*) <= U |y*| diam(X) + |y* - y0|^2/2 + V^2/(2T), for every T.",
    check: counterexample({
      scope: "F = 512 x^2 + 2 (y - 1)^2 on {0} x [0, 1], with y0 = 0, y* = 1, U = 0, V = 4, K = 1024 and T = 16",
      witnesses: [witness],
      sides: printedSides,
    }),
    findings: [
      {
        kind: "missing-hypothesis",
        cause: "short-runs",
        weight: "proof",
        bearing: {
          results: ["Theorem 1"],
          text: "The step size is read as 1/T, which the theorem's unnamed constants allow.",
        },
        fault:
          "The proof gives |y* - y0|^2/(2 lambda T), which is the printed term only if lambda = 1/T. At the witness " +
          "lambda = 2/K = 1/512, and the gap is 2 (127/128)^32.",
        repair: "Assume T >= K/2, or keep lambda in the bound.",
        repairedBy: ["drm/lemma-20/long-runs", "drm/lemma-20/repaired", "drm/lemma-20/sharp"],
        effect: "None, provided that Theorem 1's constants are tied so that lambda = 1/T: its T is large enough.",
        conversion: "no",
      },
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Section 3.3",
        fault:
          "The loss is called strongly convex in the outer weights, but its Hessian there has rank at most (d + 1)Ns.",
        repair: "Say convex, which is all that Lemma 20 uses.",
        effect: "None.",
        conversion: "no",
      },
    ],
    notes: ["The lemma asks for F >= 0, which the Ritz loss is not. The proof never uses it, so that is no fault."],
  }),
  defineClaim({
    id: "drm/lemma-20/long-runs",
    source,
    statement: "The printed bound holds when T >= K/2.",
    check: search({
      scope: `${scope}, and the witness with T = 512`,
      extremal: [{ ...witness, T: 512 }],
      generate: (draw) => {
        const problem = drawQuadratic(draw);
        const { a, b, c, T } = problem;
        return { ...problem, T: Math.max(T, Math.ceil(Math.max(Math.abs(a), c) + Math.abs(b) / 2)) };
      },
      sides: printedSides,
    }),
  }),
  defineClaim({
    id: "drm/lemma-20/repaired",
    source,
    statement:
      "For any step lambda <= 2/K the gap is at most U |y*| diam(X) + |y* - y0|^2/(2 lambda T) + lambda V^2/2.",
    check: search({
      scope,
      extremal: [witness],
      generate: drawQuadratic,
      sides: (problem, at) => {
        const { left, lambda, V, constants } = descend(problem, at, "2*step/K");
        return { left, right: at.bound("drm/lemma-20/repaired", { ...constants, V, lambda }) };
      },
    }),
  }),
  defineClaim({
    id: "drm/lemma-20/sharp",
    source,
    statement: "For any step lambda <= 1/K the term in V can be dropped.",
    check: search({
      scope,
      extremal: [witness],
      generate: drawQuadratic,
      sides: (problem, at) => {
        const { left, lambda, constants } = descend(problem, at, "step/K");
        return { left, right: at.bound("drm/lemma-20/sharp", { ...constants, lambda }) };
      },
    }),
  }),
];
