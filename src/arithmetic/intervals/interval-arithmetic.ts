import { Decimal } from "decimal.js";
import type { Arithmetic } from "../arithmetic.js";
import { DomainError, OverflowError, Undecided } from "../faults.js";
import { signOf } from "./directed.js";
import { SINE_RANGE } from "./elementary.js";
import { greatest, hull, type Interval, interval, isPoint, least, mayBeZero, ONE, point, ZERO } from "./interval.js";
import { IntervalField } from "./interval-field.js";

/** Below 10 to this power, a width is carried by the slope instead of a second evaluation. */
const NARROW = -8;
/** e^w - 1 <= NARROW_SLOPE * w for a narrow width w. */
const NARROW_SLOPE = new Decimal("1.000001");

const isSmall = (x: Decimal) => x.e < -1 || x.isZero();
const withinSineRange = (a: Interval) => ({ lo: greatest(a.lo, SINE_RANGE.lo), hi: least(a.hi, SINE_RANGE.hi) });

function increasing(a: Interval, at: (x: Decimal) => Interval): Interval {
  return isPoint(a) ? at(a.lo) : { lo: at(a.lo).lo, hi: at(a.hi).hi };
}

/**
 * Outward-rounded intervals: each result holds the true value at every member of the operands.
 * An operand wholly outside the domain throws DomainError; one partly outside throws Undecided.
 */
export class IntervalArithmetic extends IntervalField implements Arithmetic<Interval> {
  pi(): Interval {
    return this.at.pi();
  }

  exp(a: Interval): Interval {
    const low = this.at.exp(a.lo);
    const width = this.up.sub(a.hi, a.lo);
    if (width.isZero()) return low;
    if (width.e < NARROW) {
      return interval(low.lo, this.up.add(low.hi, this.up.mul(low.hi, this.up.mul(width, NARROW_SLOPE))));
    }
    try {
      return { lo: low.lo, hi: this.at.exp(a.hi).hi };
    } catch (fault) {
      throw fault instanceof OverflowError ? new Undecided("whether an exponential stays below 10^(9*10^15)") : fault;
    }
  }

  ln(a: Interval): Interval {
    if (signOf(a.hi) <= 0) throw new DomainError("The logarithm needs a positive argument.");
    if (signOf(a.lo) <= 0) throw mayBeZero(a, "whether the argument of a logarithm is positive");
    const low = this.at.ln(a.lo);
    const width = this.up.sub(a.hi, a.lo);
    if (width.isZero()) return low;
    // ln is concave, so it lies below its tangent.
    const narrow = width.e - a.lo.e < NARROW;
    return { lo: low.lo, hi: narrow ? this.up.add(low.hi, this.up.div(width, a.lo)) : this.at.ln(a.hi).hi };
  }

  /** ln(1 + a), accurate however small a is. */
  log1p(a: Interval): Interval {
    return isSmall(a.lo) && isSmall(a.hi) ? increasing(a, (x) => this.at.log1p(x)) : this.ln(this.add(ONE, a));
  }

  /** e^a - 1, accurate however small a is. */
  expm1(a: Interval): Interval {
    return isSmall(a.lo) && isSmall(a.hi) ? increasing(a, (x) => this.at.expm1(x)) : this.sub(this.exp(a), ONE);
  }

  sqrt(a: Interval): Interval {
    if (signOf(a.hi) < 0) throw new DomainError("The square root needs an argument of at least zero.");
    if (signOf(a.lo) < 0) throw new Undecided("whether the argument of a square root is negative");
    return increasing(a, (x) => this.at.sqrt(x));
  }

  pow(base: Interval, exponent: Interval): Interval {
    const whole = isPoint(exponent) && exponent.lo.isInteger();
    if (whole && exponent.lo.e < 4) return this.powInt(base, exponent.lo.toNumber());
    if (signOf(base.lo) > 0) return this.exp(this.mul(exponent, this.ln(base)));
    if (signOf(base.lo) === 0) return this.powFromZero(base.hi, exponent);
    if (whole) {
      const even = exponent.lo.e >= exponent.lo.precision() || this.isEven(exponent.lo);
      const size = (x: Decimal) => this.pow(point(x.abs()), exponent);
      if (even) return this.pow(this.abs(base), exponent);
      if (exponent.lo.s < 0) return this.pow(this.div(ONE, base), this.neg(exponent));
      return increasing(base, (x) => (x.s < 0 ? this.neg(size(x)) : size(x)));
    }
    if (signOf(base.hi) >= 0) throw new Undecided("whether the base of a power is negative");
    if (exponent.lo.ceil().lte(exponent.hi)) throw new Undecided("whether the exponent of a negative base is whole");
    throw new DomainError("A negative base needs a whole exponent.");
  }

  sin(a: Interval): Interval {
    return this.wave(a, 1, (x) => this.at.sin(x));
  }

  cos(a: Interval): Interval {
    return this.wave(a, 0, (x) => this.at.cos(x));
  }

  tanh(a: Interval): Interval {
    return withinSineRange(increasing(a, (x) => this.at.tanh(x)));
  }

  atan(a: Interval): Interval {
    return increasing(a, (x) => this.at.atan(x));
  }

  private isEven(whole: Decimal): boolean {
    return BigInt(whole.toFixed()) % 2n === 0n;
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
