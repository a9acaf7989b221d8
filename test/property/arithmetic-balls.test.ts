import fc from "fast-check";
import { expect, test } from "vitest";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { scaled } from "../../src/arithmetic/exact/scaled.js";
import { intervals } from "../../src/arithmetic/intervals/interval-arithmetic.js";
import { addBalls, divBalls, mulBalls, powBall, sqrtBall, subBalls } from "../../src/arithmetic/reals/balls/ball.js";
import { ballOfInterval, ballOfScaled, intervalOfBall } from "../../src/arithmetic/reals/balls/conversion.js";
import { expBall, lnBall } from "../../src/arithmetic/reals/balls/elementary.js";

// The reference is intervals at 120 digits. Balls are read at 60, so that no rounding hides a fault.
const [fine, reader] = [intervals(120), intervals(60)];
const numRuns = Number(process.env.RITZBOUND_TEST_RUNS ?? 400);
const digits = fc.oneof(fc.bigInt({ min: 1n, max: 10n ** 45n }), fc.bigInt({ min: 1n, max: 99n }));
const number = fc
  .tuple(
    digits,
    digits,
    fc.constantFrom(1n, -1n),
    fc.oneof(fc.integer({ min: -60, max: 60 }), fc.integer({ min: -2, max: 9 })),
  )
  .map(([num, den, sign, tens]) => scaled(Rational.of(sign * num, den), tens));
const operations = {
  add: [addBalls, (a, b) => fine.add(a, b)],
  sub: [subBalls, (a, b) => fine.sub(a, b)],
  mul: [mulBalls, (a, b) => fine.mul(a, b)],
  div: [divBalls, (a, b) => fine.div(a, b)],
  power: [(a) => powBall(a, 7), (a) => fine.powInt(a, 7)],
  root: [sqrtBall, (a) => fine.sqrt(a)],
  exp: [expBall, (a) => fine.exp(a)],
  ln: [lnBall, (a) => fine.ln(a)],
  cancel: [(a, b) => subBalls(addBalls(a, b) ?? a, a), (_, b) => b],
};
const step = fc.tuple(fc.constantFrom(...Object.keys(operations)), number, fc.constantFrom(0, 18, 28, 50));

test("a chain of ball operations holds the true value", () => {
  let checked = 0;
  const chain = (start, steps) => {
    let [ball, truth] = [ballOfScaled(start), fine.fromScaled(start)];
    for (const [name, operand, precision] of steps) {
      const other = precision === 0 ? ballOfScaled(operand) : ballOfInterval(intervals(precision).fromScaled(operand));
      ball = other && operations[name][0](ball, other);
      if (ball === undefined) return;
      truth = operations[name][1](truth, fine.fromScaled(operand));
      const { lo, hi } = intervalOfBall(ball, reader);
      expect(lo.lte(truth.lo) && hi.gte(truth.hi)).toBe(true);
      checked++;
    }
  };
  fc.assert(fc.property(number, fc.array(step, { minLength: 1, maxLength: 8 }), chain), { numRuns });
  expect(checked).toBeGreaterThan(numRuns);
});
