// The one training run of a report, with its error measured along the way.

import { optionsIn } from "../../core/options.js";
import { solutionErrors } from "../../problems/errors.js";
import type { Problem } from "../../problems/problem.js";
import type { Training } from "../../training/run/run-state.js";
import { type ErrorMeasurement, resultOf, type TrainResult, train } from "../../training/run/train.js";
import { type Decomposition, decomposeError } from "../error-terms/decompose.js";
import { runErrors } from "../train/run-errors.js";
import { optionsForRun, type ReportOptions } from "./options.js";

/** The error is measured whenever the step has grown by this factor, on about this many points. */
const GROWTH = 1.4;
const POINTS = 4096;
/** More than `train` allows, so that the clock seldom decides what a report says. */
const ENCLOSURE_SECONDS = 10;

const measureErrors: ErrorMeasurement = (run) => runErrors(run, run.stopReason === "diverged" ? 0 : ENCLOSURE_SECONDS);

/** Norms of the error, not squared, at steps spaced evenly in their logarithm. */
export type ErrorHistory = Readonly<Record<"step" | "l2" | "h1", number[]>>;

export interface WatchedRun {
  readonly run: TrainResult;
  /** Empty unless the problem has `exact`. */
  readonly errorHistory: ErrorHistory;
}

function errorRecorder(problem: Problem, { onProgress }: ReportOptions) {
  const errorHistory: ErrorHistory = { step: [], l2: [], h1: [] };
  function record(training: Training): void {
    const { step, settings } = training;
    onProgress?.(step / settings.steps, "training");
    // A run starts again if its step size proves too large.
    if (step === 0) for (const column of Object.values(errorHistory)) column.length = 0;
    const lastMeasured = errorHistory.step.at(-1);
    const nextDue = lastMeasured === undefined ? 1 : GROWTH * lastMeasured;
    const isDue = step >= nextDue || step === settings.steps;
    if (!problem.exact || !isDue) return;
    const { l2, h1 } = solutionErrors(problem, (points) => training.evaluate(points, 1), { points: POINTS });
    errorHistory.step.push(step);
    errorHistory.l2.push(l2);
    errorHistory.h1.push(h1);
  }
  return { errorHistory, record };
}

function trainingChoices(options: ReportOptions) {
  return { ...optionsIn(optionsForRun, options), seed: options.seed, threads: options.threads };
}

/** One run of the paper's method, which gives both the plots and the three error terms. */
export async function decomposedRun(
  problem: Problem,
  options: ReportOptions,
): Promise<WatchedRun & { terms: Decomposition }> {
  const { errorHistory, record } = errorRecorder(problem, options);
  let run: TrainResult | undefined;
  const terms = await decomposeError(problem, {
    ...trainingChoices(options),
    onStep(training) {
      record(training);
      if (training.step === training.settings.steps)
        run = resultOf(training, "completed", options.spelling, measureErrors);
    },
  });
  if (!run) throw new Error("the decomposition ended before its run did.");
  return { run, errorHistory, terms };
}

/** The run that `train` would make, for a problem whose error terms cannot be measured. */
export async function plainRun(problem: Problem, options: ReportOptions): Promise<WatchedRun> {
  const { errorHistory, record } = errorRecorder(problem, options);
  const run = await train(
    problem,
    { ...trainingChoices(options), onStep: record, spelling: options.spelling },
    measureErrors,
  );
  return { run, errorHistory };
}
