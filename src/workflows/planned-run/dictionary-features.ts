// The sub-networks of a Legendre dictionary in float64: the first layer, and then the gates that multiply its outputs.

import type { Features } from "../../constructions/legendre.js";
import type { LegendreDictionary } from "../../constructions/legendre-dictionary.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import { type Lines, openLines } from "./dictionary-lines.js";

/** Every sub-network of a dictionary in float64. Order 0 leaves the gradients empty. */
export interface DictionaryEvaluator {
  readonly size: number;
  readonly dimension: number;
  features(points: Float64Array, order: number): Features & { laplacian: Float64Array };
  dispose(): void;
}

/**
 * Adds one gate of each sub-network. Summed neuron by neuron it would cancel to a share step^d of its terms, so the
 * addition formula does the sum: with S_i = sinh(2 a_i) and C_i = cosh(2 a_i), the sum over the signs of
 * (+-1)(+-1)(+-1) tanh(+-a_1 +- a_2 +- a_3) is -8 S_1 S_2 S_3 / (C_1^2 + C_2^2 + C_3^2 + 2 C_1 C_2 C_3 - 1).
 * In two dimensions a_3 is the gate's centre, and the sum is half of that.
 */
function addGate(
  { dimension, degree, gate, members }: LegendreDictionary,
  { sines, cosines, slopes }: Record<"sines" | "cosines" | "slopes", Float64Array>,
  step: number,
  share: number,
  { value, gradient }: Features,
): void {
  const coordinateCount = sines.length / (degree + 1);
  const count = coordinateCount / dimension;
  const centreSine = Math.sinh(2 * gate.centre);
  const centreCosine = Math.cosh(2 * gate.centre);
  const hasThirdAxis = dimension === 3;
  const withSlopes = gradient.length > 0;
  for (const [index, { degrees, scale }] of members.entries()) {
    const weight = -(2 ** dimension) * share * scale;
    // Where this member's factor along each axis lies, for the current point.
    let i = degrees[0] * coordinateCount;
    let j = degrees[1] * coordinateCount + 1;
    let k = (degrees[2] ?? 0) * coordinateCount + 2;
    for (let at = index * count; at < (index + 1) * count; at++, i += dimension, j += dimension, k += dimension) {
      const s1 = sines[i];
      const s2 = sines[j];
      const s3 = hasThirdAxis ? sines[k] : centreSine;
      const c1 = cosines[i];
      const c2 = cosines[j];
      const c3 = hasThirdAxis ? cosines[k] : centreCosine;
      const inverse = 1 / (c1 * c1 + c2 * c2 + c3 * c3 + 2 * c1 * c2 * c3 - 1);
      const ratio = s1 * s2 * s3 * inverse;
      value[at] += weight * ratio;
      if (!withSlopes) continue;
      const factor = 2 * step * weight * inverse;
      gradient[at * dimension] += factor * slopes[i] * (c1 * s2 * s3 - 2 * ratio * s1 * (c1 + c2 * c3));
      gradient[at * dimension + 1] += factor * slopes[j] * (c2 * s1 * s3 - 2 * ratio * s2 * (c2 + c1 * c3));
      if (hasThirdAxis) gradient[at * 3 + 2] += factor * slopes[k] * (c3 * s1 * s2 - 2 * ratio * s3 * (c3 + c1 * c2));
    }
  }
}

/** The sub-networks in two or three dimensions. It overwrites `values`. */
function products(dictionary: LegendreDictionary, { values, slopes }: Lines, count: number): Features {
  const { dimension, gate, members, coarseShare } = dictionary;
  const value = new Float64Array(members.length * count);
  const features = { value, gradient: new Float64Array(slopes.length > 0 ? value.length * dimension : 0) };
  const sines = values;
  const cosines = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) {
    sines[at] = Math.sinh(2 * gate.step * values[at]);
    cosines[at] = Math.sqrt(1 + sines[at] * sines[at]);
  }
  addGate(dictionary, { sines, cosines, slopes }, gate.step, 1, features);
  // The second gate has twice the step, so the double-angle formulas give its sines and cosines.
  for (let at = 0; at < values.length; at++) {
    const sine = sines[at];
    sines[at] = 2 * sine * cosines[at];
    cosines[at] = 1 + 2 * sine * sine;
  }
  addGate(dictionary, { sines, cosines, slopes }, 2 * gate.step, coarseShare, features);
  return features;
}

export async function openDictionary(dictionary: LegendreDictionary, threads?: number): Promise<DictionaryEvaluator> {
  const { dimension, members } = dictionary;
  const { evaluate, dispose } = await openLines(dictionary, threads);
  return {
    size: members.length,
    dimension,
    dispose,
    features(points, order) {
      const lines = evaluate(points, order > 0);
      const features =
        dimension === 1
          ? { value: lines.values, gradient: lines.slopes }
          : products(dictionary, lines, points.length / dimension);
      return { ...features, laplacian: new Float64Array(0) };
    },
  };
}

/** The sum of the sub-networks, each times its coefficient. */
export function linearCombination(dictionary: DictionaryEvaluator, coefficients: Float64Array): BatchEvaluator {
  function combine(features: Float64Array): Float64Array {
    const sum = new Float64Array(features.length / coefficients.length);
    for (const [k, coefficient] of coefficients.entries()) {
      for (let at = 0; at < sum.length; at++) sum[at] += coefficient * features[k * sum.length + at];
    }
    return sum;
  }
  return (points) => {
    const { value, gradient } = dictionary.features(points, 1);
    return { value: combine(value), gradient: combine(gradient) };
  };
}
