// Chooses the axes of a table's plot. By default a power law is a straight line.
import { toDouble } from "../../../arithmetic/exact/double.js";
import { readScaled } from "../../../arithmetic/exact/read-real.js";
import { InputError } from "../../../core/input-error.js";
import type { TableCell } from "../../../workflows/tables/definition.js";
import { extent } from "../plot/axis.js";
import type { Axis } from "../plot/figure.js";

/** `double-log` shows the logarithm on a logarithmic scale. */
export const SCALES = ["linear", "log", "double-log"] as const;
export type ScaleName = (typeof SCALES)[number];

export interface FittedAxis {
  readonly axis: Axis;
  readonly place: (cell: TableCell) => number;
}

/** Values within so many decades can be read on a linear axis. */
const NARROW_DECADES = 1.5;
const LARGEST_SMALL_COUNT = 100;
const FLOAT64_DECADES = 300;
/** Past it, the ticks need the short way of writing exponents. */
const LARGEST_TICK_EXPONENT = 1e6;
/** On a common axis, a curve whose exponents are so many times smaller than the others' would lie flat. */
const FAR_APART = 20;

/** Drawing needs only float64; `log10` is that of the size, and survives where `value` overflows. */
function approximate(cell: TableCell): { value: number; log10: number } {
  if (cell === null) return { value: NaN, log10: NaN };
  if (typeof cell !== "string") return { value: Number(cell.value), log10: Number(cell.log10 ?? NaN) };
  const { ratio, tens } = readScaled("an input", cell);
  const size = toDouble(ratio);
  return { value: size * 10 ** tens, log10: Math.log10(Math.abs(size)) + tens };
}

const value = (cell: TableCell) => approximate(cell).value;
const log10 = (cell: TableCell) => approximate(cell).log10;

function spreadOf(cells: readonly TableCell[]) {
  const numbers = cells.filter((cell) => cell !== null).map(approximate);
  const [low, high] = extent([numbers.map((number) => number.log10)]);
  const largestExponent = Math.max(-low, high);
  const isNarrow = high - low < NARROW_DECADES && largestExponent < FLOAT64_DECADES;
  const isSmallCount = (number: number) => Number.isInteger(number) && number <= LARGEST_SMALL_COUNT;
  return {
    low,
    high,
    largestExponent,
    isNarrow,
    // A value of 0 with a finite logarithm is a positive number that underflowed.
    reachesZero: numbers.some((number) => number.value < 0 || (number.value === 0 && !Number.isFinite(number.log10))),
    areSmallCounts: isNarrow && numbers.every((number) => isSmallCount(number.value)),
  };
}

/** Logarithmic, except for signed values and for small counts such as a dimension. */
export function inputScale(cells: readonly TableCell[]): ScaleName {
  const { reachesZero, areSmallCounts } = spreadOf(cells);
  return reachesZero || areSmallCounts ? "linear" : "log";
}

/** Against a linear axis no power law is straight, so there the scale is whichever separates the values best. */
export function outputScale(cells: readonly TableCell[], across: ScaleName): ScaleName {
  if (across === "log") return inputScale(cells);
  const { low, high, largestExponent, isNarrow, reachesZero } = spreadOf(cells);
  if (reachesZero || isNarrow) return "linear";
  return largestExponent > FLOAT64_DECADES && (low > 0 || high < 0) ? "double-log" : "log";
}

/** Whether `cells` would lie flat along the edge of a logarithmic axis that holds `all`. */
export function isDwarfed(cells: readonly TableCell[], all: readonly TableCell[]): boolean {
  const { low, high, largestExponent } = spreadOf(all);
  return high - low > FAR_APART && FAR_APART * spreadOf(cells).largestExponent < largestExponent;
}

/** It refuses a scale that would drop values. */
export function fitAxis(named: Axis, cells: readonly TableCell[], scale: ScaleName): FittedAxis {
  const { low, high, largestExponent, reachesZero } = spreadOf(cells);
  const { label } = named;
  const refusal = (reason: string) => new InputError(`a ${scale} axis cannot show ${label}, which ${reason}.`);
  if (scale === "linear") {
    if (cells.some((cell) => Math.abs(value(cell)) === Infinity)) throw refusal("is too large for float64");
    return { axis: named, place: value };
  }
  if (reachesZero) throw refusal("is not always positive");
  if (scale === "log") {
    if (largestExponent > LARGEST_TICK_EXPONENT) return { axis: { ...named, exponents: "plain" }, place: log10 };
    return { axis: { ...named, scale: "log10" }, place: log10 };
  }
  const doubleLog: Axis = { ...named, label: `${label} (double-log)`, scale: "log" };
  if (low > 0) return { axis: { ...doubleLog, exponents: "plain" }, place: log10 };
  if (high >= 0) throw refusal("is neither always above 1 nor always below it");
  return { axis: { ...doubleLog, exponents: "negated" }, place: (cell) => -log10(cell) };
}
