import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { flagOf } from "../../core/wording.js";

/** The flags of `ritzbound advise`, in camelCase. Give `parameters` or `layers`. */
export interface AdviseOptions {
  readonly dim: RealInput;
  readonly smoothness: RealInput;
  /** Order of the derivatives in the loss; 0 by default. */
  readonly order?: RealInput;
  readonly parameters?: RealInput;
  readonly samples: RealInput;
  /** Widths of the hidden layers: an array, or a text such as "10,10". */
  readonly layers?: RealInput | readonly RealInput[];
  /** For each hidden layer, 2 if it has a ReLU^2 unit; 1 by default. */
  readonly powers?: RealInput | readonly RealInput[];
  /** Bound on the networks and their derivatives up to the loss's order; 1 by default. */
  readonly classBound?: RealInput;
  /** The least W^{k,inf} error of a network with these layers, if it is known. */
  readonly approximationError?: RealInput;
  readonly digits?: RealInput;
}

/** The option that supplies each input of the paper's bounds. */
export const inputOptions: Readonly<Record<string, keyof AdviseOptions>> = {
  ...{ d: "dim", n: "smoothness", k: "order", W: "parameters", M: "samples" },
  ...{ widths: "layers", powers: "powers", B: "classBound", eps: "approximationError" },
};

export const optionNames: readonly string[] = [...Object.values(inputOptions), "digits"];

export const flagOfInput = (input: string) => flagOf(inputOptions[input] ?? input);
