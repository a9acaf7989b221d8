// Forward-mode differentiation: the forward pass on dual numbers.
import type { Circuit } from "./circuit.js";
import { elementarySlope } from "./elementary-slopes.js";
import { compileCircuit } from "./forward.js";
import { elementaryIn, type SlopedArithmetic } from "./neuron-arithmetic.js";

/** The forward pass on pairs of a value and its derivative in one direction. */
export function compileWithDerivative<T>(circuit: Circuit, base: SlopedArithmetic<T>): (point: readonly T[][]) => T[] {
  const add = base.linearCombination([1, 1], 0);
  return compileCircuit<T[]>(circuit, {
    linearCombination(weights, bias) {
      const combineValues = base.linearCombination(weights, bias);
      const combineDerivatives = base.linearCombination(weights, 0);
      return (inputs) => [
        combineValues(inputs.map(([value]) => value)),
        combineDerivatives(inputs.map(([, derivative]) => derivative)),
      ];
    },
    mul: ([a, da], [b, db]) => [base.mul(a, b), add([base.mul(da, b), base.mul(a, db)])],
    tanh([x, dx]) {
      const value = base.tanh(x);
      return [value, base.mul(base.tanhSlope(value), dx)];
    },
    relu: ([x, dx]) => [base.relu(x), base.mul(base.step(x), dx)],
    elementary(name) {
      const valueAt = elementaryIn(base, name);
      const slopeAt = elementarySlope(base, name);
      return ([x, dx]) => {
        const value = valueAt(x);
        return [value, base.mul(slopeAt(x, value), dx)];
      };
    },
  });
}
