import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { estimateError, readNetwork, solve, train } from "../../../src/index.js";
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

test("on a square that spike makes the bound unreliable", async () => {
  const problem = hide({ cube: 2 }, 1, "neumann", "cos(x + y)");
  const result = await estimateError(problem.source, await withSpike(problem, 0.01), options);
  expect(result).toMatchObject({
    reliable: false,
    errorAtLeast: 0,
    whyUnreliable: expect.stringMatching(/slope 2.00e\+3/),
  });
});

const constant = { domain: { cube: 2 }, w: 1, h: 0, neumann: 0 };

test("so does a steep neuron behind a gentle layer", async () => {
  const layers = [
    { weights: [[0.5, 0.5]], biases: [0], activation: "tanh" },
    { weights: [[1e6], [1e6]], biases: [-3e5 + 1, -3e5 - 1], activation: "tanh" },
    { weights: [[1, -1]], biases: [0], activation: "linear" },
  ];
  const result = await estimateError(constant, { subnetworks: [{ coefficient: 1, layers }] }, options);
  expect(result.reliable).toBe(false);
});

test("a ReLU network gets a figure, but an unreliable one", async () => {
  const result = await estimateError(constant, { subnetworks: [neuron(1, [1, 0], -0.5, "relu")] }, options);
  expect(result.reliable).toBe(false);
  expect(result.errorBound / Math.sqrt(1 / 2 + 1 / 24)).toBeCloseTo(1.1, 0);
});

test.each([2, 4])("a deep network that was overfitted to 20 points in %i dimensions is bounded", async (dimension) => {
  const { source, errorOf } = hide({ cube: dimension }, 3, "neumann", "cos(x1*x2) + x1");
  const shape = { subnetworks: 2, width: 4, depth: 3 };
  const { network } = await train(source, { ...shape, samples: 20, steps: 200, optimizer: "adam", threads: 1 });
  const { errorBound, reliable } = await estimateError(source, network, options);
  expect(reliable).toBe(true);
  const efficiency = errorBound / errorOf(network);
  expect(efficiency).toBeGreaterThan(1);
  expect(efficiency).toBeLessThan(2);
});

test("a network of another dimension, or one that float64 cannot evaluate, is refused", async () => {
  await expect(estimateError(constant, { subnetworks: [neuron(1, [1], 0)] }, options)).rejects.toThrow(/takes 1 coord/);
  const product = readNetwork(readFileSync("examples/product.json", "utf8"));
  await expect(estimateError(constant, product, options)).rejects.toThrow(/needs \d+ digits/);
});
