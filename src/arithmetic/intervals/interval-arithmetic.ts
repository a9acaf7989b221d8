import { Decimal } from "decimal.js";
import type { Arithmetic } from "../arithmetic.js";
import { exactValue } from "../exact/double.js";
import type { Rational } from "../exact/rational.js";
import { type Scaled, scaled } from "../exact/scaled.js";
import { DomainError, OverflowError, Undecided } from "../faults.js";
import { type Directed, signOf } from "./directed.js";
import { Elementary, SINE_RANGE } from "./elementary.js";
import {
  greatest,
  hull,
  type Interval,
  interval,
  isPoint,
  least,
  mayBeZero,
  negated,
  ONE,
  point,
  signOfInterval,
  ZERO,
} from "./interval.js";

/** Below 10 to this power, a width is carried by the slope instead of a second evaluation. */
const NARROW = -8;
/** e^w - 1 <= NARROW_SLOPE * w for a narrow width w. */
const NARROW_SLOPE = new Decimal("1.000001");

/** Whether |x| < 1/10. */
const isSmall = (x: Decimal) => x.e < -1 || x.isZero();
const withinSineRange = (a: Interval) => ({ lo: greatest(a.lo, SINE_RANGE.lo), hi: least(a.hi, SINE_RANGE.hi) });

function isEven(integer: Decimal): boolean {
  const endsInZero = integer.e >= integer.precision();
  return endsInZero || BigInt(integer.toFixed()) % 2n === 0n;
}

/** The image of an interval under an increasing function, which `at` encloses at a point. */
function increasing(a: Interval, at: (x: Decimal) => Interval): Interval {
  return isPoint(a) ? at(a.lo) : { lo: at(a.lo).lo, hi: at(a.hi).hi };
}

/**
 * Outward-rounded intervals: each result holds the true value at every member of the operands.
 * An operand wholly outside the domain throws DomainError; one partly outside throws Undecided.
 */
export class IntervalArithmetic implements Arithmetic<Interval> {
  private readonly elementary: Elementary;
  private readonly down: Directed;
  private readonly up: Directed;

