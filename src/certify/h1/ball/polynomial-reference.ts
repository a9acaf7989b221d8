// What the references on a ball share: v is one polynomial.
import { above, below } from "../../../arithmetic/taylor/outward.js";
import { valuesAtPoints } from "../box/point-values.js";
import { distanceBetween } from "../models/distance.js";
import type { Model } from "../models/model.js";
import type { Enclosure, ModelledFunction } from "../models/modelled-function.js";
import { raised, widenedNorm } from "../polynomials/rounding.js";
import { EnclosedTensor, productOf } from "../polynomials/tensor.js";
import type { ByNorm, Effort, PointValues, Reference, SolutionMeasures } from "../reference.js";
import type { BallFrame } from "./ball-frame.js";
import { BallPolynomial } from "./ball-polynomial.js";
import { type BoxFit, BoxFitter } from "./box-fit.js";
import { staircases } from "./staircase.js";

/** The staircases leave about this share of a norm in doubt. */
const STAIRCASE_GAP = 0.05;

const widened = (norms: ByNorm<Enclosure>, errors: ByNorm<number>): ByNorm<Enclosure> => ({
  l2: widenedNorm(norms.l2, errors.l2),
  h1: widenedNorm(norms.h1, errors.h1),
});

export abstract class PolynomialReference implements Reference {
  bound: ByNorm<number> = { l2: Infinity, h1: Infinity };
  protected v: BallPolynomial;
  private measured?: { v: BallPolynomial; norms: ByNorm<Enclosure>; integral: Enclosure };
  private readonly boxFitters = new WeakMap<ModelledFunction, { h1?: BoxFitter; l2?: BoxFitter }>();

  constructor(protected readonly frame: BallFrame) {
    this.v = BallPolynomial.truncating(frame, 0, new EnclosedTensor(frame.box.map(() => 1)));
  }

  abstract refine(effort: Effort): void;

  distanceFrom(f: ModelledFunction, effort: Effort): ByNorm<Enclosure> {
    const { model, polynomial, errors } = this.fitOf(f, effort);
    const distance = widened(polynomial.norms(this.v), errors);
    const lostByProjection = errors.h1 - model.errors.h1;
    const isRough = lostByProjection > Math.max(effort.tolerance, STAIRCASE_GAP * distance.h1[1]);
    return isRough && this.frame.dimension === 2 ? this.narrowedByStaircases(distance, model) : distance;
  }

  measures(): SolutionMeasures {
    const { v, frame, bound } = this;
    if (this.measured?.v !== v) {
      const rule = frame.inside(v.degree);
      this.measured = { v, norms: v.norms(), integral: rule.integral(v.valuesOn(rule.grid)) };
    }
    const [low, high] = this.measured.integral;
    const boxVolume = productOf(frame.box.map((side) => side[1] - side[0]));
    const error = raised(bound.l2 * Math.sqrt(boxVolume));
    return { ...widened(this.measured.norms, bound), integral: [below(low - error), above(high + error)] };
  }

  at(points: ArrayLike<number>): PointValues {
    return valuesAtPoints(this.v.onBox(), points, this.v.degree);
  }

  /** In H^1 if f has such a model, and otherwise in L2. */
  protected fitOf(f: ModelledFunction, effort: Effort): BoxFit {
    const fitters = this.boxFitters.get(f) ?? {};
    this.boxFitters.set(f, fitters);
    fitters.h1 ??= new BoxFitter(f, this.frame, "h1");
    const fit = fitters.h1.refine(effort);
    if (fit.errors.h1 < Infinity) return fit;
    fitters.l2 ??= new BoxFitter(f, this.frame, "l2");
    return fitters.l2.refine(effort);
  }

  /** No single polynomial is near a network with kinks, but its piecewise model can be compared with v directly. */
  private narrowedByStaircases(known: ByNorm<Enclosure>, model: Model): ByNorm<Enclosure> {
    const { inner, outer } = staircases(this.frame);
    const least = distanceBetween(model, this.v.onBox(), inner);
    const most = distanceBetween(model, this.v.onBox(), outer);
    const narrowed = (norm: keyof ByNorm<Enclosure>): Enclosure => [
      Math.max(known[norm][0], least[norm][0]),
      Math.min(known[norm][1], most[norm][1]),
    ];
    return { l2: narrowed("l2"), h1: narrowed("h1") };
  }
}
