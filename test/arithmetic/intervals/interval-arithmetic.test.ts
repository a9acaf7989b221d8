import { readFileSync } from "node:fs";
import { Decimal } from "decimal.js";
import { expect, test } from "vitest";
import { DomainError, OverflowError, Undecided } from "../../../src/arithmetic/faults.js";
import { intervals } from "../../../src/arithmetic/intervals/interval-arithmetic.js";

/** [function, argument, value] from mpmath at 1,500 digits: 1,040 of them are kept at 0.7, and 90 elsewhere. */
const mpmath = JSON.parse(readFileSync(new URL("../../fixtures/arithmetic/mpmath.json", import.meta.url), "utf8"));
const of = (lo, hi = lo) => ({ lo: new Decimal(lo), hi: new Decimal(hi) });
const holds = ({ lo, hi }, value) => lo.lte(value) && hi.gte(value);
const ends = ({ lo, hi }) => [`${lo}`, `${hi}`];
const short = intervals(20);

test.each(mpmath)("%s(%s) tightly holds mpmath's value", (name, x, value) => {
  for (const precision of x === "0.7" ? [30, 1020] : [16, 30, 70]) {
    const result = intervals(precision)[name](of(x));
    expect(holds(result, value)).toBe(true);
    expect(
      result.hi
        .minus(result.lo)
        .div(value)
        .abs()
        .lt(`1e${3 - precision}`),
    ).toBe(true);
  }
});

test("tanh of a large input is 1 at once, and its slope at 30 is held", () => {
  expect(ends(short.tanh(of("1e6")))).toEqual(["0.99999999999999999999", "1"]);
  expect(ends(short.tanh(of("-1e9000000000")))).toEqual(["-1", "-0.99999999999999999999"]);
  const fine = intervals(30);
  expect(holds(fine.sub(of(1), fine.powInt(fine.tanh(of(30)), 2)), "3.5026043050786e-26")).toBe(true);
});

test("an underflow keeps an enclosure", () => {
  const tiny = of("1e-8000000000000000");
  const nearZero = ["0", "1e-9000000000000000"];
  expect(ends(short.mul(tiny, tiny))).toEqual(nearZero);
  expect(ends(short.neg(short.mul(tiny, short.neg(tiny))))).toEqual(nearZero);
  expect(ends(short.div(tiny, of("1e8000000000000000")))).toEqual(nearZero);
  expect(ends(short.exp(of("-1e17")))).toEqual(nearZero);
  expect(ends(short.exp(of("-3e16")))).toEqual(nearZero);
  expect(ends(short.sub(of("1.1e-9000000000000000"), of("1e-9000000000000000")))).toEqual(nearZero);
});

test("certain faults are told from undecided ones", () => {
  const huge = of("1e8000000000000000");
  expect(() => short.mul(huge, huge)).toThrow(OverflowError);
  expect(() => short.exp(of("3e16"))).toThrow(/10\^\(9\*10\^15\)/);
  expect(() => short.div(of(1), short.exp(of("-1e17")))).toThrow(OverflowError);
  expect(() => short.exp(of(0, "3e16"))).toThrow(Undecided);
  for (const [name, certain, unsure] of [
    ["ln", [of(-2, 0)], [of(0, 1)]],
    ["sqrt", [of(-2, -1)], [of(-1, 1)]],
    ["div", [of(1), of(0)], [of(1), of(0, 1)]],
    ["pow", [of(-2), of(0.5)], [of(-2), of(0.5, 1.5)]],
    ["pow", [of(0), of(-0.5)], [of(0, 1), of(-0.5)]],
  ]) {
    expect(() => short[name](...certain)).toThrow(DomainError);
    expect(() => short[name](...unsure)).toThrow(Undecided);
  }
});

test("powers and waves find their inner extremes", () => {
  expect(ends(short.powInt(of(-2, 3), 2))).toEqual(["0", "9"]);
  expect(ends(short.powInt(of(-2, 3), 3))).toEqual(["-8", "27"]);
  expect(ends(short.pow(of(-1), of("1000001")))).toEqual(["-1", "-1"]);
  expect(ends(short.pow(of(-1), of("1e400")))).toEqual(["1", "1"]);
  expect(`${short.sin(of(1, 2)).hi}`).toBe("1");
  expect(`${short.cos(of(-4, -3)).lo}`).toBe("-1");
  expect(short.sin(of(2, 3)).hi.toNumber()).toBeCloseTo(Math.sin(2), 14);
  expect(ends(short.sin(of("1e1000000000")))).toEqual(["-1", "1"]);
});
