import { type Constants, majorant } from "../../../certify/h1/inequality.js";
import { constantsOf } from "../../../certify/problem/reaction.js";
import { InputError, quote } from "../../../core/input-error.js";
import { type RandomStream, randomStream } from "../../../core/random.js";
import { type Expression, variablesOf } from "../../../formula/expression.js";
import { toText } from "../../../formula/text.js";
import { normalNames } from "../../../formula/vocabulary.js";
import { onSphere } from "../../../problems/boundary-formulas.js";
import { type Domain, volume } from "../../../problems/domain.js";
import type { EllipticProblem, Problem } from "../../../problems/problem.js";
import { dataResolution, type Resolution } from "./data-resolution.js";
import type { NetworkScales } from "./network-resolution.js";
import { type Evaluate, LEAST_NORM, Residuals, type Sample, squaredNorm } from "./residuals.js";
import { largerSize, largestSize, oneRule, replicateSizes, usesGauss, withMargin } from "./rules.js";

/** A quantity between two estimates. Both have margins for quadrature and rounding. */
export interface Bracket {
  readonly lower: number;
  readonly upper: number;
  /** The part of `upper` that stands for rounding. */
  readonly rounding: number;
  /** Why the quadrature should not be trusted, if it should not. */
  readonly doubt?: string;
}

/** A function, and what is known of its steepness and rounding. */
export interface Subject {
  readonly evaluate: Evaluate;
  readonly scales: NetworkScales;
}

const MOST_DIMENSIONS = 100;
const KEPT_SAMPLES = 3;
/** Rules are refined while their margins differ by more than the first ratio, and distrusted past the second. */
const SPREAD = { refined: 1.25, distrusted: 2 };

export const overflow = () =>
  new InputError("the squares of the residuals overflow float64; rescale the problem or the network.");

/** On a sphere the normal is a function of the position, and a formula's derivatives must see that. */
function withoutNormals({ domain, boundary }: EllipticProblem): Expression {
  const normals = normalNames(domain.dimension);
  if (domain.kind === "ball") return onSphere(boundary.value, domain);
  if (boundary.kind === "neumann" || !variablesOf(boundary.value).some((name) => normals.includes(name))) {
    return boundary.value;
  }
  throw new InputError(
    `the error bound needs Dirichlet data that are continuous across edges, so on a box they may not use the normal, got ${quote(toText(boundary.value))}.`,
  );
}

/** Evaluates the majorant of one problem. It never sees the problem's `exact`. */
export class Estimator {
  readonly domain: Domain;
  readonly constants: Constants;
  readonly residuals: Residuals;
  readonly data: Resolution;
  private readonly stream: RandomStream;
  private readonly kept = new Map<number, Sample>();

  constructor(given: Problem, seed: number) {
    if (given.kind !== "elliptic")
      throw new InputError("expected an equation, with h and boundary data, got a regression.");
    const { domain, w, h, source } = given;
    if (domain.dimension > MOST_DIMENSIONS) {
      throw new InputError(`the error bound reaches ${MOST_DIMENSIONS} dimensions, got ${domain.dimension}.`);
    }
    const boundary = { kind: given.boundary.kind, value: withoutNormals(given) };
    const problem: EllipticProblem = { kind: "elliptic", domain, w, h, boundary, source };
    this.domain = domain;
    this.constants = constantsOf(problem);
    this.residuals = new Residuals(problem, this.constants);
    this.data = dataResolution(problem);
    this.stream = randomStream(seed, "majorant points");
  }

  private freshSample(size: number): Sample {
    return this.residuals.sample(oneRule(this.domain, size, this.stream));
  }

  private keptSample(size: number): Sample {
    const { kept } = this;
    const key = Math.ceil(size) | Number(usesGauss(this.domain));
    const sample = kept.get(key) ?? this.freshSample(key);
    kept.delete(key);
    kept.set(key, sample);
    if (kept.size > KEPT_SAMPLES) kept.delete([...kept.keys()][0]);
    return sample;
  }

  /** One rule, for comparing candidates. No fit uses it, and no figure that is reported rests on it alone. */
  private glanceAt(size: number): Sample {
    return this.keptSample(usesGauss(this.domain) ? Math.max(size, this.data.size) : size);
  }

  /** The majorant on one rule, with no margins. */
  roughBound(evaluate: Evaluate, size: number): number {
    const sums = this.residuals.integrals(this.glanceAt(size), evaluate);
    return majorant(this.constants, (combination) => Math.max(0, combination(sums)));
  }

  roughNorm(evaluate: Evaluate, size: number): number {
    return Math.sqrt(squaredNorm(this.glanceAt(size), evaluate));
  }

  /** What rounding adds to the majorant. */
  rounding(scales: NetworkScales, size: number): number {
    const sums = this.residuals.roundingIntegrals(this.glanceAt(size), scales);
    return LEAST_NORM + majorant(this.constants, (combination) => combination(sums));
  }

  /** What rounding adds to a function's H^1 norm. */
  normRounding({ noise, slope }: NetworkScales): number {
    return LEAST_NORM + noise * Math.hypot(1, slope) * Math.sqrt(volume(this.domain));
  }

  /** Measures on fresh rules, finer and finer until they agree. `combine` gives the quantity with one side's margins. */
  private settle<Sums>(
    needs: readonly Resolution[],
    rounding: number,
    measure: (sample: Sample) => Sums,
    combine: (replicates: Sums[], side: 1 | -1) => number,
  ): Bracket {
    const { domain } = this;
    const known = needs.find(({ doubt }) => doubt)?.doubt;
    for (let size = Math.max(...needs.map((need) => need.size)); ; size = largerSize(domain, size)) {
      // Scramblings are never reused, or a search would in the end pass by luck.
      const replicates = replicateSizes(domain, size).map((each) =>
        measure(usesGauss(domain) ? this.keptSample(each) : this.freshSample(each)),
      );
      const [lower, upper] = [combine(replicates, -1), combine(replicates, 1)];
      if (!Number.isFinite(upper + rounding)) throw overflow();
      const spread = upper / (lower + rounding);
      if (!known && spread > SPREAD.refined && size < largestSize(domain)) continue;
      const doubt = known ?? (spread > SPREAD.distrusted ? "the finest quadrature rules still disagree" : undefined);
      return { lower: Math.max(0, lower - rounding), upper: upper + rounding, rounding, doubt };
    }
  }

  /** The majorant of a smooth function: `upper` bounds its H^1 error. */
  bound({ evaluate, scales }: Subject): Bracket {
    const { residuals, domain } = this;
    return this.settle(
      [scales, this.data],
      this.rounding(scales, scales.size),
      (sample) => residuals.integrals(sample, evaluate),
      (replicates, side) =>
        majorant(this.constants, (combination) => withMargin(domain, replicates.map(combination), side)),
    );
  }

  /** The H^1 norm of the difference of two functions with these scales. */
  distance(difference: Evaluate, both: readonly NetworkScales[]): Bracket {
    const { domain } = this;
    return this.settle(
      both,
      both.reduce((sum, scales) => sum + this.normRounding(scales), 0),
      (sample) => squaredNorm(sample, difference),
      (replicates, side) => Math.sqrt(withMargin(domain, replicates, side)),
    );
  }
}
