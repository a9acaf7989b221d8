// Legendre polynomials on [-1, 1], in pairs of doubles, with proved errors.
import { twoTo } from "../../../arithmetic/taylor/outward.js";
import { addPairs, dividePairs, multiplyPairs, type Pair, pairOf } from "./pairs.js";

/** One step of the recurrence errs by under 160 u^2, since no P_k exceeds 1 in size. This is 256 u^2. */
const STEP_ERROR = twoTo(-98);

function withinUnitInterval(point: Pair): Pair {
  const excess = Math.abs(point.high) - 1 + Math.sign(point.high) * point.low;
  return excess > 0 ? pairOf(Math.sign(point.high)) : point;
}

/** P_k at a point of [-1, 1], for each k below `count`. */
export function legendreValues(point: Pair, count: number): Pair[] {
  const t = withinUnitInterval(point);
  const values = [pairOf(1), t].slice(0, count);
  for (let k = 1; k + 1 < count; k++) {
    const leading = multiplyPairs(multiplyPairs(t, values[k]), pairOf(2 * k + 1));
    const trailing = multiplyPairs(values[k - 1], pairOf(-k));
    values.push(dividePairs(addPairs(leading, trailing), pairOf(k + 1)));
  }
  return values;
}

/** The derivatives at the same point, from P'_(k+1) = P'_(k-1) + (2k + 1) P_k. */
export function legendreSlopes(values: readonly Pair[]): Pair[] {
  const slopes = [pairOf(0), pairOf(1)].slice(0, values.length);
  for (let k = 1; k + 1 < values.length; k++) {
    slopes.push(addPairs(slopes[k - 1], multiplyPairs(values[k], pairOf(2 * k + 1))));
  }
  return slopes;
}

/**
 * Bounds the error of the computed P_k, when the true point lies in [-1, 1] and within `pointError` of the given one.
 * The steps' errors grow by at most (k + 1)(k + 2) / 4 (Johansson and Mezzarobba, 2018), and |P'_k| <= k (k + 1) / 2.
 */
export const valueError = (k: number, pointError: number): number => (STEP_ERROR + pointError) * (k + 1) * (k + 1);

/** The same for P'_k, which is a sum of earlier values whose factors total k (k + 1) / 2. */
export const slopeError = (k: number, pointError: number): number => valueError(k, pointError) * (k + 1) * (k + 1);
