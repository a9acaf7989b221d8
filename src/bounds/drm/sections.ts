// The catalogue's entries for DRM Revisited, in order, each printed form with its repairs.
import { type Entry, entryMakers, type Section } from "../catalogue/entry.js";
import type { Bound } from "../engine/definition.js";
import * as approximation from "./approximation.js";
import { explicitConstants } from "./chain/constants.js";
import { lossBounds, subnetworkBounds } from "./chain/derivative-bounds.js";
import { explicitTheorem } from "./chain/explicit-theorem.js";
import { operationCounts } from "./chain/operations.js";
import { printedExponents, printedTheorem } from "./chain/printed-theorem.js";
import { statisticalBound } from "./chain/statistical-error.js";
import type { Norm, Variant } from "./chain/variant.js";
import * as concentration from "./concentration.js";
import * as covering from "./covering.js";
import { descentGap, repairedDescentGap, sharpDescentGap } from "./descent.js";
import { energyEquivalence, errorDecomposition } from "./energy.js";
import { explicitApproximant, explicitGluedNetwork, explicitLocalPolynomials } from "./explicit-approximation.js";
import * as gates from "./gates.js";
import * as start from "./initialisation.js";
import * as lipschitz from "./lipschitz.js";
import * as loss from "./loss-regularity.js";
import { forSmallClasses } from "./network-class.js";
import * as optimisation from "./optimisation-error.js";
import { parameterCount, printedParameterCount } from "./parameter-count.js";
import { boundarySlope, partitionOfUnity, rateThreshold } from "./partition-of-unity.js";
import * as products from "./products.js";
import { convergenceRate, neededExponents } from "./rates.js";

const { entry, repaired, pair } = entryMakers({
  d: "2",
  n: "3",
  eps: "0.01",
  N: "10",
  s: "2",
  W: "4",
  L: "3",
  B: "2",
  b: "2",
  M: "10",
  m: "100",
  Ns: "1e6",
  xi: "0.05",
  eta: "1",
  T: "1e90",
  mbar: "6",
  R: "100",
  Q: "1e62",
  delta: "0.4",
  distance: "0.1",
  U: "2",
  V: "4",
  K: "100",
  ystar: "1",
  diam: "0.1",
});

function variants(define: (variant: Variant, norm: Norm) => Bound): [Entry, ...Entry[]] {
  const make = (variant: Variant, norm: Norm) => entry(define(variant, norm));
  return [make("repaired", "H"), make("repaired", "sup"), make("sharp", "H"), make("sharp", "sup")];
}

const NEEDS_WIDTH = "The printed constant needs d <= 2W - 1, which the paper leaves to a convention of Section 2.2.";
const NEEDS_RADIUS = "The printed power of M holds for M >= 1, as in Theorem 1, but the statement allows every M.";
const withSmallClasses = (printed: Bound) => pair(NEEDS_RADIUS, printed, forSmallClasses(printed));

