// Products of vectors and matrices in plain loops, for jobs too small for the kernels.
export function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index] * values[index];
  return sum;
}

/** A v, for A given row after row. It takes four rows at once, since their sums do not wait on one another. */
export function matrixTimesVector(matrix: Float64Array, vector: Float64Array): Float64Array {
  const columns = vector.length;
  const result = new Float64Array(matrix.length / columns);
  const last = result.length - 1;
  for (let row = 0; row <= last; row += 4) {
    // The last row stands in for any that would follow it.
    const start0 = row * columns;
    const start1 = Math.min(row + 1, last) * columns;
    const start2 = Math.min(row + 2, last) * columns;
    const start3 = Math.min(row + 3, last) * columns;
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    for (let column = 0; column < columns; column++) {
      const entry = vector[column];
      sum0 += matrix[start0 + column] * entry;
      sum1 += matrix[start1 + column] * entry;
      sum2 += matrix[start2 + column] * entry;
      sum3 += matrix[start3 + column] * entry;
    }
    result.set([sum0, sum1, sum2, sum3].slice(0, result.length - row), row);
  }
  return result;
}

/** A' v, likewise four rows at once. */
export function transposeTimesVector(matrix: Float64Array, vector: Float64Array): Float64Array {
  const columns = matrix.length / vector.length;
  const result = new Float64Array(columns);
  const last = vector.length - 1;
  for (let row = 0; row <= last; row += 4) {
    // The last row, times 0, stands in for any that would follow it.
    const start0 = row * columns;
    const start1 = Math.min(row + 1, last) * columns;
    const start2 = Math.min(row + 2, last) * columns;
    const start3 = Math.min(row + 3, last) * columns;
    const factor0 = vector[row];
    const factor1 = vector[row + 1] ?? 0;
    const factor2 = vector[row + 2] ?? 0;
    const factor3 = vector[row + 3] ?? 0;
    for (let column = 0; column < columns; column++) {
      result[column] +=
        factor0 * matrix[start0 + column] +
        factor1 * matrix[start1 + column] +
        factor2 * matrix[start2 + column] +
        factor3 * matrix[start3 + column];
    }
  }
  return result;
}
