// What a table is: its columns, rows and notes, and the function that computes them.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import type { Standing } from "../../core/standing.js";
import type { Inline } from "../../core/typeset.js";
import type { InputRanges, TableSettings } from "./options.js";

export interface TableColumn {
  /** Its key in each row, and its CSV header. */
  readonly key: string;
  /** The value's own name and symbol, which the modes share. */
  readonly name: string;
  readonly symbol: Inline;
  readonly meaning: string;
  readonly role: "input" | "output";
  readonly mode?: string;
  /** That of its mode; in a table of constructions, its own. */
  readonly standing?: Standing;
  /** Its mode is a theorem or a construction of ours, set beside the paper's. */
  readonly ours?: boolean;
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
  /** Where a table of one bound comes from. The notes cite each of several modes. */
  readonly source?: string;
  /** The weakest of the columns'; the notes give each mode's own. */
  readonly standing: Standing;
  readonly columns: readonly TableColumn[];
  readonly rows: readonly Readonly<Record<string, TableCell>>[];
  /** Standing and assumptions. Each is a string, or a list of strings and formulas `{ text, latex }`. */
  readonly notes: readonly Inline[];
  /** The part of the notes without which the numbers would be misread. */
  readonly caveats?: readonly Inline[];
}

/** It refuses an input that the table does not have. */
export type ComputeTable = (settings: TableSettings, ranges: InputRanges) => TableBody;

/** The title is the registry's unless the options change it. */
export type TableBody = Omit<TableResult, "id" | "title"> & { readonly title?: string };
