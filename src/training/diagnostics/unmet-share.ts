import { randomStream } from "../../core/random.js";
import { interiorData } from "../../problems/data.js";
import type { BatchEvaluator } from "../../problems/errors.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { sampleInterior } from "../../problems/sampler.js";
import { sidesOf } from "../run/rescaling.js";

/** The work is d^2 for each point, so high dimensions get fewer. */
const pointsIn = (dimension: number) => Math.min(256, Math.ceil(8192 / dimension));
/** As a share of a side. It is coarse enough for float32. */
const SPACING = 1e-3;

/**
 * Roughly, the residual of the equation over its largest term, on fresh points: 0 at the solution and 1 at u = 0.
 * A Ritz run has no kernel for the Laplacian, so differences of the gradient stand in; that is enough for a warning.
 */
export function unmetShare(problem: EllipticProblem, evaluate: BatchEvaluator): number {
  const { dimension } = problem.domain;
  const count = pointsIn(dimension);
  const sides = sidesOf(problem);
  const points = sampleInterior(problem.domain, count, randomStream(-1, "interior points"));
  const { w, h } = interiorData(problem)(points);
  const { value, gradient } = evaluate(points);
  const reaction = value.map((u, point) => w[point] * u);
  const residual = reaction.map((wu, point) => wu - h[point]);
  for (const [axis, side] of sides.entries()) {
    const moved = evaluate(points.map((x, at) => (at % dimension === axis ? x + SPACING * side : x))).gradient;
    for (let point = 0, at = axis; point < count; point++, at += dimension)
      residual[point] -= (moved[at] - gradient[at]) / (SPACING * side);
  }
  const size = (values: Float64Array) => values.reduce((length, entry) => Math.hypot(length, entry), 0);
  // A harmonic solution has no term to compare with, but its second derivatives are about this large.
  const bending = (Math.PI * size(gradient)) / Math.max(...sides);
  return size(residual) / Math.max(size(h), size(reaction), bending) || 0;
}
