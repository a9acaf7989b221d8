import { expect, onTestFinished, test } from "vitest";
import { certify } from "../../../src/certify/network-error/certify.js";
import { activationTable } from "../../../src/network/activations.js";
import { chainOf } from "../../support/networks.js";

// Each function, with its derivative. The network is f(x/2 + 1/4) on [0, 1].
const functions = {
  exp: [Math.exp, Math.exp],
  ln: [Math.log, (z) => 1 / z],
  sqrt: [Math.sqrt, (z) => 0.5 / Math.sqrt(z)],
  reciprocal: [(z) => 1 / z, (z) => -1 / z ** 2],
  sin: [Math.sin, Math.cos],
  cos: [Math.cos, (z) => -Math.sin(z)],
  atan: [Math.atan, (z) => 1 / (1 + z ** 2)],
};

/** Adds a row for the present test alone. A certificate takes its slopes from the Taylor model of the value. */
function addRow(name) {
  const activation = `only-${name}`;
  activationTable[activation] = { value: (arithmetic) => arithmetic.elementary(name), kinks: [] };
  onTestFinished(() => {
    delete activationTable[activation];
  });
  return activation;
}

test.each(Object.keys(functions))("certify takes an activation that needs %s", (name) => {
  const [f, derivative] = functions[name];
  // On [1/4, 3/4] every function and derivative here is monotone, so its size is largest at an end.
  const truth = Math.max(...[0.25, 0.75].flatMap((z) => [f(z), derivative(z) / 2]).map(Math.abs));
  const network = chainOf([[[0.5]], [0.25], addRow(name)]);
  const { error, reached } = certify(network, { target: "0", box: [[0, 1]], ratio: 1.001 });
  expect(reached).toBe(true);
  expect(Number(error.lower)).toBeLessThanOrEqual(truth * (1 + 1e-12));
  expect(Number(error.upper)).toBeGreaterThanOrEqual(truth * (1 - 1e-12));
  expect(Number(error.upper)).toBeLessThanOrEqual(1.001 * truth);
});
