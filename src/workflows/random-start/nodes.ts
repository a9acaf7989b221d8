// A problem's data and its reference solution at the nodes of a quadrature rule.
import type { PointValues } from "../../certify/h1/reference.js";
import { boundaryData, interiorData } from "../../problems/data.js";
import { surface, volume } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";
import type { Rules } from "../../problems/quadrature-policy.js";
import { product } from "./rows.js";
import { stacked } from "./start.js";

/** Weights for the entries of a `stacked` row, and the data. */
export interface Nodes {
  readonly points: Float64Array;
  readonly volume: number;
  /** Each node's share of the volume. */
  readonly shares: Float64Array;
  readonly w: Float64Array;
  readonly h: Float64Array;
  /** v, `stacked`. */
  readonly reference: Float64Array;
  /** These give the H^1 product of two rows, and their product a(f, g) in the equation's energy. */
  readonly h1Weights: Float64Array;
  readonly energyWeights: Float64Array;
  /** Absent if g is 0 at every node. `flux` is g times the boundary's area. */
  readonly boundary?: Readonly<Record<"points" | "shares" | "flux", Float64Array>>;
}

/** One number for each node, repeated for its value and for each of its derivatives. */
export function forEachComponent(byNode: Float64Array, length: number): Float64Array {
  const repeated = new Float64Array(length);
  for (let first = 0; first < length; first += byNode.length) repeated.set(byNode, first);
  return repeated;
}

export function nodesOn(
  problem: EllipticProblem,
  referenceAt: (points: Float64Array) => PointValues,
  { interior, boundary }: Rules,
): Nodes {
  const { points, weights } = interior;
  const { w, h } = interiorData(problem)(points);
  const { value, gradient } = referenceAt(points);
  const reference = stacked(value, gradient);
  const h1Weights = forEachComponent(weights, reference.length);
  const energyWeights = h1Weights.slice();
  energyWeights.set(product(weights, w));
  const measure = volume(problem.domain);
  const area = surface(problem.domain);
  const flux = boundaryData(problem)(boundary).map((g) => area * g);
  const onBoundary = { points: boundary.points, shares: boundary.weights.map((weight) => weight / area), flux };
  return {
    points,
    volume: measure,
    shares: weights.map((weight) => weight / measure),
    w,
    h,
    reference,
    h1Weights,
    energyWeights,
    boundary: flux.some((entry) => entry !== 0) ? onBoundary : undefined,
  };
}
