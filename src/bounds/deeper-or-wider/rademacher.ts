// The route through Rademacher complexities: Lemma F.4, equation 60 and Proposition F.5.
import { cite } from "../../core/citation.js";
import { type Bound, defineBound, step } from "../engine/definition.js";
import { enoughSamples } from "./inputs.js";
import { approximation, defineRisk, samplingInputs, samplingTerm, trivial, withThreshold } from "./risk-terms.js";

const chaining = step("rho", "28*sqrt(P/M)*sqrt(ln(2*e*M/P))", "Rademacher complexity of a class bounded by 1");

/** `most` is the bound on the class's functions, which no complexity exceeds. */
const complexitySteps = (term: Bound, most: string) => [
  ...withThreshold(term, "trivial"),
  step("bound", "sampling", "bound on the complexity"),
  trivial(most),
];

export const printedComplexity = defineBound({
  id: "dow/equation-60",
  title: "Rademacher complexity of the squares of a class",
  source: cite("dow", "Equation 60"),
  inputs: { ...samplingInputs, P: { ...samplingInputs.P, meaning: "bound on the pseudo-dimension of the squares" } },
  assumes: [enoughSamples],
  steps: complexitySteps(samplingTerm("B*rho", chaining), "B"),
  outputs: ["bound", "trivial", "M0"],
});

export const repairedComplexity = defineBound({
  ...printedComplexity,
  id: "dow/equation-60/repaired",
  standing: "derived",
  steps: complexitySteps(samplingTerm("B^2*rho", chaining), "B^2"),
});

// The term exceeds B while M <= 16 P and falls from there, so it crosses B once.
const dudleyTerm = samplingTerm(
  "4*delta + 12*(B - delta)*sqrt((ln(2) + P*ln(2*e*M*B/(delta*P)))/M)",
  step("delta", "B*sqrt(P/M)", "lower end of the integral, as the paper chooses it"),
);

export const dudleyComplexity = defineBound({
  id: "dow/lemma-f.4",
  title: "Dudley's bound on a Rademacher complexity, from the pseudo-dimension",
  source: cite("dow", "Lemma F.4"),
  standing: "derived",
  inputs: samplingInputs,
  assumes: [enoughSamples],
  steps: complexitySteps(dudleyTerm, "B"),
  outputs: ["bound", "trivial", "M0"],
  notes: [
    "The lemma takes any covering number. This entry puts in Lemma B.3 and bounds the integrand by its value at delta.",
  ],
});

const riskInputs = {
  ...samplingInputs,
  P: { ...samplingInputs.P, meaning: "bound on the pseudo-dimensions of the class and of its squares" },
};

export const printedRademacherRisk = defineRisk({
  id: "dow/proposition-f.5",
  title: "Explicit L2 risk, by equation 60",
  source: cite("dow", "Proposition F.5"),
  inputs: riskInputs,
  steps: [approximation("eps"), trivial("(B + 1)^2")],
  sampling: samplingTerm("6*B*rho", chaining),
});

export const rademacherRisk = defineRisk({
  id: "dow/proposition-f.5/repaired",
  title: printedRademacherRisk.title,
  source: printedRademacherRisk.source,
  standing: "derived",
  inputs: riskInputs,
  steps: [approximation("eps^2"), trivial("(B + 1)^2")],
  sampling: samplingTerm("(4*B + 2*B^2)*rho", chaining),
});
