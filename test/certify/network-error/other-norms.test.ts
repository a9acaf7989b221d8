import { describe, expect, test } from "vitest";
import { certify } from "../../../src/certify/network-error/certify.js";

const layer = (weights, biases, activation) => ({ weights, biases, activation });
const neuron = (weights, bias, activation = "tanh") => ({
  subnetworks: [{ coefficient: 1, layers: [layer([weights], [bias], activation)] }],
});
const zero = (dimension) => neuron(new Array(dimension).fill(0), 0, "linear");

function expectEnclosure({ error, reached }, truth, ratio = 1.05) {
  expect(Number(error.lower)).toBeLessThanOrEqual(truth * (1 + 1e-12));
  expect(Number(error.upper)).toBeGreaterThanOrEqual(truth * (1 - 1e-12));
  expect(error.upper / error.lower).toBeLessThanOrEqual(ratio);
  expect(reached).toBe(true);
}

describe("the sup norm", () => {
  test.each([
    ["sin(20*x)/3", "[0,1]", 1 / 3],
    ["-sqrt(x)", "[0,4]", 2],
    ["step(x - 0.3) - 0.25", "[0,1]", 0.75],
    ["exp(-1e12*(x - 0.3)^2)", "[0,1]", 1],
  ])("of %s on %s", (target, box, truth) => {
    expectEnclosure(certify(zero(1), { target, box, norm: "sup" }), truth);
  });

  test("of a network's error", () => {
    const certificate = certify(neuron([1, 1], 0), { target: "x + y", box: "[0,0.5]", norm: "sup" });
    expectEnclosure(certificate, 1 - Math.tanh(1));
    expect(certificate.norm).toMatch(/^sup \|E\|/);
  });
});

describe("a flat side", () => {
  test.each([
    ["sup", "x*sin(5*y)", "[[0,2],[1/3,1/3]]", 2 * Math.sin(5 / 3)],
    ["sup", "x + sqrt(y)", "[[0,2],[0,0]]", 2],
    ["w1inf", "x*sin(5*y)", "[[0,2],[0,0]]", 10],
    ["w1inf", "x*exp(1000*y)/1000", "[[0,0.5],[0,0]]", 0.5],
    ["w1inf", "x^2*y", "[[3,3],[2,2]]", 18],
  ])("in the norm %s of %s on %s", (norm, target, box, truth) => {
    const certificate = certify(zero(2), { target, box, norm });
    expectEnclosure(certificate, truth);
    expect(certificate.worst.point[1]).toBe(certificate.box[1][0]);
  });
});

describe("a target with a steep root", () => {
  test.each([
    ["sqrt(x^2+y^2)^3", "[-1,1]", 3 * Math.SQRT2],
    ["(x^2+y^2)*sqrt(x^2+y^2)", "[-1,1]", 3 * Math.SQRT2],
    ["sqrt((x-0.1)^2+y^2)", "[-0.3,0.4]", 1],
    ["sqrt(x*x+4*y^2)", "[-0.3,0.4]", 2],
    ["exp(-3*sqrt(x^2+y^2))", "[-1,1]", 3],
    ["x*sqrt(x) + sqrt(y)^2/4", "[0,1]", 1.5],
  ])("%s is Lipschitz on %s", (target, box, truth) => {
    expectEnclosure(certify(zero(2), { target, box }), truth);
  });

  test.each([
    ["(x^2+y^2)^0.4", "[-1,1]"],
    ["sqrt(x^2+y)", "[0,1]"],
    ["sqrt(x)^2", "[-1,1]"],
    ["sqrt(x^2-y^2)", "[-1,1]"],
    ["y*sqrt(x)", "[0,1]"],
    ["sqrt(x^2+step(y)^2)", "[-1,1]"],
  ])("%s is refused on %s", (target, box) => {
    expect(() => certify(zero(2), { target, box })).toThrow(/Lipschitz|undefined/);
  });
});

describe("the residual", () => {
  const square = { cube: 2 };
  const disc = { ball: { center: [1, 0], radius: 0.5 } };
  const residualOf = (network, problem) =>
    certify(network, { problem: { dirichlet: 0, ...problem }, norm: "residual" });

  test("holds the Laplacian", () => {
    // The greatest size of tanh'' is 4 / sqrt(27).
    expectEnclosure(residualOf(neuron([1, 2], -1), { domain: square, w: 0, h: 0 }), (5 * 4) / Math.sqrt(27), 1.01);
  });

  test("vanishes but for what is added to h", () => {
    const h = "10*tanh(x+2*y)*(1 - tanh(x+2*y)^2) + (1 + x)*tanh(x+2*y) + 1e-6*x*y";
    expectEnclosure(residualOf(neuron([1, 2], 0), { domain: square, w: "1 + x", h }), 1e-6, 1.01);
  });

  test("is taken over a ball, and not over its box", () => {
    const certificate = residualOf(neuron([1, 1], 0, "linear"), { domain: disc, w: 1, h: 0 });
    expectEnclosure(certificate, 1 + Math.SQRT1_2, 1.01);
    const [x, y] = certificate.worst.point.map(Number);
    expect(Math.hypot(x - 1, y)).toBeLessThanOrEqual(0.5);
  });

  test("takes the square of relu, but not relu", () => {
    const problem = { domain: square, w: 0, h: -0.5 };
    expectEnclosure(residualOf(neuron([1, 1], -0.7, "relu2"), problem), 3.5, 1.01);
    expect(() => residualOf(neuron([1, 1], -0.7, "relu"), problem)).toThrow(/Laplacian is a function/);
  });
});

test.each([
  [{ target: "x", box: "[0,1]", norm: "h1" }, /norm without problem/],
  [{ problem: { domain: { cube: 2 }, h: 1, dirichlet: 0 }, norm: "sup" }, /norm with problem/],
  [{ problem: { domain: { cube: 2 }, h: 1, dirichlet: 0 }, target: "x" }, /target cannot be given with problem/],
  [{ problem: { domain: { cube: 2 }, h: 1, dirichlet: 0 }, maxBoxes: 5 }, /maxBoxes does not apply/],
  [{ problem: { domain: { cube: 3 }, h: 1, dirichlet: 0 } }, /2 inputs, but the problem has dimension 3/],
  [{ problem: { domain: { cube: 2 }, target: "x", order: 1 }, norm: "residual" }, /needs an equation/],
])("%j is refused", (options, message) => {
  expect(() => certify(zero(2), options)).toThrow(message);
});
