import { expect, test } from "vitest";
import { circuitOf } from "../../src/network/circuit.js";
import { evaluateNetwork } from "../../src/network/evaluation/evaluate.js";
import { checkAnyNetwork } from "../../src/network/files/check-graph.js";
import { writeNetwork } from "../../src/network/files/write.js";
import { evaluateInFloat64 } from "../../src/training/backends/float64-evaluation.js";

const neuron = (sources, weights, bias = 0, activation = "linear") => ({ sources, weights, bias, activation });
const product = (a, b) => ({ sources: [a, b], product: true });

// (x y)^2 x + x y, beside a copy of x y and a neuron that nothing needs.
const graph = {
  dimension: 2,
  neurons: [
    product(0, 1),
    product(0, 1),
    neuron([0], [-1], 0, "ln"),
    product(2, 3),
    product(5, 0),
    neuron([6, 2, 4], [1, 1, 0]),
  ],
};

test.each([8, 30])("products pass back to both factors, at %i digits", (digits) => {
  const { points } = evaluateNetwork({
    network: graph,
    points: [
      [2, 3],
      [0.5, -1],
    ],
    digits,
  });
  expect(points.map(({ value, gradient }) => [value, ...gradient].map(Number))).toEqual([
    [78, 111, 50],
    [-0.375, -0.25, 0.25],
  ]);
});

test("a circuit drops what is unused, and shares equal products", () => {
  expect(circuitOf(graph).neurons).toEqual([product(0, 1), product(2, 2), product(3, 0), neuron([4, 2], [1, 1])]);
});

test("float64 finds a kink behind a product", async () => {
  // 0.1 * 0.1 exceeds 0.01 in float64, so that the slope there would be 0.2.
  const network = { dimension: 1, neurons: [product(0, 0), neuron([1], [1], "-0.01", "relu")] };
  expect((await evaluateInFloat64({ network, points: [["0.1"]] })).points[0].gradient).toEqual(["0"]);
});

test.each([
  [product(0, 2), /neurons\[0\].sources must be a list of earlier nodes/],
  [{ sources: [0], product: true }, /two factors/],
  [neuron([0, 1], [1]), /one for each source/],
  [neuron([0], [1], Number.NaN), /bias/],
])("a faulty neuron is named", (faulty, cause) => {
  expect(() => checkAnyNetwork({ dimension: 2, neurons: [faulty] })).toThrow(cause);
});

test("what needs chains refuses a graph as one", () => {
  expect(() => writeNetwork(graph)).toThrow(/is a graph of neurons/);
});
