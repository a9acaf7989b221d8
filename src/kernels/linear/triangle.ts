import { STRIP } from "./kernels.js";

export const stripCount = (columns: number): number => Math.ceil(columns / STRIP);

const stripStart = (strip: number) => (strip * (strip + 1) * STRIP * STRIP) / 2;

export const triangleLength = (size: number): number => stripStart(stripCount(size));

/** The place of an entry on or above the diagonal. The next row's entry is `STRIP` further. */
export const placeOf = (row: number, column: number): number =>
  stripStart(Math.floor(column / STRIP)) + row * STRIP + (column % STRIP);

/** An upper triangular matrix R, or the upper half of a symmetric one, in the kernels' strips. */
export class Triangle {
  constructor(
    readonly size: number,
    readonly entries: Float64Array,
  ) {}

  at(row: number, column: number): number {
    return this.entries[placeOf(row, column)];
  }

  /** A copy that outlives the workspace. */
  copy(): Triangle {
    return new Triangle(this.size, this.entries.slice());
  }

  /** Overwrites b with the solution of R x = b. A shorter b takes the leading rows and columns of R. */
  solve(vector: Float64Array): Float64Array {
    const { entries } = this;
    for (let strip = stripCount(vector.length) - 1; strip >= 0; strip--) {
      const left = strip * STRIP;
      const right = Math.min(left + STRIP, vector.length);
      for (let row = right - 1; row >= 0; row--) {
        const start = stripStart(strip) + row * STRIP - left;
        let rest = vector[row];
        for (let column = Math.max(left, row + 1); column < right; column++) {
          rest -= entries[start + column] * vector[column];
        }
        vector[row] = row >= left ? rest / entries[start + row] : rest;
      }
    }
    return vector;
  }

  /** Overwrites b with the solution of R' x = b. */
  solveTransposed(vector: Float64Array): Float64Array {
    const { entries } = this;
    for (let strip = 0; strip < stripCount(vector.length); strip++) {
      const left = strip * STRIP;
      const right = Math.min(left + STRIP, vector.length);
      for (let row = 0; row < right; row++) {
        const start = stripStart(strip) + row * STRIP - left;
        if (row >= left) vector[row] /= entries[start + row];
        const known = vector[row];
        for (let column = Math.max(left, row + 1); column < right; column++) {
          vector[column] -= entries[start + column] * known;
        }
      }
    }
    return vector;
  }
}
