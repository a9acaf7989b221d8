import type { RealInput } from "../../arithmetic/exact/read-real.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import type { ProblemPlan } from "../plan/plan-problem.js";
import type { Curve } from "./curves.js";
import type { Rung } from "./ladder.js";
import type { Tuning } from "./tuning.js";

export const CALIBRATION_SECONDS = 60;

export interface CalibrateOptions {
  /** The squared H^1 error to reach. */
  readonly eps: RealInput;
  readonly maxSeconds?: RealInput;
  /** The first of the consecutive seeds; 1 by default. */
  readonly seed?: RealInput;
  /** As in `planProblem`. It sets the plans, and the default width and depth. */
  readonly smoothness?: RealInput;
  readonly width?: RealInput;
  readonly depth?: RealInput;
  /** These two are tuned, unless they are given. */
  readonly initRange?: RealInput;
  readonly stepSize?: RealInput;
  readonly eta?: RealInput;
  readonly zeta?: RealInput;
  readonly threads?: RealInput;
  /** The result of `planProblem` for this eps and smoothness, if it is at hand. */
  readonly plan?: ProblemPlan;
  /** Ends the search as the clock does, with the best found. */
  readonly signal?: AbortSignal;
  onProgress?(fraction: number, text: string): void;
}

/** The runs of one rung. */
export interface Tally {
  readonly seeds: readonly number[];
  /** Squared, one for each seed. */
  readonly errors: readonly number[];
  readonly runs: number;
  /** How many are at most eps. */
  readonly met: number;
}

export interface Calibration {
  readonly eps: number;
  /** Whether `sizes` met eps on the search's seeds and then on ten fresh ones. */
  readonly reached: boolean;
  /** Whether halving any one size was seen to fail. */
  readonly minimal: boolean;
  /** If either is false, why, as a clause. */
  readonly reason?: string;
  /** If false, the same call gives the same result. */
  readonly outOfTime: boolean;
  /** If eps was not reached, the best found. Absent if no run was finished. */
  readonly sizes?: Rung;
  readonly search?: Tally;
  readonly confirmation?: Tally;
  /** Batches of fresh seeds that refuted earlier sizes, and then joined the search. */
  readonly refutations: number;
  /** The options of `train` for these sizes and the first seed. */
  readonly train?: Tuning &
    Record<"subnetworks" | "steps" | "samples" | "width" | "depth" | "eta" | "zeta" | "seed", number>;
  /** The same, as flags of the command. */
  readonly trainFlags?: string;
  readonly errorFrom: "exact" | "majorant";
  readonly curves: readonly Curve[];
  readonly plan: ProblemPlan;
  readonly standing: "estimated";
  readonly seconds: number;
  readonly version: string;
}

/** The smallest sizes at which the paper's algorithm is seen to meet eps: see docs/calibrate.md. */
export async function calibrate(problem: Problem | ProblemSource, options: CalibrateOptions): Promise<Calibration> {
  return (await import("./stages.js")).calibrateInStages(problem, options);
}
