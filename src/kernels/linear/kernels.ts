// The products behind Gram matrices, Cholesky and QR. A matrix is stored as strips of 32 columns, each row after row,
// so every stride is a constant and a strip's rows stay in cache. A task works on one strip.
import {
  broadcast,
  type Int,
  less,
  load,
  loadInt,
  loop,
  minus,
  type Pair,
  plus,
  type Routine,
  routine,
  store,
  times,
  variable,
  when,
} from "../wasm/assembler.js";
import { add, div, mulAdd, mulSub, sub } from "../wasm/pairs.js";
import { type Cell, multiply } from "../wasm/tiles.js";

export const STRIP = 32;
/** Rows are taken in this many at a time. */
export const BLOCK_ROWS = 192;

const ROW = 8 * STRIP;
const TILE = ROW * STRIP;

/** Where the kernels find their arguments, as places among the integers. Matrices are given by their byte address. */
export const argument = { triangle: 0, block: 1, panel: 2, rows: 3, column: 4, strips: 5, scratch: 6 };
/** Small operands, as places among the numbers: two vectors of one strip's width, and one square tile. */
export const operand = { vector: STRIP, heads: 2 * STRIP, tile: 3 * STRIP, end: (3 + STRIP) * STRIP };

const read = (name: keyof typeof argument) => variable(loadInt(4 * argument[name]));
const blockStrip = (strip: Int) => variable(plus(read("block"), times(strip, ROW * BLOCK_ROWS)));
/** Strip s of an upper triangle has s + 1 tiles. */
const triangleStrip = (strip: Int) => variable(plus(read("triangle"), times(times(strip, plus(strip, 1)), TILE / 2)));
const tileOf = (strip: Int, panel: Int) => variable(plus(triangleStrip(strip), times(panel, TILE)));

type Finish = (sum: Pair, cell: Cell) => void;

/** The first `rows` rows of transpose(left) * right, for two strips of `inner` rows. */
const transposedProduct = (left: Int, right: Int, inner: Int, finish: Finish, rows = STRIP) =>
  multiply({ rows, inner, left: { at: left, rowStep: 8, innerStep: ROW }, right, stride: ROW, span: ROW, finish });

/** Subtracts from a strip of the block the product of `inner` of the block's columns with as many rows. */
function subtractProduct(target: Int, columns: Int, inner: number, right: Int): void {
  loop(0, times(read("rows"), ROW), 2 * ROW, (offset) => {
    const out = variable(plus(target, offset));
    multiply({
      rows: 2,
      inner,
      left: { at: plus(columns, offset), rowStep: ROW, innerStep: 8 },
      right,
      stride: ROW,
      span: ROW,
      finish: (sum, cell) => cell.store(out, sub(cell.load(out), sum)),
    });
  });
}

/** Adds the block's Gram matrix. The long strips go first, so that the threads finish together. */
const gram = () =>
  routine((task, _thread) => {
    const strip = variable(minus(plus(read("strips"), -1), task));
    loop(0, plus(strip, 1), 1, (panel) => {
      const out = tileOf(strip, panel);
      transposedProduct(blockStrip(panel), blockStrip(strip), read("rows"), (sum, cell) =>
        cell.store(out, add(cell.load(out), sum)),
      );
    });
  });

/** Cholesky: takes from the panel's tiles what the rows above them account for. */
const eliminate = () =>
  routine((task, _thread) => {
    const panel = read("panel");
    const strip = variable(plus(panel, task));
    const out = tileOf(strip, panel);
    transposedProduct(triangleStrip(panel), triangleStrip(strip), times(panel, STRIP), (sum, cell) =>
      cell.store(out, sub(cell.load(out), sum)),
    );
  });

/** Cholesky: forward substitution with the panel's diagonal tile in the tiles to its right. */
const substitute = () =>
  routine((task, _thread) => {
    const panel = read("panel");
    const diagonal = tileOf(panel, panel);
    const tile = tileOf(variable(plus(panel, 1, task)), panel);
    loop(0, STRIP, 1, (row) => {
      const out = variable(plus(tile, times(row, ROW)));
      const column = variable(plus(diagonal, times(row, 8)));
      const pivot = variable(broadcast(plus(column, times(row, ROW))));
      const finish: Finish = (sum, cell) => cell.store(out, div(sub(cell.load(out), sum), pivot));
      when(
        less(0, row),
        () => transposedProduct(column, tile, row, finish, 1),
        () => loop(0, ROW, 16, (at) => store(plus(out, at), 0, div(load(plus(out, at)), pivot))),
      );
    });
  });

const panelColumn = (panel: Int) => variable(plus(panel, times(read("column"), 8)));

/** QR: the products of one column of the block's panel with all of the panel's columns. */
const columnProducts = () =>
  routine((_task, _thread) => {
    const panel = blockStrip(read("panel"));
    transposedProduct(panelColumn(panel), panel, read("rows"), (sum, cell) => cell.store(8 * operand.vector, sum), 1);
  });

/** QR: subtracts multiples of that column from the panel's columns. */
const subtractColumn = () =>
  routine((_task, _thread) => {
    const panel = blockStrip(read("panel"));
    const column = times(read("column"), 8);
    loop(panel, plus(panel, times(read("rows"), ROW)), ROW, (row) => {
      const entry = variable(broadcast(plus(row, column)));
      for (let at = 0; at < ROW; at += 16) store(row, at, mulSub(entry, load(8 * operand.vector, at), load(row, at)));
    });
  });

/**
 * QR: applies the panel's reflections I - V T V' to a strip on its right. V is the diagonal of `heads` over the
 * block's panel, and T is the operand tile.
 */
const reflect = () =>
  routine((task, thread) => {
    const panel = read("panel");
    const strip = variable(plus(panel, 1, task));
    const top = tileOf(strip, panel);
    const vectors = blockStrip(panel);
    const bottom = blockStrip(strip);
    const products = variable(plus(read("scratch"), times(thread, 2 * TILE)));
    const multiples = variable(plus(products, TILE));
    const head = (cell: Cell) => cell.ofRow(8 * operand.heads);
    transposedProduct(vectors, bottom, read("rows"), (sum, cell) =>
      cell.store(products, mulAdd(head(cell), cell.load(top), sum)),
    );
    transposedProduct(8 * operand.tile, products, STRIP, (sum, cell) => {
      cell.store(multiples, sum);
      cell.store(top, mulSub(head(cell), sum, cell.load(top)));
    });
    subtractProduct(bottom, vectors, STRIP, multiples);
  });

type QrKernelName = "columnProducts" | "subtractColumn" | "reflect";
export type KernelName = "gram" | "eliminate" | "substitute" | QrKernelName;

/** Those that `LeastSquares` runs. */
export const writeQrKernels = (): Record<QrKernelName, Routine> => ({
  columnProducts: columnProducts(),
  subtractColumn: subtractColumn(),
  reflect: reflect(),
});

export const writeKernels = (): Record<KernelName, Routine> => ({
  gram: gram(),
  eliminate: eliminate(),
  substitute: substitute(),
  ...writeQrKernels(),
});
