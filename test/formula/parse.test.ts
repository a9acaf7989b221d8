import { describe, expect, test } from "vitest";
import { InputError } from "../../src/core/input-error.js";
import { variablesOf } from "../../src/formula/expression.js";
import { readExpression } from "../../src/formula/grammar.js";
import { parseCondition, parseFormula, parseSpatialFormula } from "../../src/formula/parse.js";
import { conditionToText, toText } from "../../src/formula/text.js";

const inPlane = (text, options = {}) => parseSpatialFormula(text, { dimension: 2, place: "--target", ...options });

describe("formulas as people type them", () => {
  test.each([
    ["x**2", "x1^2"],
    ["ln(x)", "log(x1)"],
    ["2π − x", "2*pi - x1"],
    ["2pi", "2*pi"],
    ["x(1-x)^2", "x1*((1-x1)^2)"],
    ["(x+1)(y-1)", "(x1+1)*(x2-1)"],
    ["x_1 + x_{2} + x₂", "x1 + x2 + x2"],
    ["Sin(X) * COS(PI*Y) * E", "sin(x1) * cos(pi*x2) * e"],
    ["ArcTan(x)", "atan(x1)"],
    ["x² + y⁻¹", "x1^2 + x2^(-1)"],
    ["2xy^2", "(2*x1)*(x2^2)"],
    ["sin(pix)cos(πy)", "sin(pi*x1)*cos(pi*x2)"],
    ["x1x2", "x1*x2"],
    ["x^2y", "(x1^2)*x2"],
    ["e^x sin(y)", "(e^x1)*sin(x2)"],
    ["2e-x", "2*e - x1"],
    ["|x - |y|| |x|", "abs(x1 - abs(x2))*abs(x1)"],
    ["√(x) × 2 ÷ 3", "sqrt(x1)*2/3"],
    ["\ufeff x +\r\n\u00a0y\t", "x1 + x2"],
    [".5 + 2.*x", "0.5 + 2*x1"],
    ["-x^2", "-(x1^2)"],
    ["2^3^x", "2^(3^x1)"],
    ["2^-x*y", "(2^(-x1))*x2"],
    ["1/2*x", "(1/2)*x1"],
    ["x/2 - 2y", "(x1/2) - (2*x2)"],
    ["+x^3!", "x1^factorial(3)"],
  ])("%j is %s", (typed, clean) => {
    expect(inPlane(typed)).toEqual(inPlane(clean));
  });

  test("numbers keep the digits that were typed", () => {
    expect(inPlane("1e-400 * 0.10000000000000000001")).toEqual({
      kind: "binary",
      operator: "*",
      left: { kind: "number", text: "1e-400" },
      right: { kind: "number", text: "0.10000000000000000001" },
    });
  });

  test("normals have the same spellings as coordinates", () => {
    expect(variablesOf(inPlane("nx*x + N_2*y", { normals: true }))).toEqual(["n1", "x1", "n2", "x2"]);
  });
});

describe("refusals name the place and the cause", () => {
  test.each([
    ...["1/2x", "pi/2x", "1/2 x", "1/2(x+1)", "x/xy", "1/-2pi", "1/sin(x)cos(x)"].map((text) => [
      text,
      /division is ambig/,
    ]),
    ...["e^2x", "e^-2x", "e^xy", "2^3x", "e^pi x"].map((text) => [text, /exponent is ambiguous/]),
    ["sinn(x)", /Did you mean sin\?/],
    ["tanhx", /Did you mean tanh\?/],
    ["pj", /Did you mean pi\?/],
    ["z", /d = 2, expected x1 or x2/],
    ["x0", /d = 2, expected x1 or x2/],
    ["n1", /only a formula on the boundary/],
    ["sin^2(x)", /argument in brackets/],
    ["sin x", /argument in brackets/],
    ["0,5*x", /decimals take a point/],
    ["sin(0,5)", /sin takes 1 argument, got 2/],
    ["max(x)", /at least 2 arguments, got 1/],
    ["x 2", /operator before "2"/],
    ["x[0]", /round brackets/],
    ["(x", /closing "\)" is missing/],
    ["x)", /closes no bracket/],
    ["x +", /value at the end/],
    ["x * / y", /value before "\/"/],
    ["5!!", /ambiguous/],
    ["1½", /unexpected "½"/],
    ["  ", /is empty/],
    ["x < 1", /not a comparison/],
    ["x = 1", /unexpected "="/],
    ["x; y", /unexpected ";"/],
    ["x # y", /unexpected "#"/],
    ["x % 2", /unexpected "%"/],
    ["x.length", /unexpected "\."/],
    ["constructor(x)", /unknown/],
    ["Infinity", /unknown/],
    [undefined, /as text/],
  ])("%j", (text, cause) => {
    expect(() => inPlane(text)).toThrow(InputError);
    expect(() => inPlane(text)).toThrow(cause);
    expect(() => inPlane(text)).toThrow(/^--target/);
  });

  test("x, y and z stop at three dimensions", () => {
    expect(() => inPlane("x", { dimension: 4 })).toThrow(/expected x1 to x4/);
  });

  test.each(["a = 1", "[1]", "a.b", "a ? 1 : 2", "1:3", "{}", "1; 2", "a mod 2", "a'"])(
    "the grammar itself cannot build %s",
    (text) => expect(() => readExpression(text)).toThrow(/allowed/),
  );
});

describe("limits", () => {
  test.each([
    ["brackets", (depth) => `${"sin(".repeat(depth)}x${")".repeat(depth)}`],
    ["signs", (depth) => `${"-".repeat(depth)}x`],
    ["powers", (depth) => `${"x^".repeat(depth)}x`],
  ])("%s nest 100 deep", (_, nested) => {
    expect(variablesOf(inPlane(nested(100)))).toEqual(["x1"]);
    expect(() => inPlane(nested(101))).toThrow(/limit of 100/);
  });

  test("length", () => {
    expect(() => inPlane("x+".repeat(100_001))).toThrow(/200002 characters; the limit is 200000/);
  });
});

describe("formulas in named variables", () => {
  test("letter case tells variables apart, and mathjs's keywords are ordinary names", () => {
    expect(variablesOf(parseFormula("m * M + in * mod + E + e"))).toEqual(["m", "M", "in", "mod", "E"]);
    expect(() => parseFormula("epz", { variables: ["eps", "W"] })).toThrow(/Did you mean eps\?/);
  });

  test("the caller adds functions", () => {
    expect(toText(parseFormula("cover(a,b)", { functions: { cover: 2 } }))).toBe("cover(a, b)");
    expect(() => parseFormula("cover(a)", { functions: { cover: 2 } })).toThrow(/takes 2 arguments, got 1/);
  });

  test("a chain of comparisons is one comparison per link", () => {
    const chain = parseCondition("0<mu≤n-1");
    expect(chain.map(({ left, relation }) => [toText(left), relation])).toEqual([
      ["0", "<"],
      ["mu", "<="],
    ]);
    expect(conditionToText(chain)).toBe("0 < mu <= n - 1");
    expect(() => parseCondition("n - 1")).toThrow(/expected a comparison/);
  });
});
