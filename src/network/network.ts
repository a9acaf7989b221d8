import { powerOfTen } from "../arithmetic/exact/integers.js";
import { Rational } from "../arithmetic/exact/rational.js";
import { mismatch } from "../core/structure.js";

/** A number means that exact double; a string means that exact decimal, such as "1e-30". */
export type Weight = number | string;

export const activations = ["tanh", "relu", "relu2", "linear"] as const;

export type Activation = (typeof activations)[number];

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

/** The most layers in a sub-network: the 1,000 hidden ones that training allows, and the output. */
export const MOST_DEPTH = 1001;
export const MOST_CHARACTERS = 5000;
export const LARGEST_EXPONENT = 10_000;
const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;

export function isWeight(value: unknown): value is Weight {
  if (typeof value !== "string") return Number.isFinite(value);
  const parts = value.length <= MOST_CHARACTERS ? DECIMAL.exec(value) : null;
  return parts !== null && Math.abs(Number(parts[4] ?? 0)) <= LARGEST_EXPONENT;
}

/** The exact value, not in lowest terms: reducing it would cost several times more. */
export function fractionOf(weight: Weight): { num: bigint; den: bigint } {
  if (typeof weight === "number" && Number.isFinite(weight)) {
    let [scaled, twos] = [weight, 0];
    for (; !Number.isInteger(scaled); twos += 16) scaled *= 65536;
    return { num: BigInt(scaled), den: 1n << BigInt(twos) };
  }
  const parts = DECIMAL.exec(String(weight));
  if (!parts) throw mismatch("a weight", "a finite number or a decimal string", weight);
  const [, sign, whole, decimals = "", exponent = 0] = parts;
  const digits = BigInt(sign + whole + decimals);
  const tens = Number(exponent) - decimals.length;
  return tens < 0 ? { num: digits, den: powerOfTen(-tens) } : { num: digits * powerOfTen(tens), den: 1n };
}

export function exactWeight(weight: Weight): Rational {
  const { num, den } = fractionOf(weight);
  return Rational.of(num, den);
}

export function isZeroWeight(weight: Weight): boolean {
  return typeof weight === "number" ? weight === 0 : !/^[^eE]*[1-9]/.test(weight);
}
