// Evaluates formulas in any arithmetic, by running their tape one step at a time.
import type { Arithmetic } from "../arithmetic/arithmetic.js";
import type { Scaled } from "../arithmetic/exact/scaled.js";
import { float64 } from "../arithmetic/float64.js";
import { type Jet, JetArithmetic } from "../arithmetic/jet.js";
import { InputError } from "../core/input-error.js";
import { atan2In } from "./atan2.js";
import { formulaOf } from "./definitions.js";
import { derivative } from "./derivative.js";
import { call, type Expression, variable } from "./expression.js";
import { lastUses, missingValue, type Recording, record, recordingOf, type Tape, type TapeStep } from "./tape.js";

type Operation<T> = (...operands: T[]) => T;

/** The caller's own functions. They take precedence over the built-in ones. */
export type Functions<T> = Readonly<Record<string, Operation<T>>>;

interface Signature<T> {
  /** The order in which the compiled function takes its values. */
  readonly variables: readonly string[];
  readonly functions?: Functions<T>;
}

const functionOfX = <T>(formula: Expression, arithmetic: Arithmetic<T>) =>
  compile(formula, arithmetic, { variables: ["x"] });

/** On jets a function goes by its slope: differentiating its definition would meet needless overflows and kinks. */
function onJets<T>(name: string, slope: Expression, jets: JetArithmetic<T>): Operation<Jet<T>> {
  const value = functionOfX(call(name, variable("x")), jets.base);
  const first = functionOfX(slope, jets.base);
  const second = functionOfX(derivative(slope, "x"), jets.base);
  return (a) => {
    const at = [a.value];
    const curvature = () => second(at);
    return jets.chain(a, value(at), () => first(at), curvature);
  };
}

/** The arithmetic's own method of this name if it has one, which may be exact or keep more digits; else the definition. */
export function operation<T>(name: string, arithmetic: Arithmetic<T>): Operation<T> {
  if (name === "atan2") return atan2In(arithmetic);
  const method: unknown = Reflect.get(arithmetic, name === "log" ? "ln" : name);
  // The reals' `sign` answers a question; it is not an operation.
  if (typeof method === "function" && name !== "sign") return method.bind(arithmetic);
  const native: unknown = arithmetic === float64 && Reflect.get(Math, name);
  if (typeof native === "function") return native as Operation<T>;
  const slope = arithmetic instanceof JetArithmetic && formulaOf(name, "slope");
  if (slope) return onJets(name, slope, arithmetic) as unknown as Operation<T>;
  const definition = formulaOf(name, "definition");
  if (!definition) throw new InputError(`${name} needs whole numbers from 0 to 1000 here, with no variable in them.`);
  const defined = functionOfX(definition, arithmetic);
  return (a) => defined([a]);
}

function fromScaled<T>(value: Scaled, arithmetic: Arithmetic<T> & { fromScaled?(value: Scaled): T }): T {
  if (arithmetic.fromScaled) return arithmetic.fromScaled(value);
  const power = arithmetic.powInt(arithmetic.fromNumber(10), value.tens);
  return arithmetic.mul(arithmetic.fromRational(value.ratio), power);
}

type Action<T> = (results: readonly T[], values: ArrayLike<T>) => T;

function actionOf<T>(step: TapeStep, arithmetic: Arithmetic<T>, named: (name: string) => Operation<T>): Action<T> {
  const { operands } = step;
  const first = operands[0];
  const second = operands[1];
  switch (step.kind) {
    case "fraction":
      return () => arithmetic.fromRational(step.value);
    case "scaled":
      return () => fromScaled(step.value, arithmetic);
    case "pi":
      return () => arithmetic.pi();
    case "input":
      return (_, values) => values[step.index];
    case "power":
      return (results) => arithmetic.powInt(results[first], step.exponent);
    default: {
      const apply = named(step.name);
      if (operands.length === 1) return (results) => apply(results[first]);
      if (operands.length === 2) return (results) => apply(results[first], results[second]);
      return (results) => apply(...operands.map((operand) => results[operand]));
    }
  }
}

/** Computes the steps without variables now, and returns the function that fills in the others. */
export function prepare<T>(tape: Tape, arithmetic: Arithmetic<T>, functions: Functions<T> = {}) {
  const operations = new Map(Object.entries(functions));
  const named = (name: string) => {
    if (!operations.has(name)) operations.set(name, operation(name, arithmetic));
    return operations.get(name) as Operation<T>;
  };
  const results = new Array<T>(tape.steps.length);
  const positions: number[] = [];
  const actions: Action<T>[] = [];
  const uses = lastUses(tape);
  for (let position = 0; position < uses.length; position++) {
    if (uses[position] < 0) continue;
    const action = actionOf(tape.steps[position], arithmetic, named);
    if (tape.steps[position].fixed) {
      results[position] = action(results, []);
    } else {
      actions.push(action);
      positions.push(position);
    }
  }
  const run = (values: ArrayLike<T>) => {
    for (let index = 0; index < actions.length; index++) results[positions[index]] = actions[index](results, values);
    return results;
  };
  return { results, run };
}

/** Several formulas as one function, which computes what they have in common once. */
export function compileAll<T>(
  expressions: readonly Expression[],
  arithmetic: Arithmetic<T>,
  { variables, functions }: Signature<T>,
): (values: ArrayLike<T>) => T[] {
  const tape = record(expressions, variables);
  const { run } = prepare(tape, arithmetic, functions);
  return (values) => {
    if (values.length !== variables.length) {
      throw new InputError(`the formula takes ${variables.length} values, got ${values.length}.`);
    }
    const results = run(values);
    return tape.outputs.map((output) => results[output]);
  };
}

export function compile<T>(
  expression: Expression,
  arithmetic: Arithmetic<T>,
  signature: Signature<T>,
): (values: ArrayLike<T>) => T {
  const all = compileAll([expression], arithmetic, signature);
  return (values) => all(values)[0];
}

const recorded = new WeakMap<Expression, Recording>();

/** One value of a formula. Its tape is kept, so a later call is cheap in any arithmetic. */
export function evaluate<T>(
  expression: Expression,
  arithmetic: Arithmetic<T>,
  values: Readonly<Record<string, T>> = {},
  functions?: Functions<T>,
): T {
  const known = recorded.get(expression) ?? recordingOf(expression);
  recorded.set(expression, known);
  const inputs = known.variables.map((name) => {
    if (!Object.hasOwn(values, name)) throw missingValue(name);
    return values[name];
  });
  return prepare(known.tape, arithmetic, functions).run(inputs)[known.tape.outputs[0]];
}
