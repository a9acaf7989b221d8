import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { randomStream } from "../../../src/core/random.js";
import { activationNames } from "../../../src/network/activations.js";
import { evaluateNetwork } from "../../../src/network/evaluation/evaluate.js";
import { readNetwork } from "../../../src/network/files/read.js";
import { evaluateArrays } from "../../../src/training/backends/float64-evaluation.js";

/** Its weights are positive, so that every activation has a value on the unit square. */
function chain(activation, width) {
  const row = (length, seed) => Array.from({ length }, (_, index) => 0.1 + Math.abs(Math.sin(seed + index)));
  const hidden = { weights: row(width, 0).map((seed) => row(2, seed)), biases: row(width, 3), activation };
  return { coefficient: -1.5, layers: [hidden, { weights: [row(width, 5)], biases: [1], activation: "linear" }] };
}

const sine = { sources: [0], weights: [2], bias: 0, activation: "sin" };
const networks = {
  "a chain": { subnetworks: [chain("tanh", 5)] },
  "a sum of unequal chains": { subnetworks: activationNames().map((name, index) => chain(name, 1 + (index % 3))) },
  "a graph": { dimension: 2, neurons: [sine, { sources: [1, 2], product: true }] },
};

test.each(Object.entries(networks))("%s agrees with exact evaluation, however it is batched", async (_, network) => {
  const stream = randomStream(1, "points");
  const points = new Float64Array(2 * 1001).map(() => stream.uniform(0, 1));
  const { value, gradient, float64Error, standing } = await evaluateArrays({ network, points });
  expect(standing).toBe("estimated");
  expect(float64Error).toBeLessThan(1e-10);
  for (const index of [0, 527, 1000]) {
    const point = points.subarray(2 * index, 2 * index + 2);
    const results = [value[index], ...gradient.subarray(2 * index, 2 * index + 2)];
    const [exact] = evaluateNetwork({ network, points: [[...point]], digits: 20 }).points;
    for (const [entry, text] of [exact.value, ...exact.gradient].entries()) {
      expect(Math.abs(results[entry] - Number(text))).toBeLessThanOrEqual(float64Error);
    }
    const alone = await evaluateArrays({ network, points: point });
    expect([...alone.value, ...alone.gradient]).toEqual(results);
  }
});

test("the side of a kink is that of the exact point", async () => {
  // The double 0.1 is a little over a tenth, and float64 would make the argument 0.
  const network = { dimension: 1, neurons: [{ sources: [0], weights: [10], bias: -1, activation: "relu" }] };
  const { gradient } = await evaluateArrays({ network, points: Float64Array.of(0, 0.1, 1) });
  expect([...gradient]).toEqual([0, 10, 10]);
});

test.each(["linear", "relu", "sin"])("a kink behind cancellation is found, beside a %s neuron", async (activation) => {
  // The last argument is about y - 0.3. Near 0.3, float64 rounds y + 2^20 up by 5e-11, which would make it positive.
  const neurons = [
    { sources: [1], weights: [1], bias: 2 ** 20, activation: "relu" },
    { sources: [2], weights: [1], bias: -(2 ** 20), activation: "linear" },
    { sources: [0], weights: [1], bias: 1, activation },
    { sources: [3, 4], weights: [1, 1e-30], bias: -0.3, activation: "relu" },
  ];
  const points = Float64Array.of(1, 0.9, 2, 0.3 - 1e-12, 3, 0.3 + 1e-12, 4, 0.1);
  const { gradient } = await evaluateArrays({ network: { dimension: 2, neurons }, points });
  expect([gradient[1], gradient[3], gradient[5], gradient[7]]).toEqual([1, 0, 1, 0]);
});

test("refusals name the cause, and no option of the command", async () => {
  const cancelling = readNetwork(readFileSync("examples/product.json", "utf8"));
  const run = (network, points) => evaluateArrays({ network, points });
  await expect(run(cancelling, Float64Array.of(0.1, 0.3))).rejects.toThrow(/^float64 cannot .* \d+ digits\.$/);
  await expect(run(networks["a graph"], new Float32Array(3))).rejects.toThrow(/2 coordinates for each point/);
  await expect(run(networks["a graph"], Float64Array.of(0, NaN))).rejects.toThrow(/entry 1 is NaN/);
});
