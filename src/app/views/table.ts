// What `table` shows: the list of tables, or one table with its notes.
import type { TableCell, TableColumn, TableResult } from "../../workflows/tables/definition.js";
import type { TableSummary } from "../../workflows/tables/table.js";
import { numberCell, quantityCell } from "./cells.js";
import { type Column, type Document, type Inline, joined } from "./document.js";

export function variedInputs({ columns, rows }: TableResult): TableColumn[] {
  return columns.filter(({ key, role }) => role === "input" && rows.some((row) => row[key] !== rows[0][key]));
}

function cellOf(cell: TableCell): Inline {
  if (cell === null) return "";
  return typeof cell === "string" ? numberCell(cell) : quantityCell(cell);
}

function fractionOf(cell: TableCell): string {
  if (cell === null || typeof cell === "string") return "";
  return cell.exact ?? "";
}

function withFraction(cell: TableCell): Inline {
  const fraction = fractionOf(cell);
  return fraction ? joined([numberCell(fraction), cellOf(cell)], " ≈ ") : cellOf(cell);
}

/** The inputs that have no column, what the symbols mean, and the result's own notes. */
export function tableNotes(result: TableResult, shown: readonly TableColumn[]): Inline[] {
  const fixed = result.columns
    .filter((column) => column.role === "input" && !shown.includes(column))
    .map(({ key, symbol }) => joined([symbol, cellOf(result.rows[0][key])], " = "));
  // The modes share their symbols, so each is explained once, by its first column.
  const meanings = shown
    .filter((column) => shown.find(({ name }) => name === column.name) === column && column.meaning !== "")
    .map(({ symbol, meaning }) => joined([symbol, meaning], ": "));
  return [
    ...(fixed.length > 0 ? [["With ", ...joined(fixed, ", "), "."]] : []),
    ...(meanings.length > 0 ? [[...joined(meanings, "; "), "."]] : []),
    ...result.notes,
  ];
}

/** An input with one value moves to the notes, except in a spreadsheet, which has none. */
export function tableDocument(result: TableResult, forSpreadsheet = false): Document {
  const varied = variedInputs(result);
  const shown = result.columns.filter(
    (column) => forSpreadsheet || column.role === "output" || varied.includes(column),
  );
  const parts = shown.flatMap(({ key, symbol, role, mode, fractions, standing }) => {
    const column: Column = { key, label: symbol, align: "right", stub: role === "input", group: mode, standing };
    if (!fractions || !forSpreadsheet) return { column, key, show: fractions ? withFraction : cellOf };
    return [
      { column, key, show: cellOf },
      { column: { ...column, key: `${key}_fraction` }, key, show: fractionOf },
    ];
  });
  return [
    {
      kind: "table",
      caption: result.title,
      columns: parts.map(({ column }) => column),
      rows: result.rows.map((row) => parts.map(({ key, show }) => show(row[key]))),
      notes: tableNotes(result, shown),
      standing: result.standing,
    },
  ];
}

export function tableListDocument(summaries: readonly TableSummary[]): Document {
  return [
    {
      kind: "table",
      caption: "Tables and figures",
      columns: [
        { key: "id", label: "Id" },
        { key: "title", label: "Shows" },
      ],
      rows: summaries.map(({ id, title }) => [id, title]),
      notes: [
        "Each runs with no flags: ritzbound table drm/theorem-1. Add --plot out.svg to draw it.",
        "Any bound can be swept too: ritzbound table drm/lemma-7 L=2..5 B=1,10.",
      ],
    },
  ];
}
