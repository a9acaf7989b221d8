// Lists the terms that an output reads as the neurons of a graph.
import type { NetworkGraph, Neuron, ProductNeuron } from "../network.js";
import type { Budget } from "./limits.js";
import { type Computed, isConstant, isOfKind, type RealTerm } from "./terms.js";

/** An activation and the sum inside it are one neuron. */
const summed = (term: Computed): RealTerm => (term.kind === "activation" ? term.argument : term);

function operandsOf(term: Computed): readonly RealTerm[] {
  if (term.kind === "coordinate") return [];
  if (term.kind === "product") return term.factors;
  const inner = summed(term);
  if (isConstant(inner)) return [];
  return inner.kind === "sum" ? inner.terms : [inner];
}

/** The terms that the output needs, itself included, each after those that it reads. */
function neededBy(output: Computed, budget: Budget): Computed[] {
  const needed = new Set([output]);
  // A set's loop visits what is added to it meanwhile.
  for (const term of needed) {
    budget.spend("weights", operandsOf(term).length);
    for (const operand of operandsOf(term)) if (!isConstant(operand)) needed.add(operand);
  }
  return [...needed].filter(({ kind }) => kind !== "coordinate").sort((a, b) => a.serial - b.serial);
}

const constantNeuron = (bias: number): Neuron => ({ sources: [], weights: [], bias, activation: "linear" });

export function graphOf(output: RealTerm, dimension: number, budget: Budget): NetworkGraph {
  if (isConstant(output)) return { dimension, neurons: [constantNeuron(output)] };
  if (output.kind === "coordinate") {
    return { dimension, neurons: [{ sources: [output.serial], weights: [1], bias: 0, activation: "linear" }] };
  }
  const neurons: (Neuron | ProductNeuron)[] = [];
  const nodes = new Map<RealTerm, number>();
  const append = (term: RealTerm, neuron: Neuron | ProductNeuron) => {
    nodes.set(term, dimension + neurons.length);
    neurons.push(neuron);
  };
  const nodeOf = (term: RealTerm) => {
    if (isOfKind(term, "coordinate")) return term.serial;
    if (isConstant(term) && !nodes.has(term)) append(term, constantNeuron(term));
    return nodes.get(term) as number;
  };
  const neuronOf = (term: Computed): Neuron | ProductNeuron => {
    const sources = operandsOf(term).map(nodeOf);
    if (term.kind === "product") return { sources: [sources[0], sources[1]], product: true };
    const activation = term.kind === "activation" ? term.activation : "linear";
    const inner = summed(term);
    if (isConstant(inner)) return { ...constantNeuron(inner), activation };
    if (inner.kind === "sum") return { sources, weights: inner.weights, bias: inner.bias, activation };
    return { sources, weights: [1], bias: 0, activation };
  };
  for (const term of neededBy(output, budget)) append(term, neuronOf(term));
  return { dimension, neurons };
}
