/** Dekker's and Knuth's steps, which recover what one rounding lost. */

/** 2^27 + 1. With s = SPLITTER * a, the leading 26 bits of a are s - (s - a). */
export const SPLITTER = 134217729;

/** a b - product exactly, where product is a b rounded. */
export function productError(a: number, b: number, product: number): number {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** a + b - sum exactly, where sum is a + b rounded. */
export function sumError(a: number, b: number, sum: number): number {
  const part = sum - a;
  return a - (sum - part) + (b - part);
}
