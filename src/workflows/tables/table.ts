// `table`: a ready-made table, or any bound of the catalogue over ranges of its inputs.
import { isTheorem, type Subject } from "../../bounds/catalogue/catalogue.js";
import { entries, findEntry } from "../../bounds/catalogue/registry.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { optionsIn, readOptions } from "../../core/options.js";
import { isMapping, mismatch } from "../../core/structure.js";
import type { ComputeTable, TableResult } from "./definition.js";
import { experiments, isExperiment } from "./experiments.js";
import { type InputRanges, type TableOptions, tableOptions } from "./options.js";
import { tables } from "./registry.js";
import { sweep } from "./sweep.js";

const MOST_SIDE_BY_SIDE = 8;

export interface TableSummary {
  readonly id: string;
  readonly title: string;
}

/** The ready-made tables. `table` takes the id of any bound as well. */
export function listTables(): TableSummary[] {
  return Object.entries({ ...tables, ...experiments }).map(([id, { title }]) => ({ id, title }));
}

/** `findEntry` knows the bounds' other names too, but not the tables that have no bound. */
function idOf(given: string): string {
  try {
    return findEntry(given).bound.id;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return choose("the table", given, [...new Set([...listTables().map(({ id }) => id), ...entries.keys()])]);
  }
}

function findTable(given: string): TableSummary & { readonly compute: ComputeTable } {
  const id = idOf(given);
  if (isExperiment(id)) {
    throw new InputError(`${id} trains networks and has a result of its own: call ${experiments[id].run}.`);
  }
  if (Object.hasOwn(tables, id)) return { id, ...tables[id] };
  return { id, title: findEntry(id).bound.title, compute: sweep({ modes: { [id]: id } }) };
}

/** What heads a bound's columns: its id, or the name of its file alone if that tells it from the others. */
function modeNames(subjects: readonly Subject[]): string[] {
  const ids = subjects.map((subject) => (isTheorem(subject) ? subject.bound.id : findEntry(subject).bound.id));
  const short = ids.map((id, at) => (isTheorem(subjects[at]) ? id.replace(/^.*[\\/]|\.(ya?ml|json)$/gi, "") : id));
  const names = [short, ids].find((list) => new Set(list).size === list.length);
  return names ?? ids.map((id, at) => `${id} (${at + 1})`);
}

function sideBySide(subjects: readonly Subject[]): TableSummary & { readonly compute: ComputeTable } {
  if (subjects.length < 1 || subjects.length > MOST_SIDE_BY_SIDE) {
    throw new InputError(`a table takes 1 to ${MOST_SIDE_BY_SIDE} bounds, got ${subjects.length}.`);
  }
  const names = modeNames(subjects);
  const bounds = subjects.map((subject) => (isTheorem(subject) ? subject.bound : findEntry(subject).bound.id));
  const modes = Object.fromEntries(names.map((name, at) => [name, bounds[at]]));
  const id = bounds.map((bound) => (typeof bound === "string" ? bound : bound.id)).join(", ");
  return { id, title: names.join(" beside "), compute: sweep({ modes }) };
}

/**
 * A ready-made table, or any bound or theorem over ranges of its inputs: `table("drm/lemma-7", { L: "2..5" })`.
 * Several bounds stand side by side, and share the inputs of the same names. `inputs` holds further ranges, such as
 * that of a theorem's input which is named like an option.
 */
export async function table(
  subject: Subject | readonly Subject[],
  options: TableOptions = {},
  inputs: InputRanges = {},
): Promise<TableResult> {
  const subjects = [subject].flat();
  const [first] = subjects;
  const found = subjects.length === 1 && !isTheorem(first) ? findTable(first) : sideBySide(subjects);
  if (!isMapping(options)) throw mismatch("the options", "a mapping from names to values", options);
  const settings = readOptions(tableOptions, optionsIn(tableOptions, options));
  const ranges = Object.entries(options).filter(([name]) => !Object.hasOwn(tableOptions, name));
  return {
    id: found.id,
    title: found.title,
    ...found.compute(settings, { ...(Object.fromEntries(ranges) as InputRanges), ...inputs }),
  };
}
