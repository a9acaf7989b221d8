import fc from "fast-check";
import { expect, test } from "vitest";
import { outerHessianNorm } from "../../src/claims/drm/training/hessian.js";
import { floatCalculator } from "../../src/claims/drm/training/runs.js";
import {
  empiricalLoss,
  parallelArchitecture,
  squaredOuterGradient,
  termsOf,
} from "../../src/claims/drm/training/sampled-loss.js";
import { constantNetworks } from "../../src/claims/drm/training/small-classes.js";
import { mostCopies, transitionFrom } from "../../src/claims/drm/training/transition.js";
import { medianInterval } from "../../src/claims/engine/confidence.js";
import { referenceBackend } from "../../src/training/backends/reference.js";

test("the number of copies that can be matched is the one that Hall's theorem gives", () => {
  const row = fc.array(fc.boolean(), { minLength: 6, maxLength: 6 });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 3 }), fc.integer({ min: 1, max: 3 }), (near, R) => {
      const deficiencies = Array.from({ length: 2 ** near.length }, (_, subset) => {
        const rows = near.filter((_, target) => (subset >> target) & 1);
        return R * rows.length - near[0].filter((_, draw) => rows.some((marks) => marks[draw])).length;
      });
      expect(mostCopies(near, R)).toBe(R * near.length - Math.max(...deficiencies));
    }),
  );
});

test("the transition network takes the first near draws, or the first draws if some are missing", () => {
  const start = Float64Array.of(9, 0.1, 5, -0.1, 0, 0, 0, 0);
  const copying = { targets: [[0]], cbar: [3], R: 2, Q: 2 };
  const outerAt = (delta) => [...transitionFrom(start, { ...copying, delta }).transition.subarray(4)];
  expect(outerAt(0.2)).toEqual([0, 1.5, 0, 1.5]);
  expect(outerAt(0.05)).toEqual([1.5, 1.5, 0, 0]);
});

test("three constant sub-networks have the gradient and the Hessian that a hand computation gives", () => {
  // The loss is u^2/2 - 3u with u = sum of c_k b_k: nine second derivatives are 1, and six are -3.
  const sampled = constantNetworks({ m: 3, c: 0, M: 1, data: 1 });
  expect(squaredOuterGradient(sampled, floatCalculator)).toBe(27);
  expect(outerHessianNorm(sampled, floatCalculator)).toBeCloseTo(Math.sqrt(63), 12);
});

test("the claims' loss is the trainer's", async () => {
  const sampled = {
    ...{ d: 2, W: 1, L: 2, inner: [0.5, -1, 0.25, 2, -0.5], c: [1.5] },
    interior: [
      { x: [0.25, 0.5], w: 2, h: -1 },
      { x: [0.75, 0.125], w: 0.5, h: 3 },
    ],
    boundary: [{ x: [1, 0.5], g: 0.75 }],
  };
  const engine = await referenceBackend.create(parallelArchitecture(sampled, 1), { order: 1 });
  const expected = engine.loss(Float64Array.of(...sampled.inner, ...sampled.c), termsOf(sampled));
  expect(empiricalLoss(sampled, floatCalculator)).toBeCloseTo(expected, 12);
});

test.each([31, 63, 200])("the interval for a median of %i draws misses as rarely as stated", (count) => {
  const [low, high] = medianInterval(Array.from({ length: count }, (_, rank) => count - 1 - rank));
  // The exact binomial chance that at most `low` draws lie below the median.
  let [term, tail] = [2 ** -count, 0];
  for (let below = 0; below <= low; below++) [tail, term] = [tail + term, (term * (count - below)) / (below + 1)];
  expect(high).toBe(count - 1 - low);
  expect(2 * tail).toBeLessThan(1e-9);
  expect(2 * tail).toBeGreaterThan(1e-12);
  expect(() => medianInterval(new Array(30).fill(1))).toThrow("too few");
});
