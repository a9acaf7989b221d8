// The one rule for --out and --plot: a command replaces only what that same command writes.
import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { format, parse } from "node:path";
import type { Command } from "commander";
import { InputError, quote } from "../../core/input-error.js";
import type { FileKind } from "./file-kinds.js";
import { InUseError, lock } from "./lock.js";
import { isSameFile, isStream, requireWritable, statusOf, withPath } from "./paths.js";
import { isStandardOutput, print, printMessage } from "./standard-output.js";
import { type Contents, writeFile, writeFiles } from "./write-files.js";

const BYTES_TO_RECOGNISE = 4096;
/** A path that asks for the standard output itself, and not for a file that happens to receive it. */
const DESCRIPTOR_PATH = /^\/(?:dev\/(?:stdout$|stderr$|fd\/)|proc\/)/;

type Flag = "out" | "plot";

export function addOverwriteOption(command: Command): Command {
  return command.option("--overwrite", "replace a file even if this command did not write it");
}

function startOf(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(BYTES_TO_RECOGNISE);
    return bytes.toString("utf8", 0, readSync(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

/** Changes whenever the file is written. */
function stampOf(path: string): string | undefined {
  const status = statusOf(path);
  return status && `${status.ino} ${status.size} ${status.mtimeMs}`;
}

const holdsData = (path: string) => !isStream(path) && !isStandardOutput(path);

function requireReplaceable(flag: Flag, path: string, kind: FileKind): void {
  const start = existsSync(path) ? withPath("read", path, () => startOf(path)) : "";
  if (start === "" || kind.recognises(start)) return;
  throw new InputError(
    `--${flag} ${path} exists and is not ${kind.description}. Give --overwrite to replace it, or name another file.`,
  );
}

/** Saves as NAME-2, NAME-3, ..., whichever is free first, and returns that path. */
function saveBeside(path: string, text: Contents): string {
  const { dir, name, ext } = parse(path);
  for (let number = 2; ; number++) {
    const other = format({ dir, name: `${name}-${number}`, ext });
    const release = lockIfUnchanged(other, undefined);
    if (!release) continue;
    writeFile(other, text);
    release();
    return other;
  }
}

function lockIfUnchanged(path: string, stamp: string | undefined): (() => void) | undefined {
  try {
    const release = lock(path);
    if (stampOf(path) === stamp) return release;
    release();
  } catch (error) {
    if (!(error instanceof InUseError)) throw error;
  }
  return undefined;
}

/** The files that a command will write. They are checked at once, so that a refusal comes before the work. */
export class OutputFiles {
  private readonly files = new Map<Flag, { path: string; kind: FileKind; stamp?: string }>();

  /** `inputs` are the command's other files, which not even `--overwrite` replaces, by what messages call them. */
  constructor(
    flags: { out?: string; plot?: string; overwrite?: boolean },
    kinds: { out?: FileKind; plot?: FileKind },
    inputs: Record<string, string | undefined> = {},
  ) {
    const taken = { ...inputs };
    for (const flag of ["out", "plot"] as const) {
      const path = flags[flag];
      const kind = kinds[flag];
      if (path === undefined || kind === undefined) continue;
      requireWritable(path);
      if (isStandardOutput(path) && !isStream(path) && !DESCRIPTOR_PATH.test(path)) {
        throw new InputError(
          `--${flag} ${path} is also where the output is redirected. Name another file for one of them.`,
        );
      }
      this.files.set(flag, { path, kind, stamp: stampOf(path) });
      if (!holdsData(path)) continue;
      if (kind.extension && !kind.extension.pattern.test(path))
        throw new InputError(`--${flag} must name ${kind.extension.wording}, got ${quote(path)}.`);
      for (const [name, other] of Object.entries(taken))
        if (other !== undefined && isSameFile(other, path))
          throw new InputError(`${name} and --${flag} must be different files, got ${quote(path)} for both.`);
      taken[`--${flag}`] = path;
    }
    if (flags.overwrite) return;
    for (const [flag, { path, kind }] of this.files) if (holdsData(path)) requireReplaceable(flag, path, kind);
  }

  /**
   * Writes the files together. One that something else has written meanwhile stays, and ours goes beside it.
   * A command whose own output names the file saves `quietly`.
   */
  save(texts: { out?: Contents; plot?: string }, { quietly = false } = {}): void {
    const writes = new Map<string, Contents>();
    const releases: (() => void)[] = [];
    const clashes: string[] = [];
    for (const [flag, { path, kind, stamp }] of this.files) {
      const plain = texts[flag];
      if (plain === undefined) continue;
      const text = typeof plain === "string" && kind.mark ? kind.mark(plain) : plain;
      if (isStandardOutput(path)) {
        print(text);
        continue;
      }
      if (!isStream(path)) {
        const release = lockIfUnchanged(path, stamp);
        if (!release) {
          clashes.push(`${path} was changed while this command ran, so this result is in ${saveBeside(path, text)}.`);
          continue;
        }
        releases.push(release);
      }
      writes.set(path, text);
    }
    writeFiles(writes);
    for (const release of releases) release();
    if (!quietly) for (const path of [...writes.keys()].filter(holdsData)) printMessage(`Wrote ${path}.\n`);
    if (clashes.length > 0) throw new InputError(clashes.join(" "));
  }
}
