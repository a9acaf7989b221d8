// The arithmetic of the calculators. Each operation tries three things in turn: an exact fraction, a ball of
// double-doubles, and a decimal interval.
import type { Place } from "../../core/phrase.js";
import type { Arithmetic } from "../arithmetic.js";
import { exactValue } from "../exact/double.js";
import { magnitude, powerOfTen } from "../exact/integers.js";
import { Rational, type Sign } from "../exact/rational.js";
import { type RealInput, readScaled } from "../exact/read-real.js";
import {
  addScaled,
  compareScaled,
  expand,
  LARGEST_EXPONENT,
  powScaled,
  type Scaled,
  scaled,
  withoutTens,
} from "../exact/scaled.js";
import { DomainError } from "../faults.js";
import { digitsOf } from "../intervals/directed.js";
import { isNearOne } from "../intervals/elementary.js";
import { compareIntervals, hull, type Interval, isPoint, point, signOfInterval } from "../intervals/interval.js";
import { type IntervalArithmetic, intervals } from "../intervals/interval-arithmetic.js";
import {
  addBalls,
  divBalls,
  floorOfBall,
  mulBalls,
  negBall,
  powBall,
  type RealBall,
  roughExponent,
  sqrtBall,
  subBalls,
  widened,
} from "./balls/ball.js";
import { ballOfInterval, ballOfScaled, intervalOfBall } from "./balls/conversion.js";
import { expBall, lnBall } from "./balls/elementary.js";
import { binomial, factorial } from "./factorial.js";
import { enclosed, exactInteger, exactReal, inBall, type Real } from "./real.js";

/** Powers of ten up to this size are folded into the fraction. */
const FOLDED_TENS = 24;
/** Balls hold about this many digits, so they serve up to this precision. */
const BALL_PRECISION = 30;
/** Up to this exponent, repeated squaring beats a logarithm and an exponential. */
const MOST_SQUARED = 64;
/** A quotient of logarithms is tried as a fraction with a denominator up to this. */
const MOST_LOG_DENOMINATOR = 12;

const HALF = Rational.of(1, 2);
const ZERO = exactInteger(0);
const ONE = exactInteger(1);
const TWO = exactInteger(2);
const TEN = exactInteger(10);

/** a - 1, if a is 1 or is known by its distance from 1. */
const offsetOf = (a: Real) => a.offset ?? (a.is(1) ? ZERO : undefined);

/** A fraction stays exact while it has at most twice `precision` digits. `settle` supplies the instances. */
export class RealArithmetic implements Arithmetic<Real> {
  readonly intervals: IntervalArithmetic;
  private readonly exactDigits: number;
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

