import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { defineTheorem, readTheorem } from "../../../src/bounds/theorems/file/read.js";
import { planTheorem } from "../../../src/bounds/theorems/plan-theorem.js";
import answers from "../../fixtures/theorems/answers.json" with { type: "json" };

const readFile = (path) => readTheorem(readFileSync(path, "utf8"), path);
const whole = { integer: true, atLeast: 1 };

describe.each(Object.entries(answers.files))("%s", (name, expected) => {
  const theorem = readFile(`test/fixtures/theorems/${name}`);

  test.each(expected.balance)("is balanced at eps = $eps", ({ eps, real, integer }) => {
    const plan = planTheorem(theorem, {}, { eps });
    expect(plan).toMatchObject({ optimality: "cheapest-found", met: true, standing: "supplied" });
    const found = { ...plan.sizes, cost: plan.cost };
    for (const [key, value] of Object.entries(integer ?? {})) expect(found[key].value).toBe(value);
    if (!integer) expect(Number(plan.cost.log10)).toBeCloseTo(Number(real.log10Cost), 10);
  });

  test("has the rates that were found by hand", () => {
    expect(planTheorem(theorem, {}, { eps: 0.1, rates: true }).rates).toEqual(expected.rates);
  });
});

describe("the examples", () => {
  test("a finite class needs ceil(log(2K/xi)/(2 eps^2)) samples", () => {
    const plan = planTheorem(readFile("examples/theorems/finite-class.yaml"), { K: 10 }, { eps: 0.01 });
    expect(Number(plan.sizes.N.value)).toBe(Math.ceil(Math.log(400) / 2e-4));
  });

  test("Monte Carlo with Euler steps is convex, and agrees with enumeration", () => {
    const theorem = readFile("examples/theorems/euler-monte-carlo.yaml");
    const plan = planTheorem(theorem, {}, { eps: "1e-4", rates: true });
    const costs = Array.from({ length: 400 }, (_, at) => at + 101).map(
      (n) => n * Math.ceil((1e4 * n * n) / (n * n - 1e4)),
    );
    expect(Number(plan.cost.value)).toBe(Math.min(...costs));
    expect(plan.optimality).toBe("convex");
    expect(plan.gap).toBeLessThan(1e-9);
    expect(plan.rates.cost).toEqual({ p: "3/2", q: "0" });
  });

  test("a size that is given stays, and a change is planned before and after", () => {
    const theorem = readFile("examples/theorems/euler-monte-carlo.yaml");
    expect(planTheorem(theorem, { n: 20 }, { eps: "1/200" }).sizes.N.value).toBe("400");
    expect(planTheorem(theorem, { n: 20, N: 399 }, { eps: "1/200" }).met).toBe(false);
    const changed = planTheorem(theorem, { n: 20 }, { eps: "1/200", set: "variance=V/N^2" });
    expect([changed.before.N.value, changed.sizes.N.value]).toEqual(["400", "20"]);
  });
});

describe("two whole sizes, against enumeration", () => {
  test.each([
    ["3/a + 7/b", "a*b", (a, b) => [3 / a + 7 / b, a * b]],
    ["max(2/sqrt(a), a/b^2)", "a + 3*b", (a, b) => [Math.max(2 / Math.sqrt(a), a / b ** 2), a + 3 * b]],
    ["2/a + a*log(b + 2)/b^1.5", "a^2*b", (a, b) => [2 / a + (a * Math.log(b + 2)) / b ** 1.5, a * a * b]],
    ["5*exp(-a/3) + a/b", "a*b", (a, b) => [5 * Math.exp(-a / 3) + a / b, a * b]],
    [
      "30/factorial(a) + binomial(a + 2, 2)/b",
      "b + a",
      (a, b) => [30 / factorial(a) + ((a + 2) * (a + 1)) / 2 / b, a + b],
    ],
  ])("%s at the cost %s", (error, cost, inFloats) => {
    const eps = 0.2137;
    let least = Infinity;
    for (let a = 1; a <= 150; a++) {
      for (let b = 1; b <= 600; b++) {
        const [errorHere, costHere] = inFloats(a, b);
        if (errorHere <= eps) least = Math.min(least, costHere);
      }
    }
    const plan = planTheorem(defineTheorem({ sizes: { a: whole, b: whole }, error, cost }), {}, { eps });
    expect(Number(plan.cost.value)).toBe(least);
  });
});

function factorial(n) {
  return n === 0 ? 1 : n * factorial(n - 1);
}

describe("verification", () => {
  const plan = (data, eps) => planTheorem(defineTheorem(data, "t.yaml"), {}, { eps });

  test("sees what float64 cannot", () => {
    expect(plan({ sizes: { N: whole }, error: "1/N" }, "0.01").sizes.N.value).toBe("100");
    expect(plan({ sizes: { N: whole }, error: "1/N + 1e-40" }, "0.01").sizes.N.value).toBe("101");
  });

  test("finds sizes where the admissible ones have no interior", () => {
    const small = { ...whole, atMost: 4 };
    expect(plan({ sizes: { n: small, N: small }, error: "1/n + 1/N" }, "0.5").cost.value).toBe("16");
    const tied = { sizes: { n: whole, N: whole }, assumes: ["2*N <= n <= 2*N"], error: "1/n + 1/N" };
    expect(plan(tied, "0.01").sizes.N.value).toBe("150");
  });

  test.each(["0.01", "1e-500"])("closes the gap when the first trial is the optimum, at eps = %s", (eps) => {
    expect(plan({ sizes: { N: whole }, error: "1/sqrt(N)" }, eps).gap).toBeLessThan(1e-9);
  });

  test("keeps to the assumptions and to open ranges", () => {
    const sizes = { N: whole, M: whole };
    expect(plan({ sizes, assumes: ["M > N^2"], error: "1/N" }, "0.1").sizes.M.value).toBe("101");
    expect(plan({ sizes: { h: { above: 0, below: "1/4" } }, error: "h", cost: "1/h" }, 1).sizes.h.value).toBe(
      "0.249999999999",
    );
  });

  test.each([
    [{ sizes: { N: whole, M: whole }, error: "1/N" }, /t.yaml: sizes.M: the error does not depend on it/],
    [{ sizes: { N: whole }, error: "0.2 + 1/N" }, /eps: 0.1 is out of reach of t.yaml/],
    [{ sizes: { N: { ...whole, atMost: 9 } }, error: "1/N" }, /out of reach/],
    [{ sizes: { h: { above: 0 } }, error: "h" }, /cost has no least value/],
    [{ sizes: { h: { below: 0 } }, error: "h" }, /sizes.h has no positive value/],
    [{ sizes: { N: whole } }, /nothing to plan/],
    [
      { sizes: { N: whole }, steps: { s: { start: 1, next: "s/2", times: "N" } }, error: "s" },
      /cannot be balanced: s is/,
    ],
  ])("%j is refused", (data, message) => {
    expect(() => plan(data, "0.1")).toThrow(message);
  });
});
