// Where a sweep's tasks run: in a worker thread if one can be had, and otherwise in the caller's.
import type { Worker as NodeWorker } from "node:worker_threads";
import { InputError } from "../../core/input-error.js";
import { Phrase } from "../../core/phrase.js";
import { addressSpace } from "../../kernels/wasm/address-space.js";
import { inNode, loadFs, loadWorkerThreads } from "../../kernels/wasm/node-modules.js";
import { hasWideVectors } from "../../kernels/wasm/wide-vectors.js";
import { type Assignment, runJob } from "./jobs.js";
import type { Reply } from "./worker.js";

/** The build defines this: the path from the file that holds this code to the dist folder. */
declare const PATH_TO_DIST: string | undefined;
const WORKER = `${typeof PATH_TO_DIST === "string" ? PATH_TO_DIST : "../../../dist"}/sweep-worker.js`;

/** Runs one task at a time. */
export interface JobThread {
  run(task: string): Promise<string>;
  /** Abandons the task in hand. */
  close(): void;
}

function inThisThread(assignment: Assignment): JobThread {
  return {
    async run(task) {
      // Without a turn of the event loop, no signal would arrive between tasks.
      await new Promise((resolve) => setTimeout(resolve));
      return runJob(assignment, task);
    },
    close() {},
  };
}

function inWorker(worker: NodeWorker): JobThread {
  let pending: { resolve(result: string): void; reject(error: Error): void } | undefined;
  /** Why the worker ended, once it has. */
  let failure: Error | undefined;
  const fail = (error: Error) => {
    failure ??= error;
    pending?.reject(failure);
  };
  worker.on("error", fail);
  worker.on("exit", (code) => fail(new Error(`A thread of the sweep ended with code ${code}.`)));
  worker.on("message", (reply: Reply) => {
    if ("result" in reply) pending?.resolve(reply.result);
    else if ("refusal" in reply) pending?.reject(new InputError(new Phrase(reply.refusal)));
    else pending?.reject(reply.error);
  });
  return {
    run: (task) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        pending = { resolve, reject };
        worker.postMessage(task);
      }),
    close: () => void worker.terminate(),
  };
}

/** Starts a thread. A browser, or a program that has bundled the library without its worker, uses its own. */
export async function startThread(assignment: Assignment): Promise<JobThread> {
  // webpack takes new URL(..., import.meta.url) for an asset to include, and warns that it cannot find it.
  const here = import.meta.url;
  if (!inNode() || !here) return inThisThread(assignment);
  const [{ Worker }, { existsSync }] = await Promise.all([loadWorkerThreads(), loadFs()]);
  const file = new URL(WORKER, here);
  if (!existsSync(file) || (await addressSpace()).roomForThreads() < 1) return inThisThread(assignment);
  // The worker inherits this answer.
  await hasWideVectors();
  // Without the caller's flags and environment, a worker loads none of the caller's hooks.
  const worker = new Worker(file, { workerData: assignment, execArgv: [], env: {} });
  return inWorker(worker);
}
