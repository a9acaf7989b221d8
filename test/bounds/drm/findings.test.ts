import { describe, expect, test } from "vitest";
import { printedExponents } from "../../../src/bounds/drm/chain/printed-theorem.js";
import { computeBound as evaluateEntry } from "../../../src/bounds/engine/evaluate.js";
import { evaluateBound } from "../../../src/index.js";

// The expected values were computed separately, with mpmath or in exact rationals, or are worked out beside the test.
const outputs = (id, inputs, options = {}) => evaluateBound(`drm/${id}`, inputs, options).outputs;
const value = (id, inputs, name = "bound", options = {}) => Number(outputs(id, inputs, options)[name].value);
const forced = (id, inputs, name = "bound") => value(id, inputs, name, { lenient: true });

describe("exponents", () => {
  test.each([
    [1, 2, 343, 4392, 4476, 126.7, 88.7],
    [2, 3, 568, 21040, 21129, 121.1, 92.5],
    [10, 2, 24953, 3428818, 3429492, 769.0, 708.7],
  ])("d = %i, n = %i: C' = 1 is far below what the proof needs", (d, n, C1, em, eT, C3, eN) => {
    expect(value("theorem-1/exponents", { d, n, Cp: 1 }, "C1")).toBeCloseTo(C1, 0);
    expect(value("theorem-1/exponents", { d, n }, "C3")).toBeCloseTo(C3, 1);
    expect(value("theorem-1/exponents/needed", { d, n }, "em")).toBeCloseTo(em, 0);
    expect(value("theorem-1/exponents/needed", { d, n }, "eT")).toBeCloseTo(eT, 0);
    expect(value("theorem-1/exponents/needed", { d, n }, "eN")).toBeCloseTo(eN, 1);
  });

  test("the C' needed is greatest, 255.377, at d = 8 and n = 2", () => {
    // For a fixed d + n it grows with d, and between two jumps of the width it falls: so the peaks are at n = 2.
    const needed = (d, n) => value("theorem-1/exponents/needed", { d, n, mu: "1e-9" }, "CpNeeded");
    const peaks = [1, 2, 3, 4, 7, 8, 9, 16, 32, 64, 128, 256, 300].flatMap((d) => [2, 3].map((n) => needed(d, n)));
    expect(Math.max(...peaks)).toBe(needed(8, 2));
    expect(needed(8, 2)).toBeCloseTo(255.377, 3);

    let scanned = 0;
    for (let d = 1; d <= 300; d++) {
      for (let n = 2; n <= 300; n++) {
        const [S, nu, l] = [d + n, n - 1, Math.log2(d + n - 1)];
        const [W, L] = [2 ** (Math.ceil(l) + 1), Math.ceil(l) + 2];
        const ratio = (W * (W + 1) * L * (nu + 3 * d + 2 * S * (3 * L + 1)) + 7 * d + 2 * nu) / (S ** 3 * l ** 2);
        scanned = Math.max(scanned, ratio);
      }
    }
    expect(needed(8, 2)).toBeCloseTo(scanned, 6);
  });

  test.each([1, 8, 16, 100])("the default C' and C'' cover the proof at d = %i", (d) => {
    for (const beta of [0.1, 1e9]) {
      const stated = (name) => value("theorem-1/exponents", { d, n: 2, beta }, name);
      const needed = (name) => value("theorem-1/exponents/needed", { d, n: 2, beta }, name);
      expect(stated("C1")).toBeGreaterThan(needed("em"));
      expect(stated("C2")).toBeGreaterThan(needed("eT"));
      expect(stated("C3")).toBeGreaterThan(needed("eN") + 4);
    }
  });

  test("rational exponents and rates are exact fractions", () => {
    // nu = 19/10 and log2(d + n - 1) = 2, so the rate is 1.9/(46 * 5), which is 1/C3.
    expect(outputs("remark-6", { d: 2, n: 3 }).rate.exact).toBe("19/2300");
    expect(outputs("theorem-1/exponents", { d: 2, n: 3 }).C3.exact).toBe("2300/19");
    expect(outputs("remark-6", { d: 3, n: 3 }).minimax.exact).toBe("4/5");
    expect(outputs("remark-6", { d: 3, n: 3 }).rate.exact).toBeUndefined();
    expect(outputs("theorem-1/exponents/needed", { d: 1, n: 2 }).eN.exact).toBe("266/3");
  });

  test.each([
    [1, 2, 4, 3, 618, 810, 228],
    [2, 3, 8, 4, 720, 853.333, 153.333],
    [5, 4, 16, 5, 3121.2, 3294, 194.4],
    [10, 4, 32, 6, 15888.81, 16188.99, 333.78],
    [100, 4, 256, 9, 20125862.68, 20129086.35, 3473.267],
  ])("Theorem 1 with every constant 1, at d = %i, n = %i", (d, n, W, L, ...logarithms) => {
    const sizes = outputs("theorem-1", { d, n, eps: "0.1", mu: "1/2", Cp: 1, Cpp: 1 });
    expect([sizes.W.value, sizes.L.value]).toEqual([`${W}`, `${L}`]);
    for (const [index, name] of ["m", "T", "Ns"].entries()) {
      expect(Number(sizes[name].log10)).toBeCloseTo(logarithms[index], 2);
    }
  });
});

