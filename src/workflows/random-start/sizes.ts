// The cheapest steps and samples for one start.
import { innerParameterCount } from "../../network/flat.js";
import { constantsAt, type Setting } from "./constants.js";
import type { Population } from "./population.js";
import { architectureOf, type Start } from "./start.js";
import { errorBound, FEWEST_STEPS, MOST_STEPS, STEP_FACTOR, type StartConstants } from "./theorem.js";

export interface Target {
  /** For the squared H^1 error. */
  readonly eps: number;
  readonly failure: number;
}

export interface Sizes {
  readonly steps: number;
  readonly samples: number;
  readonly cost: number;
  readonly constants: ReturnType<typeof constantsAt>;
}

const MOST_SAMPLES = 1e13;
/** The share of eps that a plan may use. The rest absorbs the rounding of a run, which the theorem does not cover. */
const FILL = 0.98;
/** In multiply-adds: a weight is used three times for a value and a gradient, and a tanh costs about thirty. */
const WEIGHT_COST = 3;
const NEURON_COST = 30;

export const threeDigits = (value: number) => Number(value.toPrecision(3));

/** The theorem holds for any shorter step too, so it is cut to three digits. */
export const stepSizeOf = ({ spectrum }: Population) => threeDigits((0.995 * STEP_FACTOR) / spectrum.values[0]);

/** A whole number of three digits that passes, within 1% of the least if the test is monotone. */
export function leastPassing(passes: (size: number) => boolean, least: number, most: number): number | undefined {
  let failing = least;
  let passing = least;
  while (!passes(passing)) {
    if (passing >= most) return undefined;
    failing = passing;
    passing = Math.min(most, threeDigits(4 * passing));
  }
  for (;;) {
    const middle = Math.ceil(threeDigits(Math.sqrt(failing * passing)));
    if (passing <= 1.01 * failing || middle <= failing || middle >= passing) return passing;
    if (passes(middle)) passing = middle;
    else failing = middle;
  }
}

function evaluationCost(start: Start): number {
  return WEIGHT_COST * innerParameterCount(architectureOf(start)) + NEURON_COST * start.width * (start.depth - 1);
}

/** The multiply-adds of a run with frozen inner weights: the Gram matrix of the samples, and then every step. */
export function costOf(start: Start, steps: number, samples: number): number {
  const { dimension, subnetworks: m } = start;
  return samples * (((dimension + 1) * m * m) / 2 + m * evaluationCost(start)) + steps * m * m;
}

/** The same if they move: each step goes forward and back through every sub-network, at every point of both kinds. */
export const movingCostOf = (start: Start, steps: number, samples: number) =>
  4 * steps * samples * start.subnetworks * evaluationCost(start);

/** The squared error after so many steps without sampling. */
export function biasAt({ population, stepSize }: Setting, steps: number): number {
  return population.quickError(population.coefficients(stepSize, steps));
}

export function stepsForBias(setting: Setting, bias: number): number | undefined {
  return leastPassing((steps) => biasAt(setting, steps) <= bias, FEWEST_STEPS, MOST_STEPS);
}

/** The fewest samples at which the theorem meets the target. */
export function guaranteedSamples(constants: StartConstants, { eps, failure }: Target): number | undefined {
  return leastPassing((samples) => errorBound(constants, samples, failure).E ** 2 <= FILL * eps, 1, MOST_SAMPLES);
}

/**
 * Tries the steps at which the bias is each of these shares of eps, from the largest down, until the cost rises.
 * It returns nothing that costs `costToBeat` or more.
 */
export function cheapestSizes(
  start: Start,
  setting: Setting,
  target: Target,
  { shares, costToBeat = Infinity }: { shares: readonly number[]; costToBeat?: number },
): Sizes | undefined {
  let best: Sizes | undefined;
  for (const steps of new Set(shares.map((share) => stepsForBias(setting, share * target.eps)))) {
    if (steps === undefined || costOf(start, steps, 0) >= (best?.cost ?? costToBeat)) break;
    const constants = constantsAt(setting, steps);
    const samples = guaranteedSamples(constants, target);
    if (samples === undefined) continue;
    const cost = costOf(start, steps, samples);
    if (cost < (best?.cost ?? costToBeat)) best = { steps, samples, cost, constants };
    else if (best) break;
  }
  return best;
}
