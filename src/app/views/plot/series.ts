// Draws one series of a panel: its line, its markers and its error bars.
import { line, symbol, symbolsFill } from "d3-shape";
import type { Series } from "./figure.js";
import { element, HALO, rounded } from "./markup.js";

/** Okabe and Ito's colours, which colour-blind readers tell apart; the markers differ too, for print in grey. */
const palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#777777"];
export const BLACK = 6;
export const GREY = 7;
/** Places in the list of d3's symbols, in the order in which series take them. */
const SHAPES = [0, 5, 3, 2, 1, 6, 4];
export const SHAPE_COUNT = SHAPES.length;
const MOST_MARKERS_ON_LINE = 20;
export const DASHES = "5 4";
const DASH_PATTERNS = [undefined, "9 4", "1.5 2.5", "8 3 1.5 3", "3.5 3.5", "8 2 1.5 2 1.5 2", "15 3", "1.5 6"];

type Point = readonly [number, number];
export type ToPixel = (value: number) => number;

interface Pen {
  readonly colour: string;
  readonly shape: number;
  readonly style: NonNullable<Series["style"]>;
  readonly dashes?: string;
  readonly hollow?: boolean;
}

const paletteColour = (index: number) => palette[index % palette.length];

export function penOf(series: Series, index: number): Pen {
  const { colour = index, shape = colour, style = "line", hollow } = series;
  const dashes = style === "dashed" ? DASHES : DASH_PATTERNS[(series.dashes ?? 0) % DASH_PATTERNS.length];
  return { colour: paletteColour(colour), shape, style, dashes, hollow };
}

/**
 * Unbroken stretches of the curve. Of consecutive points in one column of pixels, the first, lowest, highest and last
 * draw the same picture as all of them, so a spike survives.
 */
function stretches({ x, y }: Series, toX: ToPixel, toY: ToPixel): Point[][] {
  const all: Point[][] = [[]];
  let column: Point[] = [];
  const closeColumn = () => {
    const heights = column.map((point) => point[1]);
    const lowest = heights.indexOf(heights.reduce((a, b) => Math.min(a, b), Infinity));
    const highest = heights.indexOf(heights.reduce((a, b) => Math.max(a, b), -Infinity));
    const kept = new Set([0, lowest, highest, column.length - 1]);
    all[all.length - 1].push(...column.filter((_, index) => kept.has(index)));
    column = [];
  };
  for (let index = 0; index < x.length; index++) {
    const point: Point = [toX(x[index]), toY(y[index])];
    const shown = Number.isFinite(point[0] + point[1]);
    if (column.length > 0 && (!shown || Math.floor(point[0]) !== Math.floor(column[0][0]))) closeColumn();
    if (shown) column.push(point);
    else if (all[all.length - 1].length > 0) all.push([]);
  }
  closeColumn();
  return all;
}

/** The indices of the points that can be shown, one to a pixel. */
function distinct({ x, y }: Series, toX: ToPixel, toY: ToPixel): number[] {
  const byPixel = new Map<number, number>();
  for (let index = 0; index < x.length; index++) {
    const pixel = Math.round(toX(x[index])) * 1e6 + Math.round(toY(y[index]));
    if (Number.isFinite(pixel)) byPixel.set(pixel, index);
  }
  return [...byPixel.values()];
}

export function stroke(paths: readonly Point[][], { colour, style, dashes }: Pen): string {
  if (style === "points") return "";
  const d = paths.map(line<Point>().digits(2)).join("");
  return element("path", { d, fill: "none", stroke: colour, "stroke-width": 1.6, "stroke-dasharray": dashes });
}

export function markers(points: readonly Point[], { colour, shape, hollow, style }: Pen): string {
  if (points.length === 0) return "";
  const d = symbol(symbolsFill[SHAPES[shape % SHAPES.length]], hollow ? 72 : 32)() ?? "";
  const placed = points.map(([x, y]) => element("path", { d, transform: `translate(${rounded(x)} ${rounded(y)})` }));
  if (hollow) return element("g", { fill: "none", stroke: colour }, placed.join(""));
  // A lone point may lie on a heat map of its own colour.
  const halo = style === "points" ? HALO : {};
  return element("g", { fill: colour, ...halo }, placed.join(""));
}

/** `floor` is where a bar ends whose lower end the axis cannot show. */
export function drawSeries(series: Series, pen: Pen, toX: ToPixel, toY: ToPixel, floor: number): string {
  const { x, y, errors } = series;
  const paths = pen.style === "points" ? [] : stretches(series, toX, toY);
  const marked = pen.style === "points" || pen.style === "line-points";
  const shown = marked || errors ? distinct(series, toX, toY) : [];
  const bars = shown.map((index) => {
    if (!errors || !Number.isFinite(toY(errors.upper[index]))) return "";
    const middle = rounded(toX(x[index]));
    const top = rounded(toY(errors.upper[index]));
    const bottom = rounded(toY(errors.lower[index]));
    return `M${middle} ${top}h-3h6h-3V${Number.isFinite(bottom) ? `${bottom}h-3h6` : floor}`;
  });
  const stride = pen.style === "points" ? 1 : Math.ceil(shown.length / MOST_MARKERS_ON_LINE);
  const spaced = marked ? shown.filter((_, place) => place % stride === 0) : [];
  const points = spaced.map((index): Point => [toX(x[index]), toY(y[index])]);
  // A point between two gaps has no line to show it.
  const isolated = paths.filter((path) => path.length === 1).flat();
  return (
    (errors ? element("path", { d: bars.join(""), fill: "none", stroke: pen.colour }) : "") +
    stroke(paths, pen) +
    markers([...points, ...isolated], pen)
  );
}
