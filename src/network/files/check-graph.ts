// Checks a network that is given as a graph. Each refusal names the place of the fault.
import { type Place, phrase } from "../../core/phrase.js";
import { isMapping, mismatch, readList, readMapping } from "../../core/structure.js";
import type { AnyNetwork, NetworkGraph, Neuron, ProductNeuron } from "../network.js";
import { isWeight } from "../weight.js";
import { badWeight, checkNetwork, readActivationName, readWeights } from "./read.js";

export const MOST_GRAPH_INPUTS = 100_000;

const isIndexBelow = (value: unknown, end: number): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value < end;

function readSources(place: Place, value: unknown, node: number): number[] {
  if (Array.isArray(value) && value.findIndex((source) => !isIndexBelow(source, node)) < 0) return value;
  throw mismatch(phrase`${place}.sources`, `a list of earlier nodes, from 0 to ${node - 1}`, value);
}

function readProduct(place: Place, value: unknown, node: number): ProductNeuron {
  const neuron = readMapping(place, value, ["sources", "product"]);
  if (neuron.product !== true) throw mismatch(phrase`${place}.product`, "true", neuron.product);
  const sources = readSources(place, neuron.sources, node);
  if (sources.length !== 2) throw mismatch(phrase`${place}.sources`, "a list of two factors", sources);
  return { sources: [sources[0], sources[1]], product: true };
}

function readNeuron(place: Place, value: unknown, node: number): Neuron {
  const {
    sources: listed,
    weights,
    bias,
    activation,
  } = readMapping(place, value, ["sources", "weights", "bias", "activation"]);
  const sources = readSources(place, listed, node);
  if (!isWeight(bias)) throw badWeight(phrase`${place}.bias`, bias);
  const isConstant = sources.length === 0 && Array.isArray(weights) && weights.length === 0;
  return {
    sources,
    weights: isConstant ? [] : readWeights(phrase`${place}.weights`, weights, sources.length, "one for each source"),
    bias,
    activation: readActivationName(phrase`${place}.activation`, activation),
  };
}

function checkGraph(value: unknown, place: Place): NetworkGraph {
  const { dimension, neurons: listed } = readMapping(place, value, ["dimension", "neurons"]);
  if (!isIndexBelow(dimension, MOST_GRAPH_INPUTS + 1) || dimension === 0) {
    throw mismatch(phrase`${place}: dimension`, `a whole number from 1 to ${MOST_GRAPH_INPUTS}`, dimension);
  }
  const neurons = readList(phrase`${place}: neurons`, listed, "neurons").map((given, index) => {
    const read = isMapping(given) && "product" in given ? readProduct : readNeuron;
    return read(phrase`${place}: neurons[${index}]`, given, dimension + index);
  });
  return { dimension, neurons };
}

/** Checks a network given as data: chains of layers, or a graph. */
export function checkAnyNetwork(value: unknown, place: Place = "network"): AnyNetwork {
  return isMapping(value) && "neurons" in value ? checkGraph(value, place) : checkNetwork(value, place);
}
