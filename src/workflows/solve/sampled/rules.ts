// Rules on which the majorant is estimated, and the margin for their error.
// The size of a rule is its Gauss order up to three dimensions, and its number of Sobol points above.

import { halfSides } from "../../../certify/h1/constants.js";
import { sumOf } from "../../../core/arrays.js";
import type { RandomStream } from "../../../core/random.js";
import type { Domain } from "../../../problems/domain.js";
import {
  type BoundaryRule,
  gaussBoundary,
  gaussInterior,
  type Rule,
  sobolBoundary,
  sobolInterior,
} from "../../../problems/quadrature.js";

export interface Rules {
  readonly interior: Rule;
  readonly boundary: BoundaryRule;
}

const LARGEST_ORDERS = [6000, 450, 56];
const SOBOL = { fewest: 2 ** 11, most: 2 ** 15, scramblings: 8 };
/** Student's t with 7 degrees of freedom exceeds this with probability 0.0008. */
const STANDARD_ERRORS = 5;

export const usesGauss = ({ dimension }: Domain): boolean => dimension <= LARGEST_ORDERS.length;

export const largestSize = (domain: Domain): number =>
  usesGauss(domain) ? LARGEST_ORDERS[domain.dimension - 1] : SOBOL.most;

export const largerSize = (domain: Domain, size: number): number =>
  Math.min(largestSize(domain), usesGauss(domain) ? Math.ceil(1.5 * size) : 2 * size);

/** The size at which points are closer than 1 / slope along each axis. */
export function sizeToResolve(domain: Domain, slopes: ArrayLike<number>): number {
  const turns = halfSides(domain).map((half, axis) => half * slopes[axis]);
  if (usesGauss(domain)) return Math.PI * (domain.kind === "ball" ? Math.hypot(...turns) : Math.max(...turns));
  return turns.reduce((cells, turn) => cells * Math.max(1, 2 * turn), 1) / SOBOL.scramblings;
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
  if (!usesGauss(domain)) return SOBOL.fewest;
  return Math.min(largestSize(domain) / 2, [2, 1.1, 0.9][dimension - 1] * degreeOf(dimension, neurons) + 4);
}

/** Odd orders, so that no point is one of a fit, whose orders are even. */
function gaussRules(domain: Domain, size: number): Rules {
  const order = Math.ceil(size) | 1;
  return { interior: gaussInterior(domain, order), boundary: gaussBoundary(domain, order) };
}

export function oneRule(domain: Domain, size: number, stream: RandomStream): Rules {
  if (usesGauss(domain)) return gaussRules(domain, size);
  return { interior: sobolInterior(domain, size, stream), boundary: sobolBoundary(domain, size, stream) };
}

/** The sizes of the rules whose disagreement measures the quadrature's error: two orders, or eight scramblings. */
export const replicateSizes = (domain: Domain, size: number): number[] =>
  usesGauss(domain) ? [size, 1.2 * size + 2] : new Array(SOBOL.scramblings).fill(size);

/** An integral that cannot be negative, from its values on the replicates: above (side 1) or below it (side -1). */
export function withMargin(domain: Domain, values: readonly number[], side: 1 | -1): number {
  const mean = sumOf(values) / values.length;
  const scatter = Math.hypot(...values.map((value) => value - mean));
  const margin = usesGauss(domain)
    ? 1.5 * Math.abs(values[0] - values[1])
    : (STANDARD_ERRORS * scatter) / Math.sqrt(values.length * (values.length - 1));
  // Replicates can agree by chance, so the margin is never less than one part in a hundred.
  return Math.max(0, mean + side * (margin + mean / 100));
}
