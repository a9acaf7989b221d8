// Measures the approximation, optimisation and statistical errors of one run, beside their bounds.

import { wholeNumber } from "../../arithmetic/common-options.js";
import { toDouble } from "../../arithmetic/exact/double.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { float64 } from "../../arithmetic/float64.js";
import { readProbability } from "../../arithmetic/number-readers.js";
import { errorDecomposition } from "../../bounds/drm/energy.js";
import { boundValues } from "../../bounds/engine/evaluate.js";
import { whyDataAreUnseen, whyExactIsUnseen } from "../../certify/problem/sampled-ranges.js";
import { l1Norm, largestSize } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { callback, type OptionsOf, type OptionTable, optionsIn, readOptions } from "../../core/options.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import type { Network } from "../../network/network.js";
import { solutionErrors } from "../../problems/errors.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { distanceBetween } from "../../training/optimisers/projections.js";
import { openTraining } from "../../training/run/open-training.js";
import { readGivenOptions, trainingOptions } from "../../training/run/options.js";
import type { Training } from "../../training/run/run-state.js";
import type { Settings } from "../../training/run/settings.js";
import { isNeumann, otherKindOf } from "../plan/conditions.js";
import { Energy, quadratureOf } from "./energy.js";
import type { ProblemConstants } from "./problem-constants.js";
import { deviationAt, largestDeviation, lowestFound } from "./searches.js";
import {
  approximationBound,
  optimisationBound,
  statisticalBound,
  type TermBound,
  type Trajectory,
} from "./term-bounds.js";

/** For an option of `train` with which a run is not the method that the theorems describe. */
const notInThePaper = {
  read(place: Place, _given: never): never {
    throw new InputError(phrase`the error decomposition runs the paper's method, which takes no ${place}.`);
  },
};

export const decompositionOptions = {
  ...trainingOptions,
  optimizer: notInThePaper,
  rescale: notInThePaper,
  batch: notInThePaper,
  fresh: notInThePaper,
  schedule: notInThePaper,
  decaySteps: notInThePaper,
  init: notInThePaper,
  points: notInThePaper,
  resume: notInThePaper,
  steps: { ...trainingOptions.steps, read: wholeNumber(1, 1e15) },
  /** The probability with which the bound on the statistical error may fail. */
  fail: { read: (place: Place, given: RealInput) => toDouble(readProbability(place, given)), default: "0.05" },
  /** Steps of the search for the approximant. */
  fitSteps: { read: wholeNumber(0, 1e9), default: 2000 },
  /** Sees the first iterate and each one after it. */
  onStep: { read: callback<(training: Training) => void>() },
} satisfies OptionTable;

export type DecompositionOptions = OptionsOf<typeof decompositionOptions>;

/** Theorem 2 of DRM Revisited on one run. What needs the solution, or a constant that the problem lacks, is null. */
export interface Decomposition {
  /** ||u - u0||^2 in H^1, for the run's output u. */
  readonly squaredError: number | null;
  /** Of the best network found, so an upper estimate of that of the class. */
  readonly approximation: TermBound & { readonly measured: number | null };
  /** Negative when the output fits the samples better than the approximant does. */
  readonly optimisation: TermBound & { readonly measured: number };
  /** `measured` comes from a search, so it is a lower estimate. The proof uses only the two deviations beside it. */
  readonly statistical: TermBound & Readonly<Record<"measured" | "atOutput" | "atApproximant", number>>;
  /** Theorem 2's right side at the measured terms, and with the two deviations in place of twice the supremum. */
  readonly total: Readonly<Record<"measured" | "tight", number>> | null;
  /** How much the quadrature may move an energy or a squared error. It is infinite unless the terms are reliable. */
  readonly uncertainty: number;
  /** Whether the data and `exact` hold nothing that samples miss. */
  readonly reliable: boolean;
  readonly whyUnreliable?: string;
  readonly constants: ProblemConstants;
  readonly settings: Settings;
  readonly network: Network;
  readonly approximant: Network;
  readonly standing: "estimated";
}

interface MeasurementOptions extends Pick<DecompositionOptions, "onStep"> {
  readonly fitSteps: number;
  readonly fail: number;
}

/** Takes all the steps of a run, and returns the extremes along it. */
function runToEnd(training: Training, onStep: DecompositionOptions["onStep"]) {
  const atStart = () => ({ travel: 0, largestOuter: 0, leastLoss: training.loss });
  onStep?.(training);
  let extremes = atStart();
  while (training.step < training.settings.steps) {
    if (!training.advance()) {
      throw new InputError(phrase`the run diverged at step ${training.step + 1}; lower ${optionName("stepSize")}.`);
    }
    onStep?.(training);
    // A run starts again if its step size proves too large.
    if (training.step === 0) extremes = atStart();
    const { inner, outer } = training.norms();
    extremes.travel = Math.max(extremes.travel, inner);
    extremes.largestOuter = Math.max(extremes.largestOuter, outer);
    extremes.leastLoss = Math.min(extremes.leastLoss, training.loss);
  }
  return extremes;
}

