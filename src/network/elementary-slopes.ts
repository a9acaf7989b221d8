import {
  type ElementaryFunction,
  elementaryIn,
  type NeuronArithmetic,
  rootOf,
  rootOfTwoOverPi,
} from "./neuron-arithmetic.js";

/** The derivative of an elementary function at x, where it has this value. */
export function elementarySlope<T>(base: NeuronArithmetic<T>, name: ElementaryFunction): (x: T, value: T) => T {
  const reciprocal = elementaryIn(base, "reciprocal");
  const negated = base.linearCombination([-1], 0);
  const twice = base.linearCombination([2], 0);
  const plusOne = base.linearCombination([1], 1);
  const sin = elementaryIn(base, "sin");
  const cos = elementaryIn(base, "cos");
  const exp = elementaryIn(base, "exp");
  const rootOfTwo = rootOf(base, 2);
  const scale = rootOfTwoOverPi(base);
  const slopes: Record<ElementaryFunction, (x: T, value: T) => T> = {
    exp: (_x, value) => value,
    ln: (x) => reciprocal(x),
    sqrt: (_x, value) => reciprocal(twice([value])),
    reciprocal: (_x, value) => negated([base.mul(value, value)]),
    sin: (x) => cos(x),
    cos: (x) => negated([sin(x)]),
    atan: (x) => reciprocal(plusOne([base.mul(x, x)])),
    erf: (x) => base.mul(base.mul(rootOfTwo(), scale()), exp(negated([base.mul(x, x)]))),
  };
  return slopes[name];
}
