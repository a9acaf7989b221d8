// The statistical error: symmetrisation, McDiarmid's inequality, and Theorem 5.
import { cite } from "../../core/citation.js";
import { defineBound, step, use } from "../engine/definition.js";
import { constantSteps } from "./chain/constants.js";
import { sampleCount, tailProbability } from "./chain/inputs.js";
import { statisticalBound } from "./chain/statistical-error.js";
import { slopeSize, valueSize } from "./lipschitz.js";
import { classInputs, largeOuterRadius } from "./network-class.js";

export const symmetrisation = defineBound({
  id: "drm/lemma-13",
  title: "Factors between expected statistical error and complexity",
  source: cite("drm", "Lemma 13"),
  inputs: classInputs,
  steps: [
    slopeSize("B1"),
    valueSize("B2"),
    step("gradient", "4*d*om*B1*M^2", "factor for the term |grad u|^2, on the class of x-partials"),
    step("reaction", "4*B0*om*B2*M^2", "factor for the term w u^2, on the class of values"),
    step("source", "2*B0*om*M", "factor for the term h u, on the class of values"),
    step("boundary", "2*B0*sg*M", "factor for the term g u, on the class of boundary values"),
  ],
  outputs: ["gradient", "reaction", "source", "boundary"],
  notes: ["A term's expected error is at most its factor times its class's complexity, which drm/lemma-17 bounds."],
});

export const boundedDifferences = defineBound({
  id: "drm/lemma-18",
  title: "McDiarmid's inequality",
  source: cite("drm", "Lemma 18"),
  inputs: {
    n: { meaning: "number of independent variables", integer: true, atLeast: "1" },
    c: { meaning: "most that one variable can change the function; if unequal, the root mean square", above: "0" },
    tau: { meaning: "deviation from the mean", above: "0" },
  },
  steps: [
    step("failure", "2*exp(-2*tau^2/(n*c^2))", "bound on the probability of a larger deviation"),
    step("probability", "1 - failure", "least probability of staying within tau; below 0 it says nothing"),
  ],
  outputs: ["probability", "failure"],
});

const inputs = { ...classInputs, Ns: sampleCount, xi: tailProbability };
const STATISTICAL_ERROR = "bound on the statistical error, except with probability xi";

export const statisticalError = defineBound({
  id: "drm/theorem-5",
  title: "Statistical error",
  source: cite("drm", "Theorem 5"),
  inputs,
  assumes: [largeOuterRadius],
  steps: [
    ...constantSteps,
    step("bound", "C8*M^2*B^(2*L)/sqrt(Ns) * (sqrt(ln(B*W*L*Ns)) + sqrt(ln(1/xi)))", STATISTICAL_ERROR),
  ],
  outputs: ["bound", "C8"],
  notes: ["The number of sub-networks does not enter. Appendix B restates this as Theorem 8."],
});

export const sharpStatisticalError = defineBound({
  id: "drm/theorem-5/sharp",
  title: "Statistical error, before it is rounded up to the printed shape",
  source: cite("drm", "Theorem 5"),
  inputs,
  steps: [use(statisticalBound, { Sta: "Sta" }, { b: "B" }), step("bound", "Sta/sqrt(Ns)", STATISTICAL_ERROR)],
  outputs: ["bound"],
});
