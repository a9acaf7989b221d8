// Register-tiled matrix products. Sizes and steps are in bytes, except the counts of rows.
// V8 has 15 vector registers: 8 sums and 6 operands fit. It issues all of a basic block's loads before its
// arithmetic, so the inner loops are left rolled; unrolled, they spill and run at half the speed.
// All work is on quads, which take two registers each, or one where V8 has 256-bit vectors.
import { upTo } from "../../core/arrays.js";
import {
  broadcast,
  doWhile,
  type Int,
  less,
  load,
  loadQuad,
  loop,
  type Pair,
  plus,
  store,
  storeFirstLane,
  storeQuad,
  times,
  twice,
  variable,
} from "./assembler.js";
import { add, constant, laneSums, mulAdd, quadSum, sumOfHalves } from "./pairs.js";

export const QUAD_BYTES = 32;
const TILE_QUADS = 2;
/** The rows that products write are multiples of this long. */
export const TILE_BYTES = TILE_QUADS * QUAD_BYTES;

/**
 * `productRows` is the height of a product's tile, and `wholeQuads` says whether eight quads of sums fit in the registers.
 * They change the speed, but not the order of any sum.
 */
const NARROW = { productRows: 2, wholeQuads: false };
const WIDE = { productRows: 4, wholeQuads: true };
let tiling = NARROW;

/** Writes code whose tiles suit 256-bit vectors, or else 128-bit ones. Either runs everywhere. */
export function withWideTiles<T>(wide: boolean, write: () => T): T {
  tiling = wide ? WIDE : NARROW;
  try {
    return write();
  } finally {
    tiling = NARROW;
  }
}

/** Covers 0, ..., count - 1 by a loop over full tiles, and one smaller tile for the rest. */
function tiled(count: number, size: number, tile: (first: Int, size: number) => void): void {
  const whole = count - (count % size);
  loop(0, whole, size, (first) => tile(first, size));
  if (whole < count) tile(whole, count - whole);
}

/** One quad of a tile, in any matrix whose rows are `stride` apart. */
export interface Cell {
  load(matrix: Int): Pair;
  store(matrix: Int, value: Pair): void;
  /** The quad in this column of the row at `row + shift`. */
  inColumn(row: Int, shift?: Int): Pair;
  /** The number at `vector + row * step + shift`, in every lane. */
  ofRow(vector: Int, step?: number, shift?: Int): Pair;
  /** The cell this many bytes further on. */
  shifted(bytes: Int): Cell;
}

/** Adds an offset to addresses, computing each sum once. */
function offsetBy(offset: (base: Int) => Int): (base: Int) => Int {
  const known = new Map<Int, Int>();
  return (base) => {
    const address = known.get(base) ?? variable(offset(base));
    known.set(base, address);
    return address;
  };
}

/** The cells of the tile at this row and column, row by row. Use them in one block of code. */
function cellsAt(row: Int, column: Int, height: number, quads: number, stride: number): Cell[] {
  const inRow = offsetBy((base) => plus(base, column));
  const inMatrix = (shift: Int) => offsetBy((base) => plus(base, times(row, stride), column, shift));
  const cell = (down: number, across: number, address: (base: Int) => Int, offset: number): Cell => ({
    load: (matrix) => loadQuad(address(matrix), offset),
    store: (matrix, value) => storeQuad(address(matrix), offset, value),
    inColumn: (vector, shift = 0) =>
      typeof shift === "number"
        ? loadQuad(inRow(vector), QUAD_BYTES * across + shift)
        : loadQuad(variable(plus(vector, column, shift)), QUAD_BYTES * across),
    ofRow: (vector, step = 8, shift = 0) => variable(broadcast(plus(vector, times(row, step), shift), down * step)),
    shifted: (bytes) =>
      typeof bytes === "number"
        ? cell(down, across, address, offset + bytes)
        : cell(down, across, inMatrix(bytes), offset),
  });
  const corner = inMatrix(0);
  return upTo(height).flatMap((down) =>
    upTo(quads).map((across) => cell(down, across, corner, down * stride + QUAD_BYTES * across)),
  );
}

interface Product {
  rows: number;
  /** The length of the sums, at least 1. */
  inner: Int;
  /** Entry (row, k) of the left factor is at `at + row * rowStep + k * innerStep`. */
  left: { at: Int; rowStep: number; innerStep: number };
  /** The right factor. Its rows, like the result's, are `stride` apart and `span` long. */
  right: Int;
  stride: number;
  span: Int;
  /** A number for each row, from which its sums start. */
  bias?: Int;
  /** Stores the entry, or something made from it. */
  finish(sum: Pair, cell: Cell): void;
}

/** left * right, with lanes along the rows of `right`. */
export function multiply({ rows, inner, left, right, stride, span, bias, finish }: Product): void {
  tiled(rows, tiling.productRows, (row, height) => {
    const first = variable(plus(left.at, times(row, left.rowStep)));
    const end = variable(plus(first, times(inner, left.innerStep)));
    loop(0, span, TILE_BYTES, (column) => {
      const starts = upTo(height).map((down) =>
        variable(bias === undefined ? constant(0) : broadcast(plus(bias, times(row, 8)), 8 * down)),
      );
      const sums = starts.map((start) => upTo(TILE_QUADS).map(() => variable(twice(start))));
      const scalars = variable(first);
      const vectors = variable(plus(right, column));
      doWhile(() => {
        const quads = upTo(TILE_QUADS).map((across) => variable(loadQuad(vectors, QUAD_BYTES * across)));
        for (const [down, line] of sums.entries()) {
          const scalar = variable(broadcast(scalars, down * left.rowStep));
          for (const [across, sum] of line.entries()) sum.set(mulAdd(scalar, quads[across], sum));
        }
        vectors.set(plus(vectors, stride));
        scalars.set(plus(scalars, left.innerStep));
        return less(scalars, end);
      });
      const cells = cellsAt(row, column, height, TILE_QUADS, stride);
      for (const [index, sum] of sums.flat().entries()) finish(sum, cells[index]);
    });
  });
}

