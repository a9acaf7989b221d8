// The explicit bounds of one given network: its pseudo-dimension and its risk.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { InputError } from "../../core/input-error.js";
import type { ValuesOf } from "../../core/options.js";
import { optionName, phrase, spell } from "../../core/phrase.js";
import type { Standing } from "../../core/standing.js";
import { computeBound } from "../engine/evaluate.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { type adviseOptions, placeOfInput } from "./options.js";
import { explicitPseudoDimension } from "./pseudo-dimension.js";
import { networkRisk } from "./risk.js";

/** Expected risk <= errorFactor eps^2 + sampling, where eps is the class's least W^{k,inf} error. */
export interface ExplicitRisk {
  /** "out-of-range" means fewer samples than the pseudo-dimension; there is then no `sampling` or `bound`. */
  readonly status: "informative" | "vacuous" | "out-of-range";
  readonly classBound: Quantity;
  readonly errorFactor: Quantity;
  readonly sampling: Quantity | null;
  /** Null unless it was given. `status` and `informativeFrom` then take it as 0, the most favourable case. */
  readonly approximationError: Quantity | null;
  /** Null without an approximation error. */
  readonly bound: Quantity | null;
  /** The bound that needs no samples. */
  readonly trivial: Quantity;
  /** The least number of samples at which the bound is not vacuous. */
  readonly informativeFrom: Quantity;
  readonly standing: Standing;
  readonly notes: readonly string[];
}

export interface NetworkAssessment {
  readonly network: { readonly layers: number[]; readonly powers: number[]; readonly parameters: number };
  /** The tight upper bound, for the network, each first derivative and the Laplacian. */
  readonly pseudoDimension: number;
  readonly closedPseudoDimension: number;
  readonly risk: ExplicitRisk;
}

const FLAT_LAPLACIAN = phrase`These layers are piecewise linear, with Laplacian 0 between their kinks. For a loss of order 2, add ReLU^2 layers (${optionName("powers")}).`;

function countsOf(layerInputs: GivenInputs) {
  const { inputs, outputs } = computeBound(explicitPseudoDimension, layerInputs, { placeOf: placeOfInput });
  if (!Number.isSafeInteger(Number(outputs.closed.value))) {
    throw new InputError(
      phrase`${optionName("layers")} must give a pseudo-dimension below 2^53, got ${outputs.closed.value}. bound dow/risk has no such limit.`,
    );
  }
  const [, layers, powers] = inputs.map(({ value }) => value.value.split(",").map(Number));
  return {
    network: { layers, powers: layers.map((_, index) => powers[index] ?? 1), parameters: Number(outputs.W.value) },
    pseudoDimension: Number(outputs.tight.value),
    closedPseudoDimension: Number(outputs.closed.value),
  };
}

function statusOf(vacuous: boolean | undefined): ExplicitRisk["status"] {
  if (vacuous === undefined) return "out-of-range";
  return vacuous ? "vacuous" : "informative";
}

/** The explicit bounds of the network that the options describe, if they describe one. */
export function assessNetwork(options: ValuesOf<typeof adviseOptions>): NetworkAssessment | undefined {
  const { dim: d, order: k, samples: M, layers: widths, powers, classBound: B, approximationError: eps } = options;
  if (widths === undefined) {
    const stray = Object.entries({ powers, B, eps }).find(([, given]) => given !== undefined);
    if (stray) throw new InputError(phrase`${placeOfInput(stray[0])} needs ${optionName("layers")}.`);
    return undefined;
  }
  const counts = countsOf({ d, widths, powers });
  const { outputs, vacuous, standing, notes } = computeBound(
    networkRisk,
    { d, widths, powers, k, M, B, eps: eps ?? 0 },
    { digits: options.digits, placeOf: placeOfInput, outputs: [...networkRisk.outputs, "factor", "B", "eps"] },
  );
  const isLaplacianFlat = k === 2 && !counts.network.powers.includes(2);
  const risk: ExplicitRisk = {
    status: statusOf(vacuous),
    classBound: outputs.B,
    errorFactor: outputs.factor,
    sampling: outputs.sampling ?? null,
    approximationError: eps === undefined ? null : outputs.eps,
    bound: eps === undefined ? null : (outputs.bound ?? null),
    trivial: outputs.trivial,
    informativeFrom: outputs.M0,
    standing,
    notes: isLaplacianFlat ? [...notes, spell(FLAT_LAPLACIAN, options.spelling)] : notes,
  };
  return { ...counts, risk };
}
