import type { PlanOptions } from "../../bounds/plans/options.js";
import type { PlanResult } from "../../bounds/plans/plan.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import type { Examination } from "./examine.js";

/** Those of `plan`. A constant that is given overrides the derived one. */
export type ProblemPlanOptions = Partial<PlanOptions>;

export interface ProblemPlan extends PlanResult, Examination {
  /** Whether some plan has no hypothesis that fails. If not, `met` is false too. */
  readonly applies: boolean;
}

/** Which hypotheses of Theorem 1 a problem meets, and the plans for its constants: see docs/plan.md. */
export async function planProblem(problem: Problem | ProblemSource, options: ProblemPlanOptions): Promise<ProblemPlan> {
  return (await import("./plans.js")).plansFor(problem, options ?? {});
}
