// The model of one cell, and the two kinds that need no analyticity: a constant, and an affine function.
import type { Box } from "../polynomials/cells.js";
import { raised, UNIT_ROUNDOFF } from "../polynomials/rounding.js";
import { type ModelErrors, volumeOf, widthsOf } from "./interpolation-error.js";
import type { Enclosure } from "./modelled-function.js";

export interface CellModel extends ModelErrors {
  /** The number of Legendre coefficients along each axis. */
  readonly shape: readonly number[];
  readonly coefficients: Float64Array;
  /** For a load that is modelled by its mean: the L2 error of that mean, and the bound on the rest as a functional. */
  readonly asLoad?: { readonly meanError: number; readonly oscillation: number };
}

export const UNBOUNDED: Enclosure = [-Infinity, Infinity];

export function centreAndRadius([low, high]: Enclosure): { centre: number; radius: number } {
  const centre = low / 2 + high / 2;
  return Number.isFinite(centre)
    ? { centre, radius: raised(Math.max(high - centre, centre - low)) }
    : { centre: 0, radius: Infinity };
}

export function constantModel(box: Box, range: Enclosure): CellModel {
  const { centre, radius } = centreAndRadius(range);
  return {
    shape: box.map(() => 1),
    coefficients: Float64Array.of(centre),
    l2: raised(radius * Math.sqrt(volumeOf(box))),
    h1: Infinity,
  };
}

/** Each slope is the middle of its range. The constant term is the middle of the function's own range. */
export function affineModel(box: Box, range: Enclosure, slopes: readonly Enclosure[]): CellModel {
  const value = centreAndRadius(range);
  const coefficients = new Float64Array(1 << box.length);
  coefficients[0] = value.centre;
  let valueError = value.radius;
  let squaredSlopeError = 0;
  for (const [axis, width] of widthsOf(box).entries()) {
    const slope = centreAndRadius(slopes[axis]);
    const coefficient = (slope.centre * width) / 2;
    coefficients[1 << (box.length - 1 - axis)] = coefficient;
    valueError += Math.abs(coefficient);
    // The stored slope differs from the centre by the roundings of the width and of the product.
    const slopeError = slope.radius + 3 * UNIT_ROUNDOFF * Math.abs(slope.centre);
    squaredSlopeError += slopeError * slopeError;
  }
  const rootVolume = Math.sqrt(volumeOf(box));
  return {
    shape: box.map(() => 2),
    coefficients,
    l2: raised(valueError * rootVolume),
    h1: raised(Math.sqrt(valueError * valueError + squaredSlopeError) * rootVolume),
  };
}
