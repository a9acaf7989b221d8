// A network as plain data, in the shape of its file.
import type { Activation } from "./activations.js";
import type { Weight } from "./weight.js";

export { exactWeight } from "./weight.js";
export type { Activation, Weight };

/** x -> activation(weights x + biases), with one row of weights for each output. */
export interface Layer {
  readonly weights: readonly (readonly Weight[])[];
  readonly biases: readonly Weight[];
  readonly activation: Activation;
}

/** A chain of layers whose last has one output. */
export interface Subnetwork {
  readonly coefficient: Weight;
  readonly layers: readonly Layer[];
}

/** The sum of coefficient times sub-network (DRM Revisited, Section 2.2). The sub-networks may differ in shape. */
export interface Network {
  readonly subnetworks: readonly Subnetwork[];
  /** Where the network came from, as any JSON. It never changes the function. */
  readonly metadata?: Readonly<Record<string, unknown>>;
}

/** activation(bias + sum of weights[i] * node[sources[i]]). */
export interface Neuron {
  readonly sources: readonly number[];
  readonly weights: readonly Weight[];
  readonly bias: Weight;
  readonly activation: Activation;
}

/** node[sources[0]] * node[sources[1]]. */
export interface ProductNeuron {
  readonly sources: readonly [number, number];
  readonly product: true;
}

export const isProduct = (neuron: Neuron | ProductNeuron): neuron is ProductNeuron => "product" in neuron;

/**
 * A network that is any acyclic graph. Nodes 0 to dimension - 1 are the inputs, neuron i is node dimension + i and
 * reads only earlier nodes, and the last neuron is the output.
 */
export interface NetworkGraph {
  readonly dimension: number;
  readonly neurons: readonly (Neuron | ProductNeuron)[];
}

export type AnyNetwork = Network | NetworkGraph;

export const isGraph = (network: AnyNetwork): network is NetworkGraph => "neurons" in network;

export function inputDimension(network: AnyNetwork): number {
  return isGraph(network) ? network.dimension : network.subnetworks[0].layers[0].weights[0].length;
}
