import { type Step, standingFor, step, use } from "../../engine/definition.js";
import { lossBounds } from "./derivative-bounds.js";
import type { Variant } from "./variant.js";

const HIT = "chance that one draw lands within delta of its target";
const DRAWS = "draws for each copy";
const STEPS = "gradient steps";
const STEP_SIZE = "step size";

// p0 is written as a reciprocal, so that an extreme one overflows, which is reported, instead of vanishing.
const ownSteps: Record<Variant, Step[]> = {
  sharp: [
    use(lossBounds, { U0: "U" }, { b: "B" }),
    use(lossBounds, { U1: "U", Ks: "K" }, { b: "Be" }),
    ...standingFor("Proposition 3", step("p0", "1/(2*B/delta)^D", HIT), step("Q", "ceil(ln(mbar*R/xi)/p0)", DRAWS)),
    ...standingFor("Lemma 20", step("T", "ceil(Ks*M^2/(4*R*t4))", STEPS), step("lambda", "1/Ks", STEP_SIZE)),
  ],
  repaired: [
    ...standingFor("Lemma 26", step("U0", "C5*M*B^(3*L)", "Lipschitz constant at the start")),
    ...standingFor("Lemma 24", step("U1", "C5*M*Be^(3*L)", "Lipschitz constant during training")),
    ...standingFor("Proposition 3", step("p0", "1/(2*B/delta)^P", HIT), step("Q", "ceil(sqrt(mbar*R/xi)/p0)", DRAWS)),
    ...standingFor("Lemmas 21 and 23", step("Y", "m*M^2*Be^(4*L)", "common factor of the gradient and Hessian bounds")),
    ...standingFor(
      "Lemma 20",
      // The second entry keeps lambda K <= 2, which Lemma 20 needs.
      step("T", "ceil(Y*max(C6/t4, C4/2))", STEPS),
      step("lambda", "1/T", STEP_SIZE),
    ),
  ],
};

/** Enough sub-networks and steps for E_opt <= tau, except with probability xi (Theorem 4 made explicit). */
export function optimisationSteps(variant: Variant): Step[] {
  return [
    ...standingFor("Lemma 26", step("delta", "min(B, t4/(M*U0))", "how near a draw must land to its target")),
    ...standingFor(
      "Proposition 2",
      step("R", "ceil(max(M^2/(2*t4), (M*eta*U1/t4)^2))", "copies of each target sub-network"),
    ),
    step("m", "mbar*R*Q", "sub-networks"),
    ...ownSteps[variant],
  ];
}
