// Forward-mode differentiation: the forward pass on dual numbers.
import type { Circuit } from "./circuit.js";
import { compileCircuit } from "./forward.js";
import { type ElementaryFunction, elementaryIn, type SlopedArithmetic } from "./neuron-arithmetic.js";

/** The derivative of an elementary function at x, where it has this value. */
function elementarySlope<T>(base: SlopedArithmetic<T>, name: ElementaryFunction): (x: T, value: T) => T {
  const reciprocal = elementaryIn(base, "reciprocal");
  const negated = base.linearCombination([-1], 0);
  const twice = base.linearCombination([2], 0);
  const plusOne = base.linearCombination([1], 1);
  const sin = elementaryIn(base, "sin");
  const cos = elementaryIn(base, "cos");
  const slopes: Record<ElementaryFunction, (x: T, value: T) => T> = {
    exp: (_x, value) => value,
    ln: (x) => reciprocal(x),
    sqrt: (_x, value) => reciprocal(twice([value])),
    reciprocal: (_x, value) => negated([base.mul(value, value)]),
    sin: (x) => cos(x),
    cos: (x) => negated([sin(x)]),
    atan: (x) => reciprocal(plusOne([base.mul(x, x)])),
  };
  return slopes[name];
}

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
