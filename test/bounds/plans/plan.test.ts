import { describe, expect, test } from "vitest";
import { explicitConstants } from "../../../src/bounds/drm/chain/constants.js";
import { operationCounts } from "../../../src/bounds/drm/chain/operations.js";
import { boundQuantities } from "../../../src/bounds/engine/evaluate.js";
import { InputError, plan } from "../../../src/index.js";

const line = { dim: 1, smoothness: 2 };
const rounded = (text, digits) => Number(Number(text).toPrecision(digits));

describe("the explicit chain, against an independent mpmath implementation", () => {
  const X = { normBound: 3, volume: 0.25, surface: 5, dataBound: 4, coercivity: 0.5, failure: 0.01, beta: 2 };
  const logarithms = ["zeta", "B", "delta", "R", "m", "T", "lambda", "Ns"];
  // biome-ignore format: a table
  test.each([
    ["repaired", "sup", 1, 2, 0.1, {}, 967, [3.4629966, 20.946996, -201.45035, 404.9007, 13974.835, 14240.146, -14240.146, 283.14068]],
    ["sharp", "sup", 1, 2, 0.1, {}, 57, [2.2405492, 7.9190544, -65.492399, 132.9848, 2570.0581, 2493.2551, -2619.9806, 119.44147]],
    ["repaired", "H", 1, 2, 0.1, {}, 1642, [3.692891, 21.931069, -210.76679, 423.53359, 14621.16, 14898.74, -14898.74, 295.88708]],
    ["sharp", "H", 1, 2, 0.1, {}, 200, [2.7813963, 9.0032475, -74.163444, 150.32689, 2909.9163, 2823.3581, -2966.3441, 134.66709]],
    ["repaired", "sup", 1, 4, 0.0601, {}, 3, [1.4036923, 12.579454, -164.04963, 330.54152, 51454.142, 51671.359, -51671.359, 231.82493]],
    ["sharp", "sup", 1, 5, 100, {}, 1, [1.146128, 4.6454073, -75.495496, 146.99099, 69732.799, 69642.966, -69788.886, 122.93695]],
    ["repaired", "H", 2, 3, 0.01, X, 514, [7.0155219, 29.947859, -384.58858, 777.17716, 120649.41, 121156.22, -121156.22, 534.15875]],
    ["sharp", "H", 2, 3, 0.01, X, 198, [6.1909504, 13.448764, -157.83797, 323.67594, 30702.969, 30507.462, -30815.676, 264.54523]],
    ["sharp", "sup", 3, 3, 0.01, X, 63, [7.2936012, 14.420701, -219.34638, 446.69276, 210415.23, 210139.92, -210568.94, 351.83634]],
    ["repaired", "H", 10, 2, 0.1, {}, 995938126, [91.304543, 212.16041, -4026.9305, 8055.8611, 26873009, 26878317, -26878317, 5505.9652]],
    // E(73) equals the tolerance exactly.
    ["sharp", "sup", 1, 2, 0.06, {}, 73, [2.346353, 8.2426768, -68.191211, 138.82612, 2675.7641, 2595.495, -2727.6284, 124.20801]],
  ])("%s, %s, d = %d, n = %d, eps = %d", (mode, norm, dim, smoothness, eps, more, grid, expected) => {
    const sizes = plan({ mode, norm, dim, smoothness, eps, ...more }).plans[mode];
    expect(sizes.N.value).toBe(String(grid));
    expect(logarithms.map((name) => rounded(sizes[name].log10, 8))).toEqual(expected);
    expect(sizes.standing).toBe("derived");
  });

  test("constants", () => {
    const outputs = ["D", "C4", "C5", "C6", "C17", "C8"];
    const constants = boundQuantities(explicitConstants, { d: 1, W: 4, L: 3 }, { digits: 8, outputs });
    expect(outputs.map((name) => Number(constants[name].value))).toEqual([
      33, 189101.94, 4180.0334, 43808, 3006.7566, 270608.1,
    ]);
  });
});

