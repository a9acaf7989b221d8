// The options of `report`. Those that `plan` or `train` also has mean the same there.

import { doubleBetween, seedOption, threadsOption } from "../../arithmetic/common-options.js";
import { planOptions } from "../../bounds/plans/options.js";
import { callback, type OptionsOf, type OptionTable, spellingOption } from "../../core/options.js";
import { trainingOptions } from "../../training/run/options.js";
import { CALIBRATION_SECONDS } from "../calibrate/options.js";
import { problemPlanOptions } from "../plan/options.js";

/** On an interval, less than the usual time is enough to calibrate. */
export const INTERVAL_SECONDS = 22;
export const MOST_SECONDS = 1e6;

const derivedFromProblem = { derivedDefault: "from the problem" };

export const optionsForPlans = {
  smoothness: {
    ...problemPlanOptions.smoothness,
    help: "Sobolev order of the solution",
    derivedDefault: "2, or 3 if d = 3",
  },
  norm: planOptions.norm,
  normBound: { ...planOptions.normBound, ...derivedFromProblem },
  dataBound: { ...planOptions.dataBound, ...derivedFromProblem },
  coercivity: { ...planOptions.coercivity, ...derivedFromProblem },
  failure: planOptions.failure,
} satisfies OptionTable;

export const optionsForRun = {
  subnetworks: trainingOptions.subnetworks,
  width: trainingOptions.width,
  depth: trainingOptions.depth,
  samples: trainingOptions.samples,
  steps: trainingOptions.steps,
  eta: trainingOptions.eta,
  zeta: trainingOptions.zeta,
} satisfies OptionTable;

export const generalOptions = {
  eps: { ...planOptions.eps, help: "target for the squared H^1 error", required: true },
  maxSeconds: {
    read: doubleBetween(0, MOST_SECONDS),
    placeholder: "seconds",
    help: "time limit of the search for the smallest sizes; 0 skips it",
    derivedDefault: `${CALIBRATION_SECONDS}; ${INTERVAL_SECONDS} if d = 1`,
  },
  seed: seedOption,
  threads: threadsOption,
  onProgress: { read: callback<(fraction: number, stage: string) => void>() },
  spelling: spellingOption,
} satisfies OptionTable;

export const reportOptions = { ...generalOptions, ...optionsForPlans, ...optionsForRun } satisfies OptionTable;

export type ReportOptions = OptionsOf<typeof reportOptions>;

/** The options that can change a report, as the text that was given. The seed is there even if it was left out. */
export function optionsToRepeat(given: ReportOptions, seed: number): Record<string, string> {
  const names = ["eps", ...Object.keys(optionsForPlans), ...Object.keys(optionsForRun), "seed", "maxSeconds"];
  const texts: Record<string, string> = {};
  for (const name of names as (keyof ReportOptions)[]) {
    if (given[name] !== undefined) texts[name] = String(given[name]);
  }
  return { ...texts, seed: String(seed) };
}
