// The majorant of a network can exceed its error many times. But if v is a better network with majorant b, the error
// of u lies within b of the distance from u to v, and that distance is easy to measure.
import type { Bracket, Estimator, Subject } from "./sampled/estimator.js";
import type { Evaluate } from "./sampled/residuals.js";

/** What is said of a network's H^1 error. */
export interface ErrorBound extends Bracket {
  readonly source: "residual" | "comparison";
}

export const fromResidual = (bound: Bracket): ErrorBound => ({ ...bound, lower: 0, source: "residual" });

/** A better network, against which others are measured. */
export class Yardstick {
  private readonly fields = new WeakMap<Float64Array, ReturnType<Evaluate>>();
  private ownBound?: ErrorBound;

  constructor(
    private readonly estimator: Estimator,
    private readonly subject: Subject,
  ) {}

  private readonly evaluate: Evaluate = (points) => {
    const field = this.fields.get(points) ?? this.subject.evaluate(points);
    this.fields.set(points, field);
    return field;
  };

  /** Its own majorant. */
  get bound(): ErrorBound {
    this.ownBound ??= fromResidual(this.estimator.bound({ ...this.subject, evaluate: this.evaluate }));
    return this.ownBound;
  }

  private difference(evaluate: Evaluate): Evaluate {
    return (points) => {
      const [own, other] = [this.evaluate(points), evaluate(points)];
      for (const part of ["value", "gradient"] as const) {
        const [from, taken] = [other[part], own[part]];
        for (let index = 0; index < from.length; index++) from[index] -= taken[index];
      }
      return other;
    };
  }

  roughDistance(evaluate: Evaluate): number {
    return this.estimator.roughNorm(this.difference(evaluate), this.subject.scales.size);
  }

  errorOf({ evaluate, scales }: Subject): ErrorBound {
    const own = this.bound;
    const distance = this.estimator.distance(this.difference(evaluate), [scales, this.subject.scales]);
    return {
      lower: Math.max(0, distance.lower - own.upper),
      upper: distance.upper + own.upper,
      rounding: distance.rounding + own.rounding,
      doubt: distance.doubt ?? own.doubt,
      source: "comparison",
    };
  }
}
