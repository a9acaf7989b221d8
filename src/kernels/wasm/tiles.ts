// Register-tiled matrix products. Sizes and steps are in bytes, except the counts of rows.
// V8 has 15 vector registers: 8 sums and 6 operands fit. It issues all of a basic block's loads before its
// arithmetic, so the inner loops are left rolled; unrolled, they spill and run at half the speed.
import { upTo } from "../../core/arrays.js";
import {
  broadcast,
  doWhile,
  type Int,
  less,
  load,
  loop,
  type Pair,
  plus,
  store,
  storeFirstLane,
  times,
  variable,
} from "./assembler.js";
import { add, constant, laneSums, mulAdd } from "./pairs.js";

/** A tile is four pairs wide, so the rows that products write are multiples of this long. */
export const TILE_BYTES = 64;

/** Covers 0, ..., count - 1 by a loop over full tiles, and one smaller tile for the rest. */
function tiled(count: number, size: number, tile: (first: Int, size: number) => void): void {
  const whole = count - (count % size);
  loop(0, whole, size, (first) => tile(first, size));
  if (whole < count) tile(whole, count - whole);
}

/** One pair of a tile, in any matrix whose rows are `stride` apart. */
export interface Cell {
  load(matrix: Int): Pair;
  store(matrix: Int, value: Pair): void;
  /** The pair in this column of the row at `row + shift`. */
  inColumn(row: Int, shift?: Int): Pair;
  /** The number at `vector + row * step + shift`, in both lanes. */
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
function cellsAt(row: Int, column: Int, height: number, pairs: number, stride: number): Cell[] {
  const inRow = offsetBy((base) => plus(base, column));
  const inMatrix = offsetBy((base) => plus(base, times(row, stride), column));
  const cell = (down: number, across: number, address: typeof inMatrix, offset: number): Cell => ({
    load: (matrix) => load(address(matrix), offset),
    store: (matrix, value) => store(address(matrix), offset, value),
    inColumn: (vector, shift = 0) =>
      typeof shift === "number"
        ? load(inRow(vector), 16 * across + shift)
        : load(plus(vector, column, shift), 16 * across),
    ofRow: (vector, step = 8, shift = 0) => broadcast(plus(vector, times(row, step), shift), down * step),
    shifted: (bytes) =>
      typeof bytes === "number"
        ? cell(down, across, address, offset + bytes)
        : cell(down, across, (base) => plus(base, times(row, stride), column, bytes), offset),
  });
  return upTo(height).flatMap((down) =>
    upTo(pairs).map((across) => cell(down, across, inMatrix, down * stride + 16 * across)),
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
  tiled(rows, 2, (row, height) => {
    const first = variable(plus(left.at, times(row, left.rowStep)));
    const end = variable(plus(first, times(inner, left.innerStep)));
    loop(0, span, TILE_BYTES, (column) => {
      const starts = upTo(height).map((down) =>
        variable(bias === undefined ? constant(0) : broadcast(plus(bias, times(row, 8)), 8 * down)),
      );
      const sums = starts.map((start) => upTo(4).map(() => variable(start)));
      const scalars = variable(first);
      const vectors = variable(plus(right, column));
      doWhile(() => {
        const pairs = upTo(4).map((across) => variable(load(vectors, 16 * across)));
        for (const [down, line] of sums.entries()) {
          const scalar = variable(broadcast(scalars, down * left.rowStep));
          for (const [across, sum] of line.entries()) sum.set(mulAdd(scalar, pairs[across], sum));
        }
        vectors.set(plus(vectors, stride));
        scalars.set(plus(scalars, left.innerStep));
        return less(scalars, end);
      });
      const cells = cellsAt(row, column, height, 4, stride);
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
  /** The length of the rows, a multiple of 16. */
  span: Int;
  out: { at: Int; rowStep: number };
}

/** Adds the lanes of one or two sums to as many neighbouring numbers. */
function addLanes(address: Int, offset: number, [a, b]: Pair[]): void {
  if (b) store(address, offset, add(load(address, offset), laneSums(a, b)));
  else storeFirstLane(address, offset, add(broadcast(address, offset), laneSums(a, a)));
}

/** One row, in any matrix whose rows are `stride` apart. */
export interface Row {
  /** The number at `vector + row * step + shift`, in both lanes. */
  entry(vector: Int, step?: number, shift?: Int): Pair;
  /** Visits the row's cells, `pairs` of them in each turn of the loop. */
  eachCell(pairs: number, visit: (cell: Cell, across: number) => void): void;
  /** Adds both lanes of a variable to the number at `vector + row * step`. */
  addLanes(sum: Pair, vector: Int, step?: number): void;
}

export const rowAt = (row: Int, stride: number, span: Int): Row => ({
  entry: (vector, step = 8, shift = 0) => broadcast(plus(vector, times(row, step), shift)),
  eachCell: (pairs, visit) =>
    loop(0, span, 16 * pairs, (column) => cellsAt(row, column, 1, pairs, stride).forEach(visit)),
  addLanes: (sum, vector, step = 8) => addLanes(variable(plus(vector, times(row, step))), 0, [sum]),
});

/** out += left * transpose(right): the dot product of each row of one with each row of the other. */
export function addRowProducts({ left, right, layers = 1, stride, span, out }: RowProducts): void {
  tiled(left.rows, 4, (row, height) =>
    tiled(right.rows, 2, (column, width) => {
      const sums = upTo(height).map(() => upTo(width).map(() => variable(constant(0))));
      loop(0, layers, 1, (layer) => {
        const lefts = variable(plus(left.at, times(row, stride), times(layer, left.layerStep ?? 0)));
        const rights = variable(plus(right.at, times(column, stride), times(layer, right.layerStep ?? 0)));
        const end = variable(plus(lefts, span));
        doWhile(() => {
          const pairs = upTo(width).map((across) => variable(load(rights, across * stride)));
          for (const [down, line] of sums.entries()) {
            const pair = variable(load(lefts, down * stride));
            for (const [across, sum] of line.entries()) sum.set(mulAdd(pair, pairs[across], sum));
          }
          rights.set(plus(rights, 16));
          lefts.set(plus(lefts, 16));
          return less(lefts, end);
        });
      });
      const corner = variable(plus(out.at, times(row, out.rowStep), times(column, 8)));
      for (const [down, line] of sums.entries()) addLanes(corner, down * out.rowStep, line);
    }),
  );
}

/** Adds the sum of each row to a vector whose entries are `step` apart. The span is a multiple of `TILE_BYTES`. */
export function addRowSums(matrix: Int, rows: number, stride: number, span: Int, out: Int, step = 8): void {
  tiled(rows, 4, (row, height) => {
    const sums = upTo(height).map(() => variable(constant(0)));
    const first = variable(plus(matrix, times(row, stride)));
    loop(first, plus(first, span), 32, (at) => {
      for (const [down, sum] of sums.entries()) {
        sum.set(add(sum, add(load(at, down * stride), load(at, down * stride + 16))));
      }
    });
    const corner = variable(plus(out, times(row, step)));
    // Sums that are neighbours in memory are stored two at a time.
    const together = step === 8 ? 2 : 1;
    for (let down = 0; down < height; down += together) {
      addLanes(corner, down * step, sums.slice(down, down + together));
    }
  });
}