describe("the partition of unity", () => {
  test.each([
    [2, [3.9, 13.0, 34.5, 260.1, 3761.5]],
    [3, [5.5, 15.5, 39.1, 281.1, 3959.9]],
    [5, [7.2, 18.5, 44.7, 307.1, 4208.2]],
  ])("log10 of the threshold at n = %i", (n, expected) => {
    const logarithm = (mu) => Number(Number(outputs("proposition-4/threshold", { n, mu }).threshold.log10).toFixed(1));
    expect(["0.2", "0.1", "0.05", "0.01", "0.001"].map(logarithm)).toEqual(expected);
  });

  test("there is none for large mu", () => {
    expect(() => outputs("proposition-4/threshold", { n: 2, mu: "0.25" })).toThrow(/no threshold/);
  });

  test("before it, the error for f = 1 grows", () => {
    const slope = (N, mu) => value("proposition-4/boundary-slope", { N, mu }, "bound", { digits: 3 });
    expect([slope(10, "0.1"), slope(100, "0.1"), slope(1e5, "0.1")]).toEqual([1.65, 8.05, 144]);
    expect(slope("1e100", "0.01") / 1e88).toBeCloseTo(5.6, 1);
  });
});

describe("witnesses against printed forms", () => {
  test.each([
    [4, 3, 1, 30, 33],
    [8, 4, 2, 171, 177],
    [32, 6, 10, 4587, 4609],
  ])("equation 2 at W = %i, L = %i, d = %i", (W, L, d, printed, counted) => {
    expect(value("equation-2", { W, L, d }, "D")).toBe(printed);
    expect(value("equation-2/repaired", { W, L, d }, "D")).toBe(counted);
  });

  test("Lemma 6: the largest bias is 27, not 24", () => {
    const inputs = { d: 2, n: 3, N: 4, s: 2, eps: "0.001" };
    expect(value("lemma-6", inputs, "firstLayer")).toBe(24);
    expect(value("lemma-6/repaired", inputs, "firstLayer")).toBe(27);
    expect(() => outputs("lemma-6", { ...inputs, N: "1e9" })).toThrow(/largest bias/);
  });

  test("Lemma 7: one neuron in 16 dimensions moves at 3.96, not 2.83", () => {
    const inputs = { W: 1, L: 2, B: 1, d: 16 };
    const speed = Math.tanh(16 * 0.99 * 0.001) / (4 * 0.001);
    expect(speed).toBeCloseTo(3.96, 2);
    expect(() => outputs("lemma-7", inputs)).toThrow(/d <= 2 ?\* ?W - 1/);
    expect(forced("lemma-7", inputs)).toBeCloseTo(2.83, 2);
    expect(value("lemma-7/repaired", inputs)).toBeGreaterThan(speed);
  });

  test("Lemma 16: half a ball", () => {
    const inputs = { d: 1, B: 1, eps: 4 };
    expect(() => outputs("lemma-16", inputs)).toThrow(/drm\/lemma-16\/repaired/);
    expect([forced("lemma-16", inputs), value("lemma-16/repaired", inputs)]).toEqual([0.5, 1]);
  });

  test("Lemma 20: F = 512 x^2 + 2 (y - 1)^2 ends at 1.556073, not below 1", () => {
    const inputs = { U: 0, V: 4, K: 1024, T: 16, ystar: 1, distance: 1, diam: 0 };
    const reached = 2 * (127 / 128) ** 32;
    expect(reached).toBeCloseTo(1.556073, 6);
    expect(() => outputs("lemma-20", inputs)).toThrow(/T >= K ?\/ ?2/);
    expect([forced("lemma-20", inputs), forced("lemma-20", inputs, "lambda")]).toEqual([1, 1 / 512]);
    expect(value("lemma-20/repaired", inputs)).toBe(16 + 1 / 64);
  });

  test("Lemmas 21 and 23: three constant sub-networks give 27 and 7.94 however small M is", () => {
    const inputs = { d: 1, W: 1, L: 2, B: 1, M: "1e-6", m: 3 };
    for (const [id, attained] of Object.entries({ "lemma-21": 27, "lemma-23": 7.94 })) {
      expect(() => outputs(id, inputs)).toThrow(/M >= 1/);
      expect(forced(id, inputs)).toBeLessThan(attained);
      expect(value(`${id}/repaired`, inputs)).toBeGreaterThan(attained);
    }
  });

  test("Lemma 25: a chance of 2^60", () => {
    const inputs = { d: 1, W: 4, L: 3, B: 1, delta: 4, mbar: 1, R: 1, Q: 1 };
    expect(() => outputs("lemma-25", inputs)).toThrow(/delta <= 2 ?\* ?B/);
    expect(outputs("lemma-25", inputs, { lenient: true, digits: 20 }).probability.value).toBe(`${2n ** 60n}`);
    expect(value("lemma-25/repaired", inputs, "probability")).toBe(1);
  });
});

