// The approximation results as printed: Proposition 4 and Theorems 3, 6 and 7.
import { cite } from "../../core/citation.js";
import { type Bound, defineBound, type Input, overriding, step, use } from "../engine/definition.js";
import { architectureSteps } from "./chain/architecture.js";
import { dimension, normBound, rateLoss, smoothness } from "./chain/inputs.js";
import { rateSteps } from "./chain/printed-theorem.js";
import { gridSize } from "./partition-of-unity.js";
import { localisedInputs, localisedMonomial } from "./products.js";

const unknown = (meaning: string): Input => ({ meaning, above: "0", default: "1", unknownConstant: true });
const WHY_UNKNOWN = "The constants include that of extending a function beyond the domain, which depends on its shape.";
const SMALL_EPS = "It holds for eps below a threshold that the paper does not give: see drm/proposition-4/threshold.";

const integrability = {
  p: { meaning: "exponent of the Sobolev norm, or inf", atLeast: "1", default: "2" },
  invp: {
    meaning: "1/p, which is 0 for p = inf",
    latex: "p^{-1}",
    atLeast: "0",
    atMost: "1",
    default: "1/p",
  },
} satisfies Bound["inputs"];

const subnetworkCount = (formula: string) => step("mbar", formula, "sub-networks of the approximant", "\\bar{m}");
const coefficientSum = (formula: string) => step("Mbar", formula, "l1 norm of its coefficients", "\\bar{M}");

export const localPolynomials = defineBound({
  id: "drm/proposition-4",
  title: "Error of localised Taylor polynomials",
  source: cite("drm", "Proposition 4"),
  inputs: {
    d: dimension,
    n: smoothness,
    N: gridSize,
    k: { meaning: "order of the error's norm", integer: true, atLeast: "0", atMost: "n - 1", default: "1" },
    ...integrability,
    mu: rateLoss,
    F: { ...normBound, meaning: "the target's W^{n,p} norm" },
    C: unknown("the proposition's constant"),
  },
  steps: [
    step("error", "C*F*N^(-(n - k - mu*k))", "bound on the W^{k,p} error"),
    step("coefficient", "C*F*N^(d*invp)", "bound on each coefficient"),
  ],
  outputs: ["error", "coefficient"],
  notes: ["It holds from a grid size on that the paper does not give: see drm/proposition-4/threshold.", WHY_UNKNOWN],
});

export const gluedNetwork = defineBound({
  id: "drm/theorem-6",
  title: "A parallel network for the localised polynomials",
  source: cite("drm", "Theorem 6"),
  inputs: { ...localisedInputs, ...integrability, C: unknown("Proposition 4's constant") },
  steps: [
    use(localisedMonomial, { W: "W", L: "L", B: "B", termError: "error" }),
    step("terms", "n*d^(n - 1)", "the proof's bound on the number of monomials"),
    subnetworkCount("terms*(N + 1)^d"),
    coefficientSum("C*terms*N^(d*invp)*(N + 1)"),
    step("error", "C*2^d*terms*(N + 1)^d*termError", "bound on the W^{1,inf} error"),
  ],
  outputs: ["mbar", "Mbar", "W", "L", "B", "error"],
  notes: [WHY_UNKNOWN],
});

const sizeInputs = {
  d: dimension,
  n: smoothness,
  eps: { meaning: "error in the first-order Sobolev norm, not squared", latex: "\\varepsilon", above: "0", below: "1" },
  mu: rateLoss,
  C1: unknown("the constant of mbar"),
  C2: unknown("the constant of Mbar"),
  C3: unknown("the constant of B"),
};
const sizeSteps = [
  ...architectureSteps,
  ...rateSteps,
  subnetworkCount("C1*eps^(-d/nu)"),
  coefficientSum("C2*eps^(-d*(1 + invp)/nu)"),
  step("B", "C3*eps^(-b)", "bound on the weights"),
];
const sizes = { outputs: ["mbar", "Mbar", "W", "L", "B"], notes: [SMALL_EPS, WHY_UNKNOWN] };

export const sobolevApproximant = defineBound({
  id: "drm/theorem-7",
  title: "Size of a network within eps in W^{1,p}",
  source: cite("drm", "Theorem 7"),
  inputs: { ...sizeInputs, ...integrability },
  steps: sizeSteps,
  ...sizes,
});

export const repairedSobolevApproximant = defineBound({
  id: "drm/theorem-7/repaired",
  title: "Size of a network within eps in W^{1,p}, the same for every p",
  source: cite("drm", "Theorem 7"),
  standing: "derived",
  inputs: sizeInputs,
  steps: overriding(sizeSteps, coefficientSum("C2*eps^(-d/nu)")),
  outputs: sizes.outputs,
  notes: [
    "The cubes overlap at most 2^d times, and Hoelder's inequality then bounds the coefficients' sum by O(N^d) for every p.",
    ...sizes.notes,
    "For p = 2 on the cube, drm/theorem-3/repaired has no unknown constant.",
  ],
});

export const approximant = defineBound({
  id: "drm/theorem-3",
  title: "Size of a network within eps in H^1",
  source: cite("drm", "Theorem 3"),
  inputs: sizeInputs,
  steps: overriding(sizeSteps, subnetworkCount("ceil(C1*eps^(-d/nu))"), coefficientSum("C2*eps^(-3*d/(2*nu))")),
  ...sizes,
});
