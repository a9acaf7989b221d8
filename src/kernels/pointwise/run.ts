// Runs a program at many points: block after block of points, and in each block step after step.
import { lastUses } from "../../core/last-uses.js";
import { type Columns, PlainColumns } from "./columns.js";
import type { PlainFunction, Program, Step } from "./program.js";
import { TILE, WASM_CAPACITY, wasmColumns } from "./wasm-columns.js";

// A block has enough points to hide the cost of starting a step, and few enough for its columns to stay in the cache.
// These are odd numbers of tiles, since a power of two would put all columns in the same sets of the cache.
const LONG_BLOCK = 33 * TILE;
const SHORT_BLOCK = 9 * TILE;
const MOST_LONG_COLUMNS = 32;

/** So many values are computed before WebAssembly is set up, which small jobs never need. The bits are the same. */
const WORK_BEFORE_WASM = 2e6;
let workDone = 0;

/** The steps that the outputs need, and a column for each. A column is used again once no later step reads it. */
function schedule(steps: readonly Step[], outputs: readonly number[]) {
  const lastUse = lastUses({ steps, outputs });
  const columnOf = new Int32Array(steps.length);
  const constants: number[] = [];
  const varying: number[] = [];
  const spare: number[] = [];
  let columnCount = 0;
  let work = 0;
  for (const [position, { kind, operands }] of steps.entries()) {
    if (lastUse[position] < 0) continue;
    (kind === "constant" ? constants : varying).push(position);
    columnOf[position] = (kind === "constant" ? undefined : spare.pop()) ?? columnCount++;
    work += operands.length;
    for (const operand of operands) {
      if (lastUse[operand] !== position || steps[operand].kind === "constant") continue;
      spare.push(columnOf[operand]);
      // A step may read one operand twice.
      lastUse[operand] = -1;
    }
  }
  return { columnOf, constants, varying, columnCount, work };
}

function callAtEach(callee: PlainFunction, numbers: Float64Array, out: number, a: number, b: number, count: number) {
  for (let i = 0; i < count; i++) numbers[out + i] = callee(numbers[a + i], numbers[b + i]);
}

function replaceNaN(callee: PlainFunction, numbers: Float64Array, out: number, a: number, b: number, count: number) {
  for (let i = 0; i < count; i++)
    if (Number.isNaN(numbers[out + i])) numbers[out + i] = callee(numbers[a + i], numbers[b + i]);
}

/**
 * The function takes the coordinates point after point, and returns an array for each output. The result at a point
 * depends neither on the other points nor on whether WebAssembly is used.
 */
export function compileProgram(
  { steps, dimension }: Program,
  outputs: readonly number[],
): (points: Float64Array) => Float64Array[] {
  const { columnOf, constants, varying, columnCount, work } = schedule(steps, outputs);
  // A block's coordinates are copied as they are, to the room after the columns.
  const numbersPerPoint = columnCount + dimension;
  const tilesThatFit = Math.floor(WASM_CAPACITY / numbersPerPoint / TILE);
  const longestBlock = Math.min(
    columnCount <= MOST_LONG_COLUMNS ? LONG_BLOCK : SHORT_BLOCK,
    Math.max(1, tilesThatFit * TILE),
  );
  const starts = new Int32Array(steps.length);
  let plain = new PlainColumns(new Float64Array(0));

  function columnsFor(total: number): { columns: Columns; block: number } {
    if (total >= TILE && tilesThatFit > 0) {
      workDone += total * work;
      const columns = workDone > WORK_BEFORE_WASM && wasmColumns();
      if (columns) return { columns, block: Math.min(longestBlock, TILE * Math.ceil(total / TILE)) };
    }
    const block = Math.min(longestBlock, total);
    const needed = block * numbersPerPoint;
    if (plain.numbers.length < needed) plain = new PlainColumns(new Float64Array(needed));
    return { columns: plain, block };
  }

  function runBlock(columns: Columns, coordinates: number, count: number): void {
    const { numbers } = columns;
    for (const position of varying) {
      const step = steps[position];
      const out = starts[position];
      if (step.kind === "input") {
        columns.gather(out, coordinates + step.axis, dimension, count);
        continue;
      }
      const a = starts[step.operands[0]];
      const b = starts[step.operands[step.operands.length - 1]];
      if (step.kind === "sum") columns.sum(step, starts, out, count);
      else if (step.kind === "call") callAtEach(step.callee, numbers, out, a, b, count);
      else if (step.kind === "operation") {
        const mayHaveNaN = columns.apply(step.operation, out, a, b, count);
        if (mayHaveNaN && step.operation.otherwise) replaceNaN(step.operation.otherwise, numbers, out, a, b, count);
      }
    }
  }

  return (points) => {
    const total = points.length / dimension;
    const { columns, block } = columnsFor(total);
    const { numbers } = columns;
    for (let position = 0; position < starts.length; position++) starts[position] = block * columnOf[position];
    for (const position of constants) {
      const { value } = steps[position] as Extract<Step, { kind: "constant" }>;
      numbers.fill(value, starts[position], starts[position] + block);
    }
    const coordinates = block * columnCount;
    const results = outputs.map(() => new Float64Array(total));
    for (let first = 0; first < total; first += block) {
      const count = Math.min(block, total - first);
      numbers.set(points.subarray(first * dimension, (first + count) * dimension), coordinates);
      runBlock(columns, coordinates, count);
      for (let index = 0; index < outputs.length; index++) {
        const start = starts[outputs[index]];
        results[index].set(numbers.subarray(start, start + count), first);
      }
    }
    return results;
  };
}
