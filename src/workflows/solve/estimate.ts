// The function behind the command estimate: the H^1 error of any network, from the equation alone.

import { InputError } from "../../core/input-error.js";
import { readOptions } from "../../core/options.js";
import { precisionNeeded } from "../../network/evaluation/precision.js";
import { checkNetwork } from "../../network/files/read.js";
import { modelOf } from "../../network/model.js";
import { inputDimension, type Network } from "../../network/network.js";
import { boundingBox, type Domain } from "../../problems/domain.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { createEngine, loadBackend } from "../../training/backends/model-engine.js";
import { estimateOptions, type SearchOptions } from "./options.js";
import { type ErrorBound, fromResidual } from "./reference-solution.js";
import type { Approximation } from "./sampled/estimator.js";
import { networkScales } from "./sampled/network-resolution.js";
import { NetworkSearch } from "./search.js";
import { type ErrorEstimate, summarise } from "./summary.js";

/** Estimates the errors of many networks on one problem. They share the better network that it fits to measure them. */
export interface ErrorEstimator {
  estimate(network: Network): Promise<ErrorEstimate>;
  /** Releases memory and threads. */
  dispose(): void;
}

/** The reference solution is improved until its majorant is this share of its distance from the network. */
const REFERENCE_SHARE = 0.05;
/** The most work for that. A bound that will be unreliable anyway gets less. */
const MOST_WORK = { reliable: 3e10, unreliable: 3e8 };
/** A bracket whose ends are within this ratio is not worth improving. */
const TIGHT_RATIO = 1.25;

/** Where cancellation swamps a network in float64, figures for it would describe noise. */
function requireFloat64(network: Network, domain: Domain): void {
  const { float64Suffices, digits } = precisionNeeded(network, boundingBox(domain));
  if (float64Suffices) return;
  throw new InputError(
    `the error bound is computed in float64, but the network needs ${digits} digits. Use certify to compare it with a formula.`,
  );
}

function boundByComparison(search: NetworkSearch, network: Approximation): ErrorBound {
  const isUnreliable = network.scales.whyUnreliable || search.tools.estimator.data.whyUnreliable;
  const mostWork = isUnreliable ? MOST_WORK.unreliable : MOST_WORK.reliable;
  // A better reference lies at another distance from the network, so the goal is set anew after each improvement.
  const currentGoal = () => REFERENCE_SHARE * search.reference.roughDistance(network.evaluate);
  for (let goal = currentGoal(); search.best.roughBound > goal; goal = currentGoal()) {
    const obstacle = search.improve({ goal, stepGoal: goal / 10, mostWork });
    if (obstacle) break;
  }
  return search.reference.errorOf(network);
}

/** The better of two bounds: that by comparison with a reference solution, and the network's own majorant. */
function boundOf(search: NetworkSearch, network: Approximation): ErrorBound {
  const compared = boundByComparison(search, network);
  const isTight = !compared.whyUnreliable && compared.upper < TIGHT_RATIO * compared.lower;
  if (isTight || !network.scales.smooth) return compared;
  const own = fromResidual(search.tools.estimator.bound(network));
  // Of two unreliable figures the larger is safer: the residual sees the flanks of a layer that the distance misses.
  if (own.whyUnreliable && compared.whyUnreliable) return own.upper > compared.upper ? own : compared;
  if (own.whyUnreliable) return compared;
  if (compared.whyUnreliable) return own;
  return own.upper < compared.upper ? { ...own, lower: Math.min(compared.lower, own.upper) } : compared;
}

export async function openErrorEstimator(
  given: Problem | ProblemSource,
  options: SearchOptions = {},
): Promise<ErrorEstimator> {
  const settings = readOptions(estimateOptions, options);
  const problem = problemFrom(given);
  const search = await NetworkSearch.open(problem, settings);

  async function estimate(unchecked: Network): Promise<ErrorEstimate> {
    const network = checkNetwork(unchecked);
    const { domain } = problem;
    if (inputDimension(network) !== domain.dimension) {
      throw new InputError(
        `the network takes ${inputDimension(network)} coordinates, but the problem has ${domain.dimension}.`,
      );
    }
    const { model, parameters } = modelOf(network, "the network");
    const engine = await createEngine(await loadBackend("wasm"), model, { order: 2, threads: settings.threads });
    try {
      search.restartClock();
      const evaluate = (points: Float64Array) => engine.evaluate(parameters, points, 2);
      const bound = boundOf(search, { evaluate, scales: networkScales(network, domain) });
      const isMostlyRounding = 2 * bound.rounding > bound.upper;
      if (isMostlyRounding) requireFloat64(network, domain);
      return summarise(problem, search, bound, evaluate);
    } finally {
      engine.dispose();
    }
  }

  return { estimate, dispose: () => search.dispose() };
}

/** The H^1 error of any network on a problem, from the equation alone. */
export async function estimateError(
  problem: Problem | ProblemSource,
  network: Network,
  options: SearchOptions = {},
): Promise<ErrorEstimate> {
  const estimator = await openErrorEstimator(problem, options);
  try {
    return await estimator.estimate(network);
  } finally {
    estimator.dispose();
  }
}
