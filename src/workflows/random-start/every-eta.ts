// A plan that holds for every inner radius, since so many sub-networks hardly move: see docs/derivations/random-start.md.
import { largestSize } from "../../core/arrays.js";
import { unflatten } from "../../network/flat.js";
import { surface } from "../../problems/domain.js";
import { type Confirmed, mismatchShare } from "./confirm.js";
import type { Setting } from "./constants.js";
import type { Candidate } from "./enclosure/constants.js";
import { innerMovement } from "./inner-weights.js";
import { NoPlan, requireTimeBefore } from "./no-plan.js";
import { MOST_MOVING_SUBNETWORKS, MOST_SUBNETWORKS } from "./options.js";
import type { Planner } from "./planner.js";
import { type Fixed, rangesFor } from "./search.js";
import { cheapestSizes, movingCostOf, type Target } from "./sizes.js";
import { architectureOf, parametersOf, type Start } from "./start.js";
import { errorBound } from "./theorem.js";

const PILOT_SUBNETWORKS = 256;
const PILOT_WIDTHS = [1, 2];
/** With many sub-networks, the widest ranges reach the same bias in the fewest steps. */
const PILOT_RANGES = 3;
/** The share of eps that is left for the frozen run. The rest is room for the inner weights. */
const FROZEN_SHARE = 0.5;
const BIAS_SHARE = 0.5;
/** A start takes this many times the sub-networks that are extrapolated, so that it is likely to pass. */
const SPARE = 1.15;
const MOST_TRIES = 4;
/** About a day's work. */
const MOST_OPERATIONS = 1e15;
/** The trace of what the leading directions leave out of A, times tau. */
const MOST_LEFT_OUT = 0.02;

/** `travelShare` is travel/eta_max, which must be at most 1. */
type Trial = Candidate & { readonly travelShare: number };

/** An extrapolation, with no guarantee. */
export type SizeForEveryEta = Readonly<Record<"m" | "T" | "Ns", number>>;

function trialOf({ problem, reaction }: Planner, start: Start, setting: Setting, target: Target): Trial | undefined {
  const { eps, failure } = target;
  const sizes = cheapestSizes(start, setting, { eps: FROZEN_SHARE * eps, failure }, { shares: [BIAS_SHARE] });
  if (!sizes) return undefined;
  const { h, boundary } = setting.population.nodes;
  const g = largestSize(boundary?.flux ?? []) / surface(problem.domain);
  const { constants, samples, steps } = sizes;
  const { etaMax, travel } = innerMovement(
    unflatten(architectureOf(start), parametersOf(start)),
    problem.domain,
    { w: reaction.upper, c0: reaction.lower, h: largestSize(h), g },
    { constants, bound: errorBound(constants, samples, failure), eps },
  );
  const travelShare = travel === 0 ? 0 : travel / etaMax;
  return { ...sizes, start, setting, cost: movingCostOf(start, steps, samples), travelShare };
}

/** The share falls about like 1/m^2. */
function extrapolated({ start, travelShare }: Trial): Start {
  const subnetworks = Number((SPARE * start.subnetworks * Math.sqrt(travelShare)).toPrecision(2));
  return { ...start, subnetworks: Math.max(PILOT_SUBNETWORKS, subnetworks) };
}

const extrapolatedCost = (trial: Trial) => movingCostOf(extrapolated(trial), trial.steps, trial.samples);

async function bestPilot(planner: Planner, request: Fixed & Target, deadline: number): Promise<Trial> {
  const { depth = 2, seed } = request;
  const { dimension } = planner.problem.domain;
  const pilots: Trial[] = [];
  for (const width of request.width ? [request.width] : PILOT_WIDTHS) {
    const ranges = request.initRange ? [request.initRange] : rangesFor(planner, width, depth).slice(-PILOT_RANGES);
    for (const initRange of ranges) {
      requireTimeBefore(deadline);
      const start = { dimension, subnetworks: PILOT_SUBNETWORKS, width, depth, initRange, seed };
      const pilot = trialOf(planner, start, await planner.setting(start), request);
      if (pilot) pilots.push(pilot);
    }
  }
  if (pilots.length === 0) throw new NoPlan("no size was found at which the inner weights may move");
  return pilots.reduce((best, pilot) => (extrapolatedCost(pilot) < extrapolatedCost(best) ? pilot : best));
}

/** On two rules, and on the start itself. */
async function checkedTrial(planner: Planner, start: Start, target: Target): Promise<Trial> {
  const setting = await planner.checkedSetting(start, planner.firstLevel(start.subnetworks) + 1);
  const trial = trialOf(planner, start, setting, target);
  if (!trial) throw new NoPlan(`the start with m = ${start.subnetworks} did not meet the theorem's conditions`);
  const leftOut = trial.constants.tau * (setting.leftOutTrace ?? 0);
  if (leftOut <= MOST_LEFT_OUT && mismatchShare(planner, setting, trial, target.eps) <= 1) return trial;
  throw new NoPlan(`the start with m = ${start.subnetworks}, or the data, have detail too fine to be checked`);
}

function confirmedOf({ travelShare, ...candidate }: Trial, eta: number): Confirmed {
  const isReduced = candidate.start.subnetworks > MOST_SUBNETWORKS;
  return {
    ...candidate,
    isBiasEnclosed: false,
    nodeCount: candidate.setting.population.nodes.shares.length,
    whyEstimated: isReduced ? "only the leading directions of so large a matrix are kept" : "eta is positive",
    movement: { eta, travelShare },
  };
}

/** The plan if it can be run, and otherwise its size. It may throw `NoPlan`. */
export async function planForEveryEta(
  planner: Planner,
  request: Fixed & Target & { eta: number },
  deadline: number,
): Promise<Confirmed | SizeForEveryEta> {
  const given = request.subnetworks;
  if (![PILOT_SUBNETWORKS, given ?? 1].every((m) => planner.fitsInMemory(m, planner.firstLevel(m) + 1))) {
    throw new NoPlan("the rules that it needs do not fit in memory");
  }
  let trial = await bestPilot(planner, request, deadline);
  for (let tries = 0; tries < (given ? 1 : MOST_TRIES); tries++) {
    const start = given ? { ...trial.start, subnetworks: given } : extrapolated(trial);
    if (start.subnetworks > MOST_MOVING_SUBNETWORKS) break;
    if (movingCostOf(start, trial.steps, trial.samples) > MOST_OPERATIONS) break;
    requireTimeBefore(deadline);
    trial = await checkedTrial(planner, start, request);
    if (trial.travelShare <= 1) return confirmedOf(trial, request.eta);
  }
  return { m: extrapolated(trial).subnetworks, T: trial.steps, Ns: trial.samples };
}
