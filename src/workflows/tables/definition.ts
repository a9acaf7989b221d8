import type { Inline } from "../../app/views/document.js";
import type { Figure } from "../../app/views/plot/figure.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { Standing } from "../../core/standing.js";
import type { Range } from "./range.js";

/** Every other key is an input, named as in its bound (`d`, `M`) or by its flag in camelCase (`dim`, `normBound`). */
export interface TableOptions {
  readonly digits?: RealInput;
  /** Which of the table's modes to show side by side; by default all. */
  readonly mode?: string | readonly string[];
  readonly norm?: string;
  /** Which values to show: any outputs or steps of the bound. */
  readonly columns?: string | readonly string[];
  readonly [input: string]: Range | undefined;
}

export interface TableColumn {
  /** Its key in each row, and its CSV header. */
  readonly key: string;
  /** The value's own name and symbol, which the modes share. */
  readonly name: string;
  readonly symbol: Inline;
  readonly meaning: string;
  readonly role: "input" | "output";
  readonly mode?: string;
  /** That of its mode. */
  readonly standing?: Standing;
  /** Shown as a fraction too, wherever it is rational. */
  readonly fractions?: boolean;
  /** The label of the panel that it shares with columns of other names. */
  readonly panel?: string;
}

/** An input's exact text, a word, a computed quantity, or null where the formula does not apply. */
export type TableCell = string | Quantity | null;

export interface TableResult {
  readonly id: string;
  readonly title: string;
  /** The weakest of the columns'; the notes give each mode's own. */
  readonly standing: Standing;
  readonly columns: readonly TableColumn[];
  readonly rows: readonly Readonly<Record<string, TableCell>>[];
  /** Standing and assumptions. Each is a string, or a list of strings and formulas `{ text, latex }`. */
  readonly notes: readonly Inline[];
}

export interface TableDefinition {
  /** Refuses an option that it does not know. */
  readonly compute: (options: TableOptions) => TableBody | Promise<TableBody>;
  /** By default, the outputs are drawn against the input with the most values. */
  readonly figure?: (result: TableResult) => Figure;
}

/** The title is the registry's unless the options change it. */
export type TableBody = Omit<TableResult, "id" | "title"> & { readonly title?: string };
