import type { Panel } from "./figure.js";
import { regionColour } from "./heat-map.js";
import { element, LINE_HEIGHT, linesWithin, text, textWidth } from "./markup.js";
import { markers, penOf, stroke } from "./series.js";

const ROW_GAP = 4;
const COLUMN_GAP = 16;
const SAMPLE_WIDTH = 34;
const LABEL_START = SAMPLE_WIDTH + 6;

interface LegendEntry {
  readonly label: string;
  /** Markup, centred on y = 0. */
  readonly sample: string;
}

export function legendEntries({ series = [], heat }: Panel): LegendEntry[] {
  const regions = heat && "regions" in heat.colours ? heat.colours.regions : [];
  const swatches = regions.map((label, index) => ({
    label,
    sample: element("rect", { y: -6, width: SAMPLE_WIDTH, height: 12, fill: regionColour(index), stroke: "#999" }),
  }));
  const curves = series.flatMap((one, index) => {
    if (!one.label) return [];
    const pen = penOf(one, index);
    const ends = [0, SAMPLE_WIDTH].map((x) => [x, 0] as const);
    const marker = pen.style.endsWith("points") ? markers([[SAMPLE_WIDTH / 2, 0]], pen) : "";
    return [{ label: one.label, sample: stroke([ends], pen) + marker }];
  });
  return [...swatches, ...curves];
}

/** One legend for all panels, unless a label or a sample would then have two meanings. */
export function commonLegend(legends: readonly (readonly LegendEntry[])[]): LegendEntry[] | undefined {
  const distinct = [...new Map(legends.flat().map((entry) => [JSON.stringify(entry), entry])).values()];
  const isUnique = (part: keyof LegendEntry) => new Set(distinct.map((entry) => entry[part])).size === distinct.length;
  return isUnique("label") && isUnique("sample") ? distinct : undefined;
}

/** Set in rows outside the axes, where it can hide no data. */
export function drawLegend(entries: readonly LegendEntry[], width: number): { markup: string; height: number } {
  let x = 0;
  let rowTop = 0;
  let height = 0;
  const placed = entries.map(({ label, sample }) => {
    const lines = linesWithin(label, width - LABEL_START);
    const entryWidth = LABEL_START + Math.max(...lines.map(textWidth));
    if (x + entryWidth > width) {
      x = 0;
      rowTop = height;
    }
    const transform = `translate(${Math.round(x)} ${rowTop + LINE_HEIGHT / 2})`;
    x += entryWidth + COLUMN_GAP;
    height = Math.max(height, rowTop + lines.length * LINE_HEIGHT + ROW_GAP);
    const words = lines.map((line, index) => text(line, LABEL_START, 4 + index * LINE_HEIGHT));
    return element("g", { transform }, sample + words.join(""));
  });
  return { markup: placed.join(""), height };
}
