// The training of a planned run. The inner weights are fixed, so the loss is a quadratic in the coefficients.

import { l1Norm } from "../../core/arrays.js";
import type { Problem } from "../../problems/problem.js";
import { sampleBoundary, sampleInterior, sampleStreams } from "../../problems/sampler.js";
import type { Term } from "../../training/backends/backend.js";
import { densitiesOf, empiricalTerms } from "../../training/losses/losses.js";
import { type Dictionary, formQuadratic } from "../../training/losses/quadratic.js";
import { quadraticDescent } from "../../training/optimisers/quadratic-descent.js";
import { historyOf, isRecorded } from "../../training/run/history.js";

export type OnProgress = (stage: "samples" | "steps", done: number, total: number) => void;

interface DescentTask {
  readonly samples: number;
  readonly steps: number;
  readonly stepSize: number;
  readonly zeta: number;
  readonly seed: number;
  readonly threads?: number;
  readonly onProgress?: OnProgress;
}

const POINTS_PER_BLOCK = 2048;
const STEPS_PER_REPORT = 4096;

/** The empirical Ritz loss on the points that `train` would draw from this seed, a block at a time. */
function* streamedTerms(problem: Problem, { samples, seed, onProgress }: DescentTask): Generator<Term> {
  const streams = sampleStreams(seed);
  const densities = densitiesOf(problem, "ritz");
  for (let done = 0; done < samples; done += POINTS_PER_BLOCK) {
    onProgress?.("samples", done, samples);
    const count = Math.min(POINTS_PER_BLOCK, samples - done);
    const interior = sampleInterior(problem.domain, count, streams.interior);
    const boundary = sampleBoundary(problem.domain, densities.boundary ? count : 0, streams.boundary);
    for (const term of empiricalTerms(problem, densities, { interior, boundary })) {
      // The weight of a point in a mean over the block becomes its weight in the mean over all the samples.
      yield { ...term, weight: ((term.weight as number) * count) / samples };
    }
  }
}

/** Forms the Gram matrix, then takes every projected step from zero coefficients. */
export async function descend(problem: Problem, dictionary: Dictionary, task: DescentTask) {
  const { steps, stepSize, zeta, threads, onProgress } = task;
  const quadratic = await formQuadratic(dictionary, streamedTerms(problem, task), threads);
  const descent = quadraticDescent(quadratic, { stepSize, zeta });
  const { progress } = descent;

  const rows: number[] = [];
  function recordStep(): void {
    const innerDistance = 0;
    const outerNorm = l1Norm(descent.current.point);
    const { step, inner, outer } = progress;
    rows.push(step, descent.loss, stepSize, innerDistance, outerNorm, inner.count, outer.count);
  }

  recordStep();
  const completed = descent.run(steps, () => {
    if (isRecorded(progress.step) || progress.step === steps) recordStep();
    if (progress.step % STEPS_PER_REPORT === 0) onProgress?.("steps", progress.step, steps);
  });
  return { completed, coefficients: descent.current.point, loss: descent.loss, progress, history: historyOf(rows) };
}
