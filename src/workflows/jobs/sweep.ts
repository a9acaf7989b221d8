// A sweep runs many independent tasks of one job on threads, and keeps their results in a checkpoint as they finish.
import { threadsOption } from "../../arithmetic/common-options.js";
import { callback, checkedLater, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import { threadCount } from "../../kernels/wasm/machine.js";
import { type Finished, readSweep, writeSweep } from "./checkpoint.js";
import type { JobName, ResultOf, SettingsOf, TaskOf } from "./jobs.js";
import { type JobThread, startThread } from "./threads.js";

/** How a sweep runs. None of these changes its results. */
export const sweepOptions = {
  threads: threadsOption,
  /** The text of a checkpoint. One that was made with other settings is refused. */
  resume: { read: checkedLater<string>() },
  /** What messages call that checkpoint. */
  resumeName: { read: checkedLater<string>(), default: "the checkpoint" },
  /** Gets the text for `resume` as tasks start and finish, and when the sweep stops for any reason. */
  onCheckpoint: { read: callback<(text: string) => void>() },
  onProgress: { read: callback<(done: number, total: number) => void>() },
  /** The sweep then saves what is finished and rejects with the signal's reason. */
  signal: { read: checkedLater<AbortSignal>() },
} satisfies OptionTable;

export type SweepOptions = OptionsOf<typeof sweepOptions>;

export interface Sweep<Name extends JobName> {
  /** The results in the order of the tasks. Await one call before the next; a finished task is never run again. */
  run(tasks: readonly TaskOf<Name>[]): Promise<ResultOf<Name>[]>;
  /** Ends the threads. */
  close(): void;
}

/** Saving waits this many times as long as the last save took, so it never takes much of the time. */
const PAUSE_PER_SAVE = 50;

/** Waits for `work`, but rejects with the signal's reason as soon as that aborts. */
function unlessAborted(work: Promise<unknown>, signal?: AbortSignal): Promise<unknown> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Spreads a job's tasks over threads. `settings` must hold everything else on which the results depend. */
export async function openSweep<Name extends JobName>(
  job: Name,
  settings: SettingsOf<Name>,
  options?: SweepOptions,
): Promise<Sweep<Name>> {
  const given = readOptions(sweepOptions, options);
  const { resume, resumeName, onCheckpoint, onProgress, signal } = given;
  const mostThreads = await threadCount(given.threads);
  const assignment = { job, settings: JSON.parse(JSON.stringify(settings)) };
  const finished: Finished = resume === undefined ? new Map() : readSweep(assignment, resume, resumeName);
  const threads: JobThread[] = [];
  /** How many tasks the last checkpoint held. */
  let savedCount: number | undefined;
  let nextSave = 0;

  function save(): void {
    if (!onCheckpoint || savedCount === finished.size) return;
    const start = performance.now();
    const isFirstSave = savedCount === undefined;
    savedCount = finished.size;
    onCheckpoint(writeSweep(assignment, finished));
    // The first save holds no new work, so a slow one must not delay the first result's.
    if (!isFirstSave) nextSave = start + PAUSE_PER_SAVE * (performance.now() - start);
  }

  function close(): void {
    for (const thread of threads.splice(0)) thread.close();
  }

  async function finishAll(tasks: readonly string[]): Promise<void> {
    const waiting = tasks.filter((task) => !finished.has(task));
    let done = tasks.length - waiting.length;
    onProgress?.(done, tasks.length);
    while (threads.length < Math.min(mostThreads, waiting.length)) threads.push(await startThread(assignment));
    signal?.throwIfAborted();
    // The threads share one iterator, so each task goes to the first that is free.
    const queue = waiting.values();
    const workThroughQueue = async (thread: JobThread) => {
      for (const task of queue) {
        const result = await thread.run(task);
        const wasClosed = !threads.includes(thread);
        if (wasClosed) return;
        finished.set(task, result);
        if (performance.now() >= nextSave) save();
        done++;
        onProgress?.(done, tasks.length);
      }
    };
    await unlessAborted(Promise.all(threads.map(workThroughQueue)), signal);
  }

  return {
    async run(tasks) {
      const keys = tasks.map((task) => JSON.stringify(task));
      // A checkpoint that cannot be written should fail before the work, not after it.
      save();
      try {
        await finishAll([...new Set(keys)]);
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
