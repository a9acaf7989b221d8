import { powerOfTen } from "../exact/integers.js";
import { Rational, type Sign } from "../exact/rational.js";
import { compareScaled, expand, scaled } from "../exact/scaled.js";
import { digitsOf } from "../intervals/directed.js";
import { compareIntervals, hull, type Interval, isPoint, point, signOfInterval } from "../intervals/interval.js";
import { floorOfBall, roughExponent, subBalls, widened } from "./balls/ball.js";
import { enclosed, exactInteger, inBall, type Real } from "./real.js";
import { offsetOf, REAL_ONE, REAL_ZERO, RealField } from "./real-field.js";

/** Comparisons of reals, and the functions that rest on them. */
export class RealOrder extends RealField {
  /** -1, 0 or 1; undefined when this precision cannot tell. */
  sign(a: Real): Sign | undefined {
    if (a.exact) return a.exact.ratio.sign();
    return a.ball ? (Math.sign(a.ball.high) as Sign) : signOfInterval(this.enclose(a));
  }

  /** The sign of a - b; undefined when this precision cannot tell. */
  compare(a: Real, b: Real): Sign | undefined {
    if (a === b) return 0;
    if (!Number.isNaN(a.whole - b.whole)) return Math.sign(a.whole - b.whole) as Sign;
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
    if (Number.isSafeInteger(a.whole)) return a;
    if (a.exact && Math.abs(a.exact.tens) <= 4 * this.exactDigits) {
      return this.fromRational(Rational.of(expand(a.exact).floor()));
    }
    if (a.exact && a.exact.tens > 0 && powerOfTen(4 * this.exactDigits) % a.exact.ratio.den === 0n) return a;
    const side = a.offset && this.isTiny(a.offset) ? this.sign(a.offset) : undefined;
    if (side !== undefined) return side < 0 ? REAL_ZERO : REAL_ONE;
    const quick = a.ball ? floorOfBall(a.ball) : undefined;
    if (quick !== undefined) return exactInteger(quick);
    // Rounding moves a number above 1e32 by under 1e-31 of itself.
    const huge =
      a.enclosure === undefined && a.ball && roughExponent(a.ball) > 33 ? inBall(widened(a.ball)) : undefined;
    return huge ?? this.wholeNumber(this.intervals.floor(this.enclose(a)));
  }

  ceil(a: Real): Real {
    const side = a.offset && this.isTiny(a.offset) ? this.sign(a.offset) : undefined;
    if (side !== undefined) return exactInteger(side > 0 ? 2 : 1);
    return this.neg(this.floor(this.neg(a)));
  }

  step(a: Real): Real {
    if (a.exact) return a.exact.ratio.sign() > 0 ? REAL_ONE : REAL_ZERO;
    return this.wholeNumber(this.intervals.step(this.enclose(a)));
  }

  /** An enclosure of both, and of all between. */
  hull(a: Real, b: Real): Real {
    return this.compare(a, b) === 0 ? a : enclosed(hull(this.enclose(a), this.enclose(b)));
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

  /** An integer in the given range: exact if it is alone there. */
  private wholeNumber(range: Interval): Real {
    if (!isPoint(range)) return enclosed(range);
    const { digits, tens } = digitsOf(range.lo);
    return this.fromScaled(scaled(Rational.of(digits), tens));
  }
}
