// Mini-batches. The points of a step depend on the seed and the step's number alone, so a checkpoint needs no random state.
import { type RandomStream, randomStream } from "../../core/random.js";
import type { Term } from "../backends/backend.js";
import { atPoint, pointCount } from "../backends/terms.js";

/** The terms of a step. They are overwritten by the next call. */
export type Batches = (step: number) => readonly Term[];

/** Fresh points are drawn about this many at a time, which spreads the cost of a draw over several steps. */
const POINTS_PER_DRAW = 4096;

/** Fills `order` with a random permutation of its indices (Fisher and Yates, inside out). */
function shuffleInto(order: Int32Array, stream: RandomStream): void {
  for (let row = 0; row < order.length; row++) {
    const other = stream.index(row + 1);
    order[row] = order[other];
    order[other] = row;
  }
}

/** `rows` in consecutive views of `size` entries. The last may be shorter. */
function cutIntoBatches(rows: Int32Array, size: number): Int32Array[] {
  const count = Math.ceil(rows.length / size);
  return Array.from({ length: count }, (_, index) => rows.subarray(index * size, (index + 1) * size));
}

/** Each term goes through its points in a new order every epoch; an epoch's last batch may be short. */
export function shuffledBatches(terms: readonly Term[], dimension: number, size: number, seed: number): Batches {
  const shuffles = terms.map((term) => {
    const count = pointCount(term, dimension);
    const order = new Int32Array(count);
    return {
      order,
      rowsByBatch: cutIntoBatches(order, size),
      totalWeight: atPoint(term.weight, 0) * count,
      /** The epoch whose permutation `order` holds. */
      epoch: -1,
    };
  });
  const batch = terms.map((term) => ({ ...term }));
  return (step) => {
    for (let index = 0; index < shuffles.length; index++) {
      const shuffle = shuffles[index];
      const { rowsByBatch } = shuffle;
      const epoch = Math.floor(step / rowsByBatch.length);
      if (epoch !== shuffle.epoch) {
        shuffleInto(shuffle.order, randomStream(seed, `shuffle/${index}/${epoch}`));
        shuffle.epoch = epoch;
      }
      const rows = rowsByBatch[step % rowsByBatch.length];
      batch[index].rows = rows;
      batch[index].weight = shuffle.totalWeight / rows.length;
    }
    return batch;
  };
}

/** Every step has points of its own. `draw` gives the empirical loss on `count` points that depend on `round`. */
export function freshBatches(draw: (count: number, round: number) => Term[], size: number): Batches {
  const batchesPerDraw = Math.ceil(POINTS_PER_DRAW / size);
  const allRows = new Int32Array(batchesPerDraw * size).map((_, row) => row);
  const rowsByBatch = cutIntoBatches(allRows, size);
  let terms: Term[] = [];
  let drawnRound = -1;
  return (step) => {
    const round = Math.floor(step / batchesPerDraw);
    if (round !== drawnRound) {
      // A batch has only a share of the drawn points, so each of them weighs that much more.
      terms = draw(allRows.length, round).map((term) => ({
        ...term,
        weight: atPoint(term.weight, 0) * batchesPerDraw,
      }));
      drawnRound = round;
    }
    for (const term of terms) term.rows = rowsByBatch[step % batchesPerDraw];
    return terms;
  };
}
