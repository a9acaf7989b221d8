// Backpropagation in any arithmetic.
import { activationTable } from "./activations.js";
import type { Circuit } from "./circuit.js";
import { compileWithActivations } from "./forward.js";
import type { SlopedArithmetic } from "./neuron-arithmetic.js";
import { Temporaries } from "./temporaries.js";
import type { Weight } from "./weight.js";

/** For each node, the nodes that read it and their weights. */
function readersOf({ dimension, neurons }: Circuit) {
  const readers = Array.from({ length: dimension + neurons.length }, () => ({
    nodes: [] as number[],
    weights: [] as Weight[],
  }));
  for (const [index, { sources, weights }] of neurons.entries()) {
    for (const [term, source] of sources.entries()) {
      readers[source].nodes.push(dimension + index);
      readers[source].weights.push(weights[term]);
    }
  }
  return readers;
}

/** The forward pass, which appends to `slopes` the slope of each activation that is not linear. */
function compileRecordingSlopes<T>(circuit: Circuit, base: SlopedArithmetic<T>, slopes: T[]) {
  const temporaries = new Temporaries(base);
  const arithmetic = temporaries.collectingWithSlopes(base);
  const copy = base.linearCombination([1], 0);
  return compileWithActivations(circuit, base, (activation) => {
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
  });
}

/** The value and then every partial derivative, by backpropagation: two passes, however many inputs there are. */
export function compileBackward<T>(circuit: Circuit, base: SlopedArithmetic<T>): (point: readonly T[]) => T[] {
  const { dimension, neurons } = circuit;
  const slopes: T[] = [];
  const forward = compileRecordingSlopes(circuit, base, slopes);
  const output = dimension + neurons.length - 1;
  const readers = readersOf(circuit);
  // An adjoint is last read by its neuron's first source. That of a constant neuron is never read.
  const lastReadBy = readers.map((): number[] => []);
  for (const [index, { sources }] of neurons.entries()) {
    const node = dimension + index;
    lastReadBy[sources.reduce((first, source) => Math.min(first, source), node)].push(node);
  }
  const steps = readers.map(({ nodes, weights }, node) => ({
    nodes,
    combine: base.linearCombination(weights, node === output ? 1 : 0),
    isNonlinear: node >= dimension && neurons[node - dimension].activation !== "linear",
  }));
  const adjoints = new Array<T>(steps.length);
  return (point) => {
    slopes.length = 0;
    const value = forward(point);
    for (let node = output; node >= 0; node--) {
      const { nodes, combine, isNonlinear } = steps[node];
      const sum = combine(nodes.map((reader) => adjoints[reader]));
      adjoints[node] = sum;
      if (isNonlinear) {
        const slope = slopes.pop() as T;
        adjoints[node] = base.mul(slope, sum);
        base.release?.(slope);
        base.release?.(sum);
      }
      for (const finished of lastReadBy[node]) base.release?.(adjoints[finished]);
    }
    return [value, ...adjoints.slice(0, dimension)];
  };
}
