// A formula as steps that every arithmetic has, so that each jump and kink is a step of its own.
import type { Arithmetic } from "../../../../arithmetic/arithmetic.js";
import { formulaOf } from "../../../../formula/definitions.js";
import { operation, prepare } from "../../../../formula/evaluate.js";
import { binary, type Expression, fold, negate, substitute } from "../../../../formula/expression.js";
import { lastUses, record, type Tape, type TapeStep } from "../../../../formula/tape.js";
import { coordinateNames } from "../../../../formula/vocabulary.js";

/** Replaces each function that is defined by others, such as sign or tan, with its definition. */
function withDefinitions(expression: Expression): Expression {
  return fold<Expression>(expression, (node, operands) => {
    if (node.kind === "binary") return binary(node.operator, operands[0], operands[1]);
    if (node.kind === "negate") return negate(operands[0]);
    if (node.kind !== "call") return node;
    const definition = formulaOf(node.name, "definition");
    return definition ? substitute(withDefinitions(definition), { x: operands[0] }) : { ...node, operands };
  });
}

/** The product of an interval with itself may be negative, but its square is not. */
function withSquares(step: TapeStep): TapeStep {
  const isSquare = step.kind === "apply" && step.name === "mul" && step.operands[0] === step.operands[1];
  return isSquare ? { kind: "power", exponent: 2, operands: [step.operands[0]], fixed: step.fixed } : step;
}

export function tapeOf(expression: Expression, dimension: number): Tape {
  const { steps, outputs } = record([withDefinitions(expression)], coordinateNames(dimension));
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
  /** The coordinates on which it depends, one bit each. */
  readonly axes: number;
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
    const axesAt = tape.steps.map(() => 0);
    for (const [position, step] of tape.steps.entries()) {
      if (step.fixed || uses[position] < 0) continue;
      const isInput = step.kind === "input";
      const first = isInput ? this.firstInput + step.index : step.operands[0];
      const second = step.operands[1] ?? first;
      const axes = isInput ? 1 << step.index : axesAt[first] | axesAt[second];
      axesAt[position] = axes;
      const name = step.kind === "apply" ? step.name : undefined;
      this.steps.push({ position, name, first, second, axes, apply: operationOf(step, arithmetic) });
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
}

function operationOf<T>(step: TapeStep, arithmetic: Arithmetic<T>): Operation<T> {
  if (step.kind === "power") return (base) => arithmetic.powInt(base, step.exponent);
  return step.kind === "apply" ? operation(step.name, arithmetic) : (coordinate) => coordinate;
}
