// Reads a user's number exactly and checks its range.
import { InputError } from "../core/input-error.js";
import { type Place, phrase, type Wording } from "../core/phrase.js";
import { toDouble } from "./exact/double.js";
import { Rational } from "./exact/rational.js";
import { type RealInput, readRational, shown } from "./exact/read-real.js";

export const DEFAULT_DIGITS = 12;

/** The error "mu must lie between 0 and 1, got 1.5."; `expectation` follows "must". */
export function refusal(place: Place, expectation: Wording, given: unknown): InputError {
  return new InputError(phrase`${place} must ${expectation}, got ${shown(given)}.`);
}

/** Reads a real that passes `accepts`; `expectation` follows "must" in the message. */
export function readWhere(
  place: Place,
  given: RealInput,
  expectation: Wording,
  accepts: (value: Rational) => boolean,
): Rational {
  const value = readRational(place, given);
  if (!accepts(value)) throw refusal(place, expectation, given);
  return value;
}

/** An integer from `least` to `most`, both included. "1e6" is one. */
export function readInteger(place: Place, given: RealInput, least: number, most: number): number {
  const isPlainInteger = typeof given === "number" && Number.isSafeInteger(given);
  // The `|| 0` turns -0 into 0.
  if (isPlainInteger && given >= least && given <= most) return given || 0;
  const inRange = (value: Rational) => value.isInteger() && value.num >= least && value.num <= most;
  return Number(readWhere(place, given, `be a whole number from ${least} to ${most}`, inRange).num);
}

export function readPositive(place: Place, given: RealInput): Rational {
  return readWhere(place, given, "be positive", (value) => value.sign() > 0);
}

export function readNonNegative(place: Place, given: RealInput): Rational {
  return readWhere(place, given, "be zero or positive", (value) => value.sign() >= 0);
}

/** A real strictly between 0 and 1. */
export function readProbability(place: Place, given: RealInput): Rational {
  const inside = (value: Rational) => value.sign() > 0 && value.compare(Rational.ONE) < 0;
  return readWhere(place, given, "lie strictly between 0 and 1", inside);
}

/** A real whose nearest double lies from `least` to `most`, both included. */
export function readDouble(place: Place, given: RealInput, least: number, most: number): number {
  const isInside = (value: number) => value >= least && value <= most;
  return toDouble(readWhere(place, given, `lie between ${least} and ${most}`, (value) => isInside(toDouble(value))));
}
