// The exponential and the logarithm of a ball, through the fixed-point kernels.
import { powerOfTen } from "../../exact/integers.js";
import { EXPONENT_BITS, expWithTens, multipleOf } from "../../intervals/decimal-scale.js";
import { ln2Fixed, ln10Fixed, lnFixed } from "../../intervals/fixed-point.js";
import { normalised, type RealBall, ROUNDING, rawBall, roughExponent } from "./ball.js";
import { ballOfInteger, fixedPointOf } from "./conversion.js";

/** A unit is then 5e-32, so that 2 ROUNDING exceeds 32 units. */
const BITS = 104;
const UNIT = Number(1n << 104n);

/** The ball around x / 2^BITS * 10^tens. */
function fromFixed(x: bigint, tens: number, error: number): RealBall | undefined {
  const whole = ballOfInteger(x, tens);
  if (whole === undefined) return undefined;
  return normalised(rawBall(whole.high / UNIT, whole.low / UNIT, whole.tens, (whole.error + error) * 1.000001));
}

export function expBall(a: RealBall): RealBall | undefined {
  if (Math.abs(roughExponent(a)) > 15) return undefined;
  const { centre, bits } = fixedPointOf(a);
  const shifted = centre << BigInt(BITS + EXPONENT_BITS);
  const wide = (a.tens >= 0 ? shifted * powerOfTen(a.tens) : shifted / powerOfTen(-a.tens)) >> BigInt(bits);
  const { mantissa, tens } = expWithTens(wide, BITS);
  // The argument's absolute error becomes the relative error.
  return fromFixed(mantissa, tens, Math.abs(a.high) * 10 ** a.tens * (a.error + ROUNDING) + 3 * ROUNDING);
}

/** Undefined near 1 too, where a logarithm should start from the distance to 1. */
export function lnBall(a: RealBall): RealBall | undefined {
  if (a.high < 0 || Math.abs(roughExponent(a)) < 0.01) return undefined;
  const { centre, bits } = fixedPointOf(a);
  const sum = lnFixed(centre, BITS) + multipleOf(ln2Fixed, BITS - bits, BITS) + multipleOf(ln10Fixed, a.tens, BITS);
  // The argument's relative error becomes the absolute error; the conversions and the kernel add 6 units.
  return fromFixed(sum, 0, (a.error + ROUNDING) / Math.abs(Number(sum) / UNIT));
}
