// The options of `plan`, and which input of a mode's bound each of them supplies.
import { digitsOption } from "../../arithmetic/common-options.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { checkedLater, type OptionsOf, type OptionTable, oneOf, spellingOption, yesOrNo } from "../../core/options.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import * as input from "../drm/chain/inputs.js";
import { printedTheorem } from "../drm/chain/printed-theorem.js";
import { norms } from "../drm/chain/variant.js";
import type { Bound } from "../engine/definition.js";
import { inputOption } from "../input-option.js";
import { modeNames, readModeList } from "./modes.js";

const LEAST_COVERING = "the least that covers the proof";

/** What a plan assumes. */
export const assumptionOptions = {
  mode: {
    read: readModeList,
    placeholder: "modes",
    help: `${modeNames.join(", ")}, or several with commas`,
    derivedDefault: "all that apply",
  },
  norm: {
    read: oneOf(norms),
    placeholder: "norm",
    help: "H or sup: the solution is in H^n or in W^{n,inf}",
    default: "H",
  },
  normBound: inputOption(input.normBound, "F", "bound on that norm over the unit cube"),
  volume: inputOption(input.volume, "om", "bound on the volume of the domain"),
  surface: inputOption(input.surface, "sg", "bound on the area of its boundary"),
  dataBound: inputOption(input.dataBound, "B0"),
  coercivity: inputOption(input.coercivity, "c0"),
  failure: inputOption(input.failure, "p"),
  beta: inputOption(input.radiusExponent, "beta", "the inner radius is eps^-beta"),
  eta: inputOption(
    input.innerRadius,
    "eta",
    phrase`the inner radius itself, in place of ${optionName("beta")}; not for printed`,
  ),
  mu: inputOption(input.rateLoss, "mu", "printed: loss in the approximation rate"),
  c: inputOption(printedTheorem.inputs.C, "C", "printed: the unknown constant assumed in front of every size"),
  cPrime: {
    ...inputOption(printedTheorem.inputs.Cp, "C'", "printed: the constant in the exponent of m"),
    derivedDefault: LEAST_COVERING,
  },
  cDoublePrime: {
    ...inputOption(printedTheorem.inputs.Cpp, "C''", "printed: the constant in the exponent of T"),
    derivedDefault: LEAST_COVERING,
  },
} satisfies OptionTable;

export const planOptions = {
  dim: { ...inputOption(input.dimension, "d"), required: true },
  smoothness: { ...inputOption(input.smoothness, "n", "Sobolev order of the solution, at least 2"), required: true },
  eps: inputOption(input.accuracy, "eps"),
  maxSubnetworks: {
    read: checkedLater<RealInput>(),
    placeholder: "m",
    help: phrase`in place of ${optionName("eps")}: find the least eps within this budget`,
  },
  maxSteps: { read: checkedLater<RealInput>(), placeholder: "T", help: "the same for gradient steps" },
  maxSamples: { read: checkedLater<RealInput>(), placeholder: "Ns", help: "the same for sample points" },
  ...assumptionOptions,
  digits: digitsOption,
  explain: { read: yesOrNo, help: "show every size and assumption, and the derivation step by step" },
  spelling: spellingOption,
} satisfies OptionTable;

/** Give `eps`, or else budgets. */
export type PlanOptions = OptionsOf<typeof planOptions>;

/** The option that supplies each input of a mode's bound. */
export const inputOptions = {
  d: "dim",
  n: "smoothness",
  eps: "eps",
  F: "normBound",
  om: "volume",
  sg: "surface",
  B0: "dataBound",
  c0: "coercivity",
  fail: "failure",
  beta: "beta",
  eta: "eta",
  mu: "mu",
  C: "c",
  Cp: "cPrime",
  Cpp: "cDoublePrime",
} as const;

type PlanInput = keyof typeof inputOptions;

/** The option that caps each size. */
export const budgetOptions = { m: "maxSubnetworks", T: "maxSteps", Ns: "maxSamples" } as const;

export type BudgetedSize = keyof typeof budgetOptions;

/** What a message calls an input of a mode's bound: the option that supplies it. */
export const placeOfInput = (name: string): Place => optionName(inputOptions[name as PlanInput]);

/** The options that `bound` takes, under the names of its inputs. */
export function givenTo(bound: Bound, options: PlanOptions): Record<string, RealInput | undefined> {
  const given: Record<string, RealInput | undefined> = {};
  for (const name in bound.inputs) given[name] = options[inputOptions[name as PlanInput]];
  return given;
}
