import { afterEach, expect, test, vi } from "vitest";
import { checkProblem } from "../../../../src/index.js";
import { Estimator } from "../../../../src/workflows/solve/sampled/estimator.js";

afterEach(() => vi.restoreAllMocks());

/** The distance of the constant 1 from 0 on the unit cube, on a clock that moves by a second for each rule. */
function distanceWithin(seconds) {
  let rules = 0;
  vi.spyOn(performance, "now").mockImplementation(() => 1000 * rules);
  const estimator = new Estimator(checkProblem({ domain: { cube: 4 }, w: 1, h: 1, neumann: 0 }), 1);
  estimator.setDeadline(1000 * seconds);
  const one = (points) => {
    rules++;
    return { value: new Float64Array(points.length / 4).fill(1), gradient: new Float64Array(points.length) };
  };
  const bracket = estimator.distance(one, [{ smooth: true, noise: 0, slope: 0, size: 2048 }]);
  return { ...bracket, rules };
}

test("a quadrature that has time is reliable", () => {
  expect(distanceWithin(100)).toMatchObject({ rules: 8, whyUnreliable: undefined });
});

test("a quadrature stops at the deadline, and says that it was not checked", () => {
  const { rules, upper, lower, whyUnreliable } = distanceWithin(1.5);
  expect(rules).toBe(3);
  expect(lower).toBe(0);
  expect(upper).toBeCloseTo(1, 10);
  expect(whyUnreliable).toMatch(/time ran out/);
});
