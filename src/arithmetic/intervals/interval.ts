// Intervals with decimal ends, and the operations on them that round nothing.
import { Decimal } from "decimal.js";
import type { Sign } from "../exact/rational.js";
import { LARGEST_EXPONENT } from "../exact/scaled.js";
import { OverflowError, Undecided } from "../faults.js";
import { NEAR_UNDERFLOW, signOf } from "./directed.js";

/** All reals from `lo` to `hi`, both finite. */
export interface Interval {
  readonly lo: Decimal;
  readonly hi: Decimal;
}

export const overflow = () =>
  new OverflowError("A value reaches 10^(9*10^15), past the largest size that ritzbound can hold.");

/** The exponent of an infinity is NaN, which fails this test too. */
const inRange = (x: Decimal) => x.e < LARGEST_EXPONENT;

export function interval(lo: Decimal, hi: Decimal): Interval {
  if (inRange(lo) && inRange(hi)) return { lo, hi };
  if (!inRange(lo) && !inRange(hi) && lo.s === hi.s) throw overflow();
  throw new Undecided("whether a value stays below the limit 10^(9*10^15)");
}

/** Whether an enclosure of zero is what an underflow left, which no more digits can narrow. */
export const hasUnderflowed = ({ lo, hi }: Interval): boolean =>
  [lo, hi].every((end) => end.isZero() || end.e < NEAR_UNDERFLOW / 2);

/** The fault for an operand that must not be zero, and whose enclosure holds zero. */
export function mayBeZero(a: Interval, question: string): Error {
  if (!hasUnderflowed(a)) return new Undecided(question);
  return new OverflowError(
    "A value that must not be zero falls below 10^(-9*10^15), the least that ritzbound can hold.",
  );
}

export const point = (x: Decimal): Interval => interval(x, x);
export const ZERO = point(new Decimal(0));
export const ONE = point(new Decimal(1));

export const isPoint = (a: Interval): boolean => a.lo === a.hi || a.lo.eq(a.hi);
export const least = (a: Decimal, b: Decimal): Decimal => (a.lte(b) ? a : b);
export const greatest = (a: Decimal, b: Decimal): Decimal => (a.gte(b) ? a : b);
export const hull = (a: Interval, b: Interval): Interval => ({ lo: least(a.lo, b.lo), hi: greatest(a.hi, b.hi) });

export function negated(a: Interval): Interval {
  return a.lo === a.hi ? point(a.lo.neg()) : { lo: a.hi.neg(), hi: a.lo.neg() };
}

/** The sign shared by every member, if there is one. */
export function signOfInterval(a: Interval): Sign | undefined {
  const sign = signOf(a.lo);
  return sign === signOf(a.hi) ? (sign as Sign) : undefined;
}

/** The order of every member of `a` against every member of `b`, if there is one. */
export function compareIntervals(a: Interval, b: Interval): Sign | undefined {
  if (a.hi.lt(b.lo)) return -1;
  if (a.lo.gt(b.hi)) return 1;
  return isPoint(a) && isPoint(b) ? 0 : undefined;
}
