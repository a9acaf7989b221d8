// Which bounds a table sets side by side, and which of their values it shows.
import type { Entry } from "../../bounds/catalogue/entry.js";
import { entries } from "../../bounds/catalogue/registry.js";
import { type Bound, namesDefinedBy } from "../../bounds/engine/definition.js";
import { determines } from "../../bounds/engine/program.js";
import { withoutUnusedInputs } from "../../bounds/theorems/unused-inputs.js";
import { choose, unknownChoice } from "../../core/choice.js";
import type { Citation } from "../../core/citation.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { readColumns, withComputedColumns } from "./computed-columns.js";
import type { TableSettings } from "./options.js";

export interface SweepDefinition {
  /** The bounds that stand side by side, or their ids. The norm "sup" takes `ID/sup` where there is one. */
  readonly modes: Readonly<Record<string, string | Bound>>;
  /** Default ranges. Any other required input takes the value of the catalogue's example. */
  readonly ranges?: Readonly<Record<string, string>>;
  /** By default, the outputs of each bound. */
  readonly columns?: readonly string[];
  /** Columns that are the same in every mode, and so are shown once. */
  readonly shared?: readonly string[];
  /** Modes from a theorem of our own. They share no column, and have none where they apply to no row. */
  readonly foreignModes?: readonly string[];
  /** Columns that are shown as fractions too. */
  readonly fractions?: readonly string[];
  /** Column -> the label of its panel in a plot, so that columns of different names can be compared. */
  readonly panels?: Readonly<Record<string, string>>;
  readonly notes?: readonly string[];
  /** Where the title depends on the modes that are shown. */
  readonly title?: (modes: readonly string[]) => string;
  /** Mode -> what must be read with its numbers. */
  readonly caveats?: Readonly<Record<string, string>>;
  /** Mode -> a short form of its bound's conditions and notes, which then takes their place. */
  readonly shortNotes?: Readonly<Record<string, readonly string[]>>;
}

export interface Mode {
  readonly name: string;
  readonly entry: Entry;
  /** Whose letters it uses, whatever columns are added to it. */
  readonly paper: Citation["paper"];
  readonly outputs: readonly string[];
}

/** All that a user may ask of a bound as a column: its inputs and its steps. */
function namesIn(bound: Bound): string[] {
  const computed = bound.steps.flatMap(namesDefinedBy).filter((name) => determines(bound, name));
  return [...Object.keys(bound.inputs), ...computed];
}

function entryFor(id: string | Bound, norm: TableSettings["norm"]): Entry {
  if (typeof id !== "string") return { bound: id, example: {} };
  const entry = (norm === "sup" ? entries.get(`${id}/sup`) : undefined) ?? entries.get(id);
  if (!entry) throw new Error(`The catalogue has no ${id}`);
  return entry;
}

/** The modes that the settings ask for, each with the columns that it has. */
export function chooseModes(sweep: SweepDefinition, settings: TableSettings, given: readonly string[]): Mode[] {
  const { mode = ["all"], norm } = settings;
  const { names: columns, formulas } = readColumns(settings.columns);
  const all = Object.keys(sweep.modes);
  const asked = mode.map((word) => choose(optionName("mode"), word, [...all, "all"]));
  const names = asked.includes("all") ? all : all.filter((name) => asked.includes(name));
  if (
    norm !== undefined &&
    !Object.values(sweep.modes).some((id) => typeof id === "string" && entries.has(`${id}/sup`))
  ) {
    throw new InputError(phrase`${optionName("norm")} does not enter this table.`);
  }

  const listed = names.map((name) => entryFor(sweep.modes[name], norm));
  const bounds = withComputedColumns(
    listed.map(({ bound }) => bound),
    formulas,
  );
  const modes = names.map((name, index) => {
    const entry = { ...listed[index], bound: bounds[index] };
    const { paper } = listed[index].bound.source;
    return { name, entry, paper, offered: columns === undefined ? entry.bound.outputs : namesIn(entry.bound) };
  });
  const offeredByAny = [...new Set(modes.flatMap(({ offered }) => offered))];
  const unknown = columns?.find((column) => !offeredByAny.includes(column));
  if (unknown !== undefined) throw unknownChoice(optionName("columns"), unknown, offeredByAny);

  const wanted = columns ?? sweep.columns;
  return modes
    .map(({ name, entry, paper, offered }) => {
      const outputs = wanted?.filter((column) => offered.includes(column)) ?? entry.bound.outputs;
      const bound = paper === "user" ? withoutUnusedInputs(entry.bound, given, outputs) : entry.bound;
      return { name, entry: { ...entry, bound }, paper, outputs };
    })
    .filter(({ outputs }) => outputs.length > 0);
}
