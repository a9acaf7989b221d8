// The errors are PyTorch's, by a Gauss rule and by sampling: see test/fixtures/README.md.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { networkFunction } from "../../../src/certify/h1/functions/network-function.js";
import { openH1Enclosure } from "../../../src/certify/h1/open.js";
import { certify } from "../../../src/certify/network-error/certify.js";
import { readAnyNetwork } from "../../../src/network/files/read-any.js";
import { readProblem } from "../../../src/problems/read.js";
import { doubles, onnxModel } from "../../support/onnx.js";

const readData = (name) => readFileSync(`test/fixtures/onnx/trained/${name}`);
const answers = Object.entries(JSON.parse(readData("answers.json")));
const read = (name) => readAnyNetwork(readData(`${name}.onnx`), { readData });

test.each(answers)("the H^1 error of %s is enclosed to 1.01", (name, { h1 }) => {
  const enclosure = openH1Enclosure(readProblem(String(readData("problem.yaml"))));
  const { lower, upper } = enclosure.enclose(networkFunction(read(name))).h1;
  expect(lower).toBeLessThanOrEqual(h1);
  expect(upper).toBeGreaterThanOrEqual(h1);
  expect(upper / lower).toBeLessThanOrEqual(1.01);
});

test.each(answers)("the W^{1,inf} error of %s is enclosed to 1.05", (name, { w1infAtLeast }) => {
  const { error } = certify(read(name), { target: "sin(pi*x)*sin(pi*y)", box: "[0,1]" });
  expect(Number(error.upper)).toBeGreaterThanOrEqual(w1infAtLeast);
  expect(Number(error.lower) / w1infAtLeast).toBeLessThan(1.01);
  expect(error.upper / error.lower).toBeLessThanOrEqual(1.05);
});

test("a softplus is certified where e^z overflows, and the note says that its stored switch is left out", () => {
  const nodes = ["z = Mul x beta", "g = Greater z twenty", "s = Softplus z", "q = Div s beta", "y = Where g x q"];
  const model = onnxModel(nodes, { beta: doubles([], [1000]), twenty: doubles([], [20]) }, { shape: ["n", 1] });
  // ln(1 + e^(1000 x)) / 1000 - x falls from ln(2) / 1000 at zero.
  const { error, reached, network } = certify(model, { target: "x", box: "[0,1]", norm: "sup" });
  expect(reached).toBe(true);
  expect(Number(error.lower)).toBeLessThanOrEqual(Math.LN2 / 1000);
  expect(Number(error.upper)).toBeGreaterThanOrEqual(Math.LN2 / 1000);
  expect(network.note).toMatch(/softplus is ln\(1 \+ e\^z\) for every z/);
});
