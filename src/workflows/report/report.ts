import type { Spelled } from "../../bounds/engine/describe.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import type { TrainResult } from "../../training/run/train.js";
import type { Calibration } from "../calibrate/calibrate.js";
import type { Decomposition } from "../error-terms/decompose.js";
import type { ProblemPlan } from "../plan/plan-problem.js";
import type { ErrorEstimate } from "../solve/summary.js";
import type { ReportOptions } from "./options.js";

/** A part of a report, or why it does not apply to the problem. */
export type Optional<Part> = Part | { readonly leftOut: string };

/** Norms of the error, not squared, at steps spaced evenly in their logarithm. */
export type ErrorHistory = Readonly<Record<"step" | "l2" | "h1", number[]>>;

export interface Report {
  readonly problem: ProblemSource;
  readonly statement: Readonly<Record<"equations" | "data", readonly Spelled[]>>;
  /** The target as a double; the plans take it exactly. */
  readonly eps: number;
  /** The hypotheses, the constants, and each plan with its derivation. */
  readonly plan: ProblemPlan;
  /** The smallest sizes that were seen to meet eps. Only this part can depend on the clock: see its `outOfTime`. */
  readonly calibration: Optional<Calibration>;
  readonly run: TrainResult;
  /** Empty unless the problem has `exact`. */
  readonly errorHistory: ErrorHistory;
  /** The run's error from the equation alone, for a problem without `exact`. */
  readonly estimate?: Optional<ErrorEstimate>;
  /** The run's squared H^1 error lies between these, by estimate. Absent if neither source tells. */
  readonly squaredError?: Readonly<Record<"lower" | "upper", number>>;
  /** Whether the run's squared H^1 error is at most eps, by estimate; null if that is not known. */
  readonly met: boolean | null;
  /** The run's three error terms in Theorem 2. */
  readonly terms: Optional<Decomposition>;
  /** The flags that repeat this report, with their values. */
  readonly flags: Readonly<Record<string, string>>;
  readonly version: string;
}

/** What the theory says of a problem, beside what a run measures: see docs/report.md. */
export async function report(problem: Problem | ProblemSource, options: ReportOptions): Promise<Report> {
  return (await import("./gather.js")).gatherReport(problem, options);
}

/** A report as one HTML file. `file` is the name of the problem file in the command that it shows. */
export async function reportHtml(result: Report, file = "problem.yaml"): Promise<string> {
  return (await import("../../app/views/page/report-page.js")).reportPage(result, file);
}
