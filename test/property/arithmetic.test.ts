import { Decimal } from "decimal.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { exactValue, toDouble } from "../../src/arithmetic/exact/double.js";
import { integerRoot } from "../../src/arithmetic/exact/integers.js";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { DomainError, Undecided } from "../../src/arithmetic/faults.js";
import * as fixed from "../../src/arithmetic/intervals/fixed-point.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { quantity } from "../../src/arithmetic/reals/quantity.js";
import { settle } from "../../src/arithmetic/reals/settle.js";

// The independent source throughout is decimal.js's own series, at far more digits than are checked.
const Reference = Decimal.clone({ precision: 130, rounding: Decimal.ROUND_HALF_EVEN });
const numRuns = Number(process.env.RITZBOUND_TEST_RUNS ?? 60);
const check = (...parts) => fc.assert(fc.property(...parts), { numRuns });
const decimal = fc
  .tuple(fc.integer({ min: -999999, max: 999999 }), fc.integer({ min: -12, max: -4 }))
  .map(([digits, tens]) => new Reference(`${digits}e${tens}`));
/** An interval, from a point to a wide one, and a member of it. */
const boxed = fc
  .tuple(decimal, fc.constantFrom(0, 1e-15, 9e-9, 1e-3, 1, 5), fc.constantFrom(0, 0.3, 0.8, 1))
  .map(([lo, width, share]) => ({ lo, hi: lo.plus(width), member: lo.plus(Reference.mul(width, share)) }));

const unary = ["exp", "ln", "sqrt", "sin", "cos", "tanh", "atan", "abs", "floor", "ceil"];
const binary = ["add", "sub", "mul", "div", "pow", "min", "max"];

test.each([...unary, ...binary])("%s holds the value at every member, at two precisions", (name) => {
  let enclosures = 0;
  check(boxed, boxed, (a, b) => {
    const operands = unary.includes(name) ? [a] : [a, b];
    const value = Reference[name](...operands.map(({ member }) => member));
    for (const precision of [12, 45]) {
      try {
        const { lo, hi } = intervals(precision)[name](...operands);
        expect(lo.lte(value) && hi.gte(value)).toBe(true);
        enclosures++;
      } catch (fault) {
        if (fault instanceof DomainError) expect(value.isFinite()).toBe(false);
        else if (!(fault instanceof Undecided)) throw fault;
      }
    }
  });
  expect(enclosures).toBeGreaterThan(numRuns / 4);
});

const kernels = {
  exp: fixed.expFixed,
  ln: fixed.lnFixed,
  sqrt: fixed.sqrtFixed,
  tanh: fixed.tanhFixed,
  atan: fixed.atanFixed,
  sin: (x, bits) => fixed.sinCosFixed(x, bits).sin,
  cos: (x, bits) => fixed.sinCosFixed(x, bits).cos,
};

test.each(Object.keys(kernels))("fixed-point %s is within one unit, to 4,000 bits", (name) => {
  check(decimal, fc.integer({ min: 1, max: 200 }), (near, bits) => {
    const unit = Reference.pow(2, bits);
    const signed = BigInt(near.times(unit).toFixed(0));
    const x = name === "ln" || name === "sqrt" ? (signed < 0n ? -signed : signed) + 1n : signed;
    const value = Reference[name](Reference.div(`${x}`, unit)).times(unit);
    expect(
      value
        .minus(`${kernels[name](x, bits)}`)
        .abs()
        .toNumber(),
    ).toBeLessThanOrEqual(1);
  });
  const gap = (kernels[name](37n << 3997n, 4000) << 500n) - kernels[name](37n << 4497n, 4500);
  expect(gap * gap <= ((1n << 500n) + 1n) ** 2n).toBe(true);
});

test("every printed digit of a power is right, and of its logarithm", () => {
  check(decimal, decimal, fc.integer({ min: 2, max: 14 }), fc.boolean(), (a, b, few, more) => {
    const [base, digits] = [a.abs().plus("1e-9"), more ? 4 * few : few];
    const value = base.pow(b).times(Reference.acos(-1));
    const printed = settle(digits, (r) =>
      quantity(r, r.mul(r.pow(r.read("a", `${base}`), r.read("b", `${b}`)), r.pi())),
    );
    expect(`${new Reference(printed.value)}`).toBe(`${value.toSignificantDigits(digits)}`);
    expect(`${new Reference(printed.log10)}`).toBe(`${value.log(10).toDecimalPlaces(digits - 1)}`);
  });
});

const big = fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n });
const positive = fc.bigInt({ min: 1n, max: 10n ** 30n });

test("fractions follow the school rules, in lowest terms", () => {
  check(big, positive, big, positive, (a, b, c, d) => {
    const [x, y] = [Rational.of(a, b), Rational.of(c, d)];
    expect(x.add(y)).toEqual(Rational.of(a * d + c * b, b * d));
    expect(x.mul(y)).toEqual(Rational.of(a * c, b * d));
    expect(x.sub(x)).toEqual(Rational.ZERO);
    expect(x.floor() * b <= a && a < (x.floor() + 1n) * b).toBe(true);
  });
});

test("integer roots are exact at a power and just below it", () => {
  check(positive, fc.integer({ min: 2, max: 40 }), (root, degree) => {
    expect(integerRoot(root ** BigInt(degree), degree)).toBe(root);
    expect(integerRoot(root ** BigInt(degree) - 1n, degree)).toBe(root - 1n);
  });
});

test("rounding to doubles agrees with the language's parser, and directed rounding brackets it", () => {
  check(positive, fc.integer({ min: -360, max: 270 }), fc.constantFrom(1n, -1n), (digits, tens, sign) => {
    const value = Rational.of(sign * digits).mul(Rational.of(10).pow(tens));
    const [down, nearest, up] = ["down", "nearest", "up"].map((rounding) => toDouble(value, rounding));
    expect(nearest).toBe(Number(`${sign * digits}e${tens}`));
    expect(exactValue(down).compare(value) <= 0 && exactValue(up).compare(value) >= 0).toBe(true);
    expect([down, up]).toContain(down / 2 + up / 2 === 0 ? nearest : (down + up) / 2);
  });
  const huge = Rational.of(10).pow(400);
  expect([toDouble(huge, "down"), toDouble(huge, "up")]).toEqual([Number.MAX_VALUE, Infinity]);
});
