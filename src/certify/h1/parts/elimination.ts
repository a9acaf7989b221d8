// Gaussian elimination of a symmetric positive system, a few unknowns at a time, in plain float64.

/** A dense part of the system. Only the upper triangle of its matrix is used. */
export interface Front {
  readonly unknowns: readonly number[];
  readonly matrix: Float64Array;
}

/** The row of one unknown at the time when it was eliminated. */
interface Pivot {
  readonly unknown: number;
  readonly diagonal: number;
  readonly others: ArrayLike<number>;
  readonly entries: ArrayLike<number>;
}

/** The sum of the fronts, in this order of unknowns. Any other unknown is held at 0. */
function assembled(fronts: readonly Front[], unknowns: readonly number[]): Float64Array {
  const size = unknowns.length;
  const placeOf = new Map(unknowns.map((unknown, place) => [unknown, place]));
  const sum = new Float64Array(size * size);
  for (const front of fronts) {
    const places = Int32Array.from(front.unknowns, (unknown) => placeOf.get(unknown) ?? -1);
    for (let row = 0; row < places.length; row++) {
      for (let column = row; column < places.length; column++) {
        const first = Math.min(places[row], places[column]);
        if (first < 0) continue;
        sum[first * size + Math.max(places[row], places[column])] += front.matrix[row * places.length + column];
      }
    }
  }
  return sum;
}

function subtractRow(matrix: Float64Array, size: number, pivot: number): void {
  const from = pivot * size;
  for (let row = pivot + 1; row < size; row++) {
    const factor = matrix[from + row] / matrix[from + pivot];
    if (factor === 0) continue;
    const to = row * size;
    for (let column = row; column < size; column++) matrix[to + column] -= factor * matrix[from + column];
  }
}

export class Elimination {
  private readonly pivots: Pivot[] = [];

  /** Notes an unknown that the caller has eliminated. */
  record(pivot: Pivot): void {
    this.pivots.push(pivot);
  }

  /** Adds the fronts and eliminates some unknowns, which leaves a front of those that are kept. */
  reduce(fronts: readonly Front[], eliminated: readonly number[], kept: readonly number[]): Front {
    const order = [...eliminated, ...kept];
    const size = order.length;
    const matrix = assembled(fronts, order);
    const others = Int32Array.from(order);
    for (const [place, unknown] of eliminated.entries()) {
      const diagonal = matrix[place * (size + 1)];
      // An unknown on which nothing depends, or whose pivot rounding has wiped out, stays 0.
      if (!(diagonal > 0)) continue;
      subtractRow(matrix, size, place);
      const entries = matrix.slice(place * (size + 1) + 1, (place + 1) * size);
      this.record({ unknown, diagonal, others: others.subarray(place + 1), entries });
    }
    const rest = new Float64Array(kept.length * kept.length);
    for (let row = eliminated.length; row < size; row++) {
      rest.set(
        matrix.subarray(row * size + eliminated.length, (row + 1) * size),
        (row - eliminated.length) * kept.length,
      );
    }
    return { unknowns: kept, matrix: rest };
  }

  /** Unknowns that were never eliminated are 0. */
  solve(load: Float64Array): Float64Array {
    const reduced = load.slice();
    for (const { unknown, diagonal, others, entries } of this.pivots) {
      const factor = reduced[unknown] / diagonal;
      for (let k = 0; k < entries.length; k++) reduced[others[k]] -= factor * entries[k];
    }
    const solution = new Float64Array(load.length);
    for (const { unknown, diagonal, others, entries } of this.pivots.toReversed()) {
      let rest = reduced[unknown];
      for (let k = 0; k < entries.length; k++) rest -= entries[k] * solution[others[k]];
      solution[unknown] = rest / diagonal;
    }
    return solution;
  }
}
