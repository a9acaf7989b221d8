// Doubles rounded down or up. A result that float64 holds exactly stays exact, unless it is near an end of the range.
// An infinite operand stands for a finite number of unknown size, so zero times it is zero.
import { productError, sumError } from "../error-free.js";
import { TINY, twoTo } from "../taylor/outward.js";

/** |x| times this is just over half of the gap from x to either neighbour (Rump and others, 2009). */
const OVER_HALF_GAP = twoTo(-53) + twoTo(-105);
/** The rounding error of a product between this and its inverse is found exactly, or overflows to NaN. */
const LEAST_CHECKED_PRODUCT = twoTo(-900);
const LARGEST_CHECKED_PRODUCT = twoTo(900);

/** At most every real number that rounds to x. */
export function stepDown(x: number): number {
  return x === Infinity ? Number.MAX_VALUE : x - (Math.abs(x) * OVER_HALF_GAP + TINY);
}

export const stepUp = (x: number): number => -stepDown(-x);

export function addDown(a: number, b: number): number {
  const sum = a + b;
  return sumError(a, b, sum) >= 0 ? sum : stepDown(sum);
}

export const addUp = (a: number, b: number): number => 0 - addDown(-a, -b);

/** Steps down from the rounded product or quotient of a and b, but not below zero if that is positive. */
function stepDownKeepingSign(rounded: number, a: number, b: number): number {
  const lower = stepDown(rounded);
  return lower < 0 && a > 0 === b > 0 ? 0 : lower;
}

export function mulDown(a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  const product = a * b;
  const size = Math.abs(product);
  const isChecked = size > LEAST_CHECKED_PRODUCT && size < LARGEST_CHECKED_PRODUCT;
  return isChecked && productError(a, b, product) >= 0 ? product : stepDownKeepingSign(product, a, b);
}

export const mulUp = (a: number, b: number): number => 0 - mulDown(-a, b);

/** For b > 0. */
export function divDown(a: number, b: number): number {
  if (a === 0) return 0;
  const quotient = a / b;
  return b < Infinity && a < Infinity && mulUp(quotient, b) <= a ? quotient : stepDownKeepingSign(quotient, a, b);
}

export const divUp = (a: number, b: number): number => 0 - divDown(-a, b);

export function sqrtDown(x: number): number {
  const root = Math.sqrt(x);
  return mulUp(root, root) <= x ? root : stepDown(root);
}

export function sqrtUp(x: number): number {
  const root = Math.sqrt(x);
  return mulDown(root, root) >= x ? root : stepUp(root);
}

/** At least the root of a^2 + b^2, for a and b of at least zero. */
export function hypotUp(a: number, b: number): number {
  return Math.min(addUp(a, b), sqrtUp(addUp(mulUp(a, a), mulUp(b, b))));
}
