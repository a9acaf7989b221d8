// Witnesses against the bounds that fail as the outer radius M tends to 0.
import type { Calculator, Scalar } from "../../engine/calculator.js";
import { counterexample } from "../../engine/check.js";
import type { Finding } from "../../engine/claim.js";
import { classOf, type SampledLoss } from "./sampled-loss.js";

/** On (0, 1) with w = 1 and h = g = data: m sub-networks that are the constant 1, each with the coefficient c. */
type Constants = Readonly<Record<"m" | "c" | "M" | "data", number>>;

export function constantNetworks({ m, c, M, data }: Constants): SampledLoss {
  const coefficients = new Array<number>(m).fill(c);
  return {
    d: 1,
    W: 1,
    L: 2,
    B: 1,
    M,
    B0: 1,
    c: coefficients,
    inner: coefficients.flatMap(() => [0, 0, 0, 1]),
    interior: [{ x: [0.5], w: 1, h: data }],
    boundary: [{ x: [0], g: data }],
  };
}

/** The solution is data (1 + cosh(x - 1/2)/sinh(1/2)), whose H^1 norm is about 3.05 times data. */
const sizes = [
  { M: 2 ** -10, data: 1 },
  { M: 2 ** -100, data: 0.25 },
];

interface ShrinkingClass {
  readonly m: number;
  /** Each coefficient over M. */
  readonly coefficientShare: number;
  /** Completes the description of the witnesses. */
  readonly remark: string;
}

/** Witnesses against a printed power of M. */
export function asRadiusShrinks(
  { m, coefficientShare, remark }: ShrinkingClass,
  sides: <T extends Scalar>(
    sampled: SampledLoss,
    inputs: ReturnType<typeof classOf>,
    at: Calculator<T>,
  ) => { left: T; right: T },
) {
  return counterexample({
    scope:
      `(0, 1) with w = 1 and h = g = data, and m sub-networks that are the constant 1, each with the coefficient c; ${remark}. ` +
      "The right side has our constant, but left/right grows without bound as M shrinks, so no other would do. " +
      "Section 2.3 assumes a solution of H^1 norm at most 1, which data = 1/4 gives and data = 1 does not",
    witnesses: sizes.map(({ M, data }) => ({ m, c: coefficientShare * M, M, data })),
    sides: (witness, at) => {
      const sampled = constantNetworks(witness);
      return sides(sampled, classOf(sampled), at);
    },
  });
}

export const needsLargeRadius = (repairedBy: readonly string[]): Finding => ({
  kind: "missing-hypothesis",
  cause: "small-class",
  weight: "unused-range",
  fault:
    "Some terms, such as those in h and g, have a lower power of M than printed, so no constant serves as M tends to 0.",
  repair: "Assume M >= 1, or write max(M, 1).",
  repairedBy,
  effect: "None: Theorem 1's outer radius grows as eps shrinks.",
  conversion: "no",
});
