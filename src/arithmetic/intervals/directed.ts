// Rounding of decimals in one direction. A Decimal's documented fields are its sign `s`, its power of ten `e` and its
// digits `d`.
import { Decimal } from "decimal.js";
import { floorDivide, powerOfTen } from "../exact/integers.js";
import { LARGEST_EXPONENT } from "../exact/scaled.js";

const TINY = `1e-${LARGEST_EXPONENT}`;
/** A difference can underflow only when its operands are below 10 to this power. */
export const NEAR_UNDERFLOW = 1e6 - LARGEST_EXPONENT;

/** From so many words of seven digits on, BigInt is the faster even with both conversions. It gives the same result. */
const LONG_FACTOR = 20;
const LONG_DIVISOR = 3;

/** Whether x has at least `words` words, and a power of ten so far inside the range that sums of two are too. */
const isLong = (x: Decimal, words: number) => Math.abs(x.e) < 1e15 && x.d.length >= words;

/**
 * decimal.js, rounding always down or always up. It flushes an underflow to zero whatever the direction, so that is
 * mended here. An overflow comes out as an infinity, which `interval` refuses.
 */
export class Directed {
  private readonly Decimal: Decimal.Constructor;

  constructor(
    private readonly precision: number,
    private readonly upward: boolean,
  ) {
    const rounding = upward ? Decimal.ROUND_CEIL : Decimal.ROUND_FLOOR;
    this.Decimal = Decimal.clone({ defaults: true, precision, rounding });
  }

  add(a: Decimal, b: Decimal): Decimal {
    const sum = this.own(a).plus(b);
    return sum.isZero() && a.e < NEAR_UNDERFLOW ? this.underflow(a.cmp(b.neg())) : sum;
  }

  sub(a: Decimal, b: Decimal): Decimal {
    const difference = this.own(a).minus(b);
    return difference.isZero() && a.e < NEAR_UNDERFLOW ? this.underflow(a.cmp(b)) : difference;
  }

  mul(a: Decimal, b: Decimal): Decimal {
    if (isLong(a, LONG_FACTOR) && isLong(b, LONG_FACTOR)) return this.longProduct(a, b);
    const product = this.own(a).times(b);
    return product.isZero() ? this.underflow(signOf(a) * signOf(b)) : product;
  }

  div(a: Decimal, b: Decimal): Decimal {
    if (isLong(a, 1) && !a.isZero() && isLong(b, LONG_DIVISOR)) return this.longQuotient(a, b);
    const quotient = this.own(a).div(b);
    return quotient.isZero() ? this.underflow(signOf(a) * signOf(b)) : quotient;
  }

  /** base^exponent for base >= 0 and a whole exponent >= 1, by squaring. */
  power(base: Decimal, exponent: number): Decimal {
    if (exponent === 1) return base;
    const half = this.power(base, Math.floor(exponent / 2));
    const square = this.mul(half, half);
    return exponent % 2 === 1 ? this.mul(square, base) : square;
  }

  /** digits * 10^tens. */
  fromDigits(digits: bigint, tens: number): Decimal {
    const text = digits.toString();
    const value = new this.Decimal(tens === 0 ? text : `${text}e${tens}`);
    if (value.isZero()) return this.underflow(Math.sign(Number(digits)));
    return text.length > this.precision ? value.toSignificantDigits() : value;
  }

  /** x / 2^bits * 10^tens. */
  fromFixed(x: bigint, bits: number, tens = 0): Decimal {
    const places = Math.ceil(bits * 0.302);
    const product = x * powerOfTen(places);
    // A shift rounds down, so rounding up shifts the negative.
    const digits = this.upward ? -(-product >> BigInt(bits)) : product >> BigInt(bits);
    return this.fromDigits(digits, tens - places);
  }

  private longProduct(a: Decimal, b: Decimal): Decimal {
    const left = digitsOf(a);
    const right = digitsOf(b);
    return this.roundedQuotient(left.digits * right.digits, 1n, left.tens + right.tens, a.e + b.e);
  }

  private longQuotient(a: Decimal, b: Decimal): Decimal {
    const top = digitsOf(a);
    const bottom = digitsOf(b);
    const sign = BigInt(b.s);
    return this.roundedQuotient(sign * top.digits, sign * bottom.digits, top.tens - bottom.tens, a.e - b.e - 1);
  }

  /**
   * top / bottom * 10^tens for bottom > 0, given that its size is at least 10^leastExponent. It is first rounded at a
   * place at or after the last that is kept, and rounding twice in one direction is the same as rounding once.
   */
  private roundedQuotient(top: bigint, bottom: bigint, tens: number, leastExponent: number): Decimal {
    const place = leastExponent - this.precision + 1;
    const dividend = top * powerOfTen(Math.max(0, tens - place));
    const divisor = bottom * powerOfTen(Math.max(0, place - tens));
    return this.fromDigits(this.upward ? -floorDivide(-dividend, divisor) : floorDivide(dividend, divisor), place);
  }

  /** An operation rounds as the constructor of its left operand says. */
  private own(x: Decimal): Decimal {
    return x.constructor === this.Decimal ? x : new this.Decimal(x);
  }

  private underflow(sign: number): Decimal {
    if (this.upward) return new this.Decimal(sign > 0 ? TINY : 0);
    return new this.Decimal(sign < 0 ? `-${TINY}` : 0);
  }
}

/** Unlike decimal.js's own sign, this is 0 at zero. */
export function signOf(x: Decimal): number {
  const isZero = x.d !== null && x.d[0] === 0;
  return isZero ? 0 : x.s;
}

/** decimal.js keeps digits in words of seven. The first word counts units of 10 to this power. */
export const firstWordTens = (x: Decimal): number => x.e - (((x.e % 7) + 7) % 7);

/** x = digits * 10^tens exactly, read from decimal.js's documented words of seven digits. */
export function digitsOf(x: Decimal): { digits: bigint; tens: number } {
  const words = x.d;
  let digits = words.length % 2 === 1 ? BigInt(words[0]) : 0n;
  for (let i = words.length % 2; i < words.length; i += 2) {
    digits = digits * 100000000000000n + BigInt(words[i] * 1e7 + words[i + 1]);
  }
  return { digits: x.s < 0 ? -digits : digits, tens: firstWordTens(x) - 7 * (words.length - 1) };
}

/** x / 10^shift in fixed point, off by less than one unit. The caller keeps its size in check. */
export function toFixedPoint(x: Decimal, bits: number, shift = 0): bigint {
  if (x.e - shift < -bits) return 0n;
  const { digits, tens } = digitsOf(x);
  const wide = digits << BigInt(bits);
  return tens >= shift ? wide * powerOfTen(tens - shift) : wide / powerOfTen(shift - tens);
}