describe("Theorem 1 as printed", () => {
  const ones = { mode: "printed", mu: "1/2", eps: 0.1, cPrime: 1, cDoublePrime: 1 };

  // From mpmath, to three decimals (two in the last row).
  test.each([
    [1, 2, 4, 3, [618, 810, 228]],
    [2, 3, 8, 4, [720, 853.333, 153.333]],
    [5, 4, 16, 5, [3121.2, 3294, 194.4]],
    [10, 4, 32, 6, [15888.81, 16188.99, 333.78]],
    [100, 4, 256, 9, [20125862.68, 20129086.35, 3473.267]],
  ])("d = %d, n = %d", (dim, smoothness, width, depth, expected) => {
    const { W, L, m, T, Ns } = plan({ ...ones, dim, smoothness }).plans.printed;
    expect([Number(W.value), Number(L.value)]).toEqual([width, depth]);
    expect([m, T, Ns].map(({ log10 }) => Number(Number(log10).toFixed(Number(log10) > 1e7 ? 2 : 3)))).toEqual(expected);
  });

  test("a ceiling adds nothing to an exact power of ten", () => {
    const { m, T, Ns, inputs, standing } = plan({ ...ones, ...line, digits: 1000 }).plans.printed;
    expect([m, T, Ns].map(({ value }) => value)).toEqual([618n, 810n, 228n].map((power) => String(10n ** power)));
    expect([standing, inputs.find(({ name }) => name === "C").origin]).toEqual(["unknown-constant", "assumed"]);
  });

  test("the integer logarithm is exact at a power of two", () => {
    const shapes = [127, 128].map((dim) => plan({ mode: "printed", dim, smoothness: 2, eps: 0.1 }).plans.printed);
    expect(shapes.map(({ W, L }) => `${W.value} ${L.value}`)).toEqual(["256 9", "512 10"]);
  });

  test("is left out for eps of 1 or more, unless it was asked for", () => {
    const { plans, omitted } = plan({ ...line, eps: 1 });
    expect([Object.keys(plans), Object.keys(omitted), plans.sharp.vacuous]).toEqual([
      ["repaired", "sharp", "runnable"],
      ["printed"],
      true,
    ]);
    expect(() => plan({ ...line, eps: 1, mode: "printed" })).toThrow(/eps must lie between 0 and 1/);
  });
});

test("operations follow Appendix D", () => {
  // At W = 4, L = 3, m = 5: outer = 2*5*4*9*2 + 6*5*4 - 4 = 836 and inner = 2*36 + 2*92 = 256.
  const { operations } = boundQuantities(operationCounts, { W: 4, L: 3, m: 5, Ns: 10, T: 7 });
  expect(operations.value).toBe(String(7 * 10 * (836 + 5 * 256)));
});

test("a plan says what eps means, what dominates and whether it could run", () => {
  const { sharp, printed } = plan({ ...line, eps: 0.01, eta: 3 }).plans;
  expect([sharp.h1Error.value, sharp.eta.value, sharp.dominantFactor, sharp.vacuous]).toEqual(["0.1", "3", "Q", false]);
  expect(sharp.verdict).toMatch(/could never be run/);
  expect(printed.unusedFlags).toEqual(["eta"]);
  expect(plan({ ...line, eps: 0.9999, mode: "printed" }).plans.printed.verdict).toMatch(/one computer, if the unknown/);
});

describe("extremes", () => {
  test("d and n reach 1,000", () => {
    const { plans } = plan({ dim: 1000, smoothness: 1000, eps: 0.01 });
    expect(Object.values(plans).map(({ W, L }) => `${W.value} ${L.value}`)).toEqual(Array(3).fill("4096 13"));
  });

  test("a refused precision spoils no later call, and many digits extend few", () => {
    const options = { ...line, eps: "1e-400", mode: "repaired" };
    const before = plan(options).plans.repaired.m.log10;
    expect(() => plan({ ...options, digits: 2500 })).toThrow(/digits must be a whole number from 1 to 1000/);
    const { m, N } = plan({ ...options, digits: 500 }).plans.repaired;
    expect(N.value).toMatch(/^\d{405}$/);
    expect(m.log10.slice(0, 16)).toBe(before.slice(0, 16));
    expect(plan(options).plans.repaired.m.log10).toBe(before);
  });

  test("sizes past the largest number are refused by name", () => {
    expect(() => plan({ dim: 10000, smoothness: 2, eps: 0.01 })).toThrow(/sizes pass 10\^\(9e15\)/);
    expect(() => plan({ dim: 2000, smoothness: 2, maxSubnetworks: "1e3000" })).toThrow(/mode repaired: its sizes pass/);
  });
});