export const drmSections: readonly Section[] = [
  {
    title: "DRM Revisited: the main result",
    entries: [
      ...repaired(
        "The theorem stands, but its constant is unknown; the proof's depends also on c0, mu and the solution's H^n norm.",
        entry(printedTheorem),
        ...variants((variant, norm) => explicitTheorem[variant][norm]),
      ),
      entry(printedExponents),
      entry(neededExponents),
      entry(convergenceRate),
      entry(energyEquivalence),
      entry(errorDecomposition, { Eopt: "0.002", Esta: "0.001" }),
      ...pair("The printed count is W - d short, which does no harm later.", printedParameterCount, parameterCount),
      entry(explicitConstants),
      entry(operationCounts),
    ],
  },
  {
    title: "DRM Revisited: approximation",
    entries: [
      ...repaired(
        "The rates stand, but the constants depend on the domain too, and hide a threshold on eps.",
        entry(approximation.approximant),
        ...variants(explicitApproximant),
      ),
      entry(partitionOfUnity),
      ...repaired(
        "The rate is true, but for small mu it sets in only at an astronomical grid size.",
        entry(approximation.localPolynomials),
        ...variants(explicitLocalPolynomials),
      ),
      entry(rateThreshold),
      entry(boundarySlope),
      entry(gates.monomialGates),
      entry(gates.sharpSquareGate),
      entry(gates.sharpIdentityGate),
      entry(gates.productGate),
      entry(gates.sharpProductGate),
      entry(products.productTree),
      entry(products.sharpProductTree),
      ...pair(
        "The biases reach (3N + 3/2)s, not (3d + 3/2)s; the lemma stands once eps is small enough.",
        products.localisedMonomial,
        products.repairedLocalisedMonomial,
      ),
      entry(products.centredLocalisedMonomial),
      entry(products.sharpLocalisedMonomial),
      ...repaired(
        "Mbar needs (N + 1)^d, as in the proof, where N + 1 appears (perhaps a typo), and the bias bound is Lemma 6's.",
        entry(approximation.gluedNetwork),
        entry(explicitGluedNetwork("H")),
        entry(explicitGluedNetwork("sup")),
      ),
      ...pair(
        "The proof drops a factor N^(d/p) for finite p; closing that gap confirms the statement and lowers Mbar.",
        approximation.sobolevApproximant,
        approximation.repairedSobolevApproximant,
      ),
    ],
  },
  {
    title: "DRM Revisited: statistics",
    entries: [
      ...repaired(
        "The printed form holds for M >= 1 and B >= 1, as in Theorem 1, but the statement asks for neither.",
        entry(concentration.statisticalError),
        entry(forSmallClasses(concentration.statisticalError)),
        entry(concentration.sharpStatisticalError),
      ),
      entry(statisticalBound),
      ...pair(NEEDS_WIDTH, lipschitz.valueLipschitz, lipschitz.repairedValueLipschitz),
      ...pair(NEEDS_WIDTH, lipschitz.slopeLipschitz, lipschitz.repairedSlopeLipschitz),
      ...pair(NEEDS_WIDTH, lipschitz.classLipschitz, lipschitz.repairedClassLipschitz),
      entry(subnetworkBounds),
      entry(concentration.symmetrisation),
      entry(covering.dudleyBound, { p: "100", D: "37" }),
      ...pair(
        "The printed bound falls below 1, which no covering number does, once eps exceeds 2B sqrt(d).",
        covering.ballCovering,
        covering.cubeCovering,
      ),
      entry(covering.subnetworkComplexity),
      entry(concentration.boundedDifferences, { n: "1000", c: "0.001", tau: "0.05" }),
      entry(covering.finiteClassComplexity, { r: "10", count: "1000" }),
    ],
  },
  {
    title: "DRM Revisited: optimisation",
    entries: [
      ...pair(
        "It inherits the conditions of Propositions 2 and 3, all of which Theorem 1's choices can meet.",
        optimisation.optimisationError,
        optimisation.repairedOptimisationError,
      ),
      ...pair(
        "The proof needs M >= 1 and a T large enough that the step size is 1/T, as in Theorem 1.",
        optimisation.iterationError,
        optimisation.repairedIterationError,
        { m: "1e26", R: "1e24", T: "1e42" },
      ),
      ...pair(
        "The statement allows every delta, but needs delta <= 2B. Outside Theorem 3's class it also needs d <= 2W - 1 and M >= 1.",
        start.initialisationError,
        start.repairedInitialisationError,
      ),
      ...repaired(
        "The proof divides the middle term by lambda T, so the printed form can fail when T < K/2.",
        entry(descentGap, { T: "1000" }),
        entry(repairedDescentGap, { T: "10" }),
        entry(sharpDescentGap, { T: "1000" }),
      ),
      ...[loss.outerGradient, loss.hessianNorm, loss.innerLipschitz].flatMap(withSmallClasses),
      ...pair(
        "The statement allows every delta, but needs delta <= 2B. Outside Theorem 3's class it also needs d <= 2W - 1.",
        start.goodStart,
        start.repairedGoodStart,
      ),
      ...pair(
        "The lemma is about Theorem 3's class, and holds there. For other classes its power of M needs M >= 1.",
        loss.startingGap,
        forSmallClasses(loss.startingGap),
      ),
      entry(lossBounds),
    ],
  },
];

/** Other names under which the paper states the same results. */
export const drmAliases = {
  "drm/theorem-8": concentration.statisticalError.id,
  "drm/corollary-1": optimisation.iterationError.id,
  "drm/proposition-5": start.initialisationError.id,
  ...Object.fromEntries(explicitConstants.outputs.map((name) => [`drm/${name.toLowerCase()}`, explicitConstants.id])),
};
