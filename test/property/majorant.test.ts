// The bound against the true error, on generated problems whose solutions the solver never sees.
import { describe, expect, test } from "vitest";
import { randomStream } from "../../src/core/random.js";
import { checkProblem } from "../../src/problems/read.js";
import { collocation } from "../../src/workflows/solve/collocation.js";
import { openErrorEstimator } from "../../src/workflows/solve/estimate.js";
import { columnSizes, fitCoefficients } from "../../src/workflows/solve/linear-fit.js";
import { asNetwork } from "../../src/workflows/solve/ridge-sum.js";
import { networkScales } from "../../src/workflows/solve/sampled/network-resolution.js";
import { NetworkSearch } from "../../src/workflows/solve/search.js";
import { solve } from "../../src/workflows/solve/solve.js";
import { generatedProblem } from "../support/hidden-solutions.js";

const seed = Number(process.env.RITZBOUND_TEST_SEED ?? 1);
const repeats = Number(process.env.RITZBOUND_TEST_REPEATS ?? 1);
const EFFICIENCY = { neumann: 2, dirichlet: 10 };
const cases = ["neumann", "dirichlet"].flatMap((kind) =>
  [1, 2, 3].flatMap((dimension, place) =>
    Array.from({ length: repeats }, (_, repeat) => ({ kind, dimension, draw: `${place}.${repeat}` })),
  ),
);

describe.each(cases)("$kind data in $dimension dimensions, draw $draw", ({ kind, dimension, draw }) => {
  const stream = randomStream(seed, `${kind}/${draw}`);
  const { source, norm, errorOf } = generatedProblem(stream, dimension, kind);

  function expectTight({ errorBound, errorAtLeast, reliable }, error) {
    expect(reliable).toBe(true);
    expect(errorAtLeast).toBeLessThanOrEqual(error);
    expect(errorBound).toBeGreaterThanOrEqual(error);
    expect(errorBound).toBeLessThanOrEqual(EFFICIENCY[kind] * error);
  }

  test("solve reaches its target with a tight bound", async () => {
    const target = norm * 10 ** -stream.uniform(1, dimension < 3 ? 5 : 2);
    const result = await solve(source, { eps: target ** 2, threads: 1 });
    expect(result.reached).toBe(true);
    expect(result.errorBound).toBeLessThanOrEqual(target);
    expectTight(result, errorOf(result.network));
  });

  test("networks that are too small, or that interpolate their rows, get bounds above their errors", async () => {
    const search = await NetworkSearch.open(checkProblem(source), { seed, maxSeconds: 600, threads: 1 });
    const estimator = await openErrorEstimator(source, { threads: 1, maxSeconds: 600 });
    const { tools } = search;
    for (const [count, rowCount, slope] of [
      [3, 50, 1],
      [30, 4, 3],
    ]) {
      const rows = collocation(tools.estimator, rowCount, stream);
      const neurons = tools.frame.draw(count, slope, stream);
      const ridge = columnSizes(rows, neurons).map((size) => 1e-9 * size);
      const sum = { neurons, coefficients: fitCoefficients(tools, rows, neurons, ridge).minimiser() };
      const network = asNetwork(sum, dimension);
      const error = errorOf(network);
      const evaluate = (points) => tools.kernels.evaluate(sum, points);
      const own = tools.estimator.bound({ evaluate, scales: networkScales(network, tools.estimator.domain) });
      expect(own.upper).toBeGreaterThanOrEqual(error);
      expectTight(await estimator.estimate(network), error);
    }
    search.dispose();
    estimator.dispose();
  });
});
