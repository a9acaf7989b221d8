// Theorems 5 and 8: the statistical error E_sta, estimated from below by a search over the class.
import { cite } from "../../../core/citation.js";
import { Energy } from "../../../workflows/error-terms/energy.js";
import { largestDeviation } from "../../../workflows/error-terms/searches.js";
import { type Context, counterexample, statistical } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import { chernoffConfidence, medianInterval } from "../../engine/confidence.js";
import {
  constantProblem,
  curvedProblem,
  lossInputsOf,
  type ManufacturedProblem,
  partsOf,
  problemOf,
  usualRun,
  withRun,
} from "./runs.js";
import { needsLargeRadius } from "./small-classes.js";

/** A class of networks, and the number of samples. */
type Sampling = Readonly<Record<"m" | "W" | "L" | "B" | "M" | "Ns", number> & { problem: ManufacturedProblem }>;

const usual: Sampling = { problem: curvedProblem, m: 2, W: 1, L: 2, B: 1, M: 1, Ns: 16 };

/** A lower estimate of E_sta for the trainer's samples of this seed. */
function searchedError(sampling: Sampling, seed: number): Promise<number> {
  const { problem, m, B, M } = sampling;
  return withRun({ ...usualRun, ...sampling, seed }, 1, async (training) => {
    const energy = await Energy.open(training, problemOf(problem).quadrature);
    const start = training.parameters();
    partsOf(start, m).outer.fill(M / m);
    const { value } = largestDeviation(training, energy, { B, M }, [start]);
    energy.dispose();
    return value;
  });
}

/** Fewer than 31 draws give no interval for a median at our confidence. */
const trialsFor = (runs: number) => Math.max(32, Math.ceil(runs / 16));

async function medianOf(measure: (seed: number) => Promise<number>, { random, runs }: Context) {
  const values: number[] = [];
  while (values.length < trialsFor(runs)) values.push(await measure(random.index(2 ** 32)));
  return medianInterval(values);
}

const LOWER_ESTIMATE = "A search by projected ascent gives only a lower estimate of the supremum";

const medianBelow = (printed: string, extremal: readonly Sampling[], sizes: string) =>
  statistical({
    scope: `the median over fresh samples (xi = 1/2), for ${sizes}. ${LOWER_ESTIMATE}`,
    confidence: chernoffConfidence,
    extremal,
    prepare: async (sampling, context) => ({
      sampling,
      left: await medianOf((seed) => searchedError(sampling, seed), context),
    }),
    sides: ({ sampling, left }, at) => {
      const { B, M, Ns } = sampling;
      const inputs = { ...lossInputsOf(sampling), B, M, Ns, xi: 0.5 };
      return [
        { label: "printed form", left, right: at.bound(printed, inputs) },
        { label: "before it is rounded up to that form", left, right: at.bound("drm/theorem-5/sharp", inputs) },
      ];
    },
  });

/** Steep neurons have many ways to deviate, so their supremum varies least from sample to sample. */
const steep: Sampling = { ...usual, problem: constantProblem, B: 4 };

/** The median factor by which a change multiplies E_sta, on samples of the same seed. */
function medianGrowth({ from, to }: { from: Sampling; to: Partial<Sampling> }, context: Context) {
  const growth = async (seed: number) => {
    const after = await searchedError({ ...from, ...to }, seed);
    const before = await searchedError(from, seed);
    return after / before;
  };
  return medianOf(growth, context);
}

const FEW = 4;
const MANY = 4096;

const constantWitnesses = (witnesses: readonly { M: string; B: string; Ns: number }[]) =>
  counterexample({
    scope:
      "(0, 1) with w = 1, h = 0, g = -1 at 0 and g = 1 at 1, and the constant network M B. For odd Ns the boundary samples " +
      "never balance, so E_sta >= 2 M B/Ns with certainty. The right side has our constant, but no other would do as the class shrinks",
    witnesses,
    sides: (witness, at) => ({
      left: at.formula("2*M*B/Ns", witness),
      right: at.bound("drm/theorem-5", { ...witness, d: 1, W: 1, L: 2, om: 1, sg: 2, B0: 1, xi: "1/2" }),
    }),
  });