describe("budgets", () => {
  test("an exact budget buys its eps", () => {
    const { plans } = plan({ ...line, mode: "printed", mu: "1/2", cPrime: 1, maxSubnetworks: "1e618" });
    expect(plans.printed.eps.value).toBe("0.1");
  });

  test("a budget with a nine-digit exponent is used up", () => {
    const { m } = plan({ ...line, mode: "sharp", maxSubnetworks: "1e100000000" }).plans.sharp;
    expect(1e8 - Number(m.log10)).toBeGreaterThanOrEqual(0);
    expect(1e8 - Number(m.log10)).toBeLessThan(1e-6);
  });

  test("only the size that is short is named, and the printed theorem is no guarantee", () => {
    const { met, plans, noGuarantee } = plan({ ...line, maxSubnetworks: "1e100000", maxSamples: "100" });
    expect([met, Object.keys(plans)]).toEqual([false, ["printed"]]);
    expect(noGuarantee.sharp.short.map(({ size }) => size)).toEqual(["Ns"]);
  });

  test("a smoother solution gets the best of the lower orders, and never a worse guarantee", () => {
    const budget = { dim: 2, mode: "sharp", maxSubnetworks: "1e30000" };
    const [third, fourth, ninth] = [3, 4, 9].map((smoothness) => plan({ ...budget, smoothness }).plans.sharp);
    expect(Number(plan({ dim: 2, smoothness: 4, mode: "sharp", eps: 0.9 }).plans.sharp.m.log10)).toBeGreaterThan(30000);
    expect([fourth, ninth]).toEqual([third, third]);
    expect(third.smoothness).toBe(3);
  });

  test("a shortfall is that of the order which comes nearest", () => {
    const needed = (smoothness) => plan({ dim: 2, smoothness, mode: "sharp", maxSubnetworks: 10 }).noGuarantee.sharp;
    expect(needed(7)).toEqual(needed(3));
  });

  test("with eps, a lower order that needs less is named with its own sizes", () => {
    const at = (smoothness) => plan({ dim: 2, smoothness, mode: "sharp", eps: 0.01 }).plans.sharp;
    const { m, T, Ns, operations, lowerOrder } = at(3);
    expect(lowerOrder).toBeUndefined();
    expect(at(5).lowerOrder).toEqual({ smoothness: 3, m, T, Ns, operations });
  });

  test("an eps that the zero function meets is no guarantee", () => {
    const { m } = plan({ ...line, mode: "sharp", eps: 2 }).plans.sharp;
    expect(plan({ ...line, mode: "sharp", maxSubnetworks: m.value }).met).toBe(false);
  });
});

test.each([
  [{ dim: 0 }, /dim must be a whole number from 1 to 10000, got 0/],
  [{ dim: 2.5 }, /dim .* got 2.5/],
  [{ dim: "1e400" }, /dim .* got 1e400/],
  [{ dim: undefined }, /dim is required/],
  [{ smoothness: 1 }, /smoothness must be a whole number from 2/],
  [{ eps: 0 }, /eps must be positive, got 0/],
  [{ eps: "0,1" }, /eps .* no commas/],
  [{ eps: undefined }, /expected eps, or else budgets .* got neither/],
  [{ maxSteps: 10 }, /got both/],
  [{ eps: undefined, maxSteps: 0 }, /maxSteps must be at least 1/],
  [{ mu: 1, mode: "sharp" }, /mu must lie between 0 and n - 1 = 1/],
  [{ coercivity: 2 }, /coercivity .* at most B0 = 1/],
  [{ dataBound: 0.5 }, /coercivity .* got 1 \(its default\)/],
  [{ volume: 2 }, /volume .* unit cube/],
  [{ failure: 1 }, /failure must lie between 0 and 1/],
  [{ mode: "shrap" }, /Did you mean sharp/],
  [{ norm: "L2" }, /norm "L2" is unknown/],
  [{ normbound: 2 }, /Did you mean normBound/],
])("refuses %o", (fault, cause) => {
  const attempt = () => plan({ ...line, eps: 0.1, ...fault });
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(cause);
});
