// Directed bounds on non-negative numbers, such as radii and norms.
import { twoTo } from "../../../arithmetic/taylor/outward.js";
import type { Enclosure } from "../models/modelled-function.js";

/** One rounding changes a number by at most this share of it, unless it underflows. */
export const UNIT_ROUNDOFF = twoTo(-53);

/** It covers any underflow, yet its square is a normal double. Processors are very slow on subnormal ones. */
export const NEGLIGIBLE = twoTo(-400);

const SLACK = twoTo(-27);

/** At least a non-negative number that was computed with up to 2^25 roundings and no subtraction. NaN gives Infinity. */
export const raised = (x: number): number => (x < Infinity ? x * (1 + SLACK) + NEGLIGIBLE : Infinity);

/** At most such a number, and not negative. After an overflow nothing is known. */
export const lowered = (x: number): number => (x < Infinity ? Math.max(0, x * (1 - SLACK) - NEGLIGIBLE) : 0);

/** Encloses a norm that is within `error` of one in this enclosure. */
export function widenedNorm([low, high]: Enclosure, error: number): Enclosure {
  return [lowered(low - error), raised(high + error)];
}

/** Encloses the root of the sum of the squares of some norms. */
export function rootSumOfSquares(norms: readonly Enclosure[]): Enclosure {
  let low = 0;
  let high = 0;
  for (const norm of norms) {
    low += norm[0] * norm[0];
    high += norm[1] * norm[1];
  }
  return [lowered(Math.sqrt(low)), raised(Math.sqrt(high))];
}
