// Table 1 and Section 3.2: the error terms of deep and wide networks, and where their sums cross.
import { cite } from "../../core/citation.js";
import { defineBound, overriding, step } from "../engine/definition.js";
import { comparisonInputs, parameterCount, smootherThanLoss, spareSmoothness } from "./inputs.js";

export const COMPARISON_NOTE =
  "This compares two upper bounds, with their constants and logarithms dropped. It does not say which network trains " +
  "to the smaller error.";

const samples = { meaning: "number of samples", atLeast: "1" };
const comparison = {
  standing: "unknown-constant",
  inputs: { ...comparisonInputs, W: parameterCount, M: samples },
  assumes: [smootherThanLoss],
  notes: [COMPARISON_NOTE],
} as const;

const printedTerms = [
  spareSmoothness,
  step("ewide", "s/d", "a wide network's approximation error is W to minus this", "e_{\\mathrm{wide}}"),
  step("edeep", "2*ewide", "the same for a deep network", "e_{\\mathrm{deep}}"),
  step("Awide", "W^(-ewide)", "approximation error of a wide network", "A_{\\mathrm{wide}}"),
  step("Swide", "W/M", "sampling error of a wide network", "S_{\\mathrm{wide}}"),
  step("Adeep", "W^(-edeep)", "approximation error of a deep network", "A_{\\mathrm{deep}}"),
  step("Sdeep", "W^2/M", "sampling error of a deep network", "S_{\\mathrm{deep}}"),
];

const steps = [
  // M* is rational only if this power is, so a tie is always found in exact arithmetic.
  step("g", "W^ewide", "what depth gains in the squared approximation error"),
  ...overriding(
    printedTerms,
    step("ewide", "2*s/d", "a wide network's squared approximation error is W to minus this", "e_{\\mathrm{wide}}"),
    step("Awide", "1/g", "squared approximation error of a wide network", "A_{\\mathrm{wide}}"),
    step("Adeep", "1/g^2", "squared approximation error of a deep network", "A_{\\mathrm{deep}}"),
  ),
  step("wide", "Awide + Swide", "rate of the wide network's risk"),
  step("deep", "Adeep + Sdeep", "rate of the deep network's risk"),
  step("Mstar", "W*(W - 1)*g^2/(g - 1)", "samples from which the deep bound is at most the wide one", "M^*"),
  step("Masymptotic", "W^2*g", "the paper's crossover, which M* approaches as W grows", "M_\\infty"),
  step("Wasymptotic", "M^(d/(2*d + 2*s))", "parameters up to which the paper prefers depth", "W_\\infty"),
  step("Wwide", "M^(d/(d + 2*s))", "size that balances a wide network's terms", "W_{\\mathrm{wide}}"),
  step("Wdeep", "sqrt(Wwide)", "size that balances a deep network's terms", "W_{\\mathrm{deep}}"),
  step("best", "M^(-2*s/(2*s + d))", "each term of either network at its balanced size"),
  step("L", "max(1, min(W, Wwide/W))", "depth that balances the terms at W parameters"),
  step("N", "sqrt(W/L)", "width at that depth"),
];

export const printedErrorTerms = defineBound({
  ...comparison,
  id: "dow/table-1",
  title: "Error terms of wide and deep networks",
  source: cite("dow", "Table 1"),
  steps: printedTerms,
  outputs: ["ewide", "Awide", "Swide", "edeep", "Adeep", "Sdeep"],
});

export const errorTerms = defineBound({
  ...comparison,
  id: "dow/table-1/repaired",
  title: "Squared error terms of wide and deep networks",
  source: cite("dow", "Table 1"),
  steps,
  outputs: ["ewide", "Awide", "Swide", "wide", "edeep", "Adeep", "Sdeep", "deep"],
});

export const asymptoticCrossover = defineBound({
  ...comparison,
  id: "dow/crossover",
  title: "Where the paper prefers depth to width",
  source: cite("dow", "Section 3.2"),
  steps,
  outputs: ["Masymptotic", "Wasymptotic"],
  notes: [
    COMPARISON_NOTE,
    "The deep region grows with k, so its boundary moves to larger W. The paper says that it moves left, and its " +
      "introduction that width gains.",
  ],
});

export const exactCrossover = defineBound({
  ...comparison,
  id: "dow/crossover/exact",
  title: "Samples at which the deep and the wide bound are equal",
  source: cite("dow", "Section 3.2"),
  inputs: { ...comparisonInputs, W: parameterCount },
  steps,
  outputs: ["Mstar", "Masymptotic"],
  notes: [
    COMPARISON_NOTE,
    "M* is derived here (not machine-checked). It falls as k grows only while W^(2(n - k)/d) > 2.",
  ],
});

export const balancedShape = defineBound({
  ...comparison,
  id: "dow/corollary-3.9/best-shape",
  title: "Size and depth that balance the error terms",
  source: cite("dow", "Corollary 3.9"),
  steps,
  outputs: ["Wwide", "Wdeep", "best", "L", "N"],
  notes: [
    "With W = N^2 L and no constants or logarithms, the corollary's bound is (W L)^(-2s/d) + W L/M. The balance is " +
      "derived here (not machine-checked).",
  ],
});

/** log10 of both crossovers from log10 W > 0, for drawing: M* itself soon outgrows float64. */
export function crossoverLogarithms(dim: number, spare: number, logParameters: number) {
  const exponent = (2 * spare) / dim;
  const asymptotic = (2 + exponent) * logParameters;
  const natural = logParameters * Math.LN10;
  return { asymptotic, exact: asymptotic + Math.log10(Math.expm1(-natural) / Math.expm1(-exponent * natural)) };
}
