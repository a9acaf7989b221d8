import { expect, test } from "vitest";
import { withConjugateForm } from "../../../src/certify/h1/conjugate-form.js";
import { formulaFunction } from "../../../src/certify/h1/functions/formula-function.js";
import { checkProblem } from "../../../src/index.js";

function boundsOf(h, side) {
  const problem = checkProblem({ domain: { box: [side] }, h, dirichlet: 0 });
  return withConjugateForm(problem.h, (form) => formulaFunction(form, 1)).onCell([side]);
}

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

test("the quotient is not used where its divisor is 0", () => {
  // The formula is -2 x here, and the quotient is 0 / 0.
  const [low, high] = boundsOf("sqrt(x^2 + 0) - x", [-2, -1]).range();
  expect(low).toBeLessThanOrEqual(2);
  expect(high).toBeGreaterThanOrEqual(4);
  expect(high).toBeLessThan(5);
});
