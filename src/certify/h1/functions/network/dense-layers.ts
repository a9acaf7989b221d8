// A circuit as matrix products: neurons that read the same nodes form one layer.
import type { Matrix } from "../../../../kernels/linear/row-combinations.js";
import type { Circuit } from "../../../../network/circuit.js";
import { UNIT_ROUNDOFF } from "../../../../network/evaluation/rounding.js";
import { isProduct, type Neuron } from "../../../../network/network.js";

/** Its entries and biases are the doubles nearest to the weights. */
export interface DenseLayer extends Matrix {
  readonly sources: readonly number[];
  readonly targets: readonly number[];
  readonly neurons: readonly Neuron[];
  readonly biases: Float64Array;
}

export interface ProductLayer {
  readonly sources: readonly [number, number];
  readonly target: number;
}

export type CircuitLayer = DenseLayer | ProductLayer;

/**
 * Bounds give up on a quantity past `LARGEST_SIZE`, and add `UNDERFLOW` to every error. That covers all underflow, of
 * weights too, since each one loses under 1e-323 and is multiplied by at most one such quantity before it is covered.
 */
export const LARGEST_SIZE = 1e100;
export const UNDERFLOW = 1e-150;

/**
 * The error of a sum of this many products and a bias, as a share of the sum of their sizes (Higham, 2002, Section 3.1).
 * It allows for the rounding of the weights, and for two more roundings of each term.
 */
export const sumRounding = (terms: number): number => 1.001 * (terms + 4) * UNIT_ROUNDOFF;

function denseLayer(targets: readonly number[], neurons: readonly Neuron[]): DenseLayer {
  const { sources } = neurons[0];
  const entries = new Float64Array(neurons.length * sources.length);
  for (const [row, { weights }] of neurons.entries()) entries.set(weights.map(Number), row * sources.length);
  const biases = Float64Array.from(neurons, ({ bias }) => Number(bias));
  return { rows: neurons.length, columns: sources.length, entries, sources, targets, neurons, biases };
}

/** Each layer stands where its first neuron did, so it reads only earlier layers. */
export function layersOf({ dimension, neurons }: Circuit): CircuitLayer[] {
  const groups = new Map<string | number, number[]>();
  for (const [index, neuron] of neurons.entries()) {
    const key = isProduct(neuron) ? index : neuron.sources.join();
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(index);
  }
  return [...groups.values()].map((group) => {
    const first = neurons[group[0]];
    const targets = group.map((index) => dimension + index);
    if (isProduct(first)) return { sources: first.sources, target: targets[0] };
    return denseLayer(
      targets,
      group.map((index) => neurons[index] as Neuron),
    );
  });
}
