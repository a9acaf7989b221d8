// Plain intervals of doubles, which a Taylor model carries beside its polynomial.
import { toDouble } from "../exact/double.js";
import type { Rational } from "../exact/rational.js";
import { above, below } from "./outward.js";

/** An interval of doubles. Its operations widen only an inexact result, so that an end at zero stays there. */
export type NaturalRange = readonly [low: number, high: number];

const EVERYTHING: NaturalRange = [-Infinity, Infinity];

export const rangeBetween = (low: Rational, high: Rational): NaturalRange => [
  toDouble(low, "down"),
  toDouble(high, "up"),
];

function sumAbove(a: number, b: number): number {
  const sum = a + b;
  const isExact = sum - a === b && sum - b === a;
  return isExact ? sum : above(sum);
}

const isNegative = (x: number) => x < 0;

function productAbove(a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  // Two single-precision numbers have an exact product.
  if (Math.fround(a) === a && Math.fround(b) === b) return a * b;
  const haveSameSign = isNegative(a) === isNegative(b);
  return haveSameSign ? above(a * b) : Math.min(0, above(a * b));
}

export const negatedRange = (a: NaturalRange): NaturalRange => [-a[1], -a[0]];

export const rangeSum = (a: NaturalRange, b: NaturalRange): NaturalRange => [
  -sumAbove(-a[0], -b[0]),
  sumAbove(a[1], b[1]),
];

const highestProduct = (low: number, high: number, b: NaturalRange) =>
  Math.max(productAbove(low, b[0]), productAbove(low, b[1]), productAbove(high, b[0]), productAbove(high, b[1]));

export const multiplyRanges = (a: NaturalRange, b: NaturalRange): NaturalRange => [
  -highestProduct(-a[0], -a[1], b),
  highestProduct(a[0], a[1], b),
];

export const rangeAround = (centre: number, radius: number): NaturalRange => [
  below(below(centre) - radius),
  above(above(centre) + radius),
];

export const intersection = (a: NaturalRange, b: NaturalRange = EVERYTHING): NaturalRange => [
  Math.max(a[0], b[0]),
  Math.min(a[1], b[1]),
];

/** The least size of a member. */
export const distanceFromZero = ([low, high]: NaturalRange): number => Math.max(0, low, -high);
