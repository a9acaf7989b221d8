import { Decimal } from "decimal.js";
import { describe, expect, test } from "vitest";
import { float64 } from "../../src/arithmetic/float64.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { quantity } from "../../src/arithmetic/reals/quantity.js";
import { settle } from "../../src/arithmetic/reals/settle.js";
import { compileBatch } from "../../src/formula/batch.js";
import { derivative, laplacian } from "../../src/formula/derivative.js";
import { compile, compileAll, evaluate } from "../../src/formula/evaluate.js";
import { builtIns } from "../../src/formula/functions.js";
import { toLatex } from "../../src/formula/latex.js";
import { parseFormula } from "../../src/formula/parse.js";
import { toText } from "../../src/formula/text.js";
import references from "../fixtures/formula-functions.json" with { type: "json" };

const at = (text, values = {}) => evaluate(parseFormula(text), float64, values);

// Each row of the fixture is a name, x, and f, f' and f'' at x from mpmath, to 30 digits.
describe("built-in functions", () => {
  test("each has a reference", () => {
    const withSlope = [...builtIns].filter(([, { slope }]) => slope).map(([name]) => name);
    expect(references.map(([name]) => name)).toEqual(withSlope);
  });

  test.each(references)("%s", (name, x, ...expected) => {
    const formula = parseFormula(`${name}(x)`);
    const formulas = [formula, derivative(formula, "x"), laplacian(formula, ["x"])];
    const jets = new JetArithmetic(float64, 1);
    const jet = compile(formula, jets, { variables: ["x"] })(jets.variables([x]));
    const precise = intervals(40);
    const enclosures = compileAll(formulas, precise, { variables: ["x"] })([precise.fromNumber(x)]);
    const columns = compileBatch(formulas, ["x"])([x]);
    for (const [order, digits] of expected.entries()) {
      expect(evaluate(formulas[order], float64, { x })).toBeCloseTo(Number(digits), 12);
      expect(columns[order][0]).toBeCloseTo(Number(digits), 12);
      expect([jet.value, jet.gradient[0], jet.laplacian][order]).toBeCloseTo(Number(digits), 12);
      for (const end of [enclosures[order].lo, enclosures[order].hi]) {
        expect(Decimal.sub(end, digits).abs().toNumber()).toBeLessThan(1e-27);
      }
    }
  });

  test("far out, derivatives neither overflow nor cancel", () => {
    const jets = new JetArithmetic(float64, 1);
    const { value, gradient, laplacian } = evaluate(parseFormula("sech(x)"), jets, { x: jets.variables([800])[0] });
    expect([value, gradient[0], laplacian].map(Math.abs)).toEqual([0, 0, 0]);
    // mpmath: sech(30)^2.
    expect(evaluate(derivative(parseFormula("tanh(x)"), "x"), float64, { x: 30 }) / 3.5026043050786e-26).toBeCloseTo(
      1,
      12,
    );
  });
});

test("constants are combined exactly, then rounded once", () => {
  expect(at("0.1 + 0.2")).toBe(0.3);
  expect(at("1e-400 * 1e400")).toBe(1);
  expect(at("1e-999999999")).toBe(0);
  expect(at("5! + binomial(10, 3) + max(1, 7, 2)")).toBe(247);
  expect(at("x^(6/2)", { x: -2 })).toBe(-8);
});

test("an arithmetic's own functions keep results exact", () => {
  const value = (text, n) =>
    settle(12, (real) => quantity(real, evaluate(parseFormula(text), real, { n: real.fromNumber(n) })));
  expect(value("ceil(log2(n))", 128).value).toBe("7");
  expect(value("binomial(n, 2) + n!", 5).value).toBe("130");
  expect(Number(value("(1 - 1e-400)^(n * 1e400)", 1).value)).toBe(0.367879441171);
  expect(Number(value("n * 1e-100000000", 1).log10)).toBe(-1e8);
});

test("what repeats is computed once, and what is constant once for all points", () => {
  const seen = [];
  const functions = { probe: (x) => seen.push(x) && 2 * x };
  const formulas = ["probe(x + 1) * probe(3)", "probe(x + 1)^2"].map((text) =>
    parseFormula(text, { functions: { probe: 1 } }),
  );
  const both = compileAll(formulas, float64, { variables: ["x"], functions });
  expect([both([0]), both([1])]).toEqual([
    [12, 4],
    [24, 16],
  ]);
  expect(seen).toEqual([3, 1, 2]);
});

test("missing values are refused", () => {
  expect(() => at("a + toString", { a: 1 })).toThrow(/"toString" has no value/);
  expect(() => compile(parseFormula("a + b"), float64, { variables: ["a"] })).toThrow(/"b" has no value/);
  expect(() => compile(parseFormula("a"), float64, { variables: ["a"] })([])).toThrow(/takes 1 values, got 0/);
  expect(() => compileBatch([parseFormula("a")], ["a", "b"])([1, 2, 3])).toThrow(/2 values for each point/);
  expect(() => at("x!", { x: 2.5 })).toThrow(/whole numbers/);
});

test("a sum of 10,000 terms is read, evaluated, differentiated and printed", () => {
  const text = Array.from({ length: 10_000 }, (_, index) => `${index + 1} * x^2`).join(" + ");
  const sum = parseFormula(text);
  expect(evaluate(sum, float64, { x: 1 })).toBe(50_005_000);
  expect(evaluate(laplacian(sum, ["x"]), float64, { x: 1 })).toBe(100_010_000);
  expect(toText(sum)).toBe(text);
  expect(toLatex(sum).endsWith("+ 10000 x^{2}")).toBe(true);
});

test("batches fill every point of a last, partial block, and can be run again", () => {
  const batch = compileBatch(
    ["x * y - y^3", "y", "7"].map((text) => parseFormula(text)),
    ["x", "y"],
  );
  for (const count of [300, 0, 5]) {
    const indices = Array.from({ length: count }, (_, index) => index);
    const columns = batch(indices.flatMap((index) => [index, index + 1])).map((column) => [...column]);
    expect(columns).toEqual([
      indices.map((i) => i * (i + 1) - (i + 1) ** 3),
      indices.map((i) => i + 1),
      indices.map(() => 7),
    ]);
  }
});
