// The trainer: it steps a run to its end, saving checkpoints on the way, and gathers the result.
import {
  callback,
  checkedLater,
  type OptionsOf,
  type OptionTable,
  optionsIn,
  readOptions,
  spellingOption,
} from "../../core/options.js";
import { type Spelling, spell } from "../../core/phrase.js";
import { version } from "../../core/version.js";
import type { Network } from "../../network/network.js";
import { type EnclosedErrors, type SolutionErrors, solutionErrors } from "../../problems/errors.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { type PenaltyBias, penaltyBias } from "../diagnostics/penalty-bias.js";
import { type CrossSection, sectionOf } from "../diagnostics/section.js";
import { warningsOf } from "../diagnostics/warnings.js";
import type { Occurrences } from "../optimisers/descent.js";
import type { History } from "./history.js";
import { openTraining } from "./open-training.js";
import { trainingOptions } from "./options.js";
import type { Training } from "./run-state.js";
import type { Settings } from "./settings.js";

export const trainOptions = {
  ...trainingOptions,
  /** Sees the first iterate and each one after it. Step 0 again means a restart. Returning true stops the run there. */
  onStep: { read: callback<(training: Training) => unknown>() },
  /** Receives the text for `resume` at the start, about every two seconds, and at the end unless the run diverges. */
  onCheckpoint: { read: callback<(text: string) => void>() },
  /** Stops the run at the next whole step. */
  signal: { read: checkedLater<AbortSignal>() },
  /** How the warnings write the options that they mention. */
  spelling: spellingOption,
} satisfies OptionTable;

export type TrainOptions = OptionsOf<typeof trainOptions>;

/** `completed`: every step was taken. `stopped`: by `onStep`. `interrupted`: by `signal`. */
export type StopReason = "completed" | "stopped" | "interrupted" | "diverged";

export interface MeasuredErrors {
  errors?: SolutionErrors | EnclosedErrors;
  /** Given if an enclosure was tried and there is none. */
  whyNotEnclosed?: string;
}

/** What the measurement of a run's errors is given. */
export interface FinishedRun {
  readonly problem: Problem;
  readonly network: Network;
  /** The network's values and gradients. */
  readonly evaluate: BatchEvaluator;
  readonly stopReason: StopReason;
}

export type ErrorMeasurement = (run: FinishedRun) => MeasuredErrors;

const byQuadrature: ErrorMeasurement = ({ problem, evaluate }) => ({
  errors: problem.exact && solutionErrors(problem, evaluate),
});

export interface TrainSummary extends MeasuredErrors {
  /** The empirical loss of the result, on all the samples. */
  loss: number;
  /** The steps taken. If the run diverged, it did so at the next one. */
  steps: number;
  stopReason: StopReason;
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

const YIELD_MILLISECONDS = 100;
const CHECKPOINT_MILLISECONDS = 2000;
/** The next save waits this many times as long as the last one took, so that a large run spends little on saving. */
const WORK_PER_SAVE = 20;
const MOST_STEPS_PER_READING = 64;

/** Reading the time costs as much as a small step, so this reads it less and less often while steps are quick. */
class OccasionalClock {
  private stepsPerReading = 1;
  private stepsUntilReading = 0;
  private lastReading = performance.now();

  /** To be called at each step. Returns the time if it is due to be read. */
  tick(): number | undefined {
    this.stepsUntilReading--;
    if (this.stepsUntilReading > 0) return undefined;
    const now = performance.now();
    const areStepsQuick = now - this.lastReading < 1;
    this.stepsPerReading = areStepsQuick ? Math.min(2 * this.stepsPerReading, MOST_STEPS_PER_READING) : 1;
    this.stepsUntilReading = this.stepsPerReading;
    this.lastReading = now;
    return now;
  }
}

async function stepUntilStopped(
  training: Training,
  { onStep, onCheckpoint, signal }: Pick<TrainOptions, "onStep" | "onCheckpoint" | "signal">,
): Promise<StopReason> {
  const clock = new OccasionalClock();
  let nextSave = 0;
  let nextYield = 0;
  for (;;) {
    const now = clock.tick();
    if (now !== undefined) {
      if (onCheckpoint && now >= nextSave) {
        onCheckpoint(training.checkpoint());
        const savingTime = performance.now() - now;
        nextSave = now + Math.max(CHECKPOINT_MILLISECONDS, WORK_PER_SAVE * savingTime);
      }
      // Only a turn of the event loop lets a signal arrive.
      if (signal && now >= nextYield) {
        await new Promise((resolve) => setTimeout(resolve));
        nextYield = now + YIELD_MILLISECONDS;
      }
    }
    if (onStep?.(training) === true) return "stopped";
    if (training.step >= training.settings.steps) return "completed";
    if (signal?.aborted) return "interrupted";
    if (!training.advance()) return "diverged";
  }
}

function isExactInDoubt({ errors }: MeasuredErrors): boolean {
  return errors?.standing === "enclosed" ? errors.contradictsExact === true : errors?.reliable === false;
}

/** The result of a run as it stands. `spelling` is for the options that its warnings mention. */
export function resultOf(
  training: Training,
  stopReason: StopReason,
  spelling?: Spelling,
  measure = byQuadrature,
): TrainResult {
  const { problem, settings, progress } = training;
  const parameters = training.parameters();
  const history = training.history();
  const norms = training.norms();
  const section = sectionOf(problem, (points) => training.evaluate(points, 0, parameters).value);
  const network = training.network(parameters);
  const evaluate: BatchEvaluator = (points) => training.evaluate(points, 1, parameters);
  const measured = measure({ problem, network, evaluate, stopReason });
  const warnings = stopReason === "completed" ? warningsOf(training, history, section, measured.errors) : [];
  const { penalty } = settings;
  const isBiasKnown = settings.loss === "ritz" && penalty && !isExactInDoubt(measured);
  return {
    loss: training.lossAt(parameters),
    steps: progress.step,
    stopReason,
    ...measured,
    penaltyBias: isBiasKnown ? penaltyBias(problem, penalty) : undefined,
    projections: {
      inner: { ...progress.inner, norm: norms.inner },
      outer: { ...progress.outer, norm: norms.outer },
    },
    halvings: progress.halvings,
    warnings: warnings.map((warning) => spell(warning, spelling)),
    settings,
    problem: problem.source,
    version,
    network,
    history,
    section,
  };
}

/** Trains a network on a problem, in memory. The library's `train`, in workflows/train, adds the enclosure of its error. */
export async function train(
  problem: Problem | ProblemSource,
  options: TrainOptions = {},
  measure = byQuadrature,
): Promise<TrainResult> {
  const { onStep, onCheckpoint, signal, spelling } = readOptions(trainOptions, options);
  const training = await openTraining(problem, optionsIn(trainingOptions, options));
  try {
    const stopReason = await stepUntilStopped(training, { onStep, onCheckpoint, signal });
    if (stopReason !== "diverged") onCheckpoint?.(training.checkpoint());
    return resultOf(training, stopReason, spelling, measure);
  } finally {
    training.dispose();
  }
}
