// Expected values: mpmath 1.3 at 25 digits (besseli, besseljzero, findroot).
import { expect, test } from "vitest";
import { friedrichsConstant, traceConstant } from "../../../src/certify/h1/constants.js";

const ball = (dimension, radius) => ({ kind: "ball", dimension, center: new Array(dimension).fill(3), radius });
const box = (...bounds) => ({ kind: "box", dimension: bounds.length, bounds });

function expectJustBelow(value, truth, share) {
  expect(value).toBeLessThan(truth);
  expect(value).toBeGreaterThan((1 - share) * truth);
}

test.each([
  [ball(2, 1), 1, 0.446389965896535],
  [ball(3, 0.4), 10, 1.2097978417577],
  [ball(10, 1), 100, 6.33668391623305],
  [ball(2, 1e-4), 3e-8, 1.5e-12],
  [ball(1, 2), 3, 1.72866014247999],
  [box([5, 9]), 3, 1.72866014247999],
  [box([0, 10], [0, 1]), 2, 0.681689777900647],
])("the trace constant of %j for w = %d is sharp and errs downward", (domain, reaction, truth) => {
  expectJustBelow(traceConstant(domain, reaction), truth, 1e-11);
});

test("the trace constant stays valid where its continued fraction has not converged", () => {
  expectJustBelow(traceConstant(ball(2, 100), 1e4), 99.9949998749875, 1e-4);
});

test.each([
  [ball(2, 1), 5.78318596294678, 1e-3],
  [ball(3, 2), 9.86960440108936 / 4, 1e-2],
  [ball(10, 1), 57.5829409032911, 0.02],
  [ball(100, 1), 3144.17045658353, 0.2],
  [box([0, 1], [3, 5]), 1.25 * Math.PI ** 2, 1e-11],
])("the Friedrichs constant of %j lies just below the first eigenvalue", (domain, truth, share) => {
  expectJustBelow(friedrichsConstant(domain), truth, share);
});
