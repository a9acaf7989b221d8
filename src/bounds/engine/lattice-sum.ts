import type { Arithmetic } from "../../arithmetic/arithmetic.js";
import { InputError } from "../../core/input-error.js";

const MOST_POINTS = 20_000;
const MOST_DIMENSIONS = 100;

/** The sum of a function of |k|^2 over k in {0, ..., last}^dimension. */
export type LatticeSum<T> = (dimension: number, last: number) => T;

/** How many k with largest coordinate `edge` have each value of |k|^2. */
function shell(dimension: number, edge: number): Map<number, number> {
  const counts = new Map<number, number>();
  const extend = (axis: number, square: number, isOnShell: boolean) => {
    if (axis === dimension) counts.set(square, (counts.get(square) ?? 0) + 1);
    else {
      // If no coordinate has reached the edge yet, the last one must.
      const first = isOnShell || axis < dimension - 1 ? 0 : edge;
      for (let k = first; k <= edge; k++) extend(axis + 1, square + k * k, isOnShell || k === edge);
    }
  };
  extend(0, 0, false);
  return counts;
}

/** Partial sums are kept, so a search over `last` adds each shell once. */
export function latticeSum<T>(arithmetic: Arithmetic<T>, term: (square: number) => T): LatticeSum<T> {
  const partialSums: T[][] = [];
  return (dimension, last) => {
    const areCounts = [dimension, last].every((count) => Number.isInteger(count) && count >= 0);
    if (!areCounts || dimension > MOST_DIMENSIONS || (last + 1) ** dimension > MOST_POINTS) {
      const expected = `whole numbers for its dimension and its last coordinate, and at most ${MOST_POINTS} terms`;
      throw new InputError(`a sum needs ${expected}, got dimension ${dimension} and last ${last}.`);
    }
    if (dimension === 0) return term(0);
    partialSums[dimension] ??= [term(0)];
    const sums = partialSums[dimension];
    while (sums.length <= last) {
      let sum = sums[sums.length - 1];
      for (const [square, count] of shell(dimension, sums.length)) {
        sum = arithmetic.add(sum, arithmetic.mul(arithmetic.fromNumber(count), term(square)));
      }
      sums.push(sum);
    }
    return sums[last];
  };
}
