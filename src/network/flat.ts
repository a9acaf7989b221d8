// A network whose sub-networks have one shape, as that shape and one vector of doubles.
import { InputError } from "../core/input-error.js";
import { type Place, phrase } from "../core/phrase.js";
import { type Activation, inputDimension, type Layer, type Network, type Subnetwork } from "./network.js";

/** Sub-networks of one shape: these hidden layers, then a linear output. */
export interface Architecture {
  dimension: number;
  subnetworks: number;
  hidden: readonly { width: number; activation: Activation }[];
}

const OUTPUT = { width: 1, activation: "linear" } as const;

/** The most layers that the training kernels run: the 1,000 hidden ones that training allows, and the output. */
export const MOST_KERNEL_DEPTH = 1001;

/** Refuses a network that is too deep for the training kernels, whose code grows with every layer. */
export function checkKernelDepth({ subnetworks }: Network, place: Place): void {
  const deep = subnetworks.find(({ layers }) => layers.length > MOST_KERNEL_DEPTH);
  if (!deep) return;
  throw new InputError(
    phrase`${place}: a sub-network has ${deep.layers.length} layers; the limit is ${MOST_KERNEL_DEPTH} on the training kernels. Exact evaluation and certification take any depth.`,
  );
}

/** The weights and biases of one sub-network. */
export function innerParameterCount({ dimension, hidden }: Architecture): number {
  let count = 0;
  let inputs = dimension;
  for (const { width } of [...hidden, OUTPUT]) {
    count += width * (inputs + 1);
    inputs = width;
  }
  return count;
}

export function parameterCount(architecture: Architecture): number {
  return architecture.subnetworks * (innerParameterCount(architecture) + 1);
}

const shapeText = ({ layers }: Subnetwork) =>
  layers.map(({ biases, activation }) => `${biases.length} ${activation}`).join(", ");

/** Why the network is not of one `Architecture`, if it is not. */
export function irregularity({ subnetworks }: Network): string | undefined {
  const first = shapeText(subnetworks[0]);
  if (!first.endsWith("linear")) return `the last layer must be linear, got the layers ${first}`;
  const different = subnetworks.findIndex((subnetwork) => shapeText(subnetwork) !== first);
  if (different < 0) return undefined;
  return `the sub-networks must have one shape, but subnetworks[0] has the layers ${first} and subnetworks[${different}] has ${shapeText(subnetworks[different])}`;
}

/**
 * One vector: sub-network after sub-network (for each layer its weights, row by row, then its biases), and then the
 * coefficients. A decimal is rounded to the nearest double.
 */
export function flatten(
  network: Network,
  place: Place = "network",
): { architecture: Architecture; parameters: Float64Array } {
  const fault = irregularity(network);
  if (fault) throw new InputError(phrase`${place}: ${fault}.`);
  const { subnetworks } = network;
  const hidden = subnetworks[0].layers
    .slice(0, -1)
    .map(({ biases, activation }) => ({ width: biases.length, activation }));
  const architecture = { dimension: inputDimension(network), subnetworks: subnetworks.length, hidden };
  const parameters = new Float64Array(parameterCount(architecture));
  let next = 0;
  for (const { weights, biases } of subnetworks.flatMap(({ layers }) => layers)) {
    for (const row of [...weights, biases]) for (const weight of row) parameters[next++] = Number(weight);
  }
  for (const { coefficient } of subnetworks) parameters[next++] = Number(coefficient);
  if (!parameters.every(Number.isFinite))
    throw new InputError(phrase`${place}: a weight is past 1e308, the range of float64.`);
  return { architecture, parameters };
}

/** The inverse of `flatten`. */
export function unflatten(architecture: Architecture, parameters: Float64Array): Network {
  const { dimension, subnetworks, hidden } = architecture;
  if (parameters.length !== parameterCount(architecture)) {
    throw new InputError(`expected ${parameterCount(architecture)} parameters, got ${parameters.length}.`);
  }
  let next = 0;
  const take = (count: number) => {
    const row = new Array<number>(count);
    for (let index = 0; index < count; index++) row[index] = parameters[next++];
    return row;
  };
  const takeLayer = ({ width, activation }: Architecture["hidden"][number], index: number): Layer => ({
    weights: Array.from({ length: width }, () => take(hidden[index - 1]?.width ?? dimension)),
    biases: take(width),
    activation,
  });
  const coefficients = Array.from(parameters.subarray(parameters.length - subnetworks));
  return {
    subnetworks: coefficients.map((coefficient) => ({ coefficient, layers: [...hidden, OUTPUT].map(takeLayer) })),
  };
}
