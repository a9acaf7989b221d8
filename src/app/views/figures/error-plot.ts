// Draws a network's error and its partial derivatives: as curves for one input, and as heat maps for two.
import { toDouble } from "../../../arithmetic/exact/double.js";
import { readRational } from "../../../arithmetic/exact/read-real.js";
import { type Certificate, normDefinitions } from "../../../certify/network-error/certificate.js";
import { errorSampler, innerEnds } from "../../../certify/network-error/error-samples.js";
import { readBox } from "../../../certify/search/box.js";
import { InputError } from "../../../core/input-error.js";
import { readOptions } from "../../../core/options.js";
import { optionName, phrase } from "../../../core/phrase.js";
import { parseSpatialFormula } from "../../../formula/parse.js";
import { circuitOf } from "../../../network/circuit.js";
import type { AnyNetwork } from "../../../network/network.js";
import type { Panel } from "../plot/figure.js";
import { type PlotOptions, plotOptions } from "../plot/options.js";
import { BLACK } from "../plot/series.js";
import { renderSvg } from "../plot/svg.js";

type PlottedError = Pick<Certificate, "target" | "box" | "error"> & Partial<Pick<Certificate, "worst" | "norm">>;

type Ends = [low: number, high: number];

interface SampledError {
  readonly ends: readonly Ends[];
  /** The error and its partial derivatives at a point, in the order of COMPONENTS. */
  readonly sample: (point: readonly number[]) => number[];
  readonly worst?: { readonly point: readonly number[]; readonly part: string };
}

/** Weights times points: a few seconds' work. */
const MOST_WORK = 3e6;
/** An activation costs about as much as this many weights. */
const ACTIVATION_WORK = 8;
const LONGEST_TARGET = 200;

const COMPONENTS = [
  { part: "value", title: "E = network - target" },
  { part: "d/dx1", title: "dE/dx_{1}" },
  { part: "d/dx2", title: "dE/dx_{2}" },
];

export function checkPlottable(dimension: number): void {
  if (dimension <= 2) return;
  throw new InputError(phrase`${optionName("plot")} needs a network of one or two inputs, got ${dimension}.`);
}

const countWithin = (count: number, least: number, most: number) => Math.max(least, Math.min(most, Math.floor(count)));
const pointAlong = ([low, high]: Ends, share: number) => Math.min(high, low + share * (high - low));

/** The mark of the worst point, in the panel of the component that is worst there. */
function worstMark({ worst, sample }: SampledError, component: number): NonNullable<Panel["series"]> {
  if (worst?.part !== COMPONENTS[component].part) return [];
  const { point } = worst;
  const height = point.length === 1 ? sample(point)[component] : point[1];
  const label = `worst point found: (${point.map((x) => Number(x.toPrecision(4))).join(", ")})`;
  return [{ label, x: [point[0]], y: [height], style: "points", colour: BLACK, shape: 0 }];
}

function curves(sampled: SampledError, count: number): Panel[] {
  const { ends, sample, worst } = sampled;
  const xs = Array.from({ length: count }, (_, n) => pointAlong(ends[0], n / (count - 1)));
  if (worst) xs.push(worst.point[0]);
  xs.sort((a, b) => a - b);
  const samples = xs.map((x) => sample([x]));
  return COMPONENTS.slice(0, 2).map(({ title }, component) => ({
    x: { label: "x_{1}", domain: ends[0] },
    y: { label: title },
    series: [{ x: xs, y: samples.map((values) => values[component]) }, ...worstMark(sampled, component)],
  }));
}

function heatMaps(sampled: SampledError, count: number): Panel[] {
  const { ends, sample } = sampled;
  const cellCentres = (side: Ends) => Array.from({ length: count }, (_, n) => pointAlong(side, (n + 0.5) / count));
  const samples = cellCentres(ends[1]).map((x2) => cellCentres(ends[0]).map((x1) => sample([x1, x2])));
  return COMPONENTS.map(({ title }, component) => ({
    title,
    x: { label: "x_{1}", domain: ends[0] },
    y: { label: "x_{2}", domain: ends[1] },
    heat: { values: samples.map((row) => row.map((values) => values[component])), colours: { label: "" } },
    series: worstMark(sampled, component),
  }));
}

/** The error and its partial derivatives over the box, sampled at the precision that the network needs, as SVG. */
export async function plotError(
  network: AnyNetwork,
  { target, box, error, worst, norm }: PlottedError,
  options?: PlotOptions,
): Promise<string> {
  const form = readOptions(plotOptions, options);
  const circuit = circuitOf(network);
  const { dimension } = circuit;
  checkPlottable(dimension);
  const ends = readBox(box, dimension).map(innerEnds);
  if (ends.some(([low, high]) => low >= high)) {
    throw new InputError(phrase`${optionName("plot")} needs a box with no flat side, whose ends differ in float64.`);
  }
  // An error that is enclosed from zero has no known size, so a small one is assumed.
  const errorSize = Number(error.lower) || Math.min(1e-20, Number(error.upper));
  const resolution = Math.max(1e-300, errorSize * 1e-9);
  const sampled: SampledError = {
    ends,
    sample: errorSampler(circuit, parseSpatialFormula(target, { dimension }), resolution),
    worst: worst && { point: worst.point.map((x) => toDouble(readRational("the worst point", x))), part: worst.part },
  };

  const workPerPoint = circuit.neurons.reduce((sum, { sources }) => sum + sources.length + ACTIVATION_WORK, 0);
  const points = MOST_WORK / workPerPoint;
  const count = dimension === 1 ? countWithin(points, 200, 800) : countWithin(Math.sqrt(points), 16, 60);
  const grid = dimension === 1 ? `${count}` : `${count} by ${count}`;
  const shownTarget = target.length > LONGEST_TARGET ? `${target.slice(0, LONGEST_TARGET - 3)}...` : target;
  const enclosure = `Enclosed rigorously: the ${norm === normDefinitions.sup ? "largest" : "W^{1,∞}"} error lies from ${error.lower} to ${error.upper}.`;
  const figure = {
    title: "The network's error",
    panels: dimension === 1 ? curves(sampled, count) : heatMaps(sampled, count),
    standing: `Sampled, against ${shownTarget}. ${enclosure}`,
    notes: [`Target: ${shownTarget}`, `Sampled at ${grid} points, so a narrow feature may not show.`, enclosure],
  };
  return renderSvg(figure, form);
}
