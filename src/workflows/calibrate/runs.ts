// Keeps every run that calibration has started, and stops new ones at a deadline.
import type { Sweep } from "../jobs/sweep.js";
import { FEWEST_STEPS, stepsAtRung } from "./ladder.js";
import type { Run, Trace } from "./trial.js";

/** The time for this part of the work is used up, or the user has interrupted. */
class OutOfTime extends Error {}

const keyOf = ({ subnetworks, samples, initRange, stepSize, seed }: Run) =>
  [subnetworks, samples, initRange, stepSize, seed].join();

const stepsOf = (trace?: Trace) => (trace?.errors.length ? stepsAtRung(trace.errors.length - 1) : 0);

/** One long run is read at every shorter T, and is continued when a larger T is wanted. */
export class Runs {
  /** When the present part of the work must end, by `Date.now()`. */
  private deadline = 0;
  /** Whether the clock has ever cut something short. */
  wasCut = false;
  /** What the runs so far have taken, and their steps times sub-networks. */
  private readonly spent = { milliseconds: 0, work: 0 };
  private readonly traces = new Map<string, Trace>();

  constructor(
    private readonly sweep: Pick<Sweep<"drm/calibration">, "run">,
    /** How many runs go at once. */
    readonly threads: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** The squared error after so many steps, if that is known. */
  known(run: Run, steps: number): number | undefined {
    return this.traces.get(keyOf(run))?.errors[Math.log2(steps / FEWEST_STEPS)];
  }

  /** The parameters of a run that has been asked for once. */
  parametersOf(run: Run): number[] | undefined {
    return this.traces.get(keyOf(run))?.point;
  }

  /** Starts or continues these runs, until they have so many steps or the deadline comes. */
  private async advance(runs: readonly Run[], steps: number): Promise<void> {
    const { deadline, signal } = this;
    if (runs.length === 0 || Date.now() >= deadline || signal?.aborted) return;
    const trials = runs.map((run) => ({ ...run, steps, deadline, from: this.traces.get(keyOf(run)) }));
    const started = Date.now();
    const traces = await this.sweep.run(trials).catch((error) => {
      if (signal?.aborted) return [];
      throw error;
    });
    this.spent.milliseconds += Date.now() - started;
    for (const [index, trace] of traces.entries()) {
      if (!trace) continue;
      const { subnetworks, from } = trials[index];
      this.spent.work += subnetworks * (stepsOf(trace) - stepsOf(from));
      this.traces.set(keyOf(trials[index]), trace);
    }
  }

  /** The squared errors after so many steps. Call it inside `within`, which it leaves if the time runs out. */
  async errors(runs: readonly Run[], steps: number): Promise<number[]> {
    const missing = runs.filter((run) => this.known(run, steps) === undefined);
    await this.advance(missing, steps);
    const errors = runs.flatMap((run) => this.known(run, steps) ?? []);
    if (errors.length === runs.length) return errors;
    this.wasCut = true;
    throw new OutOfTime();
  }

  /**
   * Whether so many steps times sub-networks should be done by the deadline, at the pace so far. If not, the caller
   * does less, so the clock has changed the result.
   */
  affords(work: number, deadline: number): boolean {
    const fits = Date.now() + (work * this.spent.milliseconds) / this.spent.work <= deadline;
    this.wasCut ||= !fits;
    return fits;
  }

  /** Does as much of `work` as fits before `deadline`. It returns undefined if that was not all of it. */
  async within<Value>(deadline: number, work: () => Promise<Value>): Promise<{ value: Value } | undefined> {
    this.deadline = deadline;
    try {
      return { value: await work() };
    } catch (error) {
      if (error instanceof OutOfTime) return undefined;
      throw error;
    }
  }
}
