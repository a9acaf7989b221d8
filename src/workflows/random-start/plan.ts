// Plans for the paper's own random start: see docs/reference/random-start.md. It searches for cheap starts, and confirms the best.
import { halfwayTo } from "../../certify/h1/reference.js";
import { InputError } from "../../core/input-error.js";
import { type OptionsOf, type OptionTable, readOptions, type ValuesOf, yesOrNo } from "../../core/options.js";
import { optionName, phrase } from "../../core/phrase.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { confirm } from "./confirm.js";
import { type PredictedCurves, predictedCurves } from "./curves.js";
import { describePlan, type RandomStartPlan } from "./describe.js";
import { planForEveryEta } from "./every-eta.js";
import { NoPlan, requireTimeBefore } from "./no-plan.js";
import { MOST_SUBNETWORKS, randomStartOptions } from "./options.js";
import { Planner } from "./planner.js";
import { type SizesOf, searchStarts, type Trial } from "./search.js";
import { cheapestSizes, threeDigits } from "./sizes.js";

export type RandomStartResult =
  | { readonly eps: number; readonly plan: RandomStartPlan; readonly curves?: PredictedCurves }
  | {
      readonly eps: number;
      readonly plan?: undefined;
      /** Why there is no plan, as a clause. */
      readonly reason: string;
      /** The least squared error that any start that was tried reaches without sampling, and its m. It is estimated. */
      readonly floor?: { readonly error: number; readonly m: number };
      /** With a positive eta: about how many sub-networks a plan for every eta needs. It is extrapolated. */
      readonly subnetworksForEveryEta?: number;
    };

export type Request = ValuesOf<typeof randomStartOptions> & { readonly curves?: boolean };

const SEARCH_SHARES = [0.5, 0.25];
const MOST_CONFIRMATIONS = 4;

function withoutPlan(trials: readonly Trial[], eps: number, isLate: boolean): RandomStartResult {
  if (trials.some(({ sizes }) => sizes)) {
    return {
      eps,
      reason:
        "the starts that passed on a coarse rule failed on finer ones, so the solution may have detail too fine for the rules",
    };
  }
  const lowest = trials.toSorted((first, second) => first.floor - second.floor).at(0);
  if (!lowest) return { eps, reason: isLate ? "the time ran out" : "the rules that it needs do not fit in memory" };
  const floor = { error: threeDigits(lowest.floor), m: lowest.start.subnetworks };
  const limit = isLate ? "before the time ran out" : "within the limits";
  const reached = `without sampling, the squared error gets down to about ${floor.error}, at m = ${floor.m}`;
  return { eps, reason: `no start met the theorem's conditions ${limit}; ${reached}`, floor };
}

async function forEveryEta(planner: Planner, request: Request, deadline: number): Promise<RandomStartResult> {
  const { eps } = request;
  const found = await planForEveryEta(planner, request, deadline);
  if ("start" in found) return { eps, plan: describePlan(planner, found, request) };
  const [m, T, Ns] = [found.m, found.T, found.Ns].map((size) => size.toExponential(1));
  const reason = `for the inner weights to move, m must be about ${m} (extrapolated), with T near ${T} and N_s near ${Ns}, and no such start could be checked within the limits; eta = 0 needs far fewer sub-networks`;
  return { eps, reason, subnetworksForEveryEta: found.m };
}

/** The limit on m depends on eta, so the option's own reader cannot apply it. */
export function requireFewSubnetworks({ subnetworks = 1, eta }: Request): void {
  if (eta > 0 || subnetworks <= MOST_SUBNETWORKS) return;
  throw new InputError(
    phrase`${optionName("subnetworks")} must be at most ${String(MOST_SUBNETWORKS)}, unless ${optionName("eta")} is positive.`,
  );
}

/** It may throw `NoPlan`. */
export async function planWith(planner: Planner, request: Request, deadline: number): Promise<RandomStartResult> {
  if (request.eta > 0) return forEveryEta(planner, request, deadline);
  const { eps } = request;
  const sizesOf: SizesOf = (start, setting, costToBeat) =>
    cheapestSizes(start, setting, request, { shares: SEARCH_SHARES, costToBeat });
  const searchEnd = halfwayTo(deadline);
  const trials = await searchStarts(planner, request, sizesOf, searchEnd);
  const isLate = performance.now() > searchEnd;
  for (const { start } of trials.filter(({ sizes }) => sizes).slice(0, MOST_CONFIRMATIONS)) {
    requireTimeBefore(deadline);
    const confirmed = await confirm(planner, start, request, deadline);
    if (!confirmed) continue;
    const plan = describePlan(planner, confirmed, request);
    return request.curves ? { eps, plan, curves: await predictedCurves(planner, confirmed) } : { eps, plan };
  }
  return withoutPlan(trials, eps, isLate);
}

export const planRandomStartOptions = {
  ...randomStartOptions,
  /** Also predict the error against each size. */
  curves: { read: yesOrNo },
} satisfies OptionTable;

export type PlanRandomStartOptions = OptionsOf<typeof planRandomStartOptions>;

/** Sizes at which descent from the paper's random start meets eps on this problem, or why none were found. */
export async function planRandomStart(
  stated: Problem | ProblemSource,
  options: PlanRandomStartOptions,
): Promise<RandomStartResult> {
  const problem = problemFrom(stated);
  const request = readOptions(planRandomStartOptions, options);
  requireFewSubnetworks(request);
  const { eps, maxSeconds, threads } = request;
  const deadline = performance.now() + 1000 * maxSeconds;
  let planner: Planner | undefined;
  try {
    planner = await Planner.open(problem, eps, maxSeconds, threads);
    return await planWith(planner, request, deadline);
  } catch (fault) {
    if (fault instanceof NoPlan) return { eps, reason: fault.message };
    throw fault;
  } finally {
    planner?.dispose();
  }
}
