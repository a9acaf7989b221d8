import type { Panel } from "./figure.js";
import { regionColour } from "./heat-map.js";
import { element, text, textWidth } from "./markup.js";
import { markers, penOf, stroke } from "./series.js";

const ROW_HEIGHT = 18;
const SAMPLE_WIDTH = 24;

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

/** Set in columns outside the axes, where it can hide no data. */
export function drawLegend(entries: readonly LegendEntry[], width: number): { markup: string; height: number } {
  const pitch = Math.max(0, ...entries.map(({ label }) => textWidth(label))) + SAMPLE_WIDTH + 18;
  const perRow = Math.max(1, Math.floor(width / pitch));
  const placed = entries.map(({ label, sample }, index) => {
    const x = Math.round((index % perRow) * pitch);
    const y = (Math.floor(index / perRow) + 0.5) * ROW_HEIGHT;
    return element("g", { transform: `translate(${x} ${y})` }, sample + text(label, SAMPLE_WIDTH + 6, 4));
  });
  return { markup: placed.join(""), height: Math.ceil(entries.length / perRow) * ROW_HEIGHT };
}
