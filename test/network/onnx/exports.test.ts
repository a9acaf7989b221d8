// Expected values are PyTorch's in float64, and Keras's in float32: see test/fixtures/README.md.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { float64 } from "../../../src/arithmetic/float64.js";
import { JetArithmetic } from "../../../src/arithmetic/jet.js";
import { evaluateNetwork } from "../../../src/network/evaluation/evaluate.js";
import { readAnyNetwork } from "../../../src/network/files/read-any.js";
import { compileNetwork } from "../../../src/network/forward.js";
import { isGraph } from "../../../src/network/network.js";
import { sizesOf } from "../../../src/network/sizes.js";
import { evaluateInFloat64 } from "../../../src/training/backends/float64-evaluation.js";

const filesIn = (folder) => (name) => readFileSync(`test/fixtures/${folder}/${name}`);
const exported = filesIn("onnx");
const trained = filesIn("onnx/trained");
const read = (readData, name, output?) => readAnyNetwork(readData(name), { readData, output });
const numbersOf = ({ points }) => points.map(({ value, gradient }) => [value, ...gradient].map(Number));
const closeTo = (rows, places) => rows.map((row) => row.map((entry) => expect.closeTo(entry, places)));

const answers = Object.entries(JSON.parse(trained("answers.json"))).flatMap(([name, answer]) => [
  [`${name}.onnx`, answer],
  [`${name}.legacy.onnx`, answer],
]);

test.each(answers)("the trained network %s has PyTorch's value and gradient", (file, { value, gradient }) => {
  const evaluation = evaluateNetwork({ network: read(trained, file), points: [[0.25, 0.5]], digits: 17 });
  expect(numbersOf(evaluation)).toEqual(closeTo([[value, ...gradient]], 13));
});

const cases = JSON.parse(exported("expected.json")).flatMap(({ files, ...truth }) =>
  files.map((file) => [file, truth]),
);

test.each(cases)(
  "%s agrees with its framework, in every way of evaluating it",
  async (file, { points, outputs, places = 12 }) => {
    for (const [index, expected] of outputs.entries()) {
      const network = read(exported, file, index + 1);
      expect(numbersOf(evaluateNetwork({ network, points, digits: 17 }))).toEqual(closeTo(expected, places));
      expect(numbersOf(evaluateNetwork({ network, points, digits: 12 }))).toEqual(
        closeTo(expected, Math.min(places, 9)),
      );
      expect(numbersOf(await evaluateInFloat64({ network, points }))).toEqual(closeTo(expected, Math.min(places, 7)));
      const jets = new JetArithmetic(float64, points[0].length, 1);
      const forward = compileNetwork(network, jets);
      const onJets = points
        .map((point) => forward(jets.variables(point)))
        .map(({ value, gradient }) => [value, ...gradient]);
      expect(onJets).toEqual(closeTo(expected, places));
    }
  },
);

test("a plain chain comes as one, with its layers, and anything else as a graph", () => {
  expect(sizesOf(read(trained, "tanh.onnx"))).toMatchObject({ width: 20, depth: 3, activations: ["tanh", "linear"] });
  expect(sizesOf(read(exported, "silu.legacy.onnx")).activations).toEqual(["silu", "linear"]);
  expect(isGraph(read(trained, "resnet.onnx"))).toBe(true);
});

test("an output is picked by name or position, and never guessed", () => {
  expect(read(exported, "space-time.onnx", "v")).toEqual(read(exported, "space-time.onnx", "2"));
  expect(() => read(exported, "space-time.onnx")).toThrow(/has 2 outputs. Pick one with output.*"u", "v"/);
  expect(() => read(exported, "space-time.onnx", "w")).toThrow(/no single output named "w"/);
  expect(() => read(exported, "three-outputs.onnx", 4)).toThrow(/output must be .* 3/);
});
