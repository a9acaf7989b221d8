// A document is what a view makes of a result. The files of render/ write it in each format.
import type { Standing } from "../../core/standing.js";
import type { Inline, Typeset } from "../../core/typeset.js";

export { type Inline, joined, pieces, plainText, type Typeset } from "../../core/typeset.js";

export interface Column {
  /** The CSV header. */
  readonly key: string;
  readonly label: Inline;
  /** Left by default. Only left-aligned columns are wrapped. */
  readonly align?: "left" | "right";
  /** It names the row, so it is repeated when a wide table is cut into parts. By default the first column does. */
  readonly stub?: boolean;
  /** A heading that neighbouring columns share; they stay in the same part. */
  readonly group?: string;
  /** Where the columns differ in it. CSV adds `GROUP_standing`, or else `KEY_standing`. */
  readonly standing?: Standing;
}

export interface Table {
  readonly kind: "table";
  readonly caption: Inline;
  /** For LaTeX's `\label`. It is trusted, so it must hold none of TeX's special characters. */
  readonly label?: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Inline[])[];
  /** Assumptions and standing. LaTeX sets them inside the float, so that they travel with the numbers. */
  readonly notes?: readonly Inline[];
  /** The weakest in the table. CSV has no notes, so it adds a column `standing`. */
  readonly standing?: Standing;
}

export type Block =
  | Table
  | { readonly kind: "heading"; readonly text: Inline }
  /** In LaTeX, a bold one heads what follows in less room than a heading takes. */
  | { readonly kind: "paragraph"; readonly text: Inline; readonly isBold?: boolean }
  /** What to do next, and the command for it, which stays on one line so that it can be copied. */
  | { readonly kind: "command"; readonly purpose: Inline; readonly command: string }
  | { readonly kind: "list"; readonly items: readonly Inline[] }
  | { readonly kind: "equation"; readonly math: Typeset };

/** What a command shows, before a format is chosen. CSV holds the first table alone. */
export type Document = readonly Block[];

/** Columns headed by their keys: first those of words, then those of numbers, which are aligned right. */
export function columnsOf(words: readonly string[], numbers: readonly string[] = []): Column[] {
  return [
    ...words.map((key) => ({ key, label: key })),
    ...numbers.map((key) => ({ key, label: key, align: "right" as const })),
  ];
}

/** A quantity's name and value. One without a value is left out. */
export type QuantityRow = readonly [name: string, value: Inline | undefined];

export function quantityTable(
  caption: Inline,
  rows: readonly QuantityRow[],
  notes: readonly Inline[],
  standing?: Standing,
): Table {
  const columns = [
    { key: "quantity", label: "Quantity" },
    { key: "value", label: "Value" },
  ];
  return {
    kind: "table",
    caption,
    columns,
    rows: rows.flatMap(([name, value]) => (value ? [[name, value]] : [])),
    notes,
    standing,
  };
}
