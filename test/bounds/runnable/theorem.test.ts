import { expect, test } from "vitest";
import { float64 } from "../../../src/arithmetic/float64.js";
import { boundQuantities, boundValues } from "../../../src/bounds/engine/evaluate.js";
import { degree } from "../../../src/bounds/runnable/polynomial-error.js";
import { runnableTheorem } from "../../../src/bounds/runnable/theorem.js";
import { plan, table } from "../../../src/index.js";
import cases from "../../fixtures/runnable-bounds.json" with { type: "json" };
import { testAgainstMpmath } from "../../support/independent-values.js";
import { sizeTable } from "../../support/runnable.mjs";

testAgainstMpmath("runnable", cases);

const runnable = (options) => plan({ mode: "runnable", ...options }).plans.runnable;
const atAnyDegree = { ...runnableTheorem, inputs: { ...runnableTheorem.inputs, p: degree } };

test.each(sizeTable)(
  "sizes at d = $dim, n = $smoothness, eps = $eps",
  ({ dim, smoothness, eps, largest: _, ...expected }) => {
    for (const n of smoothness === 4 ? [4, 5] : [smoothness]) {
      const sizes = runnable({ dim, smoothness: n, eps, dataBound: 2 });
      expect(Object.fromEntries(Object.keys(expected).map((name) => [name, Number(sizes[name].value)]))).toEqual(
        expected,
      );
    }
  },
);

test("the steps behind one row agree with the same independent implementation", () => {
  const expected = {
    E: "0.03521169",
    V: "107.82990",
    Q: "7554.8251",
    M: "482",
    zeta: "8",
    beta: "5.974132e-8",
    J: "90",
  };
  for (const [name, value] of Object.entries(expected)) {
    const digits = value.replace(/^0\.0|\.|e.*/g, "").length;
    expect(
      boundQuantities(runnableTheorem, { d: 2, n: 3, eps: 0.01, B0: 2 }, { digits, outputs: [name] })[name].value,
    ).toBe(value);
  }
});

test.each([
  [1, 9000],
  [2, 64],
  [2, 300],
  [3, 16],
  [3, 40],
])("past 4,096 terms the sums are bounded from above: d = %d, p = %d", (d, p) => {
  const sum = (axes, term, square = 0) =>
    axes === 0
      ? term(Math.sqrt(1 + Math.PI ** 2 * square))
      : Array.from({ length: p + 1 }, (_, k) => sum(axes - 1, term, square + k * k)).reduce((a, b) => a + b);
  const { S0, S1 } = boundValues(atAnyDegree, float64, { d, n: 3, eps: 1, p }, ["S0", "S1"]);
  for (const ratio of [S0 / sum(d, (t) => t ** -2), S1 / sum(d - 1, (t) => 1 / (t * Math.tanh(t)))]) {
    expect(ratio).toBeGreaterThan(1 - 1e-14);
    expect(ratio).toBeLessThan(3);
  }
});

test("a tiny eps gives the rate p ~ eps^(-1/(2n - 2)), far past float64", () => {
  const exponent = (smoothness, eps) => Number(runnable({ dim: 2, smoothness, eps }).p.log10);
  expect(exponent(2, "1e-4000") - exponent(2, "1e-2000")).toBeCloseTo(1000, 2);
  expect(exponent(11, "1e-4000") - exponent(11, "1e-2000")).toBeCloseTo(100, 2);
});

test("scaling F and the error alike changes no size, even out of float64's range", () => {
  const sizes = (normBound, eps) => {
    const { p, Ns, T } = runnable({ dim: 2, smoothness: 30, normBound, eps });
    return [p, Ns, T];
  };
  expect(sizes("1e-400", "1e-830")).toEqual(sizes(1, "1e-30"));
  expect(sizes("1e400", "1e770")).toEqual(sizes(1, "1e-30"));
});

test.each([
  [{ dim: 4, smoothness: 5 }, /d <= 3, got dim: 4/],
  [{ dim: 3, smoothness: 2 }, /n >= d, got smoothness: 2/],
  [{ dim: 2, smoothness: 2, volume: 0.5 }, /unit cube, .* volume: 0.5/],
  [{ dim: 2, smoothness: 2, surface: 3 }, /unit cube, .* surface: 3/],
])("at %o it is left out by name, and refused if asked for", (options, condition) => {
  const { plans, omitted } = plan({ ...options, eps: 0.1 });
  expect(Object.keys(plans)).toEqual(["printed", "repaired", "sharp"]);
  expect(omitted.runnable).toMatch(condition);
  expect(() => runnable({ ...options, eps: 0.1 })).toThrow(condition);
});

test("a budget of samples buys the eps whose row has that many", () => {
  const { met, plans } = plan({ dim: 2, smoothness: 3, dataBound: 2, maxSamples: 273276, digits: 6 });
  expect([met, plans.runnable.eps.value, plans.runnable.Ns.value]).toEqual([true, "0.01", "273276"]);
  expect(plans.runnable.notes[0]).toMatch(/our theorem, not the paper's/);
});

test("the table has its columns, with a width of its own, only where it applies", async () => {
  const { rows } = await table("drm/theorem-1", { dim: "2,5", smoothness: 3, eps: 0.01, dataBound: 2 });
  expect(rows.map((row) => [row.W.value, row.runnable_W?.value, row.runnable_T?.value])).toEqual([
    ["8", "362", "21070"],
    ["16", undefined, undefined],
  ]);
  const { columns } = await table("drm/theorem-1", { dim: 5, smoothness: 3, eps: 0.01 });
  expect(columns.filter(({ mode }) => mode === "runnable")).toEqual([]);
});
