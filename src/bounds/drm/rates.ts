// The exponents that the proof of Theorem 1 needs, and the rate of Remark 6.
import { cite } from "../../core/citation.js";
import { defineBound, step } from "../engine/definition.js";
import { architectureSteps } from "./chain/architecture.js";
import { dimension, radiusExponent, rateLoss, smoothness } from "./chain/inputs.js";
import { coveringConstantSteps, rateSteps } from "./chain/printed-theorem.js";

export const neededExponents = defineBound({
  id: "drm/theorem-1/exponents/needed",
  title: "Exponents of 1/eps that the proof of Theorem 1 needs",
  source: cite("drm", "Section 3.5"),
  standing: "derived",
  inputs: { d: dimension, n: smoothness, mu: rateLoss, beta: radiusExponent },
  steps: [
    ...architectureSteps,
    ...rateSteps,
    ...coveringConstantSteps,
    step("eR", "2 + 6*d/nu + 6*L*beta0 + 2*beta", "exponent of R", "e_R"),
    step("em", "d/nu + eR + P*(edelta + b)", "exponent of m, beside a logarithm", "e_m"),
    step("eT", "em + 1 + 3*d/nu + 4*L*beta0", "exponent of T, beside a logarithm", "e_T"),
    step("eN", "4*L*beta0 + 6*d/nu + 2", "exponent of Ns", "e_N"),
  ],
  outputs: ["em", "eT", "eN", "edelta", "eR", "CpNeeded", "CppNeeded"],
  notes: [
    "These follow the paper's zeta and B, with Q = ceil(ln(mbar R/xi)/p) draws to a block.",
    "Compare em, eT and eN with C1, C2 and C3 of drm/theorem-1/exponents.",
  ],
});

export const convergenceRate = defineBound({
  id: "drm/remark-6",
  title: "Rate in the sample count, beside the minimax rate",
  source: cite("drm", "Remark 6"),
  inputs: { d: dimension, n: smoothness, mu: rateLoss },
  steps: [
    ...rateSteps,
    step("rate", "nu / ((8*ell + 30) * (d + n))", "the squared H^1 error falls as Ns^-rate, up to logarithms"),
    step("minimax", "(2*n - 2) / (d + 2*n - 4)", "the exponent that the remark cites from Lu and others"),
    step("ratio", "minimax / rate", "how many times larger the cited exponent is"),
  ],
  outputs: ["rate", "minimax", "ratio"],
  notes: [
    "The rate needs beta <= (2d + 2n)/(n - mu - 1).",
    "The two rates are not like for like: Lu et al. treat a zero Dirichlet condition on a cube, and reach the minimax " +
      "rate with a modified deep Ritz method. Their exponent is given as the remark quotes it.",
  ],
});
