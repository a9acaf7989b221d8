import { bitLength, integerRoot, magnitude, powerOfTen } from "./integers.js";
import { Rational, type Sign } from "./rational.js";

/** The exact number ratio * 10^tens, so that 10^(10^12) takes a few bytes. */
export interface Scaled {
  readonly ratio: Rational;
  readonly tens: number;
}

/** Sizes lie below 10^LARGEST_EXPONENT, the end of decimal.js's range. */
export const LARGEST_EXPONENT = 9e15;

export const scaled = (ratio: Rational, tens = 0): Scaled => ({ ratio, tens: ratio.num === 0n ? 0 : tens });

/** The plain fraction. The caller keeps `tens` in check. */
export function expand({ ratio, tens }: Scaled): Rational {
  if (tens === 0) return ratio;
  const power = Rational.of(powerOfTen(Math.abs(tens)));
  return tens > 0 ? ratio.mul(power) : ratio.div(power);
}

function trailingZeros(n: bigint): number {
  if (n === 0n || n % 10n !== 0n) return 0;
  const digits = n.toString();
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.length - end;
}

/** The same number with no factor 10 left in its numerator or denominator. */
export function withoutTens(value: Scaled): Scaled {
  const moved = trailingZeros(value.ratio.num) - trailingZeros(value.ratio.den);
  return moved === 0 ? value : scaled(expand(scaled(value.ratio, -moved)), value.tens + moved);
}

const bitsOf = ({ num, den }: Rational) => Math.max(bitLength(num), bitLength(den));

/** The sum, unless the two are more than `mostDigits` powers of ten apart. */
export function addScaled(a: Scaled, b: Scaled, mostDigits: number): Scaled | undefined {
  if (a.tens === b.tens) return scaled(a.ratio.add(b.ratio), a.tens);
  if (a.tens < b.tens) return addScaled(b, a, mostDigits);
  if (a.ratio.num === 0n) return b;
  if (b.ratio.num === 0n) return a;
  if (a.tens - b.tens > mostDigits) return undefined;
  return scaled(expand(scaled(a.ratio, a.tens - b.tens)).add(b.ratio), b.tens);
}

export function compareScaled(a: Scaled, b: Scaled): Sign {
  if (a.tens === b.tens || a.ratio.sign() * b.ratio.sign() <= 0) return a.ratio.compare(b.ratio);
  const gap = a.tens - b.tens;
  if (Math.abs(gap) <= bitsOf(a.ratio) + bitsOf(b.ratio)) return expand(scaled(a.ratio, gap)).compare(b.ratio);
  // The powers of ten lie too far apart for the fractions to matter.
  return gap > 0 ? a.ratio.sign() : a.ratio.neg().sign();
}

/** base^exponent if that is rational and takes at most about `mostDigits` digits. The base is not zero. */
export function powScaled(base: Scaled, exponent: Rational, mostDigits: number): Scaled | undefined {
  const isPlain = base.tens === 0 && exponent.isInteger();
  if (isPlain && bitsOf(base.ratio) * Math.abs(Number(exponent.num)) <= mostDigits) {
    return scaled(base.ratio.pow(exponent.num));
  }
  const bare = withoutTens(base);
  const tens = BigInt(bare.tens) * exponent.num;
  if (magnitude(tens) > BigInt(LARGEST_EXPONENT / 2) * exponent.den) return undefined;
  // A root needs a whole number of tens; the rest go back into the fraction.
  const spare = Number(BigInt(bare.tens) % exponent.den);
  if (Math.abs(spare) > mostDigits) return undefined;
  const root = exactRoot(expand(scaled(bare.ratio, spare)), exponent.den);
  if (root === undefined) return undefined;
  const bits = bitsOf(root);
  const isOneOrMinusOne = bits <= 1;
  if (!isOneOrMinusOne && bits * Math.abs(Number(exponent.num)) > 4 * mostDigits) return undefined;
  const power = root.pow(isOneOrMinusOne ? exponent.num % 2n : exponent.num);
  const rootTens = BigInt(bare.tens - spare) / exponent.den;
  return scaled(power, Number(rootTens * exponent.num));
}

function exactRoot(value: Rational, degree: bigint): Rational | undefined {
  if (degree === 1n || value.equals(Rational.ONE)) return value;
  if (value.num < 0n || degree >= bitsOf(value)) return undefined;
  const num = integerRoot(value.num, Number(degree));
  if (num ** degree !== value.num) return undefined;
  const den = integerRoot(value.den, Number(degree));
  return den ** degree === value.den ? Rational.of(num, den) : undefined;
}
