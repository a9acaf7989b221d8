// Stands in for the majorant on problems that it does not cover. Its figure is the least-squares misfit on points that
// no fit has used, which ranks networks but bounds nothing.
import { type RandomStream, randomStream } from "../../../core/random.js";
import { sumOfSquares } from "../../../kernels/linear/vectors.js";
import { type Domain, volume } from "../../../problems/domain.js";
import { type BatchEvaluator, squaredH1Norm } from "../../../problems/h1-norm.js";
import { type EllipticProblem, whatIsNotPlain } from "../../../problems/problem.js";
import { meanOver } from "../../../problems/pure-neumann.js";
import { type Rules, rulesOn } from "../../../problems/quadrature-policy.js";
import { type Collocation, misfits } from "../collocation.js";
import { GeneralRows } from "../general-rows.js";
import { type Approximation, type NormBracket, normRounding, overflow, requireFewDimensions } from "./estimator.js";
import type { NetworkScales } from "./network-resolution.js";
import type { Evaluate } from "./residuals.js";
import { PILOT_NEURONS, type Resolution, sizeForFit, wholeSize } from "./rule-sizes.js";

export class MisfitEstimator {
  readonly domain: Domain;
  readonly data: Resolution;
  readonly rows: GeneralRows;
  /** Present if the solution is that of mean zero. */
  readonly meanOf?: ReturnType<typeof meanOver>;
  private readonly stream: RandomStream;
  private last?: { size: number; rules: Rules; rows: Collocation };

  constructor(
    private readonly problem: EllipticProblem,
    seed: number,
  ) {
    requireFewDimensions(problem.domain);
    this.domain = problem.domain;
    this.data = {
      size: sizeForFit(problem.domain, PILOT_NEURONS),
      whyUnreliable: `the majorant does not cover ${whatIsNotPlain(problem)}, so the figure is only the size of the residuals`,
    };
    this.rows = new GeneralRows(problem);
    if (problem.boundary.kind === "pure-neumann") this.meanOf = meanOver(problem.domain);
    this.stream = randomStream(seed, "majorant points");
  }

  private sample(wantedSize: number) {
    const size = wholeSize(this.domain, Math.max(wantedSize, this.data.size));
    if (this.last?.size === size) return this.last;
    const rules = rulesOn(this.problem, size, this.stream);
    this.last = { size, rules, rows: this.rows.on(rules) };
    return this.last;
  }

  roughBound(evaluate: Evaluate, size: number): number {
    const { rows } = this.sample(size);
    const mean = this.meanOf?.((points) => evaluate(points).value) ?? 0;
    return Math.sqrt(sumOfSquares(misfits(rows, evaluate(rows.points))) + volume(this.domain) * mean ** 2);
  }

  roughNorm(evaluate: BatchEvaluator, size: number): number {
    return Math.sqrt(squaredH1Norm(this.sample(size).rules.interior, evaluate));
  }

  /** The residual has one derivative more than the H^1 norm. */
  rounding(scales: NetworkScales): number {
    return this.normRounding(scales) * Math.hypot(1, scales.slope);
  }

  normRounding(scales: NetworkScales): number {
    return normRounding(this.domain, scales);
  }

  private unreliable(figure: number, rounding: number): NormBracket {
    if (!Number.isFinite(figure + rounding)) throw overflow();
    return { lower: 0, upper: figure + rounding, rounding, whyUnreliable: this.data.whyUnreliable };
  }

  bound({ evaluate, scales }: Approximation): NormBracket {
    return this.unreliable(this.roughBound(evaluate, scales.size), this.rounding(scales));
  }

  distance(difference: BatchEvaluator, both: readonly NetworkScales[]): NormBracket {
    const size = Math.max(...both.map((scales) => scales.size));
    const rounding = both.reduce((sum, scales) => sum + this.normRounding(scales), 0);
    return this.unreliable(this.roughNorm(difference, size), rounding);
  }
}
