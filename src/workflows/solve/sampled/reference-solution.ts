// The majorant of a network can exceed its error many times. But if v is a better network with majorant b, the error
// of u lies within b of the distance from u to v, and that distance is easy to measure.

import type { Field } from "../../../problems/data.js";
import { type BatchEvaluator, difference } from "../../../problems/h1-norm.js";
import type { Approximation, Estimator, NormBracket } from "./estimator.js";
import type { MisfitEstimator } from "./misfit-estimator.js";
import type { Evaluate } from "./residuals.js";

/** What is said of a network's H^1 error. */
export interface ErrorBound extends NormBracket {
  readonly source: "residual" | "comparison";
}

/** A majorant says nothing of how small the error is. */
export const fromResidual = (majorant: NormBracket): ErrorBound => ({ ...majorant, lower: 0, source: "residual" });

/** The better network v, against which others are measured. */
export class ReferenceSolution {
  /** Many networks are compared on the same few rules, so its field on each is kept. */
  private readonly fields = new WeakMap<Float64Array, Field>();
  private ownBound?: ErrorBound;

  constructor(
    private readonly estimator: Estimator | MisfitEstimator,
    private readonly network: Approximation,
  ) {}

  private readonly evaluate: Evaluate = (points) => {
    const field = this.fields.get(points) ?? this.network.evaluate(points);
    this.fields.set(points, field);
    return field;
  };

  /** Its own majorant. */
  get bound(): ErrorBound {
    this.ownBound ??= fromResidual(this.estimator.bound({ evaluate: this.evaluate, scales: this.network.scales }));
    return this.ownBound;
  }

  private differenceTo(other: Evaluate): BatchEvaluator {
    return (points) => difference(other(points), this.evaluate(points));
  }

  /** The H^1 distance on one rule, with no margins. */
  roughDistance(other: Evaluate): number {
    return this.estimator.roughNorm(this.differenceTo(other), this.network.scales.size);
  }

  errorOf({ evaluate, scales }: Approximation): ErrorBound {
    const own = this.bound;
    const distance = this.estimator.distance(this.differenceTo(evaluate), [scales, this.network.scales]);
    return {
      lower: Math.max(0, distance.lower - own.upper),
      upper: distance.upper + own.upper,
      rounding: distance.rounding + own.rounding,
      whyUnreliable: distance.whyUnreliable ?? own.whyUnreliable,
      source: "comparison",
    };
  }
}
