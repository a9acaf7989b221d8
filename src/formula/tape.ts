import type { Rational } from "../arithmetic/exact/rational.js";
import type { Scaled } from "../arithmetic/exact/scaled.js";
import { InputError, quote } from "../core/input-error.js";
import { exactConstant, readLiteral } from "./exact-constant.js";
import { type Expression, fold, variablesOf } from "./expression.js";

/** One step. Its operands are the positions of earlier steps; `fixed` says that no variable enters it. */
export type TapeStep = { readonly operands: readonly number[]; readonly fixed: boolean } & (
  | { readonly kind: "fraction"; readonly value: Rational }
  | { readonly kind: "scaled"; readonly value: Scaled }
  | { readonly kind: "pi" }
  | { readonly kind: "input"; readonly index: number }
  | { readonly kind: "power"; readonly exponent: number }
  | { readonly kind: "apply"; readonly name: string }
);

/** Formulas as a straight list of steps, in which equal subexpressions occur once. It suits every arithmetic. */
export interface Tape {
  readonly steps: readonly TapeStep[];
  readonly outputs: readonly number[];
}

const METHODS = { "+": "add", "-": "sub", "*": "mul", "/": "div", "^": "pow" };
const LARGEST_WHOLE_EXPONENT = 2 ** 52;

export const missingValue = (name: string) => new InputError(`the formula's variable ${quote(name)} has no value.`);

export function record(expressions: readonly Expression[], variables: readonly string[]): Tape {
  const inputs = new Map(variables.map((name, index) => [name, index]));
  const steps: TapeStep[] = [];
  const positions = new Map<string, number>();
  /** The position of the step with this key, which is appended if it is new. */
  const intern = (key: string, step: TapeStep) => {
    const known = positions.get(key);
    if (known !== undefined) return known;
    positions.set(key, steps.length);
    return steps.push(step) - 1;
  };
  const apply = (name: string, ...operands: number[]) => {
    const fixed = operands.every((operand) => steps[operand].fixed);
    return intern(`${name}(${operands})`, { kind: "apply", name, operands, fixed });
  };
  const fractionAt = (position: number) => (steps[position].kind === "fraction" ? steps[position].value : undefined);

  function power(base: number, exponent: number): number {
    const fraction = fractionAt(exponent);
    const whole = fraction?.isInteger() ? Number(fraction.num) : Infinity;
    if (Math.abs(whole) > LARGEST_WHOLE_EXPONENT) return apply("pow", base, exponent);
    return intern(`${base}^${whole}`, { kind: "power", exponent: whole, operands: [base], fixed: steps[base].fixed });
  }

  function stepFor(node: Expression, operands: number[]): number {
    const value = node.kind !== "variable" && exactConstant(node, operands.map(fractionAt));
    if (value) {
      const key = `${value.num.toString(16)}/${value.den.toString(16)}`;
      return intern(key, { kind: "fraction", value, operands: [], fixed: true });
    }
    const first = operands[0];
    const second = operands[1];
    switch (node.kind) {
      case "number":
        return intern(node.text, { kind: "scaled", value: readLiteral(node.text), operands, fixed: true });
      case "constant":
        if (node.name === "pi") return intern("pi", { kind: "pi", operands, fixed: true });
        return apply("exp", stepFor({ kind: "number", text: "1" }, []));
      case "variable": {
        const index = inputs.get(node.name);
        if (index === undefined) throw missingValue(node.name);
        return intern(`#${index}`, { kind: "input", index, operands, fixed: false });
      }
      case "negate":
        return apply("neg", first);
      case "binary":
        if (node.operator !== "^") return apply(METHODS[node.operator], first, second);
        return node.left.kind === "constant" && node.left.name === "e" ? apply("exp", second) : power(first, second);
      default:
        if (node.name === "min" || node.name === "max") return operands.reduce((a, b) => apply(node.name, a, b));
        return apply(node.name, ...operands);
    }
  }

  const done = new Map<Expression, number>();
  return { steps, outputs: expressions.map((expression) => fold(expression, stepFor, done)) };
}

/** The tape of one formula, whose inputs are its own variables. */
export interface Recording {
  readonly variables: readonly string[];
  readonly tape: Tape;
}

export function recordingOf(expression: Expression): Recording {
  const variables = variablesOf(expression);
  return { variables, tape: record([expression], variables) };
}

export { lastUses } from "../core/last-uses.js";
