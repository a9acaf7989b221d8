// Lemma 25 and Proposition 3: the chance that a random start holds copies of the approximant (the event G), and the
// error that those copies leave.
import { cite } from "../../../core/citation.js";
import type { RandomStream } from "../../../core/random.js";
import { initialParameters } from "../../../training/optimisers/initialisation.js";
import type { Calculator, Scalar } from "../../engine/calculator.js";
import { type Context, counterexample, statistical } from "../../engine/check.js";
import { defineClaim, type Finding } from "../../engine/claim.js";
import { chernoffConfidence, proportionInterval } from "../../engine/confidence.js";
import type { Draw } from "../../engine/draw.js";
import { weightCount } from "../subnetwork.js";
import { curvedProblem, lossInputsOf, measuredRange, usualRun, withRun } from "./runs.js";
import { type ClassSize, parallelArchitecture } from "./sampled-loss.js";
import {
  type Copying,
  copyingSizes,
  greedyIndices,
  isComplete,
  mostCopies,
  nearnessOf,
  subnetworkCount,
  transitionFrom,
} from "./transition.js";

/** Every weight of a target is its level times B. The targets share the outer radius M equally. */
type Start = Readonly<Record<"W" | "L" | "B" | "M" | "R" | "Q" | "delta", number> & { levels: readonly number[] }>;

/** One neuron has W(W + 1)L weights, and its target is at a corner, so the bound is attained. */
const corner: Start = { W: 1, L: 2, B: 1, M: 1, R: 1, Q: 2, delta: 1.5, levels: [1] };
const largeRadius: Start = { ...corner, delta: 4, M: 2 ** -6 };
const paperShape: Start = { W: 4, L: 3, B: 1, M: 1, R: 1, Q: 3, delta: 1.96875, levels: [1, -1] };
const extremal = [corner, { ...corner, R: 2, Q: 4, levels: [1, -1] }, paperShape];

function drawStart(draw: Draw, classSize: ClassSize): Start {
  const B = draw.pick([1, 2]);
  const M = draw.scale(classSize === "large" ? 0 : -6, 2);
  const R = draw.integer(1, 2);
  const Q = draw.pick([1, 2, 4]);
  const levels = draw.vector(draw.integer(1, 2), -1, 1, 2);
  return { W: 1, L: 2, B, M, R, Q, levels, delta: B * draw.grid(0.75, 1.875, 3) };
}

function copyingOf({ W, L, B, M, R, Q, delta, levels }: Start): Copying {
  const targets = levels.map((level) => new Array<number>(weightCount({ d: 1, W, L })).fill(level * B));
  return { targets, cbar: levels.map(() => M / levels.length), R, Q, delta };
}

/** Independent starts, drawn as the trainer draws them. */
function* startsOf(start: Start, trials: number, random: RandomStream) {
  const architecture = parallelArchitecture({ d: 1, ...start }, subnetworkCount(copyingOf(start)));
  for (let trial = 0; trial < trials; trial++) yield initialParameters(architecture, random.index(2 ** 32), start.B, 0);
}

const trialsFor = (runs: number) => Math.max(200, 3 * runs);

function countFailures(start: Start, { random, runs }: Context) {
  const copying = copyingOf(start);
  const trials = trialsFor(runs);
  const { targets, R, delta } = copying;
  let eventFailures = 0;
  let greedyFailures = 0;
  for (const parameters of startsOf(start, trials, random)) {
    const near = nearnessOf(targets, parameters.subarray(0, -subnetworkCount(copying)), delta);
    if (isComplete(greedyIndices(near, R), R)) continue;
    greedyFailures++;
    if (mostCopies(near, R) < targets.length * R) eventFailures++;
  }
  return {
    start,
    eventFailures: proportionInterval(eventFailures, trials),
    greedyFailures: proportionInterval(greedyFailures, trials),
  };
}

function initialisationErrors(start: Start, { random, runs }: Context) {
  const copying = copyingOf(start);
  const trials = trialsFor(runs);
  const { W, L, B } = start;
  return withRun({ ...usualRun, W, L, B, m: subnetworkCount(copying) }, 1, (training) => {
    let greedyFailures = 0;
    let largest = 0;
    let target: number | undefined;
    for (const parameters of startsOf(start, trials, random)) {
      const { hasAllCopies, transition, approximant } = transitionFrom(parameters, copying);
      target ??= training.lossAt(approximant);
      if (hasAllCopies) largest = Math.max(largest, training.lossAt(transition) - target);
      else greedyFailures++;
    }
    return { start, largest, greedyFailures: proportionInterval(greedyFailures, trials) };
  });
}

const startInputsOf = (start: Start) => ({
  ...copyingSizes(copyingOf(start)),
  d: 1,
  W: start.W,
  L: start.L,
  B: start.B,
});

/** A chance of failure is compared where it can be positive, and otherwise the stated probability is. */
function chanceComparisons<T extends Scalar>(
  { failure, probability }: Record<string, T>,
  at: Calculator<T>,
  seen: Record<string, [number, number]>,
) {
  if (at.approximate(failure) === 0) {
    return [{ label: "stated probability, for delta >= 2B", left: probability, right: 1 }];
  }
  return Object.entries(seen).map(([label, left]) => ({ label, left, right: failure }));
}

