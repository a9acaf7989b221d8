// Chooses the initial range and the step size, by short pilot runs with a few candidates for each.
import { median, quantile, upTo } from "../../core/arrays.js";
import type { Problem } from "../../problems/problem.js";
import { openTraining } from "../../training/run/open-training.js";
import type { TrainingOptions } from "../../training/run/options.js";
import type { Runs } from "./runs.js";
import type { Run } from "./trial.js";

/** What the theorem sets besides the sizes. One choice serves every rung and every seed. */
export interface Tuning {
  readonly initRange: number;
  readonly stepSize: number;
}

/** What the caller has fixed. The rest is chosen here. */
interface Fixed extends Partial<Tuning> {
  readonly width: number;
  readonly depth: number;
  readonly seed: number;
  readonly eta?: number;
  readonly zeta?: number;
}

export const TUNED_SUBNETWORKS = 2;
/** The first of each list is used if there is no time to tune. */
const INIT_RANGES = [1.4, 1, 2];
/** Step sizes times the loss's curvature at the start. */
const STEP_FACTORS = [0.7, 0.18, 0.25, 0.35, 0.5, 1, 1.4];
const CURVATURE_SEEDS = 3;

/** Short runs favour steps that prove too long later, so the early rounds keep several candidates. */
const ROUNDS = [
  { steps: 256, seeds: 2, kept: 10 },
  { steps: 1024, seeds: 3, kept: 4 },
  { steps: 4096, seeds: 4, kept: 1 },
];

/** The trainer's own choices at the start of a run that is not rescaled. */
async function trainerSettings(problem: Problem, options: TrainingOptions) {
  const training = await openTraining(problem, { ...options, samples: 256, rescale: false, threads: 1 });
  training.dispose();
  return training.settings;
}

/** The pairs of an initial range and a step size to try, and radii that are large enough for all of them. */
export async function tuningCandidates(
  problem: Problem,
  fixed: Fixed,
): Promise<{ candidates: Tuning[]; eta: number; zeta: number }> {
  const shape = {
    subnetworks: TUNED_SUBNETWORKS,
    width: fixed.width,
    depth: fixed.depth,
    eta: fixed.eta,
    zeta: fixed.zeta,
  };
  const candidates: Tuning[] = [];
  let eta = 0;
  let zeta = 0;
  for (const initRange of fixed.initRange ? [fixed.initRange] : INIT_RANGES) {
    const curvatures = [];
    for (let seed = fixed.seed; seed < fixed.seed + CURVATURE_SEEDS; seed++) {
      const settings = await trainerSettings(problem, { ...shape, initRange, seed });
      curvatures.push(settings.curvature ?? 1);
      eta = Math.max(eta, settings.eta ?? 0);
      zeta = Math.max(zeta, settings.zeta ?? 0);
    }
    const curvature = median(curvatures);
    const stepSizes = fixed.stepSize
      ? [fixed.stepSize]
      : STEP_FACTORS.map((factor) => Number((factor / curvature).toPrecision(2)));
    candidates.push(...stepSizes.map((stepSize) => ({ initRange, stepSize })));
  }
  return { candidates, eta, zeta };
}

/** The candidates with their errors after so many steps, the best first. */
async function rank(runs: Runs, candidates: readonly Tuning[], seeds: readonly number[], steps: number) {
  const pilots = candidates.flatMap((tuning) =>
    seeds.map((seed): Run => ({ ...tuning, subnetworks: TUNED_SUBNETWORKS, samples: "pilot", seed })),
  );
  const errors = await runs.errors(pilots, steps);
  const scored = candidates.map((tuning, index) => {
    const ownErrors = errors.slice(index * seeds.length, (index + 1) * seeds.length);
    // Nine seeds in ten must succeed, so a candidate is judged by its worse seeds.
    return { tuning, error: quantile(ownErrors, 0.75) };
  });
  return scored.sort((a, b) => a.error - b.error);
}

/** Successive halving on pilot runs. It returns the best candidate of the last round that ended before the deadline. */
export async function tune(
  runs: Runs,
  candidates: readonly Tuning[],
  { firstSeed, eps, deadline }: { firstSeed: number; eps: number; deadline: number },
): Promise<Tuning> {
  let remaining = candidates;
  for (const round of ROUNDS) {
    if (remaining.length === 1) break;
    const seeds = upTo(round.seeds).map((index) => firstSeed + index);
    const ranking = await runs.within(deadline, () => rank(runs, remaining, seeds, round.steps));
    if (!ranking) break;
    remaining = ranking.value.slice(0, round.kept).map(({ tuning }) => tuning);
    const isGoodEnough = ranking.value[0].error <= eps / 4;
    if (isGoodEnough) break;
  }
  return remaining[0];
}
