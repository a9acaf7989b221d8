// tanh on two float64 lanes, with one division and no branch.
import { type Pair, variable } from "./assembler.js";
import { add, and, div, min, mul, mulAdd, mulSub, shiftLeft, sub, xor } from "./pairs.js";

/** Beyond this, tanh rounds to 1. */
const SATURATED = 20;
/** Adding it rounds to an integer n, and leaves the exponent field of 2^(n - 1) in the low bits. */
const ROUNDER = 1.5 * 2 ** 52 + 1022;
/** tanh r = r (P0 + P1 r^2 + r^4) / (P0 + Q1 r^2 + Q2 r^4) within a relative 6e-18, for |r| <= ln(2) / 4. */
const P0 = 945.7002311209993;
const P1 = 105.06668064664343;
const Q1 = 420.30009102030436;
const Q2 = 15.006666192413327;

/**
 * With |x| = n ln(2) / 2 + r and tanh r = odd / even, the addition formula gives
 * tanh |x| = (odd + h (even + odd)) / (even + h (even + odd)), where h = (2^n - 1) / 2.
 * Nothing cancels near 0, the result never leaves [-1, 1], and NaN gives NaN.
 */
export function tanh(argument: Pair): Pair {
  const x = variable(argument);
  const sign = variable(and(x, -0));
  const size = variable(min(xor(x, sign), SATURATED));
  const rounded = variable(mulAdd(size, 2 / Math.LN2, ROUNDER));
  const r = variable(mulSub(sub(rounded, ROUNDER), Math.LN2 / 2, size));
  const h = variable(sub(shiftLeft(rounded, 52), 0.5));
  const square = variable(mul(r, r));
  const odd = variable(mul(r, mulAdd(add(square, P1), square, P0)));
  const even = variable(mulAdd(mulAdd(square, Q2, Q1), square, P0));
  const both = variable(add(even, odd));
  return xor(div(mulAdd(h, both, odd), mulAdd(h, both, even)), sign);
}
