// Columns that the user defines by formulas, such as "ratio=T/m".
import type { Bound } from "../../bounds/engine/definition.js";
import { readName } from "../../bounds/theorems/file/fields.js";
import { namesOf } from "../../bounds/theorems/replace.js";
import { unlessRefused, withFormulas } from "../../bounds/theorems/what-if.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";

type Formulas = readonly (readonly [name: string, formula: string])[];

/** The names of all the columns, and the formulas of those that have one. */
export function readColumns(columns?: readonly string[]): { names?: string[]; formulas: Formulas } {
  const split = columns?.map((column) => column.split(/=(.*)/s).map((part) => part.trim()));
  const computed = split?.filter((parts) => parts.length > 1) ?? [];
  return {
    names: split?.map(([name]) => name),
    formulas: computed.map(([name, formula]) => [readName("a computed column", name), formula]),
  };
}

function withColumn(bound: Bound, name: string, formula: string): Bound {
  if (!namesOf(bound).includes(name)) return withFormulas(bound, { [name]: formula }, "columns");
  throw new InputError(phrase`${optionName("columns")}: ${bound.id} already has a ${name}. Choose another name.`);
}

/** Each formula becomes a step of the bounds that have the names in it, of which there must be one. */
export function withComputedColumns(bounds: readonly Bound[], formulas: Formulas): readonly Bound[] {
  let current = bounds;
  for (const [name, formula] of formulas) {
    const added = current.map((bound) => unlessRefused(() => withColumn(bound, name, formula)));
    const isRefused =
      added.every((bound) => bound === undefined) || current.some((bound) => namesOf(bound).includes(name));
    current = current.map((bound, at) => added[at] ?? (isRefused ? withColumn(bound, name, formula) : bound));
  }
  return current;
}
