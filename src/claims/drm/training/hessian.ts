// Norms of the loss's Hessian, for Lemma 23.
import { largestCurvature } from "../../../training/optimisers/curvature.js";
import type { Calculator, Scalar } from "../../engine/calculator.js";
import { combinations, range } from "../../engine/grid.js";
import { empiricalLoss, type SampledLoss } from "./sampled-loss.js";

const SPACING = 1e-6;
const TOLERANCE = 1e-4;

export const differenceConfidence =
  "the Hessian comes from differences of float64 gradients, allowing 1e-4 of its norm";

/** Ranges for the Frobenius norm of the Hessian, and for a lower estimate of its spectral norm. */
export function hessianNorms(
  lossAndGradient: (point: Float64Array, gradient: Float64Array) => number,
  point: Float64Array,
) {
  const above = new Float64Array(point.length);
  const below = new Float64Array(point.length);
  const columns = Array.from(point, (entry, index) => {
    lossAndGradient(point.with(index, entry + SPACING), above);
    lossAndGradient(point.with(index, entry - SPACING), below);
    return Math.hypot(...above.map((slope, row) => slope - below[row])) / (2 * SPACING);
  });
  const around = (norm: number): [number, number] => [norm * (1 - TOLERANCE), norm * (1 + TOLERANCE)];
  return {
    frobenius: around(Math.hypot(...columns)),
    spectral: around(largestCurvature(lossAndGradient, point, SPACING)),
  };
}

/**
 * The Frobenius norm of the Hessian's part in the coefficients and the output biases, and so at most that of the whole.
 * The loss is quadratic in each of these, so central differences are exact.
 */
export function outerHessianNorm<T extends Scalar>(sampled: SampledLoss, at: Calculator<T>): T {
  const { inner, c } = sampled;
  const weightsEach = inner.length / c.length;
  const places = range(0, c.length - 1).flatMap((k) => {
    const outputBias = (k + 1) * weightsEach - 1;
    const coefficient = inner.length + k;
    return [outputBias, coefficient];
  });
  const entries = combinations({ row: places, column: places }).map(({ row, column }) => {
    const corners = combinations({ down: [1, -1], across: [1, -1] }).map(({ down, across }) => {
      const moved = [...inner, ...c];
      moved[row] += down;
      moved[column] += across;
      return empiricalLoss({ ...sampled, inner: moved.slice(0, inner.length), c: moved.slice(inner.length) }, at);
    });
    // The mixed central difference, with the corners in the order (+, +), (+, -), (-, +), (-, -).
    return at.dot(corners, [0.25, -0.25, -0.25, 0.25]);
  });
  return at.norm(entries);
}
