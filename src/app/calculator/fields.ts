// The fields of the calculator page.
import { adviseOptions } from "../../bounds/deeper-or-wider/options.js";
import { modeNames } from "../../bounds/plans/modes.js";
import { assumptionOptions } from "../../bounds/plans/options.js";
import type { Spelling } from "../../core/phrase.js";
import type { Typeset } from "../../core/typeset.js";
import { defaultDigits } from "../cli/page-digits.js";

/** The significant digits that the commands show on their first screens. */
export const PAGE_DIGITS = defaultDigits("text");

/** The option's own words for this default are too long for a field. */
const LEAST_COVERING = "least needed";

export interface FormField {
  /** The option of `plan` or `advise`, and the key in the URL. */
  readonly name: string;
  readonly label: string;
  readonly symbol?: Typeset;
  /** What a fresh page holds. */
  readonly initial?: string;
  /** What the library takes when the field is empty. A field with neither this nor choices must be filled. */
  readonly whenEmpty?: string;
  readonly choices?: readonly (readonly [value: string, label: string])[];
}

export const targetFields: readonly FormField[] = [
  { name: "dim", label: "Dimension", symbol: { text: "d", latex: "d" }, initial: "2" },
  { name: "smoothness", label: "Smoothness", symbol: { text: "n", latex: "n" }, initial: "3" },
  { name: "eps", label: "Squared H¹ error", symbol: { text: "ε", latex: "\\varepsilon" }, initial: "0.01" },
];

const norms = [
  ["H", "Hⁿ"],
  ["sup", "W^{n,inf}"],
] as const;

export const assumptionFields: readonly FormField[] = [
  { name: "norm", label: "Space of the solution", initial: assumptionOptions.norm.default, choices: norms },
  {
    name: "normBound",
    label: "Bound on its norm",
    symbol: { text: "F", latex: "F" },
    whenEmpty: assumptionOptions.normBound.derivedDefault,
  },
  {
    name: "volume",
    label: "Volume",
    symbol: { text: "|Ω|", latex: "|\\Omega|" },
    whenEmpty: assumptionOptions.volume.derivedDefault,
  },
  {
    name: "surface",
    label: "Surface",
    symbol: { text: "|∂Ω|", latex: "|\\partial\\Omega|" },
    whenEmpty: assumptionOptions.surface.derivedDefault,
  },
  {
    name: "dataBound",
    label: "Bound on the data",
    symbol: { text: "B₀", latex: "B_0" },
    whenEmpty: assumptionOptions.dataBound.derivedDefault,
  },
  {
    name: "coercivity",
    label: "Lower bound on w",
    symbol: { text: "c₀", latex: "c_0" },
    whenEmpty: assumptionOptions.coercivity.derivedDefault,
  },
  { name: "failure", label: "Chance of failure", whenEmpty: assumptionOptions.failure.derivedDefault },
  {
    name: "beta",
    label: "Radius exponent",
    symbol: { text: "β", latex: "\\beta" },
    whenEmpty: assumptionOptions.beta.derivedDefault,
  },
  {
    name: "eta",
    label: "Inner radius",
    symbol: { text: "η", latex: "\\eta" },
    whenEmpty: assumptionOptions.eta.derivedDefault,
  },
  {
    name: "mu",
    label: "Loss in the rate",
    symbol: { text: "μ", latex: "\\mu" },
    whenEmpty: assumptionOptions.mu.derivedDefault,
  },
  {
    name: "c",
    label: "Unknown constant",
    symbol: { text: "C", latex: "C" },
    whenEmpty: assumptionOptions.c.derivedDefault,
  },
  {
    name: "cPrime",
    label: "m's constant",
    symbol: { text: "C'", latex: "C'" },
    whenEmpty: LEAST_COVERING,
  },
  {
    name: "cDoublePrime",
    label: "T's constant",
    symbol: { text: "C''", latex: "C''" },
    whenEmpty: LEAST_COVERING,
  },
  { name: "digits", label: "Significant digits", whenEmpty: String(PAGE_DIGITS) },
];

export const diagramFields: readonly FormField[] = [
  {
    name: "order",
    label: "Order of the loss",
    symbol: { text: "k", latex: "k" },
    whenEmpty: String(adviseOptions.order.default),
  },
  { name: "parameters", label: "Parameters", symbol: { text: "W", latex: "W" }, initial: "100" },
  { name: "samples", label: "Samples", symbol: { text: "M", latex: "M" }, initial: "1e7" },
];

export const derivationField: FormField = {
  name: "derive",
  label: "Plan to derive",
  initial: "sharp",
  choices: modeNames.map((mode) => [mode, mode]),
};

export const fields = [...targetFields, ...assumptionFields, ...diagramFields, derivationField];

/** A message calls a field what the page shows above it. The quotes set that apart from the sentence. */
export function labelOf({ label, symbol }: FormField, value?: string): string {
  const name = symbol ? `“${label} ${symbol.text}”` : `“${label}”`;
  return value === undefined ? name : `${name} = ${value}`;
}

export const asLabel: Spelling = (option, value) => {
  const field = fields.find(({ name }) => name === option);
  return labelOf(field ?? { name: option, label: option }, value);
};

/** The fields beside a theorem file. They start with entries that suit the example. */
export const theoremFields: readonly FormField[] = [
  { name: "theoremInputs", label: "Inputs, as NAME=VALUE", initial: "K=10" },
  { name: "theoremEps", label: "Error to reach", symbol: { text: "ε", latex: "\\varepsilon" }, initial: "0.01" },
  { name: "theoremDigits", label: "Significant digits", whenEmpty: String(PAGE_DIGITS) },
];
