import { randomStream } from "../../core/random.js";
import type { Term } from "../backends/backend.js";
import { atPoint, pointCount } from "../backends/terms.js";

// The terms of a step depend on the seed and the step's number alone, so a checkpoint needs no random state.

/** The terms of a step. They are overwritten by the next call. */
export type Batches = (step: number) => readonly Term[];

/** Fresh points are drawn about this many at a time, which spreads the cost of a draw over several steps. */
const POOL = 4096;

/** Each term goes through its points in a new order every epoch; an epoch's last batch may be short. */
export function shuffledBatches(terms: readonly Term[], dimension: number, size: number, seed: number): Batches {
  const cycles = terms.map((term) => {
    const count = pointCount(term, dimension);
    const order = new Int32Array(count);
    const views = Array.from({ length: Math.ceil(count / size) }, (_, at) =>
      order.subarray(at * size, (at + 1) * size),
    );
    return { order, views, measure: atPoint(term.weight, 0) * count, epoch: -1 };
  });
  const batch = terms.map((term) => ({ ...term }));
  return (step) => {
    for (let index = 0; index < cycles.length; index++) {
      const cycle = cycles[index];
      const { order, views } = cycle;
      const epoch = Math.floor(step / views.length);
      if (epoch !== cycle.epoch) {
        const stream = randomStream(seed, `shuffle/${index}/${epoch}`);
        for (let row = 0; row < order.length; row++) {
          const other = stream.index(row + 1);
          order[row] = order[other];
          order[other] = row;
        }
        cycle.epoch = epoch;
      }
      const rows = views[step % views.length];
      batch[index].rows = rows;
      batch[index].weight = cycle.measure / rows.length;
    }
    return batch;
  };
}

/** Every step has points of its own. `draw` gives the empirical loss on `count` points that depend on `round`. */
export function freshBatches(draw: (count: number, round: number) => Term[], size: number): Batches {
  const perPool = Math.ceil(POOL / size);
  const views = Array.from({ length: perPool }, (_, at) => new Int32Array(size).map((_, row) => at * size + row));
  let pool: Term[] = [];
  let drawn = -1;
  return (step) => {
    const round = Math.floor(step / perPool);
    if (round !== drawn) {
      pool = draw(perPool * size, round).map((term) => ({ ...term, weight: atPoint(term.weight, 0) * perPool }));
      drawn = round;
    }
    for (const term of pool) term.rows = views[step % perPool];
    return pool;
  };
}
