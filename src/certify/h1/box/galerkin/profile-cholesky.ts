// Cholesky's factorisation of a sparse matrix whose entries lie near the diagonal.
import { around, type Matrix, type Tensor } from "./tensors.js";

/** The lower triangular L with L L' = A. Each of its rows is stored from its first entry to the diagonal. */
export class ProfileCholesky {
  private readonly rows: Float64Array[] = [];

  /** A is the sum of the symmetric matrices, each times its factor. */
  constructor(terms: readonly (readonly [matrix: Matrix, factor: number])[]) {
    for (let index = 0; index < terms[0][0].rowCount; index++) {
      const row = lowerRow(terms, index);
      const first = index + 1 - row.length;
      const diagonal = row[row.length - 1];
      this.rows.push(row);
      for (let column = first; column <= index; column++) {
        const earlier = this.rows[column];
        const earlierFirst = column + 1 - earlier.length;
        let rest = row[column - first];
        for (let k = Math.max(first, earlierFirst); k < column; k++) rest -= row[k - first] * earlier[k - earlierFirst];
        // Rounding can wipe out the last pivot of a matrix that is nearly singular.
        row[column - first] =
          column < index ? rest / earlier[earlier.length - 1] : Math.sqrt(Math.max(rest, Number.EPSILON * diagonal));
      }
    }
  }

  /** Applies the inverse of L along an axis. */
  forward({ shape, data }: Tensor, axis: number): Tensor {
    const { outer, inner } = around(shape, axis);
    const result = data.slice();
    for (let block = 0; block < outer; block++) {
      for (let index = 0; index < this.rows.length; index++) {
        const row = this.rows[index];
        const last = row.length - 1;
        const start = (block * this.rows.length + index) * inner;
        for (let place = start; place < start + inner; place++) {
          let rest = result[place];
          for (let back = 1; back <= last; back++) rest -= row[last - back] * result[place - back * inner];
          result[place] = rest / row[last];
        }
      }
    }
    return { shape, data: result };
  }

  /** Applies the inverse of L' along an axis. */
  backward({ shape, data }: Tensor, axis: number): Tensor {
    const { outer, inner } = around(shape, axis);
    const result = data.slice();
    for (let block = 0; block < outer; block++) {
      for (let index = this.rows.length - 1; index >= 0; index--) {
        const row = this.rows[index];
        const last = row.length - 1;
        const start = (block * this.rows.length + index) * inner;
        for (let place = start; place < start + inner; place++) {
          const value = result[place] / row[last];
          result[place] = value;
          for (let back = 1; back <= last; back++) result[place - back * inner] -= row[last - back] * value;
        }
      }
    }
    return { shape, data: result };
  }

  /** Applies the inverse of A along an axis. */
  solve(tensor: Tensor, axis: number): Tensor {
    return this.backward(this.forward(tensor, axis), axis);
  }
}

function lowerRow(terms: readonly (readonly [Matrix, number])[], index: number): Float64Array {
  const first = Math.min(
    ...terms.map(([{ starts, columns }]) => Math.min(index, ...columns.subarray(starts[index], starts[index + 1]))),
  );
  const row = new Float64Array(index + 1 - first);
  for (const [{ starts, columns, values }, factor] of terms) {
    for (let place = starts[index]; place < starts[index + 1]; place++) {
      if (columns[place] <= index) row[columns[place] - first] += factor * values[place];
    }
  }
  return row;
}
