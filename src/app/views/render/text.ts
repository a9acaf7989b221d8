import type { Block, Document, Table } from "../document.js";
import {
  COLUMN_GAP,
  type ColumnSpan,
  columnParts,
  columnSpans,
  displayWidth,
  fitWidths,
  flatText,
  withGroupsInLabels,
  wrap,
} from "./layout.js";

const GAP = " ".repeat(COLUMN_GAP);
const USUAL_WIDTH = 100;
const WIDEST_PROSE = 100;

function hanging(marker: string, text: string, width: number): string[] {
  const indent = " ".repeat(marker.length);
  return wrap(text, width - marker.length).map((line, index) => (index === 0 ? marker : indent) + line);
}

function gridLines({ columns, rows }: Table, spans: readonly ColumnSpan[], chosen: number[], width: number): string[] {
  const widths = fitWidths(
    chosen.map((index) => spans[index]),
    width - COLUMN_GAP * (chosen.length - 1),
  );
  const pad = (text: string, place: number) => {
    const space = " ".repeat(Math.max(0, widths[place] - displayWidth(text)));
    return columns[chosen[place]].align === "right" ? space + text : text + space;
  };
  const rowLines = (row: Table["rows"][number]) => {
    const cells = chosen.map((index, place) => wrap(flatText(row[index] ?? ""), widths[place]));
    return Array.from({ length: Math.max(...cells.map((cell) => cell.length)) }, (_, line) =>
      cells
        .map((cell, place) => pad(cell[line] ?? "", place))
        .join(GAP)
        .trimEnd(),
    );
  };
  const rule = widths.map((room) => "-".repeat(room)).join(GAP);
  return [...rowLines(columns.map(({ label }) => label)), rule, ...rows.flatMap(rowLines)];
}

function tableLines(table: Table, proseWidth: number, terminalWidth?: number): string[] {
  const { caption, notes = [] } = table;
  const spans = columnSpans(table, (cell) => displayWidth(flatText(cell)));
  const paragraphs = [
    flatText(caption) ? wrap(flatText(caption), proseWidth) : [],
    ...columnParts(table, spans, terminalWidth ?? Infinity).map((part) =>
      gridLines(table, spans, part, terminalWidth ?? USUAL_WIDTH),
    ),
    notes.flatMap((note) => hanging("* ", flatText(note), proseWidth)),
  ];
  return paragraphs.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}

function blockLines(block: Block, terminalWidth?: number): string[] {
  const width = terminalWidth ?? USUAL_WIDTH;
  const proseWidth = Math.min(width, WIDEST_PROSE);
  switch (block.kind) {
    case "table":
      return tableLines(withGroupsInLabels(block), proseWidth, terminalWidth);
    case "heading": {
      const text = flatText(block.text);
      return [...wrap(text, proseWidth), "=".repeat(Math.min(displayWidth(text), proseWidth))];
    }
    case "paragraph":
      return wrap(flatText(block.text), proseWidth);
    case "command":
      return [...wrap(flatText(block.purpose), proseWidth), `  ${flatText(block.command)}`];
    case "list":
      return block.items.flatMap((item) => hanging("- ", flatText(item), proseWidth));
    case "equation":
      return wrap(flatText(block.math), width - 8).map((line, index) => " ".repeat(index === 0 ? 4 : 8) + line);
  }
}

/** Aligned text. A table too wide for a terminal is cut into parts; in a file or pipe, a row of numbers stays whole. */
export function renderText(document: Document, terminalWidth?: number): string {
  return `${document.map((block) => blockLines(block, terminalWidth).join("\n")).join("\n\n")}\n`;
}
