// Rounds a blueprint to a network and certifies it, with a finer blueprint each time that the error is too large.
import { toDouble } from "../arithmetic/exact/double.js";
import type { Rational } from "../arithmetic/exact/rational.js";
import { certify } from "../certify/network-error/certify.js";
import { InputError } from "../core/input-error.js";
import { readOptions } from "../core/options.js";
import { optionName, phrase } from "../core/phrase.js";
import type { Standing } from "../core/standing.js";
import { PROMISED_ROUNDING, precisionNeeded } from "../network/evaluation/precision.js";
import { exactWeight, inputDimension, type Network } from "../network/network.js";
import { sizesOf } from "../network/sizes.js";
import type {
  AnalyticBound,
  Blueprint,
  ConstructionChoices,
  ErrorEnclosure,
  OnShareDone,
  Sizes,
  Variant,
} from "./blueprint.js";
import { type ConstructionKind, firstBlueprint, readKind } from "./kinds.js";
import { type ConstructOptions, constructOptions } from "./options.js";
import { exact, quantityOf, rounded } from "./promises.js";
import { roundNetwork } from "./rounding.js";

const MOST_ATTEMPTS = 7;
/** float64 is enough if its rounding stays below a tenth of eps, and well below what evaluation in float64 accepts. */
const allowedRounding = (eps: Rational) => Math.min(toDouble(eps) / 10, PROMISED_ROUNDING);

export interface Construction {
  readonly kind: ConstructionKind;
  readonly variant: Variant;
  /** The function and the domain, as `certify` takes them. */
  readonly target: string;
  readonly box: readonly (readonly [string, string])[];
  readonly eps: string;
  /** Whether `error.upper` is at most eps. */
  readonly met: boolean;
  /** The W^{1,inf} error of `network`, rounded weights and all. */
  readonly error: ErrorEnclosure & { readonly standing: Standing };
  readonly bound: AnalyticBound;
  readonly sizes: Sizes;
  readonly promised: Sizes;
  readonly choices: ConstructionChoices;
  /** If float64 is not enough, the weights are decimals of `digits` significant digits. */
  readonly float64: { readonly enough: boolean; readonly digits?: number };
  readonly network: Network;
}

function boxOf({ interval: [from, to] }: Blueprint, network: Network): [string, string][] {
  return Array.from({ length: inputDimension(network) }, () => [`${from}`, `${to}`]);
}

function enclose(blueprint: Blueprint, network: Network, onProgress?: OnShareDone) {
  if (blueprint.encloseInParts) return { ...blueprint.encloseInParts(network, onProgress), reached: true };
  const tolerance = blueprint.tolerance && rounded(blueprint.tolerance, "down");
  const { error, reached } = certify(network, { target: blueprint.target, box: boxOf(blueprint, network), tolerance });
  return { ...error, reached };
}

/** In doubles if float64 can evaluate the network, and otherwise in decimals. */
function roundedNetwork(
  { terms, digits, interval }: Blueprint,
  eps: Rational,
): Pick<Construction, "network" | "float64"> {
  const network = roundNetwork(terms, "float64");
  const side = [toDouble(interval[0], "down"), toDouble(interval[1], "up")] as const;
  const allowed = allowedRounding(eps);
  const box = new Array(inputDimension(network)).fill(side);
  // This test is a quick one, and it keeps out weights that overflow.
  const hasModerateWeights = Number(sizesOf(network).largestWeight) * Number.EPSILON <= 2 * allowed;
  if (hasModerateWeights && precisionNeeded(network, box, allowed).float64Suffices) {
    return { network, float64: { enough: true } };
  }
  return { network: roundNetwork(terms, digits), float64: { enough: false, digits } };
}

/**
 * Builds a network of DRM Revisited's Appendix A whose W^{1,inf} error is at most eps, and certifies it:
 * `construct("product", { dim: 8, eps: "1e-12" })`.
 */
export function construct(name: string, options: ConstructOptions): Construction {
  const kind = readKind(name);
  const values = readOptions(constructOptions, options);
  const { variant, eps } = values;
  let blueprint = firstBlueprint(kind, values);
  for (let attempt = 1; ; attempt++) {
    const { network, float64 } = roundedNetwork(blueprint, eps);
    const dimension = inputDimension(network);
    if (values.plot && dimension > 2) {
      throw new InputError(phrase`${optionName("plot")} needs a network of one or two inputs, got ${dimension}.`);
    }
    if (blueprint.onlyForFloat64 && !float64.enough) {
      blueprint = blueprint.finer(eps);
      continue;
    }
    const { lower, upper, reached } = enclose(blueprint, network, values.onProgress);
    const met = exact(upper).compare(eps) <= 0;
    // If the certificate itself fell short, a finer network would fare no better.
    if (!met && reached && attempt < MOST_ATTEMPTS) {
      blueprint = blueprint.finer(exact(upper));
      continue;
    }
    const { target, bound, promised, choices } = blueprint;
    const { subnetworks, width, depth, largestWeight } = sizesOf(network);
    const request = { kind, variant, target, box: boxOf(blueprint, network), eps: rounded(eps, "up", 20) };
    return {
      ...request,
      met,
      error: { lower, upper, standing: "enclosed" },
      bound,
      sizes: { subnetworks, width, depth, largestWeight: quantityOf(exactWeight(largestWeight)) },
      promised,
      choices,
      float64,
      network: { ...network, metadata: { construction: request } },
    };
  }
}
