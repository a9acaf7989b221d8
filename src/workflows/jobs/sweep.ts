import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger } from "../../arithmetic/number-readers.js";
import { threadCount } from "../../kernels/wasm/machine.js";
import { readSweep, writeSweep } from "./checkpoint.js";
import type { JobName, ResultOf, SettingsOf, TaskOf } from "./jobs.js";
import { type Runner, startRunner } from "./runners.js";

/** How a sweep runs. None of these changes its results. */
export interface SweepOptions {
  /** By default, one for each core. */
  threads?: RealInput;
  /** The text of a checkpoint. One that was made with other settings is refused. */
  resume?: string;
  /** What messages call that checkpoint. */
  resumeName?: string;
  /** Gets the text for `resume` as tasks start and finish, and when the sweep stops for any reason. */
  onCheckpoint?(text: string): void;
  onProgress?(done: number, total: number): void;
  /** The sweep then saves what is finished and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export const sweepOptionNames = ["threads", "resume", "resumeName", "onCheckpoint", "onProgress", "signal"] as const;

export interface Sweep<Name extends JobName> {
  /** The results in the order of the tasks. Await one call before the next; a finished task is never run again. */
  run(tasks: readonly TaskOf<Name>[]): Promise<ResultOf<Name>[]>;
  /** Ends the threads. */
  close(): void;
}

/** Saving waits this many times as long as the last save took, so it never takes much of the time. */
const PAUSE_PER_SAVE = 50;

/** Spreads a job's tasks over threads. `settings` must hold everything else on which the results depend. */
export async function openSweep<Name extends JobName>(
  job: Name,
  settings: SettingsOf<Name>,
  { threads: asked, resume, resumeName = "the checkpoint", onCheckpoint, onProgress, signal }: SweepOptions = {},
): Promise<Sweep<Name>> {
  const threads = await threadCount(asked === undefined ? undefined : readInteger("--threads", asked, 1, 1024));
  const assignment = { job, settings: JSON.parse(JSON.stringify(settings)) };
  const finished = resume === undefined ? new Map<string, string>() : readSweep(assignment, resume, resumeName);
  const runners: Runner[] = [];
  let saved = -1;
  let nextSave = 0;

  function save(): void {
    if (!onCheckpoint || saved === finished.size) return;
    const start = performance.now();
    const opening = saved < 0;
    saved = finished.size;
    onCheckpoint(writeSweep(assignment, finished));
    // The opening save holds no new work, so a slow one must not delay the first result's.
    if (!opening) nextSave = start + PAUSE_PER_SAVE * (performance.now() - start);
  }

  function close(): void {
    for (const runner of runners.splice(0)) runner.close();
  }

  async function finish(waiting: string[], total: number): Promise<void> {
    let done = total - waiting.length;
    onProgress?.(done, total);
    while (runners.length < Math.min(threads, waiting.length)) runners.push(await startRunner(assignment));
    signal?.throwIfAborted();
    const queue = waiting.values();
    const drain = async (runner: Runner) => {
      for (const task of queue) {
        const result = await runner.run(task);
        if (!runners.includes(runner)) return;
        finished.set(task, result);
        if (performance.now() >= nextSave) save();
        onProgress?.(++done, total);
      }
    };
    let abort = () => {};
    await new Promise((resolve, reject) => {
      abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      Promise.all(runners.map(drain)).then(resolve, reject);
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  return {
    async run(tasks) {
      const keys = tasks.map((task) => JSON.stringify(task));
      const distinct = [...new Set(keys)];
      // A checkpoint that cannot be written should fail before the work, not after it.
      save();
      try {
        await finish(
          distinct.filter((key) => !finished.has(key)),
          distinct.length,
        );
      } catch (error) {
        close();
        throw error;
      } finally {
        save();
      }
      return keys.map((key) => JSON.parse(finished.get(key) as string));
    },
    close,
  };
}

/** A sweep whose tasks are all known at the start. */
export async function runSweep<Name extends JobName>(
  job: Name,
  settings: SettingsOf<Name>,
  tasks: readonly TaskOf<Name>[],
  options?: SweepOptions,
): Promise<ResultOf<Name>[]> {
  const sweep = await openSweep(job, settings, options);
  return sweep.run(tasks).finally(sweep.close);
}
