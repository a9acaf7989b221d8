// The sub-networks with the proved kernel for tanh, and bounds on their sizes and on the rounding of their values.
import { cos, KERNEL_ERROR, tanh } from "../../../arithmetic/strips/kernels.js";
import { raised } from "../../../certify/h1/polynomials/rounding.js";
import { upTo } from "../../../core/arrays.js";
import type { Network } from "../../../network/network.js";
import type { Rows } from "../rows.js";
import { lengthAbove, roundings } from "./matrices.js";

interface Neuron {
  readonly weights: readonly number[];
  readonly bias: number;
  readonly isTanh: boolean;
}

/** A sub-network's layers. The last has one neuron. */
export type Chain = readonly (readonly Neuron[])[];

export function chainsOf({ subnetworks }: Network): Chain[] {
  return subnetworks.map(({ layers }) =>
    layers.map(({ weights, biases, activation }) =>
      weights.map((row, at) => ({ weights: row.map(Number), bias: Number(biases[at]), isTanh: activation === "tanh" })),
    ),
  );
}

function outputOf<Value>(
  chain: Chain,
  inputs: readonly Value[],
  apply: (neuron: Neuron, inputs: readonly Value[]) => Value,
) {
  return chain.reduce((values, layer) => layer.map((neuron) => apply(neuron, values)), inputs)[0];
}

/** A `stacked` row for each sub-network, at the points with these coordinates. */
export function rowsAt(chains: readonly Chain[], coordinates: Rows): Rows {
  const count = coordinates[0].length;
  const length = (coordinates.length + 1) * count;
  const inputs = coordinates.map((values, axis) => {
    const row = new Float64Array(length).fill(1, (axis + 1) * count, (axis + 2) * count);
    row.set(values);
    return row;
  });
  function apply({ weights, bias, isTanh }: Neuron, sources: Rows): Float64Array {
    const row = new Float64Array(length).fill(bias, 0, count);
    for (const [index, source] of sources.entries()) {
      const weight = weights[index];
      for (let at = 0; at < length; at++) row[at] += weight * source[at];
    }
    if (!isTanh) return row;
    for (let node = 0; node < count; node++) {
      const value = tanh(row[node]);
      row[node] = value;
      for (let at = node + count; at < length; at += count) row[at] *= 1 - value * value;
    }
    return row;
  }
  return chains.map((chain) => outputOf(chain, inputs, apply));
}

function weightedSum<Key extends string>(
  { weights }: Neuron,
  inputs: readonly Record<Key, number>[],
  key: Key,
): number {
  let sum = 0;
  for (let at = 0; at < weights.length; at++) sum += Math.abs(weights[at]) * inputs[at][key];
  return raised(sum);
}

/** Bounds on the size of a complex value, and on that of its imaginary part. */
export type ComplexSize = Readonly<Record<"size" | "height", number>>;
/** `slope` bounds the length of the gradient. */
type Sizes = ComplexSize & { readonly slope: number };

/** Below pi/2, where tanh has its poles. */
const MOST_HEIGHT = 1.55;

/** Up to a height Y, tanh is at most 1/cos Y, its imaginary part at most tan Y, and its slope at most 1/cos^2 Y. */
function complexSizes(neuron: Neuron, inputs: readonly Sizes[]): Sizes {
  const height = weightedSum(neuron, inputs, "height");
  const slope = weightedSum(neuron, inputs, "slope");
  if (!neuron.isTanh)
    return { size: raised(weightedSum(neuron, inputs, "size") + Math.abs(neuron.bias)), height, slope };
  const secant = height <= MOST_HEIGHT ? raised(1 / cos(height)) : Infinity;
  return { size: secant, height: raised(height * secant), slope: raised(slope * secant * secant) };
}

/** Bounds the length of all the values and gradients together, at complex points. Infinity if they may not be analytic. */
export function featureSize(chains: readonly Chain[], coordinates: readonly ComplexSize[]): number {
  const inputs = coordinates.map(({ size, height }) => ({ size, height, slope: 1 }));
  const outputs = chains.map((chain) => outputOf(chain, inputs, complexSizes));
  return lengthAbove(Float64Array.from(outputs.flatMap(({ size, slope }) => [size, slope])));
}

/** `size` and `slope` bound both the true numbers and the computed ones. */
type Rounding = Readonly<Record<"size" | "error" | "slope" | "slopeError", number>>;

function roundingOf(neuron: Neuron, inputs: readonly Rounding[]): Rounding {
  const share = roundings(inputs.length + 1);
  const size = raised(weightedSum(neuron, inputs, "size") + Math.abs(neuron.bias));
  const slope = weightedSum(neuron, inputs, "slope");
  const error = raised(weightedSum(neuron, inputs, "error") + share * size);
  const slopeError = raised(weightedSum(neuron, inputs, "slopeError") + share * slope);
  if (!neuron.isTanh) return { size, error, slope, slopeError };
  const tanhError = raised(error + 2 * KERNEL_ERROR);
  const factorError = 3 * tanhError + roundings(3);
  return {
    size: raised(1),
    error: tanhError,
    slope: raised(slope),
    slopeError: raised(slopeError + factorError * slope),
  };
}

/** Bounds on the length of what `rowsAt` gives at one point, and on that of its error. */
export function featureRounding(chains: readonly Chain[], dimension: number, reach: number, error: number) {
  const inputs = upTo(dimension).map(() => ({ size: raised(reach + error), error, slope: 1, slopeError: 0 }));
  const outputs = chains.map((chain) => outputOf(chain, inputs, roundingOf));
  return {
    size: lengthAbove(Float64Array.from(outputs.flatMap(({ size, slope }) => [size, slope]))),
    error: lengthAbove(Float64Array.from(outputs.flatMap(({ error, slopeError }) => [error, slopeError]))),
  };
}
