// Elementary functions without branches, by Cody and Waite's reduction of the argument and Taylor's series.
// Each is within 3 units in the last place, or else gives NaN: for huge or tiny arguments, and outside its domain.
import type { Lanes } from "./lanes.js";

// Sums of doubles. All but the last have 33 bits, so that their products with a whole number below 2^20 are exact.
const HALF_PI = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32];
const LN_2 = [0.6931471804855391, 7.440617110012397e-11];

const TAN_OF_EIGHTH_PI = Math.SQRT2 - 1;
const LARGEST_ANGLE = 2 ** 20;
/** Up to here e^x and e^-x are normal numbers. */
const LARGEST_EXPONENT = 708;
/** Beyond this, tanh rounds to 1. */
const SATURATED = 20;
/** The logarithm scales its argument by a power of two, which must be a normal number. */
const LARGEST_SCALE = 2 ** 1000;
/** A sum with this has no bits below the units. */
const ROUNDER = 1.5 * 2 ** 52;

const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
const series = (length: number, coefficient: (k: number) => number) => Array.from({ length }, (_, k) => coefficient(k));
const alternating = (k: number) => (k % 2 === 0 ? 1 : -1);

// Each series has an even number of terms, and a remainder below 2^-56 of the function on the reduced range.
/** (e^r - 1 - r) / r^2, in r. */
const EXP_SERIES = series(12, (k) => 1 / factorial(k + 2));
/** (r - sin r) / r^3 and (1 - cos r) / r^2, in r^2. */
const SINE_SERIES = series(8, (k) => alternating(k) / factorial(2 * k + 3));
const COSINE_SERIES = series(8, (k) => alternating(k) / factorial(2 * k + 2));
/** (q - atan q) / q^3, in q^2. */
const ATAN_SERIES = series(20, (k) => alternating(k) / (2 * k + 3));
/** 2 (atanh s - s) / s^3, in s^2. */
const ATANH_SERIES = series(10, (k) => 2 / (2 * k + 3));

/** Horner's rule in x^2, on two coefficients at a time, which halves the chain of steps that wait for each other. */
function polynomial<T>({ add, mul }: Lanes<T>, coefficients: readonly number[], x: T): T {
  const square = mul(x, x);
  const last = coefficients.length - 1;
  let sum = add(mul(x, coefficients[last]), coefficients[last - 1]);
  for (let k = last - 2; k > 0; k -= 2) sum = add(mul(sum, square), add(mul(x, coefficients[k]), coefficients[k - 1]));
  return sum;
}

/** x = n period + r, with n whole and r at most about half a period in size. */
function reduced<T>({ add, sub, mul }: Lanes<T>, x: T, period: readonly number[]): { n: T; r: T } {
  const n = sub(add(mul(x, 1 / (period[0] + period[1])), ROUNDER), ROUNDER);
  let r = x;
  for (let part = 0; part < period.length; part++) r = sub(r, mul(n, period[part]));
  return { n, r };
}

/** e^x = scale (1 + excess). */
function exponential<T>(lanes: Lanes<T>, x: T): { scale: T; excess: T } {
  const { add, mul, powerOfTwo } = lanes;
  const { n, r } = reduced(lanes, x, LN_2);
  return { scale: powerOfTwo(n), excess: add(r, mul(mul(r, r), polynomial(lanes, EXP_SERIES, r))) };
}

export function exp<T>(lanes: Lanes<T>, x: T): T {
  const { add, mul, abs, ifLess } = lanes;
  const { scale, excess } = exponential(lanes, x);
  return ifLess(abs(x), LARGEST_EXPONENT, mul(scale, add(excess, 1)), NaN);
}

/** e^x - 1, for x from 0 to `LARGEST_EXPONENT`. */
function expm1<T>(lanes: Lanes<T>, x: T): T {
  const { add, sub, mul } = lanes;
  const { scale, excess } = exponential(lanes, x);
  return add(mul(scale, excess), sub(scale, 1));
}

/** An odd function at x, from its value at |x|. A zero keeps its sign. */
function odd<T>({ neg, ifLess }: Lanes<T>, x: T, atSize: T): T {
  return ifLess(0, x, atSize, ifLess(x, 0, neg(atSize), x));
}

