// Tightens the reference and the model of a function in turn, until the error is enclosed as closely as was asked.
import type { Domain } from "../../problems/domain.js";
import type { EnclosureRequest, EnclosureStop } from "./enclosed-error.js";
import type { Enclosure, ModelledFunction } from "./models/modelled-function.js";
import { raised, widenedNorm } from "./polynomials/rounding.js";
import { type ByNorm, FINEST_SHARE, halfwayTo, intersection, type Reference } from "./reference.js";
import { sampledDistance } from "./sampled-distance.js";

export interface Aim extends Required<Pick<EnclosureRequest, "ratio" | "norm">> {
  readonly goal: number | undefined;
  readonly expected: number | undefined;
  readonly deadline: number;
}

export interface Tightened {
  readonly error: ByNorm<Enclosure>;
  readonly stop: EnclosureStop;
}

const MOST_ROUNDS = 12;
/** The factor by which samples may understate the norm of a function that they resolve. */
const SAMPLING_MARGIN = 1.3;
/** Samples that do not even see this share of the reference's own bound may have missed a spike, so a model checks them. */
const SUSPECT_SHARE = 1e-4;
/** A round that leaves more than this share of the enclosure's width is the last. */
const LEAST_PROGRESS = 0.7;

const widthOf = ([low, high]: Enclosure) => high - low;

export const meetsRatio = ([low, high]: Enclosure, ratio: number) => high < Infinity && raised(high / low) <= ratio;

/** The half-width that would do, if the error were this. */
function allowedDoubt(error: number, { ratio, goal }: Aim): number {
  const forRatio = 0.9 * (1 - 2 / (ratio + 1)) * error;
  return goal === undefined ? forRatio : Math.max(forRatio, Math.abs(goal - error) / 3);
}

function verdict(error: Enclosure, { ratio, goal }: Aim): EnclosureStop | undefined {
  if (meetsRatio(error, ratio)) return "ratio";
  return goal !== undefined && (error[1] <= goal || error[0] > goal) ? "goal" : undefined;
}

/** The triangle inequality, joined with what was known before and with the order of the two norms. */
function errorFrom(distance: ByNorm<Enclosure>, bound: ByNorm<number>, known: ByNorm<Enclosure>): ByNorm<Enclosure> {
  const l2 = intersection(known.l2, widenedNorm(distance.l2, bound.l2));
  const h1 = intersection(known.h1, widenedNorm(distance.h1, bound.h1));
  return { l2: intersection(l2, [0, h1[1]]), h1: intersection(h1, [l2[0], Infinity]) };
}

/** How much of the solution's norm the samples clearly miss. The function may well miss that part too. */
function unseenNorm(reference: Reference, domain: Domain, { norm }: Aim): number {
  const seen = sampledDistance(undefined, reference, domain, 0)[norm];
  return Math.max(0, reference.measures()[norm][0] - SAMPLING_MARGIN * seen);
}

/** Refines the reference until samples suggest that it is close enough, and returns the half-width to aim at. */
function prepare(f: ModelledFunction, reference: Reference, domain: Domain, aim: Aim): number {
  const deadline = halfwayTo(aim.deadline);
  reference.refine({ tolerance: Infinity, deadline });
  const floor = FINEST_SHARE * reference.measures().l2[0];
  let isStuck = false;
  for (let round = 0; ; round++) {
    const bound = reference.bound[aim.norm];
    const sampled = aim.expected ?? sampledDistance(f, reference, domain, Math.max(floor, bound), deadline)[aim.norm];
    const guess = Math.max(sampled, unseenNorm(reference, domain, aim));
    const doubt = Math.max(floor, allowedDoubt(guess, aim));
    if (bound <= doubt / 2 || bound === Infinity || isStuck || round === MOST_ROUNDS) return doubt;
    if (guess < SUSPECT_SHARE * bound) {
      reference.refine({ tolerance: Math.max(doubt / 3, SUSPECT_SHARE * bound), deadline });
      return Math.max(doubt, 3 * reference.bound[aim.norm]);
    }
    const tolerance = doubt / 3;
    reference.refine({ tolerance, deadline });
    isStuck = !(reference.bound[aim.norm] <= Math.min(tolerance, bound / 1.5));
  }
}

/** Whatever stops the work, the enclosure holds. */
export function tighten(f: ModelledFunction, reference: Reference, domain: Domain, aim: Aim): Tightened {
  const { norm, deadline } = aim;
  const lateFrom = halfwayTo(deadline);
  let doubt = prepare(f, reference, domain, aim);
  let error: ByNorm<Enclosure> = { l2: [0, Infinity], h1: [0, Infinity] };
  for (let round = 0; round < MOST_ROUNDS && reference.bound[norm] < Infinity; round++) {
    const bound = reference.bound[norm];
    const tolerance = Math.max(doubt - bound, bound / 4);
    const previousWidth = widthOf(error[norm]);
    error = errorFrom(reference.distanceFrom(f, { tolerance, deadline }), reference.bound, error);
    const stop = verdict(error[norm], aim);
    if (stop) return { error, stop };
    const [low, high] = error[norm];
    if (!(high - low < LEAST_PROGRESS * previousWidth) || performance.now() > deadline) break;
    const needed = allowedDoubt(low > 0 ? (low + high) / 2 : high / 30, aim);
    doubt = Math.min(needed, (high - low) / 4);
    reference.refine({ tolerance: doubt / 2, deadline: halfwayTo(deadline) });
    // A finer model of f cannot help once the reference is stuck and makes up most of the width.
    if (2 * reference.bound[norm] > LEAST_PROGRESS * (high - low)) break;
  }
  // Each stage gets half of the time that is left, so one can run out well before the deadline.
  return { error, stop: reference.lackedTime || performance.now() > lateFrom ? "time" : "floor" };
}
