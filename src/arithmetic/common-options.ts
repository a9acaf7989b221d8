// Entries that the option tables of several functions share, and readers for the numbers in those tables.
import type { OptionEntry, OptionReader } from "../core/options.js";
import { toDouble } from "./exact/double.js";
import type { RealInput } from "./exact/read-real.js";
import { DEFAULT_DIGITS, readDouble, readInteger, readNonNegative, readPositive, refusal } from "./number-readers.js";

const MOST_DIGITS = 1000;
const MOST_THREADS = 1024;

export function wholeNumber(least: number, most: number): OptionReader<RealInput, number> {
  return (place, given) => readInteger(place, given, least, most);
}

export function doubleBetween(least: number, most: number): OptionReader<RealInput, number> {
  return (place, given) => readDouble(place, given, least, most);
}

function asDouble(readExactly: typeof readPositive): OptionReader<RealInput, number> {
  return (place, given) => {
    const exact = readExactly(place, given);
    const value = toDouble(exact);
    const underflows = value === 0 && exact.sign() > 0;
    if (value === Infinity || underflows) throw refusal(place, "lie in float64's range, 1e-323 to 1e308", given);
    return value;
  };
}

export const positiveDouble = asDouble(readPositive);
export const nonNegativeDouble = asDouble(readNonNegative);

export const seedOption = {
  read: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  placeholder: "number",
  help: "seed of the random choices",
  default: 1,
} satisfies OptionEntry;

export const digitsOption = {
  read: wholeNumber(1, MOST_DIGITS),
  placeholder: "count",
  help: `significant digits, up to ${MOST_DIGITS}`,
  default: DEFAULT_DIGITS,
} satisfies OptionEntry;

export const threadsOption = {
  read: wholeNumber(1, MOST_THREADS),
  placeholder: "count",
  help: "threads to use, which never changes the result",
  derivedDefault: "one for each core",
} satisfies OptionEntry;

export function maxSecondsOption(help: string, usualSeconds: number) {
  return { read: positiveDouble, placeholder: "seconds", help, default: usualSeconds } satisfies OptionEntry;
}
