// What a Taylor model is made of: a polynomial, and remainders of which only the size and the slope are known.
import type { Values } from "./coefficients.js";
import type { NaturalRange } from "./natural-range.js";
import { up } from "./outward.js";

/** Bounds on a function over the box, and on each of its partial derivatives (almost everywhere). */
export interface ModelExtent {
  readonly size: number;
  readonly slope: number;
}

/** The cause of a remainder that more bits would shrink. Any other cause is the axis to split. */
export const PRECISION = -1;

/** An unknown Lipschitz function. Its cause only steers the search: no bound depends on it. */
export class Remainder implements ModelExtent {
  size = 0;
  slope = 0;
  cause = PRECISION;
  private largestPart = 0;

  /** The cause of the largest part becomes the cause of the whole. A part that is NaN counts as the largest. */
  add(size: number, slope: number, cause: number): this {
    if (!(size + slope <= this.largestPart)) {
      this.largestPart = size + slope;
      this.cause = cause;
    }
    this.size = up(this.size + size);
    this.slope = up(this.slope + slope);
    return this;
  }

  /** Adds another remainder times a constant of at most this size. */
  addScaled(factor: number, other: Remainder): this {
    return this.add(factor * other.size, factor * other.slope, other.cause);
  }

  /** Adds the product of two functions. */
  addProduct(a: ModelExtent, b: ModelExtent, cause: number): this {
    return this.add(a.size * b.size, a.size * b.slope + a.slope * b.size, cause);
  }
}

/** A sum of multiples of numbered functions (monomials, or shared remainders), with the extent of the whole. */
export interface Terms extends ModelExtent {
  readonly ids: readonly number[];
  readonly values: Values;
  /** The sizes of the coefficients, each off by at most two roundings. */
  readonly sizes: readonly number[];
}

/** A real number that lies within `error` of the one coefficient in `values`. */
export interface Scalar {
  readonly values: Values;
  readonly size: number;
  readonly error: number;
}

/** A function on the box x = centre + radius * t, |t_i| <= 1: the sum of these three parts. */
export interface TaylorModel {
  /** A polynomial in t. */
  readonly polynomial: Terms;
  /** Signed multiples of remainders that other models hold too, so that they cancel as the weights do. */
  readonly shared: Terms;
  readonly rest: Remainder;
  /** What plain intervals know of the function. Unlike the model, it can show that x >= 0 on [0, 1]. */
  readonly range?: NaturalRange;
}

/** Whether it is a number plus a remainder of its own, so that it refers to no box. */
export function isConstantModel({ polynomial, shared }: TaylorModel): boolean {
  const { ids } = polynomial;
  const hasNoVariable = ids.length === 0 || (ids.length === 1 && ids[0] === 0);
  return hasNoVariable && shared.ids.length === 0;
}
