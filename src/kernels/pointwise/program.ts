// A straight-line program, to be run at many points. Values are named by the positions of the steps that make them.
import { type Operation, type OperationName, operations } from "./operations.js";

export type PlainFunction = (a: number, b: number) => number;

export type Step = { readonly operands: readonly number[] } & (
  | { readonly kind: "constant"; readonly value: number }
  | { readonly kind: "input"; readonly axis: number }
  | { readonly kind: "operation"; readonly operation: Operation }
  | { readonly kind: "call"; readonly callee: PlainFunction }
  | { readonly kind: "sum"; readonly weights: readonly number[]; readonly bias: number }
);

export class Program {
  readonly steps: Step[] = [];

  /** Each point has `dimension` coordinates. */
  constructor(readonly dimension: number) {}

  constant(value: number): number {
    return this.append({ kind: "constant", value, operands: [] });
  }

  input(axis: number): number {
    return this.append({ kind: "input", axis, operands: [] });
  }

  apply(name: OperationName, ...operands: number[]): number {
    return this.append({ kind: "operation", operation: operations[name], operands });
  }

  /** A function of one or two numbers that has no kernel. It is called at each point. */
  call(callee: PlainFunction, ...operands: number[]): number {
    return this.append({ kind: "call", callee, operands });
  }

  /** bias + the sum of weights[i] * operands[i], added in this order. */
  sum(weights: readonly number[], bias: number, operands: readonly number[]): number {
    if (operands.length === 0) return this.constant(bias);
    return this.append({ kind: "sum", weights, bias, operands });
  }

  private append(step: Step): number {
    return this.steps.push(step) - 1;
  }
}
