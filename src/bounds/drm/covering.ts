// Covering numbers and Rademacher complexities: Lemmas 14, 16, 17 and 19.
import { cite } from "../../core/citation.js";
import { defineBound, step, use } from "../engine/definition.js";
import { explicitConstants } from "./chain/constants.js";
import { dimension, sampleCount, weightBound } from "./chain/inputs.js";
import { statisticalBound } from "./chain/statistical-error.js";
import { networkInputs } from "./lipschitz.js";

const ballInputs = {
  d: { ...dimension, meaning: "dimension of the space", atMost: undefined },
  B: { meaning: "radius of the ball", above: "0" },
  eps: { meaning: "radius of the cover", latex: "\\varepsilon", above: "0" },
};

export const ballCovering = defineBound({
  id: "drm/lemma-16",
  title: "Covering number of a Euclidean ball",
  source: cite("drm", "Lemma 16"),
  inputs: ballInputs,
  assumes: [{ condition: "eps <= 2*B*sqrt(d)", reason: "beyond it the printed bound falls below 1" }],
  formula: "(2*B*sqrt(d)/eps)^d",
});

export const cubeCovering = defineBound({
  id: "drm/lemma-16/repaired",
  title: "Covering number of a Euclidean ball, for every radius",
  source: cite("drm", "Lemma 16"),
  standing: "derived",
  inputs: ballInputs,
  formula: "ceil(B*sqrt(d)/eps)^d",
  notes: ["The centres of a grid cover the whole cube [-B, B]^d."],
});

export const dudleyBound = defineBound({
  id: "drm/lemma-14",
  title: "Dudley's bound on a Lipschitz class's Rademacher complexity",
  source: cite("drm", "Lemma 14"),
  standing: "derived",
  inputs: {
    V: { meaning: "bound on the functions", above: "0" },
    p: { meaning: "their Lipschitz constant in the sup-norm of the parameters", above: "0" },
    b: { ...weightBound, meaning: "bound on the parameters", atLeast: undefined, above: "0" },
    D: { meaning: "number of parameters", integer: true, atLeast: "1" },
    Ns: { ...sampleCount, meaning: "number of sample points" },
  },
  steps: statisticalBound.steps,
  formula: "RadV/sqrt(Ns)",
  notes: [
    "The lemma takes any covering number. This entry puts in (1 + b p/gamma)^D at radius gamma, lets delta tend to 0 " +
      "and bounds the integral by Jensen's inequality. The class must hold the zero function.",
  ],
});

export const subnetworkComplexity = defineBound({
  id: "drm/lemma-17",
  title: "Rademacher complexity of the sub-network classes",
  source: cite("drm", "Lemma 17"),
  inputs: { ...networkInputs, Ns: sampleCount },
  steps: [
    use(explicitConstants, { C17: "C17" }),
    step("bound", "C17*B^L*sqrt(ln(B*W*L*Ns)/Ns)", "bound on the complexity of each class"),
  ],
  outputs: ["bound", "C17"],
  notes: ["The explicit constant depends on d as well as on W and L, and holds for every d."],
});

export const finiteClassComplexity = defineBound({
  id: "drm/lemma-19",
  title: "Rademacher average of a finite set",
  source: cite("drm", "Lemma 19"),
  inputs: {
    m: { meaning: "length of the vectors", integer: true, atLeast: "1" },
    r: { meaning: "greatest l2 norm in the set", atLeast: "0" },
    count: { meaning: "number of vectors", latex: "|A|", integer: true, atLeast: "1" },
  },
  formula: "r*sqrt(2*ln(2*count))/m",
});
