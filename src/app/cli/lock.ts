// Keeps two commands from writing to one place. Each announces itself by an empty file and then looks for the others',
// so at most one finds itself alone. The name tells the process, so a lock that a kill has left is known to be stale.
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/input-error.js";
import { destinationOf, requireWritableFolder, withPath } from "./paths.js";
import { pause } from "./pause.js";

const LOCK_NAME = /^\.(?<subject>.*)\.(?<pid>\d+)@(?<host>[^@]*)\.lock$/;
/** Leaves room for the rest of a lock's name within a file system's 255 bytes. */
const SUBJECT_CHARACTERS = 50;
/** Two that announce themselves together both step back, each for a random time. */
const ATTEMPTS = 10;
const LONGEST_PAUSE_MILLISECONDS = 40;

export const isLockFile = (name: string): boolean => LOCK_NAME.test(name);

export class InUseError extends InputError {}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Another command's lock beside our own. Stale ones are removed; one from another computer cannot be judged. */
function rivalOf(own: string): string | undefined {
  const ours = LOCK_NAME.exec(basename(own))?.groups;
  for (const name of readdirSync(dirname(own))) {
    const theirs = LOCK_NAME.exec(name)?.groups;
    if (!theirs || theirs.subject !== ours?.subject || name === basename(own)) continue;
    const file = join(dirname(own), name);
    if (theirs.host !== ours.host || isRunning(Number(theirs.pid))) return file;
    rmSync(file, { force: true });
  }
  return undefined;
}

function missingFolders(folder: string): string[] {
  return existsSync(folder) || folder === dirname(folder) ? [] : [folder, ...missingFolders(dirname(folder))];
}

/** Locks a file until the returned function is called or the process ends. Messages call it `place`. */
export function lock(path: string, place = path): () => void {
  return withPath("write", place, () => {
    const destination = destinationOf(path);
    const folder = dirname(destination);
    requireWritableFolder(folder, place);
    const subject = basename(destination).slice(-SUBJECT_CHARACTERS);
    const own = join(folder, `.${subject}.${process.pid}@${hostname().replace(/[^\w.-]/g, "_")}.lock`);
    const made = missingFolders(folder);
    const release = () => {
      process.off("exit", release);
      try {
        rmSync(own, { force: true });
        for (const each of made) rmdirSync(each);
      } catch {
        // A folder that holds files by now stays, and a lock that stays is stale.
      }
    };
    process.on("exit", release);
    for (let attempt = 1; ; attempt++) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(own, "");
      const rival = rivalOf(own);
      if (rival === undefined) return release;
      rmSync(own);
      if (attempt === ATTEMPTS) {
        process.off("exit", release);
        throw new InUseError(`${place} is in use by another command. If none is running, remove ${rival}.`);
      }
      pause(Math.random() * LONGEST_PAUSE_MILLISECONDS);
    }
  });
}
