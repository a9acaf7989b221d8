// The experiment dow/equal-size: its options, its grid and its summary. equal-size-trial.ts trains one task.
import { wholeNumber } from "../../arithmetic/common-options.js";
import { readInteger } from "../../arithmetic/number-readers.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { advise } from "../../bounds/deeper-or-wider/advise.js";
import { median, upTo } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import {
  checkedLater,
  type OptionsOf,
  type OptionTable,
  oneOf,
  optionsIn,
  readOptions,
  type ValuesOf,
} from "../../core/options.js";
import { optionName, type Place, phrase, spell, type Wording } from "../../core/phrase.js";
import { counted } from "../../core/wording.js";
import { runSweep, sweepOptions } from "../jobs/sweep.js";
import { type Range, readRange } from "../tables/range.js";
import { type Comparison, compare, comparisonNotes } from "./comparison.js";
import { equalShapes } from "./equal-shapes.js";
import type { EqualSizeSettings } from "./equal-size-trial.js";
import type { FitErrors } from "./fit.js";
import { protocolOptions } from "./protocol.js";
import { type Spread, spreadOf } from "./statistics.js";

const USUAL_STEPS = 2000;
/** Of coordinates in a training set, which every thread holds with its data. */
const MOST_COORDINATES = 1e7;
const MOST_JOBS = 100_000;

function readWholeNumbers(place: Place, range: Range, least: number, most: number): number[] {
  return readRange(place, range).map((value) => readInteger(place, value, least, most));
}

export const equalSizeOptions = {
  ...protocolOptions({ targets: 16, seeds: 1, steps: String(USUAL_STEPS), batch: 128, stepSize: 0.02 }),
  dim: { read: wholeNumber(1, 10), placeholder: "d", help: "dimension of the cube", default: 3 },
  smoothness: { read: wholeNumber(1, 10), placeholder: "n", help: "Sobolev order of the targets", default: 3 },
  order: {
    read: (place: Place, range: Range) => readWholeNumbers(place, range, 0, 2),
    placeholder: "range",
    help: "order of the derivatives in the loss",
    derivedDefault: "0..2, below n",
  },
  parameters: {
    read: (place: Place, range: Range) => readWholeNumbers(place, range, 2, 1e5),
    placeholder: "range",
    help: "parameters of a network, moved to a count that both shapes can have",
    default: "60,100,250",
  },
  /** Its limit depends on the dimension. */
  samples: {
    read: checkedLater<Range>(),
    placeholder: "range",
    help: "sample points to train on",
    default: "25,2500,250000",
  },
  /** The wide network has one. */
  hiddenLayers: {
    read: wholeNumber(3, 50),
    placeholder: "count",
    help: "hidden layers of the deep network",
    default: 3,
  },
  activation: { read: oneOf(["tanh", "relu"] as const), placeholder: "name", help: "tanh or relu", default: "tanh" },
} satisfies OptionTable;

export type EqualSizeOptions = OptionsOf<typeof equalSizeOptions>;

export interface EqualSizeNetwork {
  widths: number[];
  /** Of the relative error in the loss's norm on fresh points, over the targets. */
  test: Spread;
  medianTrainingError: number;
  /** One for each target. */
  runs: FitErrors[];
}

export interface EqualSizeCell {
  order: number;
  parameters: number;
  samples: number;
  /** Whose upper bound is the smaller, and from how many samples that is the deep one; see `advise`. */
  smallerBound: "deep" | "wide";
  crossoverSamples: Quantity;
  wide: EqualSizeNetwork;
  deep: EqualSizeNetwork;
  comparison: Comparison;
}

export interface EqualSizeResult {
  id: "dow/equal-size";
  standing: "estimated";
  settings: EqualSizeSettings;
  cells: EqualSizeCell[];
  /** Cells whose measured winner has the smaller bound, has the larger, or is undecided. */
  tally: Record<"agree" | "disagree" | "undecided", number>;
  /** What the result can show. */
  limits: string[];
  notes: string[];
}

/** A run must take enough steps to see every sample once. */
function chooseSteps(given: number | undefined, batch: number, mostSamples: number): number {
  const onePass = Math.ceil(mostSamples / batch);
  if (given === undefined) return Math.max(USUAL_STEPS, onePass);
  if (given >= onePass) return given;
  throw new InputError(
    phrase`${optionName("steps")} must be at least ${onePass}, or batches of ${batch} leave some of the ${mostSamples} samples unused, got ${given}.`,
  );
}

