import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger } from "../../arithmetic/number-readers.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { advise } from "../../bounds/deeper-or-wider/advise.js";
import { upTo } from "../../core/arrays.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import type { Place } from "../../core/phrase.js";
import { counted } from "../../core/wording.js";
import { runSweep } from "../jobs/sweep.js";
import { type Range, readRange } from "../tables/range.js";
import { type Comparison, compare, comparisonNotes } from "./comparison.js";
import { equalShapes } from "./equal-shapes.js";
import type { EqualSizeSettings } from "./equal-size-trial.js";
import type { FitErrors } from "./fit.js";
import { limitJobs, type ProtocolOptions, readProtocol } from "./protocol.js";
import { quantile, type Spread, spreadOf } from "./statistics.js";

export interface EqualSizeOptions extends ProtocolOptions {
  dim?: RealInput;
  smoothness?: RealInput;
  order?: Range;
  /** Each is moved to the nearest count that both shapes can have. */
  parameters?: Range;
  samples?: Range;
  /** Of the deep network; the wide one has one. */
  hiddenLayers?: RealInput;
  /** tanh or relu. */
  activation?: string;
}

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

const USUAL = { targets: 16, seeds: 1, batch: 128, stepSize: "0.02" };
const USUAL_STEPS = 2000;
const OWN = ["dim", "smoothness", "order", "parameters", "samples", "hiddenLayers", "activation"];
/** Of coordinates in a training set, which every thread holds with its data. */
const MOST_COORDINATES = 1e7;

const readWholes = (place: Place, range: Range, least: number, most: number) =>
  readRange(place, range).map((value) => readInteger(place, value, least, most));

function readSettings(options: EqualSizeOptions): EqualSizeSettings {
  const protocol = readProtocol(options, USUAL, OWN);
  const dim = readInteger("--dim", options.dim ?? 3, 1, 10);
  const smoothness = readInteger("--smoothness", options.smoothness ?? 3, 1, 10);
  const order = readWholes("--order", options.order ?? upTo(Math.min(3, smoothness)), 0, 2);
  if (order.some((k) => k >= smoothness)) {
    throw new InputError(`the theory needs n > k, got --smoothness ${smoothness} and --order ${Math.max(...order)}.`);
  }
  const samples = readWholes("--samples", options.samples ?? "25..250000:x100", 1, Math.floor(MOST_COORDINATES / dim));
  const layers = readInteger("--hidden-layers", options.hiddenLayers ?? 3, 3, 50);
  const sizes = readWholes("--parameters", options.parameters ?? "60,100,250", 2, 1e5);
  limitJobs(order.length * sizes.length * samples.length, protocol.targets);
  const shapes = sizes.map((asked) => equalShapes(dim, layers, asked));
  const onePass = Math.ceil(Math.max(...samples) / protocol.batch);
  const { steps = Math.max(USUAL_STEPS, onePass) } = protocol;
  if (steps < onePass) {
    throw new InputError(
      `--steps must be at least ${onePass}, or batches of ${protocol.batch} leave some of the ${Math.max(...samples)} samples unused, got ${steps}.`,
    );
  }
  const networks = [...new Map(shapes.map((shape) => [shape.parameters, shape])).values()];
  const activation = choose("--activation", options.activation ?? "tanh", ["tanh", "relu"]);
  return { dim, smoothness, order, networks, samples, activation, ...protocol, steps };
}

function limitsOf({ activation }: EqualSizeSettings): string[] {
  return [
    "Measured winners are estimated, and include optimisation error. The theory compares upper bounds, without " +
      "constants, for exact minimisers and the worst target, so a cell can neither confirm nor refute it.",
    activation === "tanh"
      ? "The networks use tanh, while the paper's deep rate is for ReLU networks (--activation relu)."
      : "ReLU networks train badly on derivatives, whose sampled loss has no gradient in the place of a kink. " +
        "An error near 1 means that nothing was learnt.",
  ];
}

function notesOf(settings: EqualSizeSettings): string[] {
  const { dim, smoothness, networks, activation, targets, seeds, steps, batch, stepSize, seed } = settings;
  const shapes = networks.map(({ parameters, wide, deep }) => `${wide} against ${deep} for W = ${parameters}`);
  return [
    `Protocol: ${counted(targets, "random target")} on [0,1]^${dim}, from --seed ${seed}, each with exactly ${smoothness} ` +
      `bounded weak derivatives; Adam from ${stepSize} on a cosine schedule for ${counted(steps, "step")} in batches of ` +
      `${batch}${seeds > 1 ? `; the least training loss of ${seeds} starts` : ""}. Errors are relative, in the norm of ` +
      "the loss of order k, and medians over the targets.",
    `Hidden widths: ${shapes.join("; ")}.${activation === "relu" ? " For k > 0 the last hidden layer is ReLU^2." : ""}`,
  ];
}

function networkOf(widths: number[], runs: FitErrors[]): EqualSizeNetwork {
  const medianTrainingError = quantile(
    runs.map(({ training }) => training),
    0.5,
  );
  return { widths, test: spreadOf(runs.map(({ test }) => test)), medianTrainingError, runs };
}

/** Trains a deep and a wide network of equal size in each cell of a grid of k, W and M. */
export async function runEqualSize(options: EqualSizeOptions = {}): Promise<EqualSizeResult> {
  const settings = readSettings(options);
  const { dim, smoothness, targets } = settings;
  const grid = settings.order.flatMap((order) =>
    settings.networks.flatMap((shapes) => settings.samples.map((samples) => ({ order, ...shapes, samples }))),
  );
  // With the targets outermost, progress is even in time.
  const tasks = upTo(targets).flatMap((target) => grid.map((cell) => ({ ...cell, target })));
  const trials = await runSweep("dow/equal-size", settings, tasks, options);
  const byCell = grid.map((_, index) => upTo(targets).map((target) => trials[target * grid.length + index]));
  const comparisons = compare(
    byCell.map((own) => own.map(({ deep, wide }) => ({ deep: [deep.test], wide: [wide.test] }))),
  );
  const cells = grid.map(({ wide, deep, ...place }, index): EqualSizeCell => {
    const { choice, crossoverSamples } = advise({ dim, smoothness, ...place });
    return {
      ...place,
      smallerBound: choice,
      crossoverSamples,
      wide: networkOf(
        wide,
        byCell[index].map((trial) => trial.wide),
      ),
      deep: networkOf(
        deep,
        byCell[index].map((trial) => trial.deep),
      ),
      comparison: comparisons[index],
    };
  });
  const agree = cells.filter(({ comparison, smallerBound }) => comparison.smaller === smallerBound).length;
  const undecided = comparisons.filter(({ smaller }) => smaller === "undecided").length;
  return {
    id: "dow/equal-size",
    standing: "estimated",
    settings,
    cells,
    tally: { agree, disagree: cells.length - agree - undecided, undecided },
    limits: limitsOf(settings),
    notes: [...notesOf(settings), ...comparisonNotes(cells.length, targets)],
  };
}
