// Evaluates the majorant, and the H^1 distance of two functions, by quadrature. Its figures are estimates, with
// margins for the quadrature's error and for rounding. A quadrature that passes the deadline is cut short.
import { type Constants, majorant } from "../../../certify/h1/inequality.js";
import { majorantConstants } from "../../../certify/problem/reaction.js";
import { whyDataAreUnseen } from "../../../certify/problem/sampled-ranges.js";
import { InputError, quote } from "../../../core/input-error.js";
import { type RandomStream, randomStream } from "../../../core/random.js";
import { type Expression, variablesOf } from "../../../formula/expression.js";
import { toText } from "../../../formula/text.js";
import { normalNames } from "../../../formula/vocabulary.js";
import { onSphere } from "../../../problems/boundary-formulas.js";
import { type Domain, volume } from "../../../problems/domain.js";
import { type BatchEvaluator, squaredH1Norm } from "../../../problems/h1-norm.js";
import { type EllipticProblem, isPlain, type PlainProblem, whatIsNotPlain } from "../../../problems/problem.js";
import { type Bracket, bracketOf, refine, SCRAMBLINGS, usesGauss } from "../../../problems/quadrature-policy.js";
import { TimeIsUp } from "../time-is-up.js";
import type { NetworkScales } from "./network-resolution.js";
import { type Evaluate, LEAST_NORM, Residuals, type Sample } from "./residuals.js";
import {
  largerSize,
  largestSize,
  oneRule,
  PILOT_NEURONS,
  type Resolution,
  sizeForFit,
  wholeSize,
} from "./rule-sizes.js";

/** A bracket on a norm. Its ends have margins for rounding as well as for quadrature. */
export interface NormBracket extends Bracket {
  /** The part of `upper` that stands for rounding. */
  readonly rounding: number;
  /** Why the quadrature should not be trusted, if it should not. */
  readonly whyUnreliable?: string;
}

/** An approximate solution, and what is known of its steepness and rounding. */
export interface Approximation {
  readonly evaluate: Evaluate;
  readonly scales: NetworkScales;
}

const MOST_DIMENSIONS = 100;
const RECENT_SAMPLES = 3;
/** Rules are refined until the ends of a bracket are within the first ratio. Past the second it is unreliable. */
const END_RATIO = { wanted: 1.25, reliable: 2 };
/** What the figures that end a search cost, as a multiple of one rough bound. Each takes several rules. */
const FINAL_RULES = { gauss: 8, sobol: 4 * SCRAMBLINGS };
/** A budget that is too short for any fit still gets this long for a quadrature. */
const LEAST_MILLISECONDS = 1000;

export const overflow = () =>
  new InputError("the squares of the residuals overflow float64; rescale the problem or the network.");

/**
 * The boundary data, fit to be differentiated. On a sphere the normal is a function of the position, so it is put in.
 * On a box it jumps at the edges, so Dirichlet data may not use it.
 */
function differentiableBoundaryData({ domain, boundary }: PlainProblem): Expression {
  const normals = normalNames(domain.dimension);
  if (domain.kind === "ball") return onSphere(boundary.value, domain);
  if (boundary.kind === "neumann" || !variablesOf(boundary.value).some((name) => normals.includes(name))) {
    return boundary.value;
  }
  throw new InputError(
    `the majorant needs Dirichlet data that are continuous across edges, so on a box they may not use the normal, got ${quote(toText(boundary.value))}.`,
  );
}

export function normRounding(domain: Domain, { noise, slope }: NetworkScales): number {
  return LEAST_NORM + noise * Math.hypot(1, slope) * Math.sqrt(volume(domain));
}

export function requireFewDimensions({ dimension }: Domain): void {
  if (dimension <= MOST_DIMENSIONS) return;
  throw new InputError(`the estimate reaches ${MOST_DIMENSIONS} dimensions, got ${dimension}.`);
}

