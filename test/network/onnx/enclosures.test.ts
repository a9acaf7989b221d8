// The errors are PyTorch's, by a Gauss rule and by sampling: see test/fixtures/README.md.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { networkFunction } from "../../../src/certify/h1/functions/network-function.js";
import { openH1Enclosure } from "../../../src/certify/h1/open.js";
import { certify } from "../../../src/certify/network-error/certify.js";
import { readAnyNetwork } from "../../../src/network/files/read-any.js";
import { readProblem } from "../../../src/problems/read.js";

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
