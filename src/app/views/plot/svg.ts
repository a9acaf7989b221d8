import type { Figure, Panel } from "./figure.js";
import { commonLegend, drawLegend, legendEntries } from "./legend.js";
import { element, escapeXml, FONT_SIZE, INK, linesWithin, text } from "./markup.js";
import { drawPanel } from "./panel.js";

const PADDING = 14;
const TITLE_SIZE = 14;
const NOTE_SIZE = 11;
/** Bold letters take the room of regular ones that are so much larger. */
const BOLD_WIDTH = 1.12;
const LARGE_PANEL = { chartWidth: 500, axesHeight: 330 };
const SMALL_PANEL = { chartWidth: 300, axesHeight: 240 };
/** A slide's axes share this room, which is small beside the type. The whole drawing is then enlarged. */
const SLIDE_AXES = { width: 540, height: 230, leastWidth: 170, leastHeight: 115, mostWidth: 460, mostRows: 3 };
const SLIDE_ZOOM = 1.75;

interface Form {
  /** Small enough for a telephone. It leaves the title for its page to show. */
  readonly tile?: boolean;
  /** With large type, and the standing in place of the notes. */
  readonly slide?: boolean;
}

const moved = (x: number, y: number, markup: string) =>
  markup && element("g", { transform: `translate(${Math.round(x)} ${Math.round(y)})` }, markup);

/** A field in the plane is drawn square. */
const isField = ({ heat }: Panel) => heat !== undefined && !("regions" in heat.colours);

function gridOf({ panels, columns }: Figure, { tile, slide }: Form) {
  const usualColumns = panels.length === 4 ? 2 : 3;
  const onPage = Math.max(1, Math.min(panels.length, columns ?? usualColumns));
  if (!slide) return { perRow: onPage, ...(panels.length === 1 && !tile ? LARGE_PANEL : SMALL_PANEL) };
  const { width, height, leastWidth, leastHeight, mostWidth, mostRows } = SLIDE_AXES;
  const perRow = Math.max(onPage, Math.ceil(panels.length / mostRows));
  return {
    perRow,
    chartWidth: Math.min(mostWidth, Math.max(leastWidth, width / perRow)),
    axesHeight: Math.max(leastHeight, height / Math.ceil(panels.length / perRow)),
  };
}

/** A standalone SVG document, which may also be pasted into HTML. */
export function renderSvg(figure: Figure, form: Form = {}): string {
  const { title, panels, standing, notes = [] } = figure;
  const { tile, slide } = form;
  const { perRow, chartWidth, axesHeight: chartHeight } = gridOf(figure, form);
  const axesHeight = slide && panels.some(isField) ? Math.min(chartWidth, chartHeight) : chartHeight;
  const drawn = panels.map((panel) => {
    const width = isField(panel) ? axesHeight : chartWidth;
    return { ...drawPanel(panel, width, axesHeight), width, entries: legendEntries(panel) };
  });
  const left = Math.max(0, ...drawn.map((panel) => panel.left));
  const pitch = left + Math.max(0, ...drawn.map((panel) => panel.width + panel.right)) + 6;
  const width = Math.ceil(perRow * pitch + 2 * PADDING);

  const parts: string[] = [];
  let y = tile ? 0 : PADDING;
  const addProse = (content: string, size: number, attributes: Record<string, string>) => {
    const widthOfType = attributes["font-weight"] ? BOLD_WIDTH * size : size;
    for (const line of linesWithin(content, width - 2 * PADDING, widthOfType)) {
      parts.push(text(line, PADDING, y + size, { "font-size": size, ...attributes }));
      y += 1.35 * size;
    }
  };
  if (!tile) addProse(title, TITLE_SIZE, { "font-weight": "bold" });
  if (slide && standing) addProse(standing, FONT_SIZE, {});

  const common = commonLegend(drawn.map(({ entries }) => entries));
  for (let first = 0; first < drawn.length; first += perRow) {
    const row = drawn.slice(first, first + perRow);
    y += 4 + Math.max(...row.map(({ top }) => top));
    const underAxes = axesHeight + Math.max(...row.map(({ bottom }) => bottom));
    const legendHeights = row.map((panel, column) => {
      const x = PADDING + column * pitch + left;
      const legend = drawLegend(common ? [] : panel.entries, pitch - left);
      parts.push(moved(x, y, panel.markup), moved(x, y + underAxes, legend.markup));
      return legend.height;
    });
    y += underAxes + Math.max(...legendHeights);
  }
  if (common) {
    const legend = drawLegend(common, width - left - 2 * PADDING);
    parts.push(moved(PADDING + left, y + 2, legend.markup));
    y += legend.height;
  }
  if (!slide && notes.length > 0) {
    y += 8;
    for (const note of notes) addProse(note, NOTE_SIZE, { fill: "#555" });
  }

  const height = Math.ceil(y + PADDING);
  const description = [standing, ...notes].filter(Boolean).join(" ");
  const zoom = slide ? SLIDE_ZOOM : 1;
  const content = [
    element("title", {}, escapeXml(title)),
    description && element("desc", {}, escapeXml(description)),
    element("rect", { width, height, fill: "#fff" }),
    ...parts,
  ];
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    width: zoom * width,
    height: zoom * height,
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "font-family": "Helvetica, Arial, sans-serif",
    "font-size": FONT_SIZE,
    fill: INK,
    "stroke-linejoin": "round",
  };
  return `${element("svg", attributes, `\n${content.filter(Boolean).join("\n")}\n`)}\n`;
}
