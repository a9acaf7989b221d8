// The options of `advise`, and which input of the paper's bounds each of them supplies.
import { digitsOption, wholeNumber } from "../../arithmetic/common-options.js";
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { checkedLater, type OptionsOf, type OptionTable, spellingOption } from "../../core/options.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import { inputOption } from "../input-option.js";
import { classBound, parameterCount, sampleCount } from "./inputs.js";
import { layerInputs } from "./pseudo-dimension.js";

const LARGEST_ORDER = 1_000_000;

/** An array, or a text such as "10,10". */
type NumberList = RealInput | readonly RealInput[];

export const adviseOptions = {
  dim: { read: wholeNumber(1, LARGEST_ORDER), placeholder: "d", help: "dimension of the domain", required: true },
  smoothness: {
    read: wholeNumber(0, LARGEST_ORDER),
    placeholder: "n",
    help: phrase`Sobolev order of the target, above ${optionName("order")}`,
    required: true,
  },
  order: {
    read: wholeNumber(0, LARGEST_ORDER),
    placeholder: "k",
    help: "order of the derivatives in the loss: 0 for L2, 1 for H^1, 2 for a PINN",
    default: 0,
  },
  samples: { ...inputOption(sampleCount, "M"), required: true },
  parameters: inputOption(parameterCount, "W", "number of parameters, above 1"),
  layers: {
    read: checkedLater<NumberList>(),
    placeholder: "widths",
    help: phrase`in place of ${optionName("parameters")}: the hidden widths, as in "10,10"; adds explicit bounds`,
  },
  powers: {
    read: checkedLater<NumberList>(),
    placeholder: "powers",
    help: "for each hidden layer, 1 for ReLU or 2 if it has a ReLU^2 unit",
    derivedDefault: `all ${layerInputs.powers.default}`,
  },
  classBound: inputOption(
    classBound,
    "B",
    phrase`bound on the networks and their derivatives up to ${optionName("order")}`,
  ),
  approximationError: {
    read: checkedLater<RealInput>(),
    placeholder: "eps",
    help: "least W^{k,inf} error of a network with these layers, if known",
  },
  digits: digitsOption,
  spelling: spellingOption,
} satisfies OptionTable;

/** Give `parameters` or `layers`. */
export type AdviseOptions = OptionsOf<typeof adviseOptions>;

/** The option that supplies each input of the paper's bounds. */
export const inputOptions: Readonly<Record<string, keyof AdviseOptions>> = {
  d: "dim",
  n: "smoothness",
  k: "order",
  W: "parameters",
  M: "samples",
  widths: "layers",
  powers: "powers",
  B: "classBound",
  eps: "approximationError",
};

/** What a message calls an input: the option that supplies it. */
export const placeOfInput = (name: string): Place => optionName(inputOptions[name] ?? name);
