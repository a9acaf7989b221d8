import { requireKnownOptions } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { precisionNeeded } from "../../network/evaluation/precision.js";
import { checkNetwork } from "../../network/files/read.js";
import { modelOf } from "../../network/model.js";
import { inputDimension, type Network } from "../../network/network.js";
import { boundingBox, type Domain } from "../../problems/domain.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { createEngine, loadBackend } from "../../training/backends/model-engine.js";
import { type ErrorBound, fromResidual } from "./comparison.js";
import type { Subject } from "./sampled/estimator.js";
import { networkScales } from "./sampled/network-resolution.js";
import {
  type ErrorEstimate,
  openSearch,
  readSearchOptions,
  type SearchOptions,
  searchOptionNames,
  summarise,
} from "./summary.js";

/** Estimates the errors of many networks on one problem. They share the better network that it fits to measure them. */
export interface ErrorEstimator {
  estimate(network: Network): Promise<ErrorEstimate>;
  /** Releases memory and threads. */
  dispose(): void;
}

export const ESTIMATE_SECONDS = 10;
/** The yardstick is improved until its majorant is this share of its distance from the network, or has cost this much. */
const YARDSTICK = { share: 0.05, mostWork: 3e10, mostWorkInDoubt: 3e8 };

/** Where cancellation swamps a network in float64, figures for it would describe noise. */
function requireFloat64(network: Network, domain: Domain): void {
  const { float64Suffices, digits } = precisionNeeded(network, boundingBox(domain));
  if (float64Suffices) return;
  throw new InputError(
    `the error bound is computed in float64, but the network needs ${digits} digits. Use certify to compare it with a formula.`,
  );
}

export async function openErrorEstimator(
  given: Problem | ProblemSource,
  options: SearchOptions = {},
): Promise<ErrorEstimator> {
  requireKnownOptions(options, searchOptionNames);
  const problem = problemFrom(given);
  const settings = readSearchOptions(options, ESTIMATE_SECONDS);
  const search = await openSearch(problem, settings);
  const { estimator } = search.tools;

  function byComparison(subject: Subject): ErrorBound {
    const mostWork = subject.scales.doubt || estimator.data.doubt ? YARDSTICK.mostWorkInDoubt : YARDSTICK.mostWork;
    for (let obstacle: string | undefined; !obstacle; ) {
      const goal = YARDSTICK.share * search.yardstick.roughDistance(subject.evaluate);
      if (!(search.best.score > goal)) break;
      obstacle = search.pursue({ goal, wish: goal / 10, mostWork });
    }
    return search.yardstick.errorOf(subject);
  }

  function boundOf(subject: Subject): ErrorBound {
    const compared = byComparison(subject);
    const isTight = !compared.doubt && compared.upper < 1.25 * compared.lower;
    if (isTight || !subject.scales.smooth) return compared;
    const own = fromResidual(estimator.bound(subject));
    // Of two doubtful figures the larger is the safer: the residual sees the flanks of a layer that the distance misses.
    if (own.doubt && compared.doubt) return own.upper > compared.upper ? own : compared;
    if (own.doubt || compared.doubt) return own.doubt ? compared : own;
    return own.upper < compared.upper ? { ...own, lower: Math.min(compared.lower, own.upper) } : compared;
  }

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
      const bound = boundOf({ evaluate, scales: networkScales(network, domain) });
      if (2 * bound.rounding > bound.upper) requireFloat64(network, domain);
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
