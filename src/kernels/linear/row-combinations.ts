// A matrix times rows that lie in separate arrays. It is synchronous, and runs on the calling thread.
import { assemble, forProofs, loop, plus, routine, times } from "../wasm/assembler.js";
import { withFusion } from "../wasm/pairs.js";
import { multiply, TILE_BYTES } from "../wasm/tiles.js";

/** The most numbers in a row. */
export const LONGEST_ROW = 512;
const TILE = TILE_BYTES / 8;
/** A power of two here would put a whole column in one set of the cache. */
const STRIDE = LONGEST_ROW + TILE;
/** With fewer rows or columns than this, copying to WebAssembly's memory costs more than it saves. */
const FEWEST_FOR_TILES = 4;
/** So many multiply-adds are done before WebAssembly is set up, which small jobs never need. */
const WORK_BEFORE_TILES = 1e7;
const MEMORY_PAGES = 512;
const MEMORY_NUMBERS = MEMORY_PAGES * 8192;

export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  /** Row by row. */
  readonly entries: Float64Array;
}

interface Tiles {
  readonly numbers: Float64Array;
  /** The left factor is at 0, with each two rows interleaved. The other arguments are counts, and then bytes. */
  product(rowPairs: number, inner: number, right: number, out: number, span: number): void;
}

const productRoutine = () =>
  routine((rowPairs, inner, right, out, span) =>
    loop(0, span, TILE_BYTES, (column) =>
      loop(0, rowPairs, 1, (pair) => {
        const target = plus(out, times(pair, 16 * STRIDE), column);
        multiply({
          rows: 2,
          inner,
          left: { at: times(times(pair, inner), 16), rowStep: 8, innerStep: 16 },
          right: plus(right, column),
          stride: 8 * STRIDE,
          span: TILE_BYTES,
          finish: (sum, cell) => cell.store(target, sum),
        });
      }),
    ),
  );

function createTiles(): Tiles | undefined {
  const product = forProofs(() => withFusion(false, productRoutine));
  let memory: WebAssembly.Memory;
  try {
    memory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES });
  } catch {
    // A limit on the address space may refuse it, and the plain loops give the same numbers.
    return undefined;
  }
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(assemble({ product }, false)), {
    machine: { memory },
  });
  return { numbers: new Float64Array(memory.buffer), product: exports.product as Tiles["product"] };
}

let tiles: Tiles | undefined;
let workDone = 0;
const interleavedEntries = new WeakMap<Matrix, Float64Array>();

function interleaved(matrix: Matrix): Float64Array {
  const known = interleavedEntries.get(matrix);
  if (known) return known;
  const { rows, columns, entries } = matrix;
  const packed = new Float64Array((rows + (rows % 2)) * columns);
  for (let row = 0; row < rows; row++) {
    const start = (row - (row % 2)) * columns + (row % 2);
    for (let column = 0; column < columns; column++) packed[start + 2 * column] = entries[row * columns + column];
  }
  interleavedEntries.set(matrix, packed);
  return packed;
}

function byTiles({ numbers, product }: Tiles, matrix: Matrix, inputs: Rows, outputs: Rows): void {
  const left = interleaved(matrix);
  const right = TILE * Math.ceil(left.length / TILE);
  const out = right + matrix.columns * STRIDE;
  const length = inputs.reduce((longest, input) => Math.max(longest, input.length), 1);
  const span = TILE * Math.ceil(length / TILE);
  numbers.set(left);
  for (let term = 0; term < inputs.length; term++) {
    const start = right + term * STRIDE;
    numbers.set(inputs[term], start);
    if (inputs[term].length < span) numbers.fill(0, start + inputs[term].length, start + span);
  }
  product(Math.ceil(matrix.rows / 2), matrix.columns, 8 * right, 8 * out, 8 * span);
  for (let row = 0; row < outputs.length; row++) {
    outputs[row].set(numbers.subarray(out + row * STRIDE, out + row * STRIDE + length));
    if (outputs[row].length > length) outputs[row].fill(0, length);
  }
}

function byLoops({ columns, entries }: Matrix, inputs: Rows, outputs: Rows): void {
  for (let row = 0; row < outputs.length; row++) {
    const output = outputs[row];
    for (let index = 0; index < output.length; index++) output[index] = 0;
    for (let term = 0; term < columns; term++) {
      const weight = entries[row * columns + term];
      const input = inputs[term];
      for (let index = 0; index < input.length; index++) output[index] += weight * input[index];
    }
  }
}

type Rows = readonly Float64Array[];

/**
 * Sets each output to the combination of the inputs that its row of the matrix gives. An input that is shorter than
 * the outputs is continued by zeros. Every product is rounded and the terms are added in order, on every machine.
 * The entries of a matrix with several rows must not change between calls.
 */
export function combineRows(matrix: Matrix, inputs: Rows, outputs: Rows): void {
  const { rows, columns } = matrix;
  const fits = (rows + 1) * (columns + STRIDE) + (columns + 1) * STRIDE <= MEMORY_NUMBERS;
  const suitsTiles = Math.min(rows, columns) >= FEWEST_FOR_TILES && fits && outputs[0].length <= LONGEST_ROW;
  if (suitsTiles && workDone < WORK_BEFORE_TILES) {
    workDone += rows * columns * inputs[0].length;
    if (workDone >= WORK_BEFORE_TILES) tiles = createTiles();
  }
  if (suitsTiles && tiles) byTiles(tiles, matrix, inputs, outputs);
  else byLoops(matrix, inputs, outputs);
}
