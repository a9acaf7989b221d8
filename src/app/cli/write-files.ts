import {
  closeSync,
  copyFileSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { destinationOf, isStream, requireWritable, statusOf, withPath } from "./paths.js";
import { pause } from "./pause.js";

/** On Windows a reader, such as a virus scanner, bars renaming a file for as long as it has the file open. */
const LOCKED_ON_WINDOWS = ["EPERM", "EACCES", "EBUSY"];
const RENAME_ATTEMPTS = 100;
const RENAME_PAUSE_MILLISECONDS = 100;

/** Text is written as UTF-8. */
export type Contents = string | Uint8Array;

interface Change {
  readonly path: string;
  readonly destination: string;
  /** The complete new file. Without one, the destination is removed. */
  readonly draft?: string;
  /** Where the old file is kept until every change is made. */
  backup?: string;
}

const temporaryBeside = (path: string) =>
  join(dirname(path), `.ritzbound-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);

function rename(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      const locked = process.platform === "win32" && LOCKED_ON_WINDOWS.includes(code);
      if (!locked || attempt === RENAME_ATTEMPTS) throw error;
      pause(RENAME_PAUSE_MILLISECONDS);
    }
  }
}

function inheritAccess(descriptor: number, old: Stats): void {
  try {
    fchmodSync(descriptor, old.mode);
    fchownSync(descriptor, old.uid, old.gid);
  } catch {
    // Only root may give a file away, and some file systems have neither owners nor modes.
  }
}

function writeDraft(draft: string, contents: Contents, old: Stats | undefined): void {
  mkdirSync(dirname(draft), { recursive: true });
  const descriptor = openSync(draft, "wx", old?.mode);
  try {
    if (old) inheritAccess(descriptor, old);
    // Unlike writeSync, this goes on after a short write, and so meets the error behind it.
    writeFileSync(descriptor, Buffer.from(contents));
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function keepBackup(change: Change): void {
  if (!existsSync(change.destination)) return;
  change.backup = temporaryBeside(change.destination);
  try {
    linkSync(change.destination, change.backup);
  } catch {
    // Some file systems have no hard links.
    copyFileSync(change.destination, change.backup);
  }
}

/** Moves a file to the destination or, given none, removes what is there. */
function put(file: string | undefined, destination: string): void {
  if (file === undefined) rmSync(destination, { force: true });
  else rename(file, destination);
}

function undo(changes: readonly Change[]): void {
  const restorations = changes.map(({ path, destination, backup }) => ({ path, destination, backup }));
  // A backup that cannot be put back is the only copy, so none may be cleared away as a leftover.
  for (const change of changes) change.backup = undefined;
  for (const { path, destination, backup } of restorations) withPath("restore", path, () => put(backup, destination));
}

function applyAll(changes: readonly Change[]): void {
  // Nothing can fail after the last change, so it is never undone.
  for (const change of changes.slice(0, -1)) withPath("write", change.path, () => keepBackup(change));
  for (const [index, { path, draft, destination }] of changes.entries()) {
    try {
      withPath("write", path, () => put(draft, destination));
    } catch (error) {
      undo(changes.slice(0, index));
      throw error;
    }
  }
}

/**
 * Writes the files by their paths and removes the `obsolete` files, or else changes nothing.
 * A reader, or a kill, finds each file old or new and never a part. Links, devices and pipes are written through.
 */
export function writeFiles(files: ReadonlyMap<string, Contents>, obsolete: readonly string[] = []): void {
  const changes: Change[] = [];
  try {
    for (const [path, contents] of files) {
      requireWritable(path);
      withPath("write", path, () => {
        if (isStream(path)) return writeFileSync(path, Buffer.from(contents));
        const destination = destinationOf(path);
        const draft = temporaryBeside(destination);
        changes.push({ path, destination, draft });
        writeDraft(draft, contents, statusOf(destination));
      });
    }
    for (const path of obsolete) if (statusOf(path)?.isFile()) changes.push({ path, destination: resolve(path) });
    applyAll(changes);
  } finally {
    for (const { path, draft, backup } of changes)
      for (const leftover of [draft, backup])
        if (leftover) withPath("write", path, () => rmSync(leftover, { force: true }));
  }
}

export const writeFile = (path: string, contents: Contents): void => writeFiles(new Map([[path, contents]]));
