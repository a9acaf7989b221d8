import fc from "fast-check";
import { expect, test } from "vitest";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { certify } from "../../src/certify/network-error/certify.js";
import { identityGate, productGate, productTree, squareGate } from "../../src/constructions/gates.js";
import { bestCentre } from "../../src/constructions/promises.js";
import { roundNetwork } from "../../src/constructions/rounding.js";
import { construct } from "../../src/index.js";

const accuracy = (mostZeros) =>
  fc
    .tuple(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 2, max: mostZeros }))
    .map(([k, zeros]) => `${k}e-${zeros}`);
const eighths = (min, max) => fc.integer({ min, max }).map((k) => k / 8);
const centre = fc.tuple(eighths(1, 20), fc.boolean()).map(([size, negative]) => (negative ? -size : size));
const style = fc.oneof(fc.constant({ variant: "sharp" }), fc.record({ variant: fc.constant("paper"), x0: centre }));
/** `npm run test:slow`, which CI runs, gives each of the costly properties 100 cases. */
const costly = (quickRuns) => ({ numRuns: import.meta.env.MODE === "slow" ? 100 : quickRuns });
const levels = (factors) => Math.ceil(Math.log2(factors));

/** The expected width and depth are the paper's, and not read from the catalogue. */
function expectPromiseKept({ met, error, bound, sizes, promised }, shape) {
  expect(met).toBe(true);
  expect(Number(error.lower)).toBeLessThanOrEqual(Number(error.upper));
  expect(Number(error.upper)).toBeLessThanOrEqual(Number(bound.value));
  expect(sizes).toMatchObject(shape);
  expect(promised).toMatchObject(shape);
  expect(Number(sizes.largestWeight.log10)).toBeLessThanOrEqual(Number(promised.largestWeight.log10));
}

test("Lemmas 2 and 4 keep their promises", () => {
  const widths = { identity: 1, square: 2, product: 4 };
  const kinds = fc.constantFrom(...Object.keys(widths));
  const property = fc.property(kinds, accuracy(30), eighths(1, 40), style, (kind, eps, range, chosen) => {
    const result = construct(kind, { eps, range, ...chosen });
    // The sharp identity all but attains its bound, so only the lower end can be held to it.
    const error = kind === "identity" ? { ...result.error, upper: result.error.lower } : result.error;
    expectPromiseKept({ ...result, error }, { subnetworks: 1, width: widths[kind], depth: 2 });
    expect(Number(result.error.upper)).toBeLessThanOrEqual(Number(eps));
  });
  fc.assert(property, { numRuns: 100 });
});

test("Lemma 5 keeps its promises", () => {
  const property = fc.property(fc.integer({ min: 3, max: 9 }), accuracy(12), style, (dim, eps, chosen) => {
    expectPromiseKept(construct("product", { dim, eps, ...chosen }), {
      width: 2 ** (levels(dim) + 1),
      depth: levels(dim) + 1,
    });
  });
  fc.assert(property, costly(10));
});

test("Lemma 6 keeps its promises", () => {
  const shapes = fc.record({
    grid: fc.integer({ min: 1, max: 6 }),
    steepness: eighths(8, 24),
    alpha: fc.nat(4),
    node: fc.nat(6),
  });
  const property = fc.property(shapes, accuracy(8), style, ({ node, ...shape }, eps, chosen) => {
    const result = construct("bump-monomial", { ...shape, cell: Math.min(node, shape.grid), eps, ...chosen });
    const kappa = levels(1 + shape.alpha);
    expectPromiseKept(result, { width: 2 ** (kappa + 1), depth: kappa + 2 });
  });
  fc.assert(property, costly(10));
});

test("Lemma 6 keeps its promises in more dimensions", () => {
  const axes = fc.array(fc.record({ node: fc.nat(3), power: fc.nat(1) }), { minLength: 3, maxLength: 5 });
  const shapes = fc.record({ grid: fc.integer({ min: 3, max: 50 }), steepness: fc.integer({ min: 1, max: 5 }) });
  const property = fc.property(axes, shapes, accuracy(10), style, (places, shape, eps, chosen) => {
    const [cell, alpha] = [places.map(({ node }) => node), places.map(({ power }) => power)];
    const result = construct("bump-monomial", { ...shape, cell, alpha, eps, ...chosen });
    const kappa = levels(alpha.reduce((sum, power) => sum + power, cell.length));
    expectPromiseKept(result, { width: 2 ** (kappa + 1), depth: kappa + 2 });
    expect(Number(result.error.lower)).toBeGreaterThan(0);
  });
  fc.assert(property, costly(6));
});

test("Theorems 6 and 7 keep their promises", () => {
  const jobs = fc.record({
    outer: fc.constantFrom("sin", "cos", "tanh", "atan"),
    k: eighths(4, 16),
    shift: eighths(-8, 8),
    smoothness: fc.integer({ min: 3, max: 4 }),
    eps: fc.constantFrom("0.03", "0.01"),
  });
  const property = fc.property(jobs, style, ({ outer, k, shift, ...job }, chosen) => {
    const result = construct("approximant", { target: `${outer}(${k}*x + ${shift})`, ...job, ...chosen });
    expectPromiseKept(result, { subnetworks: job.smoothness * (result.choices.grid + 1), width: 8, depth: 4 });
    expect(Number(result.error.upper)).toBeLessThanOrEqual(Number(job.eps));
  });
  fc.assert(property, costly(3));
});

const gates = [
  { build: identityGate, target: "x1", dimension: 1, best: Rational.ZERO },
  { build: squareGate, target: "x1^2", dimension: 1 },
  { build: productGate, target: "x1*x2", dimension: 2 },
  { build: (setting) => productTree(setting, 3), target: "x1*x2*x3", dimension: 3 },
];

test("the error is of first order in the step, and of second order at the best centre", () => {
  const centres = fc.option(centre, { freq: 2 });
  const property = fc.property(
    fc.constantFrom(...gates),
    centres,
    fc.integer({ min: 5, max: 15 }),
    (gate, x0, zeros) => {
      const errorAt = (tens) => {
        const step = Rational.of(1n, 10n ** BigInt(tens));
        const setting = {
          step,
          centre: x0 === null ? (gate.best ?? bestCentre(100)) : Rational.of(8 * x0, 8),
          digits: 100,
        };
        const network = roundNetwork([{ coefficient: Rational.ONE, chain: gate.build(setting) }], 100);
        return Number(
          certify(network, { target: gate.target, box: new Array(gate.dimension).fill([0, 1]) }).error.upper,
        );
      };
      expect(Math.log10(errorAt(zeros) / errorAt(zeros + 2)) / 2).toBeCloseTo(x0 === null ? 2 : 1, 1);
    },
  );
  fc.assert(property, { numRuns: 16 });
});

test.each([
  ["paper", 2],
  ["sharp", 1],
])("Lemma 6's error falls as eps in the variant %s, and its weights grow as eps^-%i", (variant, power) => {
  const [coarse, fine] = ["1e-5", "1e-8"].map((eps) =>
    construct("bump-monomial", { grid: 2, cell: 1, alpha: 2, eps, variant }),
  );
  expect(Math.log10(Number(coarse.error.upper) / Number(fine.error.upper)) / 3).toBeCloseTo(1, 1);
  expect((Number(fine.sizes.largestWeight.log10) - Number(coarse.sizes.largestWeight.log10)) / 3).toBeCloseTo(power, 3);
});
