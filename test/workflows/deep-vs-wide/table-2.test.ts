import { expect, test } from "vitest";
import { runTable2, table } from "../../../src/index.js";
import { fit } from "../../../src/workflows/deep-vs-wide/fit.js";
import { hiddenOf } from "../../../src/workflows/deep-vs-wide/table-2-design.js";
import { productTarget } from "../../../src/workflows/deep-vs-wide/table-2-trial.js";

test("the target, and 100 steps of the deep network on it, are PyTorch's from the same weights in float64", async () => {
  const points = new Float64Array(100).map((_, index) => ((index + 1) * 0.618034) % 1);
  const values = await productTarget(5, points);
  for (const [index, value] of [-0.017258811025197388, -0.030282435774111105, -0.00010060198934588815].entries())
    expect(values[index]).toBeCloseTo(value, 14);
  const term = (from, to) => ({
    points: points.slice(2 * from, 2 * to),
    weight: 1 / (to - from),
    density: { value: { scale: 1, target: values.slice(from, to) } },
  });
  const protocol = { steps: 100, batch: 64, stepSize: 1e-3, schedule: "constant", seed: 7 };
  const errors = await fit({
    dimension: 2,
    hidden: hiddenOf("deep"),
    training: term(0, 30),
    test: term(30, 50),
    ...protocol,
  });
  expect(errors.training).toBeCloseTo(0.19076940624275196, 11);
  expect(errors.test).toBeCloseTo(0.1902948464547709, 11);
});

test("a run has the paper's networks and figures, and its summaries follow from its runs", async () => {
  const { regimes, standing } = await runTable2({ targets: 2, seeds: 2, epochs: 2 });
  expect(standing).toBe("estimated");
  expect(regimes).toMatchObject([
    { samples: 10000, steps: 314, wide: { parameters: 81, printed: { mean: 6.18e-4 } }, deep: { parameters: 371 } },
    { samples: 1000, steps: 32, deep: { printed: { mean: 4.96e-3 } } },
  ]);
  const { deep, wide, comparison } = regimes[0];
  const [ours, theirs] = [deep, wide].map(({ runs }) => runs.flat().map((run) => run.test));
  expect(new Set(ours).size).toBe(4);
  const sorted = ours.toSorted((a, b) => a - b);
  expect(deep.test.median).toBeCloseTo((sorted[1] + sorted[2]) / 2, 14);
  // For two targets, the estimate is the geometric mean.
  expect(comparison.ratio).toBeCloseTo(
    ours.reduce((product, error, run) => (product * error) / theirs[run], 1) ** 0.25,
    12,
  );
  const fewer = await runTable2({ targets: 1, seeds: 1, epochs: 2 });
  expect(fewer.regimes[0].deep.runs).toEqual([[deep.runs[0][0]]]);
});

test.each([
  [{ epochs: 5, steps: 5 }, /give one of them/],
  [{ targets: 0 }, /^targets must be a whole number from 1 to 500/],
  [{ stepSize: "1e-400" }, /^stepSize must lie/],
  [{ epoch: 5 }, /Did you mean epochs/],
  [{ threads: 0 }, /^threads/],
])("%j is refused", (options, cause) => expect(runTable2(options)).rejects.toThrow(cause));

test("the library's table points to it", () => expect(table("dow/table-2")).rejects.toThrow(/call runTable2/));
