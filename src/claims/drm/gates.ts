// Lemmas 2, 4 and 5: the networks for x, x^2 and products, built and then measured at sampled points.

import { BEST_CENTRE, monomialGates, sharpIdentityGate, sharpSquareGate } from "../../bounds/drm/gates.js";
import { step } from "../../bounds/engine/definition.js";
import type { Chain } from "../../constructions/algebra.js";
import { type GateSetting, identityGate, productGate, productTree, squareGate } from "../../constructions/gates.js";
import { cite } from "../../core/citation.js";
import { parseSpatialFormula } from "../../formula/parse.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { search } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import type { Draw } from "../engine/draw.js";
import { ANY_REAL, forAllInputs } from "../formulas/for-all.js";
import {
  type BoundInputs,
  drawPoint,
  gateSetting,
  singleNetwork,
  sizeComparisons,
  sobolevGap,
} from "./built-networks.js";
import { formulaJetAt, jetAt } from "./subnetwork.js";

interface Gate {
  readonly build: (setting: GateSetting) => Chain;
  readonly target: string;
  readonly dimension: number;
  readonly width: number;
}

const identity: Gate = { build: identityGate, target: "x1", dimension: 1, width: 1 };
const square: Gate = { build: squareGate, target: "x1^2", dimension: 1, width: 2 };
const product: Gate = { build: productGate, target: "x1*x2", dimension: 2, width: 4 };

const drawCentre = (draw: Draw) => ({ x0: draw.pick([-1, 1]) * draw.grid(1 / 8, 2, 3) });

/** `centre` is "any" where the bound takes x0 as an input; otherwise the bound fixes it, by default at the best one. */
function gateCheck(bound: string, gate: Gate, weights: string, centre?: "any" | 0) {
  const centreScope = centre === "any" ? ", with |x0| <= 2" : "";
  return search({
    scope: `the network as built, for eps from 2^-20 to 1/8 and B <= 4${centreScope}, at sampled points`,
    floats: false,
    effort: 0.06,
    generate: (draw) => {
      const eps = draw.scale(-20, -3);
      const B = draw.grid(1 / 2, 4, 1);
      const drawnCentre = centre === "any" ? drawCentre(draw) : {};
      return { eps, B, ...drawnCentre, x: drawPoint(draw, gate.dimension, -B, B) };
    },
    prepare: ({ x, ...inputs }) => {
      const setting = gateSetting(bound, inputs, centre === 0 ? 0 : undefined);
      return { x, inputs, network: singleNetwork(gate.build(setting)) };
    },
    sides: ({ x, inputs, network }, at) => {
      const target = parseSpatialFormula(gate.target, gate);
      return [
        { label: "error", left: sobolevGap(jetAt(network, x, at), formulaJetAt(target, x, at), at), right: inputs.eps },
        ...sizeComparisons(network, { W: gate.width, L: 2, B: at.bound(bound, inputs, weights) }),
      ];
    },
  });
}

function treeCheck(bound: string, drawInputs: (draw: Draw) => BoundInputs) {
  return search({
    scope: "the network as built, for 2 to 6 factors and eps from 2^-16 to 1/16, at sampled points",
    floats: false,
    effort: 0.03,
    generate: (draw) => {
      const d = draw.integer(2, 6);
      return { inputs: { d, eps: draw.scale(-16, -4), ...drawInputs(draw) }, x: drawPoint(draw, d) };
    },
    prepare: (drawn) => ({
      ...drawn,
      network: singleNetwork(productTree(gateSetting(bound, drawn.inputs), drawn.x.length)),
    }),
    sides: ({ x, inputs, network }, at) => {
      const { W, L, error, weights } = at.bounds(bound, inputs);
      const target = parseSpatialFormula(coordinateNames(x.length).join("*"), { dimension: x.length });
      return [
        { label: "error", left: sobolevGap(jetAt(network, x, at), formulaJetAt(target, x, at), at), right: error },
        ...sizeComparisons(network, { W, L, B: weights }),
      ];
    },
  });
}

const withinB = { x: { atLeast: "-B", atMost: "B" } };
const anyZ = { z: ANY_REAL };
const TAYLOR_SCOPE =
  "all 0 < eps < 1, B > 0 and |x| <= B, in two steps: Taylor's remainder at any z, and then its size at z = h x";

const identityErrors = forAllInputs(
  `any centre x0 other than 0, and ${TAYLOR_SCOPE}`,
  {
    bound: monomialGates,
    free: anyZ,
    claims: {
      "remainder of the value": "abs(tanh(x0) - tanh(x0 - z) - z*sech(x0)^2) <= M2*z^2/2",
      "remainder of the slope": "abs(sech(x0 - z)^2 - sech(x0)^2) <= M2*abs(z)",
    },
  },
  {
    bound: monomialGates,
    free: { ...withinB, slope: { above: "0" }, Csquare: { above: "0" } },
    claims: { value: "M2*(h*x)^2/(2*h*slope) <= eps", slope: "M2*abs(h*x)/slope <= eps" },
  },
);

