import { MOST_BITS, nextLimit } from "../../arithmetic/taylor/formats.js";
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

/** Makes Taylor models of a function, at a precision and an order that only ever rise. */
export class Expander {
  private readonly monomials: Monomials;
  private prepared?: { arithmetic: TaylorArithmetic; apply: ModelFunction };

  constructor(
    private readonly subject: ExpandedFunction,
    public bits: number,
    public order: number,
    private readonly guardBits = 0,
  ) {
    this.bits = Math.min(MOST_BITS, Math.ceil(bits));
    this.monomials = new Monomials(subject.dimension);
  }

  expand(sides: readonly Side[]): { arithmetic: TaylorArithmetic; model: TaylorModel } {
    if (this.prepared?.arithmetic.bits !== this.bits || this.prepared.arithmetic.order !== this.order) {
      const arithmetic = new TaylorArithmetic(
        this.monomials,
        this.bits,
        this.order,
        this.subject.objective === "norm",
        this.guardBits,
      );
      this.prepared = { arithmetic, apply: this.subject.prepare(arithmetic) };
    }
    const { arithmetic, apply } = this.prepared;
    return { arithmetic, model: apply(arithmetic.variables(sides)) };
  }

  /** Adds the bits that would shrink a remainder by `factor`, or a fair step if that is unknown. False at the limit. */
  sharpen(factor: number): boolean {
    const { bits } = this;
    const step = factor > 0 && factor < Infinity ? Math.min(bits / 2, Math.log2(factor) + 2) : Math.max(8, bits / 6);
    const wanted = Math.ceil(bits + Math.max(4, step));
    // A slower format is taken only once the quicker one has been tried to its end.
    this.bits = Math.min(wanted, nextLimit(bits));
    return this.bits > bits;
  }
}
