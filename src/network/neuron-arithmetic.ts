// The operations that neurons are made of. Activations are written in them, and each evaluator supplies them.
import { InputError } from "../core/input-error.js";
import type { Weight } from "./weight.js";

export type ElementaryFunction = "exp" | "ln" | "sqrt" | "reciprocal" | "sin" | "cos" | "atan" | "erf";

/** What the forward pass runs on. */
export interface NeuronArithmetic<T> {
  /** Prepares bias + sum of weights[i] * inputs[i]. No weight is zero, and there may be none. */
  linearCombination(weights: readonly Weight[], bias: Weight): (inputs: readonly T[]) => T;
  mul(a: T, b: T): T;
  tanh(argument: T): T;
  relu(argument: T): T;
  /** Prepares a function. An arithmetic without it runs only the activations that need none. */
  elementary?(name: ElementaryFunction): (argument: T) => T;
  /** A constant that was computed once serves every later pass. */
  readonly keepsConstants?: boolean;
  /** The value will not be read again, so its memory may be reused. Each operation must then return a new value. */
  release?(value: T): void;
}

/** What derivatives run on. It is far less than `JetArithmetic` asks of its base. */
export interface SlopedArithmetic<T> extends NeuronArithmetic<T> {
  /** 1 - t^2, for a value t of tanh. */
  tanhSlope(tanh: T): T;
  /** 1 where the argument is positive, else 0. */
  step(argument: T): T;
}

export function missingFunction(name: ElementaryFunction): InputError {
  return new InputError(`an activation of this network needs the function ${name}, which this computation lacks.`);
}

/** The function in this arithmetic, or a refusal that names it. */
export function elementaryIn<T>(arithmetic: NeuronArithmetic<T>, name: ElementaryFunction): (argument: T) => T {
  if (!arithmetic.elementary) throw missingFunction(name);
  return arithmetic.elementary(name);
}

/** A constant that no weight can hold, such as sqrt(2). It is computed only once where the arithmetic allows that. */
export function constantIn<T>(arithmetic: NeuronArithmetic<T>, compute: () => T): () => T {
  if (!arithmetic.keepsConstants || arithmetic.release) return compute;
  let known: T | undefined;
  return () => {
    known ??= compute();
    return known;
  };
}

/** sqrt(2 / pi), which is 1 / sqrt(2 atan 1). */
export function rootOfTwoOverPi<T>(arithmetic: NeuronArithmetic<T>): () => T {
  const one = arithmetic.linearCombination([], 1);
  const twice = arithmetic.linearCombination([2], 0);
  const atan = elementaryIn(arithmetic, "atan");
  const sqrt = elementaryIn(arithmetic, "sqrt");
  const reciprocal = elementaryIn(arithmetic, "reciprocal");
  return constantIn(arithmetic, () => reciprocal(sqrt(twice([atan(one([]))]))));
}

export function rootOf<T>(arithmetic: NeuronArithmetic<T>, radicand: number): () => T {
  const constant = arithmetic.linearCombination([], radicand);
  const sqrt = elementaryIn(arithmetic, "sqrt");
  return constantIn(arithmetic, () => sqrt(constant([])));
}
