import { expect, test } from "vitest";
import { encloseMaximum, encloseMinimum, encloseRange } from "../../../src/certify/search/range.js";
import { gradient } from "../../../src/formula/derivative.js";
import { parseSpatialFormula } from "../../../src/formula/parse.js";

const parsed = (text, dimension) => parseSpatialFormula(text, { dimension });
const cube = (dimension) => ({ bounds: new Array(dimension).fill([0, 1]) });
const sumOver = (dimension, term) => Array.from({ length: dimension }, (_, axis) => term(`x${axis + 1}`)).join("+");

// The extrema are by calculus.
function expectAround({ lower, upper }, truth: number, gap = 0.011 * Math.abs(truth)) {
  expect(lower).toBeLessThanOrEqual(truth);
  expect(upper).toBeGreaterThanOrEqual(truth);
  expect(upper - lower).toBeLessThanOrEqual(gap);
}

test("an attained end stays exact where plain intervals are", () => {
  expect(encloseRange(parsed("1.5+0.5*cos(2*pi*x)", 1), cube(1))).toEqual({ lower: 1, upper: 2 });
  expect(encloseRange(parsed("sqrt(x)+step(x-1/2)", 1), cube(1))).toEqual({ lower: 0, upper: 2 });
});

test("a variable that occurs twice, in ten dimensions", () => {
  const formula = parsed(`1+${sumOver(10, (x) => `${x}*(1-${x})`)}`, 10);
  expectAround(encloseMaximum(formula, cube(10)), 3.5);
  expectAround(encloseMinimum(formula, cube(10)), 1);
});

test("only a ball's points count", () => {
  const disc = { center: [0, 0], radius: 1 };
  expectAround(encloseMaximum(parsed("3*x+4*y", 2), disc), 5);
  // It has poles in the corners of the square around the disc.
  expectAround(encloseMaximum(parsed("(2+x)/(1.5-x^2-y^2)", 2), disc), 6);
  expectAround(
    encloseMaximum(
      parsed(
        sumOver(9, (x) => x),
        9,
      ),
      { center: new Array(9).fill(1), radius: 0.5 },
    ),
    10.5,
  );
});

test("partial derivatives", () => {
  const partials = gradient(parsed("x^2*sin(pi*y/2)", 2), ["x1", "x2"]);
  const [first, second] = partials.map((partial) => encloseRange(partial, cube(2)));
  expectAround({ lower: 2, upper: first.upper }, 2);
  expectAround({ lower: Math.PI / 2, upper: second.upper }, Math.PI / 2);
});

test("an unbounded or undefined formula is refused", () => {
  expect(() => encloseRange(parsed("1/(x-0.3)", 1), cube(1), { name: "w" })).toThrow(
    /w cannot be shown to be bounded near x = 0.3/,
  );
  expect(() => encloseRange(parsed("log(x-3)", 1), cube(1))).toThrow(/undefined/);
});
