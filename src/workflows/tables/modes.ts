import type { Entry } from "../../bounds/catalogue/entry.js";
import { entries } from "../../bounds/catalogue/registry.js";
import type { Bound } from "../../bounds/engine/definition.js";
import { programFor } from "../../bounds/engine/program.js";
import { readNorm } from "../../bounds/plans/modes.js";
import { choose, unknownChoice } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import type { TableOptions } from "./definition.js";

export interface SweepDefinition {
  /** The bounds of the catalogue that stand side by side. `--norm sup` takes `ID/sup` where there is one. */
  readonly modes: Readonly<Record<string, string>>;
  /** Default ranges. Any other required input takes the value of the catalogue's example. */
  readonly ranges?: Readonly<Record<string, string>>;
  /** By default, the outputs of each bound. */
  readonly columns?: readonly string[];
  /** Columns that are the same in every mode, and so are shown once. */
  readonly shared?: readonly string[];
  /** Modes from another theorem. They share no column, and have none where they apply to no row. */
  readonly guests?: readonly string[];
  /** Columns that are shown as fractions too. */
  readonly fractions?: readonly string[];
  /** Column -> the label of its panel in a plot, so that columns of different names can be compared. */
  readonly panels?: Readonly<Record<string, string>>;
  readonly notes?: readonly string[];
}

export interface Mode {
  readonly name: string;
  readonly entry: Entry;
  readonly outputs: readonly string[];
}

const listed = (given: string | readonly string[]) => [
  ...new Set(
    String(given)
      .split(",")
      .map((word) => word.trim()),
  ),
];

/** Bounds share lists of steps, so one may hold a step that its inputs do not determine. */
function determines(bound: Bound, name: string): boolean {
  try {
    programFor(bound, Object.keys(bound.inputs), [name]);
    return true;
  } catch {
    return false;
  }
}

function namesIn(bound: Bound): string[] {
  const computed = bound.steps.flatMap((step) => {
    if (step.kind === "use") return Object.keys(step.take);
    return step.kind === "recurrence" ? step.variables.map(({ name }) => name) : step.name;
  });
  return [...Object.keys(bound.inputs), ...computed.filter((name) => determines(bound, name))];
}

/** The modes that the options ask for, each with the columns that it has. */
export function chooseModes(sweep: SweepDefinition, { mode, norm, columns }: TableOptions): Mode[] {
  const all = Object.keys(sweep.modes);
  const asked = listed(mode ?? "all").map((word) => choose("--mode", word, [...all, "all"]));
  const names = all.filter((name) => asked.includes(name) || asked.includes("all"));
  const supremum = readNorm({ norm }) === "sup";
  if (norm !== undefined && !Object.values(sweep.modes).some((id) => entries.has(`${id}/sup`))) {
    throw new InputError("--norm does not enter this table.");
  }
  const modes = names.map((name) => {
    const id = sweep.modes[name];
    const entry = (supremum && entries.get(`${id}/sup`)) || entries.get(id);
    if (!entry) throw new Error(`The catalogue has no ${id}`);
    return { name, entry, offered: columns === undefined ? entry.bound.outputs : namesIn(entry.bound) };
  });
  const offered = [...new Set(modes.flatMap((one) => one.offered))];
  const wanted = columns === undefined ? sweep.columns : listed(columns);
  const unknown = columns === undefined ? undefined : wanted?.find((column) => !offered.includes(column));
  if (unknown !== undefined) throw unknownChoice("--columns", unknown, offered);
  return modes
    .map(({ name, entry, offered: own }) => ({
      name,
      entry,
      outputs: wanted?.filter((column) => own.includes(column)) ?? entry.bound.outputs,
    }))
    .filter(({ outputs }) => outputs.length > 0);
}
