// Lemma 25 and Proposition 3: the chance that a random start lands near the approximant.
import { cite } from "../../core/citation.js";
import { type Bound, defineBound, type Input, step, use } from "../engine/definition.js";
import { architectureSteps } from "./chain/architecture.js";
import { networkInputs } from "./lipschitz.js";
import { nearness, startingGap } from "./loss-regularity.js";
import { classInputs, forSmallClasses } from "./network-class.js";
import { wideEnough } from "./parameter-count.js";

export const copies: Input = { meaning: "copies of each target sub-network", integer: true, atLeast: "1" };
export const drawInputs: Bound["inputs"] = {
  delta: nearness,
  mbar: { meaning: "sub-networks of the approximant", latex: "\\bar{m}", integer: true, atLeast: "1" },
  R: copies,
  Q: { meaning: "draws for each copy", integer: true, atLeast: "1" },
};

const hitSteps = (chance: string) => [
  ...architectureSteps,
  step("p0", chance, "least chance that one draw lands within delta of its target"),
  step("failure", "mbar*R*(1 - p0)^Q", "bound on the probability that some copy is missing"),
  step("probability", "1 - failure", "least probability that every copy is drawn; below 0 it says nothing"),
];
/** What the printed lemma and its repair share. */
const lemma25 = {
  source: cite("drm", "Lemma 25"),
  inputs: { ...networkInputs, ...drawInputs },
  outputs: ["probability", "failure", "p0"],
};

export const goodStart = defineBound({
  id: "drm/lemma-25",
  title: "Probability that the start holds R copies of each target",
  assumes: [{ condition: "delta <= 2*B", reason: "beyond it the chance of one draw exceeds 1" }, wideEnough],
  steps: hitSteps("(delta/(2*B))^P"),
  ...lemma25,
});

export const repairedGoodStart = defineBound({
  id: "drm/lemma-25/repaired",
  title: `${goodStart.title}, for every delta and d`,
  standing: "derived",
  steps: hitSteps("min(1, delta/(2*B))^D"),
  ...lemma25,
});

const startSteps = (gap: Bound, start: Bound) => [
  use(gap, { bound: "bound", C7: "C7" }),
  use(start, { probability: "probability", failure: "failure" }),
];

export const initialisationError = defineBound({
  id: "drm/proposition-3",
  title: "Initialisation error and its probability",
  source: cite("drm", "Proposition 3"),
  inputs: { ...classInputs, ...drawInputs },
  steps: startSteps(startingGap, goodStart),
  outputs: ["bound", "probability", "failure", "C7"],
  notes: ["The network has m = mbar R Q sub-networks. Appendix C restates this as Proposition 5."],
});

export const repairedInitialisationError: Bound = {
  ...initialisationError,
  id: "drm/proposition-3/repaired",
  title: `${initialisationError.title}, for every delta, d and M`,
  steps: startSteps(forSmallClasses(startingGap), repairedGoodStart),
};
