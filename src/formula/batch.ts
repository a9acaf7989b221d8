// Evaluates formulas in float64 at many points: each step of the tape runs as one loop over a block of points.
import { float64 } from "../arithmetic/float64.js";
import { InputError } from "../core/input-error.js";
import { operation, prepare } from "./evaluate.js";
import type { Expression } from "./expression.js";
import { lastUses, record, type TapeStep } from "./tape.js";

/** Points per pass over the tape: enough to hide the cost of choosing a loop, few enough to stay in the cache. */
const BLOCK = 128;

type Loop = (out: Float64Array, a: Float64Array, b: Float64Array, count: number) => void;

// Each common operation has a loop of its own, so that the engine inlines it and allocates nothing.
const loops: Readonly<Record<string, Loop | undefined>> = {
  add(out, a, b, count) {
    for (let i = 0; i < count; i++) out[i] = a[i] + b[i];
  },
  sub(out, a, b, count) {
    for (let i = 0; i < count; i++) out[i] = a[i] - b[i];
  },
  mul(out, a, b, count) {
    for (let i = 0; i < count; i++) out[i] = a[i] * b[i];
  },
  div(out, a, b, count) {
    for (let i = 0; i < count; i++) out[i] = a[i] / b[i];
  },
  neg(out, a, _, count) {
    for (let i = 0; i < count; i++) out[i] = -a[i];
  },
  abs(out, a, _, count) {
    for (let i = 0; i < count; i++) out[i] = Math.abs(a[i]);
  },
  max(out, a, b, count) {
    for (let i = 0; i < count; i++) out[i] = Math.max(a[i], b[i]);
  },
  sqrt(out, a, _, count) {
    for (let i = 0; i < count; i++) out[i] = Math.sqrt(a[i]);
  },
  exp(out, a, _, count) {
    for (let i = 0; i < count; i++) out[i] = Math.exp(a[i]);
  },
  sin(out, a, _, count) {
    for (let i = 0; i < count; i++) out[i] = Math.sin(a[i]);
  },
  cos(out, a, _, count) {
    for (let i = 0; i < count; i++) out[i] = Math.cos(a[i]);
  },
};

/** Up to here repeated multiplication is quicker than `**`, and within a few units in the last place. */
const LARGEST_MULTIPLIED_POWER = 8;

function powerLoop(exponent: number): Loop {
  if (exponent === 2) return loops.mul as Loop;
  if (exponent > 0 && exponent <= LARGEST_MULTIPLIED_POWER) {
    return (out, a, _, count) => {
      for (let i = 0; i < count; i++) {
        let power = a[i];
        for (let factors = 1; factors < exponent; factors++) power *= a[i];
        out[i] = power;
      }
    };
  }
  return (out, a, _, count) => {
    for (let i = 0; i < count; i++) out[i] = a[i] ** exponent;
  };
}

function loopFor(step: Extract<TapeStep, { kind: "power" | "apply" }>): Loop {
  if (step.kind === "power") return powerLoop(step.exponent);
  const apply = operation(step.name, float64);
  const general: Loop = (out, a, b, count) => {
    for (let i = 0; i < count; i++) out[i] = apply(a[i], b[i]);
  };
  return loops[step.name] ?? general;
}

/**
 * Formulas in float64 at many points. The function takes the points one after another, each with a value for every
 * variable, and returns one array per formula. As with `float64`, a fault gives NaN or Infinity.
 */
export function compileBatch(
  expressions: readonly Expression[],
  variables: readonly string[],
): (points: ArrayLike<number>) => Float64Array[] {
  const tape = record(expressions, variables);
  const constants = prepare(tape, float64).results;
  const lastUse = lastUses(tape);
  const columns: Float64Array[] = [];
  /** Columns that no later step reads, which can hold new results. */
  const spare: Float64Array[] = [];
  const inputs: { index: number; out: Float64Array }[] = [];
  const program: { loop: Loop; out: Float64Array; a: Float64Array; b: Float64Array }[] = [];
  for (const [position, step] of tape.steps.entries()) {
    if (lastUse[position] < 0) continue;
    if (step.fixed || (step.kind !== "power" && step.kind !== "apply")) {
      columns[position] = new Float64Array(BLOCK).fill(constants[position]);
      if (step.kind === "input") inputs.push({ index: step.index, out: columns[position] });
      continue;
    }
    for (const operand of new Set(step.operands)) {
      if (lastUse[operand] === position && !tape.steps[operand].fixed) spare.push(columns[operand]);
    }
    columns[position] = spare.pop() ?? new Float64Array(BLOCK);
    const [a, b = a] = step.operands.map((operand) => columns[operand]);
    program.push({ loop: loopFor(step), out: columns[position], a, b });
  }

  const width = variables.length;
  return (points) => {
    const total = points.length / width;
    if (!Number.isInteger(total)) {
      throw new InputError(`expected ${width} values for each point, got ${points.length} in all.`);
    }
    const results = tape.outputs.map(() => new Float64Array(total));
    for (let start = 0; start < total; start += BLOCK) {
      const count = Math.min(BLOCK, total - start);
      for (const { index, out } of inputs) gather(out, points, start * width + index, width, count);
      for (const { loop, out, a, b } of program) loop(out, a, b, count);
      for (let index = 0; index < results.length; index++) {
        const column = columns[tape.outputs[index]];
        results[index].set(count < BLOCK ? column.subarray(0, count) : column, start);
      }
    }
    return results;
  };
}

function gather(out: Float64Array, points: ArrayLike<number>, first: number, stride: number, count: number): void {
  for (let i = 0; i < count; i++) out[i] = points[first + i * stride];
}
