// Every integrand is a product of one, two or four factors X, or as many factors M. One bound serves each such kind.
import { raised } from "../../../certify/h1/polynomials/rounding.js";

export const KINDS = {
  X1: { factor: "X", power: 1 },
  X2: { factor: "X", power: 2 },
  X4: { factor: "X", power: 4 },
  M1: { factor: "M", power: 1 },
  M2: { factor: "M", power: 2 },
  M4: { factor: "M", power: 4 },
} as const;

export type Kind = keyof typeof KINDS;
export type ByKind = Record<Kind, number>;
export type ByFactor = Readonly<Record<"X" | "M", number>>;

export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export const byKind = (valueFor: (kind: Kind) => number) =>
  Object.fromEntries(KIND_NAMES.map((kind) => [kind, valueFor(kind)])) as ByKind;

/** The language does not fix the accuracy of `**`. */
export function powerOf(base: number, exponent: number): number {
  let power = 1;
  for (let count = 0; count < exponent; count++) power *= base;
  return power;
}

/** Bounds at a point. `features` is that on K^(-1/2) phi with its gradient, and `u` that on u_c with its gradient. */
export type PointSizes = Readonly<Record<"features" | "u" | "load" | "w", number>>;

/** Bounds on the K-norm of X before it is centred, and on the sum of M's singular values. `gain` bounds G K. */
export function factorSizes(
  { measure, normal }: { measure: number; normal?: unknown },
  gain: number,
  { features, u, load, w }: PointSizes,
): ByFactor {
  const weight = normal ? 0 : Math.max(1, w);
  return { X: gain * measure * features * (load + weight * u), M: measure * weight * features * features };
}

export function integrandSizes(sizes: ByFactor, density: number): ByKind {
  return byKind((kind) => raised(density * powerOf(sizes[KINDS[kind].factor], KINDS[kind].power)));
}
