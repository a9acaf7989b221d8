// Lemmas 21, 23, 24 and 26: how fast the empirical loss changes with the weights.
import { cite } from "../../core/citation.js";
import { defineBound, type Input, step } from "../engine/definition.js";
import { constantSteps } from "./chain/constants.js";
import { subnetworks } from "./chain/inputs.js";
import { classInputs, largeOuterRadius } from "./network-class.js";

export const outerGradient = defineBound({
  id: "drm/lemma-21",
  title: "Squared norm of the loss's gradient in the outer weights",
  source: cite("drm", "Lemma 21"),
  inputs: { ...classInputs, m: subnetworks },
  assumes: [largeOuterRadius],
  steps: [
    ...constantSteps,
    step("C1", "2*C6", "the lemma's constant"),
    step("bound", "C1*m*M^2*B^(4*L)", "bound on the squared l2 norm"),
  ],
  outputs: ["bound", "C1"],
});

export const hessianNorm = defineBound({
  id: "drm/lemma-23",
  title: "Frobenius norm of the loss's Hessian",
  source: cite("drm", "Lemma 23"),
  inputs: { ...classInputs, m: subnetworks },
  assumes: [largeOuterRadius],
  steps: [
    ...constantSteps,
    step("C2", "C4 + (sqrt(2) - 1)*C5", "the lemma's constant"),
    step("bound", "C2*m*M^2*B^(4*L)", "bound on the Frobenius norm"),
  ],
  outputs: ["bound", "C2"],
  notes: [
    "C4 bounds the spectral norm, which is all that Proposition 2 needs. The entries that pair an outer weight with " +
      "its own inner weights add U to that norm but up to sqrt(2m) U to Frobenius's; the other terms are the same in both.",
  ],
});

export const innerLipschitz = defineBound({
  id: "drm/lemma-24",
  title: "Change of the loss when the inner weights move",
  source: cite("drm", "Lemma 24"),
  inputs: {
    ...classInputs,
    outerNorm: {
      meaning: "l2 norm of the outer weights",
      latex: "\\|c\\|_2",
      atLeast: "0",
      atMost: "M",
      reason: "an l2 norm is at most the l1 norm",
      default: "M",
    },
    distance: { meaning: "l2 distance between the two sets of inner weights", atLeast: "0" },
  },
  assumes: [largeOuterRadius],
  steps: [
    ...constantSteps,
    step("C3", "C5", "the lemma's constant"),
    step("bound", "C3*M*B^(3*L)*outerNorm*distance", "bound on the change of the loss"),
  ],
  outputs: ["bound", "C3"],
});

export const nearness: Input = { meaning: "sup-norm distance from a drawn sub-network to its target", above: "0" };

export const startingGap = defineBound({
  id: "drm/lemma-26",
  title: "Loss of copies that start within delta of their targets",
  source: cite("drm", "Lemma 26"),
  inputs: { ...classInputs, delta: nearness },
  assumes: [largeOuterRadius],
  steps: [...constantSteps, step("bound", "C7*M^2*B^(3*L)*delta", "bound on the initialisation error")],
  outputs: ["bound", "C7"],
  notes: ["Appendix C calls this constant C4; it is C7 in the main text."],
});
