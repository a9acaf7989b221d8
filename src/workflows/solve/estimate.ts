// The function behind the command estimate: the H^1 error of any network, from the equation alone.
import { networkFunction } from "../../certify/h1/functions/network-function.js";
import { openH1Enclosure } from "../../certify/h1/open.js";
import { InputError } from "../../core/input-error.js";
import { readOptions } from "../../core/options.js";
import { checkAnyNetwork } from "../../network/files/check-graph.js";
import { type AnyNetwork, inputDimension } from "../../network/network.js";
import { solutionErrors } from "../../problems/errors.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { usesGauss } from "../../problems/quadrature-policy.js";
import { BeyondFloat64, openFloat64Evaluator } from "../../training/backends/float64-evaluation.js";
import { equationFrom } from "./equation.js";
import { estimateOptions, type SearchOptions } from "./options.js";
import { sampledError } from "./sampled/sampled-error.js";
import { NetworkSearch } from "./search.js";
import { type ErrorEstimate, enclosedSummary } from "./summary.js";

/** Gives the errors of many networks on one problem. They share the reference solution by which they are measured. */
export interface ErrorEstimator {
  estimate(network: AnyNetwork): Promise<ErrorEstimate>;
  /** Releases memory and threads. */
  dispose(): void;
}

/** The share of the time that is for fitting, where there is no enclosure. The rest is for the final quadrature. */
const FITTING_TIME = 0.7;

/** There are none without `exact`, nor for a network that overflows float64. */
async function errorsInFloat64(problem: Problem, network: AnyNetwork, seed: number) {
  if (!problem.exact) return undefined;
  const { evaluate, dispose } = await openFloat64Evaluator(network, "the network");
  try {
    return solutionErrors(problem, evaluate, { seed });
  } catch (fault) {
    if (fault instanceof BeyondFloat64) return undefined;
    throw fault;
  } finally {
    dispose();
  }
}

export async function openErrorEstimator(
  given: Problem | ProblemSource,
  options: SearchOptions = {},
): Promise<ErrorEstimator> {
  const settings = readOptions(estimateOptions, options);
  const problem = equationFrom(given);
  const enclosure = openH1Enclosure(problem);
  let search: NetworkSearch | undefined;

  async function estimate(unchecked: AnyNetwork): Promise<ErrorEstimate> {
    const deadline = performance.now() + 1000 * settings.maxSeconds;
    const network = checkAnyNetwork(unchecked);
    const { dimension } = problem.domain;
    if (inputDimension(network) !== dimension) {
      throw new InputError(
        `the network takes ${inputDimension(network)} coordinates, but the problem has ${dimension}.`,
      );
    }
    // These come first, since the enclosure may use all the time that is left.
    const errors = usesGauss(problem.domain) ? await errorsInFloat64(problem, network, settings.seed) : undefined;
    const enclosed = enclosure.enclose(networkFunction(network), { maxSeconds: (deadline - performance.now()) / 1000 });
    if (enclosed.standing === "enclosed") return enclosedSummary(enclosed, errors);
    search ??= await NetworkSearch.open(problem, settings);
    search.restartClock((FITTING_TIME * (deadline - performance.now())) / 1000, deadline);
    return sampledError(problem, search, network, { threads: settings.threads, whyNotEnclosed: enclosed.reason });
  }

  return { estimate, dispose: () => search?.dispose() };
}

/** The H^1 error of any network on a problem, from the equation alone. */
export async function estimateError(
  problem: Problem | ProblemSource,
  network: AnyNetwork,
  options: SearchOptions = {},
): Promise<ErrorEstimate> {
  const estimator = await openErrorEstimator(problem, options);
  try {
    return await estimator.estimate(network);
  } finally {
    estimator.dispose();
  }
}