/** The smallest rule that any figure uses, and whether its points see the data. */
function dataResolution(problem: PlainProblem): Resolution {
  const { domain } = problem;
  const size = sizeForFit(domain, PILOT_NEURONS);
  const { interior, boundary } = oneRule(domain, size, randomStream(0, "resolution points"));
  const samples = { interior: interior.points, boundary };
  return { size, whyUnreliable: whyDataAreUnseen(problem, samples) };
}

/** What stands in for a bracket that the deadline has cut short. */
function cutShort(onSmallestRule: number, rounding: number): NormBracket {
  const upper = onSmallestRule + rounding;
  if (!Number.isFinite(upper)) throw overflow();
  return { lower: 0, upper, rounding, whyUnreliable: "the time ran out before the quadrature was checked" };
}

/** Evaluates the majorant of one problem. It never sees the problem's `exact`. */
export class Estimator {
  readonly problem: PlainProblem;
  readonly domain: Domain;
  readonly constants: Constants;
  readonly residuals: Residuals;
  /** The size of rule that the problem's data need. */
  readonly data: Resolution;
  /** The time that the final quadratures are expected to take. */
  reservedMilliseconds = 0;
  private deadline = Infinity;
  private readonly stream: RandomStream;
  /** By size, from the least recently used to the most. */
  private readonly recentSamples = new Map<number, Sample>();

  constructor(given: EllipticProblem, seed: number) {
    if (!isPlain(given)) throw new InputError(`the majorant does not cover ${whatIsNotPlain(given)}.`);
    const { domain, w, h, source } = given;
    requireFewDimensions(domain);
    const boundary = { kind: given.boundary.kind, value: differentiableBoundaryData(given) };
    const problem: PlainProblem = { kind: "elliptic", domain, w, h, boundary, source };
    this.problem = problem;
    this.domain = domain;
    this.constants = majorantConstants(problem);
    this.residuals = new Residuals(problem, this.constants);
    this.data = dataResolution(problem);
    this.stream = randomStream(seed, "majorant points");
  }

  /** The deadline is a time by `performance.now()`. */
  setDeadline(deadline: number): void {
    this.deadline = Math.max(deadline, performance.now() + LEAST_MILLISECONDS);
  }

  get isLate(): boolean {
    return performance.now() > this.deadline;
  }

  /** A new rule, with the problem's data at its points. */
  private freshSample(size: number): Sample {
    return this.residuals.sample(oneRule(this.domain, size, this.stream));
  }

  /** The same, but it reuses a recent sample of this size. */
  private recentSample(wantedSize: number): Sample {
    const { recentSamples } = this;
    const size = wholeSize(this.domain, wantedSize);
    const sample = recentSamples.get(size) ?? this.freshSample(size);
    // Deleting first moves it to the end of the map's order.
    recentSamples.delete(size);
    recentSamples.set(size, sample);
    if (recentSamples.size > RECENT_SAMPLES) {
      const [oldest] = recentSamples.keys();
      recentSamples.delete(oldest);
    }
    return sample;
  }

  /** One rule, for comparing candidates. No fit uses it, and no figure that is reported rests on it alone. */
  private roughSample(size: number): Sample {
    return this.recentSample(usesGauss(this.domain) ? Math.max(size, this.data.size) : size);
  }

  private majorantOnOneRule(evaluate: Evaluate, size: number): number {
    const sums = this.residuals.integrals(this.roughSample(size), evaluate);
    return majorant(this.constants, (combination) => Math.max(0, combination(sums)));
  }

  /** The majorant on one rule, with no margins. The time that it takes sets `reservedMilliseconds`. */
  roughBound(evaluate: Evaluate, size: number): number {
    const started = performance.now();
    const bound = this.majorantOnOneRule(evaluate, size);
    this.reservedMilliseconds = (performance.now() - started) * FINAL_RULES[usesGauss(this.domain) ? "gauss" : "sobol"];
    return bound;
  }

