import { interpolateRdBu, interpolateViridis } from "d3-scale-chromatic";
import { extent, fitScale, type Scale } from "./axis.js";
import type { HeatMap } from "./figure.js";
import { element } from "./markup.js";

const LEVELS = 128;
const MOST_CELLS_ACROSS = 300;

export interface Colouring {
  /** Undefined for a masked cell. */
  readonly colourOf: (value: number) => string | undefined;
  readonly bar?: { readonly label: string; readonly scale: Scale; readonly levels: readonly string[] };
}

/** A blue and an orange that differ in lightness too, for print in grey. */
const REGION_COLOURS = ["#a9c7e0", "#fff1dc"];

export const regionColour = (index: number) => REGION_COLOURS[index % REGION_COLOURS.length];

/** Values of both signs get a scale that is white at zero. */
export function colouring({ values, colours }: HeatMap): Colouring {
  if ("regions" in colours) {
    return { colourOf: (value) => (value in colours.regions ? regionColour(value) : undefined) };
  }
  const [low, high] = colours.domain ?? extent(values);
  const signed = low < 0 && high > 0 && colours.scale !== "log10";
  const reach = Math.max(-low, high);
  const scale = fitScale(signed ? { ...colours, domain: [-reach, reach] } : colours, values, 0);
  const shade = signed ? (share: number) => interpolateRdBu(1 - share) : interpolateViridis;
  const levels = Array.from({ length: LEVELS }, (_, level) => shade((level + 0.5) / LEVELS));
  return {
    colourOf: (value) => levels[Math.max(0, Math.min(LEVELS - 1, Math.floor(scale.place(value) * LEVELS)))],
    bar: { label: colours.label, scale, levels },
  };
}

/** A grid finer than the pixels keeps the value of largest size in each block, so that a peak is not lost. */
function coarsened(values: HeatMap["values"]): HeatMap["values"] {
  const height = values.length;
  const width = values[0]?.length ?? 0;
  if (Math.max(height, width) <= MOST_CELLS_ACROSS) return values;
  const rows = Math.min(height, MOST_CELLS_ACROSS);
  const columns = Math.min(width, MOST_CELLS_ACROSS);
  const blocks = Array.from({ length: rows }, () => new Float64Array(columns).fill(NaN));
  values.forEach((row, rowIndex) => {
    const block = blocks[Math.floor((rowIndex * rows) / height)];
    for (let index = 0; index < width; index++) {
      const column = Math.floor((index * columns) / width);
      if (Number.isNaN(block[column]) || Math.abs(row[index]) > Math.abs(block[column])) block[column] = row[index];
    }
  });
  return blocks;
}

/** One path to a colour and one rectangle to a run of cells, which keeps the file small. */
export function drawCells(values: HeatMap["values"], colourOf: Colouring["colourOf"], width: number, height: number) {
  const grid = coarsened(values);
  const columns = grid[0]?.length ?? 0;
  if (columns === 0) return "";
  const runs = new Map<string, string>();
  grid.forEach((row, rowIndex) => {
    const colours = Array.from(row, (value) => colourOf(value));
    let start = 0;
    while (start < columns) {
      const colour = colours[start];
      let end = start + 1;
      while (end < columns && colours[end] === colour) end++;
      if (colour) runs.set(colour, `${runs.get(colour) ?? ""}M${start} ${rowIndex}H${end}v1H${start}z`);
      start = end;
    }
  });
  const transform = `matrix(${width / columns} 0 0 ${-height / grid.length} 0 ${height})`;
  const paths = [...runs].map(([fill, d]) => element("path", { d, fill }));
  return element("g", { transform, "shape-rendering": "crispEdges" }, paths.join(""));
}
