// Recognises a graph that is a plain chain of layers.
import { upTo } from "../core/arrays.js";
import { InputError } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import {
  type AnyNetwork,
  isGraph,
  isProduct,
  type Layer,
  type Network,
  type NetworkGraph,
  type Neuron,
} from "./network.js";

const areEqual = (a: readonly number[], b: readonly number[]) =>
  a.length === b.length && a.every((node, index) => node === b[index]);

const NOT_DENSE =
  "not every neuron reads exactly the layer before it, as happens with a skip connection, a scaling or joined features";

/** The graph's layers, found from the output back, or why it has none. */
function layersOf({ dimension, neurons }: NetworkGraph): Layer[] | string {
  if (neurons.some(isProduct)) return "it multiplies or divides one quantity by another";
  const inputs = upTo(dimension);
  const layers: Layer[] = [];
  let nodes: readonly number[] = [dimension + neurons.length - 1];
  while (!areEqual(nodes, inputs)) {
    if (nodes.length === 0 || nodes.some((node) => node < dimension)) return NOT_DENSE;
    // A neuron that is read many times would be copied as often, and a small graph could give a vast layer.
    if (new Set(nodes).size < nodes.length) return "a neuron reads another more than once";
    const layer = nodes.map((node) => neurons[node - dimension] as Neuron);
    const { sources, activation } = layer[0];
    if (!layer.every((neuron) => areEqual(neuron.sources, sources))) return NOT_DENSE;
    if (!layer.every((neuron) => neuron.activation === activation)) return "one of its layers mixes activations";
    layers.push({ weights: layer.map(({ weights }) => weights), biases: layer.map(({ bias }) => bias), activation });
    nodes = sources;
  }
  return layers.reverse();
}

const withOneChain = (layers: Layer[]): Network => ({ subnetworks: [{ coefficient: 1, layers }] });

/** The graph as a chain of layers if it is one, since more can be done with those. */
export function chainIfPlain(graph: NetworkGraph): AnyNetwork {
  const layers = layersOf(graph);
  return typeof layers === "string" ? graph : withOneChain(layers);
}

/** The network as chains of layers, or a refusal that says what needs them and why it is none. */
export function requireChains(network: AnyNetwork, place: Place): Network {
  if (!isGraph(network)) return network;
  const layers = layersOf(network);
  if (typeof layers !== "string") return withOneChain(layers);
  throw new InputError(phrase`${place} needs a plain chain of layers, and this network is none: ${layers}.`);
}
