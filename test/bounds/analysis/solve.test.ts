import { describe, expect, test } from "vitest";
import { evaluateBound } from "../../../src/bounds/catalogue/catalogue.js";
import { plan } from "../../../src/bounds/plans/plan.js";
import { solveBound } from "../../../src/bounds/theorems/explore-bound.js";
import { defineTheorem } from "../../../src/bounds/theorems/file/read.js";

const whole = { integer: true, atLeast: 1 };
const solve = (x, y, target, options = {}) =>
  solveBound(defineTheorem({ inputs: { x }, steps: { y } }), {}, { solve: "x", target, ...options });

describe("solving for an input", () => {
  test.each([
    [whole, "1/x", "0.01", "100"],
    [whole, "1/x + 1e-40", "0.01", "101"],
    [{ above: 0 }, "1/x^2", "1/2", "1.41421356238"],
    [{ above: 0 }, "1/x", "1e-5000", "1e+5000"],
    [{}, "x^2", "4", "-2"],
    [{ atLeast: 0 }, "x", "1", "0"],
    // The values that work form a narrow window, which no first probe hits.
    [whole, "abs(x - 123456789)", "2", "123456787"],
    // A lower window lies beyond the one that the bisection meets.
    [whole, "min(abs(x - 77), 1e9/x)", "1/2", "77"],
    [whole, "1/factorial(x)", "1e-10", "14"],
  ])("%j with %s <= %s", (x, y, target, expected) => {
    expect(solve(x, y, target).solution.value).toBe(expected);
  });

  test("says whether smaller values are ruled out", () => {
    expect(solve({ ...whole, atLeast: 3 }, "log(x)/x", "1e-6").solved.isProvedExtreme).toBe(true);
    expect(solve({ above: 0 }, "1/x + 1e30*(x/3 - x/3 + (x + 1) - x - 1)", "1/2").solved.isProvedExtreme).toBe(false);
  });

  test("has every digit that is asked for", () => {
    expect(solve(whole, "1/x", "3e-30", { digits: 40 }).solution.value).toBe(`${"3".repeat(29)}4`);
    const { solution, solved } = solve({ above: 0 }, "1/x", 3, { digits: 100 });
    expect([solution.value, solved.isProvedExtreme]).toEqual([`0.${"3".repeat(99)}4`, true]);
    expect(() => solve(whole, "1/x", 3, { digits: 101 })).toThrow(/digits may be at most 100/);
  });

  test("finds the greatest value on request", () => {
    expect(solve({ above: 0 }, "x^2", 2, { greatest: true }).solution.value).toBe("1.41421356237");
  });

  test("inverts a bound of the catalogue", () => {
    const inputs = { d: 2, W: 8, L: 4, B: 2, M: 10, xi: 0.05 };
    const { solution } = solveBound("drm/theorem-5", inputs, { solve: "Ns", target: 0.01, digits: 6 });
    const boundAt = (Ns) => Number(evaluateBound("drm/theorem-5", { ...inputs, Ns }).outputs.bound.value);
    expect(boundAt(solution.value)).toBeLessThanOrEqual(0.01);
    expect(boundAt(solution.value * (1 - 1e-5))).toBeGreaterThan(0.01);
  });

  test("agrees with the plan for a budget", () => {
    const options = { solve: "eps", output: "m", target: "1e4000", digits: 4 };
    const { solution } = solveBound("drm/theorem-1/sharp", { d: 1, n: 2 }, options);
    expect(solution).toEqual(
      plan({ dim: 1, smoothness: 2, mode: "sharp", maxSubnetworks: "1e4000", digits: 4 }).plans.sharp.eps,
    );
  });

  test.each([
    [whole, "1 + 1/x", /target is out of reach: no x in its range gives y <= 1/],
    [{ above: 0 }, "x", /x has no least value/],
    [whole, "2", /y does not depend on x/],
  ])("%j with %s is refused", (x, y, message) => {
    expect(() => solve(x, y, 1)).toThrow(message);
  });
});
