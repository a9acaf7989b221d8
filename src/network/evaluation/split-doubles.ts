// The numbers of `SplitArithmetic`: each is the sum of two doubles, and a block of them shares one error bound.
import { twoTo } from "../../arithmetic/taylor/outward.js";
import { fractionOf, isZeroWeight, type Weight } from "../weight.js";
import { UNIT_ROUNDOFF } from "./rounding.js";

/** Numbers stay between this and its inverse, so that no product overflows, and underflow is below every error term. */
const SMALLEST = 1e-90;
/** The relative error of `splitWeight`, with room to spare. */
export const SPLIT_ERROR = twoTo(-100);

/** The nearest double and what it leaves out, or NaN for a number out of range. */
export function splitWeight(weight: Weight): [high: number, low: number] {
  const high = Number(weight);
  if (!(Math.abs(high) >= SMALLEST && Math.abs(high) <= 1 / SMALLEST))
    return isZeroWeight(weight) ? [0, 0] : [Number.NaN, 0];
  if (typeof weight === "number") return [high, 0];
  const exact = fractionOf(weight);
  const rounded = fractionOf(high);
  const denominator = exact.den * rounded.den;
  const numerator = exact.num * rounded.den - rounded.num * exact.den;
  const roundedDenominator = Number(denominator);
  if (roundedDenominator < Infinity) return [high, Number(numerator) / roundedDenominator];
  return [high, Number((numerator << 512n) / denominator) / Number(1n << 512n)];
}

/** The least power of two that is at least x > 0, by Rump's method: additions alone, so nothing rests on Math.log2. */
export function powerOfTwoAbove(x: number): number {
  const shifted = x / UNIT_ROUNDOFF;
  return shifted + x - shifted || x;
}

/**
 * A number for each of several points, as high + low. Every high part is a multiple of `grid`, a power of two, with
 * at most 26 bits, so that products of high parts are exact; no low part exceeds `grid`.
 */
export class SplitBlock {
  readonly high: Float64Array;
  readonly low: Float64Array;
  // These three start as fractions, so that V8 stores them as doubles from the first.
  grid = 0.5;
  /** Bounds every high part and every high + low. It is 0 only for exact zeros. */
  size = 0.5;
  /** Bounds the distance of every high + low from the truth. Infinity and NaN mean that nothing is known. */
  error = 0.5;

  constructor(lanes: number) {
    this.high = new Float64Array(lanes);
    this.low = new Float64Array(lanes);
  }

  /**
   * Restores the form, after an operation that left low parts up to `lowSize` and an error up to `error`.
   * The numbers' size is measured, unless a bound on it is `known`.
   */
  renormalise(lowSize: number, error: number, known?: number): this {
    const { high, low } = this;
    let peak = known ?? lowSize;
    if (known === undefined) {
      for (let lane = 0; lane < high.length; lane++) {
        const size = Math.abs(high[lane] + low[lane]);
        if (size > peak) peak = size;
      }
    }
    if (peak > 0 || error !== 0) peak = Math.max(peak, SMALLEST);
    const grid = powerOfTwoAbove(peak) / 0x2000000;
    // Adding and subtracting this rounds to a multiple of the grid.
    const rounder = (1.5 * grid) / Number.EPSILON;
    for (let lane = 0; lane < high.length; lane++) {
      const leading = high[lane] + low[lane] + rounder - rounder;
      low[lane] += high[lane] - leading;
      high[lane] = leading;
    }
    this.grid = grid;
    this.size = peak + grid;
    // The last factor covers the roundings made in computing the bound itself.
    this.error = peak <= 1 / SMALLEST ? (error + 2 * UNIT_ROUNDOFF * (lowSize + grid)) * (1 + 1e-6) : Infinity;
    return this;
  }
}
