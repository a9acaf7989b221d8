// The table of activations. One row is all that files, exact evaluation, certificates and `precisionNeeded` need.
// Fast paths are optional. Split doubles leave to fixed-point balls what they cannot do, and a training backend
// refuses, by name, an activation for which it has no kernel.
import { elementarySlope } from "./elementary-slopes.js";
import {
  type ElementaryFunction,
  elementaryIn,
  type NeuronArithmetic,
  rootOf,
  rootOfTwoOverPi,
  type SlopedArithmetic,
} from "./neuron-arithmetic.js";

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

function elementaryRow(name: ElementaryFunction, slopeBound: (z: number) => number): ActivationDefinition {
  return {
    value: (arithmetic) => elementaryIn(arithmetic, name),
    slope: (arithmetic) => elementarySlope(arithmetic, name),
    slopeBound,
    kinks: [],
  };
}

/** (1 + tanh(z / 2)) / 2, which unlike 1 / (1 + e^-z) cannot overflow. */
function sigmoidIn<T>(arithmetic: NeuronArithmetic<T>): (z: T) => T {
  const half = arithmetic.linearCombination([0.5], 0);
  const toUnitInterval = arithmetic.linearCombination([0.5], 0.5);
  return (z) => toUnitInterval([arithmetic.tanh(half([z]))]);
}

/**
 * ln(1 + e^z) is m + ln(e^-m + e^(z - m)) for every m. With m = z sigmoid(z), both exponents stay under 0.28, so
 * nothing overflows, and unlike with m = max(z, 0) every part is smooth.
 */
function softplusIn<T>(arithmetic: NeuronArithmetic<T>): (z: T) => T {
  const sigmoid = sigmoidIn(arithmetic);
  const exp = elementaryIn(arithmetic, "exp");
  const ln = elementaryIn(arithmetic, "ln");
  const negated = arithmetic.linearCombination([-1], 0);
  const complement = arithmetic.linearCombination([-1], 1);
  const sum = arithmetic.linearCombination([1, 1], 0);
  return (z) => {
    const gate = sigmoid(z);
    const shift = arithmetic.mul(z, gate);
    const rest = arithmetic.mul(z, complement([gate]));
    return sum([shift, ln(sum([exp(negated([shift])), exp(rest)]))]);
  };
}

/** The standard normal distribution function, (1 + erf(z / sqrt(2))) / 2. */
function normalDistributionIn<T>(arithmetic: NeuronArithmetic<T>): (z: T) => T {
  const erf = elementaryIn(arithmetic, "erf");
  const rootOfHalf = rootOf(arithmetic, 0.5);
  const toUnitInterval = arithmetic.linearCombination([0.5], 0.5);
  return (z) => toUnitInterval([erf(arithmetic.mul(rootOfHalf(), z))]);
}

/** The cubic's coefficient in the tanh form of GELU (Hendrycks and Gimpel, 2016), and three times it. */
const GELU_CUBIC = "0.044715";
const GELU_CUBIC_SLOPE = "0.134145";

