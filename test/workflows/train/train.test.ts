import { expect, test, vi } from "vitest";
import { trainingDocument } from "../../../src/app/views/training.js";
import { judgedErrors } from "../../../src/certify/problem/judged-errors.js";
import { checkProblem } from "../../../src/problems/read.js";
import { train as runTrainer } from "../../../src/training/run/train.js";
import { runErrors } from "../../../src/workflows/train/run-errors.js";
import { train } from "../../../src/workflows/train/train.js";

const hidden = { domain: { cube: 1 }, w: 1, h: "(1 + pi^2)*cos(pi*x)", neumann: 0 };
const known = { ...hidden, exact: "cos(pi*x)" };
const sizes = { subnetworks: 2, width: 2, samples: 64, steps: 20, threads: 1 };
/** Descent starts from the zero function, whose error is the solution's norm. */
const untrained = { ...sizes, steps: 0 };
const COSINE_NORM = Math.sqrt((1 + Math.PI ** 2) / 2);
/** The clock must not decide a test. */
const withTime = (run) => runErrors(run, 600);

function expectEnclosed({ standing, h1AtLeast, h1AtMost, l2AtLeast, l2AtMost, h1, l2, uncertainty }, truth) {
  expect(standing).toBe("enclosed");
  for (const value of [truth, h1]) {
    expect(h1AtLeast).toBeLessThanOrEqual(value);
    expect(h1AtMost).toBeGreaterThanOrEqual(value);
  }
  expect(l2AtLeast).toBeLessThanOrEqual(l2);
  expect(l2AtMost).toBeGreaterThanOrEqual(l2);
  expect(uncertainty.h1).toBeGreaterThanOrEqual(Math.abs(h1 - truth));
}

test.each([known, hidden])("encloses the error with or without exact", async (problem) => {
  const { errors } = await runTrainer(problem, untrained, withTime);
  expectEnclosed(errors, COSINE_NORM);
  expect(errors.h1AtMost / errors.h1AtLeast).toBeLessThan(1.01);
});

test("the enclosure changes neither the network nor the checkpoint, and can be skipped", async () => {
  const checkpoints = [];
  const run = (enclose, place) =>
    train(known, { ...sizes, enclose, onCheckpoint: (text) => (checkpoints[place] = text) });
  const enclosed = await run(undefined, 0);
  const skipped = await run(false, 1);
  expect(enclosed.network).toEqual(skipped.network);
  expect(checkpoints[0]).toBe(checkpoints[1]);
  expect(skipped.errors).toMatchObject({ standing: "estimated", reliable: true });
  expectEnclosed(enclosed.errors, skipped.errors.h1);
});

test("a spike that the quadrature misses is in the enclosure", async () => {
  const problem = { ...hidden, h: "auto", neumann: "auto", exact: "exp(-1e8*(x-0.3)^2)" };
  const { errors } = await runTrainer(problem, { ...untrained, rescale: false, stepSize: 0.1 }, withTime);
  // The squared H^1 norm of exp(-a x^2) is (a + 1) sqrt(pi / (2 a)).
  expectEnclosed(errors, Math.sqrt((1e8 + 1) * Math.sqrt(Math.PI / 2e8)));
  expect(errors.h1AtLeast).toBeGreaterThan(100);
});

test("an exact that the enclosure contradicts gives no figure", async () => {
  // The reader's points miss the bump, which is no part of the solution.
  const problem = { ...known, exact: "cos(pi*x) + exp(-1e10*(x-0.3)^2)" };
  const { errors, warnings } = await runTrainer(problem, { ...sizes, steps: 1, stepSize: 1e-300 }, withTime);
  expectEnclosed(errors, COSINE_NORM);
  expect(errors.contradictsExact).toBe(true);
  expect(warnings[0]).toMatch(/exact is proved not to solve/);
});

test("without an enclosure the errors are estimates, which a spike makes unreliable", async () => {
  const smooth = await train({ ...known, domain: { cube: 4 }, h: "auto", exact: "cos(pi*x1)" }, untrained);
  expect(smooth.errors).toMatchObject({ standing: "estimated", reliable: true });
  expect(smooth.errors.h1).toBeCloseTo(COSINE_NORM, 3);
  expect(smooth.whyNotEnclosed).toMatch(/4 dimensions/);

  const exact = "x1 + exp(-1e6*((x1-0.3)^2+(x2-0.6)^2))";
  const spiked = await train({ domain: { cube: 4 }, w: 1, h: "auto", neumann: "auto", exact }, sizes);
  expect(spiked.errors).toMatchObject({ reliable: false, uncertainty: { h1: Infinity } });
  expect(trainingDocument(spiked)[0].notes[0]).toMatch(/not reliable/);
  expect(spiked.warnings[0]).toMatch(/not reliable/);
});

test.each([
  { domain: { cube: 2 }, dirichlet: "1-step(x)" },
  { domain: { cube: 2 }, dirichlet: "step(x-0.5)", exact: "step(x-0.5)" },
  { domain: { cube: 5 }, dirichlet: "step(x1-0.5)", exact: "step(x1-0.5)" },
])("Dirichlet data that jump keep their run, and get no error: %j", async (source) => {
  const result = await train({ ...source, h: 0 }, { steps: 1, threads: 1 });
  expect(result.errors).toBeUndefined();
  expect(result.whyNotEnclosed).toMatch(/jump.*H\^1/);
});

test("two rules that agree by missing a spike state no uncertainty", () => {
  const exact = "x+y+exp(-1e6*((x-0.3)^2+(y-0.6)^2))";
  const problem = checkProblem({ domain: { cube: 2 }, w: 1, h: "auto", neumann: "auto", exact });
  const zero = (points) => ({ value: new Float64Array(points.length / 2), gradient: new Float64Array(points.length) });
  expect(judgedErrors(problem, zero)).toMatchObject({ reliable: false, uncertainty: { l2: Infinity, h1: Infinity } });
});

test("a contradicted exact gives no bias of the penalty", async () => {
  const line = { domain: { cube: 1 }, h: 0, dirichlet: "x" };
  const run = (exact) => runTrainer({ ...line, exact }, { steps: 0, width: 2, threads: 1 }, withTime);
  expect((await run("x")).penaltyBias.boundaryShift).toBeCloseTo(Math.SQRT2 / 400, 12);
  const wrong = await run("x + exp(-1e10*(x-0.3)^2)");
  expect(wrong.errors.contradictsExact).toBe(true);
  expect(wrong.penaltyBias).toBeUndefined();
});

test("with Neumann data and w = 0 the errors give the defect of the balance", async () => {
  // The integral of h is -1.9999999, and the flux at each end is 1.
  const problem = { domain: { cube: 1 }, h: "-1.9999999", neumann: 1 };
  const result = await runTrainer(problem, { steps: 0, width: 2, threads: 1 }, withTime);
  const { lower, upper } = result.errors.balanceDefect;
  expect(lower).toBeLessThanOrEqual(1e-7);
  expect(upper).toBeGreaterThanOrEqual(1e-7);
  expect(lower).toBeGreaterThan(0.99e-7);
  expect(trainingDocument(result)[0].notes.join(" ")).toMatch(/defect from 9\.999e-8 to 1\.001e-7,/);
});

test("a peak that upsets the balance is refused before the run, though the reader misses it", async () => {
  const problem = checkProblem({ domain: { cube: 1 }, h: "1e6/sqrt(pi)*exp(-1e12*(x-0.3)^2)", neumann: 0 });
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  await expect(train(problem, { steps: 0, threads: 1 })).rejects.toThrow(/must sum to 0. Their sum lies from/);
  clock.mockRestore();
});
