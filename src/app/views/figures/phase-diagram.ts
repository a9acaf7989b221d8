// The phase diagram of Deeper or Wider: where, in parameters and samples, each family has the smaller bound.
import type { Advice } from "../../../bounds/deeper-or-wider/advise.js";
import { COMPARISON_NOTE, crossoverLogarithms } from "../../../bounds/deeper-or-wider/crossover.js";
import { checkedLater, type OptionsOf, type OptionTable, readOptions } from "../../../core/options.js";
import type { Figure, Panel, Series } from "../plot/figure.js";
import { plotOptions } from "../plot/options.js";
import { BLACK, GREY } from "../plot/series.js";
import { renderSvg } from "../plot/svg.js";

/** Points to mark, such as the runs that one family won. */
export interface Markers {
  readonly label: string;
  readonly parameters: readonly number[];
  readonly samples: readonly number[];
  /** A place in the palette; by default one that no curve has. */
  readonly colour?: number;
}

interface Phases {
  readonly dim: number;
  readonly smoothness: number;
  /** The order whose regions are shaded. */
  readonly order: number;
  /** Orders whose boundaries are drawn too; by default 0, 1 and 2. */
  readonly orders?: readonly number[];
  /** The user's own points, as log10, since they may lie outside float64. */
  readonly points?: readonly { readonly logParameters: number; readonly logSamples: number }[];
  /** The axes reach at least this log10 W. */
  readonly reach?: number;
  readonly markers?: readonly Markers[];
  /** The axes end just past the marked points, however little of the boundary that shows. */
  readonly fitted?: boolean;
}

const CELLS = 140;
const LEAST_DECADES = 4;
/** Places in the palette: the curves take theirs from the order, and the markers start after them. */
const FIRST_MARKER = 3;

const greatest = (values: readonly number[]) => values.reduce((a, b) => Math.max(a, b), 0);
const centres = (end: number) => Array.from({ length: CELLS }, (_, cell) => ((cell + 0.5) * end) / CELLS);

function markedSeries({ points = [], markers = [] }: Phases): Series[] {
  const measured = markers.map(({ label, parameters, samples, colour }, index) => ({
    label,
    colour: colour ?? FIRST_MARKER + index,
    x: parameters.map(Math.log10),
    y: samples.map(Math.log10),
  }));
  const own = {
    label: points.length > 1 ? "your points" : "your point",
    colour: BLACK,
    x: points.map(({ logParameters }) => logParameters),
    y: points.map(({ logSamples }) => logSamples),
  };
  return [...measured, ...(points.length > 0 ? [own] : [])].map((series) => ({ ...series, style: "points" }));
}

function phasePanel(phases: Phases): Panel {
  const { dim, smoothness, order, orders = [0, 1, 2], reach = 0, fitted } = phases;
  const marked = markedSeries(phases);
  const furthest = (axis: "x" | "y") =>
    greatest(marked.flatMap((one) => Array.from(one[axis]).filter(Number.isFinite)));
  const crossover = (k: number, at: number) => crossoverLogarithms(dim, smoothness - k, at);
  const right = Math.ceil(Math.max(fitted ? 1 : LEAST_DECADES, reach, 1.25 * furthest("x")));
  const top = Math.ceil(Math.max(fitted ? 1 : crossover(order, 0.85 * right).exact, 1.15 * furthest("y")));

  const x = centres(right);
  const boundary = x.map((at) => crossover(order, at));
  const drawn = [...new Set([...orders, order])].filter((k) => k < smoothness).sort((a, b) => a - b);
  return {
    title: `d = ${dim}, n = ${smoothness}, shaded for k = ${order}`,
    x: { label: "parameters W", scale: "log10", domain: [0, right] },
    y: { label: "samples M", scale: "log10", domain: [0, top] },
    heat: {
      values: centres(top).map((samples) => Float64Array.from(boundary, ({ exact }) => (samples >= exact ? 0 : 1))),
      colours: { regions: ["deep bound is smaller", "wide bound is smaller"] },
    },
    series: [
      ...drawn.map((k, colour) => ({
        label: `crossover M^{*} for k = ${k}`,
        x,
        y: x.map((at) => crossover(k, at).exact),
        colour,
        dashes: colour,
      })),
      {
        label: `W^{2+2(n-k)/d}, k = ${order}`,
        x,
        y: boundary.map(({ asymptotic }) => asymptotic),
        style: "dashed",
        colour: GREY,
      },
      ...marked,
    ],
  };
}

/** Figure 1 of Deeper or Wider, with one panel for each target. */
export function phaseDiagram(...panels: Phases[]): Figure {
  return {
    title: "Deeper or wider",
    panels: panels.map(phasePanel),
    standing: "Upper bounds without their constants, not trained errors.",
    notes: [COMPARISON_NOTE],
  };
}

/** The phase diagram with the advice's own point and any others marked. */
export function adviceFigure(advice: Advice, markers?: readonly Markers[]): Figure {
  const { dim, smoothness, order, parameters, samples } = advice;
  const points = [{ logParameters: Number(parameters.log10), logSamples: Number(samples.log10) }];
  return phaseDiagram({ dim, smoothness, order, points, markers });
}

const plotAdviceOptions = {
  markers: { read: checkedLater<readonly Markers[]>() },
  ...plotOptions,
} satisfies OptionTable;

/** The advice's phase diagram as an SVG document. */
export async function plotAdvice(advice: Advice, options?: OptionsOf<typeof plotAdviceOptions>): Promise<string> {
  const { markers, slide } = readOptions(plotAdviceOptions, options);
  return renderSvg(adviceFigure(advice, markers), { slide });
}
