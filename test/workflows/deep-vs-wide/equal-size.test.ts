import { expect, test } from "vitest";
import { plotExperiment, runEqualSize } from "../../../src/index.js";
import { fieldOf } from "../../../src/problems/data.js";
import { checkProblem } from "../../../src/problems/read.js";
import { equalShapes } from "../../../src/workflows/deep-vs-wide/equal-shapes.js";
import { bumpTarget } from "../../../src/workflows/deep-vs-wide/equal-size-trial.js";

test("both shapes have exactly the stated count, for the default sizes in every dimension", () => {
  const count = (sizes) => sizes.slice(1).reduce((sum, size, layer) => sum + size * (sizes[layer] + 1), 0);
  for (let dimension = 1; dimension <= 10; dimension++) {
    for (const [layers, asked] of [
      [3, 60],
      [3, 100],
      [3, 250],
      [6, 2000],
    ]) {
      const { parameters, wide, deep } = equalShapes(dimension, layers, asked);
      expect([wide, deep].map((widths) => count([dimension, ...widths, 1]))).toEqual([parameters, parameters]);
      expect([wide.length, deep.length]).toEqual([1, layers]);
      expect(Math.abs(Math.log(parameters / asked))).toBeLessThanOrEqual(Math.log(1.5));
    }
  }
});

test.each([1, 2, 3])("a target of smoothness %i has that derivative bounded, and not the next", (smoothness) => {
  const { target } = checkProblem({ domain: { cube: 1 }, target: bumpTarget(1, smoothness, 4), order: 0 });
  const largestQuotient = (order, cells) => {
    let { value } = fieldOf(target, "target", 1, 0)(new Float64Array(cells + 1).map((_, at) => at / cells));
    for (let taken = 0; taken < order; taken++) value = value.slice(1).map((next, at) => (next - value[at]) * cells);
    return Math.max(...value.map(Math.abs));
  };
  const growth = (order) => largestQuotient(order, 4000) / largestQuotient(order, 400);
  expect(growth(smoothness)).toBeLessThan(1.2);
  expect(growth(smoothness + 1)).toBeGreaterThan(4);
});

test("a target's Laplacian is that of its differences, inside and outside the bumps", () => {
  const { target } = checkProblem({ domain: { cube: 2 }, target: bumpTarget(2, 3, 4), order: 0 });
  const h = 1e-4;
  for (let place = 0; place < 20; place++) {
    const [x, y] = [place / 20, (place * 0.618) % 1];
    const { value, laplacian } = fieldOf(
      target,
      "target",
      2,
      2,
    )(Float64Array.of(x, y, x + h, y, x - h, y, x, y + h, x, y - h));
    expect(laplacian[0]).toBeCloseTo((value[1] + value[2] + value[3] + value[4] - 4 * value[0]) / h ** 2, 3);
  }
});

test("cells lie on the right side of the crossover, learn from their samples, and are drawn", async () => {
  // With d = 2 and n - k = 1, M* = W^3 exactly.
  const grid = {
    dim: 2,
    smoothness: 2,
    order: 1,
    parameters: 37,
    samples: [5, 37 ** 3],
    targets: 2,
    steps: 800,
    batch: 64,
  };
  const result = await runEqualSize(grid);
  const [few, many] = result.cells;
  expect([few.smallerBound, many.smallerBound, Number(few.crossoverSamples.value)]).toEqual(["wide", "deep", 50653]);
  expect(few.wide.medianTrainingError).toBeLessThan(few.wide.test.median / 2);
  expect(many.wide.test.median).toBeLessThan(few.wide.test.median / 2);
  expect(result.tally).toEqual({ agree: 0, disagree: 0, undecided: 2 });
  expect(result.notes.at(-1)).toBe("No row can be decided with fewer than 7 targets.");
  const svg = await plotExperiment(result);
  expect(svg).toMatch(/deep bound is smaller/);
  const won = { ...result, cells: [few, { ...many, comparison: { ...many.comparison, smaller: "deep" } }] };
  expect(await plotExperiment(won)).not.toBe(svg);
});

test.each([
  [{ smoothness: 2, order: "0..2" }, /needs n > k, got smoothness: 2 and order: 2/],
  [{ parameters: 1 }, /^parameters must be a whole number from 2/],
  [{ parameters: 10 }, /the deep network has at least 40/],
  [{ samples: "1e6", steps: 10 }, /^steps must be at least 7813/],
  [{ samples: "1..20000" }, /at most 100000 jobs/],
  [{ activation: "relu2" }, /^activation/],
])("%j is refused", (options, cause) => expect(runEqualSize(options)).rejects.toThrow(cause));
