// Measuring and wrapping text, and fitting the columns of a table into a width, for every renderer.
import { sumOf } from "../../../core/arrays.js";
import { type Inline, joined, plainText, type Table } from "../document.js";

/** Line ends, escape sequences' introducers and other controls would break a row or drive the terminal. */
export function oneLine(text: string): string {
  return /[^ -~]/.test(text) ? text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, " ") : text;
}

export function flatText(inline: Inline): string {
  return oneLine(plainText(inline));
}

/** Terminal cells taken: none by a combining mark, two by an East Asian character or an emoji. */
export function displayWidth(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  const wide = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{EPres}\uff01-\uff60]/gu);
  return [...text.replace(/[\p{Mn}\p{Cf}]/gu, "")].length + (wide?.length ?? 0);
}

/** Breaks at spaces only, so a number is never cut. */
export function wrap(text: string, width: number): string[] {
  if (displayWidth(text) <= width) return [text];
  const lines: string[] = [];
  for (const word of text.split(/ +/)) {
    const last = lines.length - 1;
    if (last >= 0 && displayWidth(lines[last]) + 1 + displayWidth(word) <= width) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** For formats with a single header row. */
export function withGroupsInLabels(table: Table): Table {
  const columns = table.columns.map((column) =>
    column.group ? { ...column, label: joined([column.group, column.label], " ") } : column,
  );
  return { ...table, columns };
}

export interface ColumnSpan {
  /** With every cell on one line. */
  readonly natural: number;
  /** The narrowest that still reads well. */
  readonly least: number;
}

export const COLUMN_GAP = 2;
const NARROWEST_PROSE = 18;

export function columnSpans(table: Table, measure: (content: Inline) => number): ColumnSpan[] {
  return table.columns.map(({ label, align }, index) => {
    const cells = [label, ...table.rows.map((row) => row[index] ?? "")];
    const widest = (list: Inline[]) => list.reduce<number>((most, cell) => Math.max(most, measure(cell)), 1);
    const natural = widest(cells);
    if (align === "right") return { natural, least: natural };
    const longestWord = widest(cells.flatMap((cell) => flatText(cell).split(" ")));
    return { natural, least: Math.min(natural, Math.max(NARROWEST_PROSE, longestWord)) };
  });
}

/** Narrows the widest columns first, until they fit in `room` or none can give more. */
export function fitWidths(spans: readonly ColumnSpan[], room: number): number[] {
  const cappedAt = (cap: number) => spans.map(({ natural, least }) => Math.max(least, Math.min(natural, cap)));
  let cap = Math.floor(room);
  while (cap > 0 && sumOf(cappedAt(cap)) > room) cap--;
  return cappedAt(cap);
}

export function leastWidth(spans: readonly ColumnSpan[], chosen: readonly number[]): number {
  return chosen.reduce((sum, index) => sum + spans[index].least + COLUMN_GAP, -COLUMN_GAP);
}

/** Cuts the columns into parts that each fit in `room` and each repeat the stub. A group stays whole if it can. */
export function columnParts({ columns }: Table, spans: readonly ColumnSpan[], room: number): number[][] {
  const all = columns.map((_, index) => index);
  const marked = all.filter((index) => columns[index].stub);
  const stub = marked.length > 0 ? marked : [0];
  const parts = [[...stub]];
  for (const index of all.filter((column) => !stub.includes(column))) {
    const { group } = columns[index];
    const members = all.filter((other) => group !== undefined && columns[other].group === group);
    const opensGroupThatFits = members[0] === index && leastWidth(spans, [...stub, ...members]) <= room;
    const together = opensGroupThatFits ? members : [index];
    const last = parts[parts.length - 1];
    if (last.length === stub.length || leastWidth(spans, [...last, ...together]) <= room) last.push(index);
    else parts.push([...stub, index]);
  }
  return parts.map((part) => part.sort((a, b) => a - b));
}
