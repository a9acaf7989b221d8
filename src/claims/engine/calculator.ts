import type { Arithmetic } from "../../arithmetic/arithmetic.js";
import { readRational } from "../../arithmetic/exact/read-real.js";
import { Real } from "../../arithmetic/reals/real.js";
import { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { entries, findEntry } from "../../bounds/catalogue/registry.js";
import { countingInFloats } from "../../bounds/engine/computation.js";
import type { Bound } from "../../bounds/engine/definition.js";
import { boundValues } from "../../bounds/engine/evaluate.js";
import { mismatch } from "../../core/structure.js";
import { compile, type Functions } from "../../formula/evaluate.js";
import { variablesOf } from "../../formula/expression.js";
import { parseFormula } from "../../formula/parse.js";

export type Scalar = number | Real;

/** A number means that exact double, and a string that exact decimal or fraction. */
export type Value<T> = T | number | string;

type Values<T> = Readonly<Record<string, Value<T>>>;
/** A bound may also take a list, such as the widths of layers. */
type Inputs<T> = Readonly<Record<string, Value<T> | readonly number[]>>;

/** What a claim computes with. The same code screens cases in float64 and decides them in exact-or-enclosed reals. */
export class Calculator<T extends Scalar> {
  private readonly formulas = new Map<string, (values: Values<T>) => T>();

  constructor(readonly arithmetic: Arithmetic<T>) {}

  /** Every method reads its values here. `place` names the value in a message. */
  of(value: Value<T>, place = "a value"): T {
    if (typeof value === "number") return this.arithmetic.fromNumber(value);
    if (typeof value === "string") return this.arithmetic.fromRational(readRational(place, value));
    if (value instanceof Real) return value;
    const advice = Array.isArray(value) ? " (only a side may be a range: compute each of its ends)" : "";
    throw mismatch(place, `one number, string or value of at${advice}`, value);
  }

  formula(text: string, values: Values<T> = {}): T {
    const variables = Object.keys(values);
    const key = `${variables}:${text}`;
    const compiled = this.formulas.get(key) ?? this.compile(text, variables);
    this.formulas.set(key, compiled);
    return compiled(values);
  }

  private compile(text: string, names: string[]): (values: Values<T>) => T {
    const { arithmetic } = this;
    const functions = arithmetic instanceof RealArithmetic ? {} : (countingInFloats as unknown as Functions<T>);
    const expression = parseFormula(text, { variables: names });
    // A claim may pass its whole input, with lists that this formula does not use.
    const variables = variablesOf(expression).filter((name) => names.includes(name));
    const compiled = compile(expression, arithmetic, { variables, functions });
    return (values) => compiled(variables.map((name) => this.of(values[name], name)));
  }

  /** Steps of a catalogued bound, by default its outputs. Neither its ranges nor its assumptions are enforced. */
  bounds(bound: string | Bound, values: Inputs<T>, outputs?: readonly string[]): Record<string, T> {
    const definition = typeof bound === "string" ? (entries.get(bound) ?? findEntry(bound)).bound : bound;
    const given: Record<string, T | T[]> = {};
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) continue;
      const isList = Array.isArray(value) && definition.inputs[name]?.list;
      given[name] = isList ? value.map((entry) => this.of(entry, name)) : this.of(value as Value<T>, name);
    }
    return boundValues(definition, this.arithmetic, given, outputs);
  }

  bound(bound: string | Bound, values: Inputs<T>, output = "bound"): T {
    return this.bounds(bound, values, [output])[output];
  }

  sum(terms: readonly Value<T>[]): T {
    return terms.reduce<T>((sum, term) => this.arithmetic.add(sum, this.of(term)), this.of(0));
  }

  max(terms: readonly Value<T>[]): T {
    return terms.map((term) => this.of(term)).reduce((a, b) => this.arithmetic.max(a, b));
  }

  dot(left: readonly Value<T>[], right: readonly Value<T>[]): T {
    return this.sum(left.map((factor, index) => this.arithmetic.mul(this.of(factor), this.of(right[index]))));
  }

  /** The l2 norm. */
  norm(vector: readonly Value<T>[]): T {
    return this.arithmetic.sqrt(this.dot(vector, vector));
  }

  /** |a - b|. */
  gap(a: Value<T>, b: Value<T>): T {
    return this.arithmetic.abs(this.arithmetic.sub(this.of(a), this.of(b)));
  }

  distance(left: readonly Value<T>[], right: readonly Value<T>[]): T {
    return this.norm(left.map((entry, index) => this.gap(entry, right[index])));
  }

  /** A double near the value. It proves nothing. */
  approximate(value: T): number {
    const { arithmetic } = this;
    const single = this.of(value);
    return arithmetic instanceof RealArithmetic ? arithmetic.approximate(single as Real) : (single as number);
  }
}

const calculators = new WeakMap<object, unknown>();

/** One for each arithmetic, so that a formula is compiled once. */
export function calculatorFor<T extends Scalar>(arithmetic: Arithmetic<T>): Calculator<T> {
  if (!calculators.has(arithmetic)) calculators.set(arithmetic, new Calculator(arithmetic));
  return calculators.get(arithmetic) as Calculator<T>;
}
