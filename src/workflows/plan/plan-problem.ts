import type { Problem, ProblemSource } from "../../problems/problem.js";
import type { ProblemPlanOptions } from "./options.js";
import { type ProblemPlan, plansFor } from "./plans.js";

export type { ProblemPlan, ProblemPlanOptions };

/** Which hypotheses of Theorem 1 a problem meets, and the plans for its constants: see docs/plan.md. */
export async function planProblem(problem: Problem | ProblemSource, options: ProblemPlanOptions): Promise<ProblemPlan> {
  return plansFor(problem, options);
}
