import { cite } from "../../../core/citation.js";
import { type Bound, defineBound, standingFor, step } from "../../engine/definition.js";
import { architectureSteps } from "./architecture.js";
import { constantSteps } from "./constants.js";
import { errorBudgetSteps } from "./error-budget.js";
import * as input from "./inputs.js";
import { localPolynomialSteps } from "./local-polynomials.js";
import { networkSteps } from "./networks.js";
import { operationCounts } from "./operations.js";
import { optimisationSteps } from "./optimisation.js";
import { sampleSteps } from "./samples.js";
import type { Norm, Variant } from "./variant.js";

/** Theorem 1 with no unknown constant; docs/derivations/explicit-constants.md derives it. */
function define(variant: Variant, norm: Norm): Bound {
  const space = norm === "sup" ? "W^{n,inf}" : "H^n";
  return defineBound({
    id: `drm/theorem-1/${variant}${norm === "sup" ? "/sup" : ""}`,
    title: `Sizes that guarantee a squared error eps, with ${variant} constants, for a solution in ${space}`,
    source: cite("drm", "Theorem 1"),
    standing: "derived",
    repairs: "drm/theorem-1",
    inputs: {
      d: input.dimension,
      n: input.smoothness,
      eps: input.accuracy,
      F: input.normBound,
      om: input.volume,
      sg: input.surface,
      B0: input.dataBound,
      c0: input.coercivity,
      fail: input.failure,
      beta: input.radiusExponent,
      eta: input.innerRadius,
    },
    steps: [
      ...architectureSteps,
      ...standingFor("Theorem 2", ...errorBudgetSteps(variant, norm)),
      ...standingFor("Proposition 4", ...localPolynomialSteps(variant, norm)),
      ...networkSteps(variant),
      ...constantSteps,
      ...standingFor("Theorem 4", ...optimisationSteps(variant)),
      ...standingFor("Theorem 5", ...sampleSteps[variant]),
      ...standingFor("Appendix D", ...operationCounts.steps),
      ...standingFor("Theorem 3", step("zeta", "M", "l1 radius of the outer weights")),
    ],
    outputs: ["W", "L", "zeta", "B", "eta", "m", "T", "lambda", "Ns"],
    notes: [`The solution must extend to the unit cube with ${space} norm at most F, and training is taken as exact.`],
  });
}

export const explicitTheorem: Record<Variant, Record<Norm, Bound>> = {
  repaired: { H: define("repaired", "H"), sup: define("repaired", "sup") },
  sharp: { H: define("sharp", "H"), sup: define("sharp", "sup") },
};
