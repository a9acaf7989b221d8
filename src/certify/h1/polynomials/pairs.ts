// Numbers of about 32 digits, as sums of two doubles. With u = 2^-53, and barring underflow, a sum errs by at most
// 16 u^2 times the sum of its operands' sizes, and a product or a quotient by at most 16 u^2 of its own size.
import { productError, sumError } from "../../../arithmetic/error-free.js";

/** `high` is the sum rounded to a double. */
export interface Pair {
  readonly high: number;
  readonly low: number;
}

export const pairOf = (x: number): Pair => ({ high: x, low: 0 });

export function exactSum(a: number, b: number): Pair {
  const high = a + b;
  return { high, low: sumError(a, b, high) };
}

export function addPairs(a: Pair, b: Pair): Pair {
  const sum = a.high + b.high;
  return exactSum(sum, sumError(a.high, b.high, sum) + (a.low + b.low));
}

export function multiplyPairs(a: Pair, b: Pair): Pair {
  const product = a.high * b.high;
  return exactSum(product, productError(a.high, b.high, product) + (a.high * b.low + a.low * b.high));
}

export function dividePairs(a: Pair, b: Pair): Pair {
  const quotient = a.high / b.high;
  const product = quotient * b.high;
  const remainder = a.high - product - productError(quotient, b.high, product) + (a.low - quotient * b.low);
  return exactSum(quotient, remainder / b.high);
}
