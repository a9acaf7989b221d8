import { describe, expect, it } from "vitest";
import { float64 } from "../../src/arithmetic/float64.js";
import { formulaFunction, formulaOnFace } from "../../src/certify/h1/functions/formula-function.js";
import { derivative } from "../../src/formula/derivative.js";
import { evaluate } from "../../src/formula/evaluate.js";
import { literal } from "../../src/formula/expression.js";
import { parseFormula } from "../../src/formula/parse.js";
import { spatialVocabulary } from "../../src/formula/vocabulary.js";
import { complex, uniformDraws } from "../support/complex-numbers.js";

const parsed = (text, dimension) => parseFormula(text, spatialVocabulary(dimension, false));
const functionOf = (text, dimension = 1) => formulaFunction(parsed(text, dimension), dimension);
const on = (text, ...cell) => functionOf(text, cell.length).onCell(cell);
const nodesAt = (...points) => ({ high: Float64Array.from(points), low: new Float64Array(points.length), error: 0 });
const UNKNOWN = [-Infinity, Infinity];

describe("a formula's values", () => {
  it("come in the order of the grid", () => {
    const { midpoints, radii } = functionOf("100*x + 10*y^2 + x*z", 3).valuesAt(
      [nodesAt(1, 2), nodesAt(3), nodesAt(4, 5)],
      0,
    );
    expect([...midpoints]).toEqual([194, 195, 298, 300]);
    expect([...radii]).toEqual([0, 0, 0, 0]);
  });

  it("take in both parts of a node, and its error", () => {
    const node = { high: Float64Array.of(1), low: Float64Array.of(2 ** -70), error: 2 ** -80 };
    const { midpoints, radii } = functionOf("2^70 * (x - 1)").valuesAt([node], 1e-6);
    expect(midpoints[0]).toBeCloseTo(1, 6);
    expect(radii[0]).toBeGreaterThanOrEqual(2 ** -10);
    expect(radii[0]).toBeLessThan(2 ** -9);
  });

  it.each([
    ["2e18*(1-cos(1e-9*x))", 0.75, 0.5625],
    ["exp(40)*(1-tanh(x))", 20.5, 2 / Math.E],
    ["log((1e100 + x) - 1e100)", 2, Math.LN2],
  ])("are right where float64 cancels %s", (text, x, expected) => {
    const { midpoints, radii } = functionOf(text).valuesAt([nodesAt(x)], 1e-13);
    expect(midpoints[0]).toBeCloseTo(expected, 13);
    expect(radii[0]).toBeLessThan(1e-12);
  });

  it("stay wide but true after the deadline", () => {
    const { midpoints, radii } = functionOf("2e18*(1-cos(1e-9*x))").valuesAt([nodesAt(0.75)], 1e-13, 0);
    expect(radii[0]).toBeGreaterThan(1);
    expect(Math.abs(midpoints[0] - 0.5625)).toBeLessThan(radii[0]);
  });

  it("are unknown where the formula has none", () => {
    expect([...functionOf("0 * log(x)").valuesAt([nodesAt(1, -1)], 1e-9).radii]).toEqual([0, Infinity]);
  });

  it("can be taken on a face", () => {
    const face = formulaOnFace(parsed("x + 10*y + 100*z", 3), 3, 1, literal(2));
    expect([...face.valuesAt([nodesAt(1), nodesAt(3)], 0).midpoints]).toEqual([321]);
    expect([...formulaOnFace(parsed("x^2", 1), 1, 0, literal(3)).valuesAt([], 0).midpoints]).toEqual([9]);
  });
});

describe("a formula on a cell", () => {
  it.each([
    "sin(3*x*y) * exp(x - y)",
    "tan(x/2) + asinh(y) * sqrt(2 + x)",
    "(2 + x)^y / (1 + 4*y^2)",
    "tanh(4*x - y) * atan(x*x + y)",
  ])("bounds the values, slopes and complex values of %s", (text) => {
    const draw = uniformDraws("strips 4");
    const expression = parsed(text, 2);
    let bounded = 0;
    for (let count = 0; count < 60; count++) {
      const cell = [draw(-1, 0.5), draw(-1, 0.5)].map((low) => [low, low + draw(0, 0.5)]);
      const bounds = formulaFunction(expression, 2).onCell(cell);
      const point = { x1: draw(...cell[0]), x2: draw(...cell[1]) };
      const truths = [expression, derivative(expression, "x1"), derivative(expression, "x2")];
      for (const [index, [low, high]] of [bounds.range(), ...bounds.slopes()].entries()) {
        const truth = evaluate(truths[index], float64, point);
        expect(low <= truth && truth <= high).toBe(true);
      }
      const rho = draw(1.1, 6);
      const bound = bounds.ellipseBound(0, rho);
      if (bound < Infinity) bounded++;
      const [low, high] = cell[0];
      const at = (angle) => {
        const re = (low + high) / 2 + ((high - low) / 4) * (rho + 1 / rho) * Math.cos(angle);
        const im = ((high - low) / 4) * (rho - 1 / rho) * Math.sin(angle);
        return evaluate(expression, complex, { x1: [re, im], x2: [point.x2, 0] });
      };
      const angle = draw(0, Math.PI);
      expect(Math.hypot(...complex.sub(at(angle), at(angle + Math.PI)))).toBeLessThanOrEqual(2 * bound);
    }
    expect(bounded).toBeGreaterThan(30);
  });

  it("has a narrow range where float64 cancels", () => {
    const [low, high] = on("exp(40)*(1-tanh(x))", [20.5, 20.51]).range();
    expect(low).toBeLessThan(2 * Math.exp(-1.02));
    expect(high).toBeGreaterThan(2 * Math.exp(-1));
    expect(high - low).toBeLessThan(0.016);
  });

  it.each(["step(x - 0.5)", "sign(0.5 - x)", "floor(2*x)", "ceil(2*x)"])(
    "is analytic but not Lipschitz when %s jumps at its end",
    (text) => {
      expect(on(text, [0.5, 1]).ellipseBound(0, 100)).toBe(0);
      expect(on(text, [0.5, 1]).slopes()).toEqual([UNKNOWN]);
      expect(on(text, [0.25, 1]).ellipseBound(0, 1.1)).toBe(Infinity);
    },
  );

  it("keeps the branch of the open cell", () => {
    expect(on("x * step(x - 0.5)", [0.5, 1]).ellipseBound(0, 2)).toBeGreaterThan(0.3125);
    expect(on("x * step(x - 0.5)", [0, 0.5]).ellipseBound(0, 2)).toBe(0);
    expect(on("abs(x) + max(x, 2*x - 3) + min(x, 1)", [-1, 0]).slopes()).toEqual([[1, 1]]);
    expect(on("abs(x) + max(x, 2*x - 3) + min(x, 1)", [-1, 0]).ellipseBound(0, 100)).toBeLessThan(110);
  });

  it("is rough where a jump's argument may touch zero inside it", () => {
    expect(on("step((x - 0.5)^2)", [0, 1]).ellipseBound(0, 2)).toBe(Infinity);
    expect(on("step(x * step(y))", [0, 1], [-1, 1]).ellipseBound(1, 2)).toBe(Infinity);
  });

  it("is Lipschitz across a kink, and analytic along it", () => {
    const bounds = on("y * abs(x)", [-1, 1], [0, 2]);
    expect(bounds.slopes()).toEqual([
      [-2, 2],
      [0, 1],
    ]);
    expect(bounds.ellipseBound(0, 1.1)).toBe(Infinity);
    expect(bounds.ellipseBound(1, 2)).toBeLessThan(2);
  });
});

