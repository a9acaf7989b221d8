// Backpropagation in any arithmetic.
import { type Activation, activationTable } from "./activations.js";
import type { Circuit } from "./circuit.js";
import { compileWithActivations } from "./forward.js";
import { isProduct, type Neuron, type ProductNeuron } from "./network.js";
import type { SlopedArithmetic } from "./neuron-arithmetic.js";
import { Temporaries } from "./temporaries.js";
import type { Weight } from "./weight.js";

/**
 * How adjoints flow back. A neuron hands one adjoint to all its sources, and a product one to each of its two. Each
 * has a slot: the neuron's node, or for a product's second that node plus the number of neurons.
 */
function flowOf({ dimension, neurons }: Circuit) {
  const flow = Array.from({ length: dimension + neurons.length }, () => ({
    slots: [] as number[],
    weights: [] as Weight[],
    lastSlots: [] as number[],
  }));
  const connect = (slot: number, node: number, sources: readonly number[], weights: readonly Weight[]) => {
    for (const [term, source] of sources.entries()) {
      flow[source].slots.push(slot);
      flow[source].weights.push(weights[term]);
    }
    // An adjoint is last read by the first source. That of a constant neuron is never read.
    flow[sources.reduce((first, source) => Math.min(first, source), node)].lastSlots.push(slot);
  };
  for (const [index, neuron] of neurons.entries()) {
    const node = dimension + index;
    if (isProduct(neuron)) {
      connect(node, node, [neuron.sources[0]], [1]);
      connect(node + neurons.length, node, [neuron.sources[1]], [1]);
    } else {
      connect(node, node, neuron.sources, neuron.weights);
    }
  }
  return flow;
}

/** How many slopes the forward pass records for a neuron. */
function slopeCount(neuron: Neuron | ProductNeuron): number {
  if (isProduct(neuron)) return 2;
  return neuron.activation === "linear" ? 0 : 1;
}

/** The forward pass, which appends to `slopes` the slope of each activation that is not linear, and the two of each product. */
function compileRecordingSlopes<T>(circuit: Circuit, base: SlopedArithmetic<T>, slopes: T[]) {
  const temporaries = new Temporaries(base);
  const arithmetic = temporaries.collectingWithSlopes(base);
  const copy = base.linearCombination([1], 0);
  const prepare = (activation: Activation): ((z: T) => T) => {
    if (activation === "linear") return (z) => z;
    const valueAt = activationTable[activation].value(arithmetic);
    const slopeAt = activationTable[activation].slope(arithmetic);
    return (z) => {
      const value = valueAt(temporaries.add(z));
      const slope = slopeAt(z, value);
      // The two are released at different times, so they cannot be one object, as they would be for exp.
      slopes.push(base.release && slope === value ? copy([slope]) : slope);
      temporaries.releaseExcept(value, slope);
      return value;
    };
  };
  return compileWithActivations(circuit, base, prepare, ([a, b]) => {
    // The slope in each factor is the other factor, which the forward pass may release.
    for (const factor of [a, b]) slopes.push(base.release ? copy([factor]) : factor);
    return base.mul(a, b);
  });
}

/** The value and then every partial derivative, by backpropagation: two passes, however many inputs there are. */
export function compileBackward<T>(circuit: Circuit, base: SlopedArithmetic<T>): (point: readonly T[]) => T[] {
  const { dimension, neurons } = circuit;
  const slopes: T[] = [];
  const forward = compileRecordingSlopes(circuit, base, slopes);
  const output = dimension + neurons.length - 1;
  const steps = flowOf(circuit).map(({ slots, weights, lastSlots }, node) => ({
    slots,
    lastSlots,
    combine: base.linearCombination(weights, node === output ? 1 : 0),
    count: node < dimension ? 0 : slopeCount(neurons[node - dimension]),
  }));
  const adjoints = new Array<T>(steps.length + neurons.length);
  return (point) => {
    slopes.length = 0;
    const value = forward(point);
    for (let node = output; node >= 0; node--) {
      const { slots, lastSlots, combine, count } = steps[node];
      const sum = combine(slots.map((slot) => adjoints[slot]));
      adjoints[node] = sum;
      for (let taken = 0; taken < count; taken++) {
        const slope = slopes.pop() as T;
        adjoints[node + taken * neurons.length] = base.mul(slope, sum);
        base.release?.(slope);
      }
      if (count > 0) base.release?.(sum);
      for (const finished of lastSlots) base.release?.(adjoints[finished]);
    }
    return [value, ...adjoints.slice(0, dimension)];
  };
}
