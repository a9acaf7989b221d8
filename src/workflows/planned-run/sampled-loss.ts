// The empirical Ritz loss of a planned run, as a quadratic in the coefficients. The points are never all in memory.
import { RandomStream } from "../../core/random.js";
import type { Problem } from "../../problems/problem.js";
import { sampleBoundary, sampleInterior, sampleStreams } from "../../problems/sampler.js";
import type { Term } from "../../training/backends/backend.js";
import { densitiesOf, empiricalTerms } from "../../training/losses/losses.js";
import { type Dictionary, formQuadratic, type Quadratic } from "../../training/losses/quadratic.js";
import type { RunControl, SavedSums } from "./checkpoint.js";

export interface SampleTask {
  readonly samples: number;
  readonly seed: number;
  readonly threads?: number;
}

const POINTS_PER_BLOCK = 2048;
/** A run can be saved after each part. A part takes about this many multiply-adds, and at most this many blocks. */
const WORK_PER_PART = 1e10;
const MOST_BLOCKS_PER_PART = 32;

/** It depends on the sizes alone, so a resumed run adds the same numbers in the same order. */
function pointsPerPart({ size, dimension }: Dictionary): number {
  const blocks = Math.ceil(WORK_PER_PART / (POINTS_PER_BLOCK * (dimension + 1) * size ** 2));
  return POINTS_PER_BLOCK * Math.min(MOST_BLOCKS_PER_PART, blocks);
}

function addTo(sum: Quadratic, { matrix, vector, constant }: Quadratic): void {
  for (let at = 0; at < matrix.length; at++) sum.matrix[at] += matrix[at];
  for (let at = 0; at < vector.length; at++) sum.vector[at] += vector[at];
  sum.constant += constant;
}

/** The loss on the points that `train` would draw from this seed. `saved` gives it as a checkpoint holds it. */
export async function sampledLoss(
  problem: Problem,
  dictionary: Dictionary,
  { samples, seed, threads }: SampleTask,
  control: RunControl<unknown>,
): Promise<{ quadratic: Quadratic; saved: () => SavedSums }> {
  const { size } = dictionary;
  const earlier = control.saved.sums;
  const streams = earlier
    ? { interior: new RandomStream(earlier.streams.interior), boundary: new RandomStream(earlier.streams.boundary) }
    : sampleStreams(seed);
  const quadratic = {
    matrix: earlier ? Float64Array.from(earlier.matrix) : new Float64Array(size * size),
    vector: earlier ? Float64Array.from(earlier.vector) : new Float64Array(size),
    constant: earlier?.constant ?? 0,
  };
  let done = earlier?.count ?? 0;
  const densities = densitiesOf(problem, "ritz");

  function* termsUpTo(end: number): Generator<Term> {
    while (done < end) {
      control.report("samples", done, samples);
      const count = Math.min(POINTS_PER_BLOCK, end - done);
      const interior = sampleInterior(problem.domain, count, streams.interior);
      const boundary = sampleBoundary(problem.domain, densities.boundary ? count : 0, streams.boundary);
      for (const term of empiricalTerms(problem, densities, { interior, boundary })) {
        // The weight of a point in a mean over the block becomes its weight in the mean over all the samples.
        yield { ...term, weight: ((term.weight as number) * count) / samples };
      }
      done += count;
    }
  }

  const saved = (): SavedSums => ({
    count: done,
    streams: { interior: [...streams.interior.state], boundary: [...streams.boundary.state] },
    matrix: Array.from(quadratic.matrix),
    vector: Array.from(quadratic.vector),
    constant: quadratic.constant,
  });
  while (done < samples) {
    await control.pause(() => ({ sums: saved() }));
    const end = Math.min(samples, done + pointsPerPart(dictionary));
    addTo(quadratic, await formQuadratic(dictionary, termsUpTo(end), threads));
  }
  return { quadratic, saved };
}
