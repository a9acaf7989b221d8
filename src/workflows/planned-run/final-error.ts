// The error at the end of a planned run, against the problem's true solution and not its `exact`.
import { openH1Enclosure } from "../../certify/h1/open.js";
import { outwardText } from "../../certify/outward-text.js";
import { ZERO } from "../../formula/simplify.js";
import { solutionErrors } from "../../problems/errors.js";
import { type BatchEvaluator, difference } from "../../problems/h1-norm.js";
import type { Problem } from "../../problems/problem.js";
import type { FinishedRun, MeasuredErrors } from "../../training/run/train.js";
import { runErrors } from "../train/run-errors.js";

/** The squared H^1 error lies from `atLeast` to `atMost`. Both are rounded outward. */
export interface FinalError {
  readonly standing: "enclosed" | "estimated";
  readonly atLeast: number;
  readonly atMost: number;
  /** If it is estimated: why, as a clause. */
  readonly whyNotEnclosed?: string;
}

/** A function near the solution, and a bound on its H^1 distance from it. */
interface Nearby {
  readonly at: BatchEvaluator;
  readonly error: number;
}

const MOST_SECONDS = 20;
const DIGITS = 3;
/** The error of a reference to compare with, as a share of the root of eps. */
const REFERENCE_SHARE = 1e-3;

export function squaredBounds(lower: number, upper: number) {
  const rounding = 4 * Number.EPSILON;
  return {
    atLeast: Number(outwardText(lower * lower * (1 - rounding), DIGITS, "down")),
    atMost: Number(outwardText(upper * upper * (1 + rounding), DIGITS, "up")),
  };
}

function enclosedReference(problem: Problem, eps: number): Nearby | undefined {
  const tolerance = REFERENCE_SHARE * Math.sqrt(eps);
  const reference = openH1Enclosure(problem).reference({ tolerance, maxSeconds: MOST_SECONDS });
  if ("standing" in reference || reference.bound.h1 === Infinity) return undefined;
  return { at: (points) => reference.at(points), error: reference.bound.h1 };
}

function estimateAgainst(reference: Nearby, { problem, evaluate }: FinishedRun, whyNotEnclosed?: string): FinalError {
  // The error of a function against zero is its norm.
  const gap: BatchEvaluator = (points) => difference(evaluate(points), reference.at(points));
  const { h1, uncertainty } = solutionErrors({ domain: problem.domain, exact: ZERO }, gap);
  const doubt = reference.error + uncertainty.h1;
  return { standing: "estimated", ...squaredBounds(Math.max(0, h1 - doubt), h1 + doubt), whyNotEnclosed };
}

/**
 * The errors as every run gives them, and the squared error to compare with eps. That is enclosed where this can be done,
 * and otherwise estimated against a reference, if there is one.
 */
export function finalErrors(
  run: FinishedRun,
  eps: number,
  nearby?: Nearby,
): MeasuredErrors & { squaredError?: FinalError } {
  if (run.stopReason === "diverged") return runErrors(run, 0);
  const measured = runErrors(run, MOST_SECONDS);
  const { errors } = measured;
  if (errors?.standing !== "enclosed") {
    const reference = nearby ?? enclosedReference(run.problem, eps);
    return { ...measured, squaredError: reference && estimateAgainst(reference, run, measured.whyNotEnclosed) };
  }
  const enclosed = { standing: errors.standing, ...squaredBounds(errors.h1AtLeast, errors.h1AtMost) };
  const isTelling = !errors.shortfall || enclosed.atMost <= eps || enclosed.atLeast > eps;
  const reference = isTelling ? undefined : (nearby ?? enclosedReference(run.problem, eps));
  const whyWide = `its enclosure stayed wide, since ${errors.shortfall}`;
  return { ...measured, squaredError: reference ? estimateAgainst(reference, run, whyWide) : enclosed };
}

export const exceeds = (error: FinalError | undefined, eps: number) => error !== undefined && error.atLeast > eps;
