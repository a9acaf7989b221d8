import { randomStream } from "../../core/random.js";
import { interiorData } from "../../problems/data.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { sampleInterior } from "../../problems/sampler.js";
import { sidesOf } from "../optimisers/problem-scale.js";

/** The work is d^2 for each point, so high dimensions get fewer. */
const pointsIn = (dimension: number) => Math.min(256, Math.ceil(8192 / dimension));
/** As a share of a side. It is coarse enough for float32. */
const SPACING = 1e-3;

/**
 * Roughly, the residual of the equation over its largest term, on fresh points: 0 at the solution and 1 at u = 0.
 * A Ritz run has no kernel for the Laplacian, so differences of the gradient stand in; that is enough for a warning.
 */
export function relativeResidual(problem: EllipticProblem, evaluate: BatchEvaluator): number {
  const { dimension } = problem.domain;
  const count = pointsIn(dimension);
  const sides = sidesOf(problem);
  const points = sampleInterior(problem.domain, count, randomStream(-1, "interior points"));
  const dataAt = interiorData(problem);
  const { w, h } = dataAt(points);
  const { value, gradient } = evaluate(points);
  const reaction = value.map((u, point) => w[point] * u);
  const residual = reaction.map((wu, point) => wu - h[point]);
  for (const [axis, side] of sides.entries()) {
    const spacing = SPACING * side;
    const shiftedPoints = points.map((x, at) => (at % dimension === axis ? x + spacing : x));
    const shiftedGradient = evaluate(shiftedPoints).gradient;
    for (let point = 0; point < count; point++) {
      const at = point * dimension + axis;
      residual[point] -= (shiftedGradient[at] - gradient[at]) / spacing;
    }
  }
  const norm = (values: Float64Array) => values.reduce((length, entry) => Math.hypot(length, entry), 0);
  // A harmonic solution has no term to compare with, but its second derivatives are about this large.
  const secondDerivatives = (Math.PI * norm(gradient)) / Math.max(...sides);
  const largestTerm = Math.max(norm(h), norm(reaction), secondDerivatives);
  // If every term is zero, so is the residual.
  return norm(residual) / largestTerm || 0;
}
