import { statementOf } from "../../app/views/page/statement.js";
import { toDouble } from "../../arithmetic/exact/double.js";
import { readDouble, readPositive } from "../../arithmetic/number-readers.js";
import { requireKnownOptions } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { version } from "../../core/version.js";
import { flagOf } from "../../core/wording.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { CALIBRATION_SECONDS, calibrate } from "../calibrate/calibrate.js";
import { type ProblemPlan, planProblem } from "../plan/plan-problem.js";
import { estimateError } from "../solve/estimate.js";
import { decisiveKeys, picked, planKeys, type ReportOptions } from "./options.js";
import type { Optional, Report } from "./report.js";
import { decomposedRun, plainRun } from "./watched-run.js";

const DIGITS = 4;
/** On an interval, less than the usual time is enough to calibrate. */
const INTERVAL_SECONDS = 22;
const MOST_SECONDS = 1e6;
/** So long that the estimate's own limit on work ends it first, on any machine. */
const ESTIMATE_SECONDS = MOST_SECONDS;

/** A part that refuses the problem is marked, and the rest of the report stands. */
async function attempt<Part>(work: Promise<Part>): Promise<Optional<Part>> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof InputError) return { leftOut: error.message };
    throw error;
  }
}

function squaredErrorOf({ errors }: Report["run"], estimate: Report["estimate"]): Report["squaredError"] {
  if (errors) {
    const { h1, uncertainty } = errors;
    return { lower: Math.max(0, h1 - uncertainty.h1) ** 2, upper: (h1 + uncertainty.h1) ** 2 };
  }
  if (!estimate || "leftOut" in estimate || !estimate.reliable) return undefined;
  return { lower: estimate.errorAtLeast ** 2, upper: estimate.errorBound ** 2 };
}

function readSeconds({ domain }: Problem, { maxSeconds }: ReportOptions): number {
  if (maxSeconds === undefined) return domain.dimension === 1 ? INTERVAL_SECONDS : CALIBRATION_SECONDS;
  return readDouble("--max-seconds", maxSeconds, 0, MOST_SECONDS);
}

async function calibrationOf(problem: Problem, plan: ProblemPlan, seconds: number, options: ReportOptions) {
  if (seconds === 0) return { leftOut: "--max-seconds 0 leaves this search out." };
  const shared = picked(options, ["eps", "smoothness", "seed", "threads", "onProgress"]);
  return attempt(calibrate(problem, { ...shared, plan, maxSeconds: seconds }));
}

export async function gatherReport(given: Problem | ProblemSource, options: ReportOptions): Promise<Report> {
  requireKnownOptions(options, [...decisiveKeys, "threads", "onProgress"]);
  if (options.eps === undefined) throw new InputError("--eps is required, as in --eps 0.01.");
  const eps = toDouble(readPositive("--eps", options.eps));
  const problem = problemFrom(given);
  const seconds = readSeconds(problem, options);
  const plan = await planProblem(problem, { ...picked(options, planKeys), digits: DIGITS, explain: true });

  const inTheory = plan.constants.length > 0;
  const decomposed = inTheory
    ? await attempt(decomposedRun(problem, options))
    : { leftOut: "the problem is outside the theory." };
  // A bad option is refused here too, and then ends the report.
  const watched = "leftOut" in decomposed ? await plainRun(problem, options, decomposed.leftOut) : decomposed;
  const { run } = watched;
  const search = { ...picked(options, ["seed", "threads"]), maxSeconds: ESTIMATE_SECONDS };
  const estimate = problem.exact ? undefined : await attempt(estimateError(problem, run.network, search));
  const squaredError = squaredErrorOf(run, estimate);
  const { lower = 0, upper = NaN } = squaredError ?? {};
  const calibration = await calibrationOf(problem, plan, seconds, options);

  const chosen = Object.entries({ ...picked(options, decisiveKeys), seed: run.settings.seed });
  return {
    ...{ problem: problem.source, statement: statementOf(problem), eps, plan, calibration },
    ...{ ...watched, estimate, squaredError, met: upper <= eps ? true : lower > eps ? false : null },
    flags: Object.fromEntries(chosen.map(([key, value]) => [flagOf(key), String(value)])),
    version,
  };
}
