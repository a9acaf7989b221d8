import type { Decimal } from "decimal.js";
import { integerRoot, powerOfTen } from "../exact/integers.js";
import { LARGEST_EXPONENT } from "../exact/scaled.js";
import { EXP_RADIUS, EXPONENT_BITS, expWithTens, multipleOf } from "./decimal-scale.js";
import { Directed, digitsOf, toFixedPoint } from "./directed.js";
import {
  atanFixed,
  erfFixed,
  erfSlopeFixed,
  expFixed,
  ln10Fixed,
  lnFixed,
  piFixed,
  sinCosFixed,
  tanhFixed,
} from "./fixed-point.js";
import { type Interval, interval, ONE, overflow, ZERO } from "./interval.js";

/** Reducing an angle needs as many digits of pi as the angle has; past this many, [-1, 1] encloses its sine. */
const LARGEST_ANGLE_EXPONENT = 10_000;

const bitsFor = (digits: number) => Math.ceil(digits * 3.33);
type Kernel = (x: bigint, bits: number) => bigint;

/**
 * Encloses the elementary functions at one decimal point. Converting the argument is off by under one unit, which the
 * function's slope magnifies, and the kernel adds one more: each radius below is that sum.
 */
export class Elementary {
  readonly down: Directed;
  readonly up: Directed;
  private readonly bits: number;

  constructor(private readonly precision: number) {
    this.down = new Directed(precision, false);
    this.up = new Directed(precision, true);
    this.bits = bitsFor(precision) + 6;
  }

  pi(): Interval {
    return this.around(piFixed(this.bits), 1n, this.bits);
  }

  exp(x: Decimal): Interval {
    if (x.isZero()) return ONE;
    if (x.e > 16) return this.outOfRange(x);
    const { mantissa, tens } = expWithTens(toFixedPoint(x, this.bits + EXPONENT_BITS), this.bits);
    return Math.abs(tens) > LARGEST_EXPONENT + 1
      ? this.outOfRange(x)
      : this.around(mantissa, EXP_RADIUS, this.bits, tens);
  }

  /** For x > 0. */
  ln(x: Decimal): Interval {
    if (isNearOne(x)) {
      // Both roundings agree unless x has more digits than the precision.
      const lo = this.down.sub(x, ONE.lo);
      const hi = this.up.sub(x, ONE.lo);
      return lo.eq(hi) ? this.log1p(lo) : interval(this.log1p(lo).lo, this.log1p(hi).hi);
    }
    const bits = this.bits + 8;
    const scale = multipleOf(ln10Fixed, x.e, bits);
    return this.around(lnFixed(toFixedPoint(x, bits, x.e), bits) + scale, 4n, bits);
  }

  /** ln(1 + x) for |x| < 1/10. */
  log1p(x: Decimal): Interval {
    return this.likeIdentity(x, (fixed, bits) => lnFixed(fixed + (1n << BigInt(bits)), bits));
  }

  /** e^x - 1 for |x| < 1/10. */
  expm1(x: Decimal): Interval {
    return this.likeIdentity(x, (fixed, bits) => expFixed(fixed, bits) - (1n << BigInt(bits)));
  }

  /** For x >= 0. */
  sqrt(x: Decimal): Interval {
    if (x.isZero()) return ZERO;
    const { digits, tens } = digitsOf(x);
    // Zeros are appended until the root has enough digits and the power of ten is even.
    const wanted = Math.max(0, 2 * this.precision - (x.e - tens));
    const padding = wanted + Math.abs((tens - wanted) % 2);
    const square = digits * powerOfTen(padding);
    const root = integerRoot(square, 2);
    const half = (tens - padding) / 2;
    return interval(
      this.down.fromDigits(root, half),
      this.up.fromDigits(root * root < square ? root + 1n : root, half),
    );
  }

  sin(x: Decimal): Interval {
    if (x.e > LARGEST_ANGLE_EXPONENT) return SINE_RANGE;
    return this.likeIdentity(x, (fixed, bits) => sinCosFixed(fixed, bits).sin);
  }

  cos(x: Decimal): Interval {
    if (x.isZero()) return ONE;
    if (x.e > LARGEST_ANGLE_EXPONENT) return SINE_RANGE;
    return this.around(sinCosFixed(toFixedPoint(x, this.bits), this.bits).cos, 2n, this.bits);
  }

  tanh(x: Decimal): Interval {
    return this.levellingOff(x, tanhFixed);
  }

  atan(x: Decimal): Interval {
    return this.levellingOff(x, atanFixed);
  }

  erf(x: Decimal): Interval {
    if (x.isZero()) return ZERO;
    // From 1000 on, erf is within e^(-10^6) of 1, which is under a unit at every precision.
    if (x.e >= 3) return this.around(BigInt(x.s) << BigInt(this.bits), 1n, this.bits);
    if (x.e < -this.precision) {
      // erf(x) / x is within x^2 / 2 of the slope at zero, and that is under a unit.
      const { lo, hi } = this.around(erfSlopeFixed(this.bits), 2n, this.bits);
      return interval(this.down.mul(x, x.s > 0 ? lo : hi), this.up.mul(x, x.s > 0 ? hi : lo));
    }
    const bits = this.bits + bitsFor(Math.max(0, -x.e));
    return this.around(erfFixed(toFixedPoint(x, bits), bits), 3n, bits);
  }

  /** As `likeIdentity`, for a function that moves by under one unit beyond 2^bits. */
  private levellingOff(x: Decimal, kernel: Kernel): Interval {
    if (x.e < this.bits) return this.likeIdentity(x, kernel);
    return this.around(kernel(BigInt(x.s) << BigInt(2 * this.bits), this.bits), 2n, this.bits);
  }

  /** A function of slope at most 2 with |f(x) - x| <= x^2 near zero, where its relative accuracy is kept. */
  private likeIdentity(x: Decimal, kernel: Kernel): Interval {
    if (x.isZero()) return ZERO;
    if (x.e < -this.precision) {
      const square = this.up.mul(x, x);
      return interval(this.down.sub(x, square), this.up.add(x, square));
    }
    const bits = this.bits + bitsFor(Math.max(0, -x.e));
    return this.around(kernel(toFixedPoint(x, bits), bits), 3n, bits);
  }

  /** (centre ± radius) / 2^bits * 10^tens. */
  around(centre: bigint, radius: bigint, bits: number, tens = 0): Interval {
    return interval(this.down.fromFixed(centre - radius, bits, tens), this.up.fromFixed(centre + radius, bits, tens));
  }

  private outOfRange(x: Decimal): Interval {
    if (x.s > 0) throw overflow();
    return interval(ZERO.lo, this.up.fromDigits(1n, -LARGEST_EXPONENT));
  }
}

export const SINE_RANGE: Interval = { lo: ONE.lo.neg(), hi: ONE.hi };

/** Whether 0.99 <= x < 1.01, where ln x would lose digits to cancellation. */
export function isNearOne(x: Decimal): boolean {
  if (x.s < 0) return false;
  const firstWord = x.d[0];
  if (x.e === -1) return firstWord >= 9_900_000;
  const firstSevenDecimals = x.d[1] ?? 0;
  return x.e === 0 && firstWord === 1 && firstSevenDecimals < 100_000;
}
