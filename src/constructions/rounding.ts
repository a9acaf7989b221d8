// Rounds exact weights to doubles or decimals.
import { toDouble } from "../arithmetic/exact/double.js";
import type { Rational } from "../arithmetic/exact/rational.js";
import { intervals } from "../arithmetic/intervals/interval-arithmetic.js";
import type { Layer, Network, Weight } from "../network/network.js";
import type { Affine, Chain } from "./algebra.js";

/** A sub-network before rounding. */
export interface WeightedChain {
  readonly coefficient: Rational;
  readonly chain: Chain;
}

/** Doubles, or decimals of so many significant digits. */
type WeightFormat = "float64" | number;

export function roundWeight(value: Rational, format: WeightFormat): Weight {
  if (format === "float64" || value.sign() === 0) return toDouble(value);
  // Toward zero, so that rounding never lifts a weight above a bound on it.
  const { lo, hi } = intervals(format).fromRational(value);
  return (value.sign() > 0 ? lo : hi).toString();
}

/** The coefficients 0, 1 and -1 stay plain numbers in every format. */
function roundCoefficient(value: Rational, format: WeightFormat): Weight {
  const isPlain = value.isInteger() && value.abs().num <= 1n;
  return isPlain ? Number(value.num) : roundWeight(value, format);
}

/** The network that a file can hold. Layers that are one object stay so. */
export function roundNetwork(terms: readonly WeightedChain[], format: WeightFormat): Network {
  const layers = new Map<Affine, Layer>();
  const round = (row: readonly Rational[]) => row.map((value) => roundWeight(value, format));
  const layerOf = (map: Affine, index: number, chain: Chain): Layer => {
    const activation = index === chain.length - 1 ? "linear" : "tanh";
    const layer = layers.get(map) ?? { weights: map.weights.map(round), biases: round(map.biases), activation };
    layers.set(map, layer);
    return layer;
  };
  return {
    subnetworks: terms.map(({ coefficient, chain }) => ({
      coefficient: roundCoefficient(coefficient, format),
      layers: chain.map(layerOf),
    })),
  };
}
