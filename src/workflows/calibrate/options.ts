import {
  doubleBetween,
  maxSecondsOption,
  seedOption,
  threadsOption,
  wholeNumber,
} from "../../arithmetic/common-options.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { callback, checkedLater, type OptionsOf, type OptionTable, spellingOption } from "../../core/options.js";
import { trainingOptions } from "../../training/run/options.js";
import type { ProblemPlan } from "../plan/plans.js";

export const CALIBRATION_SECONDS = 60;
/** It leaves room for the seeds that follow the first. */
const MOST_FIRST_SEED = 1e15;

export const calibrateOptions = {
  eps: {
    read: doubleBetween(1e-100, 1e100),
    placeholder: "eps",
    help: "the squared H^1 error to reach",
    required: true,
  },
  maxSeconds: maxSecondsOption("the time budget", CALIBRATION_SECONDS),
  smoothness: {
    read: checkedLater<RealInput>(),
    placeholder: "n",
    help: "for the plans, the width and the depth",
    derivedDefault: "2, or 3 if d = 3",
  },
  width: {
    read: trainingOptions.width.read,
    placeholder: "W",
    help: "of a sub-network",
    derivedDefault: "Theorem 1's",
  },
  depth: { read: trainingOptions.depth.read, placeholder: "L", help: "its affine maps", derivedDefault: "Theorem 1's" },
  initRange: {
    read: trainingOptions.initRange.read,
    placeholder: "B",
    help: "inner weights start in [-B, B]",
    derivedDefault: "tuned",
  },
  stepSize: {
    read: trainingOptions.stepSize.read,
    placeholder: "lambda",
    help: "of gradient descent",
    derivedDefault: "tuned",
  },
  eta: { read: trainingOptions.eta.read, placeholder: "eta", help: "inner radius", derivedDefault: "as in train" },
  zeta: { read: trainingOptions.zeta.read, placeholder: "zeta", help: "outer radius", derivedDefault: "as in train" },
  seed: { ...seedOption, read: wholeNumber(0, MOST_FIRST_SEED), help: "the first of the seeds" },
  threads: { ...threadsOption, help: "how many runs go at once" },
  /** The result of `planProblem` for this eps and smoothness, if it is at hand. */
  plan: { read: checkedLater<ProblemPlan>() },
  /** Ends the search as the clock does, with the best found. */
  signal: { read: checkedLater<AbortSignal>() },
  onProgress: { read: callback<(fraction: number, text: string) => void>() },
  spelling: spellingOption,
} satisfies OptionTable;

export type CalibrateOptions = OptionsOf<typeof calibrateOptions>;
