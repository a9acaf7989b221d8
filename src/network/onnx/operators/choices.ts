// Comparisons. Exporters use them on shapes, and to guard softplus against overflow; any other could make a jump.
import type { Budget } from "../limits.js";
import { isConstant, isExactProduct, isOfKind, jumps, ROW_COUNT, type Term } from "../terms.js";
import type { Operator, Operators } from "./call.js";

/** From here on, softplus(z) exceeds z by less than 2.1e-9. It is PyTorch's default. */
const LEAST_SOFTPLUS_THRESHOLD = 20;

/** The term and the constant of a multiple. */
function asMultiple(term: Term): { inner: Term; factor: number } | undefined {
  if (!isOfKind(term, "sum") || term.terms.length !== 1 || term.bias !== 0) return undefined;
  return { inner: term.terms[0], factor: term.weights[0] };
}

/** The numerator, if the term is a quotient by this constant, in either form that `TermBuilder.divide` gives. */
function numeratorOver(term: Term, divisor: number): Term | undefined {
  const multiple = asMultiple(term);
  if (multiple) return isExactProduct(multiple.factor, divisor, 1) ? multiple.inner : undefined;
  if (!isOfKind(term, "product")) return undefined;
  const [numerator, factor] = term.factors;
  const isReciprocal =
    isOfKind(factor, "activation") && factor.activation === "reciprocal" && factor.argument === divisor;
  return isReciprocal ? numerator : undefined;
}

/** Whether this is "x if beta x > threshold, else softplus(beta x) / beta", which is how PyTorch spells softplus. */
function isGuardedSoftplus(condition: Term, x: Term, otherwise: Term): boolean {
  if (!isOfKind(condition, "comparison")) return false;
  const { argument, threshold } = condition;
  if (!isConstant(threshold) || threshold < LEAST_SOFTPLUS_THRESHOLD) return false;
  const isSoftplus = (term: Term | undefined) =>
    term !== undefined && isOfKind(term, "activation") && term.activation === "softplus" && term.argument === argument;
  if (argument === x) return isSoftplus(otherwise);
  const scaled = asMultiple(argument);
  return scaled?.inner === x && isSoftplus(numeratorOver(otherwise, scaled.factor));
}

function chosen([condition, ifTrue, ifFalse]: Term[]): Term {
  if (isConstant(condition)) return condition === 0 ? ifFalse : ifTrue;
  if (isGuardedSoftplus(condition, ifTrue, ifFalse)) return ifFalse;
  throw jumps();
}

function areEqual(a: Term, b: Term): Term {
  if (isConstant(a) && isConstant(b)) return Number(a === b);
  // A shape is compared with -1, which stands for an axis that is kept.
  if (a === ROW_COUNT && isConstant(b) && b < 0) return 0;
  throw jumps();
}

function isGreater(argument: Term, threshold: Term, budget: Budget): Term {
  if (isConstant(argument) && isConstant(threshold)) return Number(argument > threshold);
  budget.spend("neurons", 1);
  return { kind: "comparison", argument, threshold };
}

function comparison(compare: (a: Term, b: Term, budget: Budget) => Term): Operator {
  return {
    mostInputs: 2,
    run: (call, { budget, tensors }) => ({
      ...tensors.broadcast([call.input(0), call.input(1)], ([a, b]) => compare(a, b, budget)),
      isInteger: true,
    }),
  };
}

export const choiceOperators: Operators = {
  Equal: comparison(areEqual),
  Greater: comparison(isGreater),
  Where: {
    mostInputs: 3,
    run: (call, { tensors }) => ({
      ...tensors.broadcast([call.input(0), call.input(1), call.input(2)], chosen),
      isInteger: call.input(1).isInteger,
    }),
  },
};
