// The one forward pass. Its arithmetic decides what it computes: values, derivatives, enclosures or error bounds.
import type { Arithmetic } from "../arithmetic/arithmetic.js";
import { InputError } from "../core/input-error.js";
import { type Activation, activationTable } from "./activations.js";
import { type Circuit, circuitOf } from "./circuit.js";
import { type AnyNetwork, isProduct } from "./network.js";
import { type ElementaryFunction, missingFunction, type NeuronArithmetic } from "./neuron-arithmetic.js";
import { Temporaries } from "./temporaries.js";
import { exactWeight, type Weight } from "./weight.js";

type PointFunction<T> = (point: readonly T[]) => T;

/**
 * The forward pass, with the caller's own function for each activation, which must release its argument, and for the
 * product neurons, which must not.
 */
export function compileWithActivations<T>(
  { dimension, neurons }: Circuit,
  arithmetic: NeuronArithmetic<T>,
  prepare: (activation: Activation) => (z: T) => T,
  multiply: (factors: readonly T[]) => T = ([a, b]) => arithmetic.mul(a, b),
): PointFunction<T> {
  const prepared = new Map<Activation, (z: T) => T>();
  const lastReader = new Int32Array(dimension + neurons.length);
  const steps = neurons.map((neuron, index) => {
    const { sources } = neuron;
    for (const node of sources) lastReader[node] = index;
    if (isProduct(neuron)) return { sources, combine: multiply, activate: (product: T) => product };
    const { weights, bias, activation } = neuron;
    const activate = prepared.get(activation) ?? prepare(activation);
    prepared.set(activation, activate);
    return { sources, combine: arithmetic.linearCombination(weights, bias), activate };
  });
  const lastReadBy = neurons.map((): number[] => []);
  for (let node = dimension; node < lastReader.length - 1; node++) lastReadBy[lastReader[node]].push(node);

  return (point) => {
    if (point.length !== dimension) {
      throw new InputError(`the network takes ${dimension} coordinates, got a point with ${point.length}.`);
    }
    const nodes: (T | undefined)[] = [...point];
    for (let index = 0; index < steps.length; index++) {
      const { sources, combine, activate } = steps[index];
      nodes.push(activate(combine(sources.map((node) => nodes[node] as T))));
      for (const node of lastReadBy[index]) {
        arithmetic.release?.(nodes[node] as T);
        // Otherwise a deep network keeps a Taylor model alive for every neuron.
        nodes[node] = undefined;
      }
    }
    return nodes[nodes.length - 1] as T;
  };
}

/** The circuit's output as a function of its inputs. */
export function compileCircuit<T>(circuit: Circuit, arithmetic: NeuronArithmetic<T>): PointFunction<T> {
  const temporaries = new Temporaries(arithmetic);
  return compileWithActivations(circuit, arithmetic, (activation) => {
    const definition = activationTable[activation];
    if (!arithmetic.release) return definition.value(arithmetic);
    const valueAt = definition.value(temporaries.collecting(arithmetic));
    return (z) => {
      const value = valueAt(temporaries.add(z));
      temporaries.releaseExcept(value);
      return value;
    };
  });
}

/** What `compileNetwork` needs. Every `Arithmetic` has it. The optional functions serve activations that name them. */
export interface NetworkArithmetic<T>
  extends Pick<Arithmetic<T>, "fromNumber" | "fromRational" | "add" | "mul" | "tanh" | "max">,
    Partial<Pick<Arithmetic<T>, "div" | Exclude<ElementaryFunction, "reciprocal">>> {
  /** A faster or tighter way than one product and one sum for each term. */
  linearCombination?: NeuronArithmetic<T>["linearCombination"];
}

function weightIn<T>(arithmetic: NetworkArithmetic<T>, weight: Weight): T {
  return typeof weight === "number" ? arithmetic.fromNumber(weight) : arithmetic.fromRational(exactWeight(weight));
}

function termByTerm<T>(arithmetic: NetworkArithmetic<T>, weights: readonly Weight[], bias: Weight) {
  const factors = weights.map((weight) => weightIn(arithmetic, weight));
  const start = weightIn(arithmetic, bias);
  return (inputs: readonly T[]) =>
    factors.reduce((sum, factor, term) => arithmetic.add(sum, arithmetic.mul(factor, inputs[term])), start);
}

function functionNamed<T>(arithmetic: NetworkArithmetic<T>, name: ElementaryFunction): (argument: T) => T {
  const apply =
    name === "reciprocal"
      ? arithmetic.div?.bind(arithmetic, arithmetic.fromNumber(1))
      : arithmetic[name]?.bind(arithmetic);
  if (!apply) throw missingFunction(name);
  return apply;
}

export function neuronArithmeticOf<T>(arithmetic: NetworkArithmetic<T>): NeuronArithmetic<T> {
  const zero = arithmetic.fromNumber(0);
  return {
    linearCombination: (weights, bias) =>
      arithmetic.linearCombination?.(weights, bias) ?? termByTerm(arithmetic, weights, bias),
    mul: (a, b) => arithmetic.mul(a, b),
    tanh: (argument) => arithmetic.tanh(argument),
    relu: (argument) => arithmetic.max(argument, zero),
    elementary: (name) => functionNamed(arithmetic, name),
    keepsConstants: true,
  };
}

/** The network as a function in any arithmetic: jets give its derivatives, and Taylor models its certificates. */
export function compileNetwork<T>(network: AnyNetwork, arithmetic: NetworkArithmetic<T>): PointFunction<T> {
  return compileCircuit(circuitOf(network), neuronArithmeticOf(arithmetic));
}
