import { quantile } from "../deep-vs-wide/statistics.js";
import type { Runs } from "./runs.js";

/** What the theorem sets besides the sizes. One choice serves every rung and every seed. */
export interface Tuning {
  readonly initRange: number;
  readonly stepSize: number;
}

export const TUNED_SUBNETWORKS = 2;
export const INIT_RANGES = [1.4, 1, 2];
/** Step sizes times the curvature at the start. The first is the fallback. */
export const STEP_FACTORS = [0.7, 0.18, 0.25, 0.35, 0.5, 1, 1.4];

/** Short runs favour steps that prove too long later, so no round keeps only its winner. */
const ROUNDS = [
  { steps: 256, seeds: 2, kept: 10 },
  { steps: 1024, seeds: 3, kept: 4 },
  { steps: 4096, seeds: 4, kept: 1 },
];

/** Successive halving on pilot runs. `onLeader` gets the best candidate after each round. */
export async function tune(
  runs: Runs,
  candidates: readonly Tuning[],
  { firstSeed, eps }: { firstSeed: number; eps: number },
  onLeader: (leader: Tuning) => void,
): Promise<void> {
  let field = candidates;
  for (const { steps, seeds, kept } of ROUNDS) {
    if (field.length === 1) return;
    const pilots = field.flatMap((tuning) =>
      Array.from({ length: seeds }, (_, index) => ({
        ...tuning,
        subnetworks: TUNED_SUBNETWORKS,
        samples: "pilot" as const,
        seed: firstSeed + index,
      })),
    );
    const errors = await runs.errors(pilots, steps);
    // Nine seeds in ten must succeed, so the bad seeds count most.
    const ranked = field
      .map((tuning, index) => ({ tuning, score: quantile(errors.slice(index * seeds, (index + 1) * seeds), 0.75) }))
      .sort((a, b) => a.score - b.score);
    onLeader(ranked[0].tuning);
    if (ranked[0].score <= eps / 4) return;
    field = ranked.slice(0, kept).map(({ tuning }) => tuning);
  }
}
