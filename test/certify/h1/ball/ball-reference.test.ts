import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BallFrame } from "../../../../src/certify/h1/ball/ball-frame.js";
import { ballReference } from "../../../../src/certify/h1/ball/ball-reference.js";
import { mismatchesOf } from "../../../../src/certify/h1/ball/ball-residuals.js";
import { BoxFitter } from "../../../../src/certify/h1/ball/box-fit.js";
import * as galerkin from "../../../../src/certify/h1/ball/galerkin.js";
import { ballRule, pointsOf, sphereRule } from "../../../../src/certify/h1/ball/nested-rules.js";
import { formulaFunction } from "../../../../src/certify/h1/functions/formula-function.js";
import { NotEnclosable } from "../../../../src/certify/h1/reference.js";
import { parseSpatialFormula } from "../../../../src/formula/parse.js";
import { checkProblem } from "../../../../src/problems/read.js";

const cases = JSON.parse(readFileSync("test/fixtures/balls/errors.json", "utf8"));
const named = (name) => cases.find((entry) => entry.name === name);
const functionOf = (text, dimension) => formulaFunction(parseSpatialFormula(text, { dimension }), dimension);
const effort = (tolerance) => ({ tolerance, deadline: Infinity });
const isSlowMode = import.meta.env.MODE === "slow";

function referenceFor(source, tolerance) {
  const problem = checkProblem(source);
  const reference = ballReference(problem, problem.domain);
  reference.refine(effort(tolerance));
  return reference;
}

function expectWithin([low, high], truth, widening = 0) {
  expect(low - widening).toBeLessThanOrEqual(truth + 1e-13);
  expect(high + widening).toBeGreaterThanOrEqual(truth - 1e-13);
}

test.each([1, 2, 3])("the rules integrate every monomial of their degree in dimension %i", (dimension) => {
  // Gamma((n + 1) / 2), for Folland's formula for a monomial's integral over the sphere.
  const gamma = (n) => (n < 2 ? [Math.sqrt(Math.PI), 1][n] : ((n - 1) / 2) * gamma(n - 2));
  for (const degree of [0, 5, 8]) {
    for (let code = 0; code < 9 ** dimension; code++) {
      const powers = Array.from({ length: dimension }, (_, axis) => Math.floor(code / 9 ** axis) % 9);
      const total = powers.reduce((sum, power) => sum + power);
      if (total > degree) continue;
      const factors = powers.map((power) => (power % 2 === 0 ? gamma(power) : 0));
      const onSphere = (2 * factors.reduce((product, factor) => product * factor)) / gamma(total + dimension - 1);
      const monomial = (point) => point.reduce((product, x, axis) => product * x ** powers[axis], 1);
      const integral = ({ grid, weights }) =>
        pointsOf(grid).reduce((sum, point, at) => sum + weights[at] * monomial(point), 0);
      expect(integral(sphereRule(dimension, degree))).toBeCloseTo(onSphere, 13);
      expect(integral(ballRule(dimension, degree))).toBeCloseTo(onSphere / (total + dimension), 13);
    }
  }
});

test("the mismatches of v = xy on a disc of radius 2 are those found by hand", () => {
  const frame = new BallFrame({ kind: "ball", dimension: 2, center: [0, 0], radius: 2 });
  const polynomial = (text) => new BoxFitter(functionOf(text, 2), frame, "l2").refine(effort(1e-9)).polynomial;
  const data = { w: polynomial("3"), h: polynomial("1"), g: polynomial("0") };
  // The integral of (xy)^2 is 8 pi / 3 inside and 8 pi on the circle, where both slopes of xy have squares of 8 pi.
  const neumann = mismatchesOf(polynomial("x*y"), { ...data, boundary: "neumann" });
  expect(neumann.interior).toBeCloseTo(Math.sqrt(28 * Math.PI), 5);
  expect(neumann.boundary).toBeCloseTo(Math.sqrt(8 * Math.PI), 5);
  const dirichlet = mismatchesOf(polynomial("x*y"), { ...data, boundary: "dirichlet" });
  expect(dirichlet.boundary).toBeCloseTo(Math.sqrt((4 + 8 + 2) * Math.PI), 5);
});

