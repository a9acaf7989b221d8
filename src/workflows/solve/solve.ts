// The function behind the command solve: a network for a problem, with a bound on its own error.
import { l1Norm } from "../../core/arrays.js";
import { readOptions } from "../../core/options.js";
import { optionName, phrase, spell, type Wording } from "../../core/phrase.js";
import { version } from "../../core/version.js";
import type { Network } from "../../network/network.js";
import type { Domain } from "../../problems/domain.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { usesGauss } from "../../problems/quadrature-policy.js";
import { problemFrom } from "../../problems/read.js";
import { approximationOf, type Candidate } from "./fitting-method.js";
import { type SolveOptions, solveOptions } from "./options.js";
import type { ErrorBound } from "./reference-solution.js";
import { asNetwork } from "./ridge-sum.js";
import { NetworkSearch, type Obstacle } from "./search.js";
import { type ErrorEstimate, summarise } from "./summary.js";
import { fitWithTightBound } from "./tight-bound.js";

export interface SolveSummary extends ErrorEstimate {
  /** Whether `errorBound` is reliable and at most `target`. */
  readonly reached: boolean;
  /** The root of eps. */
  readonly target: number;
  readonly stopReason: "reached" | Obstacle;
  /** Why the target was not reached, in a sentence. */
  readonly reason?: string;
  /** Neither is the algorithm of DRM Revisited. */
  readonly method: Candidate["method"];
  readonly isPaperAlgorithm: false;
  /** Each has width 1 and depth 2. */
  readonly subnetworks: number;
  /** The sum of the coefficients' sizes. Where it is large, they cancel, and the network needs float64. */
  readonly coefficientSum: number;
  readonly seed: number;
  readonly seconds: number;
  readonly problem: ProblemSource;
  readonly version: string;
}

export interface SolveResult extends SolveSummary {
  readonly network: Network;
}

/** The search aims at this share of the target, since the bound is then rounded up to three digits. */
const ROOM_FOR_ROUNDING_UP = 0.99;

function usualCausesOfSlowness(domain: Domain): string[] {
  const causes = [];
  if (!usesGauss(domain)) causes.push("many dimensions");
  if (domain.kind !== "ball" && domain.dimension > 1) causes.push("a corner singularity");
  return [...causes, "a kink or a thin layer"];
}

function explain(obstacle: Obstacle, domain: Domain, bound: ErrorBound, maxSeconds: number): Wording {
  switch (obstacle) {
    case "unresolved":
      return `the bound is unreliable: ${bound.whyUnreliable}`;
    case "rounding":
      return "rounding in float64 keeps the bound above the target";
    case "time-budget":
      return phrase`the time budget of ${maxSeconds} s ran out (${optionName("maxSeconds")})`;
    case "slow-convergence":
      return `the bound falls too slowly to reach the target within the time budget of ${maxSeconds} s and the largest network. Usual causes: ${usualCausesOfSlowness(domain).join(", ")}`;
  }
}

/**
 * Grows and fits a parallel tanh network until its error majorant is under the root of eps. This is least squares on
 * the equation's residual, and not the algorithm of DRM Revisited.
 */
export async function solve(given: Problem | ProblemSource, options: SolveOptions): Promise<SolveResult> {
  const { eps, spelling, ...settings } = readOptions(solveOptions, options);
  const problem = problemFrom(given);
  const target = eps.sqrt().toNumber();
  const search = await NetworkSearch.open(problem, settings);
  try {
    const { sum, bound, obstacle } = fitWithTightBound(search, ROOM_FOR_ROUNDING_UP * target);
    const { errorBound, ...estimate } = summarise(problem, search, bound, approximationOf(search.tools, sum).evaluate);
    // A search that stopped short of its own aim may still have met the target.
    const missed = estimate.reliable && errorBound <= target ? undefined : obstacle;
    return {
      reached: !missed,
      errorBound,
      target,
      stopReason: missed ?? "reached",
      ...(missed && { reason: spell(explain(missed, problem.domain, bound, settings.maxSeconds), spelling) }),
      ...estimate,
      method: search.best.method,
      isPaperAlgorithm: false,
      subnetworks: sum.coefficients.length,
      coefficientSum: l1Norm(sum.coefficients),
      seed: settings.seed,
      seconds: search.seconds,
      problem: problem.source,
      version,
      network: asNetwork(sum, problem.domain.dimension),
    };
  } finally {
    search.dispose();
  }
}
