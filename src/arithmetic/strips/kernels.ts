/**
 * Elementary functions of a finite double, with proved errors. They rest on the rounding of + - * / alone, and their
 * constants come from the fixed-point kernels. The proofs count relative errors in units of u = 2^-53.
 */
import { atanFixed, erfFixed, expFixed, ln2Fixed, piFixed, sinCosFixed, sqrtFixed } from "../intervals/fixed-point.js";
import { twoTo } from "../taylor/outward.js";

/** Every kernel is within this multiple of its result, 14 u, of the truth. Underflow may add 2^-1070. */
export const KERNEL_ERROR = 14 * twoTo(-53);
/** The sine and the cosine of x may be off by this multiple of min(|x|, 2^20) besides. */
export const ANGLE_ERROR = twoTo(-110);
/** `exp` takes arguments up to this size. */
export const LARGEST_EXP_ARGUMENT = 708;

const BITS = 192;
const SHIFT = BigInt(BITS);
const ONE = 1n << SHIFT;
const nearest = (fixed: bigint) => Number(fixed) * twoTo(-BITS);
/** Exact for a multiple of 2^-BITS. */
const fixedOf = (x: number) => BigInt(x * twoTo(BITS));
const cutAfter = (places: number, fixed: bigint) => (fixed >> BigInt(BITS - places)) << BigInt(BITS - places);

/** The polynomial whose `count` coefficients start at `first`, lowest first. */
function horner(coefficients: Float64Array, x: number, first = 0, count = coefficients.length): number {
  let sum = 0;
  for (let index = first + count - 1; index >= first; index--) sum = sum * x + coefficients[index];
  return sum;
}

/** Factorials up to 22! are exact in float64. */
const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
const series = (length: number, term: (k: number) => number) => Float64Array.from({ length }, (_, k) => term(k));
const alternating = (k: number) => (k % 2 === 0 ? 1 : -1);

// exp and tanh write x = k STEP + r, with STEP = ln(2) / 64 and |r| < 0.0055.
const STEP = ln2Fixed(BITS) / 64n;
const STEP_HIGH = nearest(cutAfter(42, STEP));
const STEP_LOW = nearest(STEP - cutAfter(42, STEP));
const STEPS_PER_UNIT = 1 / nearest(STEP);
const POWER_HIGH = new Float64Array(64);
const POWER_LOW = new Float64Array(64);
const STEP_FACTOR = expFixed(STEP, BITS);
for (let k = 0, power = ONE; k < 64; k++, power = (power * STEP_FACTOR) >> SHIFT) {
  POWER_HIGH[k] = nearest(power);
  POWER_LOW[k] = nearest(power - fixedOf(POWER_HIGH[k]));
}

/**
 * e^x / 2^floor(k / 64) - POWER_HIGH[k mod 64]. As |k| < 2^17 and STEP_HIGH has 36 bits, x - k STEP_HIGH is exact, so r
 * is off by u |r| + |k| 2^-94. The series leaves out under 0.1 u and rounds by 1.1 u. The table, the product and the sum
 * add 3 u, which makes 5.3 u of 0.0055 POWER_HIGH at most.
 */
function expRemainder(x: number, k: number): number {
  const r = x - k * STEP_HIGH - k * STEP_LOW;
  const growth = r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720)))));
  return POWER_HIGH[k & 63] * growth + POWER_LOW[k & 63];
}

/** Off by 1.1 u: the remainder's error, and one rounding. */
export function exp(x: number): number {
  const k = Math.floor(x * STEPS_PER_UNIT + 0.5) | 0;
  return (POWER_HIGH[k & 63] + expRemainder(x, k)) * twoTo(k >> 6);
}

/** 1 - tanh(20) < 0.1 u. */
const TANH_SATURATION = 20;

/**
 * E / (E + 2), with E = e^(2 |x|) - 1. The remainder's part of E is at most 1.02 E, so E is off by 5.5 u and by two
 * roundings. The quotient does not magnify that, and adds two more: 9.5 u. The absolute error is below 4 u.
 */
export function tanh(x: number): number {
  const twice = 2 * Math.min(Math.abs(x), TANH_SATURATION);
  const k = (twice * STEPS_PER_UNIT + 0.5) | 0;
  const scale = twoTo(k >> 6);
  const growth = scale * POWER_HIGH[k & 63] - 1 + scale * expRemainder(twice, k);
  return ((2 * Number(x >= 0) - 1) * growth) / (growth + 2);
}

const LN2 = nearest(ln2Fixed(BITS));
const ATANH_SERIES = series(12, (k) => 1 / (2 * k + 1));

/**
 * For x > 0, as n ln(2) + 2 atanh(s), where x = 2^n m and s = (m - 1) / (m + 1). Math.log2 only proposes n. The quotient s
 * is off by 2 u and below 0.177, so the second term is off by 4.4 u, and is at most 1.07 times the result. The first is
 * off by 2 u, and is at most 2.07 times the result. With the last rounding that makes 10 u.
 */
