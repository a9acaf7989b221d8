// The table of activations. One row is all that files, exact evaluation, certificates and `precisionNeeded` need.
// Fast paths are optional. Split doubles leave to fixed-point balls what they cannot do, and a training backend
// refuses, by name, an activation for which it has no kernel.
import type { NeuronArithmetic, SlopedArithmetic } from "./neuron-arithmetic.js";

/** An argument at which an activation is not smooth. */
export interface Kink {
  readonly at: number;
  /** The order of the first derivative that jumps there. */
  readonly order: number;
}

/** `value` and `slope` are called once for each arithmetic, and the functions that they return once for each neuron. */
export interface ActivationDefinition {
  value<T>(arithmetic: NeuronArithmetic<T>): (z: T) => T;
  /** The derivative at z, where the activation has this value. At a kink it is the derivative from the left. */
  slope<T>(arithmetic: SlopedArithmetic<T>): (z: T, value: T) => T;
  /** A bound on the size of the slope at every argument up to z. */
  slopeBound(z: number): number;
  readonly kinks: readonly Kink[];
}

const rows = {
  tanh: {
    value: (arithmetic) => (z) => arithmetic.tanh(z),
    slope: (arithmetic) => (_z, value) => arithmetic.tanhSlope(value),
    slopeBound: () => 1,
    kinks: [],
  },
  relu: {
    value: (arithmetic) => (z) => arithmetic.relu(z),
    slope: (arithmetic) => (z) => arithmetic.step(z),
    slopeBound: (z) => (z > 0 ? 1 : 0),
    kinks: [{ at: 0, order: 1 }],
  },
  relu2: {
    value: (arithmetic) => (z) => {
      const positivePart = arithmetic.relu(z);
      return arithmetic.mul(positivePart, positivePart);
    },
    slope(arithmetic) {
      const twice = arithmetic.linearCombination([2], 0);
      return (z) => twice([arithmetic.relu(z)]);
    },
    slopeBound: (z) => 2 * Math.max(z, 0),
    kinks: [{ at: 0, order: 2 }],
  },
  linear: {
    value: () => (z) => z,
    slope(arithmetic) {
      const one = arithmetic.linearCombination([], 1);
      return () => one([]);
    },
    slopeBound: () => 1,
    kinks: [],
  },
} satisfies Record<string, ActivationDefinition>;

export type Activation = keyof typeof rows;

export const activationTable: Readonly<Record<Activation, ActivationDefinition>> = rows;

export const activationNames = () => Object.keys(activationTable) as Activation[];

/** The arguments at which the activation's slope jumps. */
export function slopeJumps(activation: Activation): number[] {
  return activationTable[activation].kinks.filter(({ order }) => order === 1).map(({ at }) => at);
}
