import { asFactor } from "./accumulator.js";
import type { TaylorAlgebra } from "./algebra.js";
import { fixedToNumber, tooLarge } from "./coefficients.js";
import { PRECISION, Remainder, type Scalar, type TaylorModel, type Terms } from "./model.js";
import { type NaturalRange, rangeAround } from "./natural-range.js";
import { twoTo, up } from "./outward.js";
import type { FunctionSeries } from "./series.js";

const MOST_SERIES_TERMS = 32;

/** A model written as c + 2^twos V + e, where V has no constant term and is of size about 1. */
interface Argument {
  readonly centre: bigint;
  readonly twos: number;
  readonly variation: Terms;
  /** e is the sum of these two. */
  readonly shared: Terms;
  readonly rest: Remainder;
  readonly remainder: Remainder;
  /** B and D bound 2^twos V and its partial derivatives. */
  readonly B: number;
  readonly D: number;
  /** It holds c plus any part of the rest. */
  readonly range: NaturalRange;
}

export function argumentOf(algebra: TaylorAlgebra, a: TaylorModel): Argument {
  const { format, sums } = algebra;
  const { ids, values, sizes, slope } = a.polynomial;
  const at = ids.indexOf(0);
  const centre = at < 0 ? 0n : format.toFixed(values, at);
  const { reach } = algebra.centreOf(a.polynomial);
  const rest = new Remainder().addScaled(1, a.rest).add(2 * twoTo(-format.scale), 0, PRECISION);
  // Any exponent is sound, so Math.log2 need not be accurate.
  const twos = Math.max(-format.scale, Math.min(format.scale, Math.ceil(Math.log2(reach))));
  const width = values.length / ids.length;
  const varying =
    at < 0
      ? a.polynomial
      : { ids: ids.toSpliced(at, 1), values: values.toSpliced(at * width, width), sizes, size: reach, slope };
  const rounding = new Remainder();
  sums.addMultiple(algebra.powerOfTwo(-twos), varying, rounding);
  const variation = sums.polynomial(0, rounding);
  rest.addScaled(twoTo(twos), rounding);
  const remainder = algebra.remainderOf({ ...a, rest });
  const B = up(twoTo(twos) * variation.size);
  const D = up(twoTo(twos) * variation.slope);
  if (!(B + D + remainder.size + remainder.slope < Infinity)) throw tooLarge();
  const range = rangeAround(fixedToNumber(centre, format.scale), up(B + remainder.size));
  return { centre, twos, variation, shared: a.shared, rest, remainder, B, D, range };
}

/** f^(k)(c) / k! * 2^(twos k) for k = 0..order, and f'(c). The guard bits leave each within two units. */
function scaledSeries(algebra: TaylorAlgebra, f: FunctionSeries, { centre, twos }: Argument, order: number) {
  const guard = 2 * order + 2 + order * Math.max(0, twos);
  const raw = f.coefficients(centre << BigInt(guard), algebra.format.scale + guard, order);
  const scaled = (k: number, power: number) => algebra.fromFixed(raw[k] >> BigInt(guard - power), 2);
  return { terms: raw.map((_, k) => scaled(k, twos * k)), derivative: order > 0 ? scaled(1, 0) : undefined };
}

/** The sum of terms[k] V^k. What step k yields is multiplied by V^k, so it needs no degree above order - k. */
function horner(algebra: TaylorAlgebra, terms: readonly Scalar[], V: Terms, axis: number) {
  const { sums } = algebra;
  const factor = asFactor(V, algebra.monomials);
  let polynomial = algebra.nothing;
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
  const reach = up(B + R);
  const A1 = f.bound(range, 1, 1);
  const axis = algebra.busiestAxis(variation);
  const blame = (size: number) => (size > algebra.least ? axis : PRECISION);

  let order = 1;
  let tail = f.bound(range, 2, B);
  for (const most = Math.min(algebra.order, MOST_SERIES_TERMS); order < most && tail > algebra.least; order++) {
    const next = f.bound(range, order + 2, B);
    if (next >= tail && tail < A1 * B) break;
    tail = next;
  }
  const curvature = 2 * f.bound(range, 2, 1);
  const bend = up(curvature * reach);
  const neglected = new Remainder()
    .add(tail, (order + 1) * tail * up(D / B), blame(tail))
    .add(bend * R, up(curvature * R) * D + bend * S, cause);

  // Where the series does not pay, f(c) and the mean value theorem do.
  const plain = new Remainder().add(A1 * B, A1 * D, blame(A1 * B)).add(A1 * R, A1 * S, cause);
  if (!(plain.size + plain.slope < Infinity)) throw tooLarge();
  const isPlain = plain.size < algebra.least / 16 || plain.size + plain.slope < neglected.size + neglected.slope;
  const { terms, derivative } = scaledSeries(algebra, f, argument, isPlain ? 0 : order);
  const { polynomial, rest } = horner(algebra, terms, isPlain ? algebra.nothing : variation, axis);
  if (!derivative) {
    rest.add(Math.min(plain.size, f.spread ?? Infinity), plain.slope, plain.cause);
    return { polynomial, shared: algebra.nothing, rest };
  }
  rest.addScaled(1, neglected).addScaled(derivative.size + derivative.error, argument.rest);
  algebra.sums.addMultiple(derivative, argument.shared, rest);
  return { polynomial, shared: algebra.collectShared(rest), rest };
}
