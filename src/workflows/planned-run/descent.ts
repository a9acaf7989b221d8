import { l1Norm } from "../../core/arrays.js";
import type { Problem } from "../../problems/problem.js";
import { sampleBoundary, sampleInterior, sampleStreams } from "../../problems/sampler.js";
import type { Term } from "../../training/backends/backend.js";
import { densitiesOf, empiricalTerms } from "../../training/losses/losses.js";
import { type Dictionary, formQuadratic, quadraticLoss } from "../../training/losses/quadratic.js";
import { Descent } from "../../training/optimisers/descent.js";
import { historyOf, isRecorded } from "../../training/run/history.js";
import type { Settings } from "../../training/run/settings.js";

export type OnProgress = (stage: "samples" | "steps", done: number, total: number) => void;

const BLOCK = 2048;
const STEPS_PER_REPORT = 4096;

/** The empirical Ritz loss on the seed's usual points, a block at a time. */
function* streamedTerms(problem: Problem, { samples, seed }: Settings, onProgress?: OnProgress): Generator<Term> {
  const [streams, densities] = [sampleStreams(seed), densitiesOf(problem, "ritz")];
  for (let done = 0; done < samples; done += BLOCK) {
    onProgress?.("samples", done, samples);
    const count = Math.min(BLOCK, samples - done);
    const interior = sampleInterior(problem.domain, count, streams.interior);
    const boundary = sampleBoundary(problem.domain, densities.boundary ? count : 0, streams.boundary);
    for (const term of empiricalTerms(problem, densities, { interior, boundary })) {
      yield { ...term, weight: ((term.weight as number) * count) / samples };
    }
  }
}

/** Forms the Gram matrix, then takes every projected step from zero coefficients. */
export async function descend(
  problem: Problem,
  dictionary: Dictionary,
  settings: Settings,
  { threads, onProgress }: { threads?: number; onProgress?: OnProgress },
) {
  const { steps, stepSize, zeta } = settings;
  const quadratic = await formQuadratic(dictionary, streamedTerms(problem, settings, onProgress), threads);
  const objective = (point: Float64Array, gradient: Float64Array) => quadraticLoss(quadratic, point, gradient);
  const descent = new Descent(
    { objective, centre: new Float64Array(0), zeta, stepSize },
    new Float64Array(dictionary.size),
  );
  const { progress } = descent;
  const rows: number[] = [];
  const record = () =>
    rows.push(progress.step, descent.loss, stepSize, 0, l1Norm(descent.current.point), 0, progress.outer.count);
  record();
  while (progress.step < steps && descent.advance()) {
    if (isRecorded(progress.step) || progress.step === steps) record();
    if (progress.step % STEPS_PER_REPORT === 0) onProgress?.("steps", progress.step, steps);
  }
  return { coefficients: descent.current.point, loss: descent.loss, progress, history: historyOf(rows) };
}
