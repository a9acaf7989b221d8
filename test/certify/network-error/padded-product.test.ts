import { expect, test } from "vitest";
import { certify, construct, evaluateNetwork } from "../../../src/index.js";

test("a product padded with many ones is certified without splitting the box", () => {
  const { network, target, box } = construct("product", { dim: 20, eps: "1e-6" });
  const { error } = certify(network, { target, box, maxBoxes: 20 });
  expect(Number(error.upper)).toBeLessThanOrEqual(1.05 * Number(error.lower));
  // The point evaluator uses no Taylor models. At this corner the product and its partials are 1.
  const [{ value, gradient }] = evaluateNetwork({ network, points: [Array(20).fill(1)], digits: 15 }).points;
  const atCorner = Math.max(...[value, ...gradient].map((text) => Math.abs(Number(text) - 1)));
  expect(atCorner).toBeLessThanOrEqual(Number(error.upper));
  expect(atCorner).toBeGreaterThan(0.99 * Number(error.lower));
});
