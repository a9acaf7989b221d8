// The limits on a model's size. Each is charged before the work is done, so that a refusal is quick.
import { ModelFault } from "./faults.js";

const MOST_AXES = 16;

export function checkRank(rank: number): void {
  if (rank > MOST_AXES) throw new ModelFault(`a tensor has ${rank} axes, and the limit is ${MOST_AXES}`);
}

const LIMITS = {
  "fields in its file": 5_000_000,
  "bytes in its data files": 500_000_000,
  operators: 100_000,
  "entries in all its tensors": 32_000_000,
  weights: 5_000_000,
  neurons: 1_000_000,
};

export class Budget {
  private readonly left = { ...LIMITS };

  spend(what: keyof typeof LIMITS, count: number): void {
    this.left[what] -= count;
    if (!(this.left[what] >= 0)) throw new ModelFault(`the model needs more than ${LIMITS[what]} ${what}, the limit`);
  }
}
