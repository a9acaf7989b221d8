// Holds the majorant's quadratures to the time budget.
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import { SCRAMBLINGS, usesGauss } from "../../problems/quadrature-policy.js";
import { TimeIsUp } from "./linear-fit.js";
import { type Approximation, Estimator, type NormBracket, overflow } from "./sampled/estimator.js";
import type { NetworkScales } from "./sampled/network-resolution.js";
import type { Evaluate } from "./sampled/residuals.js";

/** What the figures that end a search cost, as a multiple of one rough bound. Each takes several rules. */
const FINAL_RULES = { gauss: 8, sobol: 4 * SCRAMBLINGS };
/** A budget that is too short for any fit still gets this long for a quadrature. */
const LEAST_MILLISECONDS = 1000;

export class TimedEstimator extends Estimator {
  /** The time that the final quadratures are expected to take. */
  reservedMilliseconds = 0;
  private deadline = Infinity;

  /** The deadline is a time by `performance.now()`. */
  setDeadline(deadline: number): void {
    this.deadline = Math.max(deadline, performance.now() + LEAST_MILLISECONDS);
  }

  get isLate(): boolean {
    return performance.now() > this.deadline;
  }

  override roughBound(evaluate: Evaluate, size: number): number {
    const started = performance.now();
    const bound = super.roughBound(evaluate, size);
    this.reservedMilliseconds = (performance.now() - started) * FINAL_RULES[usesGauss(this.domain) ? "gauss" : "sobol"];
    return bound;
  }

  override bound({ evaluate, scales }: Approximation): NormBracket {
    return this.inTime(
      () => super.bound({ evaluate: this.untilDeadline(evaluate), scales }),
      () => super.roughBound(evaluate, this.data.size),
      () => this.rounding(scales, this.data.size),
    );
  }

  override distance(difference: BatchEvaluator, both: readonly NetworkScales[]): NormBracket {
    return this.inTime(
      () => super.distance(this.untilDeadline(difference), both),
      () => this.roughNorm(difference, this.data.size),
      () => both.reduce((sum, scales) => sum + this.normRounding(scales), 0),
    );
  }

  private untilDeadline<Values>(evaluate: (points: Float64Array) => Values) {
    return (points: Float64Array) => {
      if (this.isLate) throw new TimeIsUp();
      return evaluate(points);
    };
  }

  /** The bracket or, if it is cut short, an unreliable figure from the smallest rule. */
  private inTime(bracket: () => NormBracket, onSmallestRule: () => number, roundingOf: () => number): NormBracket {
    try {
      return bracket();
    } catch (error) {
      if (!(error instanceof TimeIsUp)) throw error;
      const rounding = roundingOf();
      const upper = onSmallestRule() + rounding;
      if (!Number.isFinite(upper)) throw overflow();
      return { lower: 0, upper, rounding, whyUnreliable: "the time ran out before the quadrature was checked" };
    }
  }
}
