import { wrap } from "../render/layout.js";
import type { Figure } from "./figure.js";
import { drawLegend, legendEntries } from "./legend.js";
import { element, escapeXml, FONT_SIZE, INK, text } from "./markup.js";
import { drawPanel } from "./panel.js";

const PADDING = 14;
const PANEL_TITLE = 22;
const UNDER_AXES = 50;
const LARGE_PANEL = { chartWidth: 500, axesHeight: 330 };
const SMALL_PANEL = { chartWidth: 300, axesHeight: 240 };

const moved = (x: number, y: number, markup: string) =>
  markup && element("g", { transform: `translate(${Math.round(x)} ${Math.round(y)})` }, markup);

/**
 * A standalone SVG document, which may also be pasted into HTML.
 * A `tile` is small enough for a telephone, and leaves the title for its page to show.
 */
export function renderSvg({ title, panels, columns, notes = [] }: Figure, { tile = false } = {}): string {
  const usualColumns = panels.length === 4 ? 2 : 3;
  const perRow = Math.max(1, Math.min(panels.length, columns ?? usualColumns));
  const { chartWidth, axesHeight } = panels.length === 1 && !tile ? LARGE_PANEL : SMALL_PANEL;
  const drawn = panels.map((panel) => {
    const width = panel.heat ? axesHeight : chartWidth;
    return { ...drawPanel(panel, width, axesHeight), width, entries: legendEntries(panel) };
  });
  const left = Math.max(0, ...drawn.map((panel) => panel.left));
  const pitch = left + Math.max(0, ...drawn.map((panel) => panel.width + panel.right)) + 6;
  const width = Math.ceil(perRow * pitch + 2 * PADDING);

  const parts: string[] = [];
  let y = tile ? 0 : PADDING;
  const addProse = (content: string, size: number, attributes: Record<string, string>) => {
    for (const line of wrap(content, (width - 2 * PADDING) / (0.54 * size))) {
      parts.push(text(line, PADDING, y + size, { "font-size": size, ...attributes }));
      y += 1.35 * size;
    }
  };
  if (!tile) addProse(title, 14, { "font-weight": "bold" });

  const sharedLegend = new Set(drawn.map(({ entries }) => JSON.stringify(entries))).size === 1;
  for (let first = 0; first < drawn.length; first += perRow) {
    const rowHasTitle = panels.slice(first, first + perRow).some((panel) => panel.title);
    y += 10 + (rowHasTitle ? PANEL_TITLE : 0);
    const legendHeights = drawn.slice(first, first + perRow).map((panel, column) => {
      const x = PADDING + column * pitch + left;
      const legend = drawLegend(sharedLegend ? [] : panel.entries, pitch - left);
      parts.push(moved(x, y, panel.markup), moved(x, y + axesHeight + UNDER_AXES, legend.markup));
      return legend.height;
    });
    y += axesHeight + UNDER_AXES + Math.max(...legendHeights);
  }
  if (sharedLegend) {
    const legend = drawLegend(drawn[0].entries, width - left - PADDING);
    parts.push(moved(PADDING + left, y, legend.markup));
    y += legend.height;
  }
  y += notes.length > 0 ? 8 : 0;
  for (const note of notes) addProse(note, 11, { fill: "#555" });

  const height = Math.ceil(y + PADDING);
  const content = [
    element("title", {}, escapeXml(title)),
    notes.length > 0 ? element("desc", {}, escapeXml(notes.join(" "))) : "",
    element("rect", { width, height, fill: "#fff" }),
    ...parts,
  ];
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": FONT_SIZE,
    fill: INK,
    "stroke-linejoin": "round",
  };
  return `${element("svg", attributes, `\n${content.filter(Boolean).join("\n")}\n`)}\n`;
}
