// Applies the theorem to one start, on rules that are refined until they agree.
import { networkFunction } from "../../certify/h1/functions/network-function.js";
import { NotEnclosable } from "../../certify/h1/reference.js";
import { unflatten } from "../../network/flat.js";
import { loadMismatch, quadratureErrors, type Setting } from "./constants.js";
import { NoPlan, requireTimeBefore } from "./no-plan.js";
import type { Planner } from "./planner.js";
import { cheapestSizes, costOf, guaranteedSamples, type Sizes, stepsForBias, type Target } from "./sizes.js";
import { architectureOf, parametersOf, type Start } from "./start.js";

export interface Confirmed extends Sizes {
  readonly start: Start;
  readonly setting: Setting;
  /** Whether F, the squared distance from v without sampling, is a proved bound. */
  readonly isBiasEnclosed: boolean;
}

/** The shares of eps that are tried for the bias. */
const BIAS_SHARES = [0.6, 0.4, 0.25, 0.12];
/** Rules agree well enough at this theta_q, and at this ell_q as a share of the root of eps. */
const SMALL_THETA = 0.03;
const SMALL_ELL = 0.01;
/** As shares of the root of eps: the gap between the two loads that is allowed, and the doubt in the enclosed bias. */
const MOST_MISMATCH = 0.05;
const BIAS_TOLERANCE = 0.003;
const MOST_REFINEMENTS = 8;

/** The gap between the two loads as a share of what is allowed. Sobol points get the error of as many random ones too. */
function mismatchShare({ ladder }: Planner, setting: Setting, { steps, constants }: Sizes, eps: number): number {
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

/** A proved bound on F, or Infinity. */
function enclosedBias(
  planner: Planner,
  { start, setting, steps }: Omit<Confirmed, "isBiasEnclosed">,
  eps: number,
  deadline: number,
): number {
  const { enclosed } = planner.reference;
  if (!enclosed) return Infinity;
  const { population, stepSize } = setting;
  const coefficients = population.unrotated(population.coefficients(stepSize, steps));
  const network = unflatten(architectureOf(start), parametersOf(start, coefficients));
  try {
    const tolerance = BIAS_TOLERANCE * Math.sqrt(eps);
    const distance = enclosed.distanceFrom(networkFunction(network), { tolerance, deadline }).h1;
    // An enclosure that stayed wide would only waste samples.
    return distance[1] - distance[0] <= 10 * tolerance ? distance[1] ** 2 * (1 + 4 * Number.EPSILON) : Infinity;
  } catch (fault) {
    if (fault instanceof NotEnclosable) return Infinity;
    throw fault;
  }
}

/** Puts a proved bound in the place of F where one can be had, and counts the samples again. */
function withEnclosedBias(
  planner: Planner,
  found: Omit<Confirmed, "isBiasEnclosed">,
  target: Target,
  deadline: number,
): Confirmed | undefined {
  const F = enclosedBias(planner, found, target.eps, deadline);
  if (F === Infinity) return { ...found, isBiasEnclosed: false };
  const { moments } = found.constants;
  const constants = { ...found.constants, moments: { ...moments, y: { ...moments.y, F } } };
  const samples = guaranteedSamples(constants, target);
  if (samples === undefined) return undefined;
  return { ...found, constants, samples, cost: costOf(found.start, found.steps, samples), isBiasEnclosed: true };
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
      return withEnclosedBias(planner, { ...sizes, start, setting }, target, deadline);
    }
    if (isLast) {
      throw new NoPlan(
        "the integrals of h and g disagree with the solution on every rule: the data have detail too fine for the rules",
      );
    }
  }
}
