// Equation 12 and Lemma 20, on runs of the real trainer.
import { lossBounds } from "../../../bounds/drm/chain/derivative-bounds.js";
import { l1Norm, largestSize } from "../../../core/arrays.js";
import { cite } from "../../../core/citation.js";
import { distanceBetween } from "../../../training/optimisers/projections.js";
import type { Training } from "../../../training/run/run-state.js";
import { lowestFound } from "../../../workflows/error-terms/searches.js";
import type { Calculator, Scalar } from "../../engine/calculator.js";
import { statistical } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import type { Draw } from "../../engine/draw.js";
import {
  drawRun,
  floatCalculator,
  floatConfidence,
  lossInputsOf,
  measuredRange,
  objectiveOf,
  partsOf,
  ROUNDING_ALLOWANCE,
  runScope,
  runToEnd,
  type TrainerRun,
  usualRun,
  withRun,
} from "./runs.js";

/** `step` is the step size times K. */
type SmallSteps = TrainerRun & { readonly step: number };

const drawSmallSteps = (draw: Draw): SmallSteps => ({ ...drawRun(draw), step: draw.grid(1 / 8, 2, 3) });
const slowRun: SmallSteps = { ...usualRun, m: 4, W: 1, eta: 2 ** -8, T: 128, step: 1 };

function constantsOf<T extends Scalar>(run: TrainerRun, at: Calculator<T>) {
  return at.bounds(lossBounds, { ...lossInputsOf(run), b: run.B + run.eta, M: run.zeta, m: run.m });
}

const stepSizeOf = (run: SmallSteps) => run.step / constantsOf(run, floatCalculator).K;

function largestNorms(run: TrainerRun, training: Training) {
  const start = partsOf(training.parameters(), run.m).inner;
  let travel = 0;
  let outer = 0;
  let weight = 0;
  runToEnd(training, () => {
    const here = partsOf(training.parameters(), run.m);
    travel = Math.max(travel, distanceBetween(here.inner, start));
    outer = Math.max(outer, l1Norm(here.outer));
    weight = Math.max(weight, largestSize(here.inner));
  });
  return { run, travel, outer, weight };
}

/** The step whose fall is smallest against the one that is promised. */
function worstStep(run: SmallSteps, training: Training) {
  const factor = (1 - run.step / 2) / training.settings.stepSize;
  let point = training.parameters();
  let loss = training.loss;
  let worst = { promised: 0, fall: 1, share: -Infinity };
  runToEnd(training, () => {
    const next = training.parameters();
    const promised = factor * distanceBetween(point, next) ** 2;
    const fall = loss - training.loss;
    const share = fall < -ROUNDING_ALLOWANCE ? Infinity : promised / (fall + 2 * ROUNDING_ALLOWANCE);
    if (share > worst.share) worst = { promised, fall, share };
    point = next;
    loss = training.loss;
  });
  return worst;
}

/** The gap to the best coefficients that can be found for the first inner weights. */
function gapAfter(run: SmallSteps, training: Training) {
  const start = training.parameters();
  const objective = objectiveOf(training);
  const target = lowestFound({ objective, centre: partsOf(start, run.m).inner, eta: 0, zeta: run.zeta }, start, 60);
  const ystar = Math.hypot(...partsOf(target, run.m).outer);
  const { travel } = largestNorms(run, training);
  return { run, ystar, travel, lambda: training.settings.stepSize, gap: training.loss - training.lossAt(target) };
}

const source = cite("drm", "Lemma 20");
const smallSteps = {
  scope: `${runScope}, with steps from 1/(8K) to 2/K for our explicit K`,
  confidence: floatConfidence,
  extremal: [slowRun],
  generate: drawSmallSteps,
  effort: 0.1,
  floats: true,
};

export const trainerDescentClaims = [
  defineClaim({
    id: "drm/equation-12",
    source: cite("drm", "Equation 12 and Section 3.3"),
    statement:
      "Every iterate stays within both balls, and so in the class with outer radius zeta and weights at most B + eta.",
    check: statistical({
      scope: `every iterate of ${runScope}, with steps up to 16, so that both projections act`,
      confidence: floatConfidence,
      effort: 0.1,
      floats: true,
      extremal: [{ ...usualRun, lambda: 4 }],
      generate: (draw) => ({ ...drawRun(draw), lambda: draw.scale(-4, 4) }),
      prepare: (run) => withRun(run, run.lambda, (training) => largestNorms(run, training)),
      sides: ({ run, travel, outer, weight }) => [
        { label: "distance of the inner weights from the start", left: measuredRange(travel), right: run.eta },
        { label: "l1 norm of the coefficients", left: measuredRange(outer), right: run.zeta },
        { label: "largest inner weight", left: measuredRange(weight), right: run.B + run.eta },
      ],
    }),
  }),
  defineClaim({
    id: "drm/lemma-20/descent",
    source,
    statement: "For lambda <= 2/K, each step lowers the loss by at least (1/lambda - K/2) times its squared length.",
    check: statistical({
      ...smallSteps,
      prepare: (run) => withRun(run, stepSizeOf(run), (training) => worstStep(run, training)),
      sides: ({ promised, fall }) => ({ left: promised, right: measuredRange(fall) }),
    }),
  }),
  defineClaim({
    id: "drm/lemma-20/trainer",
    source,
    statement:
      "The repaired and the sharp bound hold for the Ritz loss, with y* the best coefficients for the first inner weights.",
    check: statistical({
      ...smallSteps,
      prepare: (run) => withRun(run, stepSizeOf(run), (training) => gapAfter(run, training)),
      sides: ({ run, ystar, travel, lambda, gap }, at) => {
        const { U, K, v } = constantsOf(run, at);
        const sizes = { U, K, lambda, ystar, T: run.T, distance: ystar, diam: travel };
        const left = measuredRange(gap);
        const V = at.formula("sqrt(m)*v", { m: run.m, v });
        const repaired = { label: "steps up to 2/K", left, right: at.bound("drm/lemma-20/repaired", { ...sizes, V }) };
        if (run.step > 1) return repaired;
        return [repaired, { label: "steps up to 1/K", left, right: at.bound("drm/lemma-20/sharp", sizes) }];
      },
    }),
  }),
];
