// The eigenvectors of a dense symmetric matrix: Householder's reduction, then QR steps with Wilkinson's shift
// (Golub and Van Loan, Matrix Computations, Section 8.3).
import { upTo } from "../../../../core/arrays.js";
import { sumOfSquares } from "../../../../kernels/linear/vectors.js";
import type { Tensor } from "./tensors.js";

/** The matrix is Q' T Q, for the tridiagonal T and the orthogonal Q with these rows. */
interface Tridiagonal {
  readonly diagonal: Float64Array;
  /** Entry k joins rows k and k + 1. */
  readonly beside: Float64Array;
  readonly basis: Float64Array[];
}

/** Two or three steps settle an eigenvalue. The limit only guards against entries that are not numbers. */
const STEPS_PER_ROW = 30;

function dotFrom(first: number, a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = first; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

function subtractFrom(first: number, target: Float64Array, factor: number, other: Float64Array): void {
  for (let index = first; index < target.length; index++) target[index] -= factor * other[index];
}

/** Applies the reflection 1 - u u' on both sides, to the upper half of the rows from `first` on. */
function reflectBothSides(rows: Float64Array[], u: Float64Array, first: number): void {
  const size = rows.length;
  const image = new Float64Array(size);
  for (let index = first; index < size; index++) {
    const row = rows[index];
    const weight = u[index];
    let sum = row[index] * weight;
    for (let column = index + 1; column < size; column++) {
      sum += row[column] * u[column];
      image[column] += row[column] * weight;
    }
    image[index] += sum;
  }
  subtractFrom(first, image, dotFrom(first, image, u) / 2, u);
  for (let index = first; index < size; index++) {
    const row = rows[index];
    const weight = u[index];
    const imageWeight = image[index];
    for (let column = index; column < size; column++) row[column] -= weight * image[column] + imageWeight * u[column];
  }
}

/** It overwrites each row with the vector of its reflection. */
function tridiagonalise(rows: Float64Array[]): Tridiagonal {
  const size = rows.length;
  const diagonal = new Float64Array(size);
  const beside = new Float64Array(size);
  for (let index = 0; index < size; index++) {
    const u = rows[index];
    diagonal[index] = u[index];
    const length = Math.sqrt(sumOfSquares(u.subarray(index + 1)));
    if (length === 0) continue;
    beside[index] = u[index + 1] > 0 ? -length : length;
    u[index + 1] -= beside[index];
    const scale = Math.sqrt(length) * Math.sqrt(Math.abs(u[index + 1]));
    for (let column = index + 1; column < size; column++) u[column] /= scale;
    reflectBothSides(rows, u, index + 1);
  }
  const basis = upTo(size).map((index) => {
    const vector = new Float64Array(size);
    vector[index] = 1;
    for (let first = index; first > 0; first--) {
      subtractFrom(first, vector, dotFrom(first, vector, rows[first - 1]), rows[first - 1]);
    }
    return vector;
  });
  return { diagonal, beside, basis };
}

function rotate(upper: Float64Array, lower: Float64Array, cosine: number, sine: number): void {
  for (let index = 0; index < upper.length; index++) {
    const above = upper[index];
    const below = lower[index];
    upper[index] = cosine * above + sine * below;
    lower[index] = cosine * below - sine * above;
  }
}

/** One implicit QR step on the rows from `first` to `last`, which chases a bulge down the band. */
function qrStep({ diagonal, beside, basis }: Tridiagonal, first: number, last: number): void {
  const halfGap = (diagonal[last - 1] - diagonal[last]) / 2;
  const corner = beside[last - 1];
  const shift = diagonal[last] - corner ** 2 / (halfGap + (halfGap < 0 ? -1 : 1) * Math.hypot(halfGap, corner));
  let kept = diagonal[first] - shift;
  let bulge = beside[first];
  for (let row = first; row < last; row++) {
    const length = Math.sqrt(kept * kept + bulge * bulge);
    const cosine = length > 0 ? kept / length : 1;
    const sine = length > 0 ? bulge / length : 0;
    if (row > first) beside[row - 1] = length;
    const mixed = (diagonal[row + 1] - diagonal[row]) * sine + 2 * cosine * beside[row];
    diagonal[row] += sine * mixed;
    diagonal[row + 1] -= sine * mixed;
    beside[row] = cosine * mixed - beside[row];
    kept = beside[row];
    if (row + 1 < last) {
      bulge = sine * beside[row + 1];
      beside[row + 1] *= cosine;
    }
    rotate(basis[row], basis[row + 1], cosine, sine);
  }
}

/** The eigenvalues from the greatest down, and orthonormal eigenvectors as the rows of a square tensor. */
export function symmetricEigen({ shape, data }: Tensor): { values: Float64Array; vectors: Tensor } {
  const [size] = shape;
  const reduced = tridiagonalise(upTo(size).map((row) => data.slice(row * size, (row + 1) * size)));
  const { diagonal, beside, basis } = reduced;
  const isJoined = (row: number) =>
    Math.abs(beside[row]) > Number.EPSILON * (Math.abs(diagonal[row]) + Math.abs(diagonal[row + 1]));
  let last = size - 1;
  for (let step = 0; last > 0 && step < STEPS_PER_ROW * size; step++) {
    let first = last;
    while (first > 0 && isJoined(first - 1)) first--;
    if (first === last) last--;
    else qrStep(reduced, first, last);
  }
  const order = upTo(size).sort((a, b) => diagonal[b] - diagonal[a]);
  const vectors = new Float64Array(size * size);
  for (const [row, index] of order.entries()) vectors.set(basis[index], row * size);
  return { values: Float64Array.from(order, (index) => diagonal[index]), vectors: { shape, data: vectors } };
}
