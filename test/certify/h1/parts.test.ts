import { describe, expect, test } from "vitest";
import { formulaFunction } from "../../../src/certify/h1/functions/formula-function.js";
import { openH1Enclosure } from "../../../src/certify/h1/open.js";
import { integralOf, normOf } from "../../../src/certify/h1/polynomials/norms.js";
import { InputError } from "../../../src/core/input-error.js";
import { parseSpatialFormula } from "../../../src/formula/parse.js";
import { checkProblem } from "../../../src/problems/read.js";

const square = { cube: 2 };
const lShape = {
  box: [
    [-1, 1],
    [-1, 1],
  ],
  without: [
    [
      [0, 1],
      [0, 1],
    ],
  ],
};
const frame = {
  box: [
    [-2, 2],
    [-2, 2],
  ],
  without: [
    [
      [-1, 1],
      [-1, 1],
    ],
  ],
};
const ball = (dimension, radius) => ({ ball: { center: new Array(dimension).fill(0.1), radius } });

const referenceOf = (source, relative) => openH1Enclosure(checkProblem(source)).reference({ relative });

function errorOf(text, source, request = {}) {
  const problem = checkProblem(source);
  const { dimension } = problem.domain;
  return openH1Enclosure(problem).enclose(
    formulaFunction(parseSpatialFormula(text, { dimension }), dimension),
    request,
  );
}

function expectWithin([low, high], value, width) {
  expect(low).toBeLessThanOrEqual(value);
  expect(high).toBeGreaterThanOrEqual(value);
  expect(high - low).toBeLessThan(width);
}

function expectAround({ lower, upper }, value) {
  expectWithin([lower, upper], value, 0.01 * value);
}

describe("the integral of the solution", () => {
  const patch = [{ where: "x = 1, 0.4 < y < 0.6", neumann: 5 }, { neumann: 0 }];
  const hotSide = [{ where: "y = 1", dirichlet: "sin(pi*x)" }, { dirichlet: 0 }];
  const heldEnd = [
    { where: "x = 0", dirichlet: 1 },
    { robin: 2, neumann: 1 },
  ];
  const cooled = [{ robin: 3, neumann: 0 }];
  // With h = 1 on a ball, u = (R^2 - r^2) / (2 d) + R / (d robin).
  const onBall = (d, volume) => volume * (0.49 / (d * (d + 2)) + 0.7 / (3 * d));

  test.each([
    ["for a flux through part of a side", { domain: square, w: 1, h: 0, boundary: patch }, 1, 1e-4],
    [
      "for one hot side",
      { domain: square, h: 0, boundary: hotSide },
      (2 * Math.tanh(Math.PI / 2)) / Math.PI ** 2,
      1e-9,
    ],
    // Here u = 1 + x / 3 - x^2 / 2.
    ["on an interval", { domain: { cube: 1 }, h: 1, boundary: heldEnd }, 1, 1e-10],
    ["for Robin data on a ball in 1-d", { domain: ball(1, 0.7), h: 1, boundary: cooled }, onBall(1, 1.4), 1e-8],
    ["for Robin data on a disc", { domain: ball(2, 0.7), h: 1, boundary: cooled }, onBall(2, 0.49 * Math.PI), 1e-8],
    [
      "for Robin data on a ball",
      { domain: ball(3, 0.7), h: 1, boundary: cooled },
      onBall(3, (1.372 * Math.PI) / 3),
      1e-8,
    ],
  ])("%s", (_, source, integral, relative) => {
    expectWithin(referenceOf(source, relative).measures().integral, integral, 5 * relative);
  });
});

test("on the L-shape the integral is 0.2140758, to all of those digits", () => {
  const reference = referenceOf({ domain: lShape, h: 1, dirichlet: 0 }, 4e-4);
  expectWithin(reference.measures().integral, 0.2140758, 1e-3);
  // Here v vanishes on the boundary, so the integral of u0 exceeds 2 (v, 1) - |grad v|^2 by |grad (v - u0)|^2.
  const { v, bound } = reference;
  const slopes = [0, 1].map((axis) => normOf(v.valuesOn(v.axes, axis), v.axes, lShape.without));
  const [least, most] = integralOf(v.valuesOn(v.axes), v.axes, lShape.without);
  const energy = (end) => slopes[0][end] ** 2 + slopes[1][end] ** 2;
  expect(2 * least - energy(1)).toBeGreaterThan(0.21407575);
  expect(2 * most - energy(0) + bound.h1 ** 2).toBeLessThan(0.21407585);
});

test.each([2, 3])("a variable Robin coefficient on a ball in %d dimensions", (dimension) => {
  const boundary = [{ robin: "2 + n1*y", neumann: "auto" }];
  const source = { domain: ball(dimension, 1), h: "auto", boundary, exact: "exp(x)*cos(2*y)" };
  const volume = dimension === 2 ? Math.PI : (4 * Math.PI) / 3;
  expectAround(errorOf("exp(x)*cos(2*y) + 0.001", source).h1, 0.001 * Math.sqrt(volume));
});

