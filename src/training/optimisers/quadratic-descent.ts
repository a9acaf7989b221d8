import { type Quadratic, quadraticLoss } from "../losses/quadratic.js";
import { Descent, type DescentRules, type Objective } from "./descent.js";

/** Projected gradient descent on a quadratic in the coefficients, from zero. There are no inner weights. */
export function quadraticDescent(
  quadratic: Quadratic,
  { stepSize, zeta }: Pick<DescentRules, "stepSize" | "zeta">,
): Descent {
  const objective: Objective = (coefficients, gradient) => quadraticLoss(quadratic, coefficients, gradient);
  const noInnerWeights = new Float64Array(0);
  const start = new Float64Array(quadratic.vector.length);
  return new Descent({ objective, centre: noInnerWeights, zeta, stepSize }, start);
}
