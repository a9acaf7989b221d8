// Whatever is done to a model's bytes, the reader gives a valid network or an InputError.
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/input-error.js";
import { checkAnyNetwork } from "../../src/network/files/check-graph.js";
import { readAnyNetwork } from "../../src/network/files/read-any.js";
import { operators } from "../../src/network/onnx/run-graph.js";
import { doubles, integers, onnxModel } from "../support/onnx.js";

const numRuns = Number(process.env.RITZBOUND_FUZZ_RUNS ?? (import.meta.env.MODE === "slow" ? 50_000 : 1500));
const fixture = (name) => readFileSync(`test/fixtures/onnx/${name}`);
const models = readdirSync("test/fixtures/onnx")
  .filter((name) => name.endsWith(".onnx"))
  .map(fixture);
const data = fixture("fourier.onnx.data");

function isRead(bytes) {
  let network: unknown;
  try {
    network = readAnyNetwork(bytes, { output: 1, readData: () => data });
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  checkAnyNetwork(network);
  return true;
}

/** Both outcomes must be common, or the search tests little. */
function search(files) {
  const outcomes = fc.sample(files, numRuns).map(isRead);
  expect(outcomes.filter(Boolean).length).toBeGreaterThan(numRuns / 50);
  expect(outcomes.filter((outcome) => !outcome).length).toBeGreaterThan(numRuns / 50);
}

test("a model that is cut off anywhere is refused as that", () => {
  const whole = fixture("gated.legacy.onnx");
  for (let length = 1; length < whole.length; length++) {
    expect(() => readAnyNetwork(whole.subarray(0, length))).toThrow(/cut off/);
  }
});

test("changed bytes", () => {
  const change = fc.tuple(fc.noBias(fc.nat(100_000)), fc.oneof(fc.nat(8), fc.nat(255)));
  search(
    fc.tuple(fc.constantFrom(...models), fc.array(change, { minLength: 1, maxLength: 3 })).map(([model, changes]) => {
      const bytes = Uint8Array.from(model);
      for (const [position, byte] of changes) bytes[position % bytes.length] = byte;
      return bytes;
    }),
  );
});

test("any operators on any operands", () => {
  const small = fc.integer({ min: -3, max: 3 });
  const list = fc.array(small, { maxLength: 3 });
  const shape = fc.array(fc.nat(3), { maxLength: 3 });
  const filled = shape.map((sizes) => doubles(sizes, Array(sizes.reduce((a, b) => a * b, 1)).fill(0.5)));
  const node = (output, names) =>
    fc.constantFrom(...operators).chain(([operator, { mostInputs, attributes = [] }]) => {
      const inputs = fc.array(fc.constantFrom(...names), {
        minLength: Math.min(mostInputs, 1),
        maxLength: Math.min(mostInputs, 5),
      });
      const given = fc.record(Object.fromEntries(attributes.map((name) => [name, fc.oneof(small, list)])), {
        requiredKeys: [],
      });
      return fc.tuple(
        inputs.map((listed) => [output, "=", operator, ...listed].join(" ")),
        given,
      );
    });
  const nodes = fc.tuple(node("a", ["x", "w", "i", "j"]), node("y", ["a", "a", "x", "w", "i", "j"]));
  const tensors = fc.record({
    w: filled,
    i: list.map((values) => integers(values)),
    j: small.map((value) => integers([value], [])),
  });
  const input = fc.constantFrom(["n", 2], [2, 2], [1, 3], [3], ["n"], [2, "n"], []);
  search(fc.tuple(nodes, tensors, input).map(([listed, stored, sizes]) => onnxModel(listed, stored, { shape: sizes })));
});