  // Conversions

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
    if (value.tens === 0 && this.fitsExactly(value)) return exactReal(value);
    const bare = withoutTens(value);
    if (!this.fitsExactly(bare)) return enclosed(this.intervals.fromScaled(bare));
    return exactReal(Math.abs(bare.tens) <= FOLDED_TENS ? scaled(expand(bare)) : bare);
  }

  enclose(a: Real): Interval {
    this.forgetOtherPrecision(a);
    a.enclosure ??= a.exact ? this.intervals.fromScaled(a.exact) : intervalOfBall(a.ball as RealBall, this.intervals);
    return a.enclosure;
  }

  /** A single point near a, to steer a search. It proves nothing about a. */
  midpoint(a: Real): Real {
    if (a.exact) return a;
    const { lo, hi } = this.enclose(a);
    const { intervals } = this;
    return enclosed(point(intervals.div(intervals.add(point(lo), point(hi)), intervals.fromNumber(2)).lo));
  }

  /** A double near a, to steer a search. Past the range of doubles it is 0 or an infinity. */
  approximate(a: Real): number {
    const ball = this.ballOf(a);
    if (ball && Math.abs(ball.tens) < 280) return ball.high * 10 ** ball.tens;
    return this.enclose(this.midpoint(a)).lo.toNumber();
  }

  // Sums and products

  add(a: Real, b: Real): Real {
    if (Number.isSafeInteger(a.safeInteger + b.safeInteger)) return exactInteger(a.safeInteger + b.safeInteger);
    if (a.offset && b.is(-1)) return a.offset;
    if (b.offset && a.is(-1)) return b.offset;
    const exact = a.exact && b.exact && addScaled(a.exact, b.exact, this.exactDigits);
    if (!exact && a.is(0)) return b;
    if (!exact && b.is(0)) return a;
    const sum = exact
      ? this.fromScaled(exact)
      : (this.byBalls(addBalls, a, b) ?? enclosed(this.intervals.add(this.enclose(a), this.enclose(b))));
    if (sum.exact) return sum;
    // A number near 1 plus a tiny one is still known by its distance from 1.
    const offset = offsetOf(a) ?? offsetOf(b);
    const other = offsetOf(a) ? b : a;
    if (offset && this.isTiny(other)) sum.offset = this.add(offset, other);
    return sum;
  }

  sub(a: Real, b: Real): Real {
    if (a === b) return ZERO;
    const left = offsetOf(a);
    const right = offsetOf(b);
    if (left && right) return this.sub(left, right);
    if (left || right || a.exact || b.exact) return this.add(a, this.neg(b));
    return this.byBalls(subBalls, a, b) ?? enclosed(this.intervals.sub(this.enclose(a), this.enclose(b)));
  }

  mul(a: Real, b: Real): Real {
    if (a.square && b.square) return this.sqrt(this.product(a.square, b.square));
    return this.product(a, b);
  }

  private product(a: Real, b: Real): Real {
    if (Number.isSafeInteger(a.safeInteger * b.safeInteger)) return exactInteger(a.safeInteger * b.safeInteger);
    if (a.exact && b.exact) {
      return this.fromScaled(scaled(a.exact.ratio.mul(b.exact.ratio), a.exact.tens + b.exact.tens));
    }
    if (a.is(1) || b.is(0)) return b;
    if (b.is(1) || a.is(0)) return a;
    const product = this.byBalls(mulBalls, a, b) ?? enclosed(this.intervals.mul(this.enclose(a), this.enclose(b)));
    // (1 + p)(1 + q) - 1 = p + q + pq.
    if (a.offset && b.offset) product.offset = this.add(this.add(a.offset, b.offset), this.mul(a.offset, b.offset));
    return product;
  }

  div(a: Real, b: Real): Real {
    if (a.square && b.square) return this.sqrt(this.quotient(a.square, b.square));
    const quotient = this.quotient(a, b);
    return this.exactLogarithm(a.antilogarithm, b.antilogarithm, quotient) ?? quotient;
  }

  private quotient(a: Real, b: Real): Real {
    if (b.is(0)) throw new DomainError("Division by zero.");
    if (a.exact && b.exact) {
      return this.fromScaled(scaled(a.exact.ratio.div(b.exact.ratio), a.exact.tens - b.exact.tens));
    }
    if (b.is(1)) return a;
    const quotient = this.byBalls(divBalls, a, b) ?? enclosed(this.intervals.div(this.enclose(a), this.enclose(b)));
    // These come after the division, which throws if b may be zero.
    if (a === b) return ONE;
    if (a.is(0)) return a;
    if (b.offset && offsetOf(a)) quotient.offset = this.div(this.sub(a, b), b);
    return quotient;
  }

  neg(a: Real): Real {
    if (Number.isSafeInteger(a.safeInteger)) return exactInteger(-a.safeInteger);
    if (a.exact) return exactReal(scaled(a.exact.ratio.neg(), a.exact.tens));
    if (a.enclosure) return enclosed(this.intervals.neg(a.enclosure));
    return inBall(negBall(a.ball as RealBall)) as Real;
  }

  // Comparisons, and the functions that rest on them

  /** -1, 0 or 1; undefined when this precision cannot tell. */
  sign(a: Real): Sign | undefined {
    if (a.exact) return a.exact.ratio.sign();
    return a.ball ? (Math.sign(a.ball.high) as Sign) : signOfInterval(this.enclose(a));
  }

  /** The sign of a - b; undefined when this precision cannot tell. */
  compare(a: Real, b: Real): Sign | undefined {
    if (a === b) return 0;
    if (!Number.isNaN(a.safeInteger - b.safeInteger)) return Math.sign(a.safeInteger - b.safeInteger) as Sign;
    if (a.exact && b.exact) return compareScaled(a.exact, b.exact);
    const left = offsetOf(a);
    const right = offsetOf(b);
    if (left && right) return this.compare(left, right);
    const difference = this.byBalls(subBalls, a, b);
    return difference ? this.sign(difference) : compareIntervals(this.enclose(a), this.enclose(b));
  }

  less(a: Real, b: Real): boolean | undefined {
    const reversed = this.lessOrEqual(b, a);
    return reversed === undefined ? undefined : !reversed;
  }

  lessOrEqual(a: Real, b: Real): boolean | undefined {
    const order = this.compare(a, b);
    if (order !== undefined) return order <= 0;
    return this.enclose(a).hi.lte(this.enclose(b).lo) ? true : undefined;
  }

  abs(a: Real): Real {
    const sign = this.sign(a);
    if (sign === undefined) return enclosed(this.intervals.abs(this.enclose(a)));
    return sign < 0 ? this.neg(a) : a;
  }

  min(a: Real, b: Real): Real {
    const order = this.compare(a, b);
    if (order === undefined) return enclosed(this.intervals.min(this.enclose(a), this.enclose(b)));
    return order <= 0 ? a : b;
  }

  max(a: Real, b: Real): Real {
    const order = this.compare(a, b);
    if (order === undefined) return enclosed(this.intervals.max(this.enclose(a), this.enclose(b)));
    return order >= 0 ? a : b;
  }

  floor(a: Real): Real {
    if (Number.isSafeInteger(a.safeInteger)) return a;
    if (a.exact && Math.abs(a.exact.tens) <= 4 * this.exactDigits) {
      return this.fromRational(Rational.of(expand(a.exact).floor()));
    }
    // Its power of ten is larger still, so it is whole if the denominator divides this one.
    if (a.exact && a.exact.tens > 0 && powerOfTen(4 * this.exactDigits) % a.exact.ratio.den === 0n) return a;
    const side = this.sideOfOne(a);
    if (side !== undefined) return side < 0 ? ZERO : ONE;
    return this.floorByBall(a) ?? this.integerIn(this.intervals.floor(this.enclose(a)));
  }

  private floorByBall({ ball, enclosure }: Real): Real | undefined {
    if (!ball) return undefined;
    const floor = floorOfBall(ball);
    if (floor !== undefined) return exactInteger(floor);
    // Rounding moves a number above 1e32 by under 1e-31 of itself.
    const isHuge = roughExponent(ball) > 33;
    return isHuge && enclosure === undefined ? inBall(widened(ball)) : undefined;
  }

  ceil(a: Real): Real {
    const side = this.sideOfOne(a);
    if (side !== undefined) return side > 0 ? TWO : ONE;
    return this.neg(this.floor(this.neg(a)));
  }

  /** The sign of a - 1, for a number that is known to lie very near 1. */
  private sideOfOne({ offset }: Real): Sign | undefined {
    return offset && this.isTiny(offset) ? this.sign(offset) : undefined;
  }

  step(a: Real): Real {
    if (a.exact) return a.exact.ratio.sign() > 0 ? ONE : ZERO;
    return this.integerIn(this.intervals.step(this.enclose(a)));
  }

  /** An enclosure of both, and of all between. */
  hull(a: Real, b: Real): Real {
    return this.compare(a, b) === 0 ? a : enclosed(hull(this.enclose(a), this.enclose(b)));
  }

  // Powers and elementary functions

  pi(): Real {
    return enclosed(this.intervals.pi());
  }

  powInt(base: Real, exponent: number): Real {
    return this.pow(base, exactInteger(exponent));
  }

  pow(base: Real, exponent: Real): Real {
    if (exponent.is(0) || base.is(1)) return ONE;
    if (exponent.is(1) || (base.is(0) && this.sign(exponent) === 1)) return base;
    if (base.square && exponent.exact) return this.pow(base.square, this.div(exponent, TWO));
    const fraction = exponent.exact?.tens === 0 ? exponent.exact.ratio : undefined;
    if (fraction?.equals(HALF)) return this.sqrt(base);
    const exact = fraction && this.exactPower(base, fraction);
    if (exact) return exact;
    const whole = fraction?.isInteger() ? Number(fraction.num) : Infinity;
    const bySquaring = Math.abs(whole) <= MOST_SQUARED && !base.offset;
    if (bySquaring && whole > 0) {
      const power = this.byBall((ball) => powBall(ball, whole), base);
      if (power) return power;
    }
    if (bySquaring || this.sign(base) !== 1) {
      return enclosed(this.intervals.pow(this.enclose(base), this.enclose(exponent)));
    }
    return this.exp(this.mul(exponent, this.ln(base)));
  }

  sqrt(a: Real): Real {
    const exact = a.is(0) ? a : this.exactPower(a, HALF);
    if (exact) return exact;
    const root = this.byBall(sqrtBall, a) ?? enclosed(this.intervals.sqrt(this.enclose(a)));
    if (a.exact) root.square = a;
    if (a.offset) root.offset = this.div(a.offset, this.add(root, ONE));
    return root;
  }

  exp(a: Real): Real {
    if (a.is(0)) return ONE;
    if (a.antilogarithm) return a.antilogarithm;
    const power = this.isTiny(a)
      ? this.add(ONE, this.expm1(a))
      : (this.byBall(expBall, a) ?? enclosed(this.intervals.exp(this.enclose(a))));
    power.logarithm = a;
    return power;
  }

  ln(a: Real): Real {
    if (a.is(1)) return ZERO;
    this.forgetOtherPrecision(a);
    if (a.logarithm) return a.logarithm;
    const logarithm = this.byBall(lnBall, a) ?? enclosed(this.lnByIntervals(a));
    logarithm.antilogarithm = a;
    a.logarithm = logarithm;
    return logarithm;
  }

  private lnByIntervals(a: Real): Interval {
    const enclosure = this.enclose(a);
    if (isNearOne(enclosure.lo)) return this.intervals.log1p(this.enclose(this.sub(a, ONE)));
    return this.intervals.ln(enclosure);
  }

  log2(a: Real): Real {
    return this.div(this.ln(a), this.ln(TWO));
  }

  log10(a: Real): Real {
    return this.div(this.ln(a), this.ln(TEN));
  }

  log1p(a: Real): Real {
    return this.ln(this.add(ONE, a));
  }

  expm1(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.expm1(this.enclose(a)));
  }

  sin(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.sin(this.enclose(a)));
  }

  cos(a: Real): Real {
    return a.is(0) ? ONE : enclosed(this.intervals.cos(this.enclose(a)));
  }

  tanh(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.tanh(this.enclose(a)));
  }

  atan(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.atan(this.enclose(a)));
  }

  erf(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.erf(this.enclose(a)));
  }

  factorial(n: Real): Real {
    return factorial(this, n);
  }

  binomial(n: Real, k: Real): Real {
    return binomial(this, n, k);
  }

  // Exact results

  /** Whether a fraction is short enough to be kept exact. */
  private fitsExactly({ ratio, tens }: Scaled): boolean {
    return (
      magnitude(ratio.num) < this.exactLimit && ratio.den < this.exactLimit && Math.abs(tens) < LARGEST_EXPONENT / 2
    );
  }

  /** An integer in the given range: exact if it is alone there. */
  private integerIn(range: Interval): Real {
    if (!isPoint(range)) return enclosed(range);
    const { digits, tens } = digitsOf(range.lo);
    return this.fromScaled(scaled(Rational.of(digits), tens));
  }

  private exactPower(base: Real, exponent: Rational): Real | undefined {
    if (!base.exact || base.is(0)) return undefined;
    const power = powScaled(base.exact, exponent, this.exactDigits);
    const result = power && this.fromScaled(power);
    return result?.exact ? result : undefined;
  }

  /** log_base(value) if it is a simple fraction. The estimate only proposes one; an exact power confirms it. */
  private exactLogarithm(value: Real | undefined, base: Real | undefined, estimate: Real): Real | undefined {
    if (!value?.exact || !base?.exact) return undefined;
    const near = this.approximate(estimate);
    for (let den = 1; den <= MOST_LOG_DENOMINATOR; den++) {
      const num = Math.round(near * den);
      if (!Number.isSafeInteger(num) || Math.abs(near * den - num) > 1e-9) continue;
      const candidate = Rational.of(num, den);
      const power = powScaled(base.exact, candidate, 2 * this.exactDigits);
      return power && compareScaled(power, value.exact) === 0 ? this.fromRational(candidate) : undefined;
    }
    return undefined;
  }

  // Enclosures

  /** An exact number outlives one attempt, but its enclosure and logarithm do not. */
  private forgetOtherPrecision(a: Real): void {
    if (!a.exact || a.precision === this.precision) return;
    a.enclosure = undefined;
    a.logarithm = undefined;
    a.precision = this.precision;
  }

  private ballOf(a: Real): RealBall | undefined {
    if (this.precision > BALL_PRECISION) return undefined;
    if (a.ball === undefined) a.ball = (a.exact ? ballOfScaled(a.exact) : ballOfInterval(this.enclose(a))) ?? null;
    return a.ball ?? undefined;
  }

  /** The result as a ball; undefined if the operand has no ball or the operation gives up. */
  private byBall(operation: (a: RealBall) => RealBall | undefined, a: Real): Real | undefined {
    const ball = this.ballOf(a);
    return ball && inBall(operation(ball));
  }

  private byBalls(operation: (a: RealBall, b: RealBall) => RealBall | undefined, a: Real, b: Real): Real | undefined {
    const left = this.ballOf(a);
    const right = left && this.ballOf(b);
    return left && right && inBall(operation(left, right));
  }

  /** Whether |a| < 1/1000, or about that. */
  private isTiny(a: Real): boolean {
    const ball = this.ballOf(a);
    if (ball) return roughExponent(ball) < -3;
    const { lo, hi } = this.enclose(a);
    return (lo.e < -3 || lo.isZero()) && (hi.e < -3 || hi.isZero());
  }
}
