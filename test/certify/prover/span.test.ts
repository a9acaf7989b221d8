import fc from "fast-check";
import { expect, test } from "vitest";
import { exactValue } from "../../../src/arithmetic/exact/double.js";
import { Rational } from "../../../src/arithmetic/exact/rational.js";
import { addSpans, multiplySpans, powerSpan } from "../../../src/certify/prover/algebra/span.js";
import { inWorkspace } from "../../../src/certify/prover/algebra/workspace.js";

const double = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.integer({ min: -9, max: 9 }));
const spanWithMember = fc.tuple(double, double, double).map((three) => {
  const [lo, member, hi] = three.toSorted((a, b) => a - b);
  return { span: { lo, hi }, member: exactValue(member) };
});

function expectWithin({ lo, hi }, value) {
  expect(lo === -Infinity || exactValue(lo).compare(value) <= 0).toBe(true);
  expect(hi === Infinity || exactValue(hi).compare(value) >= 0).toBe(true);
}

test("sums, products and powers hold the exact fractions, through overflow and underflow", () => {
  const property = fc.property(spanWithMember, spanWithMember, fc.constantFrom(-3, -2, -1, 2, 3), (a, b, exponent) => {
    expectWithin(addSpans(a.span, b.span), a.member.add(b.member));
    expectWithin(multiplySpans(a.span, b.span), a.member.mul(b.member));
    if (a.member.sign() !== 0) expectWithin(powerSpan(a.span, Rational.of(exponent)), a.member.pow(exponent));
  });
  fc.assert(property, { numRuns: 500 });
});

test("a root of a perfect power holds its base", () => {
  const property = fc.property(fc.integer({ min: 0, max: 999 }), fc.constantFrom(2, 3, 5), (base, degree) => {
    const power = Number(BigInt(base) ** BigInt(degree));
    const root = inWorkspace(1000, () => powerSpan({ lo: power, hi: power }, Rational.of(1, degree)));
    expectWithin(root, Rational.of(base));
    expect(root.hi - root.lo).toBeLessThan(1e-9);
  });
  fc.assert(property);
});
