// Evaluates a bound: bare values for the library's own use, or a result with all that it rests on.
import type { Arithmetic } from "../../arithmetic/arithmetic.js";
import { DEFAULT_DIGITS } from "../../arithmetic/number-readers.js";
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { unknownChoice } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { joined, phrase } from "../../core/phrase.js";
import { Computation } from "./computation.js";
import type { Bound } from "./definition.js";
import {
  type BoundHeader,
  type Equation,
  headerOf,
  type Spelled,
  type StatedAssumption,
  stated,
  stepsOf,
  symbolOf,
} from "./describe.js";
import { type Node, nodesUnder } from "./graph.js";
import { type InputCheck, type Program, programFor } from "./program.js";
import { type CheckOptions, checkedInputs, type GivenInputs } from "./read-inputs.js";
import type { ScopeEntry } from "./scope.js";
import { namingFailedStep } from "./step-names.js";

export interface ComputeOptions extends CheckOptions {
  readonly digits?: number;
  /** Any of the bound's steps and inputs; by default its outputs. */
  readonly outputs?: readonly string[];
  /** Adds the derivation. */
  readonly explain?: boolean;
}

export interface InputValue {
  readonly name: string;
  readonly meaning: string;
  readonly symbol: Spelled;
  readonly value: Quantity;
  readonly origin: "given" | "default" | "assumed";
}

export interface DerivationStep extends Equation {
  readonly value: Quantity;
}

export interface BoundResult extends BoundHeader {
  readonly inputs: readonly InputValue[];
  readonly assumptions: readonly (StatedAssumption & { readonly holds: boolean })[];
  /** Outside an assumption that limits an input, those that do not depend on it. */
  readonly outputs: Readonly<Record<string, Quantity>>;
  /** Whether the output "bound" exceeds the output "trivial", where there are both. */
  readonly vacuous?: boolean;
  readonly derivation?: readonly DerivationStep[];
}

/** The program for these inputs, of which none may be unknown or missing. */
export function programAt(bound: Bound, given: Readonly<Record<string, unknown>>, options: ComputeOptions): Program {
  const names = Object.keys(given).filter((name) => given[name] !== undefined);
  for (const name of names) {
    if (!Object.hasOwn(bound.inputs, name)) throw unknownChoice(`${bound.id}: input`, name, Object.keys(bound.inputs));
  }
  const missing = Object.keys(bound.inputs).filter(
    (name) => bound.inputs[name].default === undefined && given[name] === undefined,
  );
  if (missing.length > 0) {
    const described = missing.map((name) => {
      const { meaning } = bound.inputs[name];
      return phrase`${options.placeOf?.(name) ?? name}${meaning && ` (${meaning})`}`;
    });
    throw new InputError(phrase`${bound.id} needs a value for ${joined(described, ", ")}.`);
  }
  return programFor(bound, names, options.outputs);
}

function outputsOf<T extends number | Real>(program: Program, computation: Computation<T>): Record<string, T> {
  return Object.fromEntries(program.outputs.map(([name, { node }]) => [name, computation.value(node)]));
}

/** Values in `float64` or a `RealArithmetic`, with no check of ranges or assumptions. */
export function boundValues<T extends number | Real>(
  bound: Bound,
  arithmetic: Arithmetic<T>,
  values: Readonly<Record<string, T | T[]>>,
  outputs?: readonly string[],
): Record<string, T> {
  const program = programAt(bound, values, { outputs });
  return outputsOf(program, new Computation(program.graph, arithmetic, (name) => values[name]));
}

/** Checked values at one precision, for use inside `settle`. */
export function boundReals(bound: Bound, real: RealArithmetic, given: GivenInputs, options: ComputeOptions = {}) {
  const program = programAt(bound, given, options);
  return namingFailedStep(bound.id, program, () => {
    const { computation, checks } = checkedInputs(program, real, given, options);
    if (!options.lenient) for (const assumption of program.assumptions) checks.requireAssumption(assumption);
    return outputsOf(program, computation);
  });
}

/** Each output as it was last printed, by its name. A sweep leaves many unchanged, and digits are costly to find. */
const lastPrinted = new Map<string, { real: RealArithmetic; value: Real; printed: Quantity }>();

function quantities(real: RealArithmetic, values: Record<string, Real>): Record<string, Quantity> {
  const result: Record<string, Quantity> = {};
  for (const [name, value] of Object.entries(values)) {
    const last = lastPrinted.get(name);
    const isUnchanged = last?.value === value && last.real === real;
    const printed = isUnchanged ? last.printed : quantity(real, value);
    lastPrinted.set(name, { real, value, printed });
    // A copy, so that a caller who changes one result changes no other.
    result[name] = { ...printed };
  }
  return result;
}

/** The outputs alone, every digit right. */
export function boundQuantities(
  bound: Bound,
  given: GivenInputs,
  options: ComputeOptions = {},
): Record<string, Quantity> {
  return settle(options.digits ?? DEFAULT_DIGITS, (real) => quantities(real, boundReals(bound, real, given, options)));
}

function originOf({ defaulted, input }: InputCheck): InputValue["origin"] {
  if (!defaulted) return "given";
  return input.unknownConstant ? "assumed" : "default";
}

/** The outputs with all that they rest on. */
export function computeBound(bound: Bound, given: GivenInputs, options: ComputeOptions = {}): BoundResult {
  const program = programAt(bound, given, options);
  const steps = options.explain ? stepsOf(bound, program) : undefined;
  const resultAt = (real: RealArithmetic): BoundResult => {
    const { computation, checks } = checkedInputs(program, real, given, options);
    const outOfRange: Node[] = [];
    for (const assumption of options.lenient ? [] : program.assumptions) {
      const { limits, scope, tests } = assumption;
      if (limits === undefined) checks.requireAssumption(assumption);
      else if (!tests.every((test) => checks.holds(test))) outOfRange.push(scope.entry(limits).node);
    }
    const hasValue = ({ node }: ScopeEntry) => outOfRange.every((input) => !nodesUnder(node).has(input));
    const quantityOf = ({ node }: ScopeEntry): Quantity => {
      const values = computation.values(node).map((value) => quantity(real, value));
      return values.length === 1 ? values[0] : { value: values.map(({ value }) => value).join(","), log10: null };
    };
    const outputs = program.outputs.filter(([, entry]) => hasValue(entry));
    const nodes = Object.fromEntries(outputs.map(([name, { node }]) => [name, node]));
    const derivation = steps?.filter(({ entry }) => hasValue(entry));
    const inputs = program.inputs
      .filter(({ own, defaulted, input }) => own || (defaulted && input.unknownConstant))
      .map((check): InputValue => {
        const { entry } = check;
        const origin = originOf(check);
        return { name: entry.name, meaning: entry.meaning, symbol: symbolOf(entry), value: quantityOf(entry), origin };
      });
    return {
      ...headerOf(bound, program),
      inputs,
      assumptions: program.assumptions.map((assumption) => ({
        ...stated(assumption),
        holds: assumption.tests.every((test) => checks.holds(test)),
      })),
      outputs: Object.fromEntries(outputs.map(([name, entry]) => [name, quantityOf(entry)])),
      ...(nodes.bound &&
        nodes.trivial && { vacuous: checks.holds({ left: nodes.bound, relation: ">", right: nodes.trivial }) }),
      ...(derivation && {
        derivation: derivation.map(({ entry, equation }) => ({ ...equation, value: quantityOf(entry) })),
      }),
    };
  };
  return settle(options.digits ?? DEFAULT_DIGITS, (real) => namingFailedStep(bound.id, program, () => resultAt(real)));
}
