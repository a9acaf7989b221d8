import { describe, expect, test } from "vitest";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { float64 } from "../../src/arithmetic/float64.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { Monomials } from "../../src/arithmetic/taylor/monomials.js";
import { TaylorArithmetic } from "../../src/arithmetic/taylor/taylor-arithmetic.js";
import { evaluate } from "../../src/formula/evaluate.js";
import { formula } from "../../src/formula/formula.js";
import { parseSpatialFormula } from "../../src/formula/parse.js";
import { toText } from "../../src/formula/text.js";

describe("sums and products over the coordinates", () => {
  test.each([
    ["sum(xi^2)", "x1^2 + x2^2"],
    ["Prod(sin(i pi x_i))", "sin(1 * pi * x1) * sin(2 * pi * x2)"],
    ["2sum(xi*ni)/d", "2 * (x1 * n1 + x2 * n2) / 2"],
    ["prod(xi - sum(xi))", "(x1 - (x1 + x2)) * (x2 - (x1 + x2))"],
    ["sum(y)", "x2 + x2"],
  ])("%s is written out", (text, written) => {
    expect(toText(parseSpatialFormula(text, { dimension: 2, normals: true }))).toBe(written);
  });

  test("a hundred dimensions fit on a line", () => {
    const { value, laplacian } = formula("sum(xi^2) / d", { dimension: 100 }).at(Array(100).fill(3));
    expect([value, laplacian]).toEqual([expect.closeTo(9, 12), expect.closeTo(2, 12)]);
  });

  test.each([
    ["xi + sum(xi)", 2, /only inside sum/],
    ["sum(x, y)", 2, /sum takes 1 argument/],
    ["sum(ni)", 2, /on the boundary/],
    [`sum(${"xi+".repeat(2000)}1)`, 1000, /parts, the limit/],
  ])("refusal %#", (text, dimension, cause) => {
    expect(() => parseSpatialFormula(text, { dimension })).toThrow(cause);
  });
});

describe("atan2", () => {
  const angle = parseSpatialFormula("arctan2(y, x)", { dimension: 2 });
  const points = [-2, 0, 0.5].flatMap((x) => [-1, 0, 3].map((y) => [x, y])).filter(([x, y]) => x !== 0 || y !== 0);

  test.each(points)("at (%d, %d) it is the angle, which is harmonic", (x, y) => {
    const arithmetic = intervals(30);
    const { lo, hi } = evaluate(angle, arithmetic, { x1: arithmetic.fromNumber(x), x2: arithmetic.fromNumber(y) });
    for (const end of [lo, hi]) expect(end.toNumber()).toBeCloseTo(Math.atan2(y, x), 14);
    const close = (value) => expect.closeTo(value, 14);
    const expected = {
      value: Math.atan2(y, x),
      gradient: [-y, x].map((part) => close(part / (x * x + y * y))),
      laplacian: close(0),
    };
    // The kernel has its own arctangent, which may differ from Math's in the last place.
    const fromKernel = formula("atan2(y, x)", { dimension: 2 }).at([x, y]);
    expect(fromKernel).toEqual({ ...expected, value: expect.closeTo(expected.value, 15) });
    const jets = new JetArithmetic(float64, 2);
    const [x1, x2] = jets.variables([x, y]);
    expect(evaluate(angle, jets, { x1, x2 })).toEqual(expected);
  });

  test("a zero has no sign", () => {
    expect(formula("atan2(-y, x)", { dimension: 2 }).at([-1, 0]).value).toBe(Math.PI);
  });

  test("Taylor models cross the positive axis and reach the negative one, but do not cross its jump", () => {
    const rangeAround = (x, eighths) => {
      const models = new TaylorArithmetic(new Monomials(2), 53, 6);
      const radius = Rational.of(1, 8);
      const [x1, x2] = models.variables([
        { centre: Rational.of(x), radius },
        { centre: Rational.of(eighths, 8), radius },
      ]);
      return models.algebra.rangeOf(evaluate(angle, models, { x1, x2 }));
    };
    for (const [x, eighths, least, most] of [
      [2, 0, -Math.atan(1 / 15), Math.atan(1 / 15)],
      [-2, 1, Math.atan2(2, -15), Math.PI],
    ]) {
      const [low, high] = rangeAround(x, eighths);
      expect(low).toBeLessThanOrEqual(least);
      expect(high).toBeGreaterThanOrEqual(most);
      expect(high - low).toBeLessThan(1.2 * (most - least));
    }
    expect(() => rangeAround(-2, 0)).toThrow(/may jump/);
  });
});
