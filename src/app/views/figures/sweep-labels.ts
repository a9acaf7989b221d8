// The words of a table's plot.
import { standingLabels } from "../../../core/standing.js";
import type { TableColumn, TableResult } from "../../../workflows/tables/definition.js";
import { type Inline, plainText } from "../document.js";
import type { Axis } from "../plot/figure.js";

/** With N_s and whole powers set as such. */
export function readable(words: Inline): string {
  return plainText(words)
    .replace(/\bNs\b/g, "N_{s}")
    .replace(/\^(\d+)(?!\.?\d)/g, "^{$1}");
}

export function axisName({ symbol, meaning, panel }: TableColumn): Axis {
  return panel ? { label: readable(panel) } : { label: readable(symbol), meaning: readable(meaning) };
}

export function listed(names: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

export function modesOf(columns: readonly TableColumn[]): string[] {
  return [...new Set(columns.flatMap(({ mode }) => mode ?? []))];
}

/** The inputs that have one value, and the standing of each mode. */
export function standingLine(result: TableResult, varied: readonly TableColumn[]): string {
  const { columns, rows } = result;
  const fixed = columns
    .filter((column) => column.role === "input" && !varied.includes(column))
    .map(({ key, symbol }) => `${readable(symbol)} = ${rows[0][key]}`);
  const standings = [...new Set(columns.flatMap(({ standing }) => standing ?? []))];
  const byMode = standings.map((standing) => {
    const modes = modesOf(columns.filter((column) => column.standing === standing));
    return `${listed(modes)}: ${standingLabels[standing]}`;
  });
  const standing = byMode.length > 1 ? byMode.join("; ") : standingLabels[result.standing];
  return `${fixed.length > 0 ? `With ${fixed.join(", ")}. ` : ""}Standing${byMode.length > 1 ? " of" : ":"} ${standing}.`;
}
