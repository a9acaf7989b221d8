// Proposition 4 and Theorems 3 and 6 with every constant written out.
import { cite } from "../../core/citation.js";
import { type Bound, defineBound, overriding, step, use } from "../engine/definition.js";
import { explicitTheorem } from "./chain/explicit-theorem.js";
import { accuracy, dimension, normBound, smoothness, volume } from "./chain/inputs.js";
import { localPolynomialSteps, usualSteepness } from "./chain/local-polynomials.js";
import type { Norm, Variant } from "./chain/variant.js";
import { gridSize, steepness } from "./partition-of-unity.js";
import { localisedInputs, repairedLocalisedMonomial } from "./products.js";

const space = { H: "H^n", sup: "W^{n,inf}" };
const suffix = { H: "", sup: "/sup" };
const onCube = (norm: Norm) => `The target must be defined on the whole unit cube, with ${space[norm]} norm at most F.`;
const bumps: Record<Variant, string> = {
  repaired: "The bumps are the paper's, with a steepness that grows as ln N, so there is no threshold.",
  sharp: "The end bumps are one-sided, so the bumps sum to exactly 1: there is no threshold and no loss mu.",
};

export function explicitLocalPolynomials(variant: Variant, norm: Norm): Bound {
  const s = { ...steepness, atLeast: "s0", default: usualSteepness[variant] };
  return defineBound({
    id: `drm/proposition-4/${variant}${suffix[norm]}`,
    title: `Error of localised polynomials in ${space[norm]}, with ${variant} constants`,
    source: cite("drm", "Proposition 4"),
    standing: "derived",
    inputs: { d: dimension, n: smoothness, N: gridSize, F: normBound, s },
    steps: localPolynomialSteps(variant, norm),
    outputs: ["E", "s", "mbar", "Mbar"],
    notes: [
      `E bounds the ${norm === "H" ? "L^2" : "L^inf"} norm of the error, and that of each of its first partials.`,
      onCube(norm),
      bumps[variant],
    ],
  });
}

export function explicitGluedNetwork(norm: Norm): Bound {
  return defineBound({
    id: `drm/theorem-6/repaired${suffix[norm]}`,
    title: `A parallel network for the localised polynomials in ${space[norm]}`,
    source: cite("drm", "Theorem 6"),
    standing: "derived",
    inputs: { ...localisedInputs, F: normBound },
    steps: [
      ...localPolynomialSteps("repaired", norm),
      use(repairedLocalisedMonomial, { W: "W", L: "L", B: "B", termError: "error" }),
      step("error", "Mbar*termError", "bound on the W^{1,inf} error"),
    ],
    outputs: ["mbar", "Mbar", "W", "L", "B", "error"],
    notes: [onCube(norm)],
  });
}

export function explicitApproximant(variant: Variant, norm: Norm): Bound {
  return defineBound({
    id: `drm/theorem-3/${variant}${suffix[norm]}`,
    title: `Size of a network within eps of a target in ${space[norm]}, with ${variant} constants`,
    source: cite("drm", "Theorem 3"),
    standing: "derived",
    inputs: {
      d: dimension,
      n: smoothness,
      eps: { ...accuracy, meaning: "H^1 error, not squared" },
      F: normBound,
      om: volume,
    },
    steps: overriding(
      explicitTheorem[variant][norm].steps,
      step("a2", "eps^2", "squared H^1 error of the approximant", "a^2"),
    ),
    outputs: ["N", "mbar", "Mbar", "W", "L", "B"],
    notes: [onCube(norm), bumps[variant]],
  });
}
