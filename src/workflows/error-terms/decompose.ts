import { toDouble } from "../../arithmetic/exact/double.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { float64 } from "../../arithmetic/float64.js";
import { readInteger, readProbability } from "../../arithmetic/number-readers.js";
import { errorDecomposition } from "../../bounds/drm/energy.js";
import { boundValues } from "../../bounds/engine/evaluate.js";
import { l1Norm, largestSize } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { flagOf } from "../../core/wording.js";
import type { Network } from "../../network/network.js";
import { type BatchEvaluator, solutionErrors } from "../../problems/errors.js";
import type { EllipticProblem, Problem, ProblemSource } from "../../problems/problem.js";
import { distanceBetween } from "../../training/optimisers/projections.js";
import { openTraining } from "../../training/run/open.js";
import type { TrainingOptions } from "../../training/run/options.js";
import type { Settings } from "../../training/run/settings.js";
import type { Training } from "../../training/run/training.js";
import { Energy, type ProblemConstants, quadratureOf } from "./energy.js";
import { deviationAt, largestDeviation, lowestFound } from "./searches.js";
import { approximationBound, optimisationBound, statisticalBound, type TermBound } from "./term-bounds.js";

/** With any of these a run is not the method that the theorems describe. */
const EXCLUDED = [
  "optimizer",
  "rescale",
  "batch",
  "fresh",
  "schedule",
  "decaySteps",
  "init",
  "points",
  "resume",
] as const;

export interface DecompositionOptions extends Omit<TrainingOptions, (typeof EXCLUDED)[number]> {
  /** The probability with which the bound on the statistical error may fail; 0.05 by default. */
  readonly fail?: RealInput;
  /** Steps of the search for the approximant; 2000 by default. */
  readonly fitSteps?: RealInput;
  /** Sees the first iterate and each one after it. */
  onStep?(training: Training): void;
}

/** Theorem 2 of DRM Revisited on one run. What needs the solution is null when the problem has no `exact`. */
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
  /** How much the quadrature may move an energy or a squared error. */
  readonly uncertainty: number;
  readonly constants: ProblemConstants;
  readonly settings: Settings;
  readonly network: Network;
  readonly approximant: Network;
  readonly standing: "estimated";
}

function neumannProblem({ problem }: Training): EllipticProblem {
  if (problem.kind === "elliptic" && problem.boundary.kind === "neumann") return problem;
  const kind = problem.kind === "elliptic" ? "Dirichlet" : "regression";
  throw new InputError(`the error decomposition is for Neumann problems, got a ${kind} problem.`);
}

/** Takes all the steps of a run, and returns the extremes along it. */
function runToEnd(training: Training, onStep: DecompositionOptions["onStep"]) {
  onStep?.(training);
  let [travel, largestOuter, least] = [0, 0, training.loss];
  while (training.step < training.settings.steps) {
    if (!training.advance()) throw new InputError(`the run diverged at step ${training.step + 1}; lower --step-size.`);
    onStep?.(training);
    if (training.step === 0) [travel, largestOuter, least] = [0, 0, training.loss];
    const { inner, outer } = training.norms();
    travel = Math.max(travel, inner);
    largestOuter = Math.max(largestOuter, outer);
    least = Math.min(least, training.loss);
  }
  return { travel, largestOuter, rise: training.loss - least };
}

interface Choices extends Pick<DecompositionOptions, "onStep"> {
  readonly fitSteps: number;
  readonly xi: number;
}

function measure(training: Training, energy: Energy, constants: ProblemConstants, { fitSteps, xi, onStep }: Choices) {
  const { problem, settings } = training;
  const { eta = Infinity, zeta } = settings;
  const innerOf = (parameters: Float64Array) => parameters.subarray(0, energy.innerCount);
  const outerOf = (parameters: Float64Array) => parameters.subarray(energy.innerCount);
  const start = training.parameters();
  const { travel, largestOuter, rise } = runToEnd(training, onStep);
  const output = training.parameters();
  // Theorem 2 holds for any network of the class, and one of low energy is near the solution (Proposition 1).
  const best = lowestFound({ objective: energy.objective, centre: innerOf(start), eta, zeta }, output, fitSteps);
  const both = [output, best];
  const B = Math.max(...both.map((point) => largestSize(innerOf(point))));
  const M = Math.max(...both.map((point) => l1Norm(outerOf(point))));
  const [atOutput, atApproximant] = both.map((point) => deviationAt(training, energy, point));
  const Esta = largestDeviation(training, energy, { B, M }, both).value;
  const Eopt = training.lossAt(output) - training.lossAt(best);

  const fieldOf =
    (parameters: Float64Array): BatchEvaluator =>
    (points) =>
      training.evaluate(points, 1, parameters);
  const errors = problem.exact ? both.map((point) => solutionErrors(problem, fieldOf(point))) : [];
  const { c0, B0 } = constants;
  const [loose, tight] = [Esta, (atOutput.value + atApproximant.value) / 2].map(
    (Esta) =>
      errors[1] &&
      boundValues(errorDecomposition, float64, { distance: errors[1].h1, Eopt, Esta, c0, B0 }, ["Eapp", "bound"]),
  );
  const outer = distanceBetween(outerOf(best), outerOf(start));
  const course = {
    ...{ travel, rise, largestOuter: Math.max(M, largestOuter) },
    largestWeight: Math.max(B, largestSize(innerOf(start)) + travel),
    approximant: { inner: distanceBetween(innerOf(best), innerOf(start)), outer },
  };
  return {
    squaredError: errors[0] ? errors[0].h1 ** 2 : null,
    approximation: { measured: loose?.Eapp ?? null, ...approximationBound },
    optimisation: { measured: Eopt, ...optimisationBound(training, constants, course) },
    statistical: {
      ...{ measured: Esta, atOutput: atOutput.value, atApproximant: atApproximant.value },
      ...statisticalBound(training, constants, (settings.initRange as number) + eta, xi),
    },
    total: loose ? { measured: loose.bound, tight: tight.bound } : null,
    uncertainty: Math.max(
      atOutput.uncertainty,
      atApproximant.uncertainty,
      ...errors.map(({ h1, uncertainty }) => 2 * h1 * uncertainty.h1),
    ),
    network: training.network(output),
    approximant: training.network(best),
  };
}

/** Runs the paper's projected gradient descent on a Neumann problem, and measures the three terms of Theorem 2. */
export async function decomposeError(
  problem: Problem | ProblemSource,
  options: DecompositionOptions = {},
): Promise<Decomposition> {
  const { fail = "0.05", fitSteps = 2000, onStep, ...rest } = options;
  const stray = EXCLUDED.find((key) => (rest as TrainingOptions)[key] !== undefined);
  if (stray) throw new InputError(`the error decomposition runs the paper's method, which takes no ${flagOf(stray)}.`);
  const xi = toDouble(readProbability("--fail", fail));
  const searchSteps = readInteger("--fit-steps", fitSteps, 0, 1e9);
  if (rest.steps !== undefined) readInteger("--steps", rest.steps, 1, 1e15);
  const training = await openTraining(problem, { ...rest, optimizer: "pgd", rescale: false });
  let energy: Energy | undefined;
  try {
    const quadrature = quadratureOf(neumannProblem(training));
    const { constants } = quadrature;
    energy = await Energy.open(training, quadrature);
    const measured = measure(training, energy, constants, { fitSteps: searchSteps, xi, onStep });
    return { ...measured, constants, settings: training.settings, standing: "estimated" };
  } finally {
    energy?.dispose();
    training.dispose();
  }
}
