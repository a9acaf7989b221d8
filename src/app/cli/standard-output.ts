// The command's two output streams. Neither a closed pipe nor a full disk stops its work.
import { fstatSync } from "node:fs";
import { EXIT_BAD_INPUT } from "./exit-codes.js";
import { reasonOf, statusOf } from "./paths.js";

let outputHasFailed = false;

/** The command goes on without its output, so that its files are saved and its exit code is right. */
function stopPrinting(error: NodeJS.ErrnoException): void {
  if (outputHasFailed) return;
  outputHasFailed = true;
  // A reader that has seen enough, such as `head`, closes the pipe; that is no failure.
  if (error.code === "EPIPE") return;
  printMessage(`ritzbound: cannot write the output: ${reasonOf(error)}.\n`);
  process.once("exit", () => {
    process.exitCode = EXIT_BAD_INPUT;
  });
}

/** Call this before the first write: a stream's error would otherwise end the process. */
export function handleOutputErrors(): void {
  process.stdout.on("error", stopPrinting);
  // If messages fail, there is nowhere to say so.
  process.stderr.on("error", () => {});
}

/** Writes to the standard output. */
export function print(text: string | Uint8Array): void {
  if (!outputHasFailed) process.stdout.write(text);
}

/** Whether all that was printed so far has been written. A stream tells of a failure only later. */
export function outputArrived(): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write("", (error) => resolve(!error && !outputHasFailed)));
}

/** Writes to the standard error. */
export function printMessage(text: string): void {
  process.stderr.write(text);
}

export const terminalWidth = (): number | undefined => process.stdout.columns || undefined;

/** Whether a path, such as /dev/stdout, leads to where `print` writes. */
export function isStandardOutput(path: string): boolean {
  const status = statusOf(path);
  const output = fstatSync(process.stdout.fd);
  return output.ino !== 0 && status?.ino === output.ino && status.dev === output.dev;
}
