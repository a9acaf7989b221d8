// Elementary functions without branches, by Cody and Waite's reduction of the argument and Taylor's series.
// Each is within 3 units in the last place, or else gives NaN: for huge or tiny arguments, and outside its domain.
import { type Lanes, oneLane } from "./lanes.js";

// Sums of doubles. All but the last have 33 bits, so that their products with a whole number below 2^20 are exact.
const HALF_PI = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32];
const LN_2 = [0.6931471804855391, 7.440617110012397e-11];

const TAN_OF_EIGHTH_PI = Math.SQRT2 - 1;
const LARGEST_ANGLE = 2 ** 20;
/** Up to here e^x and e^-x are normal numbers. */
const LARGEST_EXPONENT = 708;
/** Beyond this, tanh rounds to 1. */
const SATURATED = 20;
/** Between this and its reciprocal, scalings and sums neither overflow nor underflow. */
const LARGEST_SCALE = 2 ** 1000;
/** The exponent of a power multiplies the error of the logarithm. Up to here that stays below half a unit. */
const LARGEST_POWER = 32;
/** Beyond this, erf rounds to 1. */
const ERF_SATURATED = 6;
/** The step h of the midpoint rule for erf, whose error is about e^(-pi^2 / h^2). */
const ERF_STEP = 0.5;
/** A sum with this has no bits below the units. */
const ROUNDER = 1.5 * 2 ** 52;
/** The product of two multiples of this is exact, if it is below 2^13. */
const COARSE_UNIT = 2 ** -20;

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
/** erf(x) / x - 1, in x^2, up to x = 1. */
const ERF_SERIES = series(18, (k) => {
  const coefficient = (2 / Math.sqrt(Math.PI)) * (alternating(k) / (factorial(k) * (2 * k + 1)));
  return k === 0 ? coefficient - 1 : coefficient;
});

/** Horner's rule in x^2, on two coefficients at a time, which halves the chain of steps that wait for each other. */
function polynomial<T>({ add, mul }: Lanes<T>, coefficients: readonly number[], x: T): T {
  const square = mul(x, x);
  const last = coefficients.length - 1;
  let sum = add(mul(x, coefficients[last]), coefficients[last - 1]);
  for (let k = last - 2; k > 0; k -= 2) sum = add(mul(sum, square), add(mul(x, coefficients[k]), coefficients[k - 1]));
  return sum;
}

/** The nearest multiple of `unit`, a power of two. */
const rounded = <T>({ add, sub }: Lanes<T>, x: T, unit = 1): T => sub(add(x, ROUNDER * unit), ROUNDER * unit);

/** The result where `size` is positive and far from both ends of the range, and NaN elsewhere. */
function ifModerate<T>({ ifLess }: Lanes<T>, size: T, result: T): T {
  return ifLess(1 / LARGEST_SCALE, size, ifLess(size, LARGEST_SCALE, result, NaN), NaN);
}

