// What the guided search fits: a sum of neurons, in the problem's coordinates or in stretched ones.
import type { PointValues } from "../../../certify/h1/reference.js";
import type { Network } from "../../../network/network.js";
import type { Collocation } from "../collocation.js";
import type { RidgeKernels } from "../ridge-kernels.js";
import { asNetwork, type RidgeSum } from "../ridge-sum.js";
import type { Stretch } from "./stretch.js";

export interface GuidedNetwork {
  readonly sum: RidgeSum;
  readonly stretch?: Stretch;
}

export const networkOf = ({ sum, stretch }: GuidedNetwork, dimension: number): Network =>
  stretch ? stretch.asNetwork(sum) : asNetwork(sum, dimension);

export function valuesOf(kernels: RidgeKernels, { sum, stretch }: GuidedNetwork, points: Float64Array): PointValues {
  if (!stretch) return kernels.evaluate(sum, points);
  const { value, gradient } = kernels.evaluate(sum, stretch.ofPoints(points));
  return { value, gradient: stretch.slopesAt(points).map((slope, coordinate) => slope * gradient[coordinate]) };
}

/** Rows without curvature, as the sum of neurons sees them. */
export function stretchedRows(rows: Collocation, stretch?: Stretch): Collocation {
  if (!stretch) return rows;
  const flux = stretch.slopesAt(rows.points).map((slope, coordinate) => slope * rows.flux[coordinate]);
  return { ...rows, points: stretch.ofPoints(rows.points), flux };
}
