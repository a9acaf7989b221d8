// Fits the coefficients of given neurons to the collocation rows, by linear least squares.

import { BLOCK_ROWS } from "../../kernels/linear/kernels.js";
import { LeastSquares, type NestedSolutions } from "../../kernels/linear/least-squares.js";
import { sumOfSquares } from "../../kernels/linear/vectors.js";
import type { Workspace } from "../../kernels/linear/workspace.js";
import type { Collocation } from "./collocation.js";
import type { RidgeKernels } from "./ridge-kernels.js";
import type { Frame } from "./ridge-sum.js";
import type { Estimator } from "./sampled/estimator.js";
import type { MisfitEstimator } from "./sampled/misfit-estimator.js";

/** What every fit works with. */
export interface FittingTools {
  readonly frame: Frame;
  readonly kernels: RidgeKernels;
  readonly workspace: Workspace;
  readonly seed: number;
  /** Throws when the time is up. Long loops call it. */
  checkTime(): void;
}

/** What the search on the equation's residual works with. */
export interface Tools extends FittingTools {
  readonly estimator: Estimator | MisfitEstimator;
}

/** |a_k|^2 for each neuron. */
export function squaredSlopes(neurons: Float64Array, dimension: number): Float64Array {
  const width = dimension + 1;
  return Float64Array.from({ length: neurons.length / width }, (_, k) =>
    sumOfSquares(neurons.subarray(k * width, k * width + dimension)),
  );
}

/** Sets `out` to flux . a_k for each neuron, at one row. Rows without a flux come first, and leave its zeros. */
export function fluxSlopes(rows: Collocation, row: number, neurons: Float64Array, out: Float64Array): void {
  if (row < rows.firstFlux) return;
  const { dimension, flux } = rows;
  out.fill(0);
  for (let axis = 0; axis < dimension; axis++) {
    const part = flux[row * dimension + axis];
    if (part !== 0) for (let k = 0; k < out.length; k++) out[k] += part * neurons[k * (dimension + 1) + axis];
  }
}

/** About the length that each neuron's column would have if its tanh and that tanh's derivatives were 1. */
export function columnSizes(rows: Collocation, neurons: Float64Array): Float64Array {
  const value = Math.sqrt(sumOfSquares(rows.value));
  const flux = Math.sqrt(sumOfSquares(rows.flux));
  const curvature = Math.sqrt(sumOfSquares(rows.curvature));
  return squaredSlopes(neurons, rows.dimension).map((square) => value + flux * Math.sqrt(square) + curvature * square);
}

/** The coefficients that fit these neurons to `targets` at the rows, with a ridge for each. */
export function fitCoefficients(
  { kernels, workspace, checkTime }: FittingTools,
  rows: Collocation,
  neurons: Float64Array,
  ridge: Float64Array,
  targets = rows.target,
): NestedSolutions {
  const count = ridge.length;
  const problem = new LeastSquares(workspace, ridge);
  const squares = squaredSlopes(neurons, rows.dimension);
  const outward = new Float64Array(count);
  const block = new Float64Array(BLOCK_ROWS * (count + 1));
  kernels.forEachPoint(neurons, rows.points, (row, tanh, start) => {
    // With t = tanh z, the derivatives are 1 - t^2 and -2 t (1 - t^2).
    const value = rows.value[row];
    const curvature = -2 * rows.curvature[row];
    const first = (row % BLOCK_ROWS) * (count + 1);
    fluxSlopes(rows, row, neurons, outward);
    for (let k = 0; k < count; k++) {
      const t = tanh[start + k];
      block[first + k] = value * t + (1 - t * t) * (outward[k] + curvature * squares[k] * t);
    }
    block[first + count] = targets[row];
    const endsBlock = (row + 1) % BLOCK_ROWS === 0 || row + 1 === targets.length;
    if (!endsBlock) return;
    problem.add(block.subarray(0, first + count + 1));
    checkTime();
  });
  return problem.solutions();
}