/** x = n period + r, with n whole and r at most about half a period in size. */
function reduced<T>(lanes: Lanes<T>, x: T, period: readonly number[]): { n: T; r: T } {
  const { sub, mul } = lanes;
  const n = rounded(lanes, mul(x, 1 / (period[0] + period[1])));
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

/** Midpoints t, as far as e^(-t^2) matters. */
const ERF_NODES = series(12, (k) => (k + 0.5) * ERF_STEP).map((t) => ({ square: t * t, weight: exp(oneLane, -t * t) }));

/**
 * The midpoint rule on the integral of DLMF 7.7.1, corrected for its poles (Hunter and Regan, 1972), gives
 * erf x = tanh(pi x / h) - (2 h x / pi) e^(-x^2) times the sum of e^(-t^2) / (x^2 + t^2). That cancels below x = 1.
 */
export function erf<T>(lanes: Lanes<T>, x: T): T {
  const { add, sub, mul, div, abs, neg, ifLess } = lanes;
  const size = abs(x);
  const square = mul(x, x);
  const bySeries = add(size, mul(size, polynomial(lanes, ERF_SERIES, square)));
  const sum = ERF_NODES.map((node) => div(node.weight, add(square, node.square))).reduceRight((a, b) => add(a, b));
  const factor = mul(mul(size, (2 * ERF_STEP) / Math.PI), exp(lanes, neg(square)));
  const byMidpoints = sub(tanh(lanes, mul(size, Math.PI / ERF_STEP)), mul(factor, sum));
  return odd(lanes, x, ifLess(size, 1, bySeries, ifLess(size, ERF_SATURATED, byMidpoints, 1)));
}

/** x = 2^n (1 + f), with 1 + f between the square roots of 1/2 and 2. */
function binaryParts<T>({ sub, mul, neg, powerOfTwo, exponentOf }: Lanes<T>, x: T): { n: T; f: T } {
  const n = exponentOf(mul(x, Math.SQRT2));
  return { n, f: sub(mul(x, powerOfTwo(neg(n))), 1) };
}

/** With s = f / (2 + f), ln(1 + f) = 2 atanh s, in which 2 s = f - s f. */
export function log<T>(lanes: Lanes<T>, x: T): T {
  const { add, sub, mul, div } = lanes;
  const { n, f } = binaryParts(lanes, x);
  const s = div(f, add(f, 2));
  const square = mul(s, s);
  const shortfall = mul(s, sub(f, mul(square, polynomial(lanes, ATANH_SERIES, square))));
  return ifModerate(lanes, x, add(mul(n, LN_2[0]), sub(f, sub(shortfall, mul(n, LN_2[1])))));
}

/** A number as a multiple of `COARSE_UNIT` plus a small rest. */
interface Split<T> {
  high: T;
  low: T;
}

function split<T>(lanes: Lanes<T>, x: T): Split<T> {
  const high = rounded(lanes, x, COARSE_UNIT);
  return { high, low: lanes.sub(x, high) };
}

/** ln x to within about 2^-59. It is the series of `log`, with s corrected by the remainder of its division. */
function splitLog<T>(lanes: Lanes<T>, x: T): Split<T> {
  const { add, sub, mul, div } = lanes;
  const { n, f } = binaryParts(lanes, x);
  const reciprocal = div(1, add(f, 2));
  const sHigh = rounded(lanes, mul(f, reciprocal), COARSE_UNIT);
  const fParts = split(lanes, f);
  const remainder = sub(sub(f, mul(sHigh, add(fParts.high, 2))), mul(sHigh, fParts.low));
  const sLow = mul(remainder, reciprocal);
  const s = add(sHigh, sLow);
  const square = mul(s, s);
  const exactPart = add(mul(n, LN_2[0]), mul(sHigh, 2));
  const rest = add(add(mul(n, LN_2[1]), mul(sLow, 2)), mul(mul(s, square), polynomial(lanes, ATANH_SERIES, square)));
  const high = rounded(lanes, add(exactPart, rest), COARSE_UNIT);
  return { high, low: add(sub(exactPart, high), rest) };
}

/** e^(y ln x) for a positive x. The exponent is kept in two parts, since its absolute error is the relative error. */
export function pow<T>(lanes: Lanes<T>, x: T, y: T): T {
  const { add, sub, mul, abs, ifLess, powerOfTwo } = lanes;
  const logarithm = splitLog(lanes, x);
  const yParts = split(lanes, y);
  const exactPart = mul(yParts.high, logarithm.high);
  const rest = add(mul(yParts.low, logarithm.high), mul(y, logarithm.low));
  // As in `exponential`, the exponent is n ln 2 + r. Here r has two parts, and 1 + rHigh is exact.
  const n = rounded(lanes, mul(exactPart, Math.LOG2E));
  const rHigh = sub(exactPart, mul(n, LN_2[0]));
  const rLow = sub(rest, mul(n, LN_2[1]));
  const r = add(rHigh, rLow);
  const result = mul(powerOfTwo(n), add(add(rHigh, 1), add(rLow, mul(mul(r, r), polynomial(lanes, EXP_SERIES, r)))));
  const inRange = ifLess(abs(exactPart), LARGEST_EXPONENT, result, NaN);
  return ifModerate(lanes, x, ifLess(abs(y), LARGEST_POWER, inRange, NaN));
}

/** An angle, as a multiple of pi / 2 plus a rest. */
interface Angle<T> {
  rightAngles: T;
  rest: T;
}

/** The angle of (x, y) in the first quadrant, measured from the nearest multiple of pi / 4, where its tangent is q. */
function acuteAngle<T>(lanes: Lanes<T>, y: T, x: T | number): Angle<T> {
  const { add, sub, mul, div, neg, ifLess } = lanes;
  const flatLimit = mul(x, TAN_OF_EIGHTH_PI);
  const steepLimit = mul(x, 1 / TAN_OF_EIGHTH_PI);
  const bySector = (flat: T | number, diagonal: T | number, steep: T | number) =>
    ifLess(y, flatLimit, flat, ifLess(y, steepLimit, diagonal, steep));
  const q = div(bySector(y, sub(y, x), neg(x)), bySector(x, add(y, x), y));
  const square = mul(q, q);
  return {
    rightAngles: bySector(0, 0.5, 1),
    rest: sub(q, mul(mul(q, square), polynomial(lanes, ATAN_SERIES, square))),
  };
}

function inRadians<T>({ add, mul }: Lanes<T>, { rightAngles, rest }: Angle<T>): T {
  return add(mul(rightAngles, HALF_PI[0]), add(rest, mul(rightAngles, HALF_PI[1])));
}

export const atan = <T>(lanes: Lanes<T>, x: T): T =>
  odd(lanes, x, inRadians(lanes, acuteAngle(lanes, lanes.abs(x), 1)));

/** The angle of (x, y), in (-pi, pi]. The sign of a zero does not count. */
export function atan2<T>(lanes: Lanes<T>, y: T, x: T): T {
  const { add, sub, neg, abs, ifLess } = lanes;
  const height = abs(y);
  const width = abs(x);
  const { rightAngles, rest } = acuteAngle(lanes, height, width);
  const size = inRadians(lanes, {
    rightAngles: ifLess(x, 0, sub(2, rightAngles), rightAngles),
    rest: ifLess(x, 0, neg(rest), rest),
  });
  return ifModerate(lanes, add(height, width), ifLess(y, 0, neg(size), size));
}

/** sin(x + quarterTurns pi / 2). */
function turnedSine<T>(lanes: Lanes<T>, x: T, quarterTurns: number): T {
  const { add, sub, mul, neg, abs, ifLess } = lanes;
  const { n, r } = reduced(lanes, x, HALF_PI);
  const square = mul(r, r);
  const sine = sub(r, mul(mul(r, square), polynomial(lanes, SINE_SERIES, square)));
  const cosine = sub(1, mul(square, polynomial(lanes, COSINE_SERIES, square)));
  // Rounding to a multiple of 2 or 4 lowers this if the quarter is even, or in the first half of a turn.
  const middleOfQuarter = add(n, quarterTurns + 0.5);
  const inFirstHalf = ifLess(rounded(lanes, middleOfQuarter, 2), middleOfQuarter, sine, cosine);
  const result = ifLess(rounded(lanes, middleOfQuarter, 4), middleOfQuarter, inFirstHalf, neg(inFirstHalf));
  return ifLess(abs(x), LARGEST_ANGLE, result, NaN);
}

/** A zero keeps its sign. */
export const sin = <T>(lanes: Lanes<T>, x: T): T => lanes.ifLess(0, lanes.abs(x), turnedSine(lanes, x, 0), x);
export const cos = <T>(lanes: Lanes<T>, x: T): T => turnedSine(lanes, x, 1);
