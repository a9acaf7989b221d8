// Sparse matrices, and their action along one axis of a tensor, in plain float64.
import { upTo } from "../../../../core/arrays.js";
import type { BlockMatrix } from "../../polynomials/block-matrix.js";
import { productOf } from "../../polynomials/tensor.js";

/** The last axis changes fastest. */
export interface Tensor {
  readonly shape: readonly number[];
  readonly data: Float64Array;
}

export type Entry = readonly [column: number, value: number];

/** Row r has the entries from starts[r] up to starts[r + 1]. */
export interface Matrix {
  readonly rowCount: number;
  readonly columnCount: number;
  readonly starts: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float64Array;
}

export const zeros = (shape: readonly number[]): Tensor => ({ shape, data: new Float64Array(productOf(shape)) });

export function matrixOf(rows: readonly (readonly Entry[])[], columnCount: number): Matrix {
  const starts = new Int32Array(rows.length + 1);
  for (let row = 0; row < rows.length; row++) starts[row + 1] = starts[row] + rows[row].length;
  const columns = new Int32Array(starts[rows.length]);
  const values = new Float64Array(columns.length);
  let place = 0;
  for (const row of rows) {
    for (const entry of row) {
      columns[place] = entry[0];
      values[place++] = entry[1];
    }
  }
  return { rowCount: rows.length, columnCount, starts, columns, values };
}

/** The matrix whose rows are those of a tensor with two axes. */
export function asMatrix({ shape: [rowCount, columnCount], data }: Tensor): Matrix {
  const starts = Int32Array.from(upTo(rowCount + 1), (row) => row * columnCount);
  const columns = new Int32Array(data.length);
  for (let place = 0; place < data.length; place++) columns[place] = place % columnCount;
  return { rowCount, columnCount, starts, columns, values: data };
}

/** The midpoints of a matrix whose blocks share no row, each times the factor of its row and that of its column. */
export function scaledMidpoints(matrix: BlockMatrix, rowFactors?: Float64Array, columnFactors?: Float64Array): Matrix {
  const starts = new Int32Array(matrix.rows + 1);
  const room = matrix.blocks.reduce((sum, { entries }) => sum + entries.midpoints.length, 0);
  const columns = new Int32Array(room);
  const values = new Float64Array(room);
  let place = 0;
  for (const { firstRow, firstColumn, entries } of matrix.blocks) {
    for (let row = 0; row < entries.rows; row++) {
      const rowFactor = rowFactors ? rowFactors[firstRow + row] : 1;
      for (let column = 0; column < entries.columns; column++) {
        const entry = entries.midpoints[row * entries.columns + column];
        if (entry === 0) continue;
        columns[place] = firstColumn + column;
        values[place++] = entry * rowFactor * (columnFactors ? columnFactors[firstColumn + column] : 1);
      }
      starts[firstRow + row + 1] = place;
    }
  }
  return { rowCount: matrix.rows, columnCount: matrix.columns, starts, columns: columns.subarray(0, place), values };
}

export function diagonalMatrix(diagonal: Float64Array): Matrix {
  const rows = Array.from(diagonal, (value, index): Entry[] => [[index, value]]);
  return matrixOf(rows, diagonal.length);
}

/** The matrix that picks these entries out of `count`. */
export function selection(picked: readonly number[], count: number): Matrix {
  const rows = picked.map((index): Entry[] => [[index, 1]]);
  return matrixOf(rows, count);
}

export function transposed(matrix: Matrix): Matrix {
  const starts = new Int32Array(matrix.columnCount + 1);
  for (let place = 0; place < matrix.columns.length; place++) starts[matrix.columns[place] + 1]++;
  for (let column = 0; column < matrix.columnCount; column++) starts[column + 1] += starts[column];
  const next = starts.slice();
  const columns = new Int32Array(matrix.columns.length);
  const values = new Float64Array(columns.length);
  for (let row = 0; row < matrix.rowCount; row++) {
    for (let place = matrix.starts[row]; place < matrix.starts[row + 1]; place++) {
      const target = next[matrix.columns[place]]++;
      columns[target] = row;
      values[target] = matrix.values[place];
    }
  }
  return { rowCount: matrix.columnCount, columnCount: matrix.rowCount, starts, columns, values };
}

