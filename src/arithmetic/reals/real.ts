import { Rational } from "../exact/rational.js";
import { expand, type Scaled, scaled } from "../exact/scaled.js";
import type { Interval } from "../intervals/interval.js";
import type { RealBall } from "./balls/ball.js";

const MOST_EXPANDED_TENS = 100_000;

/**
 * A real number: exact where that is cheap, otherwise enclosed. Only `RealArithmetic` writes the fields.
 * An exact one serves at any precision; an enclosed one belongs to the attempt that made it.
 */
export class Real {
  /** The precision at which an exact number's `enclosure` and `logarithm` were found. */
  precision = 0;
  /** ln of this number, once known. */
  logarithm: Real | undefined = undefined;
  /** The number of which this is ln, so that ln 8 / ln 2 is exactly 3. */
  antilogarithm: Real | undefined = undefined;
  /** This number less 1, kept when it is tiny, so that (1 - p)^Q does not lose p. */
  offset: Real | undefined = undefined;
  /** The square of this positive number when that is exact, so that sqrt(2) sqrt(8) is exactly 4. */
  square: Real | undefined = undefined;

  /** The value if it is a plain integer that a double holds exactly, and otherwise NaN. */
  readonly safeInteger: number;

  constructor(
    readonly exact: Scaled | undefined,
    public enclosure: Interval | undefined,
    /** A quicker enclosure; null when the number has none, as zero has not. */
    public ball: RealBall | null | undefined = undefined,
  ) {
    const whole = exact?.tens === 0 && exact.ratio.isInteger() ? Number(exact.ratio.num) : Number.NaN;
    this.safeInteger = Number.isSafeInteger(whole) ? whole : Number.NaN;
  }

  /** The value as a plain fraction, if it is exact and its power of ten is at most 100,000 in size. */
  rational(): Rational | undefined {
    return this.exact && Math.abs(this.exact.tens) <= MOST_EXPANDED_TENS ? expand(this.exact) : undefined;
  }

  /** Whether this is known to be exactly the given small integer. */
  is(integer: number): boolean {
    return this.safeInteger === integer;
  }
}

/** Integers below this in size are made once, so that their enclosures and logarithms are found once. */
const MOST_SHARED = 2048;
const sharedIntegers: (Real | undefined)[] = new Array(2 * MOST_SHARED);
const isShared = (integer: number) => Math.abs(integer) < MOST_SHARED;

export function exactReal(value: Scaled): Real {
  const real = new Real(value, undefined);
  if (!isShared(real.safeInteger)) return real;
  const index = real.safeInteger + MOST_SHARED;
  sharedIntegers[index] ??= real;
  return sharedIntegers[index];
}

export function exactInteger(n: bigint | number): Real {
  const integer = Number(n);
  const known = isShared(integer) ? sharedIntegers[integer + MOST_SHARED] : undefined;
  return known ?? exactReal(scaled(Rational.of(n)));
}

export const inBall = (ball: RealBall | undefined): Real | undefined => ball && new Real(undefined, undefined, ball);
export const enclosed = (enclosure: Interval): Real => new Real(undefined, enclosure);
