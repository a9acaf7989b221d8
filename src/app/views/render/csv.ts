import { isNumeral } from "../cells.js";
import { type Document, type Inline, plainText, type Table } from "../document.js";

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
  const logged = columns.map((_, index) => rows.some((row) => log10Of(row[index]) !== undefined));
  const line = (text: (index: number) => string, log10: (index: number) => string) =>
    `${logged.map((both, index) => field(text(index)) + (both ? `,${field(log10(index))}` : "")).join(",")}`;
  const standings = standingsOf(table);
  const ending = (cells: Iterable<string>) => `${[...cells].map((cell) => `,${field(cell)}`).join("")}\n`;
  const end = ending(standings.values());
  const header = line(
    (index) => columns[index].key,
    (index) => `${columns[index].key}_log10`,
  );
  const body = rows.map((row) =>
    line(
      (index) => plainText(row[index] ?? ""),
      (index) => log10Of(row[index]) ?? "",
    ),
  );
  return header + ending(standings.keys()) + body.map((row) => row + end).join("");
}
