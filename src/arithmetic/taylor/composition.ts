// Applies an analytic function to a Taylor model.
import { asRightFactor } from "./accumulator.js";
import type { TaylorAlgebra } from "./algebra.js";
import { fixedToNumber, tooLarge } from "./coefficients.js";
import { PRECISION, Remainder, type Scalar, type TaylorModel, type Terms } from "./model.js";
import { type NaturalRange, rangeAround } from "./natural-range.js";
import { twoTo, up } from "./outward.js";
import type { FunctionSeries } from "./series.js";

const MOST_SERIES_TERMS = 32;

/** A model written as c + 2^exponent V + e, where V has no constant term and is of size about 1. */
interface Argument {
  readonly centre: bigint;
  readonly exponent: number;
  readonly variation: Terms;
  /** e is the sum of these two. */
  readonly shared: Terms;
  readonly rest: Remainder;
  /** The extent of e as a whole. */
  readonly remainder: Remainder;
  /** B and D bound 2^exponent V and its partial derivatives. */
  readonly B: number;
  readonly D: number;
  /** It holds every point between c and a value of the model. */
  readonly range: NaturalRange;
}

/** As `toSpliced`, whose result V8 stores as boxed numbers, which slows every loop that meets such a list. */
function without<Item>(list: readonly Item[], start: number, count: number): Item[] {
  const rest = list.slice();
  rest.splice(start, count);
  return rest;
}

/** A polynomial without its constant term, which stands at the index `at`; `size` bounds what is left. */
function withoutConstant({ ids, values, sizes, slope }: Terms, at: number, size: number): Terms {
  const width = values.length / ids.length;
  return {
    ids: without(ids, at, 1),
    values: without(values, at * width, width),
    sizes: without(sizes, at, 1),
    size,
    slope,
  };
}

export function argumentOf(algebra: TaylorAlgebra, a: TaylorModel): Argument {
  const { format, sums } = algebra;
  const { ids, values } = a.polynomial;
  const at = ids.indexOf(0);
  const centre = at < 0 ? 0n : format.toFixed(values, at);
  const size = algebra.centreOf(a.polynomial).variation;
  const rest = new Remainder().addScaled(1, a.rest).add(2 * twoTo(-format.scale), 0, PRECISION);
  // Any exponent is sound, so Math.log2 need not be accurate.
  const exponent = Math.max(-format.scale, Math.min(format.scale, Math.ceil(Math.log2(size))));
  const varying = at < 0 ? a.polynomial : withoutConstant(a.polynomial, at, size);
  const rounding = new Remainder();
  sums.addMultiple(algebra.powerOfTwo(-exponent), varying, rounding);
  const variation = sums.polynomial(0, rounding);
  rest.addScaled(twoTo(exponent), rounding);
  const remainder = algebra.remainderOf({ ...a, rest });
  const B = up(twoTo(exponent) * variation.size);
  const D = up(twoTo(exponent) * variation.slope);
  if (!(B + D + remainder.size + remainder.slope < Infinity)) throw tooLarge();
  const range = rangeAround(fixedToNumber(centre, format.scale), up(B + remainder.size));
  return { centre, exponent, variation, shared: a.shared, rest, remainder, B, D, range };
}

/** f^(k)(c) / k! * 2^(exponent k) for k = 0..order, and the same unscaled. The guard bits leave each within two units. */
function scaledSeries(algebra: TaylorAlgebra, f: FunctionSeries, { centre, exponent }: Argument, order: number) {
  const guard = 2 * order + 2 + order * Math.max(0, exponent);
  const raw = f.coefficients(centre << BigInt(guard), algebra.format.scale + guard, order);
  const scaled = (k: number, power: number) => algebra.fromFixed(raw[k] >> BigInt(guard - power), 2);
  return { terms: raw.map((_, k) => scaled(k, exponent * k)), unscaledTerm: (k: number) => scaled(k, 0) };
}

