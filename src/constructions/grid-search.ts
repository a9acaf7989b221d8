// Searches for a coarse grid on which the local polynomials are accurate enough.

/** The grid grows by at most this factor at a time, as the rate may not have set in yet. */
const MOST_GROWTH = 4;
/** A guess so many times past the limit is not worth testing. */
const HOPELESS = 8;
/** The search ends within this share of the least grid. */
const SLACK = 1 / 16;

/** The grid at which an error that falls as N^-order has shrunk by `excess`. */
export function scaledGrid(grid: number, excess: number, order: number): number {
  return Math.max(grid + 1, Math.ceil(grid * excess ** (1 / order)));
}

/** Nearly the least grid whose error is within `goal`. Failing that, a guess at it that lies beyond `most`. */
export function searchGrid(errorAt: (grid: number) => number, goal: number, order: number, most: number): number {
  // `coarse` misses the goal, and once this loop ends, `fine` meets it.
  let coarse = 0;
  let fine = 1;
  for (let error = errorAt(fine); error > goal; error = errorAt(fine)) {
    const guess = scaledGrid(fine, error / goal, order);
    if (fine === most || guess > HOPELESS * most) return guess;
    coarse = fine;
    fine = Math.min(guess, MOST_GROWTH * fine, most);
  }
  // The guess is usually close, so go down from it in growing strides before bisecting.
  for (let stride = Math.ceil(fine * SLACK); fine - coarse > Math.max(1, fine * SLACK); stride *= 2) {
    const trial = Math.max(fine - stride, Math.ceil((coarse + fine) / 2));
    if (errorAt(trial) > goal) coarse = trial;
    else fine = trial;
  }
  return fine;
}
