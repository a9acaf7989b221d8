// The sub-networks of the lemma in docs/derivations/runnable.md.

import { exactValue } from "../arithmetic/exact/double.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { tanhFixed } from "../arithmetic/intervals/fixed-point.js";
import { upTo } from "../core/arrays.js";
import type { Layer, Network, Weight } from "../network/network.js";
import { complexLegendre, multiDegrees, normalisation } from "./legendre.js";
import { roundWeight } from "./rounding.js";

/** Outputs of the bound runnable/dictionary. */
export type DictionaryShape = Readonly<Record<"d" | "p" | "s" | "tau" | "J" | "q", number>>;

/**
 * On each axis, y_k(x) = middles[k] + the sum over j of weights[k][j] (t_j(x) - t_j(1/2)), where
 * t_j(x) = tanh(slope x + biases[j]). In one dimension these are the sub-networks; otherwise a gate multiplies them.
 */
export interface LegendreDictionary {
  readonly dimension: number;
  readonly degree: number;
  readonly slope: number;
  readonly biases: readonly number[];
  readonly weights: readonly (readonly number[])[];
  readonly middles: readonly number[];
  /** The gate's neurons are tanh(centre + step (+-y_1 +- ...)), and the same with twice the step. */
  readonly gate: { readonly centre: number; readonly step: number };
  /** `scale` weighs the neurons of the single step, and `coarseShare` times it those of the double step. */
  readonly members: readonly { readonly degrees: readonly number[]; readonly scale: number }[];
  readonly coarseShare: number;
}

const BIAS_BITS = 200;
const BIAS_DIGITS = 40;

export function legendreDictionary({ d, p, s, tau, J, q }: DictionaryShape): LegendreDictionary {
  const nodes = Array.from({ length: 2 * J + 1 }, (_, index) => (index - J) * tau);
  const offAxis = nodes.map((node) => complexLegendre(p, node / s, Math.PI / (2 * s)).imaginary);
  const lineScales = Array.from({ length: p + 1 }, (_, k) => (d === 1 ? normalisation([k]) : 1));
  const atZero = complexLegendre(p, 0, 0).real;
  // Where the d-th derivative of tanh is largest in size, and its value there.
  const centre = d === 2 ? Math.atanh(1 / Math.sqrt(3)) : 0;
  const derivative = d === 2 ? -4 / Math.sqrt(27) : -2;
  return {
    dimension: d,
    degree: p,
    slope: 2 * s,
    biases: nodes.map((node) => -s - node),
    weights: lineScales.map((scale, k) => offAxis.map((values) => ((scale * tau) / Math.PI) * values[k])),
    middles: lineScales.map((scale, k) => scale * atZero[k]),
    gate: { centre, step: q },
    members: multiDegrees(d, p).map((degrees) => ({
      degrees,
      scale: (4 * normalisation(degrees)) / (3 * (2 * q) ** d * derivative),
    })),
    coarseShare: -1 / 2 ** (d + 2),
  };
}

/** The constants of each y_k as one bias. Its terms are huge and cancel, so a double would not hold it. */
function collectedBiases({ slope, biases, weights, middles }: LegendreDictionary): Weight[] {
  const unit = Rational.of(1n << BigInt(BIAS_BITS));
  const fixed = (value: number) => exactValue(value).mul(unit).floor();
  const atMiddle = biases.map((bias) => tanhFixed(fixed(slope / 2) + fixed(bias), BIAS_BITS));
  return weights.map((row, k) => {
    const sum = row.reduce((total, weight, j) => total + fixed(weight) * atMiddle[j], 0n) >> BigInt(BIAS_BITS);
    return roundWeight(Rational.of(fixed(middles[k]) - sum, unit.num), BIAS_DIGITS);
  });
}

/** The y_k have a linear layer of their own: merged into the gate's, their weights would be rounded unequally. */
export function dictionaryNetwork(dictionary: LegendreDictionary, coefficients: ArrayLike<number>): Network {
  const { dimension, slope, biases, weights, gate, members, coarseShare } = dictionary;
  const axes = upTo(dimension);
  const first: Layer = {
    weights: axes.flatMap((axis) => biases.map(() => axes.map((other) => (other === axis ? slope : 0)))),
    biases: axes.flatMap(() => biases),
    activation: "tanh",
  };
  const constants = collectedBiases(dictionary);
  const rows = axes.map((axis) =>
    weights.map((row) => axes.flatMap((other) => (other === axis ? row : row.map(() => 0)))),
  );
  const signs = multiDegrees(dimension, 1).map((bits) => bits.map((bit) => 1 - 2 * bit));
  const gates: Layer = {
    weights: [1, 2].flatMap((factor) => signs.map((row) => row.map((sign) => sign * factor * gate.step))),
    biases: [...signs, ...signs].map(() => gate.centre),
    activation: "tanh",
  };
  const subnetworks = members.map(({ degrees, scale }, index) => {
    const factors: Layer = {
      weights: degrees.map((k, axis) => rows[axis][k]),
      biases: degrees.map((k) => constants[k]),
      activation: "linear",
    };
    const outputs = [scale, scale * coarseShare].flatMap((size) =>
      signs.map((row) => row.reduce((a, b) => a * b, size)),
    );
    const product: Layer[] = dimension === 1 ? [] : [gates, { weights: [outputs], biases: [0], activation: "linear" }];
    return { coefficient: coefficients[index], layers: [first, factors, ...product] };
  });
  return { subnetworks };
}
