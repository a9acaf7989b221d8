// Intervals of doubles, rounded outward, whose ends may be infinite. An operation that is exact stays exact.
import { productError, sumError } from "../../../arithmetic/error-free.js";
import { toDouble } from "../../../arithmetic/exact/double.js";
import { magnitude } from "../../../arithmetic/exact/integers.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import { expand } from "../../../arithmetic/exact/scaled.js";
import { digitsOf } from "../../../arithmetic/intervals/directed.js";
import { hull, type Interval } from "../../../arithmetic/intervals/interval.js";
import { intervals } from "../../../arithmetic/intervals/interval-arithmetic.js";
import { above, below } from "../../../arithmetic/taylor/outward.js";
import { shared, spend } from "./workspace.js";

/** It holds real numbers only, so 0 times an infinite end is 0. */
export interface Span {
  readonly lo: number;
  readonly hi: number;
}

export const WHOLE_LINE: Span = { lo: -Infinity, hi: Infinity };
export const UNIT: Span = { lo: 1, hi: 1 };

const DIGITS = 20;
const STEPS_OF_A_KERNEL = 40;
/** Past this size, an exponential is outside the range of doubles. */
const LARGEST_EXPONENT = 750;
const MOST_SQUARED = 1024n;

export function addUp(a: number, b: number): number {
  const sum = a + b;
  if (sum === -Infinity) return -Number.MAX_VALUE;
  return sumError(a, b, sum) <= 0 ? sum : above(sum);
}

/** Between these sizes, Dekker's product neither overflows nor underflows. */
const isModerate = (x: number) => Math.abs(x) > 1e-140 && Math.abs(x) < 1e140;

export function multiplyUp(a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  const product = a * b;
  if (product === -Infinity) return -Number.MAX_VALUE;
  if (isModerate(a) && isModerate(b) && productError(a, b, product) <= 0) return product;
  return a < 0 === b < 0 ? above(product) : Math.min(0, above(product));
}

export const addDown = (a: number, b: number): number => -addUp(-a, -b);
export const multiplyDown = (a: number, b: number): number => -multiplyUp(-a, b);

export function spanOf(value: Rational): Span {
  const whole = value.isInteger() ? Number(value.num) : Number.NaN;
  if (Number.isSafeInteger(whole)) return { lo: whole, hi: whole };
  return { lo: toDouble(value, "down"), hi: toDouble(value, "up") };
}

export const addSpans = (a: Span, b: Span): Span => ({ lo: addDown(a.lo, b.lo), hi: addUp(a.hi, b.hi) });
const negatedSpan = ({ lo, hi }: Span): Span => ({ lo: -hi, hi: -lo });

export function multiplySpans(a: Span, b: Span): Span {
  if (a.lo >= 0 && b.lo >= 0) return { lo: multiplyDown(a.lo, b.lo), hi: multiplyUp(a.hi, b.hi) };
  const corners = (times: typeof multiplyUp) => [
    times(a.lo, b.lo),
    times(a.lo, b.hi),
    times(a.hi, b.lo),
    times(a.hi, b.hi),
  ];
  return { lo: Math.min(...corners(multiplyDown)), hi: Math.max(...corners(multiplyUp)) };
}

/** Of the members other than 0. */
export function reciprocalSpan(span: Span): Span {
  const { lo, hi } = span;
  if (lo < 0 && hi <= 0) return negatedSpan(reciprocalSpan(negatedSpan(span)));
  if (lo < 0 || hi === 0) return WHOLE_LINE;
  const least = 1 / hi;
  const greatest = 1 / Math.abs(lo);
  return {
    lo: multiplyUp(least, hi) <= 1 ? least : Math.max(0, below(least)),
    hi: multiplyDown(greatest, lo) >= 1 ? greatest : above(greatest),
  };
}

export function sizeSpan({ lo, hi }: Span): Span {
  return { lo: Math.max(0, lo, -hi), hi: Math.max(-lo, hi) };
}

function outward({ lo, hi }: Interval): Span {
  const fraction = (end: Interval["lo"]) => {
    if (end.isZero()) return Rational.ZERO;
    const { digits, tens } = digitsOf(end);
    return expand({ ratio: Rational.of(digits), tens });
  };
  return { lo: toDouble(fraction(lo), "down"), hi: toDouble(fraction(hi), "up") };
}

