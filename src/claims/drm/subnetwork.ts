// A tanh sub-network from its shape and a flat list of weights, and its derivatives in a claim's arithmetic.
import { JetArithmetic } from "../../arithmetic/jet.js";
import { compile } from "../../formula/evaluate.js";
import type { Expression } from "../../formula/expression.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { type Architecture, innerParameterCount, unflatten } from "../../network/flat.js";
import { compileNetwork } from "../../network/forward.js";
import type { Network } from "../../network/network.js";
import type { Calculator, Scalar, Value } from "../engine/calculator.js";
import type { Draw } from "../engine/draw.js";

/** A tanh sub-network's input dimension, width and number of affine maps. */
export type SubnetworkShape = { readonly d: number; readonly W: number; readonly L: number };

export function architectureOf({ d, W, L }: SubnetworkShape): Architecture {
  const hidden = Array.from({ length: L - 1 }, () => ({ width: W, activation: "tanh" as const }));
  return { dimension: d, subnetworks: 1, hidden };
}

export const weightCount = (shape: SubnetworkShape) => innerParameterCount(architectureOf(shape));

export const drawWeights = (draw: Draw, shape: SubnetworkShape, bound: number) =>
  draw.vector(weightCount(shape), -bound, bound, 4);

export function subnetwork(shape: SubnetworkShape, weights: readonly number[]): Network {
  return unflatten(architectureOf(shape), Float64Array.of(...weights, 1));
}

/** A network's value and gradient at a point. */
export function jetAt<T extends Scalar>(network: Network, point: readonly Value<T>[], at: Calculator<T>) {
  const jets = new JetArithmetic(at.arithmetic, point.length, 1);
  return compileNetwork(network, jets)(jets.variables(point.map((coordinate) => at.of(coordinate))));
}

/** The same for a formula in x1..xd. */
export function formulaJetAt<T extends Scalar>(formula: Expression, point: readonly Value<T>[], at: Calculator<T>) {
  const jets = new JetArithmetic(at.arithmetic, point.length, 1);
  const variables = coordinateNames(point.length);
  return compile(formula, jets, { variables })(jets.variables(point.map((coordinate) => at.of(coordinate))));
}
