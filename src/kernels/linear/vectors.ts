export function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index] * values[index];
  return sum;
}

/** Where four rows start. The last row stands in for any that follow it. */
const fourRows = (first: number, last: number, columns: number) =>
  [0, 1, 2, 3].map((down) => Math.min(first + down, last) * columns);

/** A v, for A given row after row. Four sums at once do not wait on one another. */
export function applied(matrix: Float64Array, vector: Float64Array): Float64Array {
  const columns = vector.length;
  const result = new Float64Array(matrix.length / columns);
  const last = result.length - 1;
  for (let row = 0; row <= last; row += 4) {
    const [i, j, k, l] = fourRows(row, last, columns);
    let [a, b, c, d] = [0, 0, 0, 0];
    for (let column = 0; column < columns; column++) {
      const entry = vector[column];
      a += matrix[i + column] * entry;
      b += matrix[j + column] * entry;
      c += matrix[k + column] * entry;
      d += matrix[l + column] * entry;
    }
    result.set([a, b, c, d].slice(0, result.length - row), row);
  }
  return result;
}

/** A' v. */
export function appliedTransposed(matrix: Float64Array, vector: Float64Array): Float64Array {
  const columns = matrix.length / vector.length;
  const result = new Float64Array(columns);
  const last = vector.length - 1;
  for (let row = 0; row <= last; row += 4) {
    const [i, j, k, l] = fourRows(row, last, columns);
    const [a, b, c, d] = [vector[row], vector[row + 1] ?? 0, vector[row + 2] ?? 0, vector[row + 3] ?? 0];
    for (let column = 0; column < columns; column++) {
      result[column] +=
        a * matrix[i + column] + b * matrix[j + column] + c * matrix[k + column] + d * matrix[l + column];
    }
  }
  return result;
}
