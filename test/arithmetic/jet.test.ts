import { expect, test } from "vitest";
import { float64 } from "../../src/arithmetic/float64.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { JetArithmetic } from "../../src/arithmetic/jet.js";

/** tanh(3x + 1). Its derivatives at 0, from order 0 to 4, are from mpmath's diff. */
const u = (on, x) => on.tanh(on.add(on.mul(on.fromNumber(3), x), on.fromNumber(1)));
const derivatives = [0.7615941559557649, 1.2599230248420783, -5.75730007604302, 16.783920380825, 53.87237462479064];

test("jets of jets give derivatives up to the fourth", () => {
  const inner = new JetArithmetic(float64, 1);
  const outer = new JetArithmetic(inner, 1);
  const { value, gradient, laplacian } = u(outer, outer.variables(inner.variables([0]))[0]);
  expect([value.value, gradient[0].value, value.laplacian, laplacian.gradient[0], laplacian.laplacian]).toEqual(
    derivatives.map((expected) => expect.closeTo(expected, 11)),
  );
});

test("first-order jets of jets give the Hessian", () => {
  const inner = new JetArithmetic(float64, 2, 1);
  const outer = new JetArithmetic(inner, 2, 1);
  const [x, y] = outer.variables(inner.variables([2, 4]));
  const { gradient, laplacian } = outer.div(outer.powInt(x, 3), y);
  // x^3/y has second derivatives 6x/y, -3x^2/y^2 and 2x^3/y^3.
  expect(gradient.map((row) => row.gradient)).toEqual([
    [3, -0.75],
    [-0.75, 0.25],
  ]);
  expect(laplacian).toBeUndefined();
});

test("over intervals, a jet encloses the derivatives", () => {
  const jets = new JetArithmetic(intervals(40), 1);
  const [slope] = jets.tanh(jets.variables([jets.base.fromNumber(30)])[0]).gradient;
  // mpmath: sech(30)^2.
  const exact = "3.502604305078608135395493e-26";
  expect([slope.lo.lt(exact), slope.hi.gt(exact), slope.hi.sub(slope.lo).lt(1e-37)]).toEqual([true, true, true]);
});

test("a constant has no derivatives, even where the function has no slope", () => {
  const jets = new JetArithmetic(float64, 1);
  const [x] = jets.variables([5]);
  expect(jets.add(x, jets.sqrt(jets.fromNumber(0)))).toEqual({ value: 5, gradient: [1], laplacian: 0 });
});
