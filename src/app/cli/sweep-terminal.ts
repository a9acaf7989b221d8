// A sweep as a command runs it: with a progress bar, a checkpoint file and Ctrl-C.
import { existsSync, rmSync } from "node:fs";
import type { Command } from "commander";
import { InputError } from "../../core/input-error.js";
import { phrase } from "../../core/phrase.js";
import { digest } from "../../core/sealed.js";
import { OtherSweepError } from "../../workflows/jobs/checkpoint.js";
import type { SweepOptions } from "../../workflows/jobs/sweep.js";
import { missTarget } from "./command.js";
import { readText } from "./files.js";
import { interruptible } from "./interruption.js";
import { lock } from "./lock.js";
import { isStream, requireWritable } from "./paths.js";
import { progressLine } from "./progress.js";
import { outputArrived, printMessage } from "./standard-output.js";
import { writeFile } from "./write-files.js";

/** Enters the default file's name. It is fixed, so that every release finds the file that an earlier one saved. */
const NAMING_VERSION = "0.1.0";

export interface SweepFlags {
  threads?: string;
  checkpoint?: string;
}

export function addCheckpointFlag(command: Command): Command {
  return command.option(
    "--checkpoint <file>",
    "keep finished jobs there, and resume from it (default: a file here, until the end)",
  );
}

function defaultCheckpointFile(identity: unknown): string {
  const name = digest(JSON.stringify([NAMING_VERSION, identity])).slice(0, 8);
  return `ritzbound-${name}.sweep.json`;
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
  const file = checkpoint ?? defaultCheckpointFile(identity);
  // Commands that share the default file have the same jobs, so neither can lose the other's result.
  if (checkpoint !== undefined) {
    requireWritable(checkpoint);
    if (!isStream(checkpoint)) lock(checkpoint);
  }
  const goesToStream = isStream(file);
  const resume = existsSync(file) && !goesToStream ? readText(file) : undefined;
  const progress = progressLine();
  let jobsDone: string | undefined;
  let writable = true;
  let lastCheckpoint: string | undefined;
  const onCheckpoint = (text: string) => {
    lastCheckpoint = text;
    try {
      if (writable && !goesToStream) writeFile(file, text);
    } catch (error) {
      // A folder that refuses the default file should not stop a run that never asked for one.
      if (checkpoint !== undefined || !(error instanceof InputError)) throw error;
      writable = false;
      tell(`warning: ${error.message} Without --checkpoint, this run cannot be resumed.`);
    }
  };
  const onProgress = (done: number, total: number) => {
    if (jobsDone === undefined && resume !== undefined)
      tell(`resuming from ${file}: ${done} of ${total} jobs are done.`);
    jobsDone = `${done} of ${total} jobs`;
    progress.update(done / total, jobsDone);
  };
  await interruptible(async (signal) => {
    try {
      const options = { threads, resume, resumeName: file, onCheckpoint, onProgress, signal };
      deliver(await work(options).finally(progress.done));
      if (checkpoint !== undefined || !writable) return;
      if (await outputArrived()) rmSync(file, { force: true });
      else tell(`the finished jobs are kept in ${file}; the same command prints their result.`);
    } catch (error) {
      if (error instanceof OtherSweepError) {
        throw new InputError(phrase`${error.wording} Repeat its settings, or give --checkpoint another file.`);
      }
      if (!signal.aborted || error !== signal.reason) throw error;
      const canResume = writable && !goesToStream;
      const advice = canResume ? ` They are in ${file}; the same command continues from there.` : "";
      missTarget(command, `interrupted after ${jobsDone ?? "0 jobs"}.${advice}`);
    }
  });
  // The reader of a pipe leaves after one checkpoint, and a second would wait for ever.
  if (goesToStream && lastCheckpoint !== undefined) writeFile(file, lastCheckpoint);
}
