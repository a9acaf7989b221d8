import fc from "fast-check";
import { evaluate as evaluateByMathjs } from "mathjs/number";
import { expect, test } from "vitest";
import { float64 } from "../../src/arithmetic/float64.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";
import { InputError } from "../../src/core/input-error.js";
import { compileBatch } from "../../src/formula/batch.js";
import { derivative, gradient, laplacian } from "../../src/formula/derivative.js";
import { compile } from "../../src/formula/evaluate.js";
import { binary, call, literal, negate, variable } from "../../src/formula/expression.js";
import { parseFormula, parseSpatialFormula } from "../../src/formula/parse.js";
import { toText } from "../../src/formula/text.js";

const variables = ["x", "y", "z"];
const leaf = fc.constantFrom(...variables.map(variable), literal(2), literal("0.5"));
const point = fc.tuple(...variables.map(() => fc.integer({ min: -64, max: 64 }).map((n) => n / 64)));
const grown = (branches, depth) => {
  if (depth === 0) return leaf;
  const smaller = grown(branches, depth - 1);
  return fc.oneof(leaf, ...branches(smaller));
};
const joined = (smaller, ...operators) =>
  fc.tuple(fc.constantFrom(...operators), smaller, smaller).map((parts) => binary(...parts));

test("printed text parses back to the same value", () => {
  const formulas = grown(
    (smaller) => [smaller.map(negate), joined(smaller, "+", "-"), joined(smaller, "*", "/", "^")],
    4,
  );
  const value = (formula, at) => compile(formula, float64, { variables })(at) + 0;
  fc.assert(
    fc.property(formulas, point, (formula, at) => {
      expect(value(parseFormula(toText(formula)), at)).toBe(value(formula, at));
    }),
    { numRuns: 500 },
  );
});

// mathjs's evaluator reads the same text without our spelling rules, our conversion of its nodes, or our tape.
test("typed text has the value that mathjs gives it", () => {
  const unary = `sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan sec csc cot asin acos atan
    sinh cosh tanh sech csch coth asinh acosh atanh abs`.split(/\s+/);
  const { text } = fc.letrec((tie) => ({
    factor: fc.oneof(
      { maxDepth: 2, depthIdentifier: "formula" },
      fc.constantFrom("x", "y", "z", "pi", "e", "2", "0.3", "15e-1", "3!"),
      tie("text").map((inner) => `(${inner})`),
      fc.tuple(fc.constantFrom(...unary), tie("text")).map(([name, inner]) => `${name}(${inner})`),
      fc.tuple(fc.constantFrom("min", "max"), tie("text"), tie("text")).map(([name, a, b]) => `${name}(${a}, ${b})`),
    ),
    // No brackets are added, so precedence and associativity decide the value.
    text: fc
      .tuple(
        fc.constantFrom("", "-"),
        tie("factor"),
        fc.array(fc.tuple(fc.constantFrom("+", "-", "*", "/", "^", "* -", "^ -"), tie("factor")), { maxLength: 3 }),
      )
      .map((parts) => parts.flat(2).join(" ")),
  }));
  const coordinate = fc.integer({ min: 1, max: 99 }).map((n) => n / 101);
  fc.assert(
    fc.property(text, fc.tuple(coordinate, coordinate, coordinate), (typed, at) => {
      const byMathjs = (scale) => evaluateByMathjs(typed, { x: scale * at[0], y: scale * at[1], z: scale * at[2] });
      const expected = byMathjs(1);
      const tolerance = 1e-8 * Math.max(1, Math.abs(expected));
      // Where the value is undefined or ill-conditioned, two correct evaluators may differ.
      fc.pre(Math.abs(expected) < 1e6 && Math.abs(byMathjs(1 + 1e-12) - expected) < tolerance);
      const formula = parseFormula(typed);
      const single = compile(formula, float64, { variables })(at);
      const [[batched]] = compileBatch([formula], variables)(at);
      expect(Math.abs(single - expected)).toBeLessThan(tolerance);
      expect(Math.abs(batched - expected)).toBeLessThan(tolerance);
    }),
    { numRuns: 500 },
  );
});

test("jets, forward derivatives and the reverse sweep agree", () => {
  const positive = (a) => binary("+", literal(2), call("sin", a));
  const formulas = grown(
    (smaller) => [
      joined(smaller, "+", "-", "*"),
      fc.tuple(fc.constantFrom("cos", "tanh", "atan", "sech", "abs"), smaller).map((parts) => call(...parts)),
      fc.tuple(fc.constantFrom("min", "max"), smaller, smaller).map((parts) => call(...parts)),
      fc.tuple(smaller, smaller).map(([a, b]) => binary("/", negate(a), positive(b))),
      fc.tuple(smaller, smaller).map(([a, b]) => binary("^", positive(a), call("cos", b))),
      smaller.map((a) => binary("*", a, a)),
    ],
    3,
  );
  const jets = new JetArithmetic(float64, 3);
  fc.assert(
    fc.property(formulas, point, (formula, at) => {
      const jet = compile(formula, jets, { variables })(jets.variables(at));
      const forward = variables.map((name) => derivative(formula, name));
      const symbolic = [formula, ...gradient(formula, variables), ...forward, laplacian(formula, variables)];
      const expected = [jet.value, ...jet.gradient, ...jet.gradient, jet.laplacian];
      const columns = compileBatch(symbolic, variables)(at);
      expect(columns.map(([value]) => value)).toEqual(expected.map((value) => expect.closeTo(value, 8)));
    }),
    { numRuns: 300 },
  );
});

test("any typing is either read or refused as bad input", () => {
  const piece = fc.constantFrom(..."x y 2 .5 e pi ( ( ) ) + - * / ^ ! , | < == sin( max( ² _ '".split(" "), " ");
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 7 }), (pieces) => {
      let text: string;
      try {
        text = toText(parseSpatialFormula(pieces.join(""), { dimension: 2 }));
      } catch (error) {
        return error instanceof InputError && !/char \d/.test(error.message);
      }
      return toText(parseSpatialFormula(text, { dimension: 2 })) === text;
    }),
    { numRuns: 3000 },
  );
});
