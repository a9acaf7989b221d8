// The function behind the command train: the trainer's run, and then the enclosure of its error.
import { openH1Enclosure } from "../../certify/h1/open.js";
import { type OptionsOf, type OptionTable, optionsIn, readOptions, yesOrNo } from "../../core/options.js";
import { isPureNeumann, type Problem, type ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { train as runTrainer, type TrainResult, trainOptions as trainerOptions } from "../../training/run/train.js";
import { runErrors } from "./run-errors.js";

const trainOptions = {
  ...trainerOptions,
  /** Whether to enclose the error. A caller that trains many times may do without. */
  enclose: { read: yesOrNo, default: true },
} satisfies OptionTable;

export type TrainOptions = OptionsOf<typeof trainOptions>;

/** The enclosure gets this share of the run's time, or these seconds if they are more. */
const TIME_SHARE = 0.1;
const LEAST_SECONDS = 2;

/** The reader's quadrature may miss a peak. A rough reference solution refuses data that are proved not to balance. */
function requireBalance(problem: Problem): void {
  if (isPureNeumann(problem)) openH1Enclosure(problem).reference({ relative: 0.1, maxSeconds: LEAST_SECONDS / 2 });
}

/** Trains a network on a problem, in memory. On a Neumann problem the default method is that of DRM Revisited. */
export async function train(stated: Problem | ProblemSource, options: TrainOptions = {}): Promise<TrainResult> {
  const { enclose } = readOptions(trainOptions, options);
  const problem = problemFrom(stated);
  const start = performance.now();
  if (enclose) requireBalance(problem);
  const spent = (performance.now() - start) / 1000;
  return runTrainer(problem, optionsIn(trainerOptions, options), (run) => {
    // Whoever interrupts a run does not want to wait, and a run that diverged has no result worth the time.
    const isWanted = enclose && run.stopReason !== "interrupted" && run.stopReason !== "diverged";
    const seconds = Math.max(LEAST_SECONDS, (TIME_SHARE * (performance.now() - start)) / 1000);
    return runErrors(run, isWanted ? Math.max(seconds - spent, LEAST_SECONDS / 2) : 0);
  });
}
