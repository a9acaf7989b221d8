// What the explicit risk bounds share: each is an approximation term plus a sampling term, with the number of samples
// M0 from which their sum beats the trivial bound.
import { cite } from "../../core/citation.js";
import { type Bound, defineBound, type Step, step, use } from "../engine/definition.js";
import { classBound, dimension, enoughSamples, lossOrder, pseudoDimension, sampleCount } from "./inputs.js";

export const samplingInputs = { P: pseudoDimension, M: sampleCount, B: classBound };
const bestError = {
  meaning: "least W^{k,inf} error of a network of the class",
  latex: "\\varepsilon",
  atLeast: "0",
  atMost: "1",
  reason: "the zero network already has an error of at most 1",
};
export const trivial = (formula: string) => step("trivial", formula, "bound that needs no samples");
export const approximation = (formula: string) => step("approximation", formula, "approximation term");

/** A term that falls to 0 from M = P on. It is a bound of its own so that it can be taken at other values of M. */
export const samplingTerm = (formula: string, ...steps: Step[]) =>
  defineBound({
    id: "dow/sampling-term",
    title: "Sampling term",
    source: cite("dow", "Appendices C and F"),
    inputs: { d: dimension, k: lossOrder, ...samplingInputs },
    steps: [...steps, step("sampling", formula, "sampling term")],
    outputs: ["sampling"],
  });

/** Every term here exceeds the trivial bound at M = P, so the search starts above it. */
export function withThreshold(term: Bound, target: string): Step[] {
  return [
    use(term, { sampling: "sampling" }),
    use(term, { later: "sampling" }, { M: "P + i" }),
    { kind: "search", name: "i", meaning: "samples beyond P", falling: "later", target, decreasingFrom: 1 },
    step("M0", "P + i", "samples from which the bound is not vacuous"),
  ];
}

const CLASS_NOTE =
  "The class holds the networks that stay within B, with their derivatives up to the loss's order, at every point. " +
  "The target's norm is at most 1.";
const COMPLEXITY_NOTE =
  "The proposition is stated with covering numbers or complexities. Their bounds from Lemma B.3 or equation 60 are put " +
  "in here. The outputs trivial and M0 are ours.";

interface RiskDefinition extends Pick<Bound, "id" | "title" | "source" | "inputs"> {
  readonly standing?: "derived";
  /** They define `approximation` and `trivial`. */
  readonly steps: readonly Step[];
  readonly sampling: Bound;
}

export function defineRisk({ inputs, steps, sampling, ...header }: RiskDefinition): Bound {
  const isPseudoDimensionGiven = "P" in inputs;
  const outputs = ["bound", "approximation", "sampling", "trivial", "M0"];
  return defineBound({
    ...header,
    inputs: { ...inputs, eps: bestError },
    assumes: [enoughSamples],
    steps: [
      ...steps,
      ...withThreshold(sampling, "trivial - approximation"),
      step("bound", "approximation + sampling", "bound on the expected risk of the sampled loss's minimiser"),
    ],
    outputs: isPseudoDimensionGiven ? outputs : [...outputs, "P"],
    notes: isPseudoDimensionGiven ? [CLASS_NOTE, COMPLEXITY_NOTE] : [CLASS_NOTE],
  });
}
