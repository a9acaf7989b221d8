import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { evaluateNetwork } from "../../../src/network/evaluation/evaluate.js";
import { openNetworkField } from "../../../src/workflows/solve/sampled/network-field.js";
import { expectRefusal, ritzboundJson, scratchFolder } from "../../support/command.js";

/** A folder with a network that computes x through layers of these widths, and a point. */
function folderWithIdentity(widths) {
  const layers = widths.map((width, index) => ({
    weights: Array(width).fill(Array.from({ length: widths[index - 1] ?? 1 }, (_, input) => Number(input === 0))),
    biases: Array(width).fill(0),
    activation: index === widths.length - 1 ? "linear" : "relu",
  }));
  const cwd = scratchFolder();
  const file = { format: "ritzbound-network", version: 1, subnetworks: [{ coefficient: 1, layers }] };
  writeFileSync(join(cwd, "net.json"), JSON.stringify(file));
  writeFileSync(join(cwd, "points.csv"), "0.25\n");
  return { cwd };
}

test.each([
  ["the most layers of the training kernels", Array(1001).fill(1)],
  ["more layers", Array(1002).fill(1)],
  ["many different widths", [...Array.from({ length: 24 }, (_, index) => 31 + index), 1]],
])("a network with %s runs in float64", (_, widths) => {
  const [point] = ritzboundJson("eval net.json --points points.csv --float64", folderWithIdentity(widths)).points;
  expect([point.value, ...point.gradient].map(Number)).toEqual([0.25, 1]);
});

test("a deeper network is refused by train", () => {
  const command = ["train", resolve("examples/interval.yaml"), "--init", "net.json"];
  expectRefusal(command, /1002 layers; the limit is 1001/, folderWithIdentity(Array(1002).fill(1)));
});

test("exact evaluation takes 20,000 layers", () => {
  const [point] = ritzboundJson("eval net.json --points points.csv", folderWithIdentity(Array(20_000).fill(1))).points;
  expect([point.value, ...point.gradient].map(Number)).toEqual([0.25, 1]);
});

test("a network of 1,501 layers is certified", () => {
  // On this box the network is x, so its largest error is 2.
  const folder = folderWithIdentity(Array(1501).fill(1));
  const { error } = ritzboundJson("certify net.json --target 0 --box [1,2]", folder);
  expect(Number(error.lower)).toBeLessThanOrEqual(2);
  expect(Number(error.upper)).toBeGreaterThanOrEqual(2);
  expect(Number(error.upper)).toBeLessThanOrEqual(2.1);
});

test("a deep tanh network is evaluated, though its weights magnify every radius", () => {
  const layers = Array(1001).fill({ weights: [[16]], biases: [0], activation: "tanh" });
  const network = { subnetworks: [{ coefficient: 1, layers }] };
  // The fixed point of tanh(16 x) is 1 - 2 exp(-32), to 25 places.
  const [{ value }] = evaluateNetwork({ network, points: [[0.5]], digits: 15 }).points;
  expect(value).toBe((1 - 2 * Math.exp(-32)).toPrecision(15));
});

test("a network of more layers than the kernels take is sampled for an estimate", async () => {
  const layers = Array(1201).fill({ weights: [[1]], biases: [0], activation: "tanh" });
  const { evaluate, dispose } = await openNetworkField({ subnetworks: [{ coefficient: 1, layers }] });
  const [value] = evaluate(Float64Array.of(0.5)).value;
  dispose();
  expect(value).toBeCloseTo(
    layers.reduce((x) => Math.tanh(x), 0.5),
    12,
  );
});
