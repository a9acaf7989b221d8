import { solutionErrors } from "../../problems/errors.js";
import type { Problem } from "../../problems/problem.js";
import { resultOf, type TrainResult, train } from "../../training/run/train.js";
import type { Training } from "../../training/run/training.js";
import { decomposeError } from "../error-terms/decompose.js";
import { picked, type ReportOptions, runKeys } from "./options.js";
import type { ErrorHistory, Report } from "./report.js";

/** The error is measured whenever the step has grown by this factor, on about this many points. */
const GROWTH = 1.4;
const POINTS = 4096;

type WatchedRun = Pick<Report, "run" | "errorHistory" | "terms">;

function watcher(problem: Problem, { onProgress }: ReportOptions) {
  const errorHistory: ErrorHistory = { step: [], l2: [], h1: [] };
  const onStep = (training: Training) => {
    const { step, settings } = training;
    onProgress?.(step / settings.steps, "training");
    // A run starts again if its step size proves too large.
    if (step === 0) for (const column of Object.values(errorHistory)) column.length = 0;
    const last = errorHistory.step.at(-1) ?? 0.5;
    if (!problem.exact || (step < GROWTH * last && step < settings.steps)) return;
    const { l2, h1 } = solutionErrors(problem, (points) => training.evaluate(points, 1), { points: POINTS });
    errorHistory.step.push(step);
    errorHistory.l2.push(l2);
    errorHistory.h1.push(h1);
  };
  return { errorHistory, onStep };
}

const runOptions = (options: ReportOptions) => picked(options, [...runKeys, "threads"]);

/** One run of the paper's method, which gives both the plots and the three error terms. */
export async function decomposedRun(problem: Problem, options: ReportOptions): Promise<WatchedRun> {
  const { errorHistory, onStep } = watcher(problem, options);
  const ends: TrainResult[] = [];
  const terms = await decomposeError(problem, {
    ...runOptions(options),
    onStep(training) {
      onStep(training);
      if (training.step === training.settings.steps) ends.push(resultOf(training, "completed"));
    },
  });
  return { run: ends[ends.length - 1], errorHistory, terms };
}

/** The run that `train` would make, for a problem whose error terms cannot be measured. */
export async function plainRun(problem: Problem, options: ReportOptions, leftOut: string): Promise<WatchedRun> {
  const { errorHistory, onStep } = watcher(problem, options);
  return { run: await train(problem, { ...runOptions(options), onStep }), errorHistory, terms: { leftOut } };
}
