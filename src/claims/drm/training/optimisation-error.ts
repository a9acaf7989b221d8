// Proposition 2, Corollary 1 and Theorem 4: the optimisation error of real runs with the stated step size.
import { cite } from "../../../core/citation.js";
import { statistical } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import type { Draw } from "../../engine/draw.js";
import { drawWeights } from "../subnetwork.js";
import { needsSmallRadius, probabilityAboveOne, unitLossInputs } from "./initialisation.js";
import {
  constantProblem,
  drawProblem,
  floatCalculator,
  floatConfidence,
  intervalDomains,
  lossInputsOf,
  type ManufacturedProblem,
  measuredRange,
  partsOf,
  runToEnd,
  withRun,
} from "./runs.js";
import { needsLongRun, shortRunClaim } from "./short-runs.js";
import { type Copying, copyingSizes, subnetworkCount, transitionFrom } from "./transition.js";

/** A run with the propositions' own step size. Without T it takes the least one that is at least K/2. */
type Planned = Copying & Readonly<Record<"M" | "eta" | "seed", number> & { problem: ManufacturedProblem; T?: number }>;

/** Only for single neurons is K/2 few enough steps to run. */
const neuron = { d: 1, W: 1, L: 2 };
const B = 1;

/** A long run has T >= K/2, which the printed bounds need. */
type RunLength = "long" | "any";

function drawPlanned(draw: Draw, length: RunLength): Planned {
  const isLong = length === "long";
  const problem = drawProblem(draw, intervalDomains);
  const { mbar, R, Q } = draw.pick([
    { mbar: 1, R: 1, Q: 1 },
    { mbar: 1, R: 2, Q: 2 },
    { mbar: 2, R: 2, Q: 1 },
    { mbar: 2, R: 1, Q: 2 },
  ]);
  const M = isLong ? draw.grid(1, 1.25, 2) : draw.scale(-4, 2);
  const eta = 2 ** -draw.integer(4, 16);
  const delta = draw.grid(1, isLong ? 2 : 4, 2);
  const seed = draw.integer(1, 999);
  const cbar = draw.vector(mbar, -1, 1, 3).map((share) => (share * M) / mbar);
  const planned = { problem, R, Q, M, eta, delta, seed, cbar, targets: cbar.map(() => drawWeights(draw, neuron, B)) };
  return isLong ? planned : { ...planned, T: 2 ** draw.integer(0, 9) };
}

/** The approximant is the solution, and its copy was drawn with a coefficient that does better than the output. */
const exactApproximant: Planned = {
  problem: { ...constantProblem, w: "1/4" },
  targets: [[0, 0, 0, 0.5]],
  cbar: [1],
  R: 1,
  Q: 1,
  M: 1,
  eta: 2 ** -16,
  delta: 2,
  seed: 1,
};

/** `iterationBound` is the catalogued form of Proposition 2 that gives the step size. */
function runPlanned(iterationBound: string, planned: Planned) {
  const { problem, M, eta, R, seed } = planned;
  const m = subnetworkCount(planned);
  const sizes = { ...lossInputsOf({ ...neuron, problem }), B, M, eta, R };
  const { C4, Y } = floatCalculator.bounds(iterationBound, { ...sizes, m, T: 1 }, ["C4", "Y"]);
  const T = planned.T ?? Math.ceil((C4 * Y) / 2);
  const lambda = floatCalculator.bound(iterationBound, { ...sizes, m, T }, "lambda");
  return withRun({ ...neuron, problem, m, B, eta, zeta: M, Ns: 8, T, seed }, lambda, (training) => {
    const { hasAllCopies, transition, approximant } = transitionFrom(training.parameters(), planned);
    runToEnd(training);
    const iteration = measuredRange(training.loss - training.lossAt(transition));
    const optimisation = measuredRange(training.loss - training.lossAt(approximant));
    const outerNorm = Math.hypot(...partsOf(transition, m).outer);
    return { planned, m, hasAllCopies, iteration, optimisation, outerNorm, inputs: { ...sizes, T } };
  });
}

