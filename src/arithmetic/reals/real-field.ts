import type { Place } from "../../core/phrase.js";
import { exactValue } from "../exact/double.js";
import { magnitude, powerOfTen } from "../exact/integers.js";
import type { Rational } from "../exact/rational.js";
import { type RealInput, readScaled } from "../exact/read-real.js";
import { addScaled, expand, LARGEST_EXPONENT, type Scaled, scaled, withoutTens } from "../exact/scaled.js";
import { DomainError } from "../faults.js";
import type { Interval } from "../intervals/interval.js";
import { type IntervalArithmetic, intervals } from "../intervals/interval-arithmetic.js";
import { addBalls, divBalls, mulBalls, negBall, type RealBall, roughExponent, subBalls } from "./balls/ball.js";
import { ballOfInterval, ballOfScaled } from "./balls/conversion.js";
import { enclosed, exactInteger, exactReal, inBall, type Real } from "./real.js";

/** Powers of ten up to this size are folded into the fraction. */
const FOLDED_TENS = 24;
/** Balls hold about this many digits, so they serve up to this precision. */
const BALL_PRECISION = 30;

export const REAL_ZERO = exactInteger(0);
export const REAL_ONE = exactInteger(1);

export const offsetOf = (a: Real) => a.offset ?? (a.is(1) ? REAL_ZERO : undefined);

/** Field operations on reals. A fraction stays exact while it has at most twice `precision` digits. */
export class RealField {
  readonly intervals: IntervalArithmetic;
  protected readonly exactDigits: number;
  private readonly exactLimit: bigint;

  constructor(
    /** The significant digits that results are wanted to. */
    readonly digits: number,
    /** The significant digits that enclosures keep. */
    readonly precision: number,
    /** Whether the precision will rise no further, so that a caller with a safe fallback should take it. */
    readonly isLastAttempt: boolean,
  ) {
    this.intervals = intervals(precision);
    this.exactDigits = 2 * precision;
    this.exactLimit = powerOfTen(this.exactDigits);
  }

  /** A user's real; `place` names it in messages. */
  read(place: Place, given: RealInput): Real {
    return this.fromScaled(readScaled(place, given));
  }

  fromNumber(value: number): Real {
    return Number.isSafeInteger(value) ? exactInteger(value) : this.fromRational(exactValue(value));
  }

  fromRational(value: Rational): Real {
    return this.fromScaled(scaled(value));
  }

  fromScaled(value: Scaled): Real {
    if (value.tens === 0 && this.isModest(value)) return exactReal(value);
    const bare = withoutTens(value);
    if (!this.isModest(bare)) return enclosed(this.intervals.fromScaled(bare));
    return exactReal(Math.abs(bare.tens) <= FOLDED_TENS ? scaled(expand(bare)) : bare);
  }

  enclose(a: Real): Interval {
    this.forgetOtherPrecision(a);
    a.enclosure ??= a.exact ? this.intervals.fromScaled(a.exact) : this.intervals.fromBall(a.ball as RealBall);
    return a.enclosure;
  }

  protected forgetOtherPrecision(a: Real): void {
    if (!a.exact || a.precision === this.precision) return;
    a.enclosure = undefined;
    a.logarithm = undefined;
    a.precision = this.precision;
  }

  protected ballOf(a: Real): RealBall | undefined {
    if (this.precision > BALL_PRECISION) return undefined;
    if (a.ball === undefined) a.ball = (a.exact ? ballOfScaled(a.exact) : ballOfInterval(this.enclose(a))) ?? null;
    return a.ball ?? undefined;
  }

  protected byBall(operation: (a: RealBall) => RealBall | undefined, a: Real): Real | undefined {
    const ball = this.ballOf(a);
    return ball && inBall(operation(ball));
  }

  protected byBalls(operation: (a: RealBall, b: RealBall) => RealBall | undefined, a: Real, b: Real): Real | undefined {
    const left = this.ballOf(a);
    const right = left && this.ballOf(b);
    return left && right && inBall(operation(left, right));
  }

  /** Whether |a| < 1/1000, or about that. */
  protected isTiny(a: Real): boolean {
    const ball = this.ballOf(a);
    if (ball) return roughExponent(ball) < -3;
    const { lo, hi } = this.enclose(a);
    return (lo.e < -3 || lo.isZero()) && (hi.e < -3 || hi.isZero());
  }

  add(a: Real, b: Real): Real {
    if (Number.isSafeInteger(a.whole + b.whole)) return exactInteger(a.whole + b.whole);
    if (a.offset && b.is(-1)) return a.offset;
    if (b.offset && a.is(-1)) return b.offset;
    const exact = a.exact && b.exact && addScaled(a.exact, b.exact, this.exactDigits);
    if (!exact && (a.is(0) || b.is(0))) return a.is(0) ? b : a;
    const sum = exact
      ? this.fromScaled(exact)
      : (this.byBalls(addBalls, a, b) ?? enclosed(this.intervals.add(this.enclose(a), this.enclose(b))));
    if (sum.exact) return sum;
    const offset = offsetOf(a) ?? offsetOf(b);
    const other = offsetOf(a) ? b : a;
    if (offset && this.isTiny(other)) sum.offset = this.add(offset, other);
    return sum;
  }

  sub(a: Real, b: Real): Real {
    if (a === b) return REAL_ZERO;
    const left = offsetOf(a);
    const right = offsetOf(b);
    if (left && right) return this.sub(left, right);
    if (left || right || a.exact || b.exact) return this.add(a, this.neg(b));
    return this.byBalls(subBalls, a, b) ?? enclosed(this.intervals.sub(this.enclose(a), this.enclose(b)));
  }

  mul(a: Real, b: Real): Real {
    if (Number.isSafeInteger(a.whole * b.whole)) return exactInteger(a.whole * b.whole);
    if (a.exact && b.exact) {
      return this.fromScaled(scaled(a.exact.ratio.mul(b.exact.ratio), a.exact.tens + b.exact.tens));
    }
    if (a.is(1) || b.is(0)) return b;
    if (b.is(1) || a.is(0)) return a;
    const product = this.byBalls(mulBalls, a, b) ?? enclosed(this.intervals.mul(this.enclose(a), this.enclose(b)));
    if (a.offset && b.offset) product.offset = this.add(this.add(a.offset, b.offset), this.mul(a.offset, b.offset));
    return product;
  }

  div(a: Real, b: Real): Real {
    if (b.is(0)) throw new DomainError("Division by zero.");
    if (a.exact && b.exact) {
      return this.fromScaled(scaled(a.exact.ratio.div(b.exact.ratio), a.exact.tens - b.exact.tens));
    }
    if (b.is(1)) return a;
    const quotient = this.byBalls(divBalls, a, b) ?? enclosed(this.intervals.div(this.enclose(a), this.enclose(b)));
    if (a === b || a.is(0)) return a === b ? REAL_ONE : a;
    if (b.offset && offsetOf(a)) quotient.offset = this.div(this.sub(a, b), b);
    return quotient;
  }

  neg(a: Real): Real {
    if (Number.isSafeInteger(a.whole)) return exactInteger(-a.whole);
    if (a.exact) return exactReal(scaled(a.exact.ratio.neg(), a.exact.tens));
    if (a.enclosure) return enclosed(this.intervals.neg(a.enclosure));
    return inBall(negBall(a.ball as RealBall)) as Real;
  }

  private isModest({ ratio, tens }: Scaled): boolean {
    return (
      magnitude(ratio.num) < this.exactLimit && ratio.den < this.exactLimit && Math.abs(tens) < LARGEST_EXPONENT / 2
    );
  }
}