  constructor(readonly precision: number) {
    this.elementary = new Elementary(precision);
    this.down = this.elementary.down;
    this.up = this.elementary.up;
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

  /** (centre ± radius) / 2^bits * 10^tens. */
  fromFixed(centre: bigint, radius: bigint, bits: number, tens: number): Interval {
    return this.elementary.around(centre, radius, bits, tens);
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
      const lo = down.mul(a.lo, a.lo.s < 0 ? b.hi : b.lo);
      const hi = up.mul(a.hi, a.hi.s < 0 ? b.lo : b.hi);
      return interval(lo, hi);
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
    const lo = this.down.div(a.lo, a.lo.s < 0 ? b.lo : b.hi);
    const hi = this.up.div(a.hi, a.hi.s < 0 ? b.hi : b.lo);
    return interval(lo, hi);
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

  pi(): Interval {
    return this.elementary.pi();
  }

  exp(a: Interval): Interval {
    const low = this.elementary.exp(a.lo);
    const width = this.up.sub(a.hi, a.lo);
    if (width.isZero()) return low;
    if (width.e < NARROW) {
      const growth = this.up.mul(low.hi, this.up.mul(width, NARROW_SLOPE));
      return interval(low.lo, this.up.add(low.hi, growth));
    }
    try {
      return { lo: low.lo, hi: this.elementary.exp(a.hi).hi };
    } catch (fault) {
      throw fault instanceof OverflowError ? new Undecided("whether an exponential stays below 10^(9*10^15)") : fault;
    }
  }

  ln(a: Interval): Interval {
    if (signOf(a.hi) <= 0) throw new DomainError("The logarithm needs a positive argument.");
    if (signOf(a.lo) <= 0) throw mayBeZero(a, "whether the argument of a logarithm is positive");
    const low = this.elementary.ln(a.lo);
    const width = this.up.sub(a.hi, a.lo);
    if (width.isZero()) return low;
    // ln is concave, so it lies below its tangent.
    const narrow = width.e - a.lo.e < NARROW;
    return { lo: low.lo, hi: narrow ? this.up.add(low.hi, this.up.div(width, a.lo)) : this.elementary.ln(a.hi).hi };
  }

  /** ln(1 + a), accurate however small a is. */
  log1p(a: Interval): Interval {
    return isSmall(a.lo) && isSmall(a.hi) ? increasing(a, (x) => this.elementary.log1p(x)) : this.ln(this.add(ONE, a));
  }

  /** e^a - 1, accurate however small a is. */
  expm1(a: Interval): Interval {
    return isSmall(a.lo) && isSmall(a.hi) ? increasing(a, (x) => this.elementary.expm1(x)) : this.sub(this.exp(a), ONE);
  }

  sqrt(a: Interval): Interval {
    if (signOf(a.hi) < 0) throw new DomainError("The square root needs an argument of at least zero.");
    if (signOf(a.lo) < 0) throw new Undecided("whether the argument of a square root is negative");
    return increasing(a, (x) => this.elementary.sqrt(x));
  }

  pow(base: Interval, exponent: Interval): Interval {
    const isWhole = isPoint(exponent) && exponent.lo.isInteger();
    if (isWhole && exponent.lo.e < 4) return this.powInt(base, exponent.lo.toNumber());
    if (signOf(base.lo) > 0) return this.exp(this.mul(exponent, this.ln(base)));
    if (signOf(base.lo) === 0) return this.powFromZero(base.hi, exponent);
    if (isWhole) return this.powToLargeInteger(base, exponent);
    if (signOf(base.hi) >= 0) throw new Undecided("whether the base of a power is negative");
    if (exponent.lo.ceil().lte(exponent.hi)) throw new Undecided("whether the exponent of a negative base is whole");
    throw new DomainError("A negative base needs a whole exponent.");
  }

  sin(a: Interval): Interval {
    return this.wave(a, 1, (x) => this.elementary.sin(x));
  }

  cos(a: Interval): Interval {
    return this.wave(a, 0, (x) => this.elementary.cos(x));
  }

  tanh(a: Interval): Interval {
    return withinSineRange(increasing(a, (x) => this.elementary.tanh(x)));
  }

  atan(a: Interval): Interval {
    return increasing(a, (x) => this.elementary.atan(x));
  }

  erf(a: Interval): Interval {
    return withinSineRange(increasing(a, (x) => this.elementary.erf(x)));
  }

  private fromDigits(digits: bigint, tens: number): Interval {
    const small = Number(digits);
    if (tens === 0 && Number.isSafeInteger(small)) return point(new Decimal(small));
    return interval(this.down.fromDigits(digits, tens), this.up.fromDigits(digits, tens));
  }

  /** base^exponent for a base that may be negative, and a whole exponent too large for repeated squaring. */
  private powToLargeInteger(base: Interval, exponent: Interval): Interval {
    if (isEven(exponent.lo)) return this.pow(this.abs(base), exponent);
    if (exponent.lo.s < 0) return this.pow(this.div(ONE, base), this.neg(exponent));
    return increasing(base, (x) => {
      const size = this.pow(point(x.abs()), exponent);
      return x.s < 0 ? this.neg(size) : size;
    });
  }

  /** [0, top]^exponent. */
  private powFromZero(top: Decimal, exponent: Interval): Interval {
    if (signOf(exponent.lo) > 0) return top.isZero() ? ZERO : hull(ZERO, this.pow(point(top), exponent));
    if (top.isZero() && signOf(exponent.hi) < 0) throw new DomainError("Division by zero.");
    throw new Undecided("whether zero is raised to a negative power");
  }

  /** A sine wave whose crests lie `crest` quarter turns past each whole turn. */
  private wave(a: Interval, crest: number, at: (x: Decimal) => Interval): Interval {
    if (isPoint(a)) return withinSineRange(at(a.lo));
    if (Math.max(a.lo.e, a.hi.e) > this.precision) return SINE_RANGE;
    const quarters = this.div(this.add(a, a), this.pi());
    const first = BigInt(quarters.lo.ceil().toFixed());
    const last = BigInt(quarters.hi.floor().toFixed());
    // Whether some whole number from `first` to `last` equals `quarter` modulo 4.
    const passes = (quarter: number) => first + ((BigInt(quarter) - first) & 3n) <= last;
    const ends = withinSineRange(hull(at(a.lo), at(a.hi)));
    return { lo: passes(crest + 2) ? SINE_RANGE.lo : ends.lo, hi: passes(crest) ? SINE_RANGE.hi : ends.hi };
  }
}

const MOST_PRECISION = 10_000;
const byPrecision = new Map<number, IntervalArithmetic>();

/** The interval arithmetic that keeps `precision` significant digits. */
export function intervals(precision: number): IntervalArithmetic {
  if (!Number.isInteger(precision) || precision < 2 || precision > MOST_PRECISION) {
    throw new RangeError(`A working precision runs from 2 to ${MOST_PRECISION} digits, got ${precision}.`);
  }
  const arithmetic = byPrecision.get(precision) ?? new IntervalArithmetic(precision);
  byPrecision.set(precision, arithmetic);
  return arithmetic;
}
