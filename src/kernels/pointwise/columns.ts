// Runs one step on columns of numbers, each of which holds a value at a block of points.
import { oneLane } from "./lanes.js";
import type { Operation } from "./operations.js";

/** A column is given by the index of its first number. The output is never an operand. */
export interface Columns {
  readonly numbers: Float64Array;
  /** Fills a column with the numbers that lie `stride` apart, starting at `from`. */
  gather(out: number, from: number, stride: number, count: number): void;
  /** Runs `operation.on`. False promises that it gave no NaN. */
  apply(operation: Operation, out: number, a: number, b: number, count: number): boolean;
  /** Adds weights[i] times the column `starts[operands[i]]` to the bias, term by term. */
  sum(terms: Terms, starts: Int32Array, out: number, count: number): void;
}

export interface Terms {
  readonly weights: readonly number[];
  readonly operands: readonly number[];
  readonly bias: number;
}

/** In JavaScript, which needs no time to start and no address space. */
export class PlainColumns implements Columns {
  constructor(readonly numbers: Float64Array) {}

  gather(out: number, from: number, stride: number, count: number): void {
    const { numbers } = this;
    for (let i = 0; i < count; i++) numbers[out + i] = numbers[from + i * stride];
  }

  apply({ on }: Operation, out: number, a: number, b: number, count: number): boolean {
    const { numbers } = this;
    for (let i = 0; i < count; i++) numbers[out + i] = on(oneLane, numbers[a + i], numbers[b + i]);
    return true;
  }

  sum({ weights, operands, bias }: Terms, starts: Int32Array, out: number, count: number): void {
    const { numbers } = this;
    numbers.fill(bias, out, out + count);
    for (let term = 0; term < weights.length; term++) {
      const weight = weights[term];
      const start = starts[operands[term]];
      for (let i = 0; i < count; i++) numbers[out + i] += weight * numbers[start + i];
    }
  }
}
