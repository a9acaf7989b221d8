import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { certify } from "../../../src/certify/network-error/certify.js";
import { errorSampler } from "../../../src/certify/network-error/error-samples.js";
import { parseSpatialFormula } from "../../../src/formula/parse.js";
import { circuitOf } from "../../../src/network/circuit.js";

const fixture = (name) => JSON.parse(readFileSync(`test/fixtures/certify/${name}.json`, "utf8"));
const layer = (weights, biases, activation) => ({ weights, biases, activation });
const neuron = (weights, bias, activation = "tanh", coefficient: number | string = 1) => ({
  coefficient,
  layers: [layer([weights], [bias], activation)],
});
const sum = (...subnetworks) => ({ subnetworks });
const zero = sum(neuron([0], 0, "linear"));

function expectEnclosure({ error, reached }, truth: number, accuracy = 1e-12, ratio = 1.05) {
  expect(Number(error.lower)).toBeLessThanOrEqual(truth * (1 + accuracy));
  expect(Number(error.upper)).toBeGreaterThanOrEqual(truth * (1 - accuracy));
  expect(error.upper / error.lower).toBeLessThanOrEqual(ratio);
  expect(reached).toBe(true);
}

describe("enclosures", () => {
  // Each file's error was computed independently, to 1e-7 relative.
  test.each(["product", "square_ideal", "square_rounded", "theorem6", "trained"])("the case %s", (name) => {
    const { network, target, box, error } = fixture(name);
    expectEnclosure(certify(network, { target, box }), error, 1e-7);
  });

  test.each(["product", "square_rounded", "trained"])("the case %s to six digits", (name) => {
    const { network, target, box, error } = fixture(name);
    expectEnclosure(certify(network, { target, box, ratio: "1.000001" }), error, 1e-7, 1.000001);
  });

  // 1e-7 (tanh(u + 1) - tanh(u - 1)) with u = 1e7 x - 3141592. mpmath: the largest |sech^2(u+1) - sech^2(u-1)|.
  const SPIKE_SLOPE = 0.9334925851380409;
  test.each([[[1e7]], [[1e7, 0]]])("a spike of width 1e-7, with the weights %j", (weights) => {
    const spike = sum(neuron(weights, -3141591, "tanh", "1e-7"), neuron(weights, -3141593, "tanh", "-1e-7"));
    const certificate = certify(spike, { target: "0", box: [[0, 1]] });
    expectEnclosure(certificate, SPIKE_SLOPE);
    expect(Math.abs(Number(certificate.worst.point[0]) - 0.3141592)).toBeLessThan(2e-7);
    expect(certificate.worst.part).toBe("d/dx1");
  });

  test("a decimal weight is not its double", () => {
    // The double 0.1 is 0.1000000000000000055511151231257827...
    expectEnclosure(
      certify(sum(neuron([0.1], 0, "linear")), { target: "x/10", box: "[0,1]", tolerance: 0 }),
      5.551115123125783e-18,
    );
    const exact = certify(sum(neuron(["0.1"], 0, "linear")), { target: "x/10", box: "[0,1]", tolerance: "1e-60" });
    expect(exact).toMatchObject({ reached: true, error: { lower: "0" } });
    expect(Number(exact.error.upper)).toBeLessThanOrEqual(1e-60);
  });

  // The norm of each target, by calculus.
  test.each([
    ["x^1.5", "[0,1]", 1.5],
    ["(1-x)^2.5", "[0,1]", 2.5],
    ["abs(x-1/3)", "[0,1]", 1],
    ["max(x,x^2)", "[0,2]", 4],
    ["sqrt(x)", "[1e-6,1]", 500],
    ["log(x)", "[1/3,2]", 3],
    ["tan(x)", "[0,1.5]", 1 / Math.cos(1.5) ** 2],
    ["asin(x)", "[0,0.6]", 1.25],
    ["atan(5*x)", "[-3,1]", 5],
    ["exp(100*x)", "[0,1]", 100 * Math.exp(100)],
    ["x^x", "[1,2]", 4 * (1 + Math.LN2)],
    ["floor(x)*x", "[2.1,2.9]", 5.8],
    ["cbrt(x)", "[-8,-1]", 2],
    ["1e-200*x", "[0,3]", 3e-200],
  ])("the norm of %s on %s", (target, box, norm) => {
    expectEnclosure(certify(zero, { target, box, tolerance: 0 }), norm);
  });

  test("ReLU layers", () => {
    expectEnclosure(certify(sum(neuron([1], -0.3, "relu")), { target: "x/4", box: "[0,1]" }), 0.75);
    expectEnclosure(certify(sum(neuron([1], 0, "relu2")), { target: "x^2", box: "[-1/3,1]" }), 2 / 3);
  });

  test("an error of zero ends by the tolerance", () => {
    const { error, reached } = certify(sum(neuron([2], 1)), { target: "tanh(2*x+1)", box: "[-1,1]" });
    expect([error.lower, reached]).toEqual(["0", true]);
    expect(Number(error.upper)).toBeLessThanOrEqual(1e-15);
  });

  test("an error below float64's range is never called zero", () => {
    const { error, stopReason } = certify(sum(neuron(["1e-400"], 0)), { target: "0", box: "[0,1]", tolerance: 0 });
    expect([error.lower, stopReason]).toEqual(["0", "limit"]);
    expect(Number(error.upper)).toBeGreaterThan(0);
  });

  test("a spent budget gives the valid enclosure so far", () => {
    const { network, target, box, error } = fixture("trained");
    const seen: number[] = [];
    const certificate = certify(network, { target, box, maxBoxes: 5, onProgress: ({ boxes }) => seen.push(boxes) });
    expect(certificate).toMatchObject({ reached: false, stopReason: "boxes" });
    expect(Number(certificate.error.lower)).toBeLessThan(error);
    expect(Number(certificate.error.upper)).toBeGreaterThan(error);
    expect(seen[0]).toBe(1);
    expect(certify(network, { target, box, maxSeconds: "1e-9" }).stopReason).toBe("time");
  });
});