export function tanh<T>(lanes: Lanes<T>, x: T): T {
  const { add, div, abs, ifLess } = lanes;
  const size = abs(x);
  const grown = expm1(lanes, add(size, size));
  return odd(lanes, x, ifLess(size, SATURATED, div(grown, add(grown, 2)), 1));
}

export function sinh<T>(lanes: Lanes<T>, x: T): T {
  const { add, mul, div, abs, ifLess } = lanes;
  const size = abs(x);
  const grown = expm1(lanes, size);
  const atSize = mul(add(grown, div(grown, add(grown, 1))), 0.5);
  return odd(lanes, x, ifLess(size, LARGEST_EXPONENT, atSize, NaN));
}

export function cosh<T>(lanes: Lanes<T>, x: T): T {
  const { add, mul, div, abs } = lanes;
  const grown = exp(lanes, abs(x));
  return add(mul(grown, 0.5), div(0.5, grown));
}

/** With x = 2^n (1 + f) and s = f / (2 + f), ln(1 + f) = 2 atanh s, in which 2 s = f - s f. */
export function log<T>(lanes: Lanes<T>, x: T): T {
  const { add, sub, mul, div, neg, ifLess, powerOfTwo, exponentOf } = lanes;
  const n = exponentOf(mul(x, Math.SQRT2));
  const f = sub(mul(x, powerOfTwo(neg(n))), 1);
  const s = div(f, add(f, 2));
  const square = mul(s, s);
  const shortfall = mul(s, sub(f, mul(square, polynomial(lanes, ATANH_SERIES, square))));
  const result = add(mul(n, LN_2[0]), sub(f, sub(shortfall, mul(n, LN_2[1]))));
  return ifLess(1 / LARGEST_SCALE, x, ifLess(x, LARGEST_SCALE, result, NaN), NaN);
}

/** The angle of (1, |x|) is measured from the nearest multiple of pi / 4, where its tangent is q. */
export function atan<T>(lanes: Lanes<T>, x: T): T {
  const { add, sub, mul, div, abs, ifLess } = lanes;
  const size = abs(x);
  const bySector = (flat: T | number, diagonal: T | number, steep: T | number) =>
    ifLess(size, TAN_OF_EIGHTH_PI, flat, ifLess(size, 1 / TAN_OF_EIGHTH_PI, diagonal, steep));
  const q = div(bySector(size, sub(size, 1), -1), bySector(1, add(size, 1), size));
  const square = mul(q, q);
  const rest = sub(q, mul(mul(q, square), polynomial(lanes, ATAN_SERIES, square)));
  const rightAngles = bySector(0, 0.5, 1);
  return odd(lanes, x, add(mul(rightAngles, HALF_PI[0]), add(rest, mul(rightAngles, HALF_PI[1]))));
}

/** sin(x + quarterTurns pi / 2). */
function turnedSine<T>(lanes: Lanes<T>, x: T, quarterTurns: number): T {
  const { add, sub, mul, neg, abs, floor, ifLess } = lanes;
  const { n, r } = reduced(lanes, x, HALF_PI);
  const square = mul(r, r);
  const sine = sub(r, mul(mul(r, square), polynomial(lanes, SINE_SERIES, square)));
  const cosine = sub(1, mul(square, polynomial(lanes, COSINE_SERIES, square)));
  const halfTurns = mul(add(n, quarterTurns), 0.5);
  const inFirstHalf = ifLess(floor(halfTurns), halfTurns, cosine, sine);
  const turns = mul(halfTurns, 0.5);
  const result = ifLess(sub(turns, floor(turns)), 0.5, inFirstHalf, neg(inFirstHalf));
  return ifLess(abs(x), LARGEST_ANGLE, result, NaN);
}

/** A zero keeps its sign. */
export const sin = <T>(lanes: Lanes<T>, x: T): T => lanes.ifLess(0, lanes.abs(x), turnedSine(lanes, x, 0), x);
export const cos = <T>(lanes: Lanes<T>, x: T): T => turnedSine(lanes, x, 1);
