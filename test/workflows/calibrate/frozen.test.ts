import { expect, test } from "vitest";
import { calibrate, train } from "../../../src/index.js";

const problem = { domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto", exact: "sin(x + 1/2)" };
const options = { eps: 0.02, eta: 0, threads: 1, maxSeconds: 600 };

test("with fixed inner weights, the errors are those of the trainer, and the fresh ones are enclosed", async () => {
  const { reached, predicted, confirmation, train: sizes } = await calibrate(problem, options);
  expect([reached, sizes.eta, predicted.m]).toEqual([true, 0, 8]);
  const { errors } = await train(problem, { ...sizes, seed: confirmation.seeds[0], rescale: false, threads: 1 });
  expect(errors.h1 ** 2 / confirmation.errors[0]).toBeCloseTo(1, 6);
  expect(confirmation.enclosed).toHaveLength(10);
  for (const [index, { atLeast, atMost }] of confirmation.enclosed.entries()) {
    expect(confirmation.errors[index]).toBeGreaterThanOrEqual(atLeast);
    expect(confirmation.errors[index]).toBeLessThanOrEqual(atMost);
  }
});

test("sizes are not confirmed by a quadrature that misses part of the solution", async () => {
  // The dip's mass is 1e6 sqrt(pi/1e13), or 0.56. No sample lands in it, so every run ends near 1, which is given as exact.
  const dipped = { domain: { cube: 1 }, w: 1, h: "1 - 1e6*exp(-1e13*(x - 0.37)^2)", neumann: 0, exact: 1 };
  const { reached, reason, confirmation } = await calibrate(dipped, {
    ...options,
    eta: 1,
    width: 1,
    depth: 2,
    initRange: 1,
    stepSize: 0.1,
  });
  expect([reached, confirmation.met, reason]).toEqual([
    false,
    0,
    expect.stringMatching(/enclosures show larger errors/),
  ]);
});
