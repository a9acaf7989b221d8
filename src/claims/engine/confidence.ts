/** The chance that one of these intervals misses. It is small enough that no verdict depends on the seed. */
const MISS = 1e-9;
/** Chernoff's bound exp(-n KL) is MISS/2, for one end, where n KL is this. */
const LARGEST_DIVERGENCE = Math.log(2 / MISS);
const BISECTIONS = 60;

export const chernoffConfidence = "each interval comes from Chernoff's bound, and misses with probability below 1e-9";

const entropyTerm = (share: number, chance: number) => (share === 0 ? 0 : share * Math.log(share / chance));

/**
 * A confidence interval for the mean of independent draws from [0, 1] whose sum is `total`, such as a count of
 * successes (Hoeffding 1963, Theorem 1).
 */
export function proportionInterval(total: number, trials: number): [number, number] {
  const share = total / trials;
  const isPlausible = (mean: number) =>
    trials * (entropyTerm(share, mean) + entropyTerm(1 - share, 1 - mean)) <= LARGEST_DIVERGENCE;
  const end = (limit: number) => {
    let inside = share;
    let outside = limit;
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = (inside + outside) / 2;
      if (isPlausible(middle)) inside = middle;
      else outside = middle;
    }
    return outside;
  };
  return [end(0), end(1)];
}

/** A confidence interval for the median of independent draws, between two of them. It takes at least 31. */
export function medianInterval(draws: readonly number[]): [number, number] {
  const sorted = draws.toSorted((a, b) => a - b);
  // The fewest draws that can plausibly lie on one side of the median.
  const fewest = sorted.findIndex((_, count) => proportionInterval(count, sorted.length)[1] >= 0.5);
  const beyond = fewest - 1;
  if (beyond < 0) throw new RangeError(`${sorted.length} draws are too few for an interval round their median`);
  return [sorted[beyond], sorted[sorted.length - 1 - beyond]];
}
