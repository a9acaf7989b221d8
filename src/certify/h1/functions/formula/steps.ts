// A formula as steps that every arithmetic has, so that each jump and kink is a step of its own.
import type { Arithmetic } from "../../../../arithmetic/arithmetic.js";
import { formulaOf } from "../../../../formula/definitions.js";
import { operation, prepare } from "../../../../formula/evaluate.js";
import { type Expression, fold, substitute, withOperands } from "../../../../formula/expression.js";
import { lastUses, record, type Tape, type TapeStep } from "../../../../formula/tape.js";
import { coordinateNames } from "../../../../formula/vocabulary.js";
import { asSumOfSquares } from "./sums-of-squares.js";

/** Replaces each function that is defined by others, such as sign or tan, with its definition. */
function withDefinitions(expression: Expression): Expression {
  return fold<Expression>(expression, (node, operands) => {
    const definition = node.kind === "call" && formulaOf(node.name, "definition");
    return definition ? substitute(withDefinitions(definition), { x: operands[0] }) : withOperands(node, operands);
  });
}

/** Rewrites the arguments of roots and of powers that may not be whole, which must not seem to be negative. */
function withCompletedSquares(expression: Expression): Expression {
  return fold<Expression>(expression, (node, operands) => {
    const isPower = node.kind === "binary" && node.operator === "^";
    const isWhole = isPower && node.right.kind === "number" && Number.isInteger(Number(node.right.text));
    const isRoot = (isPower && !isWhole) || (node.kind === "call" && node.name === "sqrt");
    return withOperands(node, isRoot ? operands.with(0, asSumOfSquares(operands[0])) : operands);
  });
}

/** The product of an interval with itself may be negative, but its square is not. */
function withSquares(step: TapeStep): TapeStep {
  const isSquare = step.kind === "apply" && step.name === "mul" && step.operands[0] === step.operands[1];
  return isSquare ? { kind: "power", exponent: 2, operands: [step.operands[0]], fixed: step.fixed } : step;
}

export function tapeOf(expression: Expression, dimension: number): Tape {
  const { steps, outputs } = record([withCompletedSquares(withDefinitions(expression))], coordinateNames(dimension));
  return { steps: steps.map(withSquares), outputs };
}

/** A step with one operand ignores the second. */
export type Operation<T> = (a: T, b: T) => T;

/** A step that depends on the coordinates. */
export interface Step<T> {
  readonly position: number;
  /** The name of its function, if it applies one. */
  readonly name?: string;
  /** Where its operands are. The coordinates are placed after the tape's own steps. */
  readonly first: number;
  readonly second: number;
  /** The coordinate on which it depends, if there is only one. */
  readonly axis: number | "several";
  readonly apply: Operation<T>;
}

/** A tape in one arithmetic. */
export class FormulaSteps<T> {
  readonly steps: Step<T>[] = [];
  /** The value at each position. The constant ones are filled in once. */
  readonly results: T[];
  readonly firstInput: number;
  readonly output: number;

  constructor(tape: Tape, arithmetic: Arithmetic<T>) {
    this.results = prepare(tape, arithmetic).results;
    this.firstInput = tape.steps.length;
    this.output = tape.outputs[0];
    const uses = lastUses(tape);
    const axisAt = new Map<number, Step<T>["axis"]>();
    for (const [position, step] of tape.steps.entries()) {
      if (step.fixed || uses[position] < 0) continue;
      const isInput = step.kind === "input";
      const first = isInput ? this.firstInput + step.index : step.operands[0];
      const second = step.operands[1] ?? first;
      const axes = isInput ? [step.index] : step.operands.flatMap((operand) => axisAt.get(operand) ?? []);
      const axis = axes.every((other) => other === axes[0]) ? axes[0] : "several";
      axisAt.set(position, axis);
      const name = step.kind === "apply" ? step.name : undefined;
      this.steps.push({ position, name, first, second, axis, apply: operationOf(step, arithmetic) });
    }
  }

  /** Runs some of the steps, on the results that are there. */
  run(steps: readonly Step<T>[]): void {
    const { results } = this;
    for (const { position, first, second, apply } of steps) results[position] = apply(results[first], results[second]);
  }

  /** The formula's value. The caller may put its own operations in the steps. */
  valueAt(coordinates: readonly T[], steps: readonly Step<T>[] = this.steps): T {
    for (const [axis, coordinate] of coordinates.entries()) this.results[this.firstInput + axis] = coordinate;
    this.run(steps);
    return this.results[this.output];
  }

  /** The value of the step at this position. Later steps, which may have none, are not run. */
  stepAt(position: number, coordinates: readonly T[]): T {
    this.valueAt(
      coordinates,
      this.steps.filter((step) => step.position <= position),
    );
    return this.results[position];
  }
}

function operationOf<T>(step: TapeStep, arithmetic: Arithmetic<T>): Operation<T> {
  if (step.kind === "power") return (base) => arithmetic.powInt(base, step.exponent);
  return step.kind === "apply" ? operation(step.name, arithmetic) : (coordinate) => coordinate;
}
