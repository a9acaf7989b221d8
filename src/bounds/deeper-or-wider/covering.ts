// Covering numbers and deviations: Lemmas B.1, B.3 and E.1 to E.3.
import { cite } from "../../core/citation.js";
import { defineBound, step, use } from "../engine/definition.js";
import {
  classBound,
  depth,
  enoughSamples,
  hiddenConstant,
  pseudoDimension,
  RATE_NOTE,
  sampleCount,
  width,
} from "./inputs.js";
import { explicitPseudoDimension, layerInputs } from "./pseudo-dimension.js";

const radius = { meaning: "radius of the cover", above: "0" };
const anyClassBound = { ...classBound, atLeast: undefined, above: "0" };
const coverMeaning = "bound on the logarithm of the covering number";

export const uniformCovering = defineBound({
  id: "dow/lemma-b.3",
  title: "Uniform covering number from the pseudo-dimension",
  source: cite("dow", "Lemma B.3"),
  inputs: { P: pseudoDimension, M: sampleCount, eps: { ...radius, latex: "\\varepsilon" }, B: anyClassBound },
  assumes: [enoughSamples, { condition: "eps <= 2*B", reason: "the lemma omits this, and can then fall below 1" }],
  steps: [step("H", "P*ln(2*e*M*B/(eps*P))", coverMeaning), step("bound", "exp(H)", "bound on the covering number")],
  outputs: ["bound", "H"],
});

const parameterInputs = {
  W: { meaning: "number of parameters", integer: true, atLeast: "1" },
  L: depth,
  F: { meaning: "bound on the parameters", atLeast: "1" },
  delta: radius,
};

const COVERING_RATE = "C*(W*(L + 1)*ln(max(F, 1)*(W + 1)) + W*ln((L + 1)/delta))";

export const networkCovering = defineBound({
  id: "dow/lemma-e.1",
  title: "Log covering number of networks with bounded parameters",
  source: cite("dow", "Lemma E.1"),
  inputs: { ...parameterInputs, F: { ...parameterInputs.F, atLeast: undefined, above: "0" }, C: hiddenConstant },
  formula: COVERING_RATE,
  notes: [RATE_NOTE],
});

export const derivativeCovering = defineBound({
  id: "dow/lemma-e.2",
  title: "Log covering number of networks' derivatives with bounded parameters",
  source: cite("dow", "Lemmas E.2 and E.3"),
  inputs: networkCovering.inputs,
  formula: COVERING_RATE,
  notes: [RATE_NOTE],
});

export const reluCovering = defineBound({
  id: "dow/lemma-e.1/repaired",
  title: "Log covering number of ReLU networks with bounded parameters",
  source: cite("dow", "Lemma E.1"),
  standing: "derived",
  inputs: { ...parameterInputs, N: { ...width, meaning: "bound on the widths and the dimension" } },
  steps: [
    step("Lambda", "(L + 1)*F^L*(N + 1)^(L + 1)", "Lipschitz constant in the parameters, on the unit cube", "\\Lambda"),
    step("bound", "W*ln(ceil(F*Lambda/delta))", coverMeaning),
  ],
  outputs: ["bound", "Lambda"],
});

export const sampledDerivativeCovering = defineBound({
  id: "dow/lemma-e.2/repaired",
  title: "Log covering number of networks' derivatives at M points",
  source: cite("dow", "Lemmas E.2 and E.3"),
  standing: "derived",
  inputs: {
    ...layerInputs,
    M: sampleCount,
    delta: radius,
    B: { ...anyClassBound, meaning: "bound on the derivative" },
  },
  steps: [use(explicitPseudoDimension, { P: "tight" }), use(uniformCovering, { H: "H" }, { eps: "delta" })],
  outputs: ["H", "P"],
});

export const deviationProbability = defineBound({
  id: "dow/lemma-b.1",
  title: "Probability that the sampled risk is far below the true one",
  source: cite("dow", "Lemma B.1"),
  inputs: {
    K: { meaning: "uniform covering number at the radius beta eps/(20 B)", atLeast: "1" },
    M: sampleCount,
    alpha: { meaning: "absolute part of the deviation", above: "0" },
    eps: { meaning: "relative part of the deviation", latex: "\\varepsilon", above: "0", atMost: "1/2" },
    B: classBound,
  },
  steps: [
    step("c", "eps^2*(1 - eps)*alpha/(214*(1 + eps)*B^4)", "decay for each sample"),
    step("bound", "14*K*exp(-c*M)", "bound on the probability"),
    step("trivial", "1", "bound that needs no samples"),
    step("M0", "ceil(ln(14*K)/c)", "samples from which the bound is not vacuous, if K stays as it is"),
  ],
  outputs: ["bound", "trivial", "M0"],
  notes: [
    "The pairs (x, y) must be independent and alike, with f(x) = E[y | x]. The lemma omits this and is false without it.",
  ],
});
