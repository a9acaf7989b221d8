// With Neumann data and w = 0, the integrals of h and of g must sum to 0. This encloses the sum, which is the defect.
import { above, below } from "../../../arithmetic/taylor/outward.js";
import { sumOf } from "../../../core/arrays.js";
import { InputError } from "../../../core/input-error.js";
import type { Enclosure } from "../models/modelled-function.js";
import { raised } from "../polynomials/rounding.js";
import { EnclosedTensor } from "../polynomials/tensor.js";

/** Data that are typed to seven digits balance to about this share of their size. */
const AGREEMENT = 1e-6;

/** A polynomial that stands for h, or for g on a part of the boundary. */
export interface ModelledSupply {
  readonly integral: Enclosure;
  /** Upper bounds on its L2 norm, on the L2 norm of its error, and on the measure of its region. */
  readonly norm: number;
  readonly error: number;
  readonly measure: number;
}

/** Throws an InputError if the defect is proved to be more than the rounding of typed numbers explains. */
export function balanceDefect(supplies: readonly ModelledSupply[]): Enclosure {
  const doubt = raised(sumOf(supplies.map(({ error, measure }) => error * Math.sqrt(measure))));
  const size = doubt + sumOf(supplies.map(({ norm, measure }) => norm * Math.sqrt(measure)));
  const low = supplies.reduce((sum, { integral }) => below(sum + integral[0]), -doubt);
  const high = supplies.reduce((sum, { integral }) => above(sum + integral[1]), doubt);
  if (!(Math.max(low, -high) > AGREEMENT * size)) return [low, high];
  throw new InputError(
    `Neumann data need w > 0, or else the integrals of h over the domain and of du/dn over the boundary must sum to 0. Their sum lies from about ${low.toPrecision(4)} to ${high.toPrecision(4)}, so there is no solution.`,
  );
}

/** The H^1 norm of the constant by which a function with this integral misses the mean 0. The volume is a lower bound. */
export const offsetOf = ([low, high]: Enclosure, volume: number): number =>
  raised(Math.max(-low, high) / Math.sqrt(volume));

export function lessConstant(values: EnclosedTensor, constant: number): EnclosedTensor {
  if (constant === 0) return values;
  return values.minus(new EnclosedTensor(values.shape, new Float64Array(values.midpoints.length).fill(constant)));
}
