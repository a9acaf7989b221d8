// The main results, which are rates up to unknown constants (Sections 3 to 5).
import { cite } from "../../core/citation.js";
import { defineBound, overriding, step } from "../engine/definition.js";
import {
  aboveOne,
  depth,
  dimension,
  hiddenConstant,
  loggedSampleCount,
  parameterCount,
  RATE_NOTE,
  smootherThanLoss,
  smoothness,
  spareSmoothness,
  targetInputs,
  width,
} from "./inputs.js";
import { approximation } from "./risk-terms.js";

const twoTerms = ["bound", "approximation", "sampling"];
const total = step("bound", "C*(approximation + sampling)", "rate of the expected risk");
const sampling = (formula: string) => step("sampling", formula, "sampling term");
const deepSteps = [spareSmoothness, approximation("(W/ln(W)^2)^(-4*s/d)"), sampling("W^2*ln(M)/M"), total];
const sampleInputs = { M: loggedSampleCount, C: hiddenConstant };
/** What the rates with an approximation and a sampling term share. */
const twoTermRate = { assumes: [smootherThanLoss], outputs: twoTerms, notes: [RATE_NOTE] };

export const deepRisk = defineBound({
  ...twoTermRate,
  id: "dow/theorem-3.2",
  title: "Risk of a deep network",
  source: cite("dow", "Theorem 3.2"),
  inputs: { ...targetInputs, W: parameterCount, ...sampleInputs },
  steps: deepSteps,
  notes: [
    RATE_NOTE,
    "W must be of the order L ln(L)^3, not only at most that, and the class's bound B, width and depth must be large " +
      "enough to hold the approximant. The statement leaves both to Section 3.1 and Remark 3.3.",
  ],
});

export const rademacherRate = defineBound({
  ...twoTermRate,
  id: "dow/theorem-5.1",
  title: "Risk of a deep network, by Rademacher complexity",
  source: cite("dow", "Theorem 5.1"),
  inputs: deepRisk.inputs,
  steps: overriding(deepSteps, sampling("W*ln(M)/sqrt(M)")),
  notes: [
    RATE_NOTE,
    "The sampling term is below that of Theorem 3.2 only for W > sqrt(M), where both exceed ln M. The proof needs M " +
      "to be at least the pseudo-dimension.",
  ],
});

const sampleRate = [
  spareSmoothness,
  step("rate", "2*s/(2*s + d)", "the squared error falls as the sample count to the power -rate, up to logarithms"),
  step("bound", "C*M^(-rate)", "rate of the expected risk, up to logarithms"),
  step("delivered", "min(4*s/d*size, 1 - 2*size)", "the rate that Theorem 3.2 gives at this W"),
  step("W", "M^size", "number of parameters"),
];

export const printedSampleRate = defineBound({
  id: "dow/corollary-3.5",
  title: "Rate in the sample count, with the proof's size",
  source: cite("dow", "Corollary 3.5"),
  inputs: { ...targetInputs, ...sampleInputs },
  assumes: [smootherThanLoss],
  steps: [...sampleRate, step("size", "d/(2*d + 4*n)", "exponent of W")],
  outputs: ["bound", "rate", "W", "delivered"],
  notes: [RATE_NOTE],
});

export const repairedSampleRate = defineBound({
  ...printedSampleRate,
  id: "dow/corollary-3.5/repaired",
  title: "Rate in the sample count, with the size that attains it",
  standing: "derived",
  steps: [...sampleRate, step("size", "d/(2*d + 4*s)", "exponent of W")],
});

export const sampleExponent = defineBound({
  id: "dow/corollary-3.5/exponent",
  title: "Exponent of the rate in the sample count",
  source: cite("dow", "Corollary 3.5"),
  inputs: targetInputs,
  assumes: [smootherThanLoss],
  steps: sampleRate,
  outputs: ["rate"],
  notes: [
    "The paper calls it nearly optimal, but the lower bound that it cites is for noisy data, and its own are exact.",
  ],
});

const wideSteps = [spareSmoothness, approximation("W^(-2*s/d)"), total];

