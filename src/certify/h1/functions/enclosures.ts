// Conversions between strips and the plain data of a `ModelledFunction`.
import type { Decimal } from "decimal.js";
import type { Interval } from "../../../arithmetic/intervals/interval.js";
import type { IntervalArithmetic } from "../../../arithmetic/intervals/interval-arithmetic.js";
import { addDown, addUp, stepDown, stepUp } from "../../../arithmetic/strips/directed.js";
import {
  add,
  complexRadiusOf,
  div,
  isFiniteStrip,
  midpointOf,
  mul,
  ONE,
  radiusOf,
  type Strip,
  strip,
  sub,
} from "../../../arithmetic/strips/strip.js";
import type { AxisNodes, Enclosure } from "../models/modelled-function.js";

export const UNKNOWN: Enclosure = [-Infinity, Infinity];

export const enclosureOf = (a: Strip): Enclosure => (isFiniteStrip(a) ? [a.lo, a.hi] : UNKNOWN);

export const stripsOf = (cell: readonly Enclosure[]): Strip[] => cell.map(([low, high]) => strip(low, high));

/** The strip round the ellipse with foci at the ends of this side, and semi-axes summing to `rho` half-sides. */
export function aroundEllipse(side: Strip, rho: number): Strip {
  const quarterSide = mul(sub(strip(side.hi), strip(side.lo)), strip(0.25));
  const inverse = div(ONE, strip(rho));
  const overhang = mul(quarterSide, sub(add(strip(rho), inverse), strip(2))).hi;
  const height = mul(quarterSide, sub(strip(rho), inverse)).hi;
  return strip(addDown(side.lo, -overhang), addUp(side.hi, overhang), height);
}

/** How far from a constant an analytic function with values in this strip can be. A real one is constant. */
export const distanceFromConstant = (values: Strip): number => (values.im === 0 ? 0 : complexRadiusOf(values));

/** The mean-value form: the values on a box of a function with these slopes, and this value at the box's midpoint. */
export function meanValueRange(atCentre: Strip, slopes: readonly Strip[], box: readonly Strip[]): Strip {
  const offsets = box.map((side) => strip(-radiusOf(side), radiusOf(side)));
  return slopes.reduce((sum, slope, axis) => add(sum, mul(slope, offsets[axis])), atCentre);
}

/** The grid whose only point is the box's midpoint. */
export function centreOf(box: readonly Strip[]): AxisNodes[] {
  return box.map((side) => ({ high: Float64Array.of(midpointOf(side)), low: Float64Array.of(0), error: 0 }));
}

export const pointCount = (nodes: readonly AxisNodes[]): number =>
  nodes.reduce((count, { high }) => count * high.length, 1);

/** Writes the node, along each axis, of the grid's point with this number. The last axis changes fastest. */
export function locate(point: number, nodes: readonly AxisNodes[], indices: Int32Array): void {
  let rest = point;
  for (let axis = nodes.length - 1; axis >= 0; axis--) {
    const count = nodes[axis].high.length;
    indices[axis] = rest % count;
    rest = (rest - indices[axis]) / count;
  }
}

export function nodeAsStrip({ high, low, error }: AxisNodes, node: number): Strip {
  return add(strip(high[node]), strip(addDown(low[node], -error), addUp(low[node], error)));
}

export function nodeAsInterval(
  { high, low, error }: AxisNodes,
  node: number,
  arithmetic: IntervalArithmetic,
): Interval {
  const { hi: reach } = arithmetic.fromNumber(error);
  const centre = arithmetic.add(arithmetic.fromNumber(high[node]), arithmetic.fromNumber(low[node]));
  return arithmetic.add(centre, { lo: reach.neg(), hi: reach });
}

export function stripOfInterval({ lo, hi }: Interval): Strip {
  const outward = (end: Decimal, step: (x: number) => number) => (end.isZero() ? 0 : step(end.toNumber()));
  return strip(outward(lo, stepDown), outward(hi, stepUp));
}