test("nothing is read within a hole", () => {
  const source = {
    domain: frame,
    w: "1/(x^2 + y^2)",
    h: "1/(x^2 + y^2)",
    boundary: [{ robin: "1/(x^2 + y^2)", neumann: "1/(x^2 + y^2)" }],
  };
  expectAround(errorOf("1 + (x^2 + y^2)/(x^2 + y^2)", source).h1, Math.sqrt(12));
});

test("a regression's error is taken over the domain alone", () => {
  expectAround(errorOf("0", { domain: lShape, target: "x", order: 1 }).h1, 2);
});

describe("Neumann data with w = 0", () => {
  test.each([
    ["an interval", { cube: 1 }, "x - 0.5", 1],
    ["a square", square, "x - 0.5", 1],
    ["a square with a hole", frame, "x", 12],
    ["a disc", ball(2, 1), "x - 0.1", Math.PI],
  ])("give the solution of mean zero on %s", (_, domain, solution, volume) => {
    const { h1, balanceDefect } = errorOf(`${solution} + 0.001`, { domain, h: 0, neumann: "n1" });
    expectAround(h1, 0.001 * Math.sqrt(volume));
    expectWithin([balanceDefect.lower, balanceDefect.upper], 0, 1e-4);
  });

  test("report a defect that is too small to refuse", () => {
    const source = { domain: square, h: "1.0000001", neumann: -0.25 };
    const { h1, balanceDefect } = errorOf("(x*(1 - x) + y*(1 - y))/4 - 1/12 + 1e-10", source);
    expectAround(h1, 1e-10);
    expectWithin([balanceDefect.lower, balanceDefect.upper], 1e-7, 1e-10);
  });

  test("are refused if a spike that the reader misses upsets the balance", () => {
    const problem = checkProblem({ domain: { cube: 1 }, h: "cos(pi*x) + 1e6*exp(-1e12*(x - 0.3)^2)", neumann: 0 });
    const enclosure = openH1Enclosure(problem);
    for (let call = 0; call < 2; call++)
      expect(() => enclosure.reference()).toThrow(/must sum to 0. Their sum lies from/);
  });
});

describe("what the reader only samples", () => {
  const twoSides = (first, second, domain = square) => ({
    domain,
    h: 0,
    boundary: [{ where: "x = 0", dirichlet: first }, { where: "y = 0", dirichlet: second }, { neumann: 0 }],
  });
  const dip = "2*exp(-1e12*(x - 0.3)^2)";

  test.each([
    [twoSides("1 + y", "1 + 1e-7"), /jumps from 1 to 1.0000001 at x = \(0, 0\)/],
    [twoSides("1 + z", "1 + z + 1e-7*z", { cube: 3 }), /jumps/],
    [{ domain: lShape, h: 0, dirichlet: "1 + 1e-7*step(x - 0.3)" }, /jumps/],
  ])("a small jump is refused, case %#", (source, message) => {
    const problem = checkProblem(source);
    expect(() => openH1Enclosure(problem)).toThrow(InputError);
    expect(() => openH1Enclosure(problem)).toThrow(message);
  });

  test.each([
    [twoSides("1 + y", "1 + 1e-30"), /could not be shown to agree exactly .* at x = \(0, 0\)/],
    [{ domain: square, h: 1, boundary: [{ robin: `1 - ${dip}`, neumann: 0 }] }, /robin could not be shown/],
    [{ domain: ball(2, 1), w: 1, h: 1, boundary: [{ robin: `1 - ${dip}`, neumann: 0 }] }, /robin could not be shown/],
    [
      { domain: square, h: 1, boundary: [{ robin: "abs((x - 0.3)*(y - 0.3))", neumann: 0 }] },
      /nor robin to stay above 0/,
    ],
    [{ domain: lShape, w: `1 - ${dip}`, h: 1, neumann: 0 }, /w could not be shown/],
  ])("no enclosure, case %#", (source, reason) => {
    expect(errorOf("0", source)).toEqual({ standing: "none", reason: expect.stringMatching(reason) });
  });

  test("formulas that agree along an edge are accepted", () => {
    const source = twoSides("(1 + z)^2*cos(pi*y)", "exp(x) + z*(2 + z)", { cube: 3 });
    expect(referenceOf(source, 0.1).bound.h1).toBeLessThan(1);
  });

  test("a Robin coefficient may touch 0", () => {
    const source = { domain: square, h: 0, boundary: [{ robin: "(x - 0.3)^2", neumann: "(x - 0.3)^2" }] };
    expectAround(errorOf("0", source).h1, 1);
  });
});
