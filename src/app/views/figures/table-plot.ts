// `plotTable`: Figure 1 of Deeper or Wider is drawn as a phase diagram, and every other table as curves.
import { DEFAULT_DIGITS } from "../../../arithmetic/number-readers.js";
import { quantity } from "../../../arithmetic/reals/quantity.js";
import { settle } from "../../../arithmetic/reals/settle.js";
import { InputError } from "../../../core/input-error.js";
import { checkedLater, type OptionsOf, type OptionTable, oneOf, readOptions } from "../../../core/options.js";
import type { TableCell, TableResult } from "../../../workflows/tables/definition.js";
import type { Figure } from "../plot/figure.js";
import { plotOptions } from "../plot/options.js";
import { renderSvg } from "../plot/svg.js";
import { phaseDiagram } from "./phase-diagram.js";
import { SCALES } from "./sweep-axes.js";
import { sweepFigure } from "./sweep-figure.js";

const MOST_PANELS = 12;

export const plotTableOptions = {
  against: {
    read: checkedLater<string>(),
    placeholder: "input",
    help: "the plot's horizontal axis",
    derivedDefault: "the input with the most values",
  },
  xScale: {
    read: oneOf(SCALES),
    placeholder: "scale",
    help: `the plot's horizontal scale: ${SCALES.join(", ")}`,
    derivedDefault: "log, but linear for small counts",
  },
  yScale: {
    read: oneOf(SCALES),
    placeholder: "scale",
    help: "its vertical scale",
    derivedDefault: "one on which power laws are straight",
  },
  ...plotOptions,
} satisfies OptionTable;

const log10 = (cell: TableCell) =>
  settle(DEFAULT_DIGITS, (real) => Number(quantity(real, real.read("an input", String(cell))).log10));

/** A panel for each d and n. If the table has samples, its points are marked. */
function phaseFigure({ rows }: TableResult): Figure {
  const targets = [...new Map(rows.map((row) => [`${row.d} ${row.n}`, row])).values()];
  if (targets.length > MOST_PANELS) {
    throw new InputError(`the figure has a panel for each d and n, at most ${MOST_PANELS}, got ${targets.length}.`);
  }
  const panels = targets.flatMap(({ d, n }) => {
    const own = rows.filter((row) => row.d === d && row.n === n && row.Mstar !== null);
    if (own.length === 0) return [];
    const orders = [...new Set(own.map(({ k }) => Number(k)))];
    const ofFirstOrder = own.filter(({ k }) => k === own[0].k);
    const points = ofFirstOrder.flatMap(({ W, M }) => (M ? { logParameters: log10(W), logSamples: log10(M) } : []));
    const parameterCounts = [...new Set(ofFirstOrder.map(({ W }) => W))];
    const reach = Math.max(...parameterCounts.map(log10));
    return { dim: Number(d), smoothness: Number(n), order: orders[0], orders, points, reach };
  });
  return phaseDiagram(...panels);
}

/** A table drawn as an SVG document. `against` names the input on the horizontal axis. */
export async function plotTable(result: TableResult, options?: OptionsOf<typeof plotTableOptions>): Promise<string> {
  const { slide, ...choices } = readOptions(plotTableOptions, options);
  const isPhaseDiagram = result.id === "dow/figure-1" && Object.keys(choices).length === 0;
  return renderSvg(isPhaseDiagram ? phaseFigure(result) : sweepFigure(result, choices), { slide });
}
