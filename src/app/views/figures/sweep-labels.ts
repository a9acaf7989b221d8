// The words of a table's plot.
import type { TableColumn } from "../../../workflows/tables/definition.js";
import { type Inline, plainText } from "../document.js";
import type { Axis } from "../plot/figure.js";

/** With N_s, infinity and simple powers set as such. */
export function readable(words: Inline): string {
  return plainText(words)
    .replace(/\bNs\b/g, "N_{s}")
    .replace(/,inf\}/g, ",∞}")
    .replace(/\^(\d+(?!\.?\d)|-?[a-z]+\b(?!\())/g, "^{$1}");
}

export function axisName({ symbol, meaning, panel }: TableColumn): Axis {
  return panel ? { label: readable(panel) } : { label: readable(symbol), meaning: readable(meaning) };
}