const smallRadii = [
  { M: "1e-6", B: "1", Ns: 1 },
  { M: "1e-30", B: "1", Ns: 1001 },
];

const repairs = ["drm/theorem-5/large-radius", "drm/theorem-5/repaired"];
const needsLargeClass = {
  ...needsLargeRadius(repairs),
  fault: "The terms in h and g are linear in M and in B, so no constant serves as either tends to 0.",
  repair: "Assume M >= 1 and, as Appendix B.1 does, B >= 1; or write max(M, 1) and max(B, 1).",
};
const statement =
  "For every class, E_sta <= C M^2 B^(2L) (sqrt(ln(B W L Ns)) + sqrt(ln(1/xi)))/sqrt(Ns), except with probability xi.";
const source = cite("drm", "Theorem 5");
const ONLY_SUGGESTED = "The theorem is an upper bound, so it suggests this without implying it.";

export const statisticalClaims = [
  defineClaim({
    id: "drm/theorem-5",
    source,
    statement,
    check: constantWitnesses([...smallRadii, { M: "1", B: "1e-6", Ns: 1_000_001 }]),
    findings: [needsLargeClass],
  }),
  defineClaim({
    id: "drm/theorem-5/large-radius",
    source,
    statement: "The printed bound holds when M >= 1 and B >= 1.",
    check: medianBelow(
      "drm/theorem-5",
      [
        { ...usual, Ns: 1 },
        { ...usual, W: 2, L: 3, B: 2, M: 4, Ns: 64 },
      ],
      "two classes on an interval",
    ),
  }),
  defineClaim({
    id: "drm/theorem-5/repaired",
    source,
    statement: "With max(M, 1) and max(B, 1), it holds for every class.",
    check: medianBelow(
      "drm/theorem-5/repaired",
      [
        { ...usual, M: 2 ** -20 },
        { ...usual, B: 0.25 },
      ],
      "a class with a small M and one with a small B",
    ),
  }),
  defineClaim({
    id: "drm/theorem-5/rate",
    source,
    statement: `E_sta falls as Ns^(-1/2): from ${FEW} to ${MANY} samples, the median exponent is within 0.1 of 1/2.`,
    check: statistical({
      scope: `pairs of neurons on a square. ${LOWER_ESTIMATE}`,
      confidence: chernoffConfidence,
      prepare: medianGrowth,
      extremal: [{ from: { ...steep, problem: { ...constantProblem, domain: "square" }, Ns: FEW }, to: { Ns: MANY } }],
      sides: (growth, at) => [
        { label: "no slower", left: growth, right: at.formula("(FEW/MANY)^0.4", { FEW, MANY }) },
        { label: "no faster", left: at.formula("(FEW/MANY)^0.6", { FEW, MANY }), right: growth },
      ],
    }),
    notes: [ONLY_SUGGESTED],
  }),
  defineClaim({
    id: "drm/theorem-5/subnetworks",
    source,
    statement: "E_sta hardly depends on m: from 2 to 32 sub-networks, its median growth is at most 3/2.",
    check: statistical({
      scope: `single neurons on an interval, with 16 samples; growth as the root of the number of weights would give 4. ${LOWER_ESTIMATE}`,
      confidence: chernoffConfidence,
      extremal: [{ from: steep, to: { m: 32 } }],
      prepare: medianGrowth,
      sides: (growth) => ({ left: growth, right: 1.5 }),
    }),
    notes: [ONLY_SUGGESTED],
  }),
  defineClaim({
    id: "drm/theorem-8",
    source: cite("drm", "Theorem 8"),
    statement: `Theorem 5, restated in Appendix B, which assumes B >= 1. ${statement}`,
    check: constantWitnesses(smallRadii),
    findings: [needsLargeRadius(repairs)],
  }),
];