/** All of a check but its sides. */
function plannedRuns(length: RunLength, iterationBound = "drm/proposition-2") {
  const isLong = length === "long";
  const steps = isLong ? "the least T >= K/2, for our explicit K" : "T <= 512, which is mostly below K/2";
  return {
    scope: `runs of the trainer with the stated step size on generated problems on intervals, with up to 4 single neurons and ${steps}`,
    confidence: floatConfidence,
    effort: isLong ? 0.04 : 0.1,
    floats: true,
    extremal: [isLong ? exactApproximant : { ...exactApproximant, T: 64 }],
    generate: (draw: Draw) => drawPlanned(draw, length),
    prepare: (planned: Planned) => runPlanned(iterationBound, planned),
  };
}

function iterationError(id: string, length: RunLength) {
  return statistical({
    ...plannedRuns(length, id),
    sides: ({ iteration, inputs, m }, at) => ({ left: iteration, right: at.bound(id, { ...inputs, m }) }),
  });
}

function optimisationError(id: string, iterationBound: string, length: RunLength) {
  const runs = plannedRuns(length, iterationBound);
  return statistical({
    ...runs,
    scope: `${runs.scope}. A start that lacks a copy is skipped; the claims on Lemma 25 test how often that happens`,
    sides: ({ planned, hasAllCopies, optimisation, inputs }, at) => {
      if (!hasAllCopies) return undefined;
      return { left: optimisation, right: at.bound(id, { ...inputs, ...copyingSizes(planned) }) };
    },
  });
}

const proposition = cite("drm", "Proposition 2");
const theorem = cite("drm", "Theorem 4");
const REPAIRED = "drm/proposition-2/repaired";

export const optimisationClaims = [
  defineClaim({
    id: "drm/proposition-2",
    source: proposition,
    statement:
      "For T >= K/2, the iteration error is at most M^2/(2R) + C5 M^2 (B + eta)^(3L) eta/sqrt(R) + C6 m M^2 (B + eta)^(4L)/T.",
    check: iterationError("drm/proposition-2", "long"),
  }),
  shortRunClaim,
  defineClaim({
    id: REPAIRED,
    source: proposition,
    statement:
      "With lambda kept in the bound, and max(M, 1) in the derivatives of the loss, it holds for every T and M.",
    check: iterationError(REPAIRED, "any"),
  }),
  defineClaim({
    id: "drm/corollary-1",
    source: cite("drm", "Corollary 1"),
    statement:
      "For T >= K/2, Proposition 2's bound holds with the l2 norm of the transition coefficients in place of M/sqrt(R).",
    check: statistical({
      ...plannedRuns("long"),
      sides: ({ iteration, outerNorm, inputs, m }, at) => {
        const { C5, Be, stepping } = at.bounds("drm/proposition-2", { ...inputs, m }, ["C5", "Be", "stepping"]);
        const values = { ...inputs, C5, Be, stepping, outerNorm };
        return { left: iteration, right: at.formula("C5*M*eta*Be^(3*L)*outerNorm + outerNorm^2/2 + stepping", values) };
      },
    }),
    findings: [needsLongRun([REPAIRED])],
    notes: [
      "The inner ball has diameter 2 eta, but Lemma 20's proof needs only the distance from its centre. So eta is right.",
    ],
  }),
  defineClaim({
    id: "drm/theorem-4",
    source: theorem,
    statement:
      "For any delta > 0, E_opt is at most the sum of the bounds of Propositions 2 and 3, with Lemma 25's probability.",
    check: probabilityAboveOne("drm/theorem-4", { ...unitLossInputs, eta: 1, T: 1 }),
    findings: [needsSmallRadius("drm/theorem-4"), needsLongRun(["drm/theorem-4/repaired"])],
  }),
  defineClaim({
    id: "drm/theorem-4/small-radius",
    source: theorem,
    statement: "For delta <= 2B and T >= K/2, the printed bound on E_opt holds whenever the start has all its copies.",
    check: optimisationError("drm/theorem-4", "drm/proposition-2", "long"),
  }),
  defineClaim({
    id: "drm/theorem-4/repaired",
    source: theorem,
    statement: "With the repairs of Propositions 2 and 3, it does so for every T, delta and M.",
    check: optimisationError("drm/theorem-4/repaired", REPAIRED, "any"),
  }),
];
