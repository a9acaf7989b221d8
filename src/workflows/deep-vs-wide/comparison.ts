// Decides whether the deep or the wide network has the smaller error, by a paired test over the targets.
import { mean } from "../../core/arrays.js";
import { centreOf, holmAdjusted, signedRankTest } from "./statistics.js";

const LEVEL = 0.05;
/** The exact test takes the cube of this in time. */
export const MOST_TARGETS = 500;

/** The errors of a deep and of a wide network on one target, with one entry for each seed. */
interface Pairing {
  deep: readonly number[];
  wide: readonly number[];
}

export interface Comparison {
  /** The deep network's error over the wide one's, on a typical target (Hodges and Lehmann). */
  ratio: number;
  /** At 95%, for this comparison alone; null with fewer than 6 targets. */
  interval: number[] | null;
  /** On how many targets the deep network's error is the smaller. */
  deepWins: number;
  p: number;
  /** By Holm's method, over all the comparisons of the experiment. */
  adjustedP: number;
  /** Whose error is the smaller, if `adjustedP` is at most 0.05. */
  smaller: "deep" | "wide" | "undecided";
}

function smallerError(logRatio: number, adjustedP: number): Comparison["smaller"] {
  if (adjustedP > LEVEL || logRatio === 0) return "undecided";
  return logRatio < 0 ? "deep" : "wide";
}

/**
 * Makes all the comparisons of an experiment; each has one pairing for each target. Seeds of one target are not
 * independent, so each target gives one observation: its mean logarithmic ratio.
 */
export function compare(family: readonly (readonly Pairing[])[]): Comparison[] {
  const logMean = (errors: readonly number[]) => mean(errors.map(Math.log));
  const logRatios = family.map((targets) => targets.map(({ deep, wide }) => logMean(deep) - logMean(wide)));
  const pValues = logRatios.map(signedRankTest);
  return holmAdjusted(pValues).map((adjustedP, index) => {
    const { estimate, interval } = centreOf(logRatios[index], LEVEL);
    return {
      ratio: Math.exp(estimate),
      interval: interval?.map(Math.exp) ?? null,
      deepWins: logRatios[index].filter((difference) => difference < 0).length,
      p: pValues[index],
      adjustedP,
      smaller: smallerError(estimate, adjustedP),
    };
  });
}

/** What the columns of `compare` mean, and a warning if nothing could have been decided. */
export function comparisonNotes(comparisons: number, targets: number): string[] {
  // The least p-value is 2^(1 - targets).
  const needed = Math.ceil(1 + Math.log2(comparisons / LEVEL));
  const method =
    "Each target is one paired observation. The ratio is the Hodges-Lehmann estimate over the targets, with its own " +
    `95% interval. p is from the exact two-sided signed-rank test, adjusted by Holm's method for the number of rows ` +
    `(${comparisons}); above ${LEVEL}, the row is undecided, which does not mean equal.`;
  return targets < needed ? [method, `No row can be decided with fewer than ${needed} targets.`] : [method];
}
