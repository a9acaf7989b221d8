// `table`: a ready-made table, or any bound of the catalogue over ranges of its inputs.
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

/** A ready-made table, or any bound over ranges of its inputs: `table("drm/lemma-7", { L: "2..5" })`. */
export async function table(id: string, options: TableOptions = {}): Promise<TableResult> {
  const found = findTable(id);
  if (!isMapping(options)) throw mismatch("the options", "a mapping from names to values", options);
  const settings = readOptions(tableOptions, optionsIn(tableOptions, options));
  const ranges = Object.entries(options).filter(([name]) => !Object.hasOwn(tableOptions, name));
  return { id: found.id, title: found.title, ...found.compute(settings, Object.fromEntries(ranges) as InputRanges) };
}
