// Builds the networks of the constructions with a catalogued bound's step sizes, and compares them with its promises.
import { exactValue } from "../../arithmetic/exact/double.js";
import { Rational } from "../../arithmetic/exact/rational.js";
import type { Jet } from "../../arithmetic/jet.js";
import { findEntry } from "../../bounds/catalogue/registry.js";
import type { GateSetting } from "../../constructions/gates.js";
import { bestCentre, boundValue } from "../../constructions/promises.js";
import { roundNetwork, type WeightedChain } from "../../constructions/rounding.js";
import type { Network } from "../../network/network.js";
import { sizesOf } from "../../network/sizes.js";
import type { Calculator, Scalar } from "../engine/calculator.js";
import type { Comparison } from "../engine/check.js";
import type { Draw } from "../engine/draw.js";

/** Enough for the smallest steps that the claims use. */
const DIGITS = 70;

export type BoundInputs = Readonly<Record<string, number>>;

/** A catalogued step as a fraction. It is rounded up, because the weights, which grow as a step shrinks, are tight. */
export function cataloguedStep(id: string, inputs: BoundInputs, name: string): Rational {
  const texts = Object.entries(inputs).map(([input, value]) => [input, `${exactValue(value)}`]);
  return boundValue(findEntry(id).bound, Object.fromEntries(texts), name, "up");
}

/** The gates that a catalogued bound asks for. */
export function gateSetting(id: string, inputs: BoundInputs, x0: number | undefined = inputs.x0): GateSetting {
  return {
    step: cataloguedStep(id, inputs, "h"),
    centre: x0 === undefined ? bestCentre(DIGITS) : exactValue(x0),
    digits: DIGITS,
  };
}

export const roundedNetwork = (terms: readonly WeightedChain[]): Network => roundNetwork(terms, DIGITS);
export const singleNetwork = (chain: WeightedChain["chain"]): Network =>
  roundedNetwork([{ coefficient: Rational.ONE, chain }]);

/** Errors tend to be largest on the boundary, so a third of the coordinates land there. */
export function drawPoint(draw: Draw, dimension: number, from = 0, to = 1): number[] {
  return draw.list(dimension, () => {
    const share = Math.max(0, Math.min(1, draw.grid(-1 / 4, 5 / 4)));
    return from + (to - from) * share;
  });
}

/** The largest difference in value or in a partial: at one point, a lower bound on the W^{1,inf} distance. */
export function sobolevGap<T extends Scalar>(a: Jet<T, 1>, b: Jet<T, 1>, at: Calculator<T>): T {
  return at.max([at.gap(a.value, b.value), ...a.gradient.map((entry, axis) => at.gap(entry, b.gradient[axis]))]);
}

export function sizeComparisons<T>(
  network: Network,
  promised: { W: T | number; L: T | number; B: T },
): Comparison<T>[] {
  const { width, depth, largestWeight } = sizesOf(network);
  return [
    { label: "width", left: width, right: promised.W },
    { label: "depth", left: depth, right: promised.L },
    { label: "largest weight", left: largestWeight, right: promised.B },
  ];
}
