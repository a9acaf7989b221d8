// One polynomial near a function on the whole box round a ball. The function's own model may need many cells, as that of
// a deep network does, so the model is projected onto single polynomials, and the two are compared exactly.
import { largestSize } from "../../../core/arrays.js";
import { distanceBetween } from "../models/distance.js";
import type { Norm } from "../models/interpolation-error.js";
import { type Model, Modeller } from "../models/model.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import { Axis } from "../polynomials/axis.js";
import type { ByNorm, Effort } from "../reference.js";
import type { BallFrame } from "./ball-frame.js";
import type { BallPolynomial } from "./ball-polynomial.js";
import { projection } from "./projection.js";

/** By dimension. More cells would make a rough function's model better than any one polynomial can be. */
export const MOST_CELLS = [1, 256, 4096, 1024];

/** As a share of a function's size. Float64 allows no less. */
const LEAST_RELATIVE_TOLERANCE = 1e-14;
/** What a tolerance of Infinity stands for, as such a share. */
const FIRST_RELATIVE_TOLERANCE = 1e-3;

/** Roughly the L2 norm over the ball, from a few values. */
export function typicalNorm(f: ModelledFunction, frame: BallFrame): number {
  const { center, radius, dimension } = frame.ball;
  const nodes = center.map((x) => new Axis([x - radius / 2, x + radius / 2], [4]).nodes());
  const { midpoints, radii } = f.valuesAt(nodes, Infinity);
  const size = largestSize(midpoints.filter((_, at) => radii[at] < Infinity));
  return size * Math.sqrt(frame.magnification(dimension));
}

/** A tolerance that is finite, and that float64 can meet for a function of this size. */
export function workingTolerance(tolerance: number, size: number): number {
  if (tolerance === Infinity) return FIRST_RELATIVE_TOLERANCE * (size || 1);
  return Math.max(tolerance, LEAST_RELATIVE_TOLERANCE * size, 1e-100);
}

export interface BoxFit {
  readonly model: Model;
  readonly polynomial: BallPolynomial;
  /** Bounds on the function less the polynomial, over the box. */
  readonly errors: ByNorm<number>;
}

export class BoxFitter {
  private readonly modeller: Modeller;
  private readonly size: number;
  private best?: BoxFit;
  private isExhausted = false;

  constructor(
    f: ModelledFunction,
    private readonly frame: BallFrame,
    private readonly norm: Norm,
  ) {
    this.modeller = new Modeller(f, frame.box, { norm });
    this.size = typicalNorm(f, frame);
  }

  /** The best fit so far, after trying to meet the tolerance. */
  refine(effort: Effort): BoxFit {
    const { frame, norm, best } = this;
    const { deadline } = effort;
    const tolerance = workingTolerance(effort.tolerance, this.size);
    if (best && (best.errors[norm] <= tolerance || this.isExhausted)) return best;
    const model = this.modeller.refine({ tolerance: tolerance / 4, deadline, mostCells: MOST_CELLS[frame.dimension] });
    // The check costs the degree to the power d + 1, so the projection gets most of what the model leaves.
    const allowedLoss = Math.max(0.75 * (tolerance - model.error), model.error / 4);
    const polynomial = projection(model.polynomial, frame, norm, allowedLoss);
    const { l2, h1 } = distanceBetween(model, polynomial.onBox());
    const fit = { model, polynomial, errors: { l2: l2[1], h1: h1[1] } };
    // The tolerance was missed by far, so another try would find the same limit.
    this.isExhausted = fit.errors[norm] > 4 * tolerance && performance.now() < deadline;
    this.best = best && best.errors[norm] < fit.errors[norm] ? { ...best, model } : fit;
    return this.best;
  }
}
