import type { RealInput } from "../../arithmetic/exact/read-real.js";
import type { Plan } from "../../bounds/plans/plan.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import type { TrainResult, TrainSummary } from "../../training/run/train.js";
import type { Hypothesis } from "../plan/runnable-hypotheses.js";
import type { OnProgress } from "./descent.js";

/** The options that `plan` shares. The dimension is the problem's. */
export const assumptionOptions = ["smoothness", "eps", "normBound", "dataBound", "coercivity", "failure"] as const;

export interface RunnableOptions extends Partial<Record<(typeof assumptionOptions)[number], RealInput>> {
  smoothness: RealInput;
  /** The bound on the squared H^1 error. */
  eps: RealInput;
  seed?: RealInput;
  threads?: RealInput;
  /** Called before the first sample is drawn. */
  onChecked?(hypotheses: readonly Hypothesis[]): void;
  onProgress?: OnProgress;
}

export interface RunnableSummary extends TrainSummary {
  /**
   * Given the hypotheses that stay assumed, the squared H^1 error is at most eps except with probability `fail`.
   * Null if a hypothesis fails, or if the error is measured to be above eps.
   */
  guarantee: Pick<Plan, "eps" | "h1Error" | "fail" | "standing"> | null;
  hypotheses: readonly Hypothesis[];
  plan: Plan;
}

export type RunnableResult = RunnableSummary & TrainResult;

/** Projected gradient descent with the sizes of `plan`'s mode runnable: see docs/runnable.md. */
export async function trainRunnable(
  problem: Problem | ProblemSource,
  options: RunnableOptions,
): Promise<RunnableResult> {
  return (await import("./run.js")).run(problem, options ?? {});
}