type Rising = "exp" | "ln" | "sqrt" | "tanh" | "atan";

function valueAt(name: Rising, x: number): Span {
  return shared(`${name} at ${x}`, () => {
    spend(STEPS_OF_A_KERNEL);
    const arithmetic = intervals(DIGITS);
    return outward(arithmetic[name](arithmetic.fromNumber(x)));
  });
}

/** A rising function, whose values lie within `values`, and which is evaluated only strictly within `domain`. */
function rising(name: Rising, domain: Span, values: Span): (span: Span) => Span {
  const lowest = (x: number) => (x <= domain.lo ? values.lo : valueAt(name, Math.min(x, domain.hi)).lo);
  const highest = (x: number) => (x >= domain.hi ? values.hi : valueAt(name, Math.max(x, domain.lo)).hi);
  return ({ lo, hi }) => ({ lo: Math.max(values.lo, lowest(lo)), hi: Math.min(values.hi, highest(hi)) });
}

const EXPONENTS: Span = { lo: -LARGEST_EXPONENT, hi: LARGEST_EXPONENT };
const POSITIVE_DOUBLES: Span = { lo: Number.MIN_VALUE, hi: Number.MAX_VALUE };
const NONNEGATIVE: Span = { lo: 0, hi: Infinity };
const WITHIN_ONE: Span = { lo: -1, hi: 1 };
/** This double is just above pi/2. */
const RIGHT_ANGLE = 1.5707963267948968;

export const expSpan = rising("exp", EXPONENTS, NONNEGATIVE);
export const logSpan = rising("ln", POSITIVE_DOUBLES, WHOLE_LINE);
export const tanhSpan = rising("tanh", EXPONENTS, WITHIN_ONE);
export const atanSpan = rising("atan", { lo: -1e20, hi: 1e20 }, { lo: -RIGHT_ANGLE, hi: RIGHT_ANGLE });
const sqrtSpan = rising("sqrt", { lo: 0, hi: Number.MAX_VALUE }, NONNEGATIVE);

export const piSpan = (): Span => outward(intervals(DIGITS).pi());

export function waveSpan(name: "sin" | "cos", { lo, hi }: Span): Span {
  if (!(hi - lo < 7)) return WITHIN_ONE;
  spend(4 * STEPS_OF_A_KERNEL);
  const arithmetic = intervals(DIGITS);
  const values = outward(arithmetic[name](hull(arithmetic.fromNumber(lo), arithmetic.fromNumber(hi))));
  return { lo: Math.max(-1, values.lo), hi: Math.min(1, values.hi) };
}

/** For a span of numbers that are at least 0, and a positive exponent. */
function positivePower(span: Span, exponent: Rational): Span {
  const { num, den } = exponent;
  if (den > 2n || num > MOST_SQUARED) {
    if (span.hi === 0) return span;
    return expSpan(multiplySpans(spanOf(exponent), logSpan(span)));
  }
  let power = UNIT;
  let square = den === 2n ? sqrtSpan(span) : span;
  for (let rest = num; rest > 0n; rest >>= 1n) {
    if (rest & 1n) power = multiplySpans(power, square);
    square = multiplySpans(square, square);
  }
  return power;
}

/** Of the members at which the power is defined. */
export function powerSpan(span: Span, exponent: Rational): Span {
  if (exponent.equals(Rational.ONE)) return span;
  if (exponent.sign() < 0) return reciprocalSpan(powerSpan(span, exponent.neg()));
  if (!exponent.isInteger()) return positivePower({ lo: Math.max(0, span.lo), hi: Math.max(0, span.hi) }, exponent);
  if (span.lo >= 0 || magnitude(exponent.num) % 2n === 0n) return positivePower(sizeSpan(span), exponent);
  if (span.hi <= 0) return negatedSpan(positivePower(sizeSpan(span), exponent));
  const reach = (end: number) => positivePower({ lo: 0, hi: end }, exponent).hi;
  return { lo: -reach(-span.lo), hi: reach(span.hi) };
}
