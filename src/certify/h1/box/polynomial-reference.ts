// What follows for any reference that is a piecewise polynomial on a box, less some boxes.

import { above, below } from "../../../arithmetic/taylor/outward.js";
import { distanceBetween, type Norms, normsOf } from "../models/distance.js";
import { Modeller } from "../models/model.js";
import type { Enclosure, ModelledFunction } from "../models/modelled-function.js";
import type { Region } from "../parts/region.js";
import { commonRefinement } from "../polynomials/axis.js";
import { sidesAlong } from "../polynomials/cells.js";
import { integralOf } from "../polynomials/norms.js";
import { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { raised, widenedNorm } from "../polynomials/rounding.js";
import type { ByNorm, Effort, PointValues, Reference, SolutionMeasures } from "../reference.js";
import { valuesAtPoints } from "./point-values.js";
import { LEAST_TOLERANCE } from "./roughly-resolved.js";

export abstract class PolynomialReference implements Reference {
  bound: ByNorm<number> = { l2: Infinity, h1: Infinity };
  protected v: PiecewisePolynomial;
  private knownNorms?: Norms;
  private knownIntegral?: Enclosure;
  /** A function's model is kept, since the next tolerance builds on it. */
  private readonly modellers = new WeakMap<ModelledFunction, Modeller>();

  constructor(protected readonly region: Region) {
    this.v = PiecewisePolynomial.constant(region.box, 0);
  }

  abstract refine(effort: Effort): void;

  distanceFrom(f: ModelledFunction, { tolerance, deadline }: Effort): Norms {
    const { box, excluded } = this.region;
    const modeller = this.modellers.get(f) ?? new Modeller(f, box, { norm: "h1", excluded });
    this.modellers.set(f, modeller);
    return distanceBetween(modeller.refine({ tolerance: Math.max(tolerance, LEAST_TOLERANCE), deadline }), this.v);
  }

  measures(): SolutionMeasures {
    const { bound } = this;
    const { l2, h1 } = this.norms();
    const [low, high] = this.integral();
    const doubt = raised(bound.l2 * Math.sqrt(this.region.volume));
    return {
      l2: widenedNorm(l2, bound.l2),
      h1: widenedNorm(h1, bound.h1),
      integral: [below(low - doubt), above(high + doubt)],
    };
  }

  at(points: ArrayLike<number>): PointValues {
    return valuesAtPoints(this.v, points);
  }

  /** Those of v. */
  protected norms(): Norms {
    this.knownNorms ??= normsOf(this.v, this.region.excluded);
    return this.knownNorms;
  }

  private integral(): Enclosure {
    if (this.knownIntegral) return this.knownIntegral;
    const { v } = this;
    const { excluded } = this.region;
    const rules = v.axes.map((axis, i) => commonRefinement([axis], sidesAlong(excluded, i)));
    this.knownIntegral = integralOf(v.valuesOn(rules), rules, excluded);
    return this.knownIntegral;
  }

  /** Takes a new v if it is proved to be better. */
  protected offer(v: PiecewisePolynomial, bound: ByNorm<number>): void {
    const isBetter = bound.h1 < this.bound.h1 || (this.bound.h1 === Infinity && bound.l2 < this.bound.l2);
    if (!isBetter) return;
    this.v = v;
    this.bound = bound;
    this.knownNorms = undefined;
    this.knownIntegral = undefined;
  }
}
