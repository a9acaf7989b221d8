import { Decimal } from "decimal.js";
import { exactValue } from "../exact/double.js";
import type { Rational } from "../exact/rational.js";
import { type Scaled, scaled } from "../exact/scaled.js";
import { DomainError } from "../faults.js";
import type { RealBall } from "../reals/balls/ball.js";
import { fixedPointOf } from "../reals/balls/conversion.js";
import { type Directed, signOf } from "./directed.js";
import { Elementary } from "./elementary.js";
import {
  greatest,
  type Interval,
  interval,
  least,
  mayBeZero,
  negated,
  ONE,
  point,
  signOfInterval,
  ZERO,
} from "./interval.js";

/** The operations on intervals that need no series, each rounded outward to `precision` digits. */
export class IntervalField {
  protected readonly at: Elementary;
  protected readonly down: Directed;
  protected readonly up: Directed;

  constructor(readonly precision: number) {
    this.at = new Elementary(precision);
    this.down = this.at.down;
    this.up = this.at.up;
  }

  fromNumber(value: number): Interval {
    return Number.isSafeInteger(value) ? point(new Decimal(value)) : this.fromRational(exactValue(value));
  }

  fromRational(value: Rational): Interval {
    return this.fromScaled(scaled(value));
  }

  fromScaled({ ratio, tens }: Scaled): Interval {
    const top = this.fromDigits(ratio.num, tens);
    return ratio.den === 1n ? top : this.div(top, this.fromDigits(ratio.den, 0));
  }

  fromBall(ball: RealBall): Interval {
    const { centre, radius, bits } = fixedPointOf(ball);
    return this.at.around(centre, radius, bits, ball.tens);
  }

  add(a: Interval, b: Interval): Interval {
    return interval(this.down.add(a.lo, b.lo), this.up.add(a.hi, b.hi));
  }

  sub(a: Interval, b: Interval): Interval {
    return interval(this.down.sub(a.lo, b.hi), this.up.sub(a.hi, b.lo));
  }

  mul(a: Interval, b: Interval): Interval {
    const { down, up } = this;
    if (signOf(b.lo) >= 0) {
      return interval(down.mul(a.lo, a.lo.s < 0 ? b.hi : b.lo), up.mul(a.hi, a.hi.s < 0 ? b.lo : b.hi));
    }
    if (signOf(b.hi) <= 0) return negated(this.mul(a, negated(b)));
    return interval(
      least(down.mul(a.lo, b.hi), down.mul(a.hi, b.lo)),
      greatest(up.mul(a.lo, b.lo), up.mul(a.hi, b.hi)),
    );
  }

  div(a: Interval, b: Interval): Interval {
    const sign = signOfInterval(b);
    if (sign === 0) throw new DomainError("Division by zero.");
    if (sign === undefined) throw mayBeZero(b, "whether a divisor is zero");
    if (sign < 0) return negated(this.div(a, negated(b)));
    return interval(this.down.div(a.lo, a.lo.s < 0 ? b.lo : b.hi), this.up.div(a.hi, a.hi.s < 0 ? b.hi : b.lo));
  }

  neg(a: Interval): Interval {
    return negated(a);
  }

  powInt(base: Interval, exponent: number): Interval {
    if (exponent === 0) return ONE;
    // Inverting first lets a tiny result underflow, where inverting last would overflow.
    if (exponent < 0) return this.powInt(this.div(ONE, base), -exponent);
    const { lo, hi } = exponent % 2 === 0 ? this.abs(base) : base;
    const power = (x: Decimal, outward: Directed, inward: Directed) =>
      x.s < 0 ? inward.power(x.neg(), exponent).neg() : outward.power(x, exponent);
    return interval(power(lo, this.down, this.up), power(hi, this.up, this.down));
  }

  abs(a: Interval): Interval {
    if (signOf(a.lo) >= 0) return a;
    return signOf(a.hi) <= 0 ? negated(a) : { lo: ZERO.lo, hi: greatest(a.lo.neg(), a.hi) };
  }

  min(a: Interval, b: Interval): Interval {
    return { lo: least(a.lo, b.lo), hi: least(a.hi, b.hi) };
  }

  max(a: Interval, b: Interval): Interval {
    return { lo: greatest(a.lo, b.lo), hi: greatest(a.hi, b.hi) };
  }

  floor(a: Interval): Interval {
    return { lo: a.lo.floor(), hi: a.hi.floor() };
  }

  ceil(a: Interval): Interval {
    return { lo: a.lo.ceil(), hi: a.hi.ceil() };
  }

  step(a: Interval): Interval {
    return { lo: signOf(a.lo) > 0 ? ONE.lo : ZERO.lo, hi: signOf(a.hi) > 0 ? ONE.hi : ZERO.hi };
  }

  private fromDigits(digits: bigint, tens: number): Interval {
    const small = Number(digits);
    if (tens === 0 && Number.isSafeInteger(small)) return point(new Decimal(small));
    return interval(this.down.fromDigits(digits, tens), this.up.fromDigits(digits, tens));
  }
}
