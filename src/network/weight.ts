// A weight is a double or a decimal string, and either stands for its exact value.
import { powerOfTen } from "../arithmetic/exact/integers.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { mismatch } from "../core/structure.js";

/** A number means that exact double; a string means that exact decimal, such as "1e-30". */
export type Weight = number | string;

export const MOST_CHARACTERS = 5000;
export const LARGEST_EXPONENT = 10_000;
const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;

export function isWeight(value: unknown): value is Weight {
  if (typeof value !== "string") return Number.isFinite(value);
  const parts = value.length <= MOST_CHARACTERS ? DECIMAL.exec(value) : null;
  return parts !== null && Math.abs(Number(parts[4] ?? 0)) <= LARGEST_EXPONENT;
}

/** The exact value, not in lowest terms: reducing it would cost several times more. */
export function fractionOf(weight: Weight): { num: bigint; den: bigint } {
  if (typeof weight === "number" && Number.isFinite(weight)) {
    let scaled = weight;
    let twos = 0;
    for (; !Number.isInteger(scaled); twos += 16) scaled *= 65536;
    return { num: BigInt(scaled), den: 1n << BigInt(twos) };
  }
  const parts = DECIMAL.exec(String(weight));
  if (!parts) throw mismatch("a weight", "a finite number or a decimal string", weight);
  const [, sign, whole, decimals = "", exponent = 0] = parts;
  const digits = BigInt(sign + whole + decimals);
  const tens = Number(exponent) - decimals.length;
  return tens < 0 ? { num: digits, den: powerOfTen(-tens) } : { num: digits * powerOfTen(tens), den: 1n };
}

export function exactWeight(weight: Weight): Rational {
  const { num, den } = fractionOf(weight);
  return Rational.of(num, den);
}

export function isZeroWeight(weight: Weight): boolean {
  const nonZeroDigitBeforeExponent = /^[^eE]*[1-9]/;
  return typeof weight === "number" ? weight === 0 : !nonZeroDigitBeforeExponent.test(weight);
}