describe("a root whose argument's interval dips below zero", () => {
  it.each([
    ["sqrt(x^2 - 2*x + 1)", [[0.5, 2]], 1],
    ["(x*x - 0.6*x + 0.09)^1.5", [[0, 1.3]], 1],
    [
      "sqrt(x^2 - 2*x*y + y^2)",
      [
        [0, 1],
        [0, 1],
      ],
      1,
    ],
    ["sqrt(x - x^2)", [[0, 0.25]], Math.sqrt(3) / 4],
    ["sqrt(x^2 + 1e-5000)", [[0, 1]], 1],
    ["sqrt(0.09 - x^2)", [[0, 0.3]], 0.3],
  ])("has a range if the argument is not negative: %s", (text, cell, greatest) => {
    const [low, high] = on(text, ...cell).range();
    expect(low).toBe(0);
    expect(high).toBeGreaterThanOrEqual(greatest);
    expect(high).toBeLessThan(1.2 * greatest);
  });

  // The double nearest to 0.1 is above it, and that nearest to 0.3 below.
  it.each([
    ["sqrt(x^2 - 2*x + 1 - 1e-30)", [0.5, 2]],
    ["sqrt(0.01 - x^2)", [0, 0.1]],
    ["sqrt(x - x^2 - 1e-300)", [0, 0.25]],
    ["sqrt(x - 0.3)", [0.3, 1]],
  ])("has none if it is negative anywhere: %s", (text, side) => {
    expect(on(text, side).range()).toEqual(UNKNOWN);
  });

  it("is analytic along another axis only", () => {
    const bounds = on("y * sqrt(x - x^2)", [0, 0.25], [0, 1]);
    expect(bounds.ellipseBound(0, 1.1)).toBe(Infinity);
    expect(bounds.ellipseBound(1, 2)).toBeLessThan(1);
  });
});

describe("a formula with a part that is not Lipschitz", () => {
  it.each([
    ["(x - 0.3) * step(x - 0.3)", 0, 1],
    ["2 * step(0.3 - x) * (x - 0.3)", 0, 2],
    ["(x - 0.3)^2 * sign(x - 0.3)", 0, 1.4],
    ["sqrt(4*(x - 0.3)^2)", -2, 2],
    ["(x^2/4 + y^2)^0.5", 0, 0.5],
    ["sqrt(x^2 + y^2)^3", 0, 3 * Math.SQRT2],
  ])("has bounded slopes in %s", (text, least, greatest) => {
    const [low, high] = on(text, [0, 1], [0, 1]).slopes()[0];
    expect(low).toBeLessThanOrEqual(least);
    expect(high).toBeGreaterThanOrEqual(greatest);
    expect(Math.max(-low, high)).toBeLessThan(1.5 * greatest);
  });

  it.each([
    "(x - 0.31) * step(x - 0.3)",
    "(x - 0.3) * (step(x - 0.3) + step(x - 0.4))",
    "cos(x - 0.3) * step(x - 0.3)",
    "(x - 0.3)^0 * step(x - 0.3)",
    "sqrt(x + y^2)",
    "sqrt(step(x - 0.3)^2 + y^2)",
    "atan2(y - 0.5, x - 2)",
  ])("has none in %s", (text) => {
    expect(on(text, [0, 1], [0, 1]).slopes()).toEqual([UNKNOWN, UNKNOWN]);
  });
});

it("tells the coordinates apart in more than 32 dimensions", () => {
  const nodes = Array.from({ length: 33 }, () => nodesAt(0))
    .with(0, nodesAt(1, 2))
    .with(32, nodesAt(3, 4));
  expect([...functionOf("10*x1 + x33", 33).valuesAt(nodes, 0).midpoints]).toEqual([13, 14, 23, 24]);
});
