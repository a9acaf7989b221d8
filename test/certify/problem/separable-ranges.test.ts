import { expect, test } from "vitest";
import { SeparableRanges } from "../../../src/certify/problem/separable-ranges.js";
import { compileBatch } from "../../../src/formula/batch.js";
import { record } from "../../../src/formula/tape.js";
import { boundingBox } from "../../../src/problems/domain.js";
import { checkProblem } from "../../../src/problems/read.js";
import { samplePoints } from "../../../src/problems/sampler.js";

const names = ["x1", "x2", "x3"];
const domains = [
  {
    box: [
      [-1, 1],
      [0, 2],
      [-0.5, 0.25],
    ],
  },
  { ball: { center: [0.5, 0, -1], radius: 1.5 } },
];

test.each([
  "x*(1-x)*y*(1-y)*z",
  "-(x*y)*x - (x + y - z) + x^2",
  "(x*y*(z-3))^3/((2+x^2)*(3+y))",
  "(x + y)*(x + 2) - 3*(sin(5*x) + cos(y*z))",
  "exp(-(x^2 + y^2 + z^2))*(1 + x + y)^2",
  "max(x, y, 0.2)*abs(x - z) - x - 2*y + z",
])("the range of %s holds its values", (target) => {
  for (const source of domains) {
    const { domain, exact } = checkProblem({ domain: source, target, order: 0 });
    const tape = record([exact], names);
    const ranges = new SeparableRanges(tape, 16, domain.kind === "ball" ? domain : undefined);
    const { lo, hi } = ranges.on(boundingBox(domain))(tape.outputs[0]);
    const { boundary, interior } = samplePoints(domain, { interior: 2000, boundary: 2000 }, 1);
    const [values] = compileBatch([exact], names)([...interior, ...boundary.points]);
    expect(hi - lo).toBeLessThan(Infinity);
    expect(Math.min(...values)).toBeGreaterThanOrEqual(lo);
    expect(Math.max(...values)).toBeLessThanOrEqual(hi);
  }
});
