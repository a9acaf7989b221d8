// Strips, and their algebraic operations.
import { addDown, addUp, divDown, divUp, hypotUp, mulDown, mulUp } from "./directed.js";

/**
 * The complex numbers z with lo <= Re z <= hi and |Im z| <= im. With im = 0 it is a real interval. No part is NaN, and an
 * infinite part stands for a finite number past float64's range.
 */
export interface Strip {
  readonly lo: number;
  readonly hi: number;
  readonly im: number;
}

/** The value may be undefined, or not analytic. Every operation passes this on, even a product with zero. */
export const NO_BOUND: Strip = { lo: -Infinity, hi: Infinity, im: Infinity };

/** A NaN, or the whole real line, gives `NO_BOUND`. */
export function strip(lo: number, hi = lo, im = 0): Strip {
  const isValid = lo <= hi && im >= 0 && (Number.isFinite(lo) || Number.isFinite(hi));
  return isValid ? { lo, hi, im } : NO_BOUND;
}

export const ZERO = strip(0);
export const ONE = strip(1);

export const hasNoBound = (a: Strip): boolean => !(a.lo > -Infinity || a.hi < Infinity);
export const isFiniteStrip = (a: Strip): boolean => a.lo > -Infinity && a.hi < Infinity && a.im < Infinity;

/** The greatest and the least size of the real part. */
export const greatestSize = (a: Strip): number => Math.max(-a.lo, a.hi);
export const leastSize = (a: Strip): number => Math.max(0, a.lo, -a.hi);

/** A double near the middle of the real part, or 0 if that is unbounded. */
export function midpointOf(a: Strip): number {
  const middle = a.lo / 2 + a.hi / 2;
  return Number.isFinite(middle) ? middle : 0;
}

/** At least the distance from `midpointOf(a)` to either end of the real part. */
export function radiusOf(a: Strip): number {
  const middle = midpointOf(a);
  return Math.max(addUp(a.hi, -middle), addUp(middle, -a.lo));
}

/** At least the distance from `midpointOf(a)` to any point of the strip. */
export const complexRadiusOf = (a: Strip): number => hypotUp(radiusOf(a), a.im);

export function around(centre: number, radius: number, im = 0): Strip {
  return strip(addDown(centre, -radius), addUp(centre, radius), im);
}

/** What two enclosures of one quantity have in common. */
export function intersection(a: Strip, b: Strip): Strip {
  return strip(Math.max(a.lo, b.lo), Math.min(a.hi, b.hi), Math.min(a.im, b.im));
}

export const neg = (a: Strip): Strip => strip(0 - a.hi, 0 - a.lo, a.im);

export function add(a: Strip, b: Strip): Strip {
  return strip(addDown(a.lo, b.lo), addUp(a.hi, b.hi), addUp(a.im, b.im));
}

export function sub(a: Strip, b: Strip): Strip {
  return strip(addDown(a.lo, -b.hi), addUp(a.hi, -b.lo), addUp(a.im, b.im));
}

/** The least product of a member of [aLow, aHigh] and one of [bLow, bHigh], rounded down. */
function leastProduct(aLow: number, aHigh: number, bLow: number, bHigh: number): number {
  if (bLow >= 0) return mulDown(aLow, aLow < 0 ? bHigh : bLow);
  if (bHigh <= 0) return mulDown(aHigh, aHigh > 0 ? bLow : bHigh);
  return Math.min(mulDown(aLow, bHigh), mulDown(aHigh, bLow));
}

export function mul(a: Strip, b: Strip): Strip {
  if (hasNoBound(a) || hasNoBound(b)) return NO_BOUND;
  const lo = leastProduct(a.lo, a.hi, b.lo, b.hi);
  const hi = 0 - leastProduct(-a.hi, -a.lo, b.lo, b.hi);
  if (a.im === 0 && b.im === 0) return strip(lo, hi);
  const cross = mulUp(a.im, b.im);
  const im = addUp(mulUp(greatestSize(a), b.im), mulUp(greatestSize(b), a.im));
  return strip(addDown(lo, -cross), addUp(hi, cross), im);
}

export function square(a: Strip): Strip {
  if (hasNoBound(a)) return NO_BOUND;
  const least = leastSize(a);
  const greatest = greatestSize(a);
  const lo = addDown(mulDown(least, least), -mulUp(a.im, a.im));
  return strip(lo, mulUp(greatest, greatest), 2 * mulUp(greatest, a.im));
}

/** For x > 0, 1 / (x + iy) has the real part 1 / (x + y^2 / x), and an imaginary part of at most |y| / x^2 and 1 / (2 x). */
function reciprocalOfPositive({ lo, hi, im }: Strip): Strip {
  const largest = divUp(1, lo);
  const farthest = addUp(hi, mulUp(mulUp(im, largest), im));
  return strip(divDown(1, farthest), largest, mulUp(Math.min(mulUp(im, largest), 0.5), largest));
}

export function div(a: Strip, b: Strip): Strip {
  if (b.hi < 0) return div(neg(a), neg(b));
  if (hasNoBound(a) || !(b.lo > 0)) return NO_BOUND;
  if (b.im > 0) return mul(a, reciprocalOfPositive(b));
  return strip(divDown(a.lo, a.lo < 0 ? b.lo : b.hi), divUp(a.hi, a.hi < 0 ? b.hi : b.lo), divUp(a.im, b.lo));
}

export function powInt(base: Strip, exponent: number): Strip {
  if (hasNoBound(base)) return NO_BOUND;
  if (exponent === 0) return ONE;
  if (exponent === 1) return base;
  if (exponent < 0) return powInt(div(ONE, base), -exponent);
  if (exponent % 2 === 0) return square(powInt(base, exponent / 2));
  // An odd power increases, which a product of two intervals round zero does not know.
  if (base.im === 0 && base.lo < 0 && base.hi > 0) {
    return strip(powInt(strip(base.lo, 0), exponent).lo, powInt(strip(0, base.hi), exponent).hi);
  }
  return mul(base, powInt(base, exponent - 1));
}
