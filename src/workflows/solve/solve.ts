import { Decimal } from "decimal.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readWhere, refusal } from "../../arithmetic/number-readers.js";
import { l1Norm } from "../../core/arrays.js";
import { requireKnownOptions } from "../../core/choice.js";
import { version } from "../../core/version.js";
import type { Network } from "../../network/network.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import type { ErrorBound } from "./comparison.js";
import { asNetwork, type RidgeSum } from "./ridge-sum.js";
import { usesGauss } from "./sampled/rules.js";
import type { Obstacle, Search } from "./search.js";
import {
  type ErrorEstimate,
  openSearch,
  readSearchOptions,
  type SearchOptions,
  searchOptionNames,
  summarise,
} from "./summary.js";
import { type Candidate, subjectOf } from "./track.js";

export interface SolveOptions extends SearchOptions {
  /** The bound wanted on the squared H^1 error. */
  readonly eps: RealInput;
}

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

interface Answer {
  readonly sum: RidgeSum;
  readonly bound: ErrorBound;
  readonly obstacle?: Obstacle;
}

export const SOLVE_SECONDS = 60;
const EPS_RANGE = Rational.of(10n ** 600n);
/** Room for rounding the bound up, and for the margins that a rough figure lacks. */
const ROOM = { digits: 0.99, margins: 0.9 };
/** A bound is tight when the distance from the yardstick is this many times the yardstick's majorant. */
const TIGHT = 2.5;
/** How far below the goal that majorant must then lie, and how far below it steps aim. */
const YARDSTICK_LEAD = { needed: 4.2, wished: 6 };
/** The work that may go into a yardstick: this many times what the target took, or at least the second figure. */
const YARDSTICK_WORK = { times: 5, least: 5e8 };

/** The first network in the best one's lineage that lies within this distance of it. */
function simplestWithin({ best, tools, yardstick }: Search, reach: number) {
  let found = { sum: best.sum, distance: 0, rounding: 0 };
  for (let [far, near] = [-1, best.lineage.length - 1]; near - far > Math.max(1, near / 50); ) {
    const middle = (far + near) >> 1;
    const sum = best.lineage.at(middle);
    const distance = yardstick.roughDistance((points) => tools.kernels.evaluate(sum, points));
    // Fewer neurons can need far larger coefficients, and so lose more to rounding.
    const rounding = distance <= reach ? tools.estimator.normRounding(subjectOf(tools, sum).scales) : 0;
    if (distance + rounding <= reach) [near, found] = [middle, { sum, distance, rounding }];
    else far = middle;
  }
  return found;
}

/** Goes on past the goal, so that a simpler network which still meets it can be given a tight bound. */
function simplified(search: Search, goal: number): RidgeSum {
  const mostWork = usesGauss(search.tools.estimator.domain)
    ? Math.max(YARDSTICK_WORK.times * search.work, YARDSTICK_WORK.least)
    : 0;
  for (let aim = goal / YARDSTICK_LEAD.needed; ; ) {
    const obstacle = search.pursue({ goal: aim, wish: Math.min(aim, goal / YARDSTICK_LEAD.wished), mostWork });
    const { sum, distance, rounding } = simplestWithin(search, ROOM.margins * goal - search.best.score / ROOM.margins);
    if (obstacle || distance >= TIGHT * (search.best.score + rounding)) return sum;
    aim = Math.min(Math.max(distance / TIGHT, aim / 100), search.best.score / 2);
  }
}

function reach(search: Search, goal: number): Answer {
  const { tools } = search;
  const { estimator } = tools;
  for (let aim = ROOM.margins * goal; ; ) {
    const obstacle = search.pursue({
      goal: aim,
      wish: usesGauss(estimator.domain) ? aim / YARDSTICK_LEAD.wished : aim,
    });
    const simple = obstacle || estimator.data.doubt ? search.best.sum : simplified(search, goal);
    const { sum, score } = search.best;
    const own = search.yardstick.bound;
    if (own.doubt) return { sum, bound: own, obstacle: "unresolved" };
    if (own.upper <= goal) {
      const bound = simple === sum ? own : search.yardstick.errorOf(subjectOf(tools, simple));
      return bound.upper <= goal && !bound.doubt ? { sum: simple, bound } : { sum, bound: own };
    }
    if (obstacle) return { sum, bound: own, obstacle };
    aim = (ROOM.margins * score * goal) / own.upper;
  }
}

function explain(obstacle: Obstacle, { domain }: Problem, { doubt }: ErrorBound, maxSeconds: number): string {
  if (obstacle === "unresolved") return `the bound is unreliable: ${doubt}`;
  if (obstacle === "rounding") return "rounding in float64 keeps the bound above the target";
  if (obstacle === "time-budget") return `the time budget of ${maxSeconds} s ran out (--max-seconds)`;
  const hasCorners = domain.kind === "box" && domain.dimension > 1;
  const causes = [
    !usesGauss(domain) && "many dimensions",
    hasCorners && "a corner singularity",
    "a kink or a thin layer",
  ];
  return `the bound falls too slowly to reach the target within the time budget of ${maxSeconds} s and the largest network. Usual causes: ${causes.filter(Boolean).join(", ")}`;
}

function readTarget(eps: RealInput): number {
  if (eps === undefined) throw refusal("--eps", "be given: it bounds the squared H^1 error", eps);
  const inRange = (value: Rational) => value.mul(EPS_RANGE).compare(Rational.ONE) >= 0 && value.compare(EPS_RANGE) <= 0;
  const { num, den } = readWhere("--eps", eps, "be positive, from 1e-600 to 1e600", inRange);
  return new Decimal(String(num)).div(String(den)).sqrt().toNumber();
}

/**
 * Grows and fits a parallel tanh network until its error majorant is under the root of eps. This is least squares on
 * the equation's residual, and not the algorithm of DRM Revisited.
 */
export async function solve(given: Problem | ProblemSource, options: SolveOptions): Promise<SolveResult> {
  requireKnownOptions(options, ["eps", ...searchOptionNames]);
  const problem = problemFrom(given);
  const target = readTarget(options.eps);
  const settings = readSearchOptions(options, SOLVE_SECONDS);
  const search = await openSearch(problem, settings);
  try {
    const { sum, bound, obstacle } = reach(search, ROOM.digits * target);
    const { errorBound, ...estimate } = summarise(problem, search, bound, subjectOf(search.tools, sum).evaluate);
    const missed = estimate.reliable && errorBound <= target ? undefined : obstacle;
    return {
      reached: !missed,
      errorBound,
      target,
      stopReason: missed ?? "reached",
      ...(missed && { reason: explain(missed, problem, bound, settings.maxSeconds) }),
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
