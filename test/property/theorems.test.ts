// Random theorems against enumeration in float64, with targets that no value comes near by rounding.
import fc from "fast-check";
import { expect, test } from "vitest";
import { solveBound } from "../../src/bounds/theorems/explore-bound.js";
import { defineTheorem } from "../../src/bounds/theorems/file/read.js";
import { planTheorem } from "../../src/bounds/theorems/plan-theorem.js";

const settings = { numRuns: import.meta.env.MODE === "slow" ? 150 : 6 };
const LAST = 150;
const range = { integer: true, atLeast: 1, atMost: LAST };
const counts = Array.from({ length: LAST }, (_, at) => at + 1);
const small = fc.integer({ min: 1, max: 9 });
const power = fc.constantFrom(0.5, 1, 1.5, 2);

test("a convex plan has the least cost of all", () => {
  const property = fc.property(small, small, small, power, power, power, (u, v, w, p, q, r) => {
    const eps = 0.9137;
    const costsAt = (a) =>
      counts.flatMap((b) => (u / a ** p + (v * a ** 0.25) / b ** q <= eps ? a ** r * b + w * a : []));
    const least = Math.min(...counts.map((a) => Math.min(...costsAt(a))));
    const data = {
      sizes: { a: range, b: range },
      error: `${u}/a^${p} + ${v}*a^0.25/b^${q}`,
      cost: `a^${r}*b + ${w}*a`,
    };
    const plan = () => planTheorem(defineTheorem(data), {}, { eps });
    if (least === Infinity) return void expect(plan).toThrow(/out of reach/);
    const { cost, optimality } = plan();
    expect(optimality).toBe("convex");
    expect(cost.value / least).toBeCloseTo(1, 9);
  });
  fc.assert(property, settings);
});

const shapes = [
  (c) => [`sin(x/${c}) + 1`, (x) => Math.sin(x / c) + 1],
  (c) => [`(x - ${9 * c})^2/x`, (x) => (x - 9 * c) ** 2 / x],
  (c) => [`ceil(${c}*log(x + 1))*7/x`, (x) => (Math.ceil(c * Math.log(x + 1)) * 7) / x],
  (c) => [`binomial(x + ${c}, 2)/x^2.5*9`, (x) => ((((x + c) * (x + c - 1)) / 2) * 9) / x ** 2.5],
  (c) => [`sqrt(x - ${10 * c})`, (x) => Math.sqrt(x - 10 * c)],
  (c) => [`1/abs(x - ${c})`, (x) => 1 / Math.abs(x - c)],
  (c) => [`(-1)^x*${c}/x + 1`, (x) => ((-1) ** x * c) / x + 1],
];

test("a solution that is said to be the least is so, whatever the shape", () => {
  const property = fc.property(fc.constantFrom(...shapes), small, small, (shape, c, tenths) => {
    const [y, inFloats] = shape(c);
    const target = tenths / 10 + 0.013719;
    const least = counts.find((x) => inFloats(x) <= target);
    const solve = () => solveBound(defineTheorem({ inputs: { x: range }, steps: { y } }), {}, { solve: "x", target });
    if (least === undefined) expect(solve).toThrow(/out of reach/);
    else expect(solve().solution.value).toBe(String(least));
  });
  fc.assert(property, { ...settings, numRuns: 3 * settings.numRuns });
});
