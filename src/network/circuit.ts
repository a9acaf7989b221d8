// The form in which a network is evaluated: a list of neurons, each reading earlier ones.
import { upTo } from "../core/arrays.js";
import {
  type Activation,
  type AnyNetwork,
  inputDimension,
  isGraph,
  isProduct,
  type Layer,
  type Network,
  type NetworkGraph,
  type Neuron,
  type ProductNeuron,
} from "./network.js";
import { isZeroWeight, type Weight } from "./weight.js";

/** A graph in which no weight is zero, and every neuron but the last is read. `circuitOf` makes one. */
export type Circuit = NetworkGraph;

/** The neurons that have weights and an activation, which is all but the products. */
export const weightedNeurons = ({ neurons }: Circuit): Neuron[] =>
  neurons.filter((neuron): neuron is Neuron => !isProduct(neuron));

/** For each layer, which of its outputs reach the sub-network's output through non-zero weights. */
function usedOutputs(layers: readonly Layer[]): boolean[][] {
  const used = layers.map(({ biases }, index) => biases.map(() => index === layers.length - 1));
  for (let index = layers.length - 1; index > 0; index--) {
    for (const [output, row] of layers[index].weights.entries()) {
      if (!used[index][output]) continue;
      for (let input = 0; input < row.length; input++) used[index - 1][input] ||= !isZeroWeight(row[input]);
    }
  }
  return used;
}

function neuronOf(nodes: readonly number[], row: readonly Weight[], bias: Weight, activation: Activation): Neuron {
  if (!row.some(isZeroWeight)) return { sources: nodes, weights: row, bias, activation };
  const sources = nodes.filter((_, input) => !isZeroWeight(row[input]));
  return { sources, weights: row.filter((weight) => !isZeroWeight(weight)), bias, activation };
}

/** Equal neurons have equal fingerprints. */
function fingerprint(neuron: Neuron | ProductNeuron): number {
  if (isProduct(neuron)) return neuron.sources[0] + Math.PI * neuron.sources[1];
  const { sources, weights, bias } = neuron;
  let sum = Number(bias);
  for (let term = 0; term < sources.length; term++) sum += Number(weights[term]) * Math.sqrt(sources[term] + Math.E);
  return sum;
}

/** A list of neurons that holds equal ones once. */
class DistinctNeurons {
  readonly neurons: (Neuron | ProductNeuron)[] = [];
  /** Writing a neuron as text is slow, so a fingerprint holds a bare node until a second neuron shares it. */
  private readonly byFingerprint = new Map<number, number | Map<string, number>>();

  constructor(private readonly dimension: number) {}

  /** The node of this neuron, which is appended unless an equal one is there. */
  nodeOf(neuron: Neuron | ProductNeuron): number {
    const key = fingerprint(neuron);
    let nodes = this.byFingerprint.get(key);
    if (nodes === undefined) {
      const node = this.append(neuron);
      this.byFingerprint.set(key, node);
      return node;
    }
    if (typeof nodes === "number") {
      nodes = new Map([[JSON.stringify(this.neurons[nodes - this.dimension]), nodes]]);
      this.byFingerprint.set(key, nodes);
    }
    const text = JSON.stringify(neuron);
    const node = nodes.get(text) ?? this.append(neuron);
    nodes.set(text, node);
    return node;
  }

  private append(neuron: Neuron | ProductNeuron): number {
    this.neurons.push(neuron);
    return this.dimension + this.neurons.length - 1;
  }
}

/** In place of the node of a neuron that is left out. Only zero weights refer to it. */
const UNUSED = -1;

function circuitOfChains(network: Network): Circuit {
  const dimension = inputDimension(network);
  const inputs = upTo(dimension);
  const distinct = new DistinctNeurons(dimension);
  const terms = network.subnetworks.filter(({ coefficient }) => !isZeroWeight(coefficient));
  const sources = terms.map(({ layers }) => {
    const used = usedOutputs(layers);
    let nodes = inputs;
    for (const [index, { weights, biases, activation }] of layers.entries()) {
      const below = nodes;
      nodes = weights.map((row, output) =>
        used[index][output] ? distinct.nodeOf(neuronOf(below, row, biases[output], activation)) : UNUSED,
      );
    }
    return nodes[0];
  });
  const weights = terms.map(({ coefficient }) => coefficient);
  const output: Neuron = { sources, weights, bias: 0, activation: "linear" };
  return { dimension, neurons: [...distinct.neurons, output] };
}

/** For each node, whether it reaches the output through non-zero weights. */
function usedNodes({ dimension, neurons }: NetworkGraph): boolean[] {
  const used = new Array<boolean>(dimension + neurons.length).fill(false);
  used[used.length - 1] = true;
  for (let index = neurons.length - 1; index >= 0; index--) {
    const neuron = neurons[index];
    if (!used[dimension + index]) continue;
    for (const [term, source] of neuron.sources.entries()) {
      used[source] ||= isProduct(neuron) || !isZeroWeight(neuron.weights[term]);
    }
  }
  return used;
}

function circuitOfGraph(graph: NetworkGraph): Circuit {
  const { dimension, neurons } = graph;
  const used = usedNodes(graph);
  const distinct = new DistinctNeurons(dimension);
  const nodes = upTo(dimension);
  const renumbered = (neuron: Neuron | ProductNeuron): Neuron | ProductNeuron => {
    const sources = neuron.sources.map((source) => nodes[source]);
    if (isProduct(neuron)) return { sources: [sources[0], sources[1]], product: true };
    return neuronOf(sources, neuron.weights, neuron.bias, neuron.activation);
  };
  for (const neuron of neurons) nodes.push(used[nodes.length] ? distinct.nodeOf(renumbered(neuron)) : UNUSED);
  // The output reads every used neuron, directly or not, so it equals none of them and stays last.
  return { dimension, neurons: distinct.neurons };
}

/**
 * The same function with no zero weight and no unused neuron, and with equal neurons held once: constructed networks
 * are mostly padding, and their sub-networks share bumps.
 */
export function circuitOf(network: AnyNetwork): Circuit {
  return isGraph(network) ? circuitOfGraph(network) : circuitOfChains(network);
}
