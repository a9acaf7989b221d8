// A sub-network with one hidden neuron ends in a neuron that only copies it, so half of a fitted network does nothing.
import { upTo } from "../../../../core/arrays.js";
import type { Circuit } from "../../../../network/circuit.js";
import { isProduct, type Neuron, type ProductNeuron } from "../../../../network/network.js";

function isCopy(neuron: Neuron | ProductNeuron): boolean {
  if (isProduct(neuron) || neuron.activation !== "linear") return false;
  return neuron.weights.length === 1 && neuron.weights[0] === 1 && neuron.bias === 0;
}

/** The same function, in which whatever read a copy reads the original. The output stays last. */
export function withoutCopies({ dimension, neurons }: Circuit): Circuit {
  const nodes = upTo(dimension);
  const kept: (Neuron | ProductNeuron)[] = [];
  for (const [index, neuron] of neurons.entries()) {
    const sources = neuron.sources.map((source) => nodes[source]);
    if (isCopy(neuron) && index < neurons.length - 1) {
      nodes.push(sources[0]);
      continue;
    }
    nodes.push(dimension + kept.length);
    kept.push(isProduct(neuron) ? { ...neuron, sources: [sources[0], sources[1]] } : { ...neuron, sources });
  }
  return { dimension, neurons: kept };
}
