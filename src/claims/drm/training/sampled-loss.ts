// The empirical Ritz loss at a few given points, in a claim's own arithmetic, so that it can be enclosed.
import { unflatten } from "../../../network/flat.js";
import type { Term } from "../../../training/backends/backend.js";
import type { Calculator, Scalar } from "../../engine/calculator.js";
import type { Draw } from "../../engine/draw.js";
import { meanOf } from "../finite-classes.js";
import { architectureOf, drawWeights, jetAt, type SubnetworkShape } from "../subnetwork.js";

/** A point with the data there. The lemmas ask only that these be at most B0 in size. */
export type InteriorPoint = Readonly<{ x: readonly number[]; w: number; h: number }>;
export type BoundaryPoint = Readonly<{ x: readonly number[]; g: number }>;

/** A parallel network in a class, and samples of the unit cube and of its boundary. */
export interface SampledLoss extends SubnetworkShape, Readonly<Record<"B" | "M" | "B0", number>> {
  /** Sub-network after sub-network. */
  readonly inner: readonly number[];
  readonly c: readonly number[];
  readonly interior: readonly InteriorPoint[];
  readonly boundary: readonly BoundaryPoint[];
}

export const classOf = ({ d, W, L, B, M, B0 }: SampledLoss) => ({ d, W, L, B, M, B0, om: 1, sg: 2 * d });

export const parallelArchitecture = (shape: SubnetworkShape, subnetworks: number) => ({
  ...architectureOf(shape),
  subnetworks,
});

export const sampledNetwork = (sampled: SampledLoss) =>
  unflatten(parallelArchitecture(sampled, sampled.c.length), Float64Array.of(...sampled.inner, ...sampled.c));

/** In a large class neither M nor B is below 1, which the printed bounds need. */
export type ClassSize = "large" | "any";

/** M is the l1 norm of the coefficients, or 1 if the class must be large and that norm is smaller. */
export function drawSampled(draw: Draw, classSize: ClassSize, points = 1): SampledLoss {
  const isLarge = classSize === "large";
  const shape = { d: draw.integer(1, 2), W: draw.integer(1, 2), L: draw.integer(2, 3) };
  const B = draw.pick(isLarge ? [1, 1, 2] : [0.25, 1, 2]);
  const B0 = draw.scale(-4, 4);
  const size = draw.scale(isLarge ? -1 : -8, 3);
  const share = (least: number) => B0 * draw.grid(least, 1, 2);
  const interior = draw.list(points, () => ({ x: draw.vector(shape.d, 0, 1, 3), w: share(1 / 4), h: share(-1) }));
  const boundary = draw.list(points, () => ({
    x: [draw.integer(0, 1), ...draw.vector(shape.d - 1, 0, 1, 3)],
    g: share(-1),
  }));
  const c = draw.list(draw.integer(1, 3), () => size * draw.pick([-1, 1]) * draw.grid(1 / 4, 1, 2));
  const outerNorm = c.reduce((sum, entry) => sum + Math.abs(entry), 0);
  const M = isLarge ? Math.max(1, outerNorm) : outerNorm;
  return { ...shape, B, M, B0, c, interior, boundary, inner: c.flatMap(() => drawWeights(draw, shape, B)) };
}

/** Other weights in [-B, B], none farther than a drawn power of two. */
export function drawNearby(draw: Draw, weights: readonly number[], B: number): number[] {
  const reach = 2 ** -draw.integer(0, 8);
  return weights.map((weight) => Math.max(-B, Math.min(B, weight + reach * draw.grid(-1, 1, 1))));
}

/** The three interior terms of the loss and its boundary term, at each point. */
export function densitiesAt<T extends Scalar>(sampled: SampledLoss, at: Calculator<T>) {
  const network = sampledNetwork(sampled);
  const inside = sampled.interior.map(({ x, w, h }) => {
    const { value: u, gradient } = jetAt(network, x, at);
    const values = { u, w, h, square: at.dot(gradient, gradient) };
    return ["square/2", "w*u^2/2", "-h*u"].map((term) => at.formula(term, values));
  });
  const edge = sampled.boundary.map(({ x, g }) =>
    at.formula("-2*d*g*u", { d: sampled.d, g, u: jetAt(network, x, at).value }),
  );
  return { inside, edge };
}

/** Equation 7, in any arithmetic. */
export function empiricalLoss<T extends Scalar>(sampled: SampledLoss, at: Calculator<T>): T {
  const { inside, edge } = densitiesAt(sampled, at);
  const interiorDensities = inside.map((terms) => at.sum(terms));
  return at.sum([meanOf(interiorDensities, at), meanOf(edge, at)]);
}

/** The same loss for the trainer's engines. */
export function termsOf({ d, interior, boundary }: SampledLoss): Term[] {
  return [
    ...interior.map(({ x, w, h }) => ({
      points: Float64Array.from(x),
      weight: 1 / interior.length,
      density: { gradient: { scale: 0.5 }, value: { scale: w / 2 }, linear: -h },
    })),
    ...boundary.map(({ x, g }) => ({
      points: Float64Array.from(x),
      weight: (2 * d) / boundary.length,
      density: { linear: -g },
    })),
  ];
}

/** The squared norm of the gradient in the coefficients. The loss is quadratic in each, so differences are exact. */
export function squaredOuterGradient<T extends Scalar>(sampled: SampledLoss, at: Calculator<T>): T {
  const { c } = sampled;
  const partials = c.map((entry, k) => {
    const above = empiricalLoss({ ...sampled, c: c.with(k, entry + 1) }, at);
    const below = empiricalLoss({ ...sampled, c: c.with(k, entry - 1) }, at);
    return at.formula("(above - below)/2", { above, below });
  });
  return at.dot(partials, partials);
}
