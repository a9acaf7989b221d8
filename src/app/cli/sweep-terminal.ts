import { existsSync, rmSync } from "node:fs";
import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import { digest } from "../../core/sealed.js";
import type { SweepOptions } from "../../workflows/jobs/sweep.js";
import { missTarget } from "./command.js";
import { readText } from "./files.js";
import { interruptible } from "./interruption.js";
import { lock } from "./lock.js";
import { isStream, requireWritable } from "./paths.js";
import { progressLine } from "./progress.js";
import { printMessage } from "./standard-output.js";
import { writeFile } from "./write-files.js";

/** Enters the default file's name. It is fixed, so that every release finds the file that an earlier one saved. */
const NAMING_VERSION = "0.1.0";

export interface SweepFlags {
  threads?: string;
  checkpoint?: string;
}

export function addSweepFlags(command: Command): Command {
  return command
    .option("--threads <count>", "never changes the result (default: one for each core)")
    .option(
      "--checkpoint <file>",
      "keep finished jobs there, and resume from it (default: a file here, until the end)",
    );
}

/**
 * Runs a sweep with a progress bar and a checkpoint, and hands its result to `deliver`. The same command resumes it:
 * the default checkpoint is named after `identity`, which should hold the inputs that decide the result.
 */
export async function sweepInTerminal<Result>(
  command: Command,
  { threads, checkpoint, identity }: SweepFlags & { identity: unknown },
  work: (options: SweepOptions) => Promise<Result>,
  deliver: (result: Result) => void,
): Promise<void> {
  const tell = (message: string) => printMessage(`${command.name()}: ${message}\n`);
  const file = checkpoint ?? `ritzbound-${digest(JSON.stringify([NAMING_VERSION, identity])).slice(0, 8)}.sweep.json`;
  // Commands that share the default file have the same jobs, so neither can lose the other's result.
  if (checkpoint !== undefined) {
    requireWritable(checkpoint);
    if (!isStream(checkpoint)) lock(checkpoint);
  }
  const resume = existsSync(file) ? readText(file) : undefined;
  const progress = progressLine();
  let count: string | undefined;
  let writable = true;
  const onCheckpoint = (text: string) => {
    try {
      if (writable) writeFile(file, text);
    } catch (error) {
      if (checkpoint !== undefined || !(error instanceof InputError)) throw error;
      writable = false;
      tell(`warning: ${error.message} Without --checkpoint, this run cannot be resumed.`);
    }
  };
  const onProgress = (done: number, total: number) => {
    if (count === undefined && resume !== undefined) tell(`resuming from ${file}: ${done} of ${total} jobs are done.`);
    count = `${done} of ${total} jobs`;
    progress.update(done / total, count);
  };
  await interruptible(async (signal) => {
    try {
      deliver(
        await work({ threads, resume, resumeName: file, onCheckpoint, onProgress, signal }).finally(progress.done),
      );
      if (checkpoint === undefined && writable) rmSync(file, { force: true });
    } catch (error) {
      if (!signal.aborted || error !== signal.reason) throw error;
      const advice = writable ? ` They are in ${file}; the same command continues from there.` : "";
      missTarget(command, `interrupted after ${count ?? "0 jobs"}.${advice}`);
    }
  });
}
