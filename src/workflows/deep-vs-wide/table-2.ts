import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger } from "../../arithmetic/number-readers.js";
import { crossoverLogarithms } from "../../bounds/deeper-or-wider/crossover.js";
import { upTo } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { counted } from "../../core/wording.js";
import { innerParameterCount } from "../../network/flat.js";
import { runSweep } from "../jobs/sweep.js";
import { type Comparison, compare, comparisonNotes } from "./comparison.js";
import type { FitErrors } from "./fit.js";
import { type ProtocolOptions, readProtocol } from "./protocol.js";
import { quantile, type Spread, spreadOf } from "./statistics.js";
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

export interface Table2Options extends ProtocolOptions {
  /** Passes through the training points. `steps` instead gives both data sizes the same number of steps. */
  epochs?: RealInput;
}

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

export interface Table2Result {
  id: "dow/table-2";
  standing: "estimated";
  settings: Table2Settings;
  /** `wide` is the paper's shallow network. */
  regimes: ({ regime: Regime; samples: number; steps: number; comparison: Comparison } & Record<
    Shape,
    Table2Network
  >)[];
  protocolNotes: string[];
  comparisonNotes: string[];
}

const USUAL = { targets: 20, seeds: 3, batch: 64, stepSize: "1e-3" };
const USUAL_EPOCHS = 300;

function readSettings(options: Table2Options): Table2Settings {
  const protocol = readProtocol(options, USUAL, ["epochs"]);
  if (protocol.steps === undefined) {
    return { ...protocol, epochs: readInteger("--epochs", options.epochs ?? USUAL_EPOCHS, 1, 1e6) };
  }
  if (options.epochs === undefined) return protocol;
  throw new InputError("--epochs and --steps both set the length of training; give one of them.");
}

const parametersOf = (shape: Shape) =>
  innerParameterCount({ dimension: DIMENSION, subnetworks: 1, hidden: hiddenOf(shape) });

function protocolNotes({ targets, seeds, epochs, steps = 0, batch, stepSize, seed }: Table2Settings): string[] {
  const length = epochs === undefined ? counted(steps, "step") : counted(epochs, "epoch");
  return [
    "Measured values are estimated. The paper's are as printed: the mean and deviation of 3 runs, with no metric, " +
      "optimiser or seed stated.",
    `Our protocol: ${counted(targets, "random target")} (equation 71) with ${counted(seeds, "seed")} each, from --seed ${seed}; ` +
      `ReLU networks with PyTorch's initialisation; mean square loss; Adam at ${stepSize} for ${length} in batches of ` +
      `${batch}. The error is the last iterate's root mean square on ${TEST_POINTS} fresh points.`,
    "The spread is over all runs. The column training is the median error on the training points.",
    ...(epochs === undefined ? [] : ["Equal epochs give the small data set fewer steps; --steps makes them equal."]),
  ];
}

function theoryNote(): string {
  // The paper states n = 1 for its target, and the loss has order 0.
  const crossover = 10 ** crossoverLogarithms(DIMENSION, 1, Math.log10(parametersOf("wide"))).exact;
  return (
    "This does not test the theory: the networks differ in size, and even at the smaller size the deep bound is the " +
    `smaller only from ${crossover.toExponential(1)} samples. See dow/equal-size.`
  );
}

/** Trains the four cells of Deeper or Wider's Table 2 (Appendix G) on many targets and seeds. */
export async function runTable2(options: Table2Options = {}): Promise<Table2Result> {
  const settings = readSettings(options);
  const { targets, seeds } = settings;
  const tasks = upTo(targets).flatMap((target) => upTo(seeds).map((repeat) => ({ target, repeat })));
  const trials = await runSweep("dow/table-2", settings, tasks, options);
  const byTarget = upTo(targets).map((target) => trials.slice(target * seeds, (target + 1) * seeds));
  const network = (regime: Regime, shape: Shape): Table2Network => ({
    widths: [...WIDTHS[shape]],
    parameters: parametersOf(shape),
    test: spreadOf(trials.map((trial) => trial[regime][shape].test)),
    medianTrainingError: quantile(
      trials.map((trial) => trial[regime][shape].training),
      0.5,
    ),
    printed: { ...PRINTED[regime][shape] },
    runs: byTarget.map((own) => own.map((trial) => trial[regime][shape])),
  });
  const comparisons = compare(
    regimes.map((regime) =>
      byTarget.map((own) => ({
        deep: own.map((trial) => trial[regime].deep.test),
        wide: own.map((trial) => trial[regime].wide.test),
      })),
    ),
  );
  return {
    id: "dow/table-2",
    standing: "estimated",
    settings,
    regimes: regimes.map((regime, index) => ({
      regime,
      samples: SAMPLES[regime],
      steps: stepsOf(settings, regime),
      comparison: comparisons[index],
      wide: network(regime, "wide"),
      deep: network(regime, "deep"),
    })),
    protocolNotes: protocolNotes(settings),
    comparisonNotes: [
      "A target's seeds are averaged in the logarithm.",
      ...comparisonNotes(regimes.length, targets),
      theoryNote(),
    ],
  };
}
