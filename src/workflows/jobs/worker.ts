// The program of a sweep's threads. The build makes it a bundle of its own.
import { parentPort, workerData } from "node:worker_threads";
import { InputError } from "../../core/input-error.js";
import { type Phrase, phrase } from "../../core/phrase.js";
import { runJob } from "./jobs.js";

/** An error loses its class on the way to another thread, so an InputError travels as the parts of its message. */
export type Reply = { result: string } | { refusal: Phrase["parts"] } | { error: Error };

async function replyTo(task: string): Promise<Reply> {
  try {
    return { result: await runJob(workerData, task) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: phrase`${error.wording}`.parts };
    return { error: error as Error };
  }
}

parentPort?.on("message", async (task: string) => parentPort?.postMessage(await replyTo(task)));
