// Decimals as text, rounded in a chosen direction.
import { Decimal } from "decimal.js";
import type { Rounding } from "./double.js";

const modes = { nearest: Decimal.ROUND_HALF_EVEN, down: Decimal.ROUND_FLOOR, up: Decimal.ROUND_CEIL } as const;
const LEAST_PLAIN_EXPONENT = -4;

/** x to `digits` significant digits, trailing zeros included: "0.0250", "1.14e+2570". */
export function decimalText(x: Decimal, digits: number, rounding: Rounding): string {
  if (x.isZero()) return "0";
  const rounded = x.toSignificantDigits(digits, modes[rounding]);
  const isPlain = rounded.e >= LEAST_PLAIN_EXPONENT && rounded.e < digits;
  return isPlain ? rounded.toFixed(digits - 1 - rounded.e) : rounded.toExponential(digits - 1);
}

/** "0.0250" becomes "0.025", and "1.00e+618" becomes "1e+618". */
export function withoutTrailingZeros(text: string): string {
  return text.includes(".") ? text.replace(/\.?0*(?=e|$)/, "") : text;
}

/** x to `places` decimal places, to nearest, with no minus sign on a zero. */
export function fixedText(x: Decimal, places: number): string {
  return x.toDecimalPlaces(places, modes.nearest).toFixed(places);
}
