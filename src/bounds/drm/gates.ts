// Lemmas 2 and 4: small tanh networks ("gates") for x, x^2 and xy, made of difference quotients.
import { cite } from "../../core/citation.js";
import { defineBound, type Input, step } from "../engine/definition.js";
import { subnetworkBounds } from "./chain/derivative-bounds.js";

export const gateAccuracy: Input = {
  meaning: "W^{1,inf} error of one gate",
  latex: "\\varepsilon",
  above: "0",
  below: "1",
};
const range: Input = { meaning: "each input lies in [-B, B]", above: "0", default: "1" };
export const BEST_CENTRE = "ln(2 + sqrt(3))/2";
export const centre: Input = { meaning: "point at which tanh is differenced", default: BEST_CENTRE };
const curved = { condition: "abs(x0) > 0", reason: "the gate divides by tanh''(x0)" };

/** What the gates need of tanh. The greatest |tanh'''| is 2. */
const tanhSteps = [
  ...subnetworkBounds.steps.filter((shared) => "name" in shared && shared.name === "M2"),
  step("t2", "(15 - sqrt(105))/30", "tanh^2 where |tanh''''| is greatest"),
  step("M4", "8*sqrt(t2) * (1 - t2) * (2 - 3*t2)", "greatest |tanh''''|"),
  step("slope", "1/cosh(x0)^2", "tanh'(x0)"),
  step("curvature", "2*tanh(abs(x0)) * slope", "|tanh''(x0)|"),
];
const differenceStep = step("h", "eps/C", "step of the difference quotient");
const atBestCentre = "The gate is centred at x0 = atanh(1/sqrt(3)), where tanh''' = 0, so its error is of order h^2.";

export const monomialGates = defineBound({
  id: "drm/lemma-2",
  title: "Networks for x and x^2",
  source: cite("drm", "Lemma 2"),
  standing: "derived",
  inputs: { eps: gateAccuracy, B: range, x0: centre },
  assumes: [curved],
  steps: [
    ...tanhSteps,
    step("Cidentity", "M2 * max(B, B^2/2) / slope", "error of the network for x, over h", "C_x"),
    step("Csquare", "2*max(B^3, 3*B^2) / curvature", "error of the network for x^2, over h", "C_{x^2}"),
    step("C", "max(Cidentity, Csquare)", "the lemma's C, which serves both networks"),
    step("Cp", "max(1/C, abs(x0), C/slope)", "the lemma's C'", "C'"),
    step("Cpp", "max(2/C, abs(x0), 2*C^2/curvature)", "the lemma's C''", "C''"),
    differenceStep,
    step("identityWeights", "Cp/eps", "bound on the weights of the network for x"),
    step("squareWeights", "Cpp/eps^2", "bound on the weights of the network for x^2"),
  ],
  outputs: ["C", "Cp", "Cpp", "h", "identityWeights", "squareWeights"],
  notes: ["The constants come from Taylor's theorem. They depend on x0 as well as on B."],
});

export const sharpSquareGate = defineBound({
  id: "drm/lemma-2/sharp",
  title: "A network for x^2 with weights of order 1/eps",
  source: cite("drm", "Lemma 2"),
  standing: "derived",
  inputs: { eps: gateAccuracy, B: range },
  steps: [
    ...tanhSteps,
    step("h", "sqrt(eps * M2 / (M4 * max(7*B^4/12, 7*B^3/3)))", differenceStep.meaning),
    step("weights", `max(2*h, ${BEST_CENTRE}, 2/(M2*h^2))`, "bound on the weights"),
  ],
  outputs: ["h", "weights"],
  notes: [atBestCentre],
});

export const sharpIdentityGate = defineBound({
  id: "drm/lemma-2/sharp/identity",
  title: "A network for x with weights of order 1/sqrt(eps)",
  source: cite("drm", "Lemma 2"),
  standing: "derived",
  inputs: { eps: gateAccuracy, B: range },
  steps: [
    step("h", "sqrt(eps / max(B^3/3, B^2))", differenceStep.meaning),
    step("weights", "max(h, 1/h)", "bound on the weights"),
  ],
  outputs: ["h", "weights"],
  notes: [
    "The gate is tanh(hx)/h, centred at x0 = 0. The bound follows from |tanh z - z| <= |z|^3/3 and |tanh z| <= |z|.",
  ],
});

export const productGate = defineBound({
  id: "drm/lemma-4",
  title: "A network for xy",
  source: cite("drm", "Lemma 4"),
  standing: "derived",
  inputs: { eps: gateAccuracy, B: range, x0: centre },
  assumes: [curved],
  steps: [
    ...tanhSteps,
    step("C", "2*max(2*B^3, 3*B^2) / curvature", "the lemma's C: the error over h"),
    step("Cp", "max(2/C, abs(x0), C^2/(2*curvature))", "the lemma's C'", "C'"),
    differenceStep,
    step("weights", "Cp/eps^2", "bound on the weights"),
  ],
  outputs: ["C", "Cp", "h", "weights"],
  notes: monomialGates.notes,
});

export const sharpProductGate = defineBound({
  id: "drm/lemma-4/sharp",
  title: "A network for xy with weights of order 1/eps",
  source: cite("drm", "Lemma 4"),
  standing: "derived",
  inputs: { eps: gateAccuracy, B: range },
  steps: [
    ...tanhSteps,
    step("h", "sqrt(eps * M2 / (M4 * max(7*B^4/3, 14*B^3/3)))", differenceStep.meaning),
    step("weights", `max(2*h, ${BEST_CENTRE}, 1/(2*M2*h^2))`, "bound on the weights"),
  ],
  outputs: ["h", "weights"],
  notes: [atBestCentre],
});
