import { InputError } from "../../core/input-error.js";
import { addressSpace } from "../../kernels/wasm/address-space.js";
import { inNode, loadFs, loadWorkerThreads } from "../../kernels/wasm/node-modules.js";
import { type Assignment, runJob } from "./jobs.js";
import type { Reply } from "./worker.js";

/** The build defines this: the path from the file that holds this code to the dist folder. */
declare const PATH_TO_DIST: string | undefined;
const WORKER = `${typeof PATH_TO_DIST === "string" ? PATH_TO_DIST : "../../../dist"}/sweep-worker.js`;

/** Runs one task at a time. */
export interface Runner {
  run(task: string): Promise<string>;
  /** Abandons the task in hand. */
  close(): void;
}

function inThisThread(assignment: Assignment): Runner {
  return {
    async run(task) {
      // Without a turn of the event loop, no signal would arrive between tasks.
      await new Promise((resume) => setTimeout(resume));
      return runJob(assignment, task);
    },
    close() {},
  };
}

/** Starts a thread. A browser, or a program that has bundled the library without its worker, uses its own. */
export async function startRunner(assignment: Assignment): Promise<Runner> {
  // webpack takes new URL(..., import.meta.url) for an asset to include, and warns that it cannot find it.
  const here = import.meta.url;
  if (!inNode() || !here) return inThisThread(assignment);
  const [{ Worker }, { existsSync }] = await Promise.all([loadWorkerThreads(), loadFs()]);
  const file = new URL(WORKER, here);
  if (!existsSync(file) || (await addressSpace()).roomForThreads() < 1) return inThisThread(assignment);
  // Without the caller's flags and environment, a worker loads none of the caller's hooks.
  const worker = new Worker(file, { workerData: assignment, execArgv: [], env: {} });
  let waiting: { resolve(result: string): void; reject(error: Error): void } | undefined;
  let ended: Error | undefined;
  const end = (error: Error) => {
    ended ??= error;
    waiting?.reject(ended);
  };
  worker.on("error", end).on("exit", (code) => end(new Error(`A thread of the sweep ended with code ${code}.`)));
  worker.on("message", (reply: Reply) => {
    if ("result" in reply) waiting?.resolve(reply.result);
    else waiting?.reject(reply.name === "InputError" ? new InputError(reply.error.message) : reply.error);
  });
  return {
    run: (task) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        waiting = { resolve, reject };
        worker.postMessage(task);
      }),
    close: () => void worker.terminate(),
  };
}