describe("refusals", () => {
  test.each([
    ["sqrt(x)", "[0,1]", /Lipschitz near x = 0: in sqrt/],
    ["1/(x-1/3)", "[0,1]", /near x = 0.333333333: in a quotient/],
    ["x^-2", "[-1,2]", /near x = 0: .*divide by zero/],
    ["tan(x)", "[0,2]", /near x = 1.57079633: in tan/],
    ["log(x-2)", "[0,1]", /undefined .* in log/],
    ["floor(x)", "[0.5,1.5]", /near x = 1: in floor, it may jump/],
    ["sign(x)", "[-1,1]", /in sign/],
    ["cbrt(x)", "[0,1]", /in cbrt/],
    ["asin(x)", "[0,1]", /in asin/],
    ["1/0", "[0,1]", /divides by zero/],
    ["exp(1000*x)", "[0,1]", /1e300/],
    ["x2", "[0,1]", /^target/],
    ["x", "[1,0]", /side 1 of box is empty/],
    ["x", "[[0,1],[0,1]]", /one side for each/],
    ["x", "0..1", /^box must give the ends/],
  ])("%s on %s", (target, box, cause) => {
    expect(() => certify(zero, { target, box })).toThrow(cause);
  });

  test("faulty networks and options", () => {
    const on = { target: "x", box: "[0,1]" };
    expect(() => certify(sum(neuron([Number.NaN], 0)), on)).toThrow(/NaN/);
    expect(() => certify(sum(neuron([1], 0), neuron([1, 2], 0)), on)).toThrow(/subnetworks\[1\]/);
    expect(() => certify(sum(neuron(["1e400"], 0)), on)).toThrow(/weights of at most/);
    expect(() => certify(zero, { ...on, ratio: 1 })).toThrow(/^ratio must be at least/);
  });
});

test("the plot's samples resolve an error that float64 cannot see", () => {
  const { network, target, error } = fixture("square_ideal");
  const sample = errorSampler(circuitOf(network), parseSpatialFormula(target, { dimension: 1 }), 1e-16);
  expect(Math.abs(sample([1])[1]) / error).toBeCloseTo(1, 6);
});

test("an overflow is blamed on the network or on the target, whichever has it", () => {
  const huge = sum(neuron([1e200], 0, "relu2"));
  expect(() => certify(huge, { target: "x", box: "[1,2]" })).toThrow(/^the network cannot be shown.*1e300/);
  expect(() => certify(zero, { target: "exp(1000x)", box: "[0,1]" })).toThrow(/^the target cannot be shown.*1e300/);
});
