import { isNumeral } from "../cells.js";
import { type Document, type Inline, plainText, type Table } from "../document.js";

/** Quotes more than d3-dsv does: a spreadsheet may also split at a semicolon or a tab, and trim spaces. */
function field(text: string): string {
  if (isNumeral(text)) return text;
  // A spreadsheet runs a cell that starts like a formula, quoted or not; the apostrophe marks it as text.
  const inert = /^\s*[=+\-@]|^[\t\r]/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]|^ | $/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function log10Of(cell: Inline | undefined): string | undefined {
  return typeof cell === "object" && "text" in cell ? cell.log10 : undefined;
}

/** Each heading of a standing, with its value. */
function standingsOf({ columns, standing }: Table): Map<string, string> {
  const own = columns.flatMap(({ key, group = key, standing }) =>
    standing ? [[`${group}_standing`, standing] as const] : [],
  );
  return new Map(own.length === 0 && standing ? [["standing", standing]] : own);
}

/** The first table. A spreadsheet cannot hold 1e+2570, so a column of quantities is followed by `KEY_log10`. */
export function renderCsv(document: Document): string {
  const table = document.find((block) => block.kind === "table");
  if (!table) throw new Error("CSV needs a document with a table");
  const { columns, rows } = table;
  const hasLog10 = columns.map((_, index) => rows.some((row) => log10Of(row[index]) !== undefined));
  const standings = standingsOf(table);

  const header = columns.flatMap(({ key }, index) => (hasLog10[index] ? [key, `${key}_log10`] : [key]));
  const line = (cells: string[]) => cells.map(field).join(",");
  const lines = [line([...header, ...standings.keys()])];
  for (const row of rows) {
    const cells: string[] = [];
    for (const index of columns.keys()) {
      cells.push(plainText(row[index] ?? ""));
      if (hasLog10[index]) cells.push(log10Of(row[index]) ?? "");
    }
    cells.push(...standings.values());
    lines.push(line(cells));
  }
  return `${lines.join("\n")}\n`;
}
