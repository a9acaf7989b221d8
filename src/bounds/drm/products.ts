// Lemmas 5 and 6: trees of product gates, for x1 ... xd and for a bump times a monomial.
import { cite } from "../../core/citation.js";
import { defineBound, overriding, step, use } from "../engine/definition.js";
import { architectureSteps } from "./chain/architecture.js";
import { dimension, smoothness } from "./chain/inputs.js";
import { networkSteps } from "./chain/networks.js";
import { centre, gateAccuracy, productGate } from "./gates.js";
import { gridSize, steepness } from "./partition-of-unity.js";

const ERROR = "bound on the W^{1,inf} error on the unit cube";
const gateError = step("gate", "eps", gateAccuracy.meaning, "e_{\\mathrm{gate}}");

const productInputs = { d: { ...dimension, meaning: "number of factors", atLeast: "2" }, eps: gateAccuracy };
const treeSteps = overriding(
  architectureSteps,
  step("kappa", "ceil(log2(d))", "levels of the product tree"),
  step("L", "kappa + 1", "affine layers of the network"),
);

export const productTree = defineBound({
  id: "drm/lemma-5",
  title: "A network for x1 ... xd",
  source: cite("drm", "Lemma 5"),
  inputs: { ...productInputs, x0: centre },
  steps: [
    ...treeSteps,
    use(productGate, { C: "Cp", h: "h", weights: "weights" }, { B: "2^d" }),
    step("error", "4^d * eps", ERROR),
  ],
  outputs: ["W", "L", "error", "C", "weights"],
  notes: ["As in the proof, each gate is accurate on [-2^d, 2^d], so the lemma's C is Lemma 4's C' for that range."],
});

export const sharpProductTree = defineBound({
  id: "drm/lemma-5/sharp",
  title: "A network for x1 ... xd, with an error linear in d",
  source: cite("drm", "Lemma 5"),
  standing: "derived",
  inputs: productInputs,
  assumes: [{ condition: "Kf*eps <= 1/2", reason: "the gates' inputs must stay below exp(1/4)" }],
  steps: [
    ...treeSteps,
    ...overriding(networkSteps("sharp"), gateError),
    step("error", "1.3*Kf*eps", ERROR),
    step("weights", "3*sqrt(3)/(8*h^2)", "bound on the weights"),
  ],
  outputs: ["W", "L", "error", "h", "weights"],
});

export const localisedInputs = { d: dimension, n: smoothness, N: gridSize, s: steepness, eps: gateAccuracy };
const smallGateError = { condition: "Kf*eps <= 1/4", reason: "the gates' inputs must stay below exp(1/4)" };
const FIRST_LAYER = "bound on the first layer's weights and biases";
const PADDED = "Every product is padded with ones to the depth of the highest degree, n - 1.";

const firstLayer = step("firstLayer", "(3*N + 3/2)*s", FIRST_LAYER);
const localisedError = step("error", "2.6*Kf*eps*(1.5*s*N + n - 1)", ERROR);
/** With n = 1 the product is a bump alone. */
const anyDegreeInputs = { ...localisedInputs, n: { ...smoothness, meaning: "the degree is below n", atLeast: "1" } };

export const repairedLocalisedMonomial = defineBound({
  id: "drm/lemma-6/repaired",
  title: "A network for a bump times a monomial, with the true bias bound",
  source: cite("drm", "Lemma 6"),
  standing: "derived",
  inputs: localisedInputs,
  assumes: [smallGateError],
  steps: [...architectureSteps, ...overriding(networkSteps("repaired"), gateError), firstLayer, localisedError],
  outputs: ["W", "L", "firstLayer", "B", "error"],
  notes: [PADDED],
});

export const sharpLocalisedMonomial = defineBound({
  id: "drm/lemma-6/sharp",
  title: "A network for a bump times a monomial, with weights of order 1/eps",
  source: cite("drm", "Lemma 6"),
  standing: "derived",
  inputs: anyDegreeInputs,
  assumes: [smallGateError],
  steps: [...architectureSteps, ...overriding(networkSteps("sharp"), gateError), localisedError],
  outputs: ["W", "L", "h", "h1", "B", "error"],
  notes: [PADDED, "The bound holds for one-sided end bumps too."],
});

export const centredLocalisedMonomial = defineBound({
  id: "drm/lemma-6/any-centre",
  title: "A network for a bump times a monomial, with the gates centred at any x0",
  source: cite("drm", "Lemma 6"),
  standing: "derived",
  inputs: { ...anyDegreeInputs, x0: centre },
  assumes: [smallGateError],
  steps: [
    ...architectureSteps,
    use(productGate, { h: "h", gateWeights: "weights" }, { B: "1.285" }),
    firstLayer,
    step("B", "max(firstLayer, gateWeights)", "bound on the weights"),
    localisedError,
  ],
  outputs: ["W", "L", "h", "B", "error"],
  notes: [
    PADDED,
    "Each gate is accurate on [-1.285, 1.285], which holds exp(1/4). Its step serves the units for x too.",
  ],
});

export const localisedMonomial = defineBound({
  id: "drm/lemma-6",
  title: "A network for a bump times a monomial",
  source: cite("drm", "Lemma 6"),
  standing: "derived",
  inputs: localisedInputs,
  assumes: [
    smallGateError,
    {
      condition: "(3*N + 3/2)*s <= max((3*d + 3/2)*s, C/eps^2)",
      reason: "eps must be small enough for B to cover the largest bias",
    },
  ],
  steps: [
    ...architectureSteps,
    step("C", "3*sqrt(3)/8 * 13^2", "the lemma's C, for a gate of step eps/13"),
    step("Cnd", "2.6*Kf*(n + 1/2)", "the lemma's C(n, d)", "C(n,d)"),
    step("firstLayer", "max(3*s*N, (3*d + 3/2)*s)", `printed ${FIRST_LAYER}`),
    step("B", "max(firstLayer, C/eps^2)", "bound on the weights"),
    step("error", "Cnd*s*N*eps", ERROR),
  ],
  outputs: ["W", "L", "C", "Cnd", "firstLayer", "B", "error"],
  notes: [PADDED],
});
