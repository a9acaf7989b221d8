import type { Domain } from "../../problems/domain.js";
import { usesGauss } from "../../problems/quadrature-policy.js";
import { Frame } from "./ridge-sum.js";
import { degreeOf } from "./sampled/rule-sizes.js";

/** The natural logarithm of the cancellation that a fit in float64 can bear. */
const CANCELLATION = 32;
/** Flatter neurons gain little and need far larger coefficients, except where only low degrees can be afforded. */
const LEAST_SLOPE = { fewDimensions: 0.3, many: 0.002 };

/**
 * The slope, in the domain's frame, for so many neurons under a ridge that is `ridgeFactor` times their rounding.
 * The Chebyshev coefficients of tanh(s x) fall like exp(-n asinh(pi / 2s)). The best slope is the flattest at which
 * those of the highest degree that so many neurons can span still stand clear of the ridge.
 */
export function flattestSlope(domain: Domain, count: number, ridgeFactor: number): number {
  const { dimension } = domain;
  const lostToPlace = Math.log1p(new Frame(domain).remoteness / Math.sqrt(count));
  const cancellation = Math.max(CANCELLATION / 4, CANCELLATION - Math.log(ridgeFactor) - lostToPlace);
  // The count of monomials of degree n is nearer (n + d/2)^d / d! than n^d / d!, which shows in many dimensions.
  const degree = Math.max(1, degreeOf(dimension, count) - Math.max(0, dimension / 2 - 2));
  const least = usesGauss(domain) ? LEAST_SLOPE.fewDimensions : LEAST_SLOPE.many;
  return Math.max(least, Math.PI / 2 / Math.sinh(cancellation / degree));
}
