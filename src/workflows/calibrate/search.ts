// Walks up and down the ladder of sizes. No decision depends on how many runs go at once.

import { mean, median } from "../../core/arrays.js";
import { optionName, phrase, type Wording } from "../../core/phrase.js";
import { BATCH, DIVERGED, LOWEST, MISSES_ALLOWED, type Rung, type Size, scaled } from "./ladder.js";
import type { Runs } from "./runs.js";
import type { Run } from "./trial.js";
import { TUNED_SUBNETWORKS, type Tuning } from "./tuning.js";

/** The runs of one rung. */
export interface Tally {
  readonly seeds: readonly number[];
  /** Squared, one for each seed. */
  readonly errors: readonly number[];
  readonly runs: number;
  /** Rigorous bounds on those errors, if all could be had. A run that diverged has none. */
  readonly enclosed?: readonly (Readonly<Record<"atLeast" | "atMost", number>> | null)[];
  /** How many are at most eps: by `enclosed`, if that is present. */
  readonly met: number;
}

interface SearchSettings {
  readonly eps: number;
  readonly firstSeed: number;
  /** Where the climb begins, if that was predicted. */
  readonly predicted?: Rung;
  readonly highest: Rung;
  /** Whether the step size may be lowered when descent diverges. */
  readonly mayShorten: boolean;
  onRung(rung: Rung): void;
}

const START: Rung = { m: TUNED_SUBNETWORKS, T: 256, Ns: 256 };
/** Descent crosses long plateaus, so m doubles only after this many steps times m^2. */
const STEPS_BEFORE_DOUBLING_M = 4096;
/** The error has stalled if the second half of the steps left more than this share of it. */
const STALLED = 0.85;
const LARGEST_SAMPLE_FACTOR = 8;
const STEP_SHORTENING = 0.7;

export class SizeSearch {
  /** How many batches of seeds have steered the search. They are numbered from 0, so this is also the first fresh one. */
  batches = 1;
  /** The size that was last found to be too small. */
  shortSize?: Size;
  /** Every rung that was tried, in order. */
  private readonly tried: Rung[] = [];

  constructor(
    private readonly runs: Runs,
    public tuning: Tuning,
    private readonly settings: SearchSettings,
  ) {}

  /** Each batch holds ten consecutive seeds. */
  seedsOf(batch: number): number[] {
    return Array.from({ length: BATCH }, (_, index) => this.settings.firstSeed + BATCH * batch + index);
  }

  private runAt({ m, Ns }: Rung, seed: number, samples: Run["samples"] = Ns): Run {
    return { ...this.tuning, subnetworks: m, samples, seed };
  }

  private known(rung: Rung, seed: number): number | undefined {
    return this.runs.known(this.runAt(rung, seed), rung.T);
  }

  /** The squared errors of those seeds that have been run on this rung. It starts no run. */
  knownErrors(rung: Rung, seeds: readonly number[]): number[] {
    return seeds.flatMap((seed) => this.known(rung, seed) ?? []);
  }

  /** The squared errors of all these seeds. It runs those that are missing. */
  errors(rung: Rung, seeds: readonly number[], samples?: "pilot"): Promise<number[]> {
    const wanted = seeds.map((seed) => this.runAt(rung, seed, samples));
    return this.runs.errors(wanted, rung.T);
  }

  /** Where a fresh seed's run on this rung ended, unless it diverged. */
  parametersOf(rung: Rung, seed: number): number[] | undefined {
    return this.known(rung, seed) === DIVERGED ? undefined : this.runs.parametersOf(this.runAt(rung, seed));
  }

  tally(rung: Rung, batches: readonly number[]): Tally {
    const allSeeds = batches.flatMap((batch) => this.seedsOf(batch));
    const seeds = allSeeds.filter((seed) => this.known(rung, seed) !== undefined);
    const errors = this.knownErrors(rung, seeds);
    const met = errors.filter((error) => error <= this.settings.eps).length;
    return { seeds, errors, runs: errors.length, met };
  }

  /** The tried rung with the least error on the first two seeds, which even a rung that fails at once has run. */
  bestTried(): Rung | undefined {
    const seeds = this.seedsOf(0).slice(0, MISSES_ALLOWED + 1);
    const scored = this.tried.flatMap((rung) => {
      const errors = this.knownErrors(rung, seeds);
      return errors.length === seeds.length ? [{ rung, error: median(errors) }] : [];
    });
    return scored.sort((a, b) => a.error - b.error)[0]?.rung;
  }

