import { describe, expect, test } from "vitest";
import { evaluateNetwork, solve } from "../../../src/index.js";
import { hide } from "../../support/hidden-solutions.js";

const poisson = { domain: { cube: 2 }, h: 1, dirichlet: 0 };
const wave = hide({ cube: 1 }, 1, "neumann", "sin(5*x)");

test("-Laplace(u) = 1 on the square has the centre value and the integral of its Fourier series", async () => {
  const { network, reached, errorBound } = await solve(poisson, { eps: 1e-7, threads: 1 });
  expect(reached).toBe(true);
  const [centre] = evaluateNetwork({ network, points: [[0.5, 0.5]] }).points;
  expect(Math.abs(Number(centre.value) - 0.0736713532815138)).toBeLessThan(2e-5);
  // The integral of tanh(a x + b y + c) is taken by the midpoint rule, whose error here is about 1e-6.
  let integral = 0;
  for (const { coefficient, layers } of network.subnetworks) {
    const [[[a, b]], [c]] = [layers[0].weights, layers[0].biases];
    let sum = 0;
    for (let x = 0.5; x < 100; x++) for (let y = 0.5; y < 100; y++) sum += Math.tanh((a * x + b * y) / 100 + c);
    integral += (coefficient * sum) / 1e4;
  }
  expect(Math.abs(integral - 0.0351442537387884)).toBeLessThan(Math.min(errorBound, 5e-5));
});

test("a smooth problem is solved to nine digits", async () => {
  const { source, norm, errorOf } = hide({ cube: 2 }, 0, "dirichlet", "sin(pi*x)*sin(pi*y)");
  const result = await solve(source, { eps: (1e-9 * norm) ** 2, threads: 1 });
  expect(result).toMatchObject({
    reached: true,
    stopReason: "reached",
    standing: "enclosed",
    isPaperAlgorithm: false,
  });
  expect(errorOf(result.network)).toBeLessThan(result.errorBound);
});

test("in five dimensions training finds the directions that matter", async () => {
  const { source, norm, errorOf } = hide({ cube: 5 }, 0, "dirichlet", "sin(2*x1 + 3*x2) + cos(3*x3 - 2*x4 + x5)");
  const result = await solve(source, { eps: (3e-3 * norm) ** 2, threads: 1 });
  expect(result).toMatchObject({ reached: true, standing: "estimated", method: "levenberg-marquardt" });
  const efficiency = result.errorBound / errorOf(result.network);
  expect(efficiency).toBeGreaterThan(1);
  expect(efficiency).toBeLessThan(10);
});

test.each([2, 3])("on a box of 1000:1 the Neumann bound is within twice the error, with seed %i", async (seed) => {
  const { source, norm, errorOf } = hide({ box: [1, 0.001].map((side) => [0, side]) }, 1, "neumann", "sin(3*x)*exp(y)");
  const { errorBound, network } = await solve(source, { eps: (1e-5 * norm) ** 2, seed, threads: 1 });
  const efficiency = errorBound / errorOf(network);
  expect(efficiency).toBeGreaterThan(1);
  expect(efficiency).toBeLessThan(2);
});

test("the network depends on the seed, and on neither the threads nor the exact solution", async () => {
  const networkOf = async (source, options) => (await solve(source, { eps: 1e-8, threads: 1, ...options })).network;
  const usual = await networkOf(wave.source, {});
  expect(await networkOf({ ...wave.source, exact: "sin(5*x)" }, { threads: 2 })).toEqual(usual);
  expect(await networkOf(wave.source, { seed: 2 })).not.toEqual(usual);
});

test("a smaller eps never gives a worse network", async () => {
  const errors = [];
  for (const eps of [1e-2, 1e-3, 1e-6, 1e-7, 1e-14, 1e-60]) {
    errors.push(wave.errorOf((await solve(wave.source, { eps, threads: 1 })).network));
  }
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
});

test.each([
  ["box", { cube: 2 }, "dirichlet"],
  ["disc", { ball: { center: [0.5, 0.5], radius: 0.5 } }, "neumann"],
])("nor on a %s, for targets that lie close together", async (_, domain, kind) => {
  const { source, errorOf } = hide(domain, 1, kind, "exp(x*y)*sin(2*x + y)");
  const count = import.meta.env.MODE === "slow" ? 20 : 4;
  const errors = [];
  for (let step = 0; step < count; step++) {
    errors.push(errorOf((await solve(source, { eps: 1e-7 * 0.6 ** step, threads: 1 })).network));
  }
  expect(errors).toEqual(errors.toSorted((a, b) => b - a));
  expect(errors.at(-1)).toBeLessThan(errors[0]);
});

test("a zero solution needs no work", async () => {
  const result = await solve({ ...poisson, h: 0 }, { eps: 1e-200, threads: 1 });
  expect(result).toMatchObject({ reached: true, subnetworks: 1, coefficientSum: 0 });
});

describe("a target out of reach gives the best network, a true bound and the reason", () => {
  test("rounding", async () => {
    const result = await solve(wave.source, { eps: "1e-400", threads: 1 });
    expect(result).toMatchObject({ reached: false, reliable: true, stopReason: "rounding", target: 1e-200 });
    expect(result.errorBound).toBeLessThan(1e-9);
    expect(result.errorBound).toBeGreaterThan(wave.errorOf(result.network));
  });

  test("rounding, on a domain far from the origin", async () => {
    const { source, errorOf } = hide({ box: [[1e6, 1e6 + 1]] }, 1, "neumann", "sin(x - 1e6)");
    const result = await solve(source, { eps: 1e-22, threads: 1 });
    expect(result).toMatchObject({ reached: false, stopReason: "rounding" });
    expect(result.errorBound).toBeLessThan(1e-6);
    expect(result.errorBound).toBeGreaterThan(errorOf(result.network));
  });

  test("a corner singularity", async () => {
    const result = await solve(poisson, { eps: 1e-20, maxSeconds: 1, threads: 1 });
    expect(result).toMatchObject({ reached: false, reliable: true, stopReason: "time-budget" });
    expect(result.errorAtLeast).toBeLessThan(result.errorBound);
  });

  test("the time budget", async () => {
    const result = await solve(wave.source, { eps: 1e-8, maxSeconds: 1e-9, threads: 1 });
    expect(result).toMatchObject({ reached: false, stopReason: "time-budget" });
    expect(result.errorBound).toBeGreaterThan(wave.errorOf(result.network));
  });

  test("an exact solution that is wrong only between the samples", async () => {
    const source = { domain: { cube: 1 }, w: 1, h: 1, neumann: 0, exact: "1 + exp(-1e12*(x - 0.31)^2)" };
    const result = await solve(source, { eps: 0.01, threads: 1 });
    expect(result).toMatchObject({ reached: false, reliable: false, stopReason: "unresolved" });
    expect(result.reason).toMatch(/exact is proved not to be the solution/);
  });
});

test.each([
  [poisson, {}, /^eps is required/],
  [poisson, { eps: 0 }, /^eps must be positive/],
  [poisson, { eps: 1, maxSeconds: -1 }, /^maxSeconds must be positive/],
  [poisson, { eps: 1, epsilon: 1 }, /epsilon/],
  [{ domain: { cube: 1 }, target: "x", order: 0 }, { eps: 1 }, /got a regression/],
  [{ ...poisson, h: 1e200 }, { eps: 1 }, /overflow/],
])("%j with %j is refused", async (source, options, cause) => {
  await expect(solve(source, options)).rejects.toThrow(cause);
});
