import { mean } from "../deep-vs-wide/statistics.js";
import { BATCH, DIVERGED, LOWEST, MISSES_ALLOWED, type Rung, type Size, scaled } from "./ladder.js";
import type { Runs } from "./runs.js";
import type { Run } from "./trial.js";
import { TUNED_SUBNETWORKS, type Tuning } from "./tuning.js";

const START: Rung = { m: TUNED_SUBNETWORKS, T: 256, Ns: 256 };
/** Descent crosses long plateaus, so m doubles only after so many steps times m^2, and only if the error has stalled. */
const PATIENCE = 4096;
const STALLED = 0.85;
const LONGEST_LEAP = 8;
const SHORTENING = 0.7;

/** Walks the ladder. Batch k holds ten consecutive seeds, and no decision depends on how many run at once. */
export class SizeSearch {
  /** The batches that have steered the search. The next one is fresh. */
  batches = 1;
  /** Every rung that was tried, in order. */
  readonly tried: Rung[] = [];

  constructor(
    private readonly runs: Runs,
    public tuning: Tuning,
    private readonly goal: {
      eps: number;
      firstSeed: number;
      highest: Rung;
      mayShorten: boolean;
      onRung(rung: Rung): void;
    },
  ) {}

  seedsOf(batch: number): number[] {
    return Array.from({ length: BATCH }, (_, index) => this.goal.firstSeed + BATCH * batch + index);
  }

  private runAt({ m, Ns }: Rung, seed: number, samples: Run["samples"] = Ns): Run {
    return { ...this.tuning, subnetworks: m, samples, seed };
  }

  known(rung: Rung, seed: number): number | undefined {
    return this.runs.known(this.runAt(rung, seed), rung.T);
  }

  errors(rung: Rung, seeds: readonly number[], samples?: "pilot"): Promise<number[]> {
    return this.runs.errors(
      seeds.map((seed) => this.runAt(rung, seed, samples)),
      rung.T,
    );
  }

  /** The first two seeds of a batch that miss eps, or none if the batch passes. */
  async failureIn(batch: number, rung: Rung): Promise<number[] | undefined> {
    this.tried.push(rung);
    this.goal.onRung(rung);
    const seeds = this.seedsOf(batch);
    const misses: number[] = [];
    for (const [index, seed] of seeds.entries()) {
      if (this.known(rung, seed) === undefined) await this.errors(rung, seeds.slice(index, index + this.runs.threads));
      if ((this.known(rung, seed) ?? Infinity) > this.goal.eps) misses.push(seed);
      if (misses.length > MISSES_ALLOWED) return misses;
    }
    return undefined;
  }

  /** The latest batch goes first: it is the one that has just failed. */
  private async failureAt(rung: Rung): Promise<number[] | undefined> {
    for (let batch = this.batches - 1; batch >= 0; batch--) {
      const misses = await this.failureIn(batch, rung);
      if (misses) return misses;
    }
    return undefined;
  }

  /** A seed's pilot has its start but hardly any sampling error, so it tells which size is short. */
  private async remedy(rung: Rung, misses: readonly number[]): Promise<[Size, number]> {
    const { eps } = this.goal;
    const [errors, pilots] = [await this.errors(rung, misses), await this.errors(rung, misses, "pilot")];
    const [error, unsampled] = [mean(errors), mean(pilots)];
    // Beyond three dimensions a pilot's points are too few to be free of sampling error, and may lose to real ones.
    if (error > 2 * unsampled || (unsampled > 1.5 * error && error > eps)) {
      const wanted = 2 ** Math.floor(Math.log2(error / Math.max(eps, unsampled)));
      return ["Ns", Math.max(2, Math.min(LONGEST_LEAP, wanted))];
    }
    const earlier = rung.T > LOWEST.T ? mean(await this.errors(scaled(rung, "T", 1 / 2), misses, "pilot")) : Infinity;
    return [rung.T >= PATIENCE * rung.m ** 2 && unsampled > STALLED * earlier ? "m" : "T", 2];
  }

  /** Raises the sizes until they pass, or says why they cannot. */
  async climb(from = START): Promise<Rung | string> {
    const { highest, mayShorten } = this.goal;
    for (let rung = from; ; ) {
      const misses = await this.failureAt(rung);
      if (!misses) return rung;
      const pilots = await this.errors(rung, misses, "pilot");
      const stable = misses.filter((_, index) => pilots[index] < DIVERGED);
      if (stable.length === 0) {
        if (!mayShorten) return "descent diverges with this --step-size";
        this.tuning = { ...this.tuning, stepSize: Number((SHORTENING * this.tuning.stepSize).toPrecision(2)) };
        continue;
      }
      const [size, factor] = await this.remedy(rung, stable);
      if (rung[size] >= highest[size]) return `the ladder ends before ${size} is large enough`;
      rung = scaled(rung, size, Math.min(factor, highest[size] / rung[size]));
    }
  }

  /** Lowers one size at a time, until none can drop a rung. `onPass` gets each rung on the way. */
  async descend(from: Rung, onPass: (rung: Rung) => void): Promise<void> {
    for (let rung: Rung | undefined = from; rung; rung = await this.lower(rung)) onPass(rung);
  }

  private async lower(rung: Rung): Promise<Rung | undefined> {
    // The runs for a smaller T are at hand.
    for (const size of ["T", "m", "Ns"] as const) {
      const below = scaled(rung, size, 1 / 2);
      if (rung[size] > LOWEST[size] && !(await this.failureAt(below))) return below;
    }
    return undefined;
  }
}
