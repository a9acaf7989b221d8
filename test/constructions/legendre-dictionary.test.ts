import { expect, test } from "vitest";
import { float64 } from "../../src/arithmetic/float64.js";
import { boundValues } from "../../src/bounds/engine/evaluate.js";
import { runnableTheorem } from "../../src/bounds/runnable/theorem.js";
import { largestEnergyGap, legendreFeatures } from "../../src/constructions/legendre.js";
import { dictionaryNetwork, legendreDictionary } from "../../src/constructions/legendre-dictionary.js";
import { evaluateNetwork } from "../../src/index.js";
import { openDictionary } from "../../src/workflows/planned-run/dictionary-features.js";
import { dictionaryHypothesis } from "../../src/workflows/planned-run/run-hypotheses.js";
import { sizeTable } from "../support/runnable.mjs";

const sizesAt = (d, n, eps) =>
  boundValues(runnableTheorem, float64, { d, n, eps, B0: 2 }, ["d", "p", "m", "s", "tau", "J", "q", "delta", "B0"]);

test("the reference is sqrt(5) P_2(2x - 1) times sqrt(3) P_1(2y - 1), by hand", () => {
  const { value, gradient } = legendreFeatures(2, 2, Float64Array.of(0.75, 1));
  const expected = [-1 / 8, 3, -1 / 4].map((entry) => expect.closeTo(Math.sqrt(15) * entry, 14));
  expect([value[7], gradient[14], gradient[15]]).toEqual(expected);
});

test.each(sizeTable)(
  "the largest weight at d = $dim, n = $smoothness, eps = $eps",
  ({ dim, smoothness, eps, largest }) => {
    const dictionary = legendreDictionary(sizesAt(dim, smoothness, eps));
    const { members, weights, biases, slope, middles } = dictionary;
    const constants = weights.map((row, k) =>
      row.reduce((sum, w, j) => sum - w * Math.tanh(slope / 2 + biases[j]), middles[k]),
    );
    const sizes = dim === 1 ? [...weights.flat(), ...constants] : members.map(({ scale }) => scale);
    expect(Number(sizes.reduce((most, size) => Math.max(most, Math.abs(size)), 0).toPrecision(2))).toBe(largest);
  },
);

// In the last, the gate's weights reach 4e10, and summing its neurons one by one would lose all of delta.
test.each([
  [1, 2, 0.001],
  [2, 2, 0.01],
  [3, 3, 0.001],
])("at d = %d, n = %d, eps = %d the file's exact function is the one that is trained", async (d, n, eps) => {
  const sizes = sizesAt(d, n, eps);
  const dictionary = legendreDictionary(sizes);
  const points = [
    [1, 1, 1],
    [0, 0.375, 0.96875],
  ].map((point) => point.slice(0, d));
  const networks = await openDictionary(dictionary, 1);
  const fast = networks.features(Float64Array.from(points.flat()), 1);
  expect(networks.features(Float64Array.from(points.flat()), 0).value).toEqual(fast.value);
  networks.dispose();
  const { subnetworks } = dictionaryNetwork(dictionary, new Array(sizes.m).fill(1));
  for (const k of [0, sizes.m - 2, sizes.m - 1]) {
    const exact = (await evaluateNetwork({ network: { subnetworks: [subnetworks[k]] }, points, digits: 20 })).points;
    const slow = {
      value: exact.map(({ value }) => Number(value)),
      gradient: exact.flatMap(({ gradient }) => gradient.map(Number)),
    };
    const own = {
      value: fast.value.slice(2 * k, 2 * k + 2),
      gradient: fast.gradient.slice(2 * k * d, (2 * k + 2) * d),
    };
    expect(largestEnergyGap(own, slow, 2)).toBeLessThan(sizes.delta / 50);
  }
});

test("the comparison passes the prescribed dictionary, and fails one that is cut short", async () => {
  const sizes = sizesAt(2, 3, 0.01);
  const statuses = [];
  for (const J of [sizes.J, 20]) {
    const networks = await openDictionary(legendreDictionary({ ...sizes, J }), 1);
    statuses.push(dictionaryHypothesis(networks, sizes).status);
    networks.dispose();
  }
  expect(statuses).toEqual(["sampled", "fails"]);
});
