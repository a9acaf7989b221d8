// The form in which a network is evaluated: a list of neurons, each reading earlier ones.
import { upTo } from "../core/arrays.js";
import { type Activation, inputDimension, type Layer, type Network } from "./network.js";
import { isZeroWeight, type Weight } from "./weight.js";

/** activation(bias + sum of weights[i] * node[sources[i]]), where no weight is zero. */
export interface Neuron {
  readonly sources: readonly number[];
  readonly weights: readonly Weight[];
  readonly bias: Weight;
  readonly activation: Activation;
}

/**
 * A network as a list of neurons. Nodes 0 to dimension - 1 are the inputs, neuron i is node dimension + i and reads
 * only earlier nodes, and the last neuron is the output.
 */
export interface Circuit {
  readonly dimension: number;
  readonly neurons: readonly Neuron[];
}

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
function fingerprint({ sources, weights, bias }: Neuron): number {
  let sum = Number(bias);
  for (let term = 0; term < sources.length; term++) sum += Number(weights[term]) * Math.sqrt(sources[term] + Math.E);
  return sum;
}

/** A list of neurons that holds equal ones once. */
class DistinctNeurons {
  readonly neurons: Neuron[] = [];
  /** Writing a neuron as text is slow, so a fingerprint holds a bare node until a second neuron shares it. */
  private readonly byFingerprint = new Map<number, number | Map<string, number>>();

  constructor(private readonly dimension: number) {}

  /** The node of this neuron, which is appended unless an equal one is there. */
  nodeOf(neuron: Neuron): number {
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

  private append(neuron: Neuron): number {
    this.neurons.push(neuron);
    return this.dimension + this.neurons.length - 1;
  }
}

/** In place of the node of a neuron that is left out. Only zero weights refer to it. */
const UNUSED = -1;

/**
 * The same function with no zero weight and no unused neuron, and with equal neurons held once: constructed networks
 * are mostly padding, and their sub-networks share bumps.
 */
export function circuitOf(network: Network): Circuit {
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
