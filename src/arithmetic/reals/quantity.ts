// Prints reals so that every digit is right.
import type { Decimal } from "decimal.js";
import { decimalText, fixedText, withoutTrailingZeros } from "../exact/decimal-text.js";
import { magnitude, powerOfTen } from "../exact/integers.js";
import { Undecided } from "../faults.js";
import { signOf } from "../intervals/directed.js";
import { hasUnderflowed, type Interval, isPoint } from "../intervals/interval.js";
import { quickLog10 } from "./quick-log10.js";
import type { Real } from "./real.js";
import type { RealArithmetic } from "./real-arithmetic.js";

/** A number that may outgrow float64, as text in which every digit is right. */
export interface Quantity {
  /**
   * Rounded to nearest; an exact integer of moderate size is given in full. A value that cannot be told from zero is
   * given as a bound instead: "<1e-8999999999999999" or "0±1e-2499".
   */
  readonly value: string;
  /** log10 of the size, to one decimal place fewer than `value` has digits; null at zero and for a bound. */
  readonly log10: string | null;
  /** The value as a fraction, when it is a small one and not an integer. */
  readonly exact?: string;
}

const FULL_INTEGER_DIGITS = 21;
const SMALL_FRACTION = 10n ** 12n;
/** After this many spare digits, an enclosure that still holds a rounding tie is printed with one digit more. */
const TIE_DIGITS = 60;

/** Call it inside `settle`, which raises the precision until the digits are certain. */
export function quantity(real: RealArithmetic, x: Real, digits = real.digits): Quantity {
  const sign = real.sign(x);
  if (sign === 0) return { value: "0", log10: null };
  const enclosure = real.enclose(x);
  if (sign === undefined) return { value: boundNearZero(real, enclosure), log10: null };
  const isModerate = Math.abs(enclosure.lo.e) <= digits + FULL_INTEGER_DIGITS;
  const fraction = isModerate ? x.rational() : undefined;
  const inFull = fraction?.isInteger() && magnitude(fraction.num) < powerOfTen(Math.max(digits, FULL_INTEGER_DIGITS));
  const value = inFull ? `${fraction}` : valueText(real, x, digits);
  const places = Math.max(1, digits - 1);
  const size = real.abs(x);
  const log10 = quickLog10(real.enclose(size), places) ?? certainText(real, real.log10(size), places, fixedText);
  if (!fraction || fraction.isInteger()) return { value, log10 };
  const isSmall = magnitude(fraction.num) < SMALL_FRACTION && fraction.den < SMALL_FRACTION;
  return isSmall ? { value, log10, exact: `${fraction}` } : { value, log10 };
}

/** A decimal that is certainly at least x ("up") or at most x ("down"), and as a rule the nearest such. */
export function directedDecimal(real: RealArithmetic, x: Real, direction: "up" | "down", digits = real.digits): string {
  const enclosure = real.enclose(x);
  const lo = decimalText(enclosure.lo, digits, direction);
  const hi = decimalText(enclosure.hi, digits, direction);
  const isFinal = lo === hi || real.isLastAttempt || hasUnderflowed(enclosure) || isTight(real, enclosure, digits);
  if (!isFinal) throw new Undecided(`a bound to ${digits} digits`);
  return withoutTrailingZeros(direction === "up" ? hi : lo);
}

/** Zeros at the end are dropped only when nothing was rounded away. */
function valueText(real: RealArithmetic, x: Real, digits: number): string {
  const text = certainText(real, x, digits, (end, count) => decimalText(end, count, "nearest"));
  const enclosure = real.enclose(x);
  return isPoint(enclosure) && enclosure.lo.precision() <= digits ? withoutTrailingZeros(text) : text;
}

/** Rounding is monotone, so what both ends of the enclosure round to is what x rounds to. */
function certainText(real: RealArithmetic, x: Real, digits: number, round: (end: Decimal, digits: number) => string) {
  const enclosure = real.enclose(x);
  const text = round(enclosure.lo, digits);
  if (enclosure.lo === enclosure.hi || text === round(enclosure.hi, digits)) return text;
  if (real.isLastAttempt || isTight(real, enclosure, digits)) {
    const longer = round(enclosure.lo, digits + 1);
    if (longer === round(enclosure.hi, digits + 1)) return longer;
  }
  throw new Undecided(`a value to ${digits} digits`);
}

/** Whether the ends agree for TIE_DIGITS more digits than are printed. */
function isTight(real: RealArithmetic, enclosure: Interval, digits: number): boolean {
  return real.intervals.sub(enclosure, enclosure).hi.e < enclosure.hi.e - digits - TIE_DIGITS;
}

function boundNearZero(real: RealArithmetic, enclosure: Interval): string {
  const radius = real.intervals.abs(enclosure).hi;
  const isNegligible = hasUnderflowed(enclosure) || (real.isLastAttempt && radius.e < -real.digits);
  if (!isNegligible) throw new Undecided("the sign of a value");
  return `${signOf(enclosure.lo) === 0 ? "<" : "0±"}1e${radius.e + 1}`;
}
