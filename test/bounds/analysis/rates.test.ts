import { describe, expect, test } from "vitest";
import { explorePlan } from "../../../src/bounds/plans/explore.js";
import { plan } from "../../../src/bounds/plans/plan.js";
import { defineTheorem } from "../../../src/bounds/theorems/file/read.js";
import { planTheorem } from "../../../src/bounds/theorems/plan-theorem.js";
import answers from "../../fixtures/theorems/answers.json" with { type: "json" };

const ratesOf = (data) => planTheorem(defineTheorem(data), {}, { eps: "0.001", rates: true }).rates;
const asFloat = (fraction) => fraction.split("/").reduce((a, b) => a / b) * 1;

describe("our own plans", () => {
  test.each(answers.sharpChain)("sharp $size at d = $d, n = $n in $norm", ({ d, n, norm, beta, size, p, q }) => {
    const { plans } = explorePlan({ dim: d, smoothness: n, norm, beta, eps: 0.01, mode: "sharp", rates: true });
    expect(plans.sharp.rates[size]).toEqual({ p, q });
  });

  test("the repaired rates, which pass through a search, are the slopes of the plans", () => {
    const setting = { dim: 1, smoothness: 2, mode: "repaired" };
    const { rates } = explorePlan({ ...setting, eps: 0.01, rates: true }).plans.repaired;
    const [near, far] = ["1e-100000", "1e-200000"].map((eps) => plan({ ...setting, eps, digits: 16 }).plans.repaired);
    for (const size of ["m", "T", "Ns"]) {
      const rise = far[size].log10 - near[size].log10;
      const logPower = (rise - 1e5 * asFloat(rates[size].p)) / Math.log10(2);
      expect(logPower / asFloat(rates[size].q)).toBeCloseTo(1, 3);
    }
  });

  test("an irrational exponent is marked as rounded, and a step that defeats the analysis is named", () => {
    const { printed, runnable } = explorePlan({ dim: 1, smoothness: 3, eps: 0.01, rates: true }).plans;
    expect(printed.rates.m).toEqual({ p: printed.C1.value, q: "0", rounded: true });
    expect(runnable.rates.m.unknown).toMatch(/^\w+ is a search/);
  });
});

describe("prescribed sizes", () => {
  const rateOf = (formula) => ratesOf({ inputs: { eps: { above: 0 } }, steps: { size: formula } }).size;

  test.each([
    ["ceil(3/eps^2*log(5/eps)) + 1/eps", { p: "2", q: "1" }],
    ["min(1/eps, log(1/eps)^7)", { p: "0", q: "7" }],
    ["log(log(1/eps))/sqrt(eps)", { p: "1/2", q: "0", r: "1" }],
    ["ceil(eps)", { p: "0", q: "0" }],
    ["floor(eps)", { zero: true }],
    ["2^(3*log2(1/eps))", { p: "3", q: "0" }],
    ["(1/eps + 1) - 1/eps + 1/eps^2", { p: "2", q: "0" }],
  ])("%s", (formula, expected) => {
    const rate = rateOf(formula);
    expect(rate.rounded ? { p: String(Number(rate.p)), q: rate.q } : rate).toEqual(expected);
  });

  test.each(["(1/eps + 1) - 1/eps", "exp(1/eps)", "log(1 + eps)", "exp(sqrt(log(1/eps)))", "floor(1 - eps)*1/eps"])(
    "%s defeats it",
    (formula) => expect(rateOf(formula)).toEqual({ unknown: expect.stringMatching(/^size /), step: "size" }),
  );
});

describe("balanced sizes", () => {
  const whole = { integer: true, atLeast: 1 };

  test("mini-batch descent has a range of equally cheap lengths", () => {
    const rates = ratesOf({ sizes: { T: whole, b: whole }, error: "1/T + 1/sqrt(b*T)" });
    expect(rates.T).toEqual({ least: { p: "1", q: "0" }, greatest: { p: "2", q: "0" } });
    expect(rates.cost).toEqual({ p: "2", q: "0" });
  });

  test.each(["0.9^k", "exp(-k/5)", "2^(-k)"])("the contraction %s takes log(1/eps) steps", (error) => {
    expect(ratesOf({ sizes: { k: whole }, error }).k).toEqual({ p: "0", q: "1" });
  });

  // In each, counting monomials alone would give a wrong power.
  test.each([
    [{ sizes: { N: whole, M: whole }, assumes: ["M - N >= 0"], error: "1/N" }],
    [{ sizes: { k: whole, N: whole, h: { above: 0 } }, error: "exp(-k*h)/N + h", cost: "k^2*N" }],
    [{ sizes: { h: { above: 0 } }, error: "log(1 + h)/sqrt(h)", cost: "h + h^-0.1" }],
    // N is 1/eps, not its root.
    [{ sizes: { N: whole }, error: "exp(-log(N)) + 1/N^2" }],
    [{ sizes: { N: whole, k: whole }, assumes: ["k <= log(N)"], error: "exp(-k) + 1/N^2" }],
    // k = log N = eps^-1/2 is cheaper than any power N.
    [{ sizes: { N: whole, k: whole }, error: "1/(k*log(N)) + 1/N", cost: "k + log(N)" }],
    // h = k = 1 saves the logarithm.
    [{ sizes: { h: { above: 0, atMost: 1 }, k: whole, b: whole }, error: "(1 - h)^k + h/b", cost: "k*b" }],
  ])("no rate is claimed for %j", (data) => {
    expect(ratesOf(data).cost).toHaveProperty("unknown");
  });

  test.each([
    ["its range", { above: 0, atMost: "1/2" }, "h/b"],
    ["the error", { above: 0 }, "h + 1/b^100"],
  ])("(1 - h)^k has a rate when %s keeps h below 1", (_, h, noise) => {
    const rates = ratesOf({ sizes: { h, k: whole, b: whole }, error: `(1 - h)^k + ${noise}`, cost: "k + b*k" });
    expect(rates.cost).toEqual({ p: noise === "h/b" ? "1" : "101/100", q: "1" });
  });

  test("a rate is the slope of the planned cost", () => {
    const sizes = { n: whole, N: whole, h: { above: 0, atMost: "1/2" }, k: whole };
    const data = { sizes, error: "n^-2 + sqrt(n*log(1 + N)/N) + n*h + (1 - h)^k/h", cost: "k*N" };
    const [near, far] = ["1e-1000", "1e-2000"].map((eps) => planTheorem(defineTheorem(data), {}, { eps, rates: true }));
    // By hand: n ~ eps^-1/2, N ~ n eps^-2 log, h ~ eps/n, and k ~ log/h.
    expect(far.rates.cost).toEqual({ p: "4", q: "2" });
    expect(far.cost.log10 - near.cost.log10).toBeCloseTo(4000 + 2 * Math.log10(2), 1);
  });

  test("an assumption ties one size to another", () => {
    const rates = ratesOf({ sizes: { N: whole, M: whole }, assumes: ["N^3 <= min(M^2, M^5)"], error: "1/N" });
    expect(rates.M).toEqual({ p: "3/2", q: "0" });
  });

  test.each([
    ["1/(N + M)", /sum of them in a denominator/],
    ["1/N + 1/(M - 1/2)", /may not be positive/],
    ["log(1 + M/N)/M", /logarithm that need not be/],
  ])("%s has no known rate", (term, reason) => {
    const rates = ratesOf({ sizes: { N: whole, M: whole }, steps: { term }, error: "term" });
    expect(rates.cost.unknown).toMatch(reason);
  });
});