  /** The H^1 norm on one rule, with no margins. */
  roughNorm(evaluate: BatchEvaluator, size: number): number {
    return Math.sqrt(squaredH1Norm(this.roughSample(size).interior, evaluate));
  }

  /** What rounding adds to the majorant. */
  rounding(scales: NetworkScales, size: number): number {
    const sums = this.residuals.roundingIntegrals(this.roughSample(size), scales);
    return LEAST_NORM + majorant(this.constants, (combination) => combination(sums));
  }

  /** What rounding adds to a function's H^1 norm. */
  normRounding(scales: NetworkScales): number {
    return normRounding(this.domain, scales);
  }

  /**
   * Brackets a norm on finer and finer rules, from the size that all of `needs` ask for. `measure` gives the integrals
   * on one rule, and `endFrom` turns those of several rules into one end of the bracket, before rounding.
   */
  private refinedBracket<Sums>(
    needs: readonly Resolution[],
    rounding: number,
    measure: (sample: Sample) => Sums,
    endFrom: (replicates: readonly Sums[], end: keyof Bracket) => number,
  ): NormBracket {
    const { domain } = this;
    const unresolved = needs.find((need) => need.whyUnreliable)?.whyUnreliable;

    function endsOf(replicates: readonly Sums[]) {
      const lower = endFrom(replicates, "lower");
      const upper = endFrom(replicates, "upper");
      if (!Number.isFinite(upper + rounding)) throw overflow();
      return { lower, upper, ratio: upper / (lower + rounding) };
    }

    const finest = refine<Sums>(domain, {
      firstSize: Math.max(...needs.map((need) => need.size)),
      comparedOrder: (order) => 1.2 * order + 2,
      // Scramblings are never reused, or a search would in the end pass by luck.
      measure: (size) => measure(usesGauss(domain) ? this.recentSample(size) : this.freshSample(size)),
      nextSize(size, replicates) {
        if (unresolved || size >= largestSize(domain)) return undefined;
        return endsOf(replicates).ratio > END_RATIO.wanted ? largerSize(domain, size) : undefined;
      },
    });
    const { lower, upper, ratio } = endsOf(finest);
    const disagreement = ratio > END_RATIO.reliable ? "the finest quadrature rules still disagree" : undefined;
    return {
      lower: Math.max(0, lower - rounding),
      upper: upper + rounding,
      rounding,
      whyUnreliable: unresolved ?? disagreement,
    };
  }

  private untilDeadline<Values>(evaluate: (points: Float64Array) => Values) {
    return (points: Float64Array) => {
      if (this.isLate) throw new TimeIsUp();
      return evaluate(points);
    };
  }

  /** The majorant of a smooth function: `upper` estimates its H^1 error from above. */
  bound({ evaluate, scales }: Approximation): NormBracket {
    const { residuals, domain, constants, data } = this;
    try {
      return this.refinedBracket(
        [scales, data],
        this.rounding(scales, scales.size),
        (sample) => residuals.integrals(sample, this.untilDeadline(evaluate)),
        (replicates, end) => majorant(constants, (combination) => bracketOf(domain, replicates.map(combination))[end]),
      );
    } catch (error) {
      if (!(error instanceof TimeIsUp)) throw error;
      return cutShort(this.majorantOnOneRule(evaluate, data.size), this.rounding(scales, data.size));
    }
  }

  /** The H^1 norm of the difference of two functions with these scales. */
  distance(difference: BatchEvaluator, both: readonly NetworkScales[]): NormBracket {
    const rounding = both.reduce((sum, scales) => sum + this.normRounding(scales), 0);
    try {
      return this.refinedBracket(
        both,
        rounding,
        (sample) => squaredH1Norm(sample.interior, this.untilDeadline(difference)),
        (replicates, end) => Math.sqrt(bracketOf(this.domain, replicates)[end]),
      );
    } catch (error) {
      if (!(error instanceof TimeIsUp)) throw error;
      return cutShort(this.roughNorm(difference, this.data.size), rounding);
    }
  }
}
