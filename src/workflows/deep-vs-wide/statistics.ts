// Summaries of a sample, and exact tests that assume no distribution.
import { mean, median, quantile } from "../../core/arrays.js";

export interface Spread {
  median: number;
  lowerQuartile: number;
  upperQuartile: number;
  mean: number;
  /** The sample standard deviation; null for one value. */
  deviation: number | null;
}

export function spreadOf(values: readonly number[]): Spread {
  const centre = mean(values);
  // The root of the sum of squared deviations, in a form that cannot overflow.
  const deviationNorm = values.reduce((sum, value) => Math.hypot(sum, value - centre), 0);
  return {
    median: median(values),
    lowerQuartile: quantile(values, 0.25),
    upperQuartile: quantile(values, 0.75),
    mean: centre,
    deviation: values.length > 1 ? deviationNorm / Math.sqrt(values.length - 1) : null,
  };
}

/** Entry s is the chance that a random subset of these whole numbers sums to at most s. */
function subsetSumDistribution(numbers: readonly number[]): Float64Array {
  const chances = new Float64Array(numbers.reduce((sum, number) => sum + number, 1));
  chances[0] = 1;
  let largestSum = 0;
  for (const number of numbers) {
    largestSum += number;
    for (let sum = largestSum; sum >= 0; sum--) {
      const chanceWithNumber = sum >= number ? chances[sum - number] : 0;
      chances[sum] = (chances[sum] + chanceWithNumber) / 2;
    }
  }
  for (let sum = 1; sum <= largestSum; sum++) chances[sum] += chances[sum - 1];
  return chances;
}

/** The exact two-sided p-value of Wilcoxon's signed-rank test. Zeros are dropped, and ties share their mean rank. */
export function signedRankTest(differences: readonly number[]): number {
  const signed = differences.filter((difference) => difference !== 0);
  const sizes = signed.map(Math.abs).sort((a, b) => a - b);
  // A mean rank may end in a half, so twice it is used.
  const doubledRanks = signed.map(Math.abs).map((size) => sizes.indexOf(size) + sizes.lastIndexOf(size) + 2);
  const positive = doubledRanks.reduce((sum, rank, index) => (signed[index] > 0 ? sum + rank : sum), 0);
  const chances = subsetSumDistribution(doubledRanks);
  const negative = chances.length - 1 - positive;
  return Math.min(1, 2 * chances[Math.min(positive, negative)]);
}

/**
 * Hodges and Lehmann's estimate of the centre, with the shifts that the signed-rank test accepts at this level.
 * The interval is null when there are too few differences for the test to reject any.
 */
export function centreOf(differences: readonly number[], level: number) {
  const averages = differences.flatMap((a, index) => differences.slice(index).map((b) => (a + b) / 2));
  averages.sort((a, b) => a - b);
  const chances = subsetSumDistribution(differences.map((_, index) => index + 1));
  // How many of the averages lie beyond each end of the interval.
  const beyond = chances.findLastIndex((chance) => chance <= level / 2);
  const interval = beyond < 0 ? null : [averages[beyond], averages[averages.length - 1 - beyond]];
  return { estimate: median(averages), interval };
}

/** Holm's adjustment: a false finding anywhere among the tests has at most the level's chance, however they depend. */
export function holmAdjusted(pValues: readonly number[]): number[] {
  const order = pValues.map((_, index) => index).sort((a, b) => pValues[a] - pValues[b]);
  const adjusted = [...pValues];
  let greatest = 0;
  for (const [rank, index] of order.entries()) {
    greatest = Math.max(greatest, Math.min(1, (order.length - rank) * pValues[index]));
    adjusted[index] = greatest;
  }
  return adjusted;
}