/** Rows of `stride` bytes; the next layer of the stack is `layerStep` further. */
interface Stack {
  at: Int;
  rows: number;
  layerStep?: Int;
}

interface RowProducts {
  left: Stack;
  right: Stack;
  /** The sums run over this many layers of both stacks. */
  layers?: number;
  stride: number;
  /** The length of the rows, a multiple of `QUAD_BYTES`. */
  span: Int;
  out: { at: Int; rowStep: number };
}

/** Adds the lanes of one or two pairs to as many neighbouring numbers. */
function addLanes(address: Int, offset: number, [a, b]: Pair[]): void {
  if (b) store(address, offset, add(load(address, offset), laneSums(a, b)));
  else storeFirstLane(address, offset, add(broadcast(address, offset), laneSums(a, a)));
}

/** One row, in any matrix whose rows are `stride` apart. */
export interface Row {
  /** The number at `vector + row * step + shift`, in every lane. */
  entry(vector: Int, step?: number, shift?: Int): Pair;
  /** Visits the row's cells, `quads` of them in each turn of the loop: one or two. */
  eachCell(quads: number, visit: (cell: Cell, across: number) => void): void;
  /** Adds the lanes of a quad to the number at `vector + row * step`. */
  addLanes(sum: Pair, vector: Int, step?: number): void;
}

export const rowAt = (row: Int, stride: number, span: Int): Row => ({
  entry: (vector, step = 8, shift = 0) => broadcast(plus(vector, times(row, step), shift)),
  eachCell: (quads, visit) =>
    loop(0, span, QUAD_BYTES * quads, (column) => cellsAt(row, column, 1, quads, stride).forEach(visit)),
  addLanes: (sum, vector, step = 8) => addLanes(variable(plus(vector, times(row, step))), 0, [sumOfHalves(sum)]),
});

/** out += left * transpose(right): the dot product of each row of one with each row of the other. */
export function addRowProducts({ left, right, layers = 1, stride, span, out }: RowProducts): void {
  /** The dot products of a tile, row by row, over what `read` takes from each quad. */
  function dotProducts(row: Int, height: number, column: Int, width: number, read: typeof load, zero: Pair): Pair[] {
    const sums = upTo(height).map(() => upTo(width).map(() => variable(zero)));
    loop(0, layers, 1, (layer) => {
      const lefts = variable(plus(left.at, times(row, stride), times(layer, left.layerStep ?? 0)));
      const rights = variable(plus(right.at, times(column, stride), times(layer, right.layerStep ?? 0)));
      const end = variable(plus(lefts, span));
      doWhile(() => {
        const factors = upTo(width).map((across) => variable(read(rights, across * stride)));
        for (const [down, line] of sums.entries()) {
          const factor = variable(read(lefts, down * stride));
          for (const [across, sum] of line.entries()) sum.set(mulAdd(factor, factors[across], sum));
        }
        rights.set(plus(rights, QUAD_BYTES));
        lefts.set(plus(lefts, QUAD_BYTES));
        return less(lefts, end);
      });
    });
    return sums.flat();
  }

  /** The same with the halves of each quad added. Where whole quads do not fit, the halves take turns. */
  function pairSums(...tile: [row: Int, height: number, column: Int, width: number]): Pair[] {
    if (tiling.wholeQuads) return dotProducts(...tile, loadQuad, twice(constant(0))).map(sumOfHalves);
    const lower = dotProducts(...tile, load, constant(0));
    const upper = dotProducts(...tile, (address, offset = 0) => load(address, offset + 16), constant(0));
    return lower.map((sum, index) => variable(add(sum, upper[index])));
  }

  tiled(left.rows, 4, (row, height) =>
    tiled(right.rows, 2, (column, width) => {
      const sums = pairSums(row, height, column, width);
      const corner = variable(plus(out.at, times(row, out.rowStep), times(column, 8)));
      for (const down of upTo(height))
        addLanes(corner, down * out.rowStep, sums.slice(down * width, (down + 1) * width));
    }),
  );
}

/** Adds the sum of each row to a vector whose entries are `step` apart. The span is a multiple of `TILE_BYTES`. */
export function addRowSums(matrix: Int, rows: number, stride: number, span: Int, out: Int, step = 8): void {
  tiled(rows, 4, (row, height) => {
    const sums = upTo(height).map(quadSum);
    const first = variable(plus(matrix, times(row, stride)));
    loop(first, plus(first, span), QUAD_BYTES, (at) => {
      for (const [down, sum] of sums.entries()) sum.set(add(sum, loadQuad(at, down * stride)));
    });
    const corner = variable(plus(out, times(row, step)));
    // Sums that are neighbours in memory are stored two at a time.
    const together = step === 8 ? 2 : 1;
    for (let down = 0; down < height; down += together) {
      addLanes(corner, down * step, sums.slice(down, down + together).map(sumOfHalves));
    }
  });
}
