import { toDouble } from "../../../arithmetic/exact/double.js";
import { readRational } from "../../../arithmetic/exact/read-real.js";
import type { Certificate } from "../../../certify/network-error/certify.js";
import { errorSampler, innerEnds } from "../../../certify/network-error/error-samples.js";
import { readBox } from "../../../certify/search/box.js";
import { InputError } from "../../../core/input-error.js";
import { parseSpatialFormula } from "../../../formula/parse.js";
import { circuitOf } from "../../../network/circuit.js";
import type { Network } from "../../../network/network.js";
import type { Panel } from "../plot/figure.js";

type PlottedError = Pick<Certificate, "target" | "box" | "error"> & Partial<Pick<Certificate, "worst">>;

/** Weights times points: a few seconds' work. */
const WORK = 3e6;
const PARTS = ["value", "d/dx1", "d/dx2"];
const TITLES = ["E = network - target", "dE/dx_{1}", "dE/dx_{2}"];

export function checkPlottable(dimension: number): void {
  if (dimension > 2) throw new InputError(`--plot needs a network of one or two inputs, got ${dimension}.`);
}

const within = (value: number, least: number, most: number) => Math.max(least, Math.min(most, Math.floor(value)));
const along = ([low, high]: readonly number[], share: number) => Math.min(high, low + share * (high - low));

/** The error and its partial derivatives over the box, sampled at the precision that the network needs, as SVG. */
export async function plotError(network: Network, { target, box, error, worst }: PlottedError): Promise<string> {
  const circuit = circuitOf(network);
  const { dimension } = circuit;
  checkPlottable(dimension);
  const ends = readBox(box, dimension).map(innerEnds);
  if (ends.some(([low, high]) => low >= high)) throw new InputError("--plot needs a box whose ends differ in float64.");
  const size = Number(error.lower) || Math.min(1e-20, Number(error.upper));
  const sample = errorSampler(circuit, parseSpatialFormula(target, { dimension }), Math.max(1e-300, size * 1e-9));
  const affordable = WORK / circuit.neurons.reduce((sum, { sources }) => sum + sources.length + 8, 0);
  const spot = worst?.point.map((x) => toDouble(readRational("the worst point", x)));
  const mark = (part: number, y: number) =>
    spot && worst?.part === PARTS[part]
      ? [
          {
            label: `worst point found: (${spot.map((x) => Number(x.toPrecision(4))).join(", ")})`,
            x: [spot[0]],
            y: [y],
            style: "points" as const,
            colour: 2,
          },
        ]
      : [];
  const x = { label: "x_{1}", domain: ends[0] };

  function curves(count: number): Panel[] {
    const xs = [...Array.from({ length: count }, (_, n) => along(ends[0], n / (count - 1))), ...(spot ?? [])].sort(
      (a, b) => a - b,
    );
    const values = xs.map((at) => sample([at]));
    return [0, 1].map((part) => ({
      x,
      y: { label: TITLES[part] },
      series: [{ x: xs, y: values.map((all) => all[part]) }, ...mark(part, spot ? sample(spot)[part] : 0)],
    }));
  }

  function maps(count: number): Panel[] {
    const middles = (axis: number) => Array.from({ length: count }, (_, n) => along(ends[axis], (n + 0.5) / count));
    const values = middles(1).map((second) => middles(0).map((first) => sample([first, second])));
    return TITLES.map((title, part) => ({
      title,
      x,
      y: { label: "x_{2}", domain: ends[1] },
      heat: { values: values.map((row) => row.map((all) => all[part])), colours: { label: "" } },
      series: mark(part, spot?.[1] ?? 0),
    }));
  }

  const count = dimension === 1 ? within(affordable, 200, 800) : within(Math.sqrt(affordable), 16, 60);
  const { renderSvg } = await import("../plot/svg.js");
  return renderSvg({
    title: "The network's error",
    panels: dimension === 1 ? curves(count) : maps(count),
    notes: [
      `Target: ${target.length > 200 ? `${target.slice(0, 197)}...` : target}`,
      `Sampled at ${dimension === 1 ? count : `${count} by ${count}`} points, so a narrow feature may not show.`,
      `Enclosed rigorously: the W^{1,∞} error lies from ${error.lower} to ${error.upper}.`,
    ],
  });
}
