// The experiment dow/table-2: its options, its tasks and its summary. table-2-trial.ts trains one task.
import { wholeNumber } from "../../arithmetic/common-options.js";
import { crossoverLogarithms } from "../../bounds/deeper-or-wider/crossover.js";
import { median, upTo } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { type OptionsOf, type OptionTable, optionsIn, readOptions, type ValuesOf } from "../../core/options.js";
import { optionName, phrase, spell, type Wording } from "../../core/phrase.js";
import { counted } from "../../core/wording.js";
import { innerParameterCount } from "../../network/flat.js";
import { runSweep, sweepOptions } from "../jobs/sweep.js";
import { type Comparison, compare, comparisonNotes } from "./comparison.js";
import type { FitErrors } from "./fit.js";
import { protocolOptions } from "./protocol.js";
import { type Spread, spreadOf } from "./statistics.js";
import {
  DIMENSION,
  hiddenOf,
  PRINTED,
  type Regime,
  regimes,
  SAMPLES,
  type Shape,
  stepsOf,
  type Table2Settings,
  TEST_POINTS,
  WIDTHS,
} from "./table-2-design.js";
import type { Table2Trial } from "./table-2-trial.js";

const USUAL_EPOCHS = 300;

export const table2Options = {
  ...protocolOptions({ targets: 20, seeds: 3, steps: "by the epochs", batch: 64, stepSize: 0.001 }),
  /** `steps` instead gives both data sizes the same number of steps. */
  epochs: {
    read: wholeNumber(1, 1e6),
    placeholder: "count",
    help: "passes through the training points",
    derivedDefault: String(USUAL_EPOCHS),
  },
} satisfies OptionTable;

export type Table2Options = OptionsOf<typeof table2Options>;

export interface Table2Network {
  widths: readonly number[];
  parameters: number;
  /** Of the root mean square error on fresh points, over all targets and seeds. */
  test: Spread;
  medianTrainingError: number;
  /** Table 2 itself. */
  printed: { mean: number; deviation: number };
  /** For each target, for each seed. */
  runs: FitErrors[][];
}

/** Both networks at one size of the training set. */
export interface Table2Regime {
  regime: Regime;
  samples: number;
  steps: number;
  comparison: Comparison;
  /** The paper's shallow network. */
  wide: Table2Network;
  deep: Table2Network;
}

export interface Table2Result {
  id: "dow/table-2";
  standing: "estimated";
  settings: Table2Settings;
  regimes: Table2Regime[];
  protocolNotes: string[];
  comparisonNotes: string[];
}

function settingsFrom(given: ValuesOf<typeof table2Options>): Table2Settings {
  const { targets, seeds, steps, batch, stepSize, seed, epochs } = given;
  if (steps === undefined) return { targets, seeds, batch, stepSize, seed, epochs: epochs ?? USUAL_EPOCHS };
  if (epochs === undefined) return { targets, seeds, steps, batch, stepSize, seed };
  throw new InputError(
    phrase`${optionName("epochs")} and ${optionName("steps")} both set the length of training; give one of them.`,
  );
}

const parametersOf = (shape: Shape) =>
  innerParameterCount({ dimension: DIMENSION, subnetworks: 1, hidden: hiddenOf(shape) });

function protocolNotes({ targets, seeds, epochs, steps = 0, batch, stepSize, seed }: Table2Settings): Wording[] {
  const runs = `${counted(targets, "random target")} (equation 71) with ${counted(seeds, "seed")} each`;
  const length = epochs === undefined ? counted(steps, "step") : counted(epochs, "epoch");
  const method =
    "ReLU networks with PyTorch's initialisation; mean square loss; " +
    `Adam at ${stepSize} for ${length} in batches of ${batch}`;
  const error = `The error is the last iterate's root mean square on ${TEST_POINTS} fresh points.`;
  const notes = [
    "Measured values are estimated. The paper's are as printed: the mean and deviation of 3 runs, with no metric, " +
      "optimiser or seed stated.",
    phrase`Our protocol: ${runs}, from ${optionName("seed", seed)}; ${method}. ${error}`,
    "The spread is over all runs. The column training is the median error on the training points.",
  ];
  if (epochs !== undefined) {
    notes.push(phrase`Equal epochs give the small data set fewer steps; ${optionName("steps")} makes them equal.`);
  }
  return notes;
}

function theoryNote(): string {
  // The paper states n = 1 for its target, and the loss has order 0.
  const crossover = 10 ** crossoverLogarithms(DIMENSION, 1, Math.log10(parametersOf("wide"))).exact;
  return (
    "This does not test the theory: the networks differ in size, and even at the smaller size the deep bound is the " +
    `smaller only from ${crossover.toExponential(1)} samples. See dow/equal-size.`
  );
}

function summarise(regime: Regime, shape: Shape, trialsByTarget: readonly Table2Trial[][]): Table2Network {
  const runs = trialsByTarget.map((trials) => trials.map((trial) => trial[regime][shape]));
  return {
    widths: [...WIDTHS[shape]],
    parameters: parametersOf(shape),
    test: spreadOf(runs.flat().map(({ test }) => test)),
    medianTrainingError: median(runs.flat().map(({ training }) => training)),
    printed: { ...PRINTED[regime][shape] },
    runs,
  };
}

/** Trains the four cells of Deeper or Wider's Table 2 (Appendix G) on many targets and seeds. */
export async function runTable2(options: Table2Options = {}): Promise<Table2Result> {
  const given = readOptions(table2Options, options);
  const settings = settingsFrom(given);
  const { targets, seeds } = settings;
  const tasks = upTo(targets).flatMap((target) => upTo(seeds).map((repeat) => ({ target, repeat })));
  const allTrials = await runSweep("dow/table-2", settings, tasks, optionsIn(sweepOptions, options));
  const trialsByTarget = upTo(targets).map((target) => allTrials.slice(target * seeds, (target + 1) * seeds));
  const pairedErrors = (regime: Regime) =>
    trialsByTarget.map((trials) => ({
      deep: trials.map((trial) => trial[regime].deep.test),
      wide: trials.map((trial) => trial[regime].wide.test),
    }));
  const comparisons = compare(regimes.map(pairedErrors));
  return {
    id: "dow/table-2",
    standing: "estimated",
    settings,
    regimes: regimes.map((regime, index) => ({
      regime,
      samples: SAMPLES[regime],
      steps: stepsOf(settings, regime),
      comparison: comparisons[index],
      wide: summarise(regime, "wide", trialsByTarget),
      deep: summarise(regime, "deep", trialsByTarget),
    })),
    protocolNotes: protocolNotes(settings).map((note) => spell(note, given.spelling)),
    comparisonNotes: [
      "A target's seeds are averaged in the logarithm.",
      ...comparisonNotes(regimes.length, targets),
      theoryNote(),
    ],
  };
}
