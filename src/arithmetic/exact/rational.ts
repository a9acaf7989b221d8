import { DomainError } from "../faults.js";
import { floorDivide, gcd, magnitude } from "./integers.js";

export type Sign = -1 | 0 | 1;

function order(a: bigint, b: bigint): Sign {
  if (a === b) return 0;
  return a > b ? 1 : -1;
}

/** An exact fraction in lowest terms, with a positive denominator. */
export class Rational {
  static readonly ZERO = new Rational(0n, 1n);
  static readonly ONE = new Rational(1n, 1n);

  private constructor(
    readonly num: bigint,
    readonly den: bigint,
  ) {}

  /** The quotient of two integers. */
  static of(numerator: bigint | number, denominator: bigint | number = 1n): Rational {
    const num = BigInt(numerator);
    const den = BigInt(denominator);
    if (den === 1n) return new Rational(num, den);
    if (den === 0n) throw new DomainError("Division by zero.");
    const common = den < 0n ? -gcd(num, den) : gcd(num, den);
    return new Rational(num / common, den / common);
  }

  add(other: Rational): Rational {
    // Knuth, TAOCP 4.5.1: only a factor that the denominators share can cancel.
    const shared = gcd(this.den, other.den);
    if (shared === 1n) return new Rational(this.num * other.den + other.num * this.den, this.den * other.den);
    const num = this.num * (other.den / shared) + other.num * (this.den / shared);
    const common = gcd(num, shared);
    return new Rational(num / common, (this.den / shared) * (other.den / common));
  }

  sub(other: Rational): Rational {
    return this.add(other.neg());
  }

  mul(other: Rational): Rational {
    const left = gcd(this.num, other.den);
    const right = gcd(other.num, this.den);
    if (left === 1n && right === 1n) return new Rational(this.num * other.num, this.den * other.den);
    return new Rational((this.num / left) * (other.num / right), (this.den / right) * (other.den / left));
  }

  div(other: Rational): Rational {
    return this.mul(other.inverse());
  }

  inverse(): Rational {
    if (this.num === 0n) throw new DomainError("Division by zero.");
    return this.num < 0n ? new Rational(-this.den, -this.num) : new Rational(this.den, this.num);
  }

  neg(): Rational {
    return new Rational(-this.num, this.den);
  }

  abs(): Rational {
    return new Rational(magnitude(this.num), this.den);
  }

  /** To an integer power. The caller keeps the size in check. */
  pow(exponent: number | bigint): Rational {
    const power = BigInt(exponent);
    return power < 0n ? this.inverse().pow(-power) : new Rational(this.num ** power, this.den ** power);
  }

  sign(): Sign {
    return order(this.num, 0n);
  }

  compare(other: Rational): Sign {
    return order(this.num * other.den, other.num * this.den);
  }

  min(other: Rational): Rational {
    return this.compare(other) <= 0 ? this : other;
  }

  max(other: Rational): Rational {
    return this.compare(other) >= 0 ? this : other;
  }

  equals(other: Rational): boolean {
    return this.num === other.num && this.den === other.den;
  }

  isInteger(): boolean {
    return this.den === 1n;
  }

  floor(): bigint {
    return floorDivide(this.num, this.den);
  }

  ceil(): bigint {
    return -floorDivide(-this.num, this.den);
  }

  /** "3" or "-1/3". */
  toString(): string {
    return this.den === 1n ? `${this.num}` : `${this.num}/${this.den}`;
  }
}