const sharpIdentityErrors = forAllInputs(
  TAYLOR_SCOPE,
  {
    free: anyZ,
    claims: {
      "remainder of the value": "abs(tanh(z) - z) <= abs(z)^3/3",
      "remainder of the slope": "abs(sech(z)^2 - 1) <= z^2",
    },
  },
  { bound: sharpIdentityGate, free: withinB, claims: { value: "abs(h*x)^3/(3*h) <= eps", slope: "(h*x)^2 <= eps" } },
);

const sharpSquareErrors = forAllInputs(
  TAYLOR_SCOPE,
  {
    bound: sharpSquareGate,
    free: anyZ,
    steps: [step("x0", BEST_CENTRE, "centre of the gate")],
    claims: {
      "remainder of the value": "abs(tanh(x0 - 2*z) - 2*tanh(x0 - z) + 1/sqrt(3) + M2*z^2) <= 7*M4*z^4/12",
      "remainder of the slope": "abs(2*sech(x0 - z)^2 - 2*sech(x0 - 2*z)^2 + 2*M2*z) <= 7*M4*abs(z)^3/3",
      "the value at the centre": "tanh(x0) == 1/sqrt(3)",
    },
  },
  {
    bound: sharpSquareGate,
    free: { ...withinB, M2: { above: "0" }, M4: { above: "0" } },
    claims: { value: "7*M4*(h*x)^4/(12*M2*h^2) <= eps", slope: "7*M4*abs(h*x)^3/(3*M2*h) <= eps" },
  },
);

const lemma2 = cite("drm", "Lemma 2");
const lemma4 = cite("drm", "Lemma 4");
const lemma5 = cite("drm", "Lemma 5");

export const gateClaims = [
  defineClaim({
    id: "drm/lemma-2",
    source: lemma2,
    statement:
      "Two neurons with weights up to C''/eps^2 come within eps of x^2 in W^{1,inf}([-B, B]), with our explicit constants.",
    check: gateCheck("drm/lemma-2", square, "squareWeights", "any"),
    notes: ["The constants depend on x0 as well as on B."],
  }),
  defineClaim({
    id: "drm/lemma-2/identity",
    source: lemma2,
    statement: "One neuron with weights up to C'/eps comes within eps of x.",
    check: gateCheck("drm/lemma-2", identity, "identityWeights", "any"),
  }),
  defineClaim({
    id: "drm/lemma-2/identity/error",
    source: lemma2,
    statement:
      "With our step h, the formula (tanh(x0) - tanh(x0 - hx))/(h tanh'(x0)) is within eps of x, and its slope of 1.",
    check: identityErrors,
  }),
  defineClaim({
    id: "drm/lemma-2/sharp",
    source: lemma2,
    statement: "Centred at atanh(1/sqrt(3)), the network for x^2 needs weights of order 1/eps only.",
    check: gateCheck("drm/lemma-2/sharp", square, "weights"),
  }),
  defineClaim({
    id: "drm/lemma-2/sharp/error",
    source: lemma2,
    statement:
      "With our step h, the second difference of tanh at that centre is within eps of x^2, and its slope of 2x.",
    check: sharpSquareErrors,
  }),
  defineClaim({
    id: "drm/lemma-2/sharp/identity",
    source: lemma2,
    statement: "Centred at 0, the network for x needs weights of order 1/sqrt(eps) only.",
    check: gateCheck("drm/lemma-2/sharp/identity", identity, "weights", 0),
  }),
  defineClaim({
    id: "drm/lemma-2/sharp/identity/error",
    source: lemma2,
    statement: "With our step h, the formula tanh(hx)/h is within eps of x, and its slope of 1.",
    check: sharpIdentityErrors,
  }),
  defineClaim({
    id: "drm/lemma-4",
    source: lemma4,
    statement:
      "Four neurons with weights up to C'/eps^2 come within eps of xy in W^{1,inf}([-B, B]^2), with our explicit constants.",
    check: gateCheck("drm/lemma-4", product, "weights", "any"),
  }),
  defineClaim({
    id: "drm/lemma-4/sharp",
    source: lemma4,
    statement: "Centred at atanh(1/sqrt(3)), the network for xy needs weights of order 1/eps only.",
    check: gateCheck("drm/lemma-4/sharp", product, "weights"),
  }),
  defineClaim({
    id: "drm/lemma-5",
    source: lemma5,
    statement:
      "A tree of product gates of the stated width and depth comes within 4^d eps of x1 ... xd on the unit cube.",
    check: treeCheck("drm/lemma-5", drawCentre),
    findings: [
      {
        kind: "typo",
        cause: "slips",
        weight: "slip",
        place: "Lemma 5, Step 5",
        fault: "The first norm is written W^{kappa,inf}.",
        repair: "It should be W^{1,inf}.",
        effect: "None.",
        conversion: "possible",
      },
    ],
    notes: ["The recurrence for the error, and the bound 4^d, are valid. They are only loose."],
  }),
  defineClaim({
    id: "drm/lemma-5/sharp",
    source: lemma5,
    statement: "The tree's error is at most 1.3 eps times its number of leaves.",
    check: treeCheck("drm/lemma-5/sharp", () => ({})),
  }),
];
