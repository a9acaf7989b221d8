// Joins the fixed-point kernels to numbers with a huge power of ten, for intervals and balls alike.
import { floorDivide } from "../exact/integers.js";
import { expFixed, ln10Fixed } from "./fixed-point.js";

/** A constant that is multiplied by an exponent, which is below 2^56, needs this many more bits. */
export const EXPONENT_BITS = 56;
/** The reduced argument is off by under 3 units, the slope is at most 10.01, and the kernel adds 1. */
export const EXP_RADIUS = 32n;

/** e^x = mantissa / 2^bits * 10^tens, to EXP_RADIUS units, for |x| < 1e17 given with EXPONENT_BITS more bits. */
export function expWithTens(wide: bigint, bits: number): { mantissa: bigint; tens: number } {
  const ln10 = ln10Fixed(bits + EXPONENT_BITS);
  const tens = floorDivide(wide, ln10);
  return { mantissa: expFixed((wide - tens * ln10) >> BigInt(EXPONENT_BITS), bits), tens: Number(tens) };
}

/** A fixed-point constant times a safe integer, to two units. */
export function multipleOf(constant: (bits: number) => bigint, count: number, bits: number): bigint {
  return count === 0 ? 0n : (BigInt(count) * constant(bits + EXPONENT_BITS)) >> BigInt(EXPONENT_BITS);
}
