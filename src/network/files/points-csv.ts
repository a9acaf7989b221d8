// Reads points from a table of text, as spreadsheets, NumPy, pandas, R and COMSOL write it.
import { dsvFormat } from "d3-dsv";
import { InputError, quote } from "../../core/input-error.js";
import { type Place, phrase } from "../../core/phrase.js";
import { isWeight } from "../weight.js";
import {
  COLUMNS_HINT,
  COMMENT_MARK,
  type Column,
  isComment,
  type Layout,
  layoutOf,
  layoutWithReference,
  type Table,
} from "./points-layout.js";

const THOUSANDS = /^[-+−]?[1-9]\d{0,2},\d{3}$/;

const isSpacedNumbers = (line: string) => /^[-+−.\de ]+$/i.test(line) && /\d +[-+−.\d]/.test(line);

/** The separator that the last row with a digit uses. A space stands for any run of blanks. */
function separatorOf(text: string): string {
  const lines = text.slice(-100_000).split(/[\r\n]+/);
  const lastRow = lines.findLast((candidate) => /\d/.test(candidate) && !COMMENT_MARK.test(candidate)) ?? "";
  // A quoted cell may hold any separator.
  const line = lastRow.replace(/"[^"]*"/g, "0");
  if (line.includes(";")) return ";";
  if (line.includes("|")) return "|";
  // A tab beside a comma is only padding.
  const hasTabBetweenCells = /[^,\s] *\t/.test(line) && !/\t *,/.test(line);
  if (hasTabBetweenCells) return lines.some(isSpacedNumbers) ? " " : "\t";
  const hasBlankBetweenNumbers = /\d\s+[-+−.\d]/.test(line);
  const hasCommasAndWords = line.includes(",") && /[a-df-z]/i.test(line);
  return hasBlankBetweenNumbers && !hasCommasAndWords ? " " : ",";
}

/** Rows of trimmed cells, without the empty cells at their ends. */
function rowsOf(text: string, separator: string): string[][] {
  const spaced = separator === " " ? text.replace(/[^\S\r\n]+/g, " ").replace(/^ /gm, "") : text;
  return dsvFormat(separator).parseRows(spaced, (row) => {
    const cells = row.map((cell) => cell.trim());
    while (cells.at(-1) === "") cells.pop();
    return cells;
  });
}

/** Commas are decimal marks only if no number has a point and they cannot all be thousands separators. */
function checkCommas(points: readonly string[][], separator: string, place: Place): void {
  const cells = points.flat();
  const comma = cells.find((cell) => cell.includes(","));
  const point = cells.find((cell) => cell.includes("."));
  const fix = "Write decimals with a point and no thousands separator.";
  if (comma && point)
    throw new InputError(
      phrase`${place} has both ${quote(comma)} and ${quote(point)}, so the decimal mark is ambiguous. ${fix}`,
    );
  if (comma && separator !== ";" && cells.every((cell) => !cell.includes(",") || THOUSANDS.test(cell))) {
    throw new InputError(
      phrase`${place}: ${quote(comma)} is ambiguous, as its comma may mark decimals or thousands. ${fix}`,
    );
  }
}

/** "+,5E-3" becomes "0.5e-3". */
function plainDecimal(cell: string): string {
  if (/^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/.test(cell)) return cell;
  const marked = cell
    .toLowerCase()
    .replaceAll("−", "-")
    .replace(",", ".")
    .replace(/^\+(?!-)/, "");
  return marked.replace(/^(-?)\.(?=\d)/, "$10.").replace(/(\d)\.(?=e|$)/, "$1");
}

