import { expect, test } from "vitest";
import { compare } from "../../../src/workflows/deep-vs-wide/comparison.js";
import { centreOf, holmAdjusted, signedRankTest, spreadOf } from "../../../src/workflows/deep-vs-wide/statistics.js";

const differences = [-0.91, -0.42, 0.13, -0.77, -0.05, 0.31, -1.2, -0.66, -0.38, 0.02, -0.54, -0.29];

test("the spread is NumPy's (quantile, mean, std with ddof=1)", () => {
  const expected = {
    median: -0.4,
    lowerQuartile: -0.6875,
    upperQuartile: -0.0325,
    mean: -0.3966666666666667,
    deviation: 0.44932946675793445,
  };
  for (const [key, value] of Object.entries(expected)) expect(spreadOf(differences)[key]).toBeCloseTo(value, 14);
  expect(spreadOf([3])).toEqual({ median: 3, lowerQuartile: 3, upperQuartile: 3, mean: 3, deviation: null });
});

test("p-values are those of scipy.stats.wilcoxon: exact, and by all permutations where there are ties", () => {
  expect(signedRankTest(differences)).toBe(0.01611328125);
  expect(signedRankTest(differences.map((value) => -value))).toBe(0.01611328125);
  expect(signedRankTest([1, -1, 2, 2, 0, 3, -2, 4, 4, 5])).toBe(0.05078125);
  const many = Array.from({ length: 60 }, (_, index) => Math.sin((index + 1) ** 2) + 0.25);
  expect(signedRankTest(many)).toBeCloseTo(0.032379105173577116, 14);
  expect(signedRankTest([0, 0])).toBe(1);
});

test("the interval holds the shifts that SciPy's test accepts, found by scanning between multiples of 0.005", () => {
  const { estimate, interval } = centreOf(differences, 0.05);
  expect([estimate, ...interval].map((value) => value.toFixed(10))).toEqual([
    "-0.3950000000",
    "-0.7150000000",
    "-0.0800000000",
  ]);
  expect(centreOf([1, 2, 3, 4, 5], 0.05).interval).toBeNull();
  expect(centreOf([1, 2, 3, 4, 5, 6], 0.05).interval).toEqual([1, 6]);
});

test("Holm's adjustment keeps the order and stops at 1 (by hand)", () => {
  expect(holmAdjusted([1 / 16, 1 / 64, 5 / 64, 1 / 2])).toEqual([3 / 16, 1 / 16, 3 / 16, 1 / 2]);
  expect(holmAdjusted([0.75, 0.625])).toEqual([1, 1]);
});

test("more seeds of the same targets add no evidence, and more targets do", () => {
  const halved = (targets, seeds) => Array(targets).fill({ deep: Array(seeds).fill(1), wide: Array(seeds).fill(2) });
  expect(compare([halved(3, 50)])[0]).toMatchObject({ p: 0.25, smaller: "undecided", deepWins: 3, interval: null });
  const swapped = halved(7, 1).map(({ deep, wide }) => ({ deep: wide, wide: deep }));
  expect(compare([halved(7, 1), swapped])).toMatchObject([
    { ratio: 0.5, p: 1 / 64, adjustedP: 1 / 32, smaller: "deep" },
    { ratio: 2, deepWins: 0, smaller: "wide" },
  ]);
  expect(compare([halved(6, 1), halved(6, 1)])[0]).toMatchObject({ p: 1 / 32, smaller: "undecided" });
});
