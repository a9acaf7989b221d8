import { DomainError } from "../faults.js";
import { bitLength, magnitude } from "./integers.js";
import { Rational } from "./rational.js";

/** "down" is toward minus infinity, "up" toward plus infinity. */
export type Rounding = "nearest" | "down" | "up";

/** The exact value of a finite double: 0.1 gives 3602879701896397/2^55. */
export function exactValue(value: number): Rational {
  if (!Number.isFinite(value)) throw new DomainError(`Expected a finite number, got ${value}.`);
  let scaled = value;
  let doublings = 0;
  for (; !Number.isInteger(scaled); doublings++) scaled *= 2;
  return Rational.of(scaled, 1n << BigInt(doublings));
}

/** A fraction rounded correctly to a double, as IEEE 754 would round it: past the range, that may be Infinity. */
export function toDouble(value: Rational, rounding: Rounding = "nearest"): number {
  if (value.num === 0n) return 0;
  const sign = value.sign();
  const num = magnitude(value.num);
  if (rounding === "nearest" && num < 2n ** 53n && value.den < 2n ** 53n) return Number(value.num) / Number(value.den);
  const overUnit = (unit: number) => (unit < 0 ? [num << BigInt(-unit), value.den] : [num, value.den << BigInt(unit)]);
  const estimate = bitLength(num) - bitLength(value.den);
  const [above, below] = overUnit(estimate);
  const unit = Math.max((above >= below ? estimate : estimate - 1) - 52, -1074);
  const [top, bottom] = overUnit(unit);
  const whole = top / bottom;
  const twiceRest = 2n * (top - whole * bottom);
  const inward = rounding === (sign > 0 ? "down" : "up");
  const pastHalf = twiceRest > bottom || (twiceRest === bottom && whole % 2n === 1n);
  const raised = rounding === "nearest" ? pastHalf : !inward && twiceRest > 0n;
  const size = unit > 971 ? Infinity : timesPowerOfTwo(Number(raised ? whole + 1n : whole), unit);
  return sign * (inward ? Math.min(size, Number.MAX_VALUE) : size);
}

/** Exact when the product is a double. The language does not promise that `2 ** n` is. */
function timesPowerOfTwo(value: number, exponent: number): number {
  const power = (n: number) => Number(1n << BigInt(n));
  if (exponent >= 0) return value * power(exponent);
  return value / power(-exponent >> 1) / power((1 - exponent) >> 1);
}
