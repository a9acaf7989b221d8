import { describe, expect, test } from "vitest";
import { exactValue } from "../../../src/arithmetic/exact/double.js";
import { Axis, commonRefinement, productAxis } from "../../../src/certify/h1/polynomials/axis.js";
import { denseMatrix, singleBlock } from "../../../src/certify/h1/polynomials/block-matrix.js";
import { evaluationMatrix } from "../../../src/certify/h1/polynomials/evaluation-matrix.js";
import {
  gaussRule,
  MOST_GAUSS_NODES,
  NODE_ERROR,
  WEIGHT_ERROR,
} from "../../../src/certify/h1/polynomials/gauss-rule.js";
import { integralOf, normOf } from "../../../src/certify/h1/polynomials/norms.js";
import { PiecewisePolynomial } from "../../../src/certify/h1/polynomials/piecewise-polynomial.js";
import { EnclosedTensor } from "../../../src/certify/h1/polynomials/tensor.js";
import expected from "../../fixtures/polynomial-models/expected.json";

const distanceFromPair = ([high, low], value, lowPart = 0) => Math.abs(value - high + (lowPart - low));
const vector = (midpoints, radii?) =>
  new EnclosedTensor([midpoints.length], Float64Array.from(midpoints), radii && Float64Array.from(radii));

function expectTightAround([low, high], value) {
  expect(low).toBeLessThanOrEqual(value);
  expect(high).toBeGreaterThanOrEqual(value);
  expect(high - low).toBeLessThan(1e-7 * Math.abs(value));
}

describe("against Arb", () => {
  test.each(expected.gaussRules)("the Gauss rule of $count nodes is within its stated errors", ({ count, entries }) => {
    const { nodes, weights } = gaussRule(count);
    for (const { index, node, weight } of entries) {
      expect(distanceFromPair(node, nodes[index].high, nodes[index].low)).toBeLessThanOrEqual(NODE_ERROR);
      expect(distanceFromPair(weight, weights[index])).toBeLessThanOrEqual(WEIGHT_ERROR * weight[0]);
    }
  });

  test("Legendre values and derivatives on part of a cell are within their radii", () => {
    const axis = new Axis([0.1, 0.8], [60]);
    const rule = new Axis([0.7, 0.8], [30]);
    for (const { row, degree, value, slope } of expected.legendre) {
      for (const order of [0, 1] as const) {
        const { midpoints, radii } = evaluationMatrix(axis, rule, order).blocks[0].entries;
        const at = row * 60 + degree;
        const truth = order === 0 ? value : slope;
        expect(distanceFromPair(truth, midpoints[at])).toBeLessThanOrEqual(radii[at]);
        expect(radii[at]).toBeLessThan(1e-15 * (1 + Math.abs(truth[0])));
      }
    }
  });
});

test("Gauss rules up to the largest can be proved, and their weights sum to 1", () => {
  for (let count = 1; count <= MOST_GAUSS_NODES; count += count < 50 ? 1 : 25) {
    expect(gaussRule(count).weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 13);
  }
});

describe("tensors", () => {
  const holds = (tensor, exact) =>
    exact.sub(exactValue(tensor.midpoints[0])).abs().compare(exactValue(tensor.radii[0])) <= 0;
  const row = (midpoints, radii?) =>
    singleBlock(denseMatrix(1, midpoints.length, Float64Array.from(midpoints), radii && Float64Array.from(radii)));

  test("their radii cover rounding", () => {
    expect(holds(vector([0.1]).plus(vector([0.7])), exactValue(0.1).add(exactValue(0.7)))).toBe(true);
    expect(holds(vector([0.1]).times(vector([0.7])), exactValue(0.1).mul(exactValue(0.7)))).toBe(true);
    expect(holds(vector([1e17, 1, -1e17]).along(0, row([1, 1, 1])), exactValue(1))).toBe(true);
  });

  test("their radii cover those of both operands", () => {
    expect(holds(vector([2], [1]).minus(vector([3], [1])), exactValue(-3))).toBe(true);
    expect(holds(vector([2], [1]).times(vector([3], [1])), exactValue(12))).toBe(true);
    expect(holds(vector([2], [1]).scaled(3, 1), exactValue(12))).toBe(true);
    expect(holds(vector([2], [1]).along(0, row([3], [1])), exactValue(12))).toBe(true);
  });

  test("an overflow or an unknown value leaves nothing known", () => {
    expect(
      vector([1e308, 1e308])
        .along(0, row([1, 1]))
        .enclosureAt(0),
    ).toEqual([-Infinity, Infinity]);
    expect(normOf(vector([Number.NaN]), [new Axis([0, 1], [1])])).toEqual([0, Infinity]);
  });
});

describe("1 + (6x^2 - 6x + 1)(y - 1) on [0, 1] x [0, 2]", () => {
  const axes = [new Axis([0, 1], [3]), new Axis([0, 2], [2])];
  const p = new PiecewisePolynomial(axes, new EnclosedTensor([3, 2], Float64Array.of(1, 0, 0, 0, 0, 1)));
  const rules = [new Axis([0, 0.5, 1], [3, 4]), new Axis([0, 1, 2], [2, 2])];

  test("has the norms and integrals of its closed form", () => {
    expectTightAround(normOf(p.valuesOn(rules), rules), Math.sqrt(32 / 15));
    expectTightAround(normOf(p.valuesOn(rules, 0), rules), Math.sqrt(8));
    expectTightAround(normOf(p.valuesOn(rules, 1), rules), Math.sqrt(2 / 5));
    expectTightAround(integralOf(p.valuesOn(rules), rules), 2);
    expectTightAround([2, p.supremum()], 2);
  });

  test("has its values on faces and at points", () => {
    const face = ["low", rules[1]] as const;
    expectTightAround(normOf(p.valuesOn(face), face), Math.sqrt(8 / 3));
    expectTightAround(p.onFace(1, "low").at([0.5]), 1.5);
    expectTightAround(p.at([1, 2], 0), 6);
  });

  test("leaves out a box whose sides are mesh lines, and refuses any other", () => {
    const values = p.valuesOn(rules);
    expectTightAround(
      integralOf(values, rules, [
        [
          [0.5, 1],
          [1, 2],
        ],
      ]),
      1.5,
    );
    expectTightAround(
      normOf(values, rules, [
        [
          [0.5, 1],
          [1, 2],
        ],
      ]),
      Math.sqrt(1.6),
    );
    expect(() =>
      normOf(values, rules, [
        [
          [0.4, 1],
          [1, 2],
        ],
      ]),
    ).toThrow("lines of the mesh");
  });

  test("refuses a rule with a cell that is not within one of its own", () => {
    expect(() => p.valuesOn([new Axis([0, 2], [3]), axes[1]])).toThrow("within one cell");
  });
});

test("refinements hold sums and products", () => {
  const first = new Axis([0, 1, 4], [2, 5]);
  const second = new Axis([0, 2, 4], [3, 1]);
  expect(commonRefinement([first, second], [3, 7])).toMatchObject({ breaks: [0, 1, 2, 3, 4], sizes: [3, 5, 5, 5] });
  expect(productAxis(first, second)).toMatchObject({ breaks: [0, 1, 2, 4], sizes: [4, 7, 5] });
  expect(() => commonRefinement([first, new Axis([0, 3], [1])])).toThrow("same ends");
});
