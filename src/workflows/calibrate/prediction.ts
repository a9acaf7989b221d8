// Predicts the sizes at which descent with fixed inner weights meets eps, as docs/derivations/random-start.md describes.
import type { Problem } from "../../problems/problem.js";
import { constantsAt } from "../random-start/constants.js";
import { NoPlan } from "../random-start/no-plan.js";
import { Planner } from "../random-start/planner.js";
import { type Fixed, type SizesOf, searchStarts } from "../random-start/search.js";
import { costOf, leastPassing, stepsForBias, threeDigits } from "../random-start/sizes.js";
import { prediction } from "../random-start/theorem.js";
import { FEWEST_STEPS, highestFrozenRung, LOWEST, type Rung } from "./ladder.js";

/** Where the search starts, and what it keeps fixed. */
export interface Prediction extends Readonly<Record<"width" | "depth" | "initRange" | "stepSize" | "zeta", number>> {
  readonly rung: Rung;
}

/** Other seeds have other biases, so the first one's leaves most of eps free. */
const BIAS_SHARE = 0.3;
/** Nine tenths of a normal distribution lie below its mean plus this many deviations. */
const NINE_IN_TEN = 1.28;
/** The outer radius, as a multiple of what the predicted coefficients need. It only catches an unstable run. */
const RADIUS_FACTOR = 1000;

const powerOfTwoFrom = (size: number, least: number, most: number) =>
  Math.min(most, Math.max(least, 2 ** Math.ceil(Math.log2(size))));

function predictedSizes(eps: number, mostSamples: number): SizesOf {
  return (start, setting, costToBeat) => {
    const steps = stepsForBias(setting, BIAS_SHARE * eps);
    if (steps === undefined || costOf(start, steps, 0) >= costToBeat) return undefined;
    const constants = constantsAt(setting, steps);
    function isEnough(samples: number): boolean {
      const { mean, deviation } = prediction(constants.expected, samples);
      // The prediction is of first order, which fails once theta nears 1.
      return mean + NINE_IN_TEN * deviation <= eps && samples >= constants.moments.theta.V;
    }
    const samples = leastPassing(isEnough, LOWEST.Ns, mostSamples);
    return samples === undefined ? undefined : { steps, samples, cost: costOf(start, steps, samples), constants };
  };
}

/** Undefined if no start was found that meets eps. */
export async function predict(
  problem: Problem,
  { eps, maxSeconds, ...fixed }: Fixed & { readonly eps: number; readonly maxSeconds: number },
): Promise<Prediction | undefined> {
  const deadline = performance.now() + 1000 * maxSeconds;
  const highest = highestFrozenRung(problem.domain.dimension);
  let planner: Planner | undefined;
  try {
    planner = await Planner.open(problem, eps, maxSeconds, 1);
    const best = (await searchStarts(planner, fixed, predictedSizes(eps, highest.Ns), deadline)).at(0);
    if (!best?.sizes) return undefined;
    const { subnetworks, width, depth, initRange } = best.start;
    const { steps, samples, constants } = best.sizes;
    const m = powerOfTwoFrom(subnetworks, LOWEST.m, highest.m);
    // The largest eigenvalue grows in proportion to m.
    const stepSize = threeDigits((constants.tau / steps) * (subnetworks / m));
    const reach = Math.sqrt(m) * (constants.coefficientNorm + Math.sqrt(constants.tau * eps));
    const rung = {
      m,
      T: powerOfTwoFrom(steps, FEWEST_STEPS, highest.T),
      Ns: powerOfTwoFrom(samples, LOWEST.Ns, highest.Ns),
    };
    return { rung, width, depth, initRange, stepSize, zeta: threeDigits(RADIUS_FACTOR * reach) };
  } catch (fault) {
    if (fault instanceof NoPlan) return undefined;
    throw fault;
  } finally {
    planner?.dispose();
  }
}
