import { fstatSync, writeSync } from "node:fs";
import { EXIT_BAD_INPUT } from "./exit-codes.js";
import { reasonOf, statusOf } from "./paths.js";

const OUTPUT = 1;

/** Node takes milliseconds to set up process.stdout, so it is used only where a plain write will not do. */
let stream: NodeJS.WriteStream | undefined;
let closed = false;

const ignore = () => {};

/** Writes to the standard error. If that fails, there is nowhere to say so, and the work goes on. */
export function printMessage(text: string): void {
  if (!process.stderr.listeners("error").includes(ignore)) process.stderr.on("error", ignore);
  process.stderr.write(text);
}

/** The command goes on without its output, so that its files are saved and its exit code is right. */
function stopPrinting(error: NodeJS.ErrnoException): void {
  if (closed) return;
  closed = true;
  // A reader that has seen enough, such as `head`, closes the pipe; that is no failure.
  if (error.code === "EPIPE") return;
  printMessage(`ritzbound: cannot write the output: ${reasonOf(error)}.\n`);
  process.once("exit", () => {
    process.exitCode = EXIT_BAD_INPUT;
  });
}

const openStream = () => process.stdout.on("error", stopPrinting);
const mayBeTerminal = () => fstatSync(OUTPUT).isCharacterDevice();

export const terminalWidth = (): number | undefined => (mayBeTerminal() && process.stdout.columns) || undefined;

/** Whether a path, such as /dev/stdout, leads to where `print` writes. */
export function isStandardOutput(path: string): boolean {
  const status = statusOf(path);
  const output = fstatSync(OUTPUT);
  return output.ino !== 0 && status?.ino === output.ino && status.dev === output.dev;
}

/** Writes to the standard output. */
export function print(text: string): void {
  if (closed) return;
  if (mayBeTerminal()) stream ??= openStream();
  let rest = Buffer.from(text);
  try {
    while (!stream && rest.length > 0) rest = rest.subarray(writeSync(OUTPUT, rest));
  } catch (error) {
    // A pipe that does not block is full. The stream knows how to wait.
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") stream = openStream();
    else stopPrinting(error as NodeJS.ErrnoException);
  }
  stream?.write(rest);
}
