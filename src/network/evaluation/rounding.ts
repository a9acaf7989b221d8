// The model of float64 rounding: each operation is off by some unit roundoffs, times a scale. The scale of a sum is the
// sum of its terms' sizes, that of tanh and of its slope is 1, and that of anything else is the size of the result.
// `worstCase` bounds what these errors add up to, and `randomlyRounded` samples it.
import { float64 } from "../../arithmetic/float64.js";
import type { RandomStream } from "../../core/random.js";
import { neuronArithmeticOf } from "../forward.js";
import { elementaryIn, type SlopedArithmetic } from "../neuron-arithmetic.js";

export const UNIT_ROUNDOFF = Number.EPSILON / 2;

const roundingError = (units: number, scale: number) => units * UNIT_ROUNDOFF * scale;

/** The most unit roundoffs of each operation. */
const MOST_UNITS = {
  /** Higham's bound for inner products, in any order of summation. */
  sum: (terms: number) => terms + 3,
  product: 1,
  /** Assumed, since no standard promises it. */
  tanh: 8,
  tanhSlope: 2,
};
/** A sampled error is uniform within this many unit roundoffs: more than is usual, so that no lucky result hides it. */
const SAMPLED_UNITS = 4;

/** Bounds, over a box, on the size of a true value and on the error of the computed one. */
export interface ErrorBound {
  readonly size: number;
  readonly error: number;
}

/** Points within rounding of a kink are left out. Nothing is assumed of other functions than tanh, so they give no bound. */
export const worstCase: SlopedArithmetic<ErrorBound> = {
  linearCombination: (weights, bias) => (inputs) => {
    let size = Math.abs(Number(bias));
    let error = 0;
    for (let term = 0; term < inputs.length; term++) {
      const weight = Math.abs(Number(weights[term])) + Number.MIN_VALUE;
      size += weight * inputs[term].size;
      error += weight * inputs[term].error;
    }
    return { size, error: error + roundingError(MOST_UNITS.sum(inputs.length), size + error) };
  },
  mul(a, b) {
    const size = a.size * b.size;
    const error = a.size * b.error + a.error * (b.size + b.error);
    return { size, error: error + roundingError(MOST_UNITS.product, size + error) };
  },
  tanh: ({ size, error }) => ({ size: Math.min(size, 1), error: error + roundingError(MOST_UNITS.tanh, 1) }),
  tanhSlope: ({ size, error }) => ({
    size: 1,
    error: (2 * size + error) * error + roundingError(MOST_UNITS.tanhSlope, 1),
  }),
  relu: (argument) => argument,
  step: () => ({ size: 1, error: 0 }),
  elementary: () => () => ({ size: Infinity, error: Infinity }),
};

/** Float64 with a random error added to each result. */
export function randomlyRounded(stream: RandomStream): SlopedArithmetic<number> {
  const noise = (scale: number) => roundingError(stream.uniform(-SAMPLED_UNITS, SAMPLED_UNITS), scale);
  return {
    linearCombination(weights, bias) {
      const factors = weights.map(Number);
      const start = Number(bias);
      return (inputs) => {
        let sum = start;
        let size = Math.abs(start);
        for (let term = 0; term < inputs.length; term++) {
          sum += factors[term] * inputs[term];
          size += Math.abs(factors[term] * inputs[term]);
        }
        return sum + noise(size);
      };
    },
    mul: (a, b) => a * b + noise(a * b),
    tanh: (argument) => Math.tanh(argument) + noise(1),
    tanhSlope: (tanh) => 1 - tanh * tanh + noise(1),
    relu: (argument) => Math.max(argument, 0),
    step: float64.step,
    elementary(name) {
      const apply = elementaryIn(neuronArithmeticOf(float64), name);
      return (argument) => {
        const value = apply(argument);
        return value + noise(value);
      };
    },
  };
}
