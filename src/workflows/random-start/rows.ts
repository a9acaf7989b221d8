// Linear algebra on rows: one for each sub-network, holding its values at the nodes of a rule.
import { symmetricEigen } from "../../certify/h1/box/galerkin/symmetric-eigen.js";
import { upTo } from "../../core/arrays.js";
import { GramMatrix } from "../../kernels/linear/gram.js";
import { BLOCK_ROWS } from "../../kernels/linear/kernels.js";
import { combineRows, LONGEST_ROW, type Matrix } from "../../kernels/linear/row-combinations.js";
import type { Workspace } from "../../kernels/linear/workspace.js";

export type Rows = readonly Float64Array[];

/** The rows of a square matrix, as views. */
export function rowsOf(square: Float64Array): Rows {
  const size = Math.sqrt(square.length);
  return upTo(size).map((row) => square.subarray(row * size, (row + 1) * size));
}

export function dot(first: Float64Array, second: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < first.length; index++) sum += first[index] * second[index];
  return sum;
}

/** Entry by entry. */
export function product(first: Float64Array, second: Float64Array): Float64Array {
  const result = new Float64Array(first.length);
  for (let index = 0; index < result.length; index++) result[index] = first[index] * second[index];
  return result;
}

/** The sum of the squares, each times its weight. */
export const weightedSquares = (values: Float64Array, weights: Float64Array) => dot(product(values, weights), values);

/** Each row's product with a vector. */
export const dotEach = (rows: Rows, vector: Float64Array) => Float64Array.from(rows, (row) => dot(row, vector));

export function addTo(total: Float64Array, part: Float64Array, factor = 1): void {
  for (let at = 0; at < total.length; at++) total[at] += factor * part[at];
}

/** The sum of the rows, each times its factor. */
export function combination(rows: Rows, factors: Float64Array): Float64Array {
  const sum = new Float64Array(rows[0].length);
  for (const [k, row] of rows.entries()) addTo(sum, row, factors[k]);
  return sum;
}

/** The matrix of the rows' products with each other, under weights that are not negative. */
export function gramOf(workspace: Workspace, rows: Rows, weights: Float64Array): Float64Array {
  const size = rows.length;
  const gram = new GramMatrix(workspace, size);
  const roots = weights.map(Math.sqrt);
  const block = new Float64Array(BLOCK_ROWS * size);
  for (let first = 0; first < roots.length; first += BLOCK_ROWS) {
    const count = Math.min(BLOCK_ROWS, roots.length - first);
    for (let k = 0; k < size; k++) {
      const row = rows[k];
      for (let index = 0; index < count; index++) block[index * size + k] = roots[first + index] * row[first + index];
    }
    gram.add(block.subarray(0, count * size));
  }
  return new Float64Array(size * size).map((_, at) => gram.at(Math.floor(at / size), at % size));
}

export function matrixTimesRows(matrix: Matrix, rows: Rows): Rows {
  const results = upTo(matrix.rows).map(() => new Float64Array(rows[0].length));
  for (let first = 0; first < rows[0].length; first += LONGEST_ROW) {
    const partOf = (row: Float64Array) => row.subarray(first, first + LONGEST_ROW);
    combineRows(matrix, rows.map(partOf), results.map(partOf));
  }
  return results;
}

/** Overwrites the rows with their product with a square matrix. */
export function multiplyInPlace(square: Float64Array, rows: Rows): void {
  const matrix = { rows: rows.length, columns: rows.length, entries: square };
  const scratch = rows.map(() => new Float64Array(LONGEST_ROW));
  for (let first = 0; first < rows[0].length; first += LONGEST_ROW) {
    const parts = rows.map((row) => row.subarray(first, first + LONGEST_ROW));
    const results = scratch.map((row) => row.subarray(0, parts[0].length));
    combineRows(matrix, parts, results);
    for (const [k, part] of parts.entries()) part.set(results[k]);
  }
}

export function transposed(square: Float64Array): Float64Array {
  const size = Math.sqrt(square.length);
  return square.map((_, at) => square[(at % size) * size + Math.floor(at / size)]);
}

/** The product of two square matrices. */
export function matrixProduct(left: Float64Array, right: Float64Array): Float64Array {
  const result = right.slice();
  multiplyInPlace(left, rowsOf(result));
  return result;
}

/** A symmetric matrix in the orthonormal basis whose vectors are the rows of `basis`. */
export function inBasis(basis: Float64Array, symmetric: Float64Array): Float64Array {
  return matrixProduct(basis, transposed(matrixProduct(basis, symmetric)));
}

export interface Spectrum {
  /** From the greatest down. */
  readonly values: Float64Array;
  /** The eigenvectors, as the rows of a square matrix. */
  readonly basis: Float64Array;
}

/** Of a positive semidefinite matrix. An eigenvalue that rounding has made negative is given as 0. */
export function spectrumOf(semidefinite: Float64Array): Spectrum {
  const size = Math.sqrt(semidefinite.length);
  const { values, vectors } = symmetricEigen({ shape: [size, size], data: semidefinite });
  return { values: values.map((value) => Math.max(0, value)), basis: vectors.data };
}
