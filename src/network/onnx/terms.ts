// An entry of a tensor, as a function of the point. Nothing is rounded: an operation on constants whose result is no
// double is kept as a term, like any other.
import { productError, sumError } from "../../arithmetic/error-free.js";
import type { Activation } from "../activations.js";
import { ModelFault } from "./faults.js";
import type { Budget } from "./limits.js";

/** A term that becomes a node of the graph. Its `serial` is larger than those of the terms that it reads. */
export type Computed = { readonly serial: number } & Operation;

type Operation =
  | { readonly kind: "coordinate" }
  | {
      readonly kind: "sum";
      readonly terms: readonly RealTerm[];
      readonly weights: readonly number[];
      readonly bias: number;
    }
  | { readonly kind: "activation"; readonly activation: Activation; readonly argument: RealTerm }
  | { readonly kind: "product"; readonly factors: readonly [RealTerm, RealTerm] };

export type RealTerm = number | Computed;

/** The size of a batch that may have any. It may describe a shape, and nothing else. */
export const ROW_COUNT = { kind: "row count" } as const;

/** Whether an argument exceeds a threshold. */
export interface Comparison {
  readonly kind: "comparison";
  readonly argument: Term;
  readonly threshold: Term;
}

export type Term = RealTerm | typeof ROW_COUNT | Comparison;

export const isConstant = (term: Term): term is number => typeof term === "number";

export function isOfKind<Kind extends Exclude<Term, number>["kind"]>(
  term: Term,
  kind: Kind,
): term is Extract<Term, { kind: Kind }> {
  return !isConstant(term) && term.kind === kind;
}

export const jumps = () => new ModelFault("it chooses by a comparison, which may make the network jump");

export function real(term: Term): RealTerm {
  if (isOfKind(term, "row count")) throw new ModelFault("it computes with the number of rows in the batch");
  if (isOfKind(term, "comparison")) throw jumps();
  return term;
}

/** Within these sizes, the error of a product neither overflows nor underflows. */
const isModerate = (x: number) => x === 0 || (Math.abs(x) > 1e-100 && Math.abs(x) < 1e100);

export const isExactProduct = (a: number, b: number, product: number) =>
  isModerate(a) && isModerate(b) && a * b === product && productError(a, b, product) === 0;

const RELU_POWERS: readonly Activation[] = ["relu", "relu2", "relu3"];

/** The product as one activation, where the table has it: z sigmoid(z), or a power of relu. */
function asActivation(a: Term, b: Term): { activation: Activation; argument: RealTerm } | undefined {
  if (!isOfKind(b, "activation")) return undefined;
  const { argument } = b;
  if (b.activation === "sigmoid" && argument === a) return { activation: "silu", argument };
  if (!isOfKind(a, "activation") || a.argument !== argument) return undefined;
  const powers = [a, b].map(({ activation }) => RELU_POWERS.indexOf(activation) + 1);
  const activation = powers.includes(0) ? undefined : RELU_POWERS.at(powers[0] + powers[1] - 1);
  return activation && { activation, argument };
}

/** Up to this size, a whole exponent is done by squaring. */
const LARGEST_EXPONENT = 1024;

export class TermBuilder {
  private count = 0;

  constructor(private readonly budget: Budget) {}

  private computed(operation: Operation): Computed {
    this.budget.spend("neurons", 1);
    return { serial: this.count++, ...operation };
  }

  /** The next coordinate of the point. All are made before any other term, so a coordinate's serial is its axis. */
  coordinate(): Term {
    return this.computed({ kind: "coordinate" });
  }

  private weightedSum(terms: readonly Term[], weights: readonly number[], bias = 0): Term {
    this.budget.spend("entries in all its tensors", terms.length);
    return this.computed({ kind: "sum", terms: terms.map(real), weights, bias });
  }

  add(a: Term, b: Term): Term {
    if (isConstant(a) && isConstant(b) && sumError(a, b, a + b) === 0) return a + b;
    if (!isConstant(b)) return isConstant(a) ? this.add(b, a) : this.weightedSum([a, b], [1, 1]);
    if (b === 0) return a;
    // A layer's bias often comes as an operator of its own.
    if (isOfKind(a, "sum") && a.bias === 0) return this.weightedSum(a.terms, a.weights, b);
    return this.weightedSum([a], [1], b);
  }

  subtract(a: Term, b: Term): Term {
    if (isConstant(b)) return this.add(a, -b);
    return isConstant(a) ? this.weightedSum([b], [-1], a) : this.weightedSum([a, b], [1, -1]);
  }

  multiply(a: Term, b: Term): Term {
    if (isConstant(a) && isConstant(b) && isExactProduct(a, b, a * b)) return a * b;
    if (isConstant(b)) return b === 1 ? a : this.weightedSum([a], [b]);
    if (isConstant(a)) return this.multiply(b, a);
    const fused = asActivation(a, b) ?? asActivation(b, a);
    if (fused) return this.activate(fused.activation, fused.argument);
    return this.computed({ kind: "product", factors: [real(a), real(b)] });
  }

  divide(a: Term, b: Term): Term {
    if (b === 0) throw new ModelFault("it divides by zero");
    if (isConstant(a) && isConstant(b) && isExactProduct(a / b, b, a)) return a / b;
    const hasExactReciprocal = isConstant(b) && isExactProduct(b, 1 / b, 1);
    return this.multiply(a, hasExactReciprocal ? 1 / b : this.activate("reciprocal", b));
  }

  activate(activation: Activation, argument: Term): Term {
    if (activation === "relu" && isConstant(argument)) return Math.max(argument, 0);
    return this.computed({ kind: "activation", activation, argument: real(argument) });
  }

  power(base: Term, exponent: Term): Term {
    if (!isConstant(exponent) || !Number.isInteger(2 * exponent)) {
      return this.activate("exp", this.multiply(exponent, this.activate("ln", base)));
    }
    if (Math.abs(exponent) > LARGEST_EXPONENT) {
      throw new ModelFault(`its exponent is ${exponent}, and the limit is ${LARGEST_EXPONENT} in size`);
    }
    if (exponent < 0) return this.divide(1, this.power(base, -exponent));
    if (!Number.isInteger(exponent))
      return this.multiply(this.activate("sqrt", base), this.power(base, exponent - 0.5));
    if (exponent <= 1) return exponent === 0 ? 1 : base;
    const half = this.power(base, Math.floor(exponent / 2));
    const square = this.multiply(half, half);
    return exponent % 2 === 0 ? square : this.multiply(square, base);
  }

  max(a: Term, b: Term): Term {
    if (isConstant(a)) return isConstant(b) ? Math.max(a, b) : this.max(b, a);
    return this.add(this.activate("relu", this.subtract(a, b)), b);
  }

  min(a: Term, b: Term): Term {
    if (isConstant(a)) return isConstant(b) ? Math.min(a, b) : this.min(b, a);
    return this.subtract(a, this.activate("relu", this.subtract(a, b)));
  }

  sum(terms: readonly Term[]): Term {
    if (terms.every(isConstant)) return terms.reduce<Term>((total, term) => this.add(total, term), 0);
    return terms.length === 1 ? terms[0] : this.weightedSum(terms, new Array(terms.length).fill(1));
  }

  /** Zero weights are kept, so that a layer keeps its shape. */
  dot(a: readonly Term[], b: readonly Term[]): Term {
    if (b.every(isConstant)) return this.weightedSum(a, b);
    if (a.every(isConstant)) return this.weightedSum(b, a);
    return this.sum(a.map((term, index) => this.multiply(term, b[index])));
  }
}
