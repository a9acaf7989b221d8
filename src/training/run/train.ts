import { version } from "../../core/version.js";
import type { Network } from "../../network/network.js";
import { type SolutionErrors, solutionErrors } from "../../problems/errors.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { type PenaltyBias, penaltyBias } from "../diagnostics/penalty-bias.js";
import { type CrossSection, sectionOf } from "../diagnostics/section.js";
import { warningsOf } from "../diagnostics/warnings.js";
import type { Occurrences } from "../optimisers/descent.js";
import type { History } from "./history.js";
import { openTraining } from "./open.js";
import type { TrainingOptions } from "./options.js";
import type { Settings } from "./settings.js";
import type { Training } from "./training.js";

export interface TrainOptions extends TrainingOptions {
  /** Sees the first iterate and each one after it. Step 0 again means a restart. Returning true stops the run there. */
  onStep?(training: Training): unknown;
  /** Receives the text for `resume` at the start, about every two seconds, and at the end unless the run diverges. */
  onCheckpoint?(text: string): void;
  /** Stops the run at the next whole step. */
  signal?: AbortSignal;
}

/** `completed`: every step was taken. `stopped`: by `onStep`. `interrupted`: by `signal`. */
export type StopReason = "completed" | "stopped" | "interrupted" | "diverged";

export interface TrainSummary {
  /** The empirical loss of the result, on all the samples. */
  loss: number;
  /** The steps taken. If the run diverged, it did so at the next one. */
  steps: number;
  stopReason: StopReason;
  errors?: SolutionErrors;
  penaltyBias?: PenaltyBias;
  /** At which steps each projection moved the iterate, and the last value of the norm that it bounds. */
  projections: Record<"inner" | "outer", Occurrences & { norm: number }>;
  /** At which steps a measured step size proved too large, so that the run began again with half of it. */
  halvings: Occurrences;
  warnings: string[];
  settings: Settings;
  problem: ProblemSource;
  version: string;
}

export interface TrainResult extends TrainSummary {
  network: Network;
  history: History;
  section: CrossSection;
}

const BREATH_MILLISECONDS = 100;
const CHECKPOINT_MILLISECONDS = 2000;
/** Saving a large run must not take more than one part in this of the time. */
const WORK_PER_SAVE = 20;

async function run(training: Training, { onStep, onCheckpoint, signal }: TrainOptions): Promise<StopReason> {
  let [nextBreath, nextSave] = [0, 0];
  // Reading the clock costs as much as a small step, so it is read less often while steps are quick.
  let [stride, untilLook, lastLook] = [1, 0, performance.now()];
  for (;;) {
    if (--untilLook <= 0) {
      const now = performance.now();
      stride = now - lastLook < 1 ? Math.min(2 * stride, 64) : 1;
      [untilLook, lastLook] = [stride, now];
      if (onCheckpoint && now >= nextSave) {
        onCheckpoint(training.checkpoint());
        nextSave = now + Math.max(CHECKPOINT_MILLISECONDS, WORK_PER_SAVE * (performance.now() - now));
      }
      // Only a turn of the event loop lets a signal arrive.
      if (signal && now >= nextBreath) {
        await new Promise((resume) => setTimeout(resume));
        nextBreath = now + BREATH_MILLISECONDS;
      }
    }
    if (onStep?.(training) === true) return "stopped";
    if (training.step >= training.settings.steps) return "completed";
    if (signal?.aborted) return "interrupted";
    if (!training.advance()) return "diverged";
  }
}

export function resultOf(training: Training, stopReason: StopReason): TrainResult {
  const { problem, settings, progress } = training;
  const parameters = training.parameters();
  const [history, norms] = [training.history(), training.norms()];
  const section = sectionOf(problem, (points) => training.evaluate(points, 0, parameters).value);
  const errors = problem.exact && solutionErrors(problem, (points) => training.evaluate(points, 1, parameters));
  return {
    loss: training.lossAt(parameters),
    steps: progress.step,
    stopReason,
    errors,
    penaltyBias: settings.loss === "ritz" && settings.penalty ? penaltyBias(problem, settings.penalty) : undefined,
    projections: { inner: { ...progress.inner, norm: norms.inner }, outer: { ...progress.outer, norm: norms.outer } },
    halvings: progress.halvings,
    warnings: stopReason === "completed" ? warningsOf(training, history, section, errors) : [],
    settings,
    problem: problem.source,
    version,
    network: training.network(parameters),
    history,
    section,
  };
}

/** Trains a network on a problem, in memory. On a Neumann problem the default method is that of DRM Revisited. */
export async function train(problem: Problem | ProblemSource, options: TrainOptions = {}): Promise<TrainResult> {
  const { onStep: _step, onCheckpoint, signal: _signal, ...settings } = options;
  const training = await openTraining(problem, settings);
  try {
    const stopReason = await run(training, options);
    if (stopReason !== "diverged") onCheckpoint?.(training.checkpoint());
    return resultOf(training, stopReason);
  } finally {
    training.dispose();
  }
}
