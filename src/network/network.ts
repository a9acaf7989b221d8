// A network as plain data, in the shape of its file.
import type { Activation } from "./activations.js";
import type { Weight } from "./weight.js";

export { exactWeight } from "./weight.js";
export type { Activation, Weight };

/** x -> activation(weights x + biases), with one row of weights for each output. */
export interface Layer {
  readonly weights: readonly (readonly Weight[])[];
  readonly biases: readonly Weight[];
  readonly activation: Activation;
}

/** A chain of layers whose last has one output. */
export interface Subnetwork {
  readonly coefficient: Weight;
  readonly layers: readonly Layer[];
}

/** The sum of coefficient times sub-network (DRM Revisited, Section 2.2). The sub-networks may differ in shape. */
export interface Network {
  readonly subnetworks: readonly Subnetwork[];
  /** Where the network came from, as any JSON. It never changes the function. */
  readonly metadata?: Readonly<Record<string, unknown>>;
}

export function inputDimension(network: Network): number {
  return network.subnetworks[0].layers[0].weights[0].length;
}
