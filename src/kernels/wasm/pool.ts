// Threads that share one WebAssembly memory and take numbered tasks from one counter.
import type { Worker } from "node:worker_threads";

/** What a kernel gets: the task's number, and the number of the thread that runs it (0 is the caller's). */
export type Kernel = (task: number, thread: number) => void;

/** Places in the array through which threads talk. The two counters have a cache line each. */
const SLOTS = { unclaimed: 0, kernel: 1, tasks: 2, failed: 3, closed: 4, unfinished: 16 };
type Slots = typeof SLOTS;

/** A thread reads a counter this often, for under a millisecond, before it sleeps: waking takes as long as a small job. */
const SPINS = 50_000;

// `drain` and `serve` reach the workers as text, which works from source and from every bundle.
// So they may use nothing but their parameters and globals.

/** Runs tasks until none is unclaimed. The job is read after the claim, so a late thread cannot mix two jobs. */
function drain(signals: Int32Array, slots: Slots, kernels: Kernel[], thread: number): void {
  for (let left = Atomics.load(signals, slots.unclaimed); left > 0; left = Atomics.load(signals, slots.unclaimed)) {
    if (Atomics.compareExchange(signals, slots.unclaimed, left, left - 1) !== left) continue;
    try {
      kernels[signals[slots.kernel]](signals[slots.tasks] - left, thread);
    } catch {
      Atomics.store(signals, slots.failed, 1);
    }
    if (Atomics.sub(signals, slots.unfinished, 1) === 1) Atomics.notify(signals, slots.unfinished);
  }
}

interface Assignment {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  signals: Int32Array;
  slots: Slots;
  spins: number;
  thread: number;
}

function serve({ module, memory, signals, slots, spins, thread }: Assignment, work: typeof drain): void {
  const kernels = Object.values(new WebAssembly.Instance(module, { machine: { memory } }).exports) as Kernel[];
  while (Atomics.load(signals, slots.closed) === 0) {
    work(signals, slots, kernels, thread);
    for (let spin = 0; spin < spins; spin++) {
      if (Atomics.load(signals, slots.unclaimed) !== 0) break;
    }
    Atomics.wait(signals, slots.unclaimed, 0);
  }
}

export interface Pool {
  /** Runs tasks 0, ..., tasks - 1 of the kernel with this place among the exports, and returns when all are done. */
  run(kernel: number, tasks: number): void;
  close(): void;
}

/** Starts threads - 1 workers. The caller works too, so one that starts late, or never, delays nothing. */
export function startPool(
  Thread: typeof Worker,
  { module, memory }: Pick<Assignment, "module" | "memory">,
  kernels: Kernel[],
  threads: number,
): Pool {
  const signals = new Int32Array(new SharedArrayBuffer(128));
  const source = `(${serve})(require("node:worker_threads").workerData, ${drain})`;
  try {
    for (let thread = 1; thread < threads; thread++) {
      const workerData: Assignment = { module, memory, signals, slots: SLOTS, spins: SPINS, thread };
      // Without the caller's flags and environment, a worker loads none of the caller's hooks.
      new Thread(source, { eval: true, workerData, execArgv: [], env: {} }).on("error", () => {}).unref();
    }
  } catch {
    // The system allows no more threads: those that exist do the work.
  }

  /** A worker that dies within a task cannot say so. Waits are counted, not timed, since a process may be paused. */
  function awaitWorkers(mostSeconds: number): void {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(signals, SLOTS.unfinished) === 0) return;
    for (let waited = 0; waited < mostSeconds; ) {
      const unfinished = Atomics.load(signals, SLOTS.unfinished);
      if (unfinished === 0) return;
      if (Atomics.wait(signals, SLOTS.unfinished, unfinished, 1000) === "timed-out") waited++;
    }
    throw new Error("A worker thread stopped answering.");
  }

  return {
    run(kernel, tasks) {
      const start = performance.now();
      signals[SLOTS.kernel] = kernel;
      signals[SLOTS.tasks] = tasks;
      Atomics.store(signals, SLOTS.unfinished, tasks);
      Atomics.store(signals, SLOTS.unclaimed, tasks);
      Atomics.notify(signals, SLOTS.unclaimed, tasks - 1);
      drain(signals, SLOTS, kernels, 0);
      const ownSeconds = (performance.now() - start) / 1000;
      awaitWorkers(60 + 20 * ownSeconds);
      if (Atomics.exchange(signals, SLOTS.failed, 0) !== 0) throw new Error("A WebAssembly kernel failed.");
    },
    close() {
      Atomics.store(signals, SLOTS.closed, 1);
      Atomics.store(signals, SLOTS.unclaimed, -1);
      Atomics.notify(signals, SLOTS.unclaimed);
    },
  };
}
