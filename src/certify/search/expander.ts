import type { TaylorAlgebra } from "../../arithmetic/taylor/algebra.js";
import { MOST_BITS, nextFormatLimit } from "../../arithmetic/taylor/formats.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import { Monomials } from "../../arithmetic/taylor/monomials.js";
import { type Side, TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import type { ObjectiveKind } from "./assessment.js";
import type { ModelFunction } from "./formula-model.js";

/** A function to be maximised over a box. */
export interface ExpandedFunction {
  readonly dimension: number;
  readonly objective: ObjectiveKind;
  readonly prepare: (arithmetic: TaylorArithmetic) => ModelFunction;
}

/** The monomials of degree up to `order`. */
function termCount(dimension: number, order: number): number {
  let count = 1;
  for (let k = 1; k <= order; k++) count = (count * (dimension + k)) / k;
  return count;
}

/** The highest order, up to `highest`, whose dense polynomials have at most `terms` terms. */
export function orderWithin(dimension: number, terms: number, highest: number): number {
  let order = 1;
  while (order < highest && termCount(dimension, order + 1) <= terms) order++;
  return order;
}

interface Prepared {
  readonly arithmetic: TaylorArithmetic;
  readonly apply: ModelFunction;
}

/** Makes Taylor models of a function, at a precision and an order that only ever rise. */
export class Expander {
  private readonly monomials: Monomials;
  private prepared?: Prepared;

  constructor(
    private readonly expanded: ExpandedFunction,
    public bits: number,
    public order: number,
    private readonly guardBits = 0,
  ) {
    this.bits = Math.min(MOST_BITS, Math.ceil(bits));
    this.monomials = new Monomials(expanded.dimension);
  }

  expand(sides: readonly Side[]): { algebra: TaylorAlgebra; model: TaylorModel } {
    const { arithmetic, apply } = this.prepare();
    return { algebra: arithmetic.algebra, model: apply(arithmetic.variables(sides)) };
  }

  /** The function is compiled again only when the precision or the order has changed. */
  private prepare(): Prepared {
    const { prepared, expanded, bits, order } = this;
    if (prepared?.arithmetic.algebra.bits === bits && prepared.arithmetic.algebra.order === order) return prepared;
    const withSlopes = expanded.objective === "norm";
    const arithmetic = new TaylorArithmetic(this.monomials, bits, order, withSlopes, this.guardBits);
    this.prepared = { arithmetic, apply: expanded.prepare(arithmetic) };
    return this.prepared;
  }

  /** Adds the bits that would shrink a remainder by `factor`, or a fair step if that is unknown. False at the limit. */
  raisePrecision(factor: number): boolean {
    const { bits } = this;
    const isKnown = factor > 0 && factor < Infinity;
    const step = isKnown ? Math.min(bits / 2, Math.log2(factor) + 2) : Math.max(8, bits / 6);
    const wanted = Math.ceil(bits + Math.max(4, step));
    // A slower format is taken only once the quicker one has been tried to its end.
    this.bits = Math.min(wanted, nextFormatLimit(bits));
    return this.bits > bits;
  }
}
