// Gathers a report from the other workflows: the plans, one run with its error terms, and the measured sizes.

import { toDouble } from "../../arithmetic/exact/double.js";
import { readPositive } from "../../arithmetic/number-readers.js";
import { mulDown, mulUp } from "../../arithmetic/strips/directed.js";
import { InputError } from "../../core/input-error.js";
import { optionsIn, readOptions } from "../../core/options.js";
import { optionName, type Spelling } from "../../core/phrase.js";
import { version } from "../../core/version.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { type Calibration, calibrate } from "../calibrate/calibrate.js";
import { CALIBRATION_SECONDS, calibrateOptions } from "../calibrate/options.js";
import type { Decomposition } from "../error-terms/decompose.js";
import { type ProblemPlan, plansFor } from "../plan/plans.js";
import type { RandomStartPlan } from "../random-start/describe.js";
import { planRandomStart } from "../random-start/plan.js";
import { estimateError } from "../solve/estimate.js";
import type { ErrorEstimate } from "../solve/summary.js";
import {
  INTERVAL_SECONDS,
  MOST_SECONDS,
  optionsForPlans,
  optionsToRepeat,
  type ReportOptions,
  reportOptions,
} from "./options.js";
import { decomposedRun, plainRun, type WatchedRun } from "./watched-run.js";

/** A part of a report, or why it does not apply to the problem. */
export type Optional<Part> = Part | { readonly leftOut: string };

export interface Report extends WatchedRun {
  readonly problem: ProblemSource;
  /** The target as a double; the plans take it exactly. */
  readonly eps: number;
  /** The hypotheses, the constants, and each plan with its derivation. */
  readonly plan: ProblemPlan;
  /** The plan of mode random-start, which can be run. */
  readonly randomStart: Optional<RandomStartPlan>;
  /** The smallest sizes that were seen to meet eps. Its `outOfTime` says whether the clock decided them. */
  readonly calibration: Optional<Calibration>;
  /** The run's error from the equation alone, if the run itself has no `errors`. */
  readonly estimate?: Optional<ErrorEstimate>;
  /** The run's squared H^1 error lies between these. Absent if nothing reliable tells. */
  readonly squaredError?: {
    readonly lower: number;
    readonly upper: number;
    readonly standing: "enclosed" | "estimated";
  };
  /** Whether the run's squared H^1 error is at most eps, with the standing of `squaredError`; null if that is not known. */
  readonly met: boolean | null;
  /** The run's three error terms in Theorem 2. */
  readonly terms: Optional<Decomposition>;
  /** The options that repeat this report, as text. */
  readonly options: Readonly<Record<string, string>>;
  readonly version: string;
}

const PLAN_DIGITS = 4;
/** In more dimensions the search for a random start would take longer than the rest of a report. */
const MOST_START_DIMENSIONS = 5;

/** A part that refuses the problem is marked, and the rest of the report stands. */
async function unlessRefused<Part>(work: Promise<Part>, spelling?: Spelling): Promise<Optional<Part>> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof InputError) return { leftOut: spelling ? error.spelled(spelling) : error.message };
    throw error;
  }
}

async function randomStartOf(problem: Problem, options: ReportOptions): Promise<Report["randomStart"]> {
  const { eps, failure, seed, threads, spelling, onProgress } = options;
  if (problem.domain.dimension > MOST_START_DIMENSIONS) {
    return { leftOut: `a report does not look for it in more than ${MOST_START_DIMENSIONS} dimensions.` };
  }
  onProgress?.(0, "planning the random start");
  const result = await unlessRefused(planRandomStart(problem, { eps, failure, seed, threads }), spelling);
  if ("leftOut" in result) return result;
  return result.plan ?? { leftOut: `${result.reason}.` };
}

async function runWithTerms(problem: Problem, plan: ProblemPlan, options: ReportOptions) {
  const isInTheory = plan.constants.length > 0;
  const decomposed = isInTheory
    ? await unlessRefused(decomposedRun(problem, options), options.spelling)
    : { leftOut: "the problem is outside the theory." };
  if (!("leftOut" in decomposed)) {
    const { errors } = decomposed.run;
    const isExactWrong = errors?.standing === "enclosed" && errors.contradictsExact;
    return isExactWrong ? { ...decomposed, terms: { leftOut: "exact does not solve the problem." } } : decomposed;
  }
  // If the fault was that of an option, this run refuses it too, which ends the report.
  return { ...(await plainRun(problem, options)), terms: decomposed };
}

function estimateOf(problem: Problem, { run }: WatchedRun, { seed, threads, spelling }: ReportOptions) {
  // With so much time, the estimate's own limit on work ends it first, on any machine.
  return unlessRefused(estimateError(problem, run.network, { seed, threads, maxSeconds: MOST_SECONDS }), spelling);
}

function squaredErrorOf({ errors }: Report["run"], estimate: Report["estimate"]): Report["squaredError"] {
  if (errors?.standing === "enclosed") {
    const { h1AtLeast, h1AtMost } = errors;
    return {
      lower: Math.max(0, mulDown(h1AtLeast, h1AtLeast)),
      upper: mulUp(h1AtMost, h1AtMost),
      standing: "enclosed",
    };
  }
  if (errors) {
    if (!errors.reliable) return undefined;
    const { h1, uncertainty } = errors;
    return { lower: Math.max(0, h1 - uncertainty.h1) ** 2, upper: (h1 + uncertainty.h1) ** 2, standing: "estimated" };
  }
  if (!estimate || "leftOut" in estimate || !estimate.reliable) return undefined;
  return { lower: estimate.errorAtLeast ** 2, upper: estimate.errorBound ** 2, standing: "estimated" };
}

function meetsTarget(squaredError: Report["squaredError"], eps: number): boolean | null {
  if (!squaredError) return null;
  if (squaredError.upper <= eps) return true;
  return squaredError.lower > eps ? false : null;
}

async function calibrationOf(problem: Problem, plan: ProblemPlan, maxSeconds: number, options: ReportOptions) {
  const { eps, smoothness, seed, threads, onProgress, spelling } = options;
  if (maxSeconds === 0) return { leftOut: `${optionName("maxSeconds", 0).spelled(spelling)} leaves this search out.` };
  const search = { eps, smoothness, seed, threads, onProgress, spelling, plan, maxSeconds };
  return unlessRefused(calibrate(problem, optionsIn(calibrateOptions, search)), spelling);
}

/** What the theory says of a problem, beside what a run measures: see docs/reference/report.md. */
export async function report(stated: Problem | ProblemSource, options: ReportOptions): Promise<Report> {
  const { seed, maxSeconds } = readOptions(reportOptions, options);
  const eps = toDouble(readPositive(optionName("eps"), options.eps));
  const problem = problemFrom(stated);
  const plan = plansFor(problem, {
    ...optionsIn(optionsForPlans, options),
    eps: options.eps,
    spelling: options.spelling,
    digits: PLAN_DIGITS,
    explain: true,
  });
  const watched = await runWithTerms(problem, plan, options);
  const estimate = watched.run.errors ? undefined : await estimateOf(problem, watched, options);
  const squaredError = squaredErrorOf(watched.run, estimate);
  const usualSeconds = problem.domain.dimension === 1 ? INTERVAL_SECONDS : CALIBRATION_SECONDS;
  return {
    problem: problem.source,
    eps,
    plan,
    randomStart: await randomStartOf(problem, options),
    calibration: await calibrationOf(problem, plan, maxSeconds ?? usualSeconds, options),
    ...watched,
    estimate,
    squaredError,
    met: meetsTarget(squaredError, eps),
    options: optionsToRepeat(options, seed),
    version,
  };
}
