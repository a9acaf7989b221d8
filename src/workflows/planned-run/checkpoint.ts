// Saves a planned run while it works, lets it be interrupted, and checks that a saved one may be resumed.
import { InputError } from "../../core/input-error.js";
import { callback, checkedLater, type OptionTable, type ValuesOf } from "../../core/options.js";
import { optionName, phrase } from "../../core/phrase.js";
import { seal, unseal } from "../../core/sealed.js";
import type { Problem } from "../../problems/problem.js";
import type { DescentState } from "../../training/optimisers/descent.js";
import { problemDigest } from "../../training/run/checkpoint.js";

export type OnProgress = (stage: "samples" | "steps", done: number, total: number) => void;

export const controlOptions = {
  onProgress: { read: callback<OnProgress>() },
  /** Receives the text for `resume` at the start, every few seconds, and when the run is interrupted. */
  onCheckpoint: { read: callback<(text: string) => void>() },
  /** The text of a checkpoint. The problem and the other options must be those of the run that wrote it. */
  resume: { read: checkedLater<string>() },
  /** Saves the run, and rejects with the signal's reason. */
  signal: { read: checkedLater<AbortSignal>() },
} satisfies OptionTable;

/** The loss on the first `count` samples, and the states of the streams from which the next ones come. */
export interface SavedSums {
  readonly count: number;
  readonly streams: Readonly<Record<"interior" | "boundary", number[]>>;
  readonly matrix: number[];
  readonly vector: number[];
  readonly constant: number;
}

export interface SavedWork {
  /** The general trainer's own checkpoint, for a run whose inner weights move. */
  readonly trainer?: string;
  readonly sums?: SavedSums;
  readonly descent?: { readonly point: number[]; readonly progress: DescentState; readonly rows: number[] };
}

interface Saved<Plan> extends SavedWork {
  readonly problem: string;
  readonly request: Request;
  readonly plan?: Plan;
}

/** The options that decide a run. */
type Request = Readonly<Record<string, string | number | undefined>>;

const FILE_KIND = { format: "ritzbound-planned-checkpoint", version: 1 };
const CHECKPOINT_MILLISECONDS = 2000;
/** The next save waits this many times as long as the last one took, so that a large run spends little on saving. */
const WORK_PER_SAVE = 20;

function readSaved<Plan>(text: string, problem: string, request: Request): Saved<Plan> {
  const saved = unseal(FILE_KIND, text, "the checkpoint") as Saved<Plan>;
  if (saved.problem !== problem) throw new InputError("the checkpoint belongs to another problem.");
  const changed = Object.keys({ ...saved.request, ...request }).find((name) => saved.request[name] !== request[name]);
  if (changed === undefined) return saved;
  const earlier = saved.request[changed];
  const had = earlier === undefined ? phrase`no ${optionName(changed)}` : optionName(changed, earlier);
  throw new InputError(phrase`the checkpoint's run had ${had}; resume it with the options that it had.`);
}

/** The options of the planned run that wrote this checkpoint, or undefined if no planned run did. */
export function plannedRequestIn(text: string): Request | undefined {
  if (!text.includes(`"${FILE_KIND.format}"`)) return undefined;
  return (unseal(FILE_KIND, text, "the checkpoint") as Saved<unknown>).request;
}

/** `Plan` is whatever a run saves so that it need not plan again. */
export class RunControl<Plan = never> {
  readonly saved: Saved<Plan>;
  plan?: Plan;
  private nextSave = 0;

  constructor(
    problem: Problem,
    request: Request,
    private readonly options: ValuesOf<typeof controlOptions>,
  ) {
    const digest = problemDigest(problem);
    this.saved =
      options.resume === undefined ? { problem: digest, request } : readSaved(options.resume, digest, request);
    this.plan = this.saved.plan;
  }

  readonly report: OnProgress = (...progress) => this.options.onProgress?.(...progress);

  get signal(): AbortSignal | undefined {
    return this.options.signal;
  }

  save(work: SavedWork): void {
    const { problem, request } = this.saved;
    this.options.onCheckpoint?.(seal(FILE_KIND, JSON.stringify({ problem, request, plan: this.plan, ...work })));
  }

  /** To be called between parts of the work. `current` is called only if it is time to save. */
  async pause(current: () => SavedWork): Promise<void> {
    const { signal, onCheckpoint } = this.options;
    // Only a turn of the event loop lets a signal arrive.
    if (signal) await new Promise((resolve) => setTimeout(resolve));
    const now = performance.now();
    if (onCheckpoint && (signal?.aborted || now >= this.nextSave)) {
      this.save(current());
      this.nextSave = now + Math.max(CHECKPOINT_MILLISECONDS, WORK_PER_SAVE * (performance.now() - now));
    }
    signal?.throwIfAborted();
  }
}
