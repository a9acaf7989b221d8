// Expected values are mpmath's: see test/fixtures/erf/values.py.
import { Decimal } from "decimal.js";
import { expect, test } from "vitest";
import { float64 } from "../../src/arithmetic/float64.js";
import { point } from "../../src/arithmetic/intervals/interval.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { erf } from "../../src/arithmetic/taylor/series.js";
import { formula } from "../../src/formula/formula.js";
import expected from "../fixtures/erf/values.json" with { type: "json" };

const { series, values } = expected;
const Exact = Decimal.clone({ precision: 150 });

test.each(Object.entries(values))("erf(%s) is enclosed tightly, and is close in float64", (x, truth) => {
  for (const precision of [2, 16, 40, 110]) {
    const { lo, hi } = intervals(precision).erf(point(new Decimal(x)));
    expect(lo.lte(truth) && hi.gte(truth)).toBe(true);
    expect(Exact.sub(hi, lo).div(truth).abs().toNumber()).toBeLessThan(3 * 10 ** (1 - precision));
  }
  expect(float64.erf(Number(x)) / Number(truth)).toBeCloseTo(1, 14);
});

test("far out, erf is just inside 1 or -1", () => {
  const { lo, hi } = intervals(5).erf({ lo: new Decimal("-1e900"), hi: new Decimal(1000) });
  expect([lo, hi].map(String)).toEqual(["-1", "1"]);
  expect(
    intervals(5)
      .erf(point(new Decimal("1e900")))
      .lo.toString(),
  ).toBe("0.99999");
  expect([-Infinity, Number.NaN].map(float64.erf)).toEqual([-1, Number.NaN]);
});

test.each(Object.entries(series))("the Taylor coefficients at %s keep their promises", (text, truths) => {
  const x = Number(text);
  const bits = 80;
  const found = erf.coefficients(BigInt(x * 2 ** bits), bits, truths.length - 1);
  for (const [k, truth] of truths.entries()) {
    expect(Exact.pow(2, bits).times(truth).minus(String(found[k])).abs().toNumber()).toBeLessThan(4);
    if (k > 0) expect(erf.bound([x, x], k, 0.5)).toBeGreaterThanOrEqual(Math.abs(Number(truth)) / 2 ** k);
  }
  const { gradient, laplacian } = formula("erf(x)", { dimension: 1 }).at([x]);
  expect([gradient[0], laplacian / 2]).toEqual(truths.slice(1, 3).map((truth) => expect.closeTo(Number(truth), 14)));
});
