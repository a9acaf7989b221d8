import { entries, findEntry } from "../../bounds/catalogue/registry.js";
import { choose, requireKnownOptions } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import type { TableDefinition, TableOptions, TableResult } from "./definition.js";
import { experiments, isExperiment } from "./experiments.js";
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

async function find(given: string): Promise<TableSummary & TableDefinition> {
  const id = idOf(given);
  if (isExperiment(id)) {
    throw new InputError(`${id} trains networks and has a result of its own: call ${experiments[id].run}.`);
  }
  if (Object.hasOwn(tables, id)) return { id, title: tables[id].title, ...(await tables[id].load()) };
  return { id, title: findEntry(id).bound.title, ...sweep({ modes: { [id]: id } }) };
}

/** A ready-made table, or any bound over ranges of its inputs: `table("drm/lemma-7", { L: "2..5" })`. */
export async function table(id: string, options: TableOptions = {}): Promise<TableResult> {
  const found = await find(id);
  return { id: found.id, title: found.title, ...(await found.compute(options)) };
}

/** A table drawn as an SVG document. `against` names the input on the horizontal axis. */
export async function plotTable(result: TableResult, options: { readonly against?: string } = {}): Promise<string> {
  requireKnownOptions(options, ["against"]);
  const { against } = options;
  const [{ figure }, { sweepFigure }, { renderSvg }] = await Promise.all([
    find(result.id),
    import("../../app/views/figures/sweep-figure.js"),
    import("../../app/views/plot/svg.js"),
  ]);
  return renderSvg(figure && against === undefined ? figure(result) : sweepFigure(result, against));
}
