// Lemma 1 of docs/derivations/polynomial-models.md: how far a polynomial is from a function that is analytic on ellipses.
import type { Box } from "../polynomials/cells.js";
import { raised } from "../polynomials/rounding.js";
import { productOf } from "../polynomials/tensor.js";

/** Bounds on the norms of f - p over a cell, or over many. */
export interface ModelErrors {
  readonly l2: number;
  readonly h1: number;
}

export type Norm = keyof ModelErrors;

export const widthsOf = (box: Box): number[] => box.map(([low, high]) => high - low);
export const volumeOf = (box: Box): number => productOf(widthsOf(box));

function tailFactor(bound: number, rho: number): number {
  const ratio = rho / (rho - 1);
  return 4 * bound * ratio * ratio * ratio;
}

/** A = 4 M rho^-n / (1 - 1/rho)^3, which bounds the Chebyshev series from degree n on. */
export function tailBound(bound: number, rho: number, nodeCount: number): number {
  let tail = tailFactor(bound, rho);
  for (let k = 0; k < nodeCount; k++) tail /= rho;
  return raised(tail);
}

/** About the n, not a whole number, at which A falls to `allowed`. It only plans, so it may trust Math.log. */
export function nodesForTail(bound: number, rho: number, allowed: number): number {
  return Math.max(1, (Math.log(tailFactor(bound, rho)) - Math.log(allowed)) / Math.log(rho));
}

/** The factor from the lemma's L2 bound to its H^1 bound. */
export function slopeGain(box: Box, nodeCounts: readonly number[]): number {
  const gains = widthsOf(box).map((width, axis) => (2 * nodeCounts[axis] * nodeCounts[axis]) / width);
  return raised(Math.sqrt(gains.reduce((sum, gain) => sum + gain * gain, 1)));
}

/** `tails` holds A for each axis, and `miss` bounds the L2 norm of f - p under the Gauss rule. */
export function interpolationErrors(
  box: Box,
  nodeCounts: readonly number[],
  tails: readonly number[],
  miss: number,
): ModelErrors {
  const tailSum = tails.reduce((sum, tail) => sum + tail, 0);
  const l2 = raised(2 * tailSum * Math.sqrt(volumeOf(box)) + miss);
  return { l2, h1: raised(l2 * slopeGain(box, nodeCounts)) };
}