/** The sum of terms[k] V^k. What step k yields is multiplied by V^k, so it needs no degree above order - k. */
function horner(algebra: TaylorAlgebra, terms: readonly Scalar[], V: Terms, axis: number) {
  const { sums } = algebra;
  const factor = asRightFactor(V, algebra.monomials);
  let polynomial = algebra.noTerms;
  let rest = new Remainder();
  for (let k = terms.length - 1; k >= 0; k--) {
    const least = algebra.least / Math.max(V.size, 0.5) ** k;
    rest = new Remainder().addProduct(rest, V, rest.cause);
    sums.addProduct(polynomial, factor, algebra.order - k, least, axis, rest);
    sums.addMultiple(terms[k], algebra.one.polynomial, rest);
    polynomial = sums.polynomial(k === 0 ? least / 16 : 0, rest);
  }
  return { polynomial, rest };
}

/** The order K at which to cut the series, and the bound A_(K+1) B^(K+1) on its tail. See `compose` for the letters. */
function truncation(algebra: TaylorAlgebra, f: FunctionSeries, { range, B }: Argument, A1: number) {
  const mostOrder = Math.min(algebra.order, MOST_SERIES_TERMS);
  let order = 1;
  let tail = f.bound(range, 2, B);
  while (order < mostOrder && tail > algebra.least) {
    const next = f.bound(range, order + 2, B);
    const isPastSmallestTerm = next >= tail && tail < A1 * B;
    if (isPastSmallestTerm) break;
    tail = next;
    order++;
  }
  return { order, tail };
}

/**
 * f(c + U + e) = (the series at c in U, to order K) + f'(c) e + a remainder. With A_k a bound on |f^(k)| / k!, and
 * R and S the size and slope of e, that remainder has
 *   size  <= A_(K+1) B^(K+1) + 2 A_2 (B + R) R,
 *   slope <= (K+1) A_(K+1) B^K D + 2 A_2 (R D + (B + R) S).
 * No part is linear in the argument's variation, so the bound stays small after a gate multiplies it by 1/h^2.
 */
export function compose(algebra: TaylorAlgebra, f: FunctionSeries, argument: Argument): TaylorModel {
  const { variation, remainder, B, D, range } = argument;
  const { size: R, slope: S, cause } = remainder;
  const A1 = f.bound(range, 1, 1);
  const axis = algebra.mostVaryingAxis(variation);
  const causeOf = (size: number) => (size > algebra.least ? axis : PRECISION);

  const { order, tail } = truncation(algebra, f, argument, A1);
  const curvature = 2 * f.bound(range, 2, 1);
  const slopeChange = up(curvature * up(B + R));
  const neglected = new Remainder()
    .add(tail, (order + 1) * tail * up(D / B), causeOf(tail))
    .add(slopeChange * R, up(curvature * R) * D + slopeChange * S, cause);

  // Where the series does not pay, f(c) and the mean value theorem do.
  const byMeanValue = new Remainder().add(A1 * B, A1 * D, causeOf(A1 * B)).add(A1 * R, A1 * S, cause);
  const meanValueExtent = byMeanValue.size + byMeanValue.slope;
  if (!(meanValueExtent < Infinity)) throw tooLarge();
  if (byMeanValue.size < algebra.least / 16 || meanValueExtent < neglected.size + neglected.slope) {
    const { polynomial, rest } = horner(algebra, scaledSeries(algebra, f, argument, 0).terms, algebra.noTerms, axis);
    rest.add(Math.min(byMeanValue.size, f.oscillation ?? Infinity), byMeanValue.slope, byMeanValue.cause);
    return { polynomial, shared: algebra.noTerms, rest };
  }

  const { terms, unscaledTerm } = scaledSeries(algebra, f, argument, order);
  const derivative = unscaledTerm(1);
  const { polynomial, rest } = horner(algebra, terms, variation, axis);
  rest.addScaled(1, neglected).addScaled(derivative.size + derivative.error, argument.rest);
  algebra.sums.addMultiple(derivative, argument.shared, rest);
  return { polynomial, shared: algebra.collectShared(rest), rest };
}
