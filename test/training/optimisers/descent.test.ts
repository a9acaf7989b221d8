import { expect, test } from "vitest";
import { adamDescent } from "../../../src/training/optimisers/adam-descent.js";
import { quadraticDescent } from "../../../src/training/optimisers/quadratic-descent.js";

/** c1^2 + c2^2/2 - 2 c1 - 3 c2, which is least at (1, 3). */
const quadratic = { matrix: Float64Array.of(2, 0, 0, 1), vector: Float64Array.of(2, 3), constant: 0 };

test("descent on a quadratic shrinks each error by 1 - step size * eigenvalue", () => {
  const descent = quadraticDescent(quadratic, { stepSize: 0.25 });
  const seen = [];
  expect(descent.run(3, () => seen.push(descent.progress.step))).toBe(true);
  expect(seen).toEqual([1, 2, 3]);
  expect([...descent.current.point]).toEqual([1 - 0.5 ** 3, 3 * (1 - 0.75 ** 3)]);
  // The count is of all steps, and not of further ones.
  descent.run(4);
  expect(descent.progress.step).toBe(4);
});

test("within an l1 ball it ends at the constrained minimiser", () => {
  // On c1 + c2 = 2.5 the two slopes are equal where 2 c1 - 2 = c2 - 3.
  const descent = quadraticDescent(quadratic, { stepSize: 0.25, zeta: 2.5 });
  descent.run(200);
  expect(descent.current.point[0]).toBeCloseTo(0.5, 12);
  expect(descent.current.point[1]).toBeCloseTo(2, 12);
});

test("a run that diverges says so, and keeps its last finite iterate", () => {
  const descent = quadraticDescent(quadratic, { stepSize: 1e30 });
  expect(descent.run(100)).toBe(false);
  expect(descent.progress.step).toBeLessThan(100);
  expect([descent.loss, ...descent.current.point].every(Number.isFinite)).toBe(true);
});

test("on a constant slope, each step of Adam is as long as the scheduled step size", () => {
  const objective = (point, gradient) => {
    gradient[0] = 7;
    return 7 * point[0];
  };
  const rules = { objective, centre: new Float64Array(0), stepSize: 1, epsilon: 0, schedule: "inverse", decaySteps: 2 };
  const descent = adamDescent(rules, Float64Array.of(0));
  descent.run(3);
  expect(descent.current.point[0]).toBeCloseTo(-(1 + 2 / 3 + 1 / 2), 10);
});
