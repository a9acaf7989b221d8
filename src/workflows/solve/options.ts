import { Decimal } from "decimal.js";
import { maxSecondsOption, seedOption, threadsOption } from "../../arithmetic/common-options.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readWhere } from "../../arithmetic/number-readers.js";
import { callback, type OptionsOf, type OptionTable, spellingOption } from "../../core/options.js";
import type { Place } from "../../core/phrase.js";
import type { SolveProgress } from "./search.js";

const LARGEST_EPS = Rational.of(10n ** 600n);

/** It stays a decimal, since only its root need lie in float64's range. */
function readEps(place: Place, given: RealInput): Decimal {
  const inRange = (eps: Rational) => eps.mul(LARGEST_EPS).compare(Rational.ONE) >= 0 && eps.compare(LARGEST_EPS) <= 0;
  const { num, den } = readWhere(place, given, "be positive, from 1e-600 to 1e600", inRange);
  return new Decimal(String(num)).div(String(den));
}

/** When the time is up, the best figures so far are returned. */
const TIME_BUDGET = "time budget";

export const estimateOptions = {
  maxSeconds: maxSecondsOption(TIME_BUDGET, 10),
  seed: { ...seedOption, help: "picks the neurons and the points" },
  threads: threadsOption,
  onProgress: { read: callback<(progress: SolveProgress) => void>() },
} satisfies OptionTable;

export const solveOptions = {
  eps: { read: readEps, placeholder: "eps", help: "target for the squared H^1 error", required: true },
  ...estimateOptions,
  maxSeconds: maxSecondsOption(TIME_BUDGET, 60),
  spelling: spellingOption,
} satisfies OptionTable;

export type SearchOptions = OptionsOf<typeof estimateOptions>;
export type SolveOptions = OptionsOf<typeof solveOptions>;
