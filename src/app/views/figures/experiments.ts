// The plots of the two experiments.

import { readOptions } from "../../../core/options.js";
import type { EqualSizeResult } from "../../../workflows/deep-vs-wide/equal-size.js";
import type { Table2Network, Table2Result } from "../../../workflows/deep-vs-wide/table-2.js";
import type { Figure, Panel } from "../plot/figure.js";
import { type PlotOptions, plotOptions } from "../plot/options.js";
import { renderSvg } from "../plot/svg.js";
import { phaseDiagram } from "./phase-diagram.js";

/** A winner has the hue of its region, and an undecided cell is black. */
const VERDICTS = [
  { verdict: "deep", label: "deep error is smaller", colour: 0 },
  { verdict: "wide", label: "wide error is smaller", colour: 1 },
  { verdict: "undecided", label: "undecided", colour: 6 },
] as const;

function equalSizeFigure({ settings, cells, limits }: EqualSizeResult): Figure {
  const { dim, smoothness } = settings;
  const panels = settings.order.map((order) => {
    const markers = VERDICTS.map(({ verdict, label, colour }) => {
      const marked = cells.filter((cell) => cell.order === order && cell.comparison.smaller === verdict);
      return {
        label,
        colour,
        parameters: marked.map(({ parameters }) => parameters),
        samples: marked.map(({ samples }) => samples),
      };
    });
    return { dim, smoothness, order, orders: [order], markers, fitted: true };
  });
  return {
    ...phaseDiagram(...panels),
    title: "Networks of equal size: measured winners over the bounds",
    standing: "The winners are estimated. The regions compare upper bounds without their constants.",
    notes: limits,
  };
}

function table2Figure({ regimes, protocolNotes }: Table2Result): Figure {
  const errors = ({ runs }: Table2Network) => runs.flat().map(({ test }) => test);
  const panels = regimes.map(({ samples, wide, deep }): Panel => {
    const all = [...errors(wide), ...errors(deep), wide.printed.mean, deep.printed.mean].sort((a, b) => a - b);
    const diagonal = [all[0], all[all.length - 1]];
    return {
      title: `${samples} samples`,
      x: { label: "error of the shallow network", scale: "log" },
      y: { label: "error of the deep network", scale: "log" },
      series: [
        { label: "one run", x: errors(wide), y: errors(deep), style: "points" },
        { label: "the paper's means", x: [wide.printed.mean], y: [deep.printed.mean], style: "points" },
        { label: "equal errors", x: diagonal, y: diagonal, style: "dashed" },
      ],
    };
  });
  return {
    title: "Table 2 of Deeper or Wider, run again",
    panels,
    standing: "The runs are estimated, and the paper's means are as printed.",
    notes: protocolNotes.slice(0, 2),
  };
}

/** An experiment as an SVG document: Table 2's runs, or the winners of the grid over the phase diagram. */
export async function plotExperiment(result: Table2Result | EqualSizeResult, options?: PlotOptions): Promise<string> {
  const form = readOptions(plotOptions, options);
  return renderSvg(result.id === "dow/table-2" ? table2Figure(result) : equalSizeFigure(result), form);
}