/** Trains, and then searches for the approximant. Both are returned as parameter vectors. */
function findNetworks(training: Training, energy: Energy, { fitSteps, onStep }: MeasurementOptions) {
  const { eta = Infinity, zeta } = training.settings;
  const innerOf = (parameters: Float64Array) => parameters.subarray(0, energy.innerCount);
  const outerOf = (parameters: Float64Array) => parameters.subarray(energy.innerCount);
  const start = training.parameters();
  const { travel, largestOuter, leastLoss } = runToEnd(training, onStep);
  const output = training.parameters();
  // Theorem 2 holds for any network of the class, and one of low energy is near the solution (Proposition 1).
  const approximant = lowestFound({ objective: energy.objective, centre: innerOf(start), eta, zeta }, output, fitSteps);
  const leastClass = {
    B: Math.max(largestSize(innerOf(output)), largestSize(innerOf(approximant))),
    M: Math.max(l1Norm(outerOf(output)), l1Norm(outerOf(approximant))),
  };
  const trajectory: Trajectory = {
    travel,
    rise: training.loss - leastLoss,
    largestOuter: Math.max(leastClass.M, largestOuter),
    largestWeight: Math.max(leastClass.B, largestSize(innerOf(start)) + travel),
    approximant: {
      inner: distanceBetween(innerOf(approximant), innerOf(start)),
      outer: distanceBetween(outerOf(approximant), outerOf(start)),
    },
  };
  return { output, approximant, leastClass, trajectory };
}

/** E_app and the right side of Theorem 2, if the problem has the constants. `distance` is the approximant's error. */
function rightSide({ c0, B0 }: ProblemConstants, distance: number | undefined, Eopt: number, Esta: number) {
  if (distance === undefined || c0 <= 0 || B0 === Infinity) return undefined;
  return boundValues(errorDecomposition, float64, { distance, Eopt, Esta, c0, B0 }, ["Eapp", "bound"]);
}

function measureTerms(
  training: Training,
  energy: Energy,
  constants: ProblemConstants,
  options: MeasurementOptions,
): Decomposition {
  const { problem, settings } = training;
  const { output, approximant, leastClass, trajectory } = findNetworks(training, energy, options);
  const atOutput = deviationAt(training, energy, output);
  const atApproximant = deviationAt(training, energy, approximant);
  const Esta = largestDeviation(training, energy, leastClass, [output, approximant]).value;
  const Eopt = training.lossAt(output) - training.lossAt(approximant);

  const errorsOf = (parameters: Float64Array) =>
    problem.exact && solutionErrors(problem, (points) => training.evaluate(points, 1, parameters));
  const outputErrors = errorsOf(output);
  const approximantErrors = errorsOf(approximant);
  const squaredErrorUncertainties = [outputErrors, approximantErrors].map((errors) =>
    errors ? 2 * errors.h1 * errors.uncertainty.h1 : 0,
  );
  const searched = rightSide(constants, approximantErrors?.h1, Eopt, Esta);
  const tight = rightSide(constants, approximantErrors?.h1, Eopt, (atOutput.value + atApproximant.value) / 2);
  const uncertainty = Math.max(atOutput.uncertainty, atApproximant.uncertainty, ...squaredErrorUncertainties);
  const whyUnreliable = whyDataAreUnseen(problem) ?? whyExactIsUnseen(problem);
  return {
    squaredError: outputErrors ? outputErrors.h1 ** 2 : null,
    approximation: { measured: searched?.Eapp ?? null, ...approximationBound },
    optimisation: { measured: Eopt, ...optimisationBound(training, constants, trajectory) },
    statistical: {
      measured: Esta,
      atOutput: atOutput.value,
      atApproximant: atApproximant.value,
      ...statisticalBound(training, constants, options.fail),
    },
    total: searched && tight ? { measured: searched.bound, tight: tight.bound } : null,
    uncertainty: whyUnreliable ? Infinity : uncertainty,
    reliable: !whyUnreliable,
    ...(whyUnreliable && { whyUnreliable }),
    network: training.network(output),
    approximant: training.network(approximant),
    constants,
    settings,
    standing: "estimated",
  };
}

/** Runs the paper's projected gradient descent on a Neumann problem, and measures the three terms of Theorem 2. */
export async function decomposeError(
  stated: Problem | ProblemSource,
  options: DecompositionOptions = {},
): Promise<Decomposition> {
  const { fail, fitSteps, onStep } = readOptions(decompositionOptions, options);
  const problem = problemFrom(stated);
  if (!isNeumann(problem)) {
    throw new InputError(`the error decomposition is for Neumann problems, got ${otherKindOf(problem)}.`);
  }
  const paperMethod = { ...optionsIn(trainingOptions, options), optimizer: "pgd", rescale: false };
  if (readGivenOptions(paperMethod).loss === "pinn") {
    throw new InputError("the error decomposition is for the ritz loss, got pinn.");
  }
  const training = await openTraining(problem, paperMethod);
  let energy: Energy | undefined;
  try {
    const quadrature = quadratureOf(problem);
    energy = await Energy.open(training, quadrature);
    return measureTerms(training, energy, quadrature.constants, { fitSteps, fail, onStep });
  } finally {
    energy?.dispose();
    training.dispose();
  }
}
