// How large the rules are on which the majorant is estimated. A size is a Gauss order or a number of Sobol points.
import type { RandomStream } from "../../../core/random.js";
import { type Domain, halfSides } from "../../../problems/domain.js";
import {
  type RuleSizes,
  type Rules,
  rulesOfSize,
  SCRAMBLINGS,
  sizeOn,
  usesGauss,
} from "../../../problems/quadrature-policy.js";

/** The size of rule that a function needs, and why no rule will do if none will. */
export interface Resolution {
  readonly size: number;
  readonly whyUnreliable?: string;
}

/** The data are sampled at least as finely as the residual of a fit with this many neurons. */
export const PILOT_NEURONS = 200;

const LARGEST: RuleSizes = { gaussOrders: [6000, 450, 56], sobolPoints: 2 ** 15 };
const FEWEST_SOBOL_POINTS = 2 ** 11;
/** The Gauss nodes along an axis for each degree of a fit's residual, in one, two and three dimensions. */
const NODES_PER_DEGREE = [2, 1.1, 0.9];

export const largestSize = (domain: Domain): number => sizeOn(domain, LARGEST);

export const largerSize = (domain: Domain, size: number): number =>
  Math.min(largestSize(domain), usesGauss(domain) ? Math.ceil(1.5 * size) : 2 * size);

/** The size at which points are closer than 1 / slope along each axis. */
export function sizeToResolve(domain: Domain, slopes: ArrayLike<number>): number {
  const turns = halfSides(domain).map((half, axis) => half * slopes[axis]);
  if (usesGauss(domain)) return Math.PI * (domain.kind === "ball" ? Math.hypot(...turns) : Math.max(...turns));
  return turns.reduce((cells, turn) => cells * Math.max(1, 2 * turn), 1) / SCRAMBLINGS;
}

/** The degree up to which there are about `count` monomials. */
export function degreeOf(dimension: number, count: number): number {
  let factorial = 1;
  for (let k = 2; k <= dimension; k++) factorial *= k;
  return (factorial * count) ** (1 / dimension);
}

/** The size for the residual of a fit with this many neurons, which oscillates like a polynomial with as many terms. */
export function sizeForFit(domain: Domain, neurons: number): number {
  const { dimension } = domain;
  if (!usesGauss(domain)) return FEWEST_SOBOL_POINTS;
  return Math.min(largestSize(domain) / 2, NODES_PER_DEGREE[dimension - 1] * degreeOf(dimension, neurons) + 4);
}

/** Rounds a size up to a whole one. Gauss orders are odd, so that no point is one of a fit, whose orders are even. */
export function wholeSize(domain: Domain, size: number): number {
  const whole = Math.ceil(size);
  return usesGauss(domain) && whole % 2 === 0 ? whole + 1 : whole;
}

export function oneRule(domain: Domain, size: number, stream: RandomStream): Rules {
  return rulesOfSize(domain, wholeSize(domain, size), stream);
}
