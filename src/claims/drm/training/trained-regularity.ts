// Lemmas 21, 23 and 24 again, at the networks that the trainer ends with.
import { l1Norm, largestSize } from "../../../core/arrays.js";
import { cite } from "../../../core/citation.js";
import { distanceBetween } from "../../../training/optimisers/projections.js";
import type { Training } from "../../../training/run/run-state.js";
import { statistical } from "../../engine/check.js";
import { defineClaim } from "../../engine/claim.js";
import { differenceConfidence, hessianNorms } from "./hessian.js";
import {
  drawRun,
  floatConfidence,
  lossInputsOf,
  measuredRange,
  objectiveOf,
  partsOf,
  runScope,
  runToEnd,
  type TrainerRun,
  usualRun,
  withRun,
} from "./runs.js";

/** A lemma's left side at a run's output, and the inputs that its bound takes besides the class. */
type Measure = (
  training: Training,
  start: Float64Array,
  m: number,
) => { left: [number, number]; sizes: Record<string, number> };

function onRuns(number: number, confidence: string, measure: Measure) {
  const id = `drm/lemma-${number}`;
  const prepare = (run: TrainerRun) =>
    withRun(run, undefined, (training) => {
      const start = training.parameters();
      runToEnd(training);
      const { inner, outer } = partsOf(training.parameters(), run.m);
      const { left, sizes } = measure(training, start, run.m);
      const B = Math.max(run.B, largestSize(inner));
      const M = Math.max(1, l1Norm(outer));
      return { left, inputs: { ...lossInputsOf(run), ...sizes, B, M } };
    });
  return defineClaim({
    id: `${id}/trainer`,
    source: cite("drm", `Lemma ${number}`),
    statement: "The bound holds at a trained network, for the least class with M >= 1 that holds it and the start.",
    check: statistical({
      scope: runScope,
      confidence,
      extremal: [usualRun],
      generate: drawRun,
      effort: 0.04,
      floats: true,
      prepare,
      sides: ({ left, inputs }, at) => ({ left, right: at.bound(id, inputs) }),
    }),
  });
}

export const trainedRegularityClaims = [
  onRuns(21, floatConfidence, (training, _start, m) => ({
    left: measuredRange(Math.hypot(...partsOf(training.lossAndGradient().gradient, m).outer) ** 2),
    sizes: { m },
  })),
  onRuns(23, differenceConfidence, (training, _start, m) => ({
    left: hessianNorms(objectiveOf(training), training.parameters()).frobenius,
    sizes: { m },
  })),
  onRuns(24, floatConfidence, (training, start, m) => {
    const first = partsOf(start, m);
    const last = partsOf(training.parameters(), m);
    return {
      left: measuredRange(Math.abs(training.loss - training.lossAt(Float64Array.of(...first.inner, ...last.outer)))),
      sizes: { outerNorm: Math.hypot(...last.outer), distance: distanceBetween(first.inner, last.inner) },
    };
  }),
];
