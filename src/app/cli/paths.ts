import { accessSync, constants, existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { InputError } from "../../core/input-error.js";

/** The system's reason, without its code and the call that failed. */
export const reasonOf = (error: Error): string => error.message.replace(/^\w+: |, \w+( '.*')?$/g, "");

/** Turns a refusal by the file system into a message about the user's path. */
export function withPath<Result>(verb: string, path: string, access: () => Result): Result {
  try {
    return access();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new InputError(`cannot ${verb} ${path}: ${reasonOf(error)}.`);
  }
}

export const statusOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Where a path leads once every link is followed, even if nothing is there yet. */
export function destinationOf(path: string): string {
  if (statusOf(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const folder = destinationOf(dirname(path));
  const entry = join(folder, basename(path));
  if (!lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) return entry;
  const target = readlinkSync(entry);
  return destinationOf(isAbsolute(target) ? target : folder + sep + target);
}

/** Whether a path is a device or a pipe, which takes what is written and holds nothing to lose. */
export function isStream(path: string): boolean {
  const status = statusOf(path);
  return status !== undefined && !status.isFile() && !status.isDirectory();
}

export function isSameFile(first: string, second: string): boolean {
  return withPath("read", first, () => !isStream(first) && destinationOf(first) === destinationOf(second));
}

/** Refuses a folder that can be neither written in nor made. `path` is what the user asked for. */
export function requireWritableFolder(folder: string, path: string): void {
  let nearest = folder;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw new InputError(`cannot write ${path}: ${nearest} is not a folder.`);
  withPath(`write ${path} in the folder`, nearest, () => accessSync(nearest, constants.W_OK));
}

/** Refuses, without making anything, a path where no file could be written. */
export function requireWritable(path: string): void {
  if (path === "") throw new InputError("the name of a file to write must not be empty.");
  withPath("write", path, () => {
    const status = statusOf(path);
    if (status?.isDirectory() || path.endsWith("/") || path.endsWith(sep))
      throw new InputError(`cannot write ${path}: it is a folder, not a file.`);
    if (status) accessSync(path, constants.W_OK);
    if (!isStream(path)) requireWritableFolder(dirname(destinationOf(path)), path);
  });
}
