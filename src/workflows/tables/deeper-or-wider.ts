import { phaseDiagram } from "../../app/views/figures/phase-diagram.js";
import { DEFAULT_DIGITS } from "../../arithmetic/number-readers.js";
import { quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { InputError } from "../../core/input-error.js";
import type { TableCell, TableDefinition, TableOptions, TableResult } from "./definition.js";
import { sweep } from "./sweep.js";

const MOST_PANELS = 12;
const target = { d: "2", n: "3", k: "0..2" };
const hasSamples = (options: TableOptions) => (options.M ?? options.samples) !== undefined;

export const errorTerms = sweep({
  modes: { printed: "dow/table-1", repaired: "dow/table-1/repaired" },
  ranges: { ...target, W: "100", M: "1e6" },
  columns: ["ewide", "edeep", "Awide", "Adeep", "Swide", "Sdeep"],
  shared: ["Swide", "Sdeep"],
  fractions: ["ewide", "edeep"],
  notes: [
    "The sampling errors W/M and W^2/M are of the squared loss. Only the repaired, squared, terms may be added to them.",
  ],
});

const crossovers = sweep({
  modes: { exact: "dow/crossover/exact" },
  ranges: { ...target, W: "10..1e4:x10" },
});

const comparisons = sweep({
  modes: { exact: "dow/table-1/repaired" },
  ranges: { ...target, W: "100" },
  columns: ["Mstar", "Masymptotic", "deep", "wide"],
});

const log10 = (cell: TableCell) =>
  settle(DEFAULT_DIGITS, (real) => Number(quantity(real, real.read("an input", String(cell))).log10));

function phaseFigure({ rows }: TableResult) {
  const targets = [...new Map(rows.map((row) => [`${row.d} ${row.n}`, row])).values()];
  if (targets.length > MOST_PANELS) {
    throw new InputError(`the figure has a panel for each d and n, at most ${MOST_PANELS}, got ${targets.length}.`);
  }
  const panels = targets.flatMap(({ d, n }) => {
    const own = rows.filter((row) => row.d === d && row.n === n && row.Mstar !== null);
    if (own.length === 0) return [];
    const orders = [...new Set(own.map(({ k }) => Number(k)))];
    const first = own.filter(({ k }) => k === own[0].k);
    const points = first.flatMap(({ W, M }) => (M ? { logParameters: log10(W), logSamples: log10(M) } : []));
    const reach = Math.max(...[...new Set(first.map(({ W }) => W))].map(log10));
    return { dim: Number(d), smoothness: Number(n), order: orders[0], orders, points, reach };
  });
  return phaseDiagram(...panels);
}

/** With samples, the table compares the two bounds there, and the figure marks the points. */
export const phases: TableDefinition = {
  compute: async (options) => {
    const { title: _ownTitle, ...body } = await (hasSamples(options) ? comparisons : crossovers).compute(options);
    return body;
  },
  figure: phaseFigure,
};

export const sampleRates = sweep({
  modes: { dow: "dow/corollary-3.5/exponent", drm: "drm/remark-6" },
  ranges: { d: "1,2,3,5,10", n: "2,3,5", k: "1" },
  columns: ["rate", "minimax"],
  fractions: ["rate", "minimax"],
  notes: [
    "The rates are not like for like. Deeper or Wider (dow) fits a known target in a loss of order k, which is the " +
      "squared H^1 error at k = 1, and assumes an exact minimiser. DRM Revisited (drm) solves a PDE, and its rate " +
      "holds for the output of gradient descent.",
  ],
});
