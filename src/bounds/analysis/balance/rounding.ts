// Turns a relaxed optimum into exact sizes, and verifies them by enclosure on the formulas as written.
import type { RealInput } from "../../../arithmetic/exact/read-real.js";
import type { Real } from "../../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../../core/input-error.js";
import { askPatiently, type FreeInputs } from "../free-inputs.js";
import { boundaryBetween, SearchGrid } from "../grid.js";
import { logNumberOf } from "../log-numbers.js";

/** Sizes at which every range and assumption holds and the error is at most eps, all proved. */
export interface Verified {
  readonly indices: readonly bigint[];
  /** Exact decimals. */
  readonly values: readonly string[];
  readonly logCost: number;
}

/** A size is moved in strides that grow by this factor, up to this many decades. */
const STRIDE_GROWTH = 8n;
const MOST_DECADES_MOVED = 3;
/** The optimum is found in float64, so further digits of a size would only cost time. */
const MOST_DIGITS = 20;

export class Rounding {
  private readonly grids: readonly SearchGrid[];
  private readonly known = new Map<string, Verified | undefined>();

  constructor(
    private readonly free: FreeInputs,
    private readonly eps: RealInput,
    private readonly digits: number,
  ) {
    const sizeDigits = Math.min(digits, MOST_DIGITS);
    this.grids = free.names.map((name) => new SearchGrid(sizeDigits, free.bound.inputs[name].integer ?? false));
  }

  /** The cheaper of two, or the first if they cannot be told apart. */
  cheaper(a: Verified | undefined, b: Verified | undefined): Verified | undefined {
    if (!a || !b) return a ?? b;
    const isLess = askPatiently(this.digits, (real) => real.less(this.cost(real, b.values), this.cost(real, a.values)));
    return isLess ? b : a;
  }

  /** Rounds to nearest. If that fails, moves one size or all, either way, until it passes, and takes the cheapest. */
  near(point: readonly number[]): Verified | undefined {
    const log10s = point.map((log) => log / Math.LN10);
    const start = this.grids.map((grid, at) => grid.indexNear(log10s[at]));
    const rounded = this.verified(start);
    if (rounded) return rounded;

    const reaches = this.grids.map((grid, at) => grid.indexNear(log10s[at] + MOST_DECADES_MOVED) - start[at]);
    const positions = [...start.keys()];
    const groups = [...positions.map((at) => [at]), ...(start.length > 1 ? [positions] : [])];
    const repairs = groups.flatMap((group) => {
      const reach = group.reduce((sum, at) => sum + reaches[at], 0n);
      return [1n, -1n].map((sign) => this.firstPassing(start, group, sign, reach));
    });
    return repairs.reduce((a, b) => this.cheaper(a, b));
  }

  /** Lowers each size in turn as far as that passes and is cheaper, for float64 leaves the last digits open. */
  tightened(sizes: Verified): Verified {
    let best = sizes;
    for (const at of sizes.indices.keys()) {
      const from = best;
      const lowered = (stride: bigint) => this.moved(from.indices, [at], -stride);
      const improves = (stride: bigint) => this.cheaper(from, lowered(stride)) !== from;
      let stride = 1n;
      while (improves(stride)) stride *= STRIDE_GROWTH;
      best = lowered(boundaryBetween(stride, stride / STRIDE_GROWTH, improves)) ?? from;
    }
    return best;
  }

  private firstPassing(start: readonly bigint[], group: readonly number[], sign: bigint, reach: bigint) {
    const movedBy = (stride: bigint) => this.moved(start, group, sign * stride);
    const passes = (stride: bigint) => movedBy(stride) !== undefined;
    for (let stride = 1n; stride <= reach; stride *= STRIDE_GROWTH) {
      if (passes(stride)) return movedBy(boundaryBetween(stride / STRIDE_GROWTH, stride, passes));
    }
    return undefined;
  }

  private moved(start: readonly bigint[], group: readonly number[], shift: bigint): Verified | undefined {
    return this.verified(start.map((index, at) => (group.includes(at) ? index + shift : index)));
  }

  private computationAt(real: RealArithmetic, values: readonly string[]) {
    return this.free.at(
      real,
      values.map((value) => real.read("a size", value)),
    );
  }

  private cost(real: RealArithmetic, values: readonly string[]): Real {
    return this.computationAt(real, values).value(this.free.output("cost").node);
  }

  private verified(indices: readonly bigint[]): Verified | undefined {
    if (indices.some((index, at) => index < 1n || index > this.grids[at].last)) return undefined;
    const key = String(indices);
    if (!this.known.has(key)) this.known.set(key, this.verify(indices));
    return this.known.get(key);
  }

  private verify(indices: readonly bigint[]): Verified | undefined {
    const values = indices.map((index, at) => this.grids[at].valueAt(index));
    try {
      const outcome = askPatiently(this.digits, (real) => {
        const meets = this.free.meets(real, this.computationAt(real, values), "error", real.read("eps", this.eps));
        return meets && logNumberOf(real, this.cost(real, values));
      });
      return outcome && outcome.sign > 0 ? { indices, values, logCost: outcome.log } : undefined;
    } catch (error) {
      // The cost has no value here.
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }
}
