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

/** `String` would drop the sign of a zero. */
const spelled = (value: number) => (Object.is(value, -0) ? "-0" : String(value));

export class Program {
  readonly steps: Step[] = [];
  /** An activation and its slope often have steps in common, which are then run once. */
  private readonly known = new Map<string, number>();

  /** Each point has `dimension` coordinates. */
  constructor(readonly dimension: number) {}

  constant(value: number): number {
    return this.appendOnce(spelled(value), { kind: "constant", value, operands: [] });
  }

  input(axis: number): number {
    return this.append({ kind: "input", axis, operands: [] });
  }

  apply(name: OperationName, ...operands: number[]): number {
    return this.appendOnce(`${name} ${operands}`, { kind: "operation", operation: operations[name], operands });
  }

  /** A function of one or two numbers that has no kernel. It is called at each point. */
  call(callee: PlainFunction, ...operands: number[]): number {
    return this.append({ kind: "call", callee, operands });
  }

  /** bias + the sum of weights[i] * operands[i], added in this order. */
  sum(weights: readonly number[], bias: number, operands: readonly number[]): number {
    if (operands.length === 0) return this.constant(bias);
    const step = { kind: "sum", weights, bias, operands } as const;
    // A longer sum is rarely repeated, and its key would be costly.
    if (operands.length > 1) return this.append(step);
    return this.appendOnce(`sum ${spelled(weights[0])} ${spelled(bias)} ${operands}`, step);
  }

  private appendOnce(key: string, step: Step): number {
    const position = this.known.get(key) ?? this.append(step);
    this.known.set(key, position);
    return position;
  }

  private append(step: Step): number {
    return this.steps.push(step) - 1;
  }
}
