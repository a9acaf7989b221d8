import { expect, test } from "vitest";
import { decomposeError, evaluateNetwork, InputError } from "../../../src/index.js";
import { checkProblem } from "../../../src/problems/read.js";
import { samplePoints } from "../../../src/problems/sampler.js";

const problem = { domain: { cube: 1 }, w: 1, h: "x1^2/4 - 1/2", neumann: "x1/2", exact: "x1^2/4" };
const options = { subnetworks: 3, width: 2, samples: 32, steps: 200, eta: 2, zeta: 2, fitSteps: 300, threads: 1 };

const fieldAt = (network, xs) =>
  evaluateNetwork({ network, points: xs.map((x) => [String(x)]) }).points.map(({ value, gradient }, index) => ({
    x: xs[index],
    u: Number(value),
    slope: Number(gradient[0]),
  }));
const density = ({ x, u, slope }) => slope ** 2 / 2 + u ** 2 / 2 - (x ** 2 / 4 - 0.5) * u;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** By Simpson's rule and the rigorous evaluator, which share no code with the training kernels. */
function byHand(network) {
  const grid = fieldAt(
    network,
    Array.from({ length: 129 }, (_, index) => index / 128),
  );
  const integral = (f) => grid.reduce((sum, at, i) => sum + f(at) * (i % 128 ? 2 + 2 * (i % 2) : 1), 0) / 384;
  const { interior, boundary } = samplePoints(checkProblem(problem).domain, { interior: 32, boundary: 32 }, 1);
  const flux = mean(fieldAt(network, [...boundary.points]).map(({ x, u }) => x * u));
  return {
    energy: integral(density) - grid[128].u / 2,
    loss: mean(fieldAt(network, [...interior]).map(density)) - flux,
    squaredError: integral(({ x, u, slope }) => (u - x ** 2 / 4) ** 2 + (slope - x / 2) ** 2),
  };
}

test("the three terms agree with a computation by hand, and lie below their bounds", async () => {
  const result = await decomposeError(problem, options);
  const { approximation, optimisation, statistical, total, squaredError } = result;
  const [output, best] = [result.network, result.approximant].map(byHand);
  expect(squaredError).toBeCloseTo(output.squaredError, 7);
  expect(approximation.measured).toBeCloseTo(best.squaredError / 2, 7);
  expect(optimisation.measured).toBeCloseTo(output.loss - best.loss, 9);
  expect(statistical.atOutput).toBeCloseTo(Math.abs(output.energy - output.loss), 7);
  expect(statistical.atApproximant).toBeCloseTo(Math.abs(best.energy - best.loss), 7);
  expect(best.squaredError).toBeLessThan(output.squaredError / 10);
  expect(statistical.measured).toBeGreaterThan(2 * statistical.atOutput);
  expect(statistical.measured).toBeLessThan(statistical.bound);
  expect(optimisation.measured).toBeLessThan(optimisation.bound);
  expect(total.measured).toBeCloseTo(
    2 * (approximation.measured + optimisation.measured + 2 * statistical.measured),
    9,
  );
  expect(squaredError).toBeLessThanOrEqual(total.tight + 1e-12);
  expect(total.tight).toBeLessThan(total.measured);
});

test("without a solution, or outside the unit cube, it gives what still has a meaning", async () => {
  const result = await decomposeError({ domain: { box: [[0, 2]] }, w: 1, h: "x1", neumann: 0 }, options);
  expect([result.squaredError, result.approximation.measured, result.total]).toEqual([null, null, null]);
  expect(result.statistical).toMatchObject({ bound: null, note: expect.stringContaining("unit cube") });
  expect(result.statistical.measured).toBeGreaterThan(0);
});

test("B0 and c0 see a peak and a dip that lie between the quadrature points", async () => {
  const spike = (at) => `exp(-1e12*(x - ${at})^2)`;
  const spiked = { domain: { cube: 1 }, w: `1 - ${spike(0.3)}/2`, h: `7*${spike(0.6)}`, neumann: 0 };
  const { constants } = await decomposeError(spiked, { ...options, steps: 1, fitSteps: 0 });
  expect(constants.enclosed).toBe(true);
  expect(constants.B0).toBeGreaterThanOrEqual(7);
  expect(constants.B0).toBeLessThan(7.02);
  expect(constants.c0).toBeLessThanOrEqual(0.5);
  expect(constants.c0).toBeGreaterThan(0.498);
});

test("unbounded data have no bounds", async () => {
  const singular = { domain: { cube: 1 }, w: 1, h: "x^(-1/4)", neumann: 0 };
  const { statistical, optimisation } = await decomposeError(singular, { ...options, steps: 1, fitSteps: 0 });
  for (const term of [statistical, optimisation]) {
    expect(term).toMatchObject({ bound: null, note: expect.stringContaining("bounded w, h and g") });
  }
});

test.each([
  [{ domain: { cube: 1 }, h: 1, dirichlet: 0 }, options, "Neumann"],
  [problem, { ...options, batch: 4 }, "takes no batch"],
  [problem, { ...options, fail: 1 }, "fail must"],
  [problem, { ...options, steps: 0 }, "steps must"],
])("refuses what the theorem does not cover (%#)", async (stated, given, cause) => {
  const error = await decomposeError(stated, given).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});
