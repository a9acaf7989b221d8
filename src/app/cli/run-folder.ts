import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../core/input-error.js";
import { writeNetwork } from "../../network/files/write.js";
import type { TrainResult } from "../../training/run/train.js";
import { trainingFigures } from "../views/figures/training.js";
import type { Figure } from "../views/plot/figure.js";
import { renderSvg } from "../views/plot/svg.js";
import { historyCsv } from "../views/training.js";
import { readText } from "./files.js";
import { InUseError, isLockFile, lock } from "./lock.js";
import { isSameFile, requireWritable, statusOf, withPath } from "./paths.js";
import { writeFiles } from "./write-files.js";

/** What only a finished or interrupted run has. */
const RESULTS = ["network.json", "run.json", "history.csv", "loss.svg", "solution.svg", "error.svg"] as const;
const CHECKPOINT = "checkpoint.json";
/** Copies of `--init` and `--points`, so that `--resume` needs neither. */
const COPIES = { init: "run-init.json", points: "run-points.json" } as const;
const RESUME_FILES = [CHECKPOINT, ...Object.values(COPIES)];
/** Beside an earlier run, checkpoints have this prefix, so that the earlier run stays whole until the new one ends. */
const NEXT = "next-";
const RUN_FILES = [CHECKPOINT, ...RESULTS, ...Object.values(COPIES), ...RESUME_FILES.map((name) => NEXT + name)];
const USUAL_FOLDER = "run";

type Copies = { readonly [Key in keyof typeof COPIES]?: string };
/** Texts by file name. A file without one is removed. */
type Texts = Readonly<Record<string, string | undefined>>;

function isVacant(path: string): boolean {
  return withPath("read", path, () => {
    const status = statusOf(path);
    return !status || (status.isDirectory() && readdirSync(path).every(isLockFile));
  });
}

export function summaryOf<Result extends TrainResult>({
  network: _network,
  history: _history,
  section: _section,
  ...summary
}: Result) {
  return summary;
}

export function plotFiles(figures: Readonly<Record<string, Figure>>): Record<string, string> {
  return Object.fromEntries(Object.entries(figures).map(([name, figure]) => [`${name}.svg`, renderSvg(figure)]));
}

export function filesOf(result: TrainResult): Record<string, string> {
  return {
    "network.json": writeNetwork(result.network),
    "run.json": `${JSON.stringify(summaryOf(result), null, 2)}\n`,
    "history.csv": historyCsv(result.history),
    ...plotFiles(trainingFigures(result)),
  };
}

/** The files of one run, which no other command writes while this one lasts. */
export class RunFolder {
  private readonly release: () => void;
  private readonly checkpointPrefix: string;
  private resumeTexts?: Texts;
  /** Whether this run carries on from the folder's own result, so that stopping early loses nothing. */
  private extendsEarlierRun = false;

  private constructor(readonly path: string) {
    if (withPath("write", path, () => statusOf(path))?.isDirectory() === false)
      throw new InputError(`--out must be a folder, but ${path} is a file.`);
    this.release = lock(join(path, "run"), path);
    this.checkpointPrefix = RUN_FILES.some((name) => this.has(name)) ? NEXT : "";
  }

  /** Takes the folder that the flags ask for, or refuses before any work. */
  static claim(
    problemFile: string,
    { out, resume, overwrite }: { out?: string; resume?: boolean; overwrite?: boolean },
    { resumable } = { resumable: true },
  ): RunFolder {
    const replaces = resume || overwrite;
    if (out === undefined && !replaces) return RunFolder.firstVacant();
    const folder = new RunFolder(out ?? USUAL_FOLDER);
    if (RUN_FILES.some((name) => isSameFile(problemFile, join(folder.path, name)))) {
      throw new InputError(
        `the run would replace its own problem file, ${problemFile}. Rename it, or give another --out.`,
      );
    }
    if (!replaces) folder.requireUnused(resumable);
    for (const name of RUN_FILES) requireWritable(join(folder.path, name));
    return folder;
  }

  /** The first of run, run-2, run-3, ... that holds nothing and that no other command has taken. */
  private static firstVacant(): RunFolder {
    for (let number = 1; ; number++) {
      const path = number === 1 ? USUAL_FOLDER : `${USUAL_FOLDER}-${number}`;
      if (!isVacant(path)) continue;
      try {
        const folder = new RunFolder(path);
        // Another run may have ended there while this one waited for the lock.
        if (isVacant(path)) return folder;
        folder.release();
      } catch (error) {
        if (!(error instanceof InUseError)) throw error;
      }
    }
  }

  private has(name: string): boolean {
    return existsSync(join(this.path, name));
  }

  /** Refuses a folder that holds any file that a run would write. */
  private requireUnused(resumable: boolean): void {
    const taken = RUN_FILES.find((name) => this.has(name));
    if (!taken) return;
    const resume = resumable && this.has(CHECKPOINT) ? "--resume to continue that run, " : "";
    throw new InputError(
      `${this.path} already holds ${taken}. Give ${resume}--overwrite to replace it, or another --out.`,
    );
  }

  /** The texts from which the folder's latest run continues. */
  saved(): Copies & { checkpoint: string } {
    const prefix = this.has(NEXT + CHECKPOINT) ? NEXT : "";
    this.extendsEarlierRun = prefix === "";
    const read = (name: string) => (this.has(prefix + name) ? readText(join(this.path, prefix + name)) : undefined);
    const checkpoint = read(CHECKPOINT);
    if (checkpoint === undefined) throw new InputError(`--resume found no ${CHECKPOINT} in ${this.path}.`);
    return { checkpoint, init: read(COPIES.init), points: read(COPIES.points) };
  }

  private write(texts: Texts, prefix = ""): void {
    const written = new Map<string, string>();
    const obsolete: string[] = [];
    for (const [name, text] of Object.entries(texts)) {
      const path = join(this.path, prefix + name);
      if (text === undefined) obsolete.push(path);
      else written.set(path, text);
    }
    writeFiles(written, obsolete);
  }

  /** Makes these files the folder's whole run, or else changes nothing. */
  replaceWith(texts: Texts): void {
    this.write(Object.fromEntries(RUN_FILES.map((name) => [name, texts[name]])));
  }

  saveCheckpoint(text: string, { init, points }: Copies): void {
    const texts = { [COPIES.init]: init, [COPIES.points]: points, [CHECKPOINT]: text };
    this.write(this.resumeTexts ? { [CHECKPOINT]: text } : texts, this.checkpointPrefix);
    this.resumeTexts = texts;
  }

  /** Returns false if the run stopped early and so leaves an earlier result in place. Its checkpoint stays beside that. */
  saveResult(result: TrainResult): boolean {
    const { stopReason } = result;
    const wouldLoseWork = stopReason === "diverged" || (stopReason === "interrupted" && !this.extendsEarlierRun);
    if (wouldLoseWork && this.has("network.json")) return false;
    try {
      this.replaceWith({ ...this.resumeTexts, ...filesOf(result) });
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const checkpoint = join(this.path, this.checkpointPrefix + CHECKPOINT);
      throw new InputError(`${error.message} Nothing was replaced; --resume continues this run from ${checkpoint}.`);
    }
  }
}
