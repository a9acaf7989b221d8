// The reference on a ball must be as near a manufactured solution as it claims, by a polar rule that shares none of its code.
import { expect, test } from "vitest";
import { ballReference } from "../../src/certify/h1/ball/ball-reference.js";
import { randomStream } from "../../src/core/random.js";
import { gaussLegendre } from "../../src/problems/gauss-legendre.js";
import { checkProblem } from "../../src/problems/read.js";

const CASES = import.meta.env.MODE === "slow" ? 100 : 5;
const NAMES = ["x", "y", "z"];

function generator(index) {
  const seed = Number(process.env.RITZBOUND_TEST_SEED ?? 1);
  const stream = randomStream(seed, `ball ${index}`);
  return {
    between: (low, high) => Number((low + (high - low) * stream.uniform()).toFixed(3)),
    pick: (choices) => choices[Math.floor(stream.uniform() * choices.length)],
  };
}

function polarRule(center, radius) {
  const line = (count, low, high) => {
    const { nodes, weights } = gaussLegendre(count, low, high);
    return Array.from(nodes, (node, at) => [node, weights[at]]);
  };
  const circle = Array.from({ length: 30 }, (_, k) => [Math.cos((k * Math.PI) / 15), Math.sin((k * Math.PI) / 15)]);
  const directions = [
    [-1, 1].map((sign) => ({ direction: [sign], area: 1 })),
    circle.map((direction) => ({ direction, area: Math.PI / 15 })),
    line(14, -1, 1).flatMap(([t, weight]) =>
      circle.map((onCircle) => ({
        direction: [t, ...onCircle.map((x) => x * Math.sqrt(1 - t * t))],
        area: (weight * Math.PI) / 15,
      })),
    ),
  ][center.length - 1];
  return line(14, 0, radius).flatMap(([r, weight]) =>
    directions.map(({ direction, area }) => ({
      point: center.map((x, axis) => x + r * direction[axis]),
      weight: weight * area * r ** (center.length - 1),
    })),
  );
}

test.each(Array.from({ length: CASES }, (_, index) => index))("the bound holds in case %i", (index) => {
  const { between, pick } = generator(index);
  const dimension = pick([1, 2, 2, 3]);
  const radius = pick([0.01, 0.3, 1, 7]);
  const center = NAMES.slice(0, dimension).map(() => pick([0, between(-2, 2)]));
  const rates = center.map(() => between(-3, 3) / radius);
  const amplitude = pick([1e-6, 1, 1e8]);
  const phase = between(0, 3);
  const angle = `${phase} + ${rates.map((rate, axis) => `(${rate})*(${NAMES[axis]} - (${center[axis]}))`).join(" + ")}`;
  const kind = pick(["neumann", "dirichlet"]);
  const varying = `2 + sin(x/${radius})`;
  const w = pick(kind === "neumann" ? [0.01, 1, 1000, varying] : [0, -2 / radius ** 2, 1000, varying]);
  const problem = checkProblem({
    domain: { ball: { center, radius } },
    w,
    h: "auto",
    [kind]: "auto",
    exact: `${amplitude}*sin(${angle})`,
  });

  const rule = polarRule(center, radius);
  const reference = ballReference(problem, problem.domain);
  for (const relative of [Infinity, 1e-2, 1e-6]) {
    reference.refine({ tolerance: relative * reference.measures().h1[1], deadline: Infinity });
    const { value, gradient } = reference.at(rule.flatMap(({ point }) => point));
    let squaredError = 0;
    for (const [at, { point, weight }] of rule.entries()) {
      const argument = point.reduce((sum, x, axis) => sum + rates[axis] * (x - center[axis]), phase);
      squaredError += weight * (value[at] - amplitude * Math.sin(argument)) ** 2;
      for (const [axis, rate] of rates.entries()) {
        squaredError += weight * (gradient[at * dimension + axis] - amplitude * rate * Math.cos(argument)) ** 2;
      }
    }
    expect(Math.sqrt(squaredError)).toBeLessThanOrEqual(reference.bound.h1);
  }
  expect(reference.bound.h1).toBeLessThan(1e-2 * reference.measures().h1[0]);
});