/** A label such as "#1" or "//server/a" before the coordinates makes a point look like a comment. */
function checkComments({ rows, separator, place }: Table, { start, columns }: Layout): void {
  // Such a first point was passed over in the search for the start.
  const rowAbove = rows.slice(0, start).findLastIndex((row) => row.length > 0);
  const isMarkAlone = (cell: string) => separator === " " && cell.replace(COMMENT_MARK, "") === "";
  const holdsPoint = (row: readonly string[]) => columns.every((column) => isWeight(plainDecimal(row[column] ?? "")));
  const index = rows.findIndex(
    (row, at) => at >= rowAbove && isComment(row) && !isMarkAlone(row[0]) && holdsPoint(row),
  );
  if (index < 0) return;
  throw new InputError(
    phrase`${place}, row ${index + 1}: ${quote(rows[index][0])} is ambiguous, as it may start a comment or be the label of a point. Delete the row if it is a comment, and the mark if it is a point.`,
  );
}

function tableOf(text: string, columnCount: number, place: Place): Table {
  // Under a lone heading x, a comma can only be a decimal mark.
  const loneColumn = columnCount === 1 && /^[ \t]*"?x_?1?"?[ \t]*$/im.test(text.slice(0, 10_000));
  const separator = loneColumn ? "\t" : separatorOf(text);
  return { rows: rowsOf(text, separator), separator, place };
}

/** For each point, the decimals in the layout's columns: its coordinates, and then any reference value. */
function decimalsOf(text: string, table: Table, layout: Layout, dimension: number): string[][] {
  const { rows, separator, place } = table;
  checkComments(table, layout);
  const { start, columns, width } = layout;
  let firstRowLength: number | undefined;
  const asWritten: string[][] = [];
  const points: string[][] = [];
  for (let index = start; index < rows.length; index++) {
    const row = rows[index];
    if (row.length === 0 || isComment(row)) continue;
    if (row.length > width) {
      const comma = separator === "," ? " If its commas are decimal marks, write points instead." : "";
      throw new InputError(
        phrase`${place}, row ${index + 1}: expected ${width} ${width > 1 ? "cells" : "cell"}, got ${row.length}. The network has d = ${dimension}. A header such as x1, or ${COLUMNS_HINT}${comma}`,
      );
    }
    firstRowLength ??= row.length;
    // Between blanks an empty cell leaves no trace, and the cells after it move to the left.
    if (separator === " " && row.length !== firstRowLength) {
      throw new InputError(
        phrase`${place}, row ${index + 1}: expected ${firstRowLength} cells as in the first point, got ${row.length}, so the columns are ambiguous.`,
      );
    }
    const cells = columns.map((column) => row[column] ?? "");
    const point = cells.map(plainDecimal);
    const bad = point.findIndex((x) => !isWeight(x));
    if (bad >= 0) {
      const name = bad < dimension ? `x${bad + 1}` : "the reference value";
      throw new InputError(
        phrase`${place}, row ${index + 1}: ${name} must be a decimal number, got ${cells[bad] ? quote(cells[bad]) : "nothing"}.`,
      );
    }
    asWritten.push(cells);
    points.push(point);
  }
  if (points.length === 0) throw new InputError(phrase`${place} has a header but no points.`);
  const cellsMayHoldCommas = text.includes(separator === "," ? '"' : ",");
  if (cellsMayHoldCommas) checkCommas(asWritten, separator, place);
  return points;
}

/**
 * Reads a point from each row of a CSV file, as exact decimals. `place` names the file in messages. `chosen` gives the
 * column of each coordinate, by its name in the header or its position counted from 1.
 */
export function readPointsCsv(
  text: string,
  dimension: number,
  place: Place = "points",
  chosen?: readonly Column[],
): string[][] {
  const table = tableOf(text, dimension, place);
  return decimalsOf(text, table, layoutOf(table, dimension, chosen), dimension);
}

/** `readPointsCsv`, with a value for each point from one more column. */
export function readReferenceCsv(
  text: string,
  dimension: number,
  reference: Column,
  place: Place = "points",
  chosen?: readonly Column[],
): { points: string[][]; reference: string[] } {
  const table = tableOf(text, dimension + 1, place);
  const rows = decimalsOf(text, table, layoutWithReference(table, dimension, reference, chosen), dimension);
  return { points: rows.map((row) => row.slice(0, dimension)), reference: rows.map((row) => row[dimension]) };
}
