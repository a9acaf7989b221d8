import { expect, test } from "vitest";
import { estimateDocument, solutionDocument } from "../../../src/app/views/solution.js";
import { estimateError, solve, train } from "../../../src/index.js";
import { hide } from "../../support/hidden-solutions.js";

const options = { threads: 1, maxSeconds: 600 };
const output = { weights: [[1]], biases: [0], activation: "linear" };
const neuron = (coefficient, weights, bias, activation = "tanh") => ({
  coefficient,
  layers: [{ weights: [weights], biases: [bias], activation }, output],
});

/** A good network plus tanh(z + 1) - tanh(z - 1), times `height`, where z = 2000 (x1 - 0.31). */
async function withSpike({ source, dimension }, height) {
  const { network } = await solve(source, { eps: 1e-12, threads: 1 });
  const weights = new Array(dimension).fill(0).with(0, 2000);
  return { subnetworks: [...network.subnetworks, neuron(height, weights, -619), neuron(-height, weights, -621)] };
}

test.each(["neumann", "dirichlet"])("a spike of slope 2000 is measured on an interval, with %s data", async (kind) => {
  const problem = hide({ cube: 1 }, 1, kind, "cos(2*x)");
  // Its norm, by the trapezoidal rule in z, which converges exponentially here.
  let square = 0;
  for (let z = -30; z < 30; z += 0.05) {
    const [left, right] = [Math.tanh(z + 1), Math.tanh(z - 1)];
    square += (0.05 / 2000) * ((left - right) ** 2 + (2000 * (right ** 2 - left ** 2)) ** 2);
  }
  const error = 0.01 * Math.sqrt(square);
  const { errorBound, errorAtLeast, reliable } = await estimateError(
    problem.source,
    await withSpike(problem, 0.01),
    options,
  );
  expect(reliable).toBe(true);
  expect(errorAtLeast).toBeLessThan(error);
  expect(errorBound).toBeGreaterThan(error);
  expect(errorBound).toBeLessThan(1.3 * error);
});

const constantIn = (dimension) => ({ domain: { cube: dimension }, w: 1, h: 0, neumann: 0 });
const constant = constantIn(2);

test("in four dimensions a steep neuron makes the estimate unreliable, even behind a gentle layer", async () => {
  const layers = [
    { weights: [[0.5, 0.5, 0, 0]], biases: [0], activation: "tanh" },
    { weights: [[1e6], [1e6]], biases: [-3e5 + 1, -3e5 - 1], activation: "tanh" },
    { weights: [[1, -1]], biases: [0], activation: "linear" },
  ];
  const result = await estimateError(constantIn(4), { subnetworks: [{ coefficient: 1, layers }] }, options);
  expect(result).toMatchObject({ standing: "estimated", reliable: false, errorAtLeast: 0 });
  expect(result.whyNotEnclosed).toMatch(/4 dimensions/);
});

function expectEnclosed(result, error) {
  expect(result).toMatchObject({ standing: "enclosed", reliable: true });
  expect(result.errorAtLeast).toBeLessThanOrEqual(error);
  expect(result.errorBound).toBeGreaterThanOrEqual(error);
  expect(result.errorBound).toBeLessThan(1.02 * result.errorAtLeast);
}

test("the error of a ReLU network is enclosed", async () => {
  const result = await estimateError(constant, { subnetworks: [neuron(1, [1, 0], -0.5, "relu")] }, options);
  expectEnclosed(result, Math.sqrt(1 / 2 + 1 / 24));
});

test("so is that of a graph, here x y against the solution 0", async () => {
  const graph = { dimension: 2, neurons: [{ sources: [0, 1], product: true }] };
  const result = await estimateError({ ...constant, exact: 0 }, graph, options);
  expectEnclosed(result, Math.sqrt(7 / 9));
  expect(result.errors.h1).toBeCloseTo(Math.sqrt(7 / 9), 12);
});

const unitOf = (activation, source, bias = 0) => ({ sources: [source], weights: [1], bias, activation });
const zeroIn4 = { domain: { cube: 4 }, w: 1, h: 0, neumann: 0 };

test.each([
  ["a product", [{ sources: [0, 1], product: true }], 7 / 9],
  ["an exponential", [unitOf("exp", 0)], Math.E ** 2 - 1],
  ["a reciprocal", [unitOf("reciprocal", 0, 1)], 1 / 2 + 7 / 24],
  [
    "a skip connection",
    [unitOf("sin", 0), { sources: [4, 1], weights: [1, 1], bias: 0, activation: "linear" }],
    7 / 3 + 1 - Math.cos(1),
  ],
])("in four dimensions a graph with %s is estimated", async (_, neurons, squaredError) => {
  const result = await estimateError(zeroIn4, { dimension: 4, neurons }, options);
  expect(result).toMatchObject({ standing: "estimated", reliable: true });
  expect(result.errorAtLeast).toBeLessThanOrEqual(Math.sqrt(squaredError));
  expect(result.errorBound).toBeGreaterThanOrEqual(Math.sqrt(squaredError));
  expect(result.errorBound).toBeLessThan(1.1 * Math.sqrt(squaredError));
});

