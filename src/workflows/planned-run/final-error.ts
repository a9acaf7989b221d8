// The error at the end of a planned run, against the problem's true solution and not its `exact`.
import type { H1Enclosure } from "../../certify/h1/enclosed-error.js";
import { outwardText } from "../../certify/outward-text.js";
import { ZERO } from "../../formula/simplify.js";
import type { Network } from "../../network/network.js";
import { solutionErrors } from "../../problems/errors.js";
import { type BatchEvaluator, difference } from "../../problems/h1-norm.js";
import type { Problem } from "../../problems/problem.js";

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

interface Subject {
  readonly problem: Problem;
  readonly network: Network;
  readonly evaluate: BatchEvaluator;
  readonly eps: number;
}

const RATIO = 1.02;
const MOST_SECONDS = 20;
const DIGITS = 3;
/** The error of a reference to compare with, as a share of the root of eps. */
const REFERENCE_SHARE = 1e-3;

function squared(lower: number, upper: number) {
  const rounding = 4 * Number.EPSILON;
  return {
    atLeast: Number(outwardText(lower * lower * (1 - rounding), DIGITS, "down")),
    atMost: Number(outwardText(upper * upper * (1 + rounding), DIGITS, "up")),
  };
}

function enclosedReference(enclosure: H1Enclosure, eps: number): Nearby | undefined {
  const reference = enclosure.reference({ tolerance: REFERENCE_SHARE * Math.sqrt(eps), maxSeconds: MOST_SECONDS });
  if ("standing" in reference || reference.bound.h1 === Infinity) return undefined;
  return { at: (points) => reference.at(points), error: reference.bound.h1 };
}

/** It is enclosed where that can be done, and otherwise estimated against a reference. Undefined if there is none. */
export function finalError(subject: Subject, enclosure: H1Enclosure, nearby?: Nearby): FinalError | undefined {
  const { problem, network, evaluate, eps } = subject;
  const found = enclosure.enclose(network, { ratio: RATIO, maxSeconds: MOST_SECONDS });
  const enclosed = found.standing === "enclosed" && {
    standing: found.standing,
    ...squared(found.h1.lower, found.h1.upper),
  };
  const decidesEps = enclosed && (enclosed.atMost <= eps || enclosed.atLeast > eps);
  if (enclosed && (decidesEps || ("ratioMet" in found && found.ratioMet))) return enclosed;

  const reference = nearby ?? enclosedReference(enclosure, eps);
  if (!reference) return enclosed || undefined;
  // The error of a function against zero is its norm.
  const gap: BatchEvaluator = (points) => difference(evaluate(points), reference.at(points));
  const { h1, uncertainty } = solutionErrors({ domain: problem.domain, exact: ZERO }, gap);
  const doubt = reference.error + uncertainty.h1;
  return {
    standing: "estimated",
    ...squared(Math.max(0, h1 - doubt), h1 + doubt),
    whyNotEnclosed: found.standing === "none" ? found.reason : `its enclosure stayed wide, since ${found.shortfall}`,
  };
}

export const exceeds = (error: FinalError | undefined, eps: number) => error !== undefined && error.atLeast > eps;
