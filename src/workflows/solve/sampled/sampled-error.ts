// The error of a given network where there is no enclosure: by the majorant, on samples.
import { InputError } from "../../../core/input-error.js";
import { precisionNeeded } from "../../../network/evaluation/precision.js";
import type { AnyNetwork } from "../../../network/network.js";
import { boundingBox, type Domain } from "../../../problems/domain.js";
import type { Problem } from "../../../problems/problem.js";
import type { NetworkSearch } from "../search.js";
import { type ErrorEstimate, sampledSummary } from "../summary.js";
import type { Approximation } from "./estimator.js";
import { openNetworkField } from "./network-field.js";
import { networkScales } from "./network-resolution.js";
import { type ErrorBound, fromResidual } from "./reference-solution.js";

/** The reference solution is improved until its majorant is this share of its distance from the network. */
const REFERENCE_SHARE = 0.05;
/** The most work for that. A bound that will be unreliable anyway gets less. */
const MOST_WORK = { reliable: 3e10, unreliable: 3e8 };
/** A bracket whose ends are within this ratio is not worth improving. */
const TIGHT_RATIO = 1.25;

/** Where cancellation swamps a network in float64, figures for it would describe noise. */
function requireFloat64(network: AnyNetwork, domain: Domain): void {
  const { float64Suffices, digits } = precisionNeeded(network, boundingBox(domain));
  if (float64Suffices) return;
  throw new InputError(
    `an error that cannot be enclosed is estimated in float64, but the network needs ${digits} digits. Use certify to compare it with a formula.`,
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

export async function sampledError(
  problem: Problem,
  search: NetworkSearch,
  network: AnyNetwork,
  { threads, whyNotEnclosed }: { threads?: number; whyNotEnclosed: string },
): Promise<ErrorEstimate> {
  const { domain } = problem;
  const { evaluate, dispose } = await openNetworkField(network, threads);
  try {
    const bound = boundOf(search, { evaluate, scales: networkScales(network, domain) });
    const isMostlyRounding = 2 * bound.rounding > bound.upper;
    if (isMostlyRounding) requireFloat64(network, domain);
    return sampledSummary(problem, search.tools, bound, evaluate, whyNotEnclosed);
  } finally {
    dispose();
  }
}