test("a graph with a pole, or with a high power, is not reliable", async () => {
  const squarings = [0, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((node) => ({ sources: [node, node], product: true }));
  for (const neurons of [[unitOf("reciprocal", 0, -0.3)], squarings]) {
    expect((await estimateError(zeroIn4, { dimension: 4, neurons }, options)).reliable).toBe(false);
  }
});

test("the error against exact gives way to an enclosure that refutes it", async () => {
  const spike = { domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto", exact: "exp(-1e10*(x - 0.3)^2)" };
  const result = await estimateError(spike, { subnetworks: [neuron(0, [1], 0)] }, options);
  // The squared slope of exp(-a x^2) has the integral sqrt(pi a / 2).
  const error = (Math.PI * 5e9) ** 0.25;
  expectEnclosed(result, error);
  expect(Math.abs(result.errors.h1 - error)).toBeLessThanOrEqual(result.errors.uncertainty.h1);
});

test("a sampled error inside the enclosure is uncertain by the spike that it missed", async () => {
  const spike = { domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto", exact: "1 + 1e-6*exp(-1e10*(x - 0.3)^2)" };
  const { errors } = await estimateError(spike, { subnetworks: [neuron(0, [1], 0)] }, options);
  const error = Math.sqrt(1 + 2e-6 * Math.sqrt(Math.PI / 1e10) + 1e-12 * Math.sqrt(Math.PI * 5e9));
  expect(Math.abs(errors.h1 - error)).toBeLessThanOrEqual(errors.uncertainty.h1);
});

test("in four dimensions an error against a spike that samples miss states no uncertainty", async () => {
  const spike = { domain: { cube: 4 }, w: 1, h: "auto", neumann: "auto", exact: "1 + exp(-1e14*(x1 - 0.3)^2)" };
  const result = await estimateError(spike, { subnetworks: [neuron(0, [1, 0, 0, 0], 0)] }, options);
  expect(result.errors).toMatchObject({ reliable: false, uncertainty: { h1: Infinity } });
  expect(JSON.stringify(estimateDocument(result))).toContain("against exact (UNRELIABLE estimate)");
});

test("data that cannot balance exactly have their defect enclosed and shown", async () => {
  const source = { domain: { cube: 1 }, h: "1 + 1e-7", neumann: -0.5 };
  const solved = await solve(source, { ...options, eps: 1e-6 });
  const estimated = await estimateError(source, solved.network, options);
  for (const { balanceDefect } of [solved, estimated]) {
    expect(balanceDefect.lower).toBeLessThanOrEqual(1e-7);
    expect(balanceDefect.upper).toBeGreaterThanOrEqual(1e-7);
    expect(balanceDefect.lower).toBeGreaterThan(0.99e-7);
  }
  for (const document of [solutionDocument(solved), estimateDocument(estimated)]) {
    expect(JSON.stringify(document)).toContain("sum to a defect from 9.999e-8 to 1.001e-7");
  }
});

test.each([2, 4])(
  "a deep network that was overfitted to 20 points in %i dimensions gets a figure near its error",
  async (dimension) => {
    const { source, errorOf } = hide({ cube: dimension }, 3, "neumann", "cos(x1*x2) + x1");
    const shape = { subnetworks: 2, width: 4, depth: 3 };
    const { network } = await train(source, { ...shape, samples: 20, steps: 200, optimizer: "adam", threads: 1 });
    const { errorBound, reliable } = await estimateError(source, network, options);
    expect(reliable).toBe(true);
    const efficiency = errorBound / errorOf(network);
    expect(efficiency).toBeGreaterThan(1);
    expect(efficiency).toBeLessThan(2);
  },
);

test("a network of another dimension is refused", async () => {
  await expect(estimateError(constant, { subnetworks: [neuron(1, [1], 0)] }, options)).rejects.toThrow(/takes 1 coord/);
});

test("a network that float64 cannot evaluate is refused where there is no enclosure", async () => {
  const cancelling = { subnetworks: [1e15, -1e15].map((size) => neuron(size, [1, 0, 0, 0], 0)) };
  await expect(estimateError(constantIn(4), cancelling, options)).rejects.toThrow(/needs \d+ digits/);
});