export const coveredWideRisk = defineBound({
  ...twoTermRate,
  id: "dow/proposition-3.7",
  title: "Risk of a wide network, from covering numbers",
  source: cite("dow", "Proposition 3.7"),
  inputs: {
    ...targetInputs,
    W: parameterCount,
    ...sampleInputs,
    eps: { meaning: "radius of the covers", latex: "\\varepsilon", above: "0" },
    H: { meaning: "sum of the logarithms of the covering numbers", atLeast: "ln(3)" },
    sigma: { ...hiddenConstant, meaning: "a second constant that the paper leaves open" },
  },
  steps: [...wideSteps, sampling("eps*(1 + sigma) + (1 + sigma^2)*H/M")],
  notes: [RATE_NOTE, "The paper omits the logarithm of the last covering number; H includes it."],
});

export const wideRisk = defineBound({
  ...twoTermRate,
  id: "dow/proposition-3.7/repaired",
  title: "Risk of a wide network, up to logarithms",
  source: cite("dow", "Proposition 3.7"),
  standing: "derived",
  inputs: deepRisk.inputs,
  steps: [...wideSteps, sampling("W/M"), step("Wbest", "M^(d/(d + 2*s))", "size that balances the terms", "W_*")],
  outputs: [...twoTerms, "Wbest"],
  notes: [RATE_NOTE, "The sampling term follows from dow/risk at a fixed depth, for a class that is bounded by B."],
});

export const anyShapeRisk = defineBound({
  ...twoTermRate,
  id: "dow/corollary-3.9",
  title: "Risk of a network of any width and depth",
  source: cite("dow", "Corollary 3.9"),
  inputs: { ...targetInputs, N: aboveOne(width), L: aboveOne(depth), ...sampleInputs },
  steps: overriding(deepSteps, approximation("(N*L)^(-4*s/d)"), sampling("N^2*L^2*ln(N)*ln(L)*ln(M)/M")),
  notes: [
    RATE_NOTE,
    "The network has width of order N ln N and depth of order L ln L; the sampling term ignores these logarithms. " +
      "With ReLU^2 in every layer, the counting gives N^2 L^3 in place of N^2 L^2.",
  ],
});

const poissonInputs = {
  d: dimension,
  n: smoothness,
  W: parameterCount,
  M1: { ...loggedSampleCount, meaning: "number of interior points" },
  M2: { ...loggedSampleCount, meaning: "number of boundary points" },
  C: hiddenConstant,
};
const poissonSteps = overriding(deepSteps, sampling("W^2*(ln(M1)/M1 + ln(M2)/M2)"));
const POISSON_NOTES = [RATE_NOTE, "C depends on the penalty and the domain."];

export const ritzRisk = defineBound({
  ...twoTermRate,
  id: "dow/theorem-4.2",
  title: "Error of the deep Ritz method for Poisson's equation",
  source: cite("dow", "Theorem 4.2"),
  inputs: poissonInputs,
  steps: [step("k", "1", "order of the loss"), ...poissonSteps],
  notes: [
    ...POISSON_NOTES,
    "False as stated: the sampled loss has an extra 1/2 and lacks the measures of the domain and its boundary. With " +
      "the right loss, the minimiser tends to the solution of a Robin problem: see dow/theorem-4.2/penalty-bias. No " +
      "repaired rate is proved here.",
  ],
});

export const residualRisk = defineBound({
  ...twoTermRate,
  id: "dow/theorem-4.4",
  title: "Error of a PINN for Poisson's equation",
  source: cite("dow", "Theorem 4.4"),
  inputs: poissonInputs,
  steps: [step("k", "2", "order of the loss"), ...poissonSteps],
  notes: [
    ...POISSON_NOTES,
    "The proof needs the solution in W^{n,inf} of the cube, within B. That follows from elliptic regularity for a " +
      "large B, but goes unstated.",
  ],
});

export const penaltyBias = defineBound({
  id: "dow/theorem-4.2/penalty-bias",
  title: "Bias of the boundary penalty for -u'' = 1 on an interval",
  source: cite("dow", "Section 4.1"),
  standing: "derived",
  inputs: {
    lambda: { meaning: "weight of the penalty", above: "0" },
    ell: { meaning: "length of the interval", latex: "\\ell", above: "0", default: "1" },
  },
  steps: [
    step("shift", "ell/(4*lambda)", "the penalised minimiser minus the solution"),
    step("gap", "-ell^2/(8*lambda)", "its energy minus the solution's"),
  ],
  outputs: ["shift", "gap"],
  notes: ["The error that Theorem 4.2 bounds is negative here, while the distance to the solution stays fixed."],
});
