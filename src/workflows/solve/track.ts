import type { Tools } from "./linear-fit.js";
import { asNetwork, type RidgeSum } from "./ridge-sum.js";
import type { Subject } from "./sampled/estimator.js";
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
  readonly score: number;
  /** The part of the score that stands for rounding. */
  readonly rounding: number;
  readonly lineage: Lineage;
}

/**
 * One way to better networks. Work is counted in floating-point operations, never in seconds, so that a seed gives
 * the same network on a busy machine and on an idle one.
 */
export interface Track {
  /** The work of the next step toward this bound; Infinity if there is no next step. */
  nextWork(goal: number): number;
  step(goal: number): Candidate;
  /** Whether progress so far, generously extended over this much more work, would reach the bound. */
  mayReach(goal: number, work: number): boolean;
}

export function subjectOf({ estimator: { domain }, kernels }: Tools, sum: RidgeSum): Subject {
  const scales = networkScales(asNetwork(sum, domain.dimension), domain);
  return { evaluate: (points) => kernels.evaluate(sum, points), scales };
}

export function assess(tools: Tools, sum: RidgeSum): Pick<Candidate, "sum" | "score" | "rounding"> {
  const { evaluate, scales } = subjectOf(tools, sum);
  const rounding = tools.estimator.rounding(scales, scales.size);
  const score = rounding + tools.estimator.roughBound(evaluate, scales.size);
  return { sum, rounding, score: scales.doubt || Number.isNaN(score) ? Infinity : score };
}
