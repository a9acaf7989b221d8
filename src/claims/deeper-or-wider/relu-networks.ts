// ReLU and ReLU^2 networks from a flat list of parameters, in a claim's arithmetic.
import { float64 } from "../../arithmetic/float64.js";
import { JetArithmetic } from "../../arithmetic/jet.js";
import type { RandomStream } from "../../core/random.js";
import { type Architecture, innerParameterCount, unflatten } from "../../network/flat.js";
import { compileNetwork } from "../../network/forward.js";
import { type Calculator, calculatorFor, type Scalar, type Value } from "../engine/calculator.js";

/** The input dimension, and each hidden layer's width and power of ReLU. */
export type Layers = { readonly d: number; readonly widths: readonly number[]; readonly powers: readonly number[] };

/** 0 for the value, 1 for the derivative in the first coordinate, and 2 for the Laplacian. */
export type Order = 0 | 1 | 2;

const architectureOf = ({ d, widths, powers }: Layers): Architecture => ({
  dimension: d,
  subnetworks: 1,
  hidden: widths.map((width, layer) => ({ width, activation: powers[layer] === 2 ? "relu2" : "relu" })),
});

export const reluParameterCount = (layers: Layers) => innerParameterCount(architectureOf(layers));

export const uniformLayers = (d: number, width: number, depth: number, power = 1): Layers => ({
  d,
  widths: Array(depth).fill(width),
  powers: Array(depth).fill(power),
});

/**
 * The network, or its derivative of that order, as a function of the point. The parameters go layer by layer: the
 * weights row by row, and then the biases.
 */
export function networkDerivative<T extends Scalar>(
  layers: Layers,
  parameters: readonly number[],
  order: Order,
  at: Calculator<T>,
): (point: readonly Value<T>[]) => T {
  const network = unflatten(architectureOf(layers), Float64Array.of(...parameters, 1));
  const read = (point: readonly Value<T>[]) => point.map((coordinate) => at.of(coordinate));
  if (order === 0) {
    const value = compileNetwork(network, at.arithmetic);
    return (point) => value(read(point));
  }
  const jets = new JetArithmetic(at.arithmetic, layers.d);
  const jet = compileNetwork(network, jets);
  return (point) => {
    const { gradient, laplacian } = jet(jets.variables(read(point)));
    return order === 1 ? gradient[0] : laplacian;
  };
}

/** One row for each random network, of its values at the same random points. Small integers keep float64 exact. */
export function sampledValues(layers: Layers, order: Order, networks: number, count: number, random: RandomStream) {
  const points = Array.from({ length: count }, () => Array.from({ length: layers.d }, () => random.index(17) / 16));
  return Array.from({ length: networks }, () => {
    const parameters = Array.from({ length: reluParameterCount(layers) }, () => random.index(6) - 2);
    return points.map(networkDerivative(layers, parameters, order, calculatorFor(float64)));
  });
}
