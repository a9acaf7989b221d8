// Draws one panel of a figure: its grid or heat map, its series, its reference lines and its axes.
import { fitScale, type Scale } from "./axis.js";
import type { Axis, Panel, ReferenceLine } from "./figure.js";
import { type Colouring, colouring, drawCells } from "./heat-map.js";
import { element, HALO, INK, LINE_HEIGHT, linesWithin, text, textWidth } from "./markup.js";
import { DASHES, drawSeries, penOf, type ToPixel } from "./series.js";

const BAR = { gap: 12, width: 12 };
/** How far an axis' label may reach past its two ends together. */
const OVERHANG = 30;

/** The markup's origin is the top left corner of the axes; the margins hold its labels. */
interface DrawnPanel {
  readonly markup: string;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

const segment = (x1: number, y1: number, x2: number, y2: number, stroke = INK) =>
  element("line", { x1, y1, x2, y2, stroke });

const upright = (label: string, x: number, y: number) =>
  text(label, 0, 0, { transform: `translate(${Math.round(x)} ${y}) rotate(-90)`, "text-anchor": "middle" });

/** The label with its meaning if they fit two lines, and else alone. */
function labelLines({ label, meaning }: Axis, length: number): string[] {
  const explained = linesWithin(`${label}: ${meaning}`, length + OVERHANG);
  return meaning && explained.length <= 2 ? explained : linesWithin(label, length + OVERHANG);
}

/** Ticks and labels along the vertical line at `x`, on its left (side -1) or right (1), and the room that they take. */
function verticalAxis(axis: Axis, { ticks }: Scale, x: number, side: -1 | 1, height: number) {
  const lines = labelLines(axis, height);
  const labelStart = Math.max(0, ...ticks.map((tick) => textWidth(tick.label ?? ""))) + 17;
  const room = labelStart + lines.length * LINE_HEIGHT + 4;
  const marks = ticks.map((tick) => {
    const y = (1 - tick.at) * height;
    if (!tick.label) return segment(x, y, x + 2.5 * side, y);
    const anchor = { "text-anchor": side < 0 ? "end" : "start" };
    return segment(x, y, x + 5 * side, y) + text(tick.label, x + 8 * side, y + 4, anchor);
  });
  const leftEdge = side < 0 ? x - room : x + labelStart;
  const label = lines.map((line, index) => upright(line, leftEdge + (index + 1) * LINE_HEIGHT, height / 2));
  return { markup: marks.join("") + label.join(""), room };
}

function horizontalAxis(axis: Axis, { ticks }: Scale, width: number, height: number) {
  const centred = { "text-anchor": "middle" };
  let previousLabelEnd = -Infinity;
  const marks = ticks.map((tick) => {
    const x = tick.at * width;
    const mark = segment(x, height, x, height + (tick.label ? 5 : 2.5));
    if (!tick.label || x - textWidth(tick.label) / 2 < previousLabelEnd) return mark;
    previousLabelEnd = x + textWidth(tick.label) / 2 + 2;
    return mark + text(tick.label, x, height + 20, centred);
  });
  const lines = labelLines(axis, width);
  const label = lines.map((line, index) => text(line, width / 2, height + 38 + index * LINE_HEIGHT, centred));
  return { markup: marks.join("") + label.join(""), room: 34 + lines.length * LINE_HEIGHT };
}

function colourBar({ label, scale, levels }: NonNullable<Colouring["bar"]>, x: number, height: number) {
  const rows = levels.map((_, level) => [level]);
  const strip = drawCells(rows, (level) => levels[level], BAR.width, height);
  const frame = element("rect", { width: BAR.width, height, fill: "none", stroke: INK });
  const { markup, room } = verticalAxis({ label }, scale, BAR.width, 1, height);
  return {
    markup: element("g", { transform: `translate(${x + BAR.gap} 0)` }, strip + frame + markup),
    room: room + BAR.gap + BAR.width,
  };
}

function drawReference({ axis, value, label }: ReferenceLine, toPixel: ToPixel, width: number, height: number): string {
  const at = toPixel(value);
  if (!Number.isFinite(at)) return "";
  const rule = axis === "x" ? segment(at, 0, at, height, "#555") : segment(0, at, width, at, "#555");
  const leftward = axis === "y" || at > width / 2;
  const besideVertical = { x: leftward ? at - 5 : at + 5, y: 15 };
  const besideHorizontal = { x: width - 6, y: at < 20 ? at + 14 : at - 5 };
  const { x, y } = axis === "x" ? besideVertical : besideHorizontal;
  const halo = {
    ...HALO,
    "text-anchor": leftward ? "end" : "start",
  };
  return element("g", { "stroke-dasharray": DASHES }, rule) + (label ? text(label, x, y, halo) : "");
}

export function drawPanel(panel: Panel, width: number, height: number): DrawnPanel {
  const { title, series = [], references = [], heat } = panel;
  const referenced = (axis: "x" | "y") => references.filter((line) => line.axis === axis).map(({ value }) => value);
  // An error bar that dips below zero runs off a logarithmic axis; it does not turn the axis linear.
  const barEnds = series
    .flatMap(({ errors }) => (errors ? [...Array.from(errors.lower), ...Array.from(errors.upper)] : []))
    .filter((end) => panel.y.scale !== "log" || end > 0);
  const xScale = fitScale(panel.x, [...series.map(({ x }) => x), referenced("x")]);
  const yScale = fitScale(panel.y, [...series.map(({ y }) => y), barEnds, referenced("y")]);
  const toX = (value: number) => xScale.place(value) * width;
  const toY = (value: number) => (1 - yScale.place(value)) * height;

  const major = ({ ticks }: Scale) => ticks.filter(({ label }) => label).map(({ at }) => at);
  const grid = [
    ...major(xScale).map((at) => segment(at * width, 0, at * width, height, "#e8e8e8")),
    ...major(yScale).map((at) => segment(0, (1 - at) * height, width, (1 - at) * height, "#e8e8e8")),
  ];
  const colours = heat && colouring(heat);
  const drawn = series.map((one, index) => ({
    markup: drawSeries(one, penOf(one, index), toX, toY, height),
    // Clipping would hide most of a mark on the edge of a heat map, where the worst point usually lies.
    isMark: heat !== undefined && one.style === "points",
  }));
  const data = [
    heat && colours ? drawCells(heat.values, colours.colourOf, width, height) : grid.join(""),
    ...drawn.filter(({ isMark }) => !isMark).map(({ markup }) => markup),
    ...references.map((line) => drawReference(line, line.axis === "x" ? toX : toY, width, height)),
  ];
  const vertical = verticalAxis(panel.y, yScale, 0, -1, height);
  const horizontal = horizontalAxis(panel.x, xScale, width, height);
  const titleLines = title ? linesWithin(title, width + OVERHANG) : [];
  const heading = titleLines.map((line, index) => {
    const y = -9 - (titleLines.length - 1 - index) * LINE_HEIGHT;
    return text(line, width / 2, y, { "text-anchor": "middle", "font-weight": "bold" });
  });
  const bar = colours?.bar && colourBar(colours.bar, width, height);
  const markup = [
    // An inner svg clips without an id, so several figures can share a page.
    element("svg", { width, height }, data.join("")),
    element("rect", { width, height, fill: "none", stroke: INK }),
    ...drawn.filter(({ isMark }) => isMark).map(({ markup }) => markup),
    horizontal.markup,
    vertical.markup,
    bar?.markup ?? "",
    ...heading,
  ];
  return {
    markup: markup.join("\n"),
    left: vertical.room,
    right: bar?.room ?? 18,
    top: 8 + titleLines.length * LINE_HEIGHT,
    bottom: horizontal.room,
  };
}
