// Applies the theorem to one start, on rules that are refined until they agree.
import { raised } from "../../certify/h1/polynomials/rounding.js";
import { halfwayTo, NotEnclosable } from "../../certify/h1/reference.js";
import { loadMismatch, quadratureErrors, type Setting } from "./constants.js";
import { type Candidate, distanceFromReference, enclosedConstants } from "./enclosure/constants.js";
import { NoPlan, requireTimeBefore } from "./no-plan.js";
import type { Planner } from "./planner.js";
import { cheapestSizes, costOf, guaranteedSamples, type Sizes, stepsForBias, type Target } from "./sizes.js";
import type { Start } from "./start.js";
import type { StartConstants } from "./theorem.js";

export interface Confirmed extends Candidate {
  /** Whether F, the squared distance from v without sampling, is a proved bound. */
  readonly isBiasEnclosed: boolean;
  /** The nodes of the rule behind the quadrature terms and the moments. */
  readonly nodeCount: number;
  /** Why those are estimates, as a clause. Without it, every constant is a proved bound. */
  readonly whyEstimated?: string;
  /** Given if the plan holds for every eta: the run's eta, and how far the inner weights can move, over how far they may. */
  readonly movement?: { readonly eta: number; readonly travelShare: number };
}

/** The shares of eps that are tried for the bias. */
const BIAS_SHARES = [0.6, 0.4, 0.25, 0.12];
/** Rules agree well enough at this theta_q, and at this ell_q as a share of the root of eps. */
const SMALL_THETA = 0.03;
const SMALL_ELL = 0.01;
/** The gap between the two loads that is allowed, as a share of the root of eps. */
const MOST_MISMATCH = 0.05;
const MOST_REFINEMENTS = 8;

/** The gap between the two loads as a share of what is allowed. Sobol points get the error of as many random ones too. */
export function mismatchShare({ ladder }: Planner, setting: Setting, { steps, constants }: Sizes, eps: number): number {
  const noise = ladder.kind === "sobol" ? constants.moments.ell.V / setting.population.nodes.shares.length : 0;
  return loadMismatch(setting, steps) / (MOST_MISMATCH * Math.sqrt(eps) + Math.sqrt(noise));
}

function rulesAgree(setting: Setting, eps: number): boolean {
  const steps = stepsForBias(setting, BIAS_SHARES[1] * eps) ?? stepsForBias(setting, BIAS_SHARES[0] * eps);
  // A finer rule would not lower the bias.
  if (steps === undefined) return true;
  const { theta, ell } = quadratureErrors(setting, steps);
  return theta <= SMALL_THETA && ell <= SMALL_ELL * Math.sqrt(eps);
}

/** The result, or why it could not be enclosed. */
function attempt<Result>(enclose: () => Result): Result | NotEnclosable {
  try {
    return enclose();
  } catch (fault) {
    if (fault instanceof NotEnclosable) return fault;
    throw fault;
  }
}

/** Counts the samples again, for other constants. */
function withConstants(found: Candidate, changed: Partial<StartConstants>, target: Target): Candidate | undefined {
  const constants = { ...found.constants, ...changed };
  const samples = guaranteedSamples(constants, target);
  if (samples === undefined) return undefined;
  return { ...found, constants, samples, cost: costOf(found.start, found.steps, samples) };
}

/** Puts proved bounds in the place of every estimate or, failing that, of the bias alone. */
function withEnclosures(planner: Planner, found: Candidate, target: Target, deadline: number): Confirmed | undefined {
  const { eps } = target;
  const all = attempt(() => {
    const { constants, nodeCount } = enclosedConstants(planner, found, { eps, deadline: halfwayTo(deadline) });
    const proved = withConstants(found, constants, target);
    if (!proved) throw new NotEnclosable("their proved bounds were too large for the theorem");
    return { ...proved, isBiasEnclosed: true, nodeCount };
  });
  if (!(all instanceof NotEnclosable)) return all;

  const { population, stepSize } = found.setting;
  const estimate = { nodeCount: population.nodes.shares.length, whyEstimated: all.message };
  const c = population.coefficients(stepSize, found.steps);
  const bias = attempt(() => distanceFromReference(planner, found, c, { eps, deadline }));
  if (bias instanceof NotEnclosable) return { ...found, ...estimate, isBiasEnclosed: false };
  const { moments } = found.constants;
  const y = { ...moments.y, F: raised(bias.h1 * bias.h1) };
  const recounted = withConstants(found, { moments: { ...moments, y } }, target);
  return recounted && { ...recounted, ...estimate, isBiasEnclosed: true };
}

/** Undefined if the theorem gives no sizes for this start. */
export async function confirm(
  planner: Planner,
  start: Start,
  target: Target,
  deadline: number,
): Promise<Confirmed | undefined> {
  const firstLevel = planner.firstLevel(start.subnetworks) + 1;
  for (let level = firstLevel; ; level++) {
    requireTimeBefore(deadline);
    const isLast = level === firstLevel + MOST_REFINEMENTS || !planner.fitsInMemory(start.subnetworks, level + 1);
    const setting = await planner.checkedSetting(start, level);
    if (!isLast && !rulesAgree(setting, target.eps)) continue;
    const sizes = cheapestSizes(start, setting, target, { shares: BIAS_SHARES });
    if (!sizes) return undefined;
    if (mismatchShare(planner, setting, sizes, target.eps) <= 1) {
      return withEnclosures(planner, { ...sizes, start, setting }, target, deadline);
    }
    if (isLast) {
      throw new NoPlan(
        "the integrals of h and g disagree with the solution on every rule: the data have detail too fine for the rules",
      );
    }
  }
}
