import { expect, test } from "vitest";
import { withConjugateForm } from "../../../src/certify/h1/conjugate-form.js";
import { formulaFunction } from "../../../src/certify/h1/functions/formula-function.js";
import { normsOf } from "../../../src/certify/h1/models/distance.js";
import { modelOf } from "../../../src/certify/h1/models/model.js";
import { checkProblem } from "../../../src/index.js";

function functionOf(h, side) {
  const problem = checkProblem({ domain: { box: [side] }, h, dirichlet: 0 });
  return withConjugateForm(problem.h, (form) => formulaFunction(form, 1));
}

const boundsOf = (h, side) => functionOf(h, side).onCell([side]);

// For x from 1 to 2, sqrt(x^2 + b) - x is b / (2 x) and its slope is -b / (2 x^2), to a relative b.
test.each([
  ["sqrt(x^2 + 1e-12) - x", [1, 2], 1, -1],
  ["x - sqrt(1e-12 + x*x)", [1, 2], -1, 1],
  ["sqrt(x^2 + 1e-12) + x", [-2, -1], 1, 1],
  ["x + sqrt(x^2 + 1e-12)", [-2, -1], 1, 1],
])("%s is bounded closely where its terms cancel", (formula, side, sign, signOfSlope) => {
  const bounds = boundsOf(formula, side);
  for (const [[low, high], value] of [
    [bounds.range(), (sign * 1e-12) / 3],
    [bounds.slopes()[0], (signOfSlope * 1e-12) / 4.5],
  ]) {
    expect(low).toBeLessThan(value);
    expect(high).toBeGreaterThan(value);
    expect(high - low).toBeLessThan(1e-12);
  }
});

test("a model that uses both forms has the norm of the closed form", () => {
  const model = modelOf(functionOf("sqrt(x^2 + 1) - x", [0, 1]), [[0, 1]], { norm: "l2", tolerance: 1e-7 });
  const [low, high] = normsOf(model).l2;
  const norm = Math.sqrt((7 - 4 * Math.SQRT2) / 3);
  expect(low).toBeLessThanOrEqual(norm);
  expect(high).toBeGreaterThanOrEqual(norm);
  expect(high - low).toBeLessThan(1e-6);
});

test("the quotient is not used where its divisor is 0", () => {
  // The formula is -2 x here, and the quotient is 0 / 0.
  const [low, high] = boundsOf("sqrt(x^2 + 0) - x", [-2, -1]).range();
  expect(low).toBeLessThanOrEqual(2);
  expect(high).toBeGreaterThanOrEqual(4);
  expect(high).toBeLessThan(5);
});