  /** The first two seeds of a batch that miss eps, or undefined if the batch passes. */
  async failureIn(batch: number, rung: Rung): Promise<number[] | undefined> {
    this.tried.push(rung);
    this.settings.onRung(rung);
    const seeds = this.seedsOf(batch);
    const misses: number[] = [];
    for (const [index, seed] of seeds.entries()) {
      // The next few seeds run beside this one, to keep every thread busy.
      if (this.known(rung, seed) === undefined) await this.errors(rung, seeds.slice(index, index + this.runs.threads));
      if ((this.known(rung, seed) ?? Infinity) > this.settings.eps) misses.push(seed);
      if (misses.length > MISSES_ALLOWED) return misses;
    }
    return undefined;
  }

  /** The same for all of the search's batches. The latest goes first, since it is the one that has just failed. */
  private async failureAt(rung: Rung): Promise<number[] | undefined> {
    for (let batch = this.batches - 1; batch >= 0; batch--) {
      const misses = await this.failureIn(batch, rung);
      if (misses) return misses;
    }
    return undefined;
  }

  /**
   * Which size is too small for these seeds, and the factor to raise it by. A seed's pilot run starts from the same
   * weights but has hardly any sampling error, so comparing the two shows whether the samples are to blame.
   */
  private async sizeToRaise(rung: Rung, misses: readonly number[]): Promise<{ size: Size; factor: number }> {
    const { eps } = this.settings;
    const error = mean(await this.errors(rung, misses));
    const pilotError = mean(await this.errors(rung, misses, "pilot"));
    const samplingDominates = error > 2 * pilotError;
    // Beyond three dimensions a pilot's points are too few to be free of sampling error, and it may do worse.
    const pilotIsWorse = pilotError > 1.5 * error && error > eps;
    if (samplingDominates || pilotIsWorse) {
      const wanted = 2 ** Math.floor(Math.log2(error / Math.max(eps, pilotError)));
      return { size: "Ns", factor: Math.max(2, Math.min(LARGEST_SAMPLE_FACTOR, wanted)) };
    }
    const halfway = scaled(rung, "T", 1 / 2);
    const errorHalfway = rung.T > LOWEST.T ? mean(await this.errors(halfway, misses, "pilot")) : Infinity;
    const hasStalled = pilotError > STALLED * errorHalfway;
    const hasRunLong = rung.T >= STEPS_BEFORE_DOUBLING_M * rung.m ** 2;
    return { size: hasStalled && hasRunLong ? "m" : "T", factor: 2 };
  }

  /** Raises the sizes until they pass, or says why they cannot. */
  async climb(from = this.settings.predicted ?? START): Promise<{ rung: Rung } | { obstacle: Wording }> {
    const { highest, mayShorten } = this.settings;
    let rung = from;
    for (;;) {
      const misses = await this.failureAt(rung);
      if (!misses) return { rung };
      const pilotErrors = await this.errors(rung, misses, "pilot");
      const stableSeeds = misses.filter((_, index) => pilotErrors[index] < DIVERGED);
      if (stableSeeds.length === 0) {
        if (!mayShorten) return { obstacle: phrase`descent diverges with this ${optionName("stepSize")}` };
        const stepSize = Number((STEP_SHORTENING * this.tuning.stepSize).toPrecision(2));
        this.tuning = { ...this.tuning, stepSize };
        continue;
      }
      const { size, factor } = await this.sizeToRaise(rung, stableSeeds);
      this.shortSize = size;
      if (rung[size] >= highest[size]) return { obstacle: `the ladder ends before ${size} is large enough` };
      rung = scaled(rung, size, Math.min(factor, highest[size] / rung[size]));
    }
  }

  /** A rung that passes with one of these sizes halved, if there is one. */
  async passingBelow(rung: Rung): Promise<Rung | undefined> {
    // T goes first, because the runs so far already hold the errors for fewer steps.
    for (const size of ["T", "m", "Ns"] as const) {
      if (rung[size] <= LOWEST[size]) continue;
      const below = scaled(rung, size, 1 / 2);
      const misses = await this.failureAt(below);
      if (!misses) return below;
    }
    return undefined;
  }
}