describe("extreme probabilities", () => {
  // With 100 weights, one draw hits with chance 1e-400.
  const inputs = { d: 1, W: 4, L: 5, B: 1, delta: "2e-4", mbar: 1, R: 1 };

  test("(1 - 1e-400)^(1e400) is 1/e", () => {
    const { p0, failure } = outputs("lemma-25", { ...inputs, Q: "1e400" });
    expect([p0.log10, failure.value].map(Number)).toEqual([-400, 0.367879441171]);
  });

  test("a single draw keeps its tiny chance", () => {
    expect(Number(outputs("lemma-25", { ...inputs, Q: 1 }).probability.log10)).toBe(-400);
  });

  test("far more draws than needed give certainty to every digit", () => {
    expect(value("lemma-25", { ...inputs, Q: "1e500" }, "probability")).toBe(1);
  });
});

test("the gates are centred at 0.658478948462 unless told otherwise", () => {
  const { inputs } = evaluateBound("drm/lemma-4", { eps: "0.01" });
  expect(inputs.find(({ name }) => name === "x0")).toMatchObject({
    origin: "default",
    value: { value: "0.658478948462" },
  });
});

test("the constants for the smallest network of Theorem 1", () => {
  const constants = outputs("constants", { d: 1, W: 4, L: 3 }, { digits: 8 });
  const values = ["C4", "C5", "C6", "C17", "C8"].map((name) => Number(constants[name].value));
  expect(values).toEqual([189101.94, 4180.0334, 43808, 3006.7566, 270608.1]);
});

test("the greatest fourth derivative of tanh is 4.085886, and the tree's gate constants 13 and 53 suffice", () => {
  const range = { eps: "0.01", B: "1.285" };
  const { derivation, outputs: sharp } = evaluateBound("drm/lemma-4/sharp", range, { explain: true });
  expect(Number(derivation.find(({ name }) => name === "M4").value.value)).toBeCloseTo(4.085886, 6);
  expect(Math.ceil(0.01 / Number(sharp.h.value) ** 2)).toBe(53);
  expect(Math.ceil(value("lemma-4", range, "C"))).toBe(13);
});

test("at d + n - 1 = 17 the stated exponent of m grows by 80.96 for each unit of beta", () => {
  const stated = (beta) => value("theorem-1/exponents", { d: 16, n: 2, beta }, "C1");
  expect(stated(101) - stated(100)).toBeCloseTo(80.96, 2);
});

test("the exponents of m and T rest on constants that the paper leaves open, and that of Ns does not", () => {
  const standing = (output) => evaluateEntry(printedExponents, { d: 2, n: 3 }, { outputs: [output] }).standing;
  expect(["C1", "C2", "C3"].map(standing)).toEqual(["unknown-constant", "unknown-constant", "printed"]);
});