export function ln(x: number): number {
  const twos = Math.round(Math.log2(x));
  const half = twos >> 1;
  const m = x * twoTo(-half) * twoTo(half - twos);
  if (!(m > 0.7 && m < 1.42)) return Number.NaN;
  const s = (m - 1) / (m + 1);
  return twos * LN2 + 2 * s * horner(ATANH_SERIES, s * s);
}

const HALF_PI_FIXED = piFixed(BITS - 1);
const HALF_PI = nearest(HALF_PI_FIXED);
const HALF_PI_HIGH = nearest(cutAfter(32, HALF_PI_FIXED));
const HALF_PI_MIDDLE = nearest(cutAfter(65, HALF_PI_FIXED) - cutAfter(32, HALF_PI_FIXED));
const HALF_PI_LOW = nearest(HALF_PI_FIXED - cutAfter(65, HALF_PI_FIXED));
const LARGEST_QUICK_ANGLE = twoTo(20);
const SINE_SERIES = series(9, (k) => alternating(k) / factorial(2 * k + 1));
const COSINE_SERIES = series(10, (k) => alternating(k) / factorial(2 * k));

/**
 * sin(x + quarters pi / 2). With x = k pi / 2 + r and |k| < 2^20, the first two products and the first difference are exact,
 * so r is off by 2 u |r| + |k| 2^-116. On |r| < 0.786 neither function magnifies a relative error. Each series leaves out
 * under 0.01 u, and Horner's rule rounds it by under 4 u, since the terms fall by a factor of 3 or more.
 */
function wave(x: number, quarters: 0 | 1): number {
  if (Math.abs(x) > LARGEST_QUICK_ANGLE) {
    const { sin, cos } = sinCosFixed((BigInt(Math.trunc(x)) << SHIFT) + fixedOf(x % 1), BITS);
    return nearest(quarters === 0 ? sin : cos);
  }
  const k = Math.round(x / HALF_PI);
  const r = x - k * HALF_PI_HIGH - k * HALF_PI_MIDDLE - k * HALF_PI_LOW;
  const turn = (k + quarters) & 3;
  const value = turn % 2 === 0 ? r * horner(SINE_SERIES, r * r) : horner(COSINE_SERIES, r * r);
  return turn < 2 ? value : -value;
}

export const sin = (x: number): number => wave(x, 0);
export const cos = (x: number): number => wave(x, 1);

const ATAN_SERIES = series(7, (k) => alternating(k) / (2 * k + 1));
const atanOfSixteenths: number[] = [];

/**
 * For 0 <= x <= 1, atan(c) + atan(t), with c the nearest sixteenth and t = (x - c) / (1 + x c). The second term is off by
 * 5.1 u and the first by u. They are at most 1.01 and 2.01 times the result, which is thus off by 8.2 u. For x > 1 the
 * reciprocal adds u, and the difference from pi / 2 adds 3 u.
 */
export function atan(x: number): number {
  if (x < 0) return -atan(-x);
  if (x > 1) return HALF_PI - atan(1 / x);
  const node = Math.round(16 * x);
  const c = node / 16;
  atanOfSixteenths[node] ??= node === 0 ? 0 : nearest(atanFixed(fixedOf(c), BITS));
  const t = (x - c) / (1 + x * c);
  return atanOfSixteenths[node] + t * horner(ATAN_SERIES, t * t);
}

/** 1 - erf(6) < 0.2 u. */
const ERF_SATURATION = 6;
const ERF_NODES_PER_UNIT = 32;
const ERF_TERMS = 11;
const ERF_TAYLOR = new Float64Array((ERF_SATURATION * ERF_NODES_PER_UNIT + 1) * ERF_TERMS).fill(Number.NaN);

/** The Taylor coefficients of erf at c, from f'' = -2 x f'. */
function erfCoefficients(c: bigint): number[] {
  const slope = ((2n * expFixed(-((c * c) >> SHIFT), BITS)) << SHIFT) / sqrtFixed(piFixed(BITS), BITS);
  const terms = [c === 0n ? 0n : erfFixed(c, BITS), slope];
  for (let k = 0; k + 2 < ERF_TERMS; k++) {
    const sum = BigInt(k + 1) * ((c * terms[k + 1]) >> SHIFT) + BigInt(k) * terms[k];
    terms.push((-2n * sum) / BigInt((k + 1) * (k + 2)));
  }
  return terms.map(nearest);
}

/**
 * The Taylor polynomial at the nearest node, whose offset is exact and at most 1/64. As |erf'| < 3.1 where |Im z| <= 1,
 * Cauchy's estimate puts the tail below 0.01 u. The constant term is at most 2.01 times the result, and the sizes of the
 * others sum to at most 1.01 times it, so the roundings come to under 7 u.
 */
export function erf(x: number): number {
  if (x < 0) return -erf(-x);
  if (x >= ERF_SATURATION) return 1;
  const node = Math.round(x * ERF_NODES_PER_UNIT);
  const c = node / ERF_NODES_PER_UNIT;
  const first = node * ERF_TERMS;
  if (Number.isNaN(ERF_TAYLOR[first])) ERF_TAYLOR.set(erfCoefficients(fixedOf(c)), first);
  return horner(ERF_TAYLOR, x - c, first, ERF_TERMS);
}