function settingsFrom(given: ValuesOf<typeof equalSizeOptions>): EqualSizeSettings {
  const { dim, smoothness, parameters, hiddenLayers, activation, targets, seeds, batch, stepSize, seed } = given;
  const order = given.order ?? upTo(Math.min(3, smoothness));
  const highestOrder = Math.max(...order);
  if (highestOrder >= smoothness) {
    throw new InputError(
      phrase`the theory needs n > k, got ${optionName("smoothness", smoothness)} and ${optionName("order", highestOrder)}.`,
    );
  }
  const samples = readWholeNumbers(optionName("samples"), given.samples, 1, Math.floor(MOST_COORDINATES / dim));
  const cells = order.length * parameters.length * samples.length;
  if (cells * targets > MOST_JOBS) {
    throw new InputError(`an experiment has at most ${MOST_JOBS} jobs, got ${cells} cells times ${targets} targets.`);
  }
  const shapes = parameters.map((asked) => equalShapes(dim, hiddenLayers, asked));
  // Two of the counts asked for may be moved to the same one, which is then run once.
  const shapesByCount = new Map(shapes.map((shape) => [shape.parameters, shape]));
  const networks = [...shapesByCount.values()];
  const steps = chooseSteps(given.steps, batch, Math.max(...samples));
  return { dim, smoothness, order, networks, samples, activation, targets, seeds, steps, batch, stepSize, seed };
}

function limitsOf({ activation }: EqualSizeSettings): Wording[] {
  return [
    "Measured winners are estimated, and include optimisation error. The theory compares upper bounds, without " +
      "constants, for exact minimisers and the worst target, so a cell can neither confirm nor refute it.",
    activation === "tanh"
      ? phrase`The networks use tanh, while the paper's deep rate is for ReLU networks (${optionName("activation", "relu")}).`
      : "ReLU networks train badly on derivatives, whose sampled loss has no gradient in the place of a kink. " +
        "An error near 1 means that nothing was learnt.",
  ];
}

function protocolNotes(settings: EqualSizeSettings): Wording[] {
  const { dim, smoothness, networks, activation, targets, seeds, steps, batch, stepSize, seed } = settings;
  const drawn = `${counted(targets, "random target")} on [0,1]^${dim}`;
  const regularity = `each with exactly ${smoothness} bounded weak derivatives`;
  const method = `Adam from ${stepSize} on a cosine schedule for ${counted(steps, "step")} in batches of ${batch}`;
  const starts = seeds > 1 ? `; the least training loss of ${seeds} starts` : "";
  const errors = "Errors are relative, in the norm of the loss of order k, and medians over the targets.";
  const shapes = networks.map(({ parameters, wide, deep }) => `${wide} against ${deep} for W = ${parameters}`);
  const lastLayer = activation === "relu" ? " For k > 0 the last hidden layer is ReLU^2." : "";
  return [
    phrase`Protocol: ${drawn}, from ${optionName("seed", seed)}, ${regularity}; ${method}${starts}. ${errors}`,
    `Hidden widths: ${shapes.join("; ")}.${lastLayer}`,
  ];
}

function summarise(widths: number[], runs: FitErrors[]): EqualSizeNetwork {
  return {
    widths,
    test: spreadOf(runs.map(({ test }) => test)),
    medianTrainingError: median(runs.map(({ training }) => training)),
    runs,
  };
}

/** Trains a deep and a wide network of equal size in each cell of a grid of k, W and M. */
export async function runEqualSize(options: EqualSizeOptions = {}): Promise<EqualSizeResult> {
  const given = readOptions(equalSizeOptions, options);
  const settings = settingsFrom(given);
  const { dim, smoothness, targets } = settings;
  const grid = settings.order.flatMap((order) =>
    settings.networks.flatMap((shapes) => settings.samples.map((samples) => ({ order, ...shapes, samples }))),
  );
  // With the targets outermost, progress is even in time.
  const tasks = upTo(targets).flatMap((target) => grid.map((cell) => ({ ...cell, target })));
  const allTrials = await runSweep("dow/equal-size", settings, tasks, optionsIn(sweepOptions, options));
  const trialsByCell = grid.map((_, index) => upTo(targets).map((target) => allTrials[target * grid.length + index]));
  const comparisons = compare(
    trialsByCell.map((trials) => trials.map(({ deep, wide }) => ({ deep: [deep.test], wide: [wide.test] }))),
  );
  const cells = grid.map(({ order, parameters, samples, wide, deep }, index): EqualSizeCell => {
    const advice = advise({ dim, smoothness, order, parameters, samples });
    const wideRuns = trialsByCell[index].map((trial) => trial.wide);
    const deepRuns = trialsByCell[index].map((trial) => trial.deep);
    return {
      order,
      parameters,
      samples,
      smallerBound: advice.choice,
      crossoverSamples: advice.crossoverSamples,
      wide: summarise(wide, wideRuns),
      deep: summarise(deep, deepRuns),
      comparison: comparisons[index],
    };
  });
  const agree = cells.filter(({ comparison, smallerBound }) => comparison.smaller === smallerBound).length;
  const undecided = comparisons.filter(({ smaller }) => smaller === "undecided").length;
  const notes = [...protocolNotes(settings), ...comparisonNotes(cells.length, targets)];
  return {
    id: "dow/equal-size",
    standing: "estimated",
    settings,
    cells,
    tally: { agree, disagree: cells.length - agree - undecided, undecided },
    limits: limitsOf(settings).map((limit) => spell(limit, given.spelling)),
    notes: notes.map((note) => spell(note, given.spelling)),
  };
}