export function matrixProduct(left: Matrix, right: Matrix): Matrix {
  const rows = upTo(left.rowCount).map((row) => {
    const sums = new Map<number, number>();
    for (let place = left.starts[row]; place < left.starts[row + 1]; place++) {
      const middle = left.columns[place];
      for (let other = right.starts[middle]; other < right.starts[middle + 1]; other++) {
        const column = right.columns[other];
        sums.set(column, (sums.get(column) ?? 0) + left.values[place] * right.values[other]);
      }
    }
    return [...sums];
  });
  return matrixOf(rows, right.columnCount);
}

/** How many entries the axes before this one span, and those after it. */
export const around = (shape: readonly number[], axis: number) => ({
  outer: productOf(shape.slice(0, axis)),
  inner: productOf(shape.slice(axis + 1)),
});

export function along(matrix: Matrix, { shape, data }: Tensor, axis: number): Tensor {
  const { rowCount, columnCount, starts, columns, values } = matrix;
  const { outer, inner } = around(shape, axis);
  const result = new Float64Array(outer * rowCount * inner);
  const lineCount = outer * inner;
  const last = lineCount - 1;
  const startOf = (line: number, length: number) => Math.floor(line / inner) * length * inner + (line % inner);
  // Four lines go at once, since their sums do not wait on one another. The last stands in for any beyond it.
  for (let line0 = 0; line0 < lineCount; line0 += 4) {
    const line1 = Math.min(line0 + 1, last);
    const line2 = Math.min(line0 + 2, last);
    const line3 = Math.min(line0 + 3, last);
    const from0 = startOf(line0, columnCount);
    const from1 = startOf(line1, columnCount);
    const from2 = startOf(line2, columnCount);
    const from3 = startOf(line3, columnCount);
    const to0 = startOf(line0, rowCount);
    const to1 = startOf(line1, rowCount);
    const to2 = startOf(line2, rowCount);
    const to3 = startOf(line3, rowCount);
    for (let row = 0; row < rowCount; row++) {
      let sum0 = 0;
      let sum1 = 0;
      let sum2 = 0;
      let sum3 = 0;
      for (let place = starts[row], end = starts[row + 1]; place < end; place++) {
        const value = values[place];
        const offset = columns[place] * inner;
        sum0 += value * data[from0 + offset];
        sum1 += value * data[from1 + offset];
        sum2 += value * data[from2 + offset];
        sum3 += value * data[from3 + offset];
      }
      result[to0 + row * inner] = sum0;
      result[to1 + row * inner] = sum1;
      result[to2 + row * inner] = sum2;
      result[to3 + row * inner] = sum3;
    }
  }
  return { shape: shape.with(axis, rowCount), data: result };
}

/** One matrix for each axis. An axis without one is left as it is. */
export const alongEach = (matrices: readonly (Matrix | undefined)[], tensor: Tensor): Tensor =>
  matrices.reduce((result: Tensor, matrix, axis) => (matrix ? along(matrix, result, axis) : result), tensor);

/** Adds `factor` times `other` to `target`, in place. */
export function addTo(target: Tensor, other: Tensor, factor = 1): Tensor {
  const { data } = target;
  for (let index = 0; index < data.length; index++) data[index] += factor * other.data[index];
  return target;
}

/** Multiplies entry by entry, in place. */
export function multiplyBy(target: Tensor, factors: Float64Array): Tensor {
  const { data } = target;
  for (let index = 0; index < data.length; index++) data[index] *= factors[index];
  return target;
}

export function innerProduct({ data }: Tensor, other: Tensor): number {
  let sum = 0;
  for (let index = 0; index < data.length; index++) sum += data[index] * other.data[index];
  return sum;
}

/** The tensor of all sums of one entry from each list. */
export function outerSum(lists: readonly Float64Array[]): Float64Array {
  return lists.reduce((sums, list) => {
    const longer = new Float64Array(sums.length * list.length);
    for (let row = 0; row < sums.length; row++) {
      for (let index = 0; index < list.length; index++) longer[row * list.length + index] = sums[row] + list[index];
    }
    return longer;
  });
}

/** For each index along the axis, the sum of the squares of the entries that have it. */
export function squaresAlong({ shape, data }: Tensor, axis: number): Float64Array {
  const { outer, inner } = around(shape, axis);
  const sums = new Float64Array(shape[axis]);
  let place = 0;
  for (let block = 0; block < outer; block++) {
    for (let index = 0; index < sums.length; index++) {
      for (const end = place + inner; place < end; place++) sums[index] += data[place] * data[place];
    }
  }
  return sums;
}