/** tanh(sqrt(2 / pi) (z + 0.044715 z^3)), which stands in for erf(z / sqrt(2)). */
function geluTanhIn<T>(arithmetic: NeuronArithmetic<T>): (z: T) => T {
  const scale = rootOfTwoOverPi(arithmetic);
  const quadratic = arithmetic.linearCombination([GELU_CUBIC], 1);
  return (z) => arithmetic.tanh(arithmetic.mul(scale(), arithmetic.mul(z, quadratic([arithmetic.mul(z, z)]))));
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
  relu3: {
    value: (arithmetic) => (z) => {
      const positivePart = arithmetic.relu(z);
      return arithmetic.mul(positivePart, arithmetic.mul(positivePart, positivePart));
    },
    slope(arithmetic) {
      const thrice = arithmetic.linearCombination([3], 0);
      return (z) => {
        const positivePart = arithmetic.relu(z);
        return thrice([arithmetic.mul(positivePart, positivePart)]);
      };
    },
    slopeBound: (z) => 3 * Math.max(z, 0) ** 2,
    kinks: [{ at: 0, order: 3 }],
  },
  sigmoid: {
    value: sigmoidIn,
    slope(arithmetic) {
      const complement = arithmetic.linearCombination([-1], 1);
      return (_z, value) => arithmetic.mul(value, complement([value]));
    },
    slopeBound: () => 0.25,
    kinks: [],
  },
  silu: {
    value(arithmetic) {
      const sigmoid = sigmoidIn(arithmetic);
      return (z) => arithmetic.mul(z, sigmoid(z));
    },
    slope(arithmetic) {
      const sigmoid = sigmoidIn(arithmetic);
      const combine = arithmetic.linearCombination([1, 1, -1], 0);
      return (z, value) => {
        const gate = sigmoid(z);
        return combine([gate, value, arithmetic.mul(value, gate)]);
      };
    },
    slopeBound: () => 1.1,
    kinks: [],
  },
  gelu: {
    value(arithmetic) {
      const distribution = normalDistributionIn(arithmetic);
      return (z) => arithmetic.mul(z, distribution(z));
    },
    slope(arithmetic) {
      const distribution = normalDistributionIn(arithmetic);
      const exp = elementaryIn(arithmetic, "exp");
      const scale = rootOfTwoOverPi(arithmetic);
      const minusHalf = arithmetic.linearCombination([-0.5], 0);
      const combine = arithmetic.linearCombination([1, 0.5], 0);
      return (z) => {
        const twiceDensity = arithmetic.mul(scale(), exp(minusHalf([arithmetic.mul(z, z)])));
        return combine([distribution(z), arithmetic.mul(z, twiceDensity)]);
      };
    },
    slopeBound: () => 1.13,
    kinks: [],
  },
  "gelu-tanh": {
    value(arithmetic) {
      const tanhOfCubic = geluTanhIn(arithmetic);
      const toUnitInterval = arithmetic.linearCombination([0.5], 0.5);
      return (z) => arithmetic.mul(z, toUnitInterval([tanhOfCubic(z)]));
    },
    slope(arithmetic) {
      const tanhOfCubic = geluTanhIn(arithmetic);
      const scale = rootOfTwoOverPi(arithmetic);
      const cubicSlope = arithmetic.linearCombination([GELU_CUBIC_SLOPE], 1);
      const combine = arithmetic.linearCombination([0.5, 0.5], 0.5);
      return (z) => {
        const tanh = tanhOfCubic(z);
        const innerSlope = arithmetic.mul(scale(), cubicSlope([arithmetic.mul(z, z)]));
        return combine([tanh, arithmetic.mul(z, arithmetic.mul(arithmetic.tanhSlope(tanh), innerSlope))]);
      };
    },
    slopeBound: () => 1.13,
    kinks: [],
  },
  softplus: {
    value: softplusIn,
    slope: sigmoidIn,
    slopeBound: () => 1,
    kinks: [],
  },
  sin: elementaryRow("sin", () => 1),
  cos: elementaryRow("cos", () => 1),
  atan: elementaryRow("atan", () => 1),
  erf: elementaryRow("erf", () => 1.13),
  exp: elementaryRow("exp", Math.exp),
  // These three have no value, or no slope, at zero.
  ln: elementaryRow("ln", () => Infinity),
  sqrt: elementaryRow("sqrt", () => Infinity),
  reciprocal: elementaryRow("reciprocal", () => Infinity),
} satisfies Record<string, ActivationDefinition>;

export type Activation = keyof typeof rows;

export const activationTable: Readonly<Record<Activation, ActivationDefinition>> = rows;

export const activationNames = () => Object.keys(activationTable) as Activation[];

/** The arguments at which the activation's slope jumps. */
export function slopeJumps(activation: Activation): number[] {
  return activationTable[activation].kinks.filter(({ order }) => order === 1).map(({ at }) => at);
}