const GREEDY_FAILS = "chance that the greedy choice fails";
const simulatedStarts = (classSize: ClassSize) => ({
  scope:
    "simulated starts of up to 16 neurons, and of 6 sub-networks with Theorem 1's least shape (W = 4, L = 3), with delta so large that G occurs",
  confidence: chernoffConfidence,
  effort: 0.006,
  floats: true,
  extremal: classSize === "large" ? extremal : [...extremal, largeRadius],
  generate: (draw: Draw) => drawStart(draw, classSize),
});

const failureChanceCheck = (id: string, classSize: ClassSize) =>
  statistical({
    ...simulatedStarts(classSize),
    prepare: countFailures,
    sides: ({ start, eventFailures, greedyFailures }, at) =>
      chanceComparisons(at.bounds(id, startInputsOf(start)), at, {
        "chance that G fails": eventFailures,
        [GREEDY_FAILS]: greedyFailures,
      }),
  });

const initialisationErrorCheck = (id: string, classSize: ClassSize) =>
  statistical({
    ...simulatedStarts(classSize),
    prepare: initialisationErrors,
    sides: ({ start, largest, greedyFailures }, at) => {
      const bounds = at.bounds(id, {
        ...lossInputsOf({ ...start, problem: curvedProblem }),
        ...startInputsOf(start),
        M: start.M,
      });
      const error = {
        label: "largest initialisation error where it succeeds",
        left: measuredRange(largest),
        right: bounds.bound,
      };
      return [...chanceComparisons(bounds, at, { [GREEDY_FAILS]: greedyFailures }), error];
    },
  });

/** `values` are the further inputs of the catalogued statement. */
export const probabilityAboveOne = (id: string, values = {}) =>
  counterexample({
    scope: "delta = 4B with Theorem 1's least shape (W = 4, L = 3); every odd Q serves, so a large Q is no remedy",
    witnesses: [1, 101].map((Q) => ({ d: 1, W: 4, L: 3, B: 1, delta: 4, mbar: 1, R: 1, Q })),
    sides: (witness, at) => ({
      label: "stated probability",
      left: at.bound(id, { ...witness, ...values }, "probability"),
      right: 1,
    }),
  });

export const unitLossInputs = { om: 1, sg: 2, B0: 1, M: 1 };

export const needsSmallRadius = (id: string): Finding => ({
  kind: "missing-hypothesis",
  cause: "large-radius",
  weight: "unused-range",
  fault:
    "Any delta > 0 is allowed, but past 2B the chance (delta/(2B))^(W(W+1)L) of one draw exceeds 1, and so can the stated probability.",
  repair: "Assume delta <= 2B, or cap that chance at 1. Then Q need not be large.",
  repairedBy: [`${id}/small-radius`, `${id}/repaired`],
  effect: "None: Theorem 1's delta is tiny.",
  conversion: "no",
});

const smallRadius = "The statement holds when delta <= 2B, for every Q.";
const initialisationStatement =
  "For any delta > 0, the initialisation error is at most C M^2 B^(3L) delta with Lemma 25's probability.";
const lemma = cite("drm", "Lemma 25");
const proposition = cite("drm", "Proposition 3");

export const initialisationClaims = [
  defineClaim({
    id: "drm/lemma-25",
    source: lemma,
    statement: "For any delta > 0, G has probability at least 1 - mbar R (1 - (delta/(2B))^(W(W+1)L))^Q.",
    check: probabilityAboveOne("drm/lemma-25"),
    findings: [needsSmallRadius("drm/lemma-25")],
  }),
  defineClaim({
    id: "drm/lemma-25/small-radius",
    source: lemma,
    statement: smallRadius,
    check: failureChanceCheck("drm/lemma-25", "large"),
  }),
  defineClaim({
    id: "drm/lemma-25/repaired",
    source: lemma,
    statement: "With min(1, delta/(2B)) to the power of the true number of weights, the bound holds for every delta.",
    check: failureChanceCheck("drm/lemma-25/repaired", "any"),
  }),
  defineClaim({
    id: "drm/proposition-3",
    source: proposition,
    statement: initialisationStatement,
    check: probabilityAboveOne("drm/proposition-3", unitLossInputs),
    findings: [needsSmallRadius("drm/proposition-3")],
  }),
  defineClaim({
    id: "drm/proposition-3/small-radius",
    source: proposition,
    statement: smallRadius,
    check: initialisationErrorCheck("drm/proposition-3", "large"),
  }),
  defineClaim({
    id: "drm/proposition-3/repaired",
    source: proposition,
    statement: "With the repairs of Lemmas 25 and 26, it holds for every delta and M.",
    check: initialisationErrorCheck("drm/proposition-3/repaired", "any"),
  }),
  defineClaim({
    id: "drm/proposition-5",
    source: cite("drm", "Proposition 5"),
    statement: `Proposition 3, restated in Appendix C. ${initialisationStatement}`,
    check: probabilityAboveOne("drm/proposition-5", unitLossInputs),
    findings: [needsSmallRadius("drm/proposition-3")],
  }),
];
