// How an integral over a domain is estimated: by Gauss rules up to three dimensions and by scrambled Sobol points in
// more, refined until several rules agree. The "size" of a rule is its Gauss order, or its number of Sobol points.
// Each caller chooses its own sizes, so that no fit is judged on the points that it was made on.
import { sumOf } from "../core/arrays.js";
import type { RandomStream } from "../core/random.js";
import { cutOf } from "./boundary.js";
import type { Domain } from "./domain.js";
import type { EllipticProblem } from "./problem.js";
import {
  type BoundaryRule,
  gaussBoundary,
  gaussInterior,
  gaussOnSides,
  type Rule,
  sobolBoundary,
  sobolInterior,
} from "./quadrature.js";

export interface Rules {
  readonly interior: Rule;
  readonly boundary: BoundaryRule;
}

/** The size of a rule, for every dimension. */
export interface RuleSizes {
  /** In one, two and three dimensions. */
  readonly gaussOrders: readonly [number, number, number];
  readonly sobolPoints: number;
}

/** Estimates of a quantity from below and from above. They are sampled, so neither is a bound. */
export interface Bracket {
  readonly lower: number;
  readonly upper: number;
}

const MOST_GAUSS_DIMENSIONS = 3;
/** How many independent scramblings of the Sobol points go into one estimate. */
export const SCRAMBLINGS = 8;
/** Student's t with 7 degrees of freedom exceeds this with probability 0.0008. */
const STANDARD_ERRORS = 5;
/** The margin of a Gauss rule, as a multiple of its difference from another order. */
const GAUSS_MARGIN = 1.5;

export function usesGauss({ dimension }: Domain): boolean {
  return dimension <= MOST_GAUSS_DIMENSIONS;
}

export function sizeOn(domain: Domain, { gaussOrders, sobolPoints }: RuleSizes): number {
  return usesGauss(domain) ? gaussOrders[domain.dimension - 1] : sobolPoints;
}

/** The stream scrambles Sobol points. Gauss rules take nothing from it. */
export function interiorRule(domain: Domain, size: number, stream: RandomStream): Rule {
  return usesGauss(domain) ? gaussInterior(domain, size) : sobolInterior(domain, size, stream);
}

/** A rule for the domain and one for its boundary. */
export function rulesOfSize(domain: Domain, size: number, stream: RandomStream): Rules {
  return {
    interior: interiorRule(domain, size, stream),
    boundary: usesGauss(domain) ? gaussBoundary(domain, size) : sobolBoundary(domain, size, stream),
  };
}

/** A Gauss rule for a problem's boundary, which breaks wherever the condition changes. */
export function gaussByCondition(
  { domain, boundary }: Pick<EllipticProblem, "domain" | "boundary">,
  order: number,
): BoundaryRule {
  if (domain.kind === "ball") return gaussBoundary(domain, order);
  return gaussOnSides(domain, cutOf(domain, boundary).pieces, order);
}

/** As `rulesOfSize`, for the data of a problem. */
export function rulesOn(problem: EllipticProblem, size: number, stream: RandomStream): Rules {
  const { domain } = problem;
  if (!usesGauss(domain)) return rulesOfSize(domain, size, stream);
  return { interior: gaussInterior(domain, size), boundary: gaussByCondition(problem, size) };
}

export interface Refinement<Sums> {
  readonly firstSize: number;
  /** The higher order with which a Gauss rule is compared. */
  comparedOrder(order: number): number;
  /** Integrates on a rule of this size. Sobol points must be scrambled anew in each call. */
  measure(size: number): Sums;
  /** The size to go on with, or undefined if these replicates agree well enough or no larger rule is affordable. */
  nextSize(size: number, replicates: readonly Sums[]): number | undefined;
}

/**
 * Measures on larger and larger rules, and returns the replicates of the last size. Their disagreement shows the
 * quadrature's error: they are two Gauss orders, the lower one first, or else independent scramblings.
 */
export function refine<Sums>(domain: Domain, refinement: Refinement<Sums>): Sums[] {
  const { comparedOrder, measure, nextSize } = refinement;
  const sumsByOrder = new Map<number, Sums>();

  function measureOnce(order: number): Sums {
    const sums = sumsByOrder.get(order) ?? measure(order);
    sumsByOrder.set(order, sums);
    return sums;
  }

  let size = refinement.firstSize;
  for (;;) {
    const replicates = usesGauss(domain)
      ? [measureOnce(size), measureOnce(comparedOrder(size))]
      : Array.from({ length: SCRAMBLINGS }, () => measure(size));
    const next = nextSize(size, replicates);
    if (next === undefined) return replicates;
    size = next;
  }
}

/** Brackets an integral that cannot be negative, from its values on the replicates that `refine` makes. */
export function bracketOf(domain: Domain, values: readonly number[]): Bracket {
  const mean = sumOf(values) / values.length;
  const scatter = Math.hypot(...values.map((value) => value - mean));
  const disagreement = usesGauss(domain)
    ? GAUSS_MARGIN * Math.abs(values[0] - values[1])
    : (STANDARD_ERRORS * scatter) / Math.sqrt(values.length * (values.length - 1));
  // Replicates can agree by chance, so the margin is never less than one part in a hundred.
  const margin = disagreement + mean / 100;
  return { lower: Math.max(0, mean - margin), upper: Math.max(0, mean + margin) };
}
