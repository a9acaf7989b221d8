// A sweep's checkpoint: the tasks that are finished, with the settings under which their results hold.
import { InputError } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";
import { seal, unseal } from "../../core/sealed.js";
import type { Assignment } from "./jobs.js";

/** Raise the version when a job comes to give other results, so that old and new ones are never mixed. */
const FILE = { format: "ritzbound-sweep", version: 1 };

/** Each finished task with its result, both as JSON text. */
export type Finished = Map<string, string>;

/** A checkpoint is sound, but was made by another job or with other settings. */
export class OtherSweepError extends InputError {}

interface State {
  /** The job and its settings. */
  identity: Record<string, unknown>;
  finished: [task: unknown, result: unknown][];
}

const identityOf = ({ job, settings }: Assignment): State["identity"] => ({
  experiment: job,
  ...(settings as object),
});

/** The text does not depend on the order in which the tasks finished. */
export function writeSweep(assignment: Assignment, finished: Finished): string {
  const pairs = [...finished].map(([task, result]) => `[${task},${result}]`).sort();
  return seal(FILE, `{"identity":${JSON.stringify(identityOf(assignment))},"finished":[${pairs.join(",")}]}`);
}

const shown = (json = "none") => (json.length > 60 ? `${json.slice(0, 57)}...` : json);

export function readSweep(assignment: Assignment, text: string, place: Place): Finished {
  const { identity, finished } = unseal(FILE, text, place) as State;
  const wanted = identityOf(assignment);
  // A file may name the release that wrote it, which does not decide its results.
  const { release: _release, ...saved } = identity;
  for (const key of Object.keys({ ...wanted, ...saved })) {
    const savedValue = JSON.stringify(saved[key]);
    const wantedValue = JSON.stringify(wanted[key]);
    if (savedValue === wantedValue) continue;
    throw new OtherSweepError(
      phrase`${place} was made with ${key} = ${shown(savedValue)}, but this run has ${shown(wantedValue)}.`,
    );
  }
  return new Map(finished.map(([task, result]) => [JSON.stringify(task), JSON.stringify(result)]));
}
