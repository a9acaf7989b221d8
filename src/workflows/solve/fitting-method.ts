// What the search needs of a method that fits networks, and how the networks of all methods are compared.
import type { Tools } from "./linear-fit.js";
import { asNetwork, type RidgeSum } from "./ridge-sum.js";
import type { Approximation } from "./sampled/estimator.js";
import { networkScales } from "./sampled/network-resolution.js";

/** Networks that lead up to a candidate, simplest first. The last is the candidate itself. */
interface Lineage {
  readonly length: number;
  at(index: number): RidgeSum;
}

export interface Candidate {
  readonly sum: RidgeSum;
  readonly method: "least-squares" | "levenberg-marquardt";
  /** The majorant on one rule that the fit did not use, with rounding; Infinity for a network that is too steep. */
  readonly roughBound: number;
  /** The part of the rough bound that stands for rounding. */
  readonly rounding: number;
  readonly lineage: Lineage;
}

/**
 * One way to better networks. Work is counted in floating-point operations, never in seconds, so that a seed gives
 * the same network on a busy machine and on an idle one.
 */
export interface FittingMethod {
  /** The work of the next step toward this bound; Infinity if there is no next step. */
  nextWork(goal: number): number;
  step(goal: number): Candidate;
  /** Whether progress so far, generously extended over this much more work, would reach the bound. */
  mayReach(goal: number, work: number): boolean;
}

export function approximationOf({ estimator: { domain }, kernels }: Tools, sum: RidgeSum): Approximation {
  const scales = networkScales(asNetwork(sum, domain.dimension), domain);
  return { evaluate: (points) => kernels.evaluate(sum, points), scales };
}

/** No row sees a constant if the solution is that of mean zero. One more neuron, of slope 0, then takes the mean away. */
function withRightMean({ estimator, kernels }: Tools, sum: RidgeSum): RidgeSum {
  const mean = "rows" in estimator && estimator.meanOf?.((points) => kernels.evaluate(sum, points).value);
  if (!mean) return sum;
  const { dimension } = estimator.domain;
  const used = sum.neurons.subarray(0, sum.coefficients.length * (dimension + 1));
  return {
    neurons: Float64Array.from([...used, ...new Float64Array(dimension), 1]),
    coefficients: Float64Array.from([...sum.coefficients, -mean / Math.tanh(1)]),
  };
}

export function assess(tools: Tools, fitted: RidgeSum): Pick<Candidate, "sum" | "roughBound" | "rounding"> {
  const sum = withRightMean(tools, fitted);
  const { evaluate, scales } = approximationOf(tools, sum);
  const rounding = tools.estimator.rounding(scales, scales.size);
  const roughBound = rounding + tools.estimator.roughBound(evaluate, scales.size);
  const isUsable = !scales.whyUnreliable && !Number.isNaN(roughBound);
  return { sum, rounding, roughBound: isUsable ? roughBound : Infinity };
}
