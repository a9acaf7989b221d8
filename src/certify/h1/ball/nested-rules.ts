// Rules that are exact for polynomials on the unit ball and the unit sphere, in one to three dimensions.
// A slice of a ball is a smaller ball, so they nest: x = t1, y = s1 t2, z = s1 s2 t3, where s = sqrt(1 - t^2).
import { toDouble } from "../../../arithmetic/exact/double.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import { piFixed, sinCosFixed } from "../../../arithmetic/intervals/fixed-point.js";
import { upTo } from "../../../core/arrays.js";
import { gaussRule } from "../polynomials/gauss-rule.js";
import { addPairs, multiplyPairs, pairOf } from "../polynomials/pairs.js";
import { UNIT_ROUNDOFF } from "../polynomials/rounding.js";

/** A value of t and its s. Each is at most 1 in size, and within two roundings of 1 of its true value. */
export interface Slice {
  readonly position: number;
  readonly radius: number;
}

/** The slices along each axis. Its points are listed with the last axis changing fastest. */
export type NestedGrid = readonly (readonly Slice[])[];

export interface NestedRule {
  readonly grid: NestedGrid;
  /** Each is within NESTED_WEIGHT_ERROR of the true weight, as a share of it. */
  readonly weights: Float64Array;
}

/** Of a coordinate, which is a rounded product of up to three numbers of slices. */
export const COORDINATE_ERROR = 9 * UNIT_ROUNDOFF;
/** Two Gauss weights give 32 roundings, and the other factors under 32 more. */
export const NESTED_WEIGHT_ERROR = 128 * UNIT_ROUNDOFF;
export const ANGLE_BITS = 100;

interface WeightedSlice extends Slice {
  readonly weight: number;
}

/** The slice whose position is the cosine of this angle, which is in fixed point with ANGLE_BITS. */
export function sliceAtAngle(angle: bigint): Slice {
  const { sin, cos } = sinCosFixed(angle, ANGLE_BITS);
  const rounded = (value: bigint) => toDouble(Rational.of(value, 1n << BigInt(ANGLE_BITS)));
  return { position: rounded(cos), radius: rounded(sin) };
}

/** Rules of the same few sizes are made again and again, and each sine is costly. */
const knownSlices = new Map<string, Slice>();

function sliceAtShareOfPi(numerator: number, denominator: number): Slice {
  const key = `${numerator}/${denominator}`;
  const slice = knownSlices.get(key) ?? sliceAtAngle((piFixed(ANGLE_BITS) * BigInt(numerator)) / BigInt(denominator));
  knownSlices.set(key, slice);
  return slice;
}

// With n nodes, each of the next three is exact below the degree 2 n, for the weight that it names on [-1, 1].

/** The weight 1. */
function legendreSlices(count: number): WeightedSlice[] {
  const { nodes, weights } = gaussRule(count);
  return nodes.map((node, index) => ({
    position: node.high,
    radius: Math.sqrt(-addPairs(multiplyPairs(node, node), pairOf(-1)).high),
    weight: 2 * weights[index],
  }));
}

/** The weight s, by the zeros of Chebyshev's polynomial of the second kind. */
function discSlices(count: number): WeightedSlice[] {
  return upTo(count).map((index) => {
    const slice = sliceAtShareOfPi(index + 1, count + 1);
    return { ...slice, weight: (Math.PI / (count + 1)) * slice.radius * slice.radius };
  });
}

/** The weight 1 / s, by those of the first kind. */
function circleSlices(count: number): WeightedSlice[] {
  return upTo(count).map((index) => ({ ...sliceAtShareOfPi(2 * index + 1, 2 * count), weight: Math.PI / count }));
}

/** The weight s^2, at the price of one more node. */
function solidSlices(count: number): WeightedSlice[] {
  return legendreSlices(count + 1).map((slice) => ({ ...slice, weight: slice.weight * slice.radius * slice.radius }));
}

/** The sphere of one dimension. */
export const BOTH_ENDS: readonly WeightedSlice[] = [-1, 1].map((position) => ({ position, radius: 0, weight: 1 }));

/** Folds the slices of each point, from the first axis on. */
function overPoints<Part, State>(
  grid: readonly (readonly Part[])[],
  start: State,
  step: (state: State, slice: Part) => State,
): State[] {
  return grid.reduce((states, slices) => states.flatMap((state) => slices.map((slice) => step(state, slice))), [start]);
}

/** The inner rules are symmetric, so odd powers of s cancel, and each outer rule sees a polynomial in its t. */
function nested(levels: readonly ((count: number) => readonly WeightedSlice[])[], degree: number): NestedRule {
  const grid = levels.map((slicesOf) => slicesOf(Math.floor(degree / 2) + 1));
  return { grid, weights: Float64Array.from(overPoints(grid, 1, (product, { weight }) => product * weight)) };
}

/** Exact for polynomials up to this total degree. */
export const ballRule = (dimension: number, degree: number): NestedRule =>
  nested([solidSlices, discSlices, legendreSlices].slice(-dimension), degree);

/** Exact for polynomials up to this total degree. */
export const sphereRule = (dimension: number, degree: number): NestedRule =>
  nested([legendreSlices, circleSlices, () => BOTH_ENDS].slice(-dimension), degree);

/** Each coordinate is within COORDINATE_ERROR of its true value. */
export function pointsOf(grid: NestedGrid): number[][] {
  const start = { point: [] as number[], scale: 1 };
  return overPoints(grid, start, ({ point, scale }, { position, radius }) => ({
    point: [...point, scale * position],
    scale: scale * radius,
  })).map(({ point }) => point);
}

/** The grid drawn towards the centre. Its errors are not accounted for. */
export const shrunk = (grid: NestedGrid, factor: number): NestedGrid =>
  grid.with(
    0,
    grid[0].map(({ position, radius }) => ({ position: factor * position, radius: factor * radius })),
  );
