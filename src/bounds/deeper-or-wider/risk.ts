// Propositions C.2, C.4 and C.9 with their covering numbers put in, and the risk of a given network.
import { cite } from "../../core/citation.js";
import { step, use } from "../engine/definition.js";
import { classBound, dimension, lossOrder, sampleCount } from "./inputs.js";
import { explicitPseudoDimension, layerInputs } from "./pseudo-dimension.js";
import { approximation, defineRisk, samplingInputs, samplingTerm, trivial } from "./risk-terms.js";

// Equations 10 to 12, with the covering number of Lemma B.3 put in as equation 15 does.
const components = [
  step("T", "5136*B^4/M*(ln(14) + P*ln(160*e*M^2*B^2/P) + 1)", "deviation of a component bounded by B"),
  step("Td", "5136*(d*B)^4/M*(ln(14) + P*ln(160*e*M^2*(d*B)^2/P) + 1)", "the same, bounded by d B", "T_d"),
  // Equation 17 takes d B into the factor and the radius, but a first derivative is still bounded by B.
  step("Tk", "5136*(d*B)^4/M*(ln(14) + P*ln(160*e*M^2*d*B^2/P) + 1)", "the printed term of a first derivative", "T_k"),
];
const weights = [
  step("k1", "k*(2 - k)", "1 if the loss holds the gradient"),
  step("k2", "k*(k - 1)/2", "1 if the loss holds the Laplacian"),
];
const withDimension = { d: dimension, ...samplingInputs };

export const valueRisk = defineRisk({
  id: "dow/proposition-c.2",
  title: "Explicit risk for the L2 loss",
  source: cite("dow", "Proposition C.2"),
  inputs: samplingInputs,
  steps: [approximation("2*eps"), trivial("(B + 1)^2")],
  sampling: samplingTerm("T", ...components),
});

export const repairedValueRisk = defineRisk({
  id: "dow/proposition-c.2/repaired",
  title: `${valueRisk.title}, with the error squared`,
  source: valueRisk.source,
  standing: "derived",
  inputs: samplingInputs,
  steps: [approximation("2*eps^2"), trivial("(B + 1)^2")],
  sampling: samplingTerm("T", ...components),
});

export const gradientRisk = defineRisk({
  id: "dow/proposition-c.4",
  title: "Explicit risk for the H^1 loss",
  source: cite("dow", "Proposition C.4"),
  inputs: withDimension,
  steps: [approximation("3*eps"), trivial("(1 + d)*(B + 1)^2")],
  sampling: samplingTerm("T + d*Tk", ...components),
});

export const repairedGradientRisk = defineRisk({
  id: "dow/proposition-c.4/repaired",
  title: `${gradientRisk.title}, with the error squared`,
  source: gradientRisk.source,
  standing: "derived",
  inputs: withDimension,
  steps: [approximation("2*(1 + d)*eps^2"), trivial("(1 + d)*(B + 1)^2")],
  sampling: samplingTerm("(1 + d)*T", ...components),
});

export const laplacianRisk = defineRisk({
  id: "dow/proposition-c.9",
  title: "Explicit risk for the H^2 loss",
  source: cite("dow", "Proposition C.9"),
  inputs: withDimension,
  steps: [approximation("3*eps"), trivial("(1 + d^2)*(B + 1)^2")],
  sampling: samplingTerm("T + Td", ...components),
});

export const repairedLaplacianRisk = defineRisk({
  id: "dow/proposition-c.9/repaired",
  title: `${laplacianRisk.title}, with the error squared`,
  source: laplacianRisk.source,
  standing: "derived",
  inputs: withDimension,
  steps: [approximation("2*(1 + d^2)*eps^2"), trivial("(1 + d^2)*(B + 1)^2")],
  sampling: samplingTerm("T + Td", ...components),
});

export const networkRisk = defineRisk({
  id: "dow/risk",
  title: "Explicit risk of a given network",
  source: cite("dow", "Propositions C.2, C.4 and C.9"),
  standing: "derived",
  inputs: { ...layerInputs, k: lossOrder, M: sampleCount, B: classBound },
  steps: [
    use(explicitPseudoDimension, { P: "tight" }),
    ...weights,
    step("c", "1 + k1*d + k2*d^2", "the loss is at most c times the squared W^{k,inf} error"),
    step("factor", "2*c", "factor of the squared error"),
    approximation("factor*eps^2"),
    trivial("c*(B + 1)^2"),
  ],
  sampling: samplingTerm("(1 + k1*d)*T + k2*Td", ...weights, ...components),
});