describe("errors that NumPy found from known solutions", () => {
  // The relative bound that must be reached, and whether the case takes over half a second.
  const targets = [
    ["modified Bessel", 1e-10],
    ["Bessel, with a negative w", 1e-10],
    ["variable w, off centre", 1e-10],
    ["an interval", 1e-10],
    ["boundary data with a pole inside", 1e-9],
    ["a polynomial in space", 1e-7],
    ["variable w in space", 1e-7],
    ["a pole in a corner of the box", 1e-4],
    ["a kink in h", 2e-3],
    ["a jump in w", 0.1],
    ["a jump in h", 0.05, "slow"],
    ["a spike in h", 200, "slow"],
  ];

  test.each(targets.filter(([, , speed]) => isSlowMode || speed !== "slow"))("%s", (name, relative) => {
    const { problem, solution, tanh } = named(name);
    const { center } = problem.domain.ball;
    const smooth = functionOf(`tanh((${["x", "y", "z"].slice(0, center.length).join("+")})/2 - 0.25)`, center.length);
    // The crude first reference tests the bound where it is large.
    const reference = referenceFor(problem, Infinity);
    for (const tolerance of [Infinity, relative * solution.h1]) {
      reference.refine(effort(tolerance));
      expect(reference.bound.h1).toBeLessThanOrEqual(tolerance);
      const distance = reference.distanceFrom(smooth, effort(1e-7));
      const measures = reference.measures();
      for (const norm of ["l2", "h1"]) {
        expectWithin(distance[norm], tanh[norm], reference.bound[norm]);
        expect(distance[norm][1] - distance[norm][0]).toBeLessThan(1e-6);
        expectWithin(measures[norm], solution[norm]);
      }
      expectWithin(measures.integral, solution.integral);
    }
  });

  test.each(["variable w, off centre", "an interval", "a polynomial in space"])("with a kink: %s", (name) => {
    const { problem, relu } = named(name);
    const { center } = problem.domain.ball;
    const reference = referenceFor(problem, 1e-6);
    const { h1 } = reference.distanceFrom(functionOf(`max(0, x - ${center[0]})`, center.length), effort(1e-2));
    expectWithin(h1, relu.h1, reference.bound.h1);
    expect(h1[1] / h1[0]).toBeLessThan(1.2);
  });
});

test("the bound counts the mean of v where the solution has the mean 0", () => {
  // The solver removes the mean, but nothing about it is trusted. The constant 3 has no residual, and the solution is 0.
  const solver = vi.spyOn(galerkin, "galerkinSolution");
  solver.mockImplementation(({ w }, degree) => galerkin.inBoxBasis(w.frame, degree, () => 3));
  onTestFinished(() => solver.mockRestore());
  const { bound } = referenceFor({ domain: { ball: { center: [0, 0], radius: 2 } }, w: 0, h: 0, neumann: 0 }, Infinity);
  const error = 3 * Math.sqrt(4 * Math.PI);
  expect(bound.h1).toBeGreaterThanOrEqual(error);
  expect(bound.h1).toBeCloseTo(error, 2);
});

test("a narrow spike in Neumann data is not missed", () => {
  // With w = 1 the solution's integral is that of g, which here is 1e6 times 1e-6 sqrt(pi).
  const neumann = "1e6*exp(-1e12*(y - 0.001)^2)*step(x)";
  const reference = referenceFor({ domain: { ball: { center: [0, 0], radius: 1 } }, w: 1, h: 0, neumann }, 1e-3);
  expectWithin(reference.measures().integral, Math.sqrt(Math.PI));
  expect(reference.bound.h1).toBeLessThan(Infinity);
});

test("a jump in Neumann data leaves a bound below the solution's norm", () => {
  const source = { domain: { ball: { center: [0, 0], radius: 1 } }, w: 1, h: 0, neumann: "step(x)" };
  const { integral, h1 } = referenceFor(source, 1e-3).measures();
  expectWithin(integral, Math.PI);
  expect(h1[1] / h1[0]).toBeLessThan(1.5);
});

test("a ball of one dimension is an interval, on which a jump costs nothing", () => {
  // The solution is 5x/4 + 1/4 - max(0, x)^2 / 2, whose integral is 1/3.
  const reference = referenceFor(
    { domain: { ball: { center: [0], radius: 1 } }, w: 0, h: "step(x)", dirichlet: "n1" },
    1e-6,
  );
  expect(reference.bound.h1).toBeLessThan(1e-6);
  expectWithin(reference.measures().integral, 1 / 3);
});

test("the reference gives its values and gradients", () => {
  const { value, gradient } = referenceFor(named("variable w, off centre").problem, 1e-9).at([0.5, 0.5, 0.3, 0.7]);
  expect(value[1]).toBeCloseTo(Math.exp(0.3) * Math.sin(1.4), 8);
  expect(gradient[3]).toBeCloseTo(2 * Math.exp(0.3) * Math.cos(1.4), 7);
});

test("a known function is its own reference", () => {
  const { problem, solution } = named("variable w, off centre");
  const reference = ballReference(functionOf("exp(x)*sin(2*y)", 2), checkProblem(problem).domain);
  reference.refine(effort(1e-8));
  expect(reference.bound.h1).toBeLessThan(1e-8);
  expectWithin(reference.measures().h1, solution.h1);
});

test.each([
  [{ w: 1, h: "1/(x^2 + y^2)", neumann: 0 }, /h has no polynomial model/],
  [{ w: 0, h: 0, dirichlet: "1/(x - 0.3)^2" }, /boundary formula has no polynomial model/],
  [{ w: -6, h: 1, dirichlet: 0 }, /w could not be shown to stay above/],
])("%j has no reference", (data, reason) => {
  const attempt = () => referenceFor({ domain: { ball: { center: [0, 0], radius: 1 } }, ...data }, 1e-3);
  expect(attempt).toThrow(NotEnclosable);
  expect(attempt).toThrow(reason);
});
