// The ready-made tables of Deeper or Wider.
import type { ComputeTable } from "./definition.js";
import { sweep } from "./sweep.js";

const target = { d: "2", n: "3", k: "0..2" };

export const errorTerms = sweep({
  modes: { printed: "dow/table-1", repaired: "dow/table-1/repaired" },
  title: () => "Error terms of wide and deep networks",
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

/** With samples, the table compares the two bounds there. */
export const phases: ComputeTable = (settings, ranges) => {
  const hasSamples = (ranges.M ?? ranges.samples) !== undefined;
  const compute = hasSamples ? comparisons : crossovers;
  return { ...compute(settings, ranges), title: "Samples from which the deep bound is the smaller" };
};

export const sampleRates = sweep({
  modes: { dow: "dow/corollary-3.5/exponent", drm: "drm/remark-6" },
  ranges: { d: "1,2,3,5,10", n: "2,3,5", k: "1" },
  columns: ["rate", "minimax"],
  fractions: ["rate", "minimax"],
  panels: { rate: "rate in the sample count", minimax: "rate in the sample count" },
  caveats: { drm: "The rates are not like for like." },
  notes: [
    "Deeper or Wider (dow) fits a known target in a loss of order k, which is the " +
      "squared H^1 error at k = 1, and assumes an exact minimiser. DRM Revisited (drm) solves a PDE, and its rate " +
      "holds for the output of gradient descent.",
  ],
});
