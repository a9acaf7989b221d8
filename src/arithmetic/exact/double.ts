// Exact conversions between fractions and doubles.
import { DomainError } from "../faults.js";
import { bitLength, magnitude } from "./integers.js";
import { Rational } from "./rational.js";

/** "down" is toward minus infinity, "up" toward plus infinity. */
export type Rounding = "nearest" | "down" | "up";

/** The last place of a finite double is 2 to a power in this range. */
const LEAST_LAST_PLACE = -1074;
const GREATEST_LAST_PLACE = 971;

/** The exact value of a finite double: 0.1 gives 3602879701896397/2^55. */
export function exactValue(value: number): Rational {
  if (!Number.isFinite(value)) throw new DomainError(`Expected a finite number, got ${value}.`);
  let scaled = value;
  let doublings = 0;
  while (!Number.isInteger(scaled)) {
    scaled *= 2;
    doublings++;
  }
  return Rational.of(scaled, 1n << BigInt(doublings));
}

/** A fraction rounded correctly to a double, as IEEE 754 would round it: past the range, that may be Infinity. */
export function toDouble(value: Rational, rounding: Rounding = "nearest"): number {
  if (value.num === 0n) return 0;
  const sign = value.sign();
  const num = magnitude(value.num);
  const { den } = value;
  if (rounding === "nearest" && num < 2n ** 53n && den < 2n ** 53n) return Number(value.num) / Number(den);

  // The size is counted in units of the double's last place, 2^lastPlace.
  const lastPlace = Math.max(floorOfLog2(num, den) - 52, LEAST_LAST_PLACE);
  const { top, bottom } = overPowerOfTwo(num, den, lastPlace);
  const units = top / bottom;
  const twiceRemainder = 2n * (top - units * bottom);

  const towardZero = rounding === (sign > 0 ? "down" : "up");
  const isPastHalf = twiceRemainder > bottom || (twiceRemainder === bottom && units % 2n === 1n);
  const addsUnit = rounding === "nearest" ? isPastHalf : !towardZero && twiceRemainder > 0n;
  const rounded = Number(addsUnit ? units + 1n : units);
  const size = lastPlace > GREATEST_LAST_PLACE ? Infinity : timesPowerOfTwo(rounded, lastPlace);
  return sign * (towardZero ? Math.min(size, Number.MAX_VALUE) : size);
}

/** num / den / 2^exponent, as a quotient of integers. */
function overPowerOfTwo(num: bigint, den: bigint, exponent: number): { top: bigint; bottom: bigint } {
  if (exponent < 0) return { top: num << BigInt(-exponent), bottom: den };
  return { top: num, bottom: den << BigInt(exponent) };
}

function floorOfLog2(num: bigint, den: bigint): number {
  const estimate = bitLength(num) - bitLength(den);
  const { top, bottom } = overPowerOfTwo(num, den, estimate);
  return top >= bottom ? estimate : estimate - 1;
}

/** Exact when the product is a double. The language does not promise that `2 ** n` is. */
function timesPowerOfTwo(value: number, exponent: number): number {
  const power = (n: number) => Number(1n << BigInt(n));
  if (exponent >= 0) return value * power(exponent);
  // In two halves, since 2^1074 is no double.
  return value / power(-exponent >> 1) / power((1 - exponent) >> 1);
}
