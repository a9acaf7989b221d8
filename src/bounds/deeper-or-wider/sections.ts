// The catalogue's entries for Deeper or Wider, in order, each printed form with its repairs.
import { type Entry, entryMakers, type Section } from "../catalogue/entry.js";
import type { Bound } from "../engine/definition.js";
import { gradientApproximation, hessianApproximation, valueApproximation } from "./approximation.js";
import * as covering from "./covering.js";
import { asymptoticCrossover, balancedShape, errorTerms, exactCrossover, printedErrorTerms } from "./crossover.js";
import * as counting from "./pseudo-dimension.js";
import * as rademacher from "./rademacher.js";
import * as rates from "./rates.js";
import * as risk from "./risk.js";

const { entry, pair } = entryMakers({
  d: "2",
  n: "3",
  k: "1",
  W: "100",
  M: "1e10",
  M1: "1e10",
  M2: "1e8",
  N: "10",
  L: "12",
  P: "1273",
  eps: "0.01",
  H: "1000",
  lambda: "100",
  widths: "10,10,10,10",
  F: "2",
  delta: "0.01",
  K: "1e100",
  alpha: "0.1",
  D: "3",
  t: "2",
  w: "141",
  r: "120",
});

const each = (...bounds: Bound[]): Entry[] => bounds.map((bound) => entry(bound));

const UNSQUARED = "The risk is a squared error, but the approximation error is not squared";
const DROPPED_WIDTH = "The proof does not give the printed form, which drops a factor e N from the logarithm";

export const dowSections: readonly Section[] = [
  {
    title: "Deeper or Wider: rates",
    entries: [
      ...pair(
        "The table sets errors in norm beside sampling errors of the squared norm.",
        printedErrorTerms,
        errorTerms,
      ),
      entry(rates.deepRisk),
      ...pair(
        "For k > 0 the proof's choice of W gives the rate 2(n - k)/(2n + d), which is below the stated one.",
        rates.printedSampleRate,
        rates.repairedSampleRate,
      ),
      entry(rates.sampleExponent),
      ...pair(
        "For k = 1 and 2 the covering numbers of the derivatives are infinite at small radii.",
        rates.coveredWideRisk,
        rates.wideRisk,
      ),
      ...each(asymptoticCrossover, exactCrossover, rates.anyShapeRisk, balancedShape),
      ...each(rates.ritzRisk, rates.penaltyBias, rates.residualRisk, rates.rademacherRate),
      ...each(valueApproximation, gradientApproximation, hessianApproximation),
    ],
  },
  {
    title: "Deeper or Wider: pseudo-dimensions and covering numbers",
    entries: [
      ...pair(
        "The constant is unknown, and the rate is 0 at N = 1 or L = 1.",
        counting.pseudoDimensionRate,
        counting.explicitPseudoDimension,
      ),
      ...pair(
        `${DROPPED_WIDTH} and the output layer from U.`,
        counting.derivativeCount,
        counting.repairedDerivativeCount,
      ),
      ...pair(`${DROPPED_WIDTH}.`, counting.squareCount, counting.repairedSquareCount),
      ...each(counting.signPatterns, counting.shatteredPoints, covering.uniformCovering),
      ...pair(
        "The lemma holds for ReLU, as proved, but does not carry over to ReLU^2: the logarithm then grows as 2^L.",
        covering.networkCovering,
        covering.reluCovering,
      ),
      ...pair(
        "The derivatives of ReLU(x - t) lie at distance 1 from each other, so no finite cover of radius below 1/2 exists.",
        covering.derivativeCovering,
        covering.sampledDerivativeCovering,
      ),
    ],
  },
  {
    title: "Deeper or Wider: explicit risk bounds",
    entries: [
      ...each(risk.networkRisk, covering.deviationProbability),
      ...pair(`${UNSQUARED}, which is true but halves the rate.`, risk.valueRisk, risk.repairedValueRisk),
      ...pair(
        `${UNSQUARED} and lacks a factor of order d, without which the statement is false.`,
        risk.gradientRisk,
        risk.repairedGradientRisk,
      ),
      ...pair(
        `${UNSQUARED} and lacks the factor of order d^2 that the proof gives.`,
        risk.laplacianRisk,
        risk.repairedLaplacianRisk,
      ),
      entry(rademacher.dudleyComplexity),
      ...pair(
        "The squares are bounded by B^2, not by B; for large B the printed form is false.",
        rademacher.printedComplexity,
        rademacher.repairedComplexity,
      ),
      ...pair(
        `${UNSQUARED}, and equation 60 bounds the squares by B.`,
        rademacher.printedRademacherRisk,
        rademacher.rademacherRisk,
      ),
    ],
  },
];

/** Statements that share their formula with another. */
export const dowAliases: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    ["c.8", "c.10", "f.6", "f.8", "f.10"].map((place) => [`dow/proposition-${place}`, "dow/proposition-c.3"]),
  ),
  "dow/lemma-e.3": "dow/lemma-e.2",
  "dow/lemma-e.3/repaired": "dow/lemma-e.2/repaired",
};
