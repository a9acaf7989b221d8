// The explicit constants for targets in H^n (docs/derivations/explicit-constants.md, section 2), against networks that are built as
// the derivation says. The target's norm and the network's error are integrated here, by Simpson's rule.
import fc from "fast-check";
import { expect, test } from "vitest";
import { exactValue, toDouble } from "../../src/arithmetic/exact/double.js";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { gluedNetwork } from "../../src/constructions/glued-network.js";
import { exponentsUpTo, gridNodes } from "../../src/constructions/local-polynomials.js";
import { roundNetwork } from "../../src/constructions/rounding.js";
import { ZERO } from "../../src/formula/simplify.js";
import { evaluateBound, evaluateNetwork, sizesOf } from "../../src/index.js";

const GATE_ERROR = 1e-6;

const sum = (values) => values.reduce((a, b) => a + b, 0);
const product = (values) => values.reduce((a, b) => a * b, 1);
const factorial = (k) => (k === 0 ? 1 : k * factorial(k - 1));

/** Points of the box [from, from + side]^d, and weights that sum to 1. */
function simpson(from, side, panels) {
  const weightAt = (index) => (index % (2 * panels) === 0 ? 1 : 2 + 2 * (index % 2)) / (6 * panels);
  return gridNodes(from.length, 2 * panels).map((indices) => ({
    x: indices.map((index, axis) => from[axis] + (side * index) / (2 * panels)),
    weight: product(indices.map(weightAt)),
  }));
}

/** D^alpha of exp(a.x) sin(b.x + 1), which is the imaginary part of a complex exponential. */
function dampedWave(axes) {
  return (alpha, x) => {
    const size = product(axes.map(({ a, b }, axis) => Math.hypot(a, b) ** alpha[axis] * Math.exp(a * x[axis])));
    return size * Math.sin(1 + sum(axes.map(({ a, b }, axis) => b * x[axis] + alpha[axis] * Math.atan2(b, a))));
  };
}

/** The coefficient of x^alpha in the Taylor polynomial about z. */
function taylorCoefficient(f, exponents, alpha, z) {
  const above = exponents.filter((beta) => beta.every((power, axis) => power >= alpha[axis]));
  const shift = (beta) =>
    beta.map((power, axis) => {
      const gap = power - alpha[axis];
      return (-z[axis]) ** gap / (factorial(gap) * factorial(alpha[axis]));
    });
  return sum(above.map((beta) => f(beta, z) * product(shift(beta))));
}

/** Each node's Taylor polynomial is averaged over the cell round it, which is moved inside at the cube's faces. */
function averagedPolynomials(f, d, n, N) {
  const exponents = exponentsUpTo(d, n - 1);
  const coefficients = gridNodes(d, N).map((node) => {
    const corner = node.map((index) => Math.min(Math.max(index - 1 / 2, 0), N - 1) / N);
    const cell = simpson(corner, 1 / N, 4);
    const mean = (alpha) => sum(cell.map(({ x, weight }) => weight * taylorCoefficient(f, exponents, alpha, x)));
    return exponents.map((alpha) => exactValue(mean(alpha)));
  });
  return { grid: N, exponents, coefficients };
}

/** The built network's sizes, and the largest L2 error among its value and partials, each beside its bound. */
function measure({ axes, n, N, variant }) {
  const d = axes.length;
  const f = dampedWave(axes);
  const cube = simpson(new Array(d).fill(0), 1, (d === 1 ? 16 : 5) * N);
  const l2 = (valueAt) => Math.sqrt(sum(cube.map(({ x, weight }, index) => weight * valueAt(x, index) ** 2)));
  const F = Math.hypot(...exponentsUpTo(d, n).map((alpha) => l2((x) => f(alpha, x))));
  const { outputs } = evaluateBound(`drm/proposition-4/${variant}`, { d, n, N, F });

  const { terms, digits } = gluedNetwork({
    style: { variant: "sharp", centre: Rational.ONE },
    target: ZERO,
    polynomials: averagedPolynomials(f, d, n, N),
    partition: { grid: N, steepness: exactValue(Number(outputs.s.value)), exact: variant === "sharp" },
    gateBudget: exactValue(GATE_ERROR),
    tolerance: Rational.ONE,
  });
  const network = roundNetwork(terms, digits);
  const { points } = evaluateNetwork({ network, points: cube.map(({ x }) => x), digits: 8 });
  const errors = exponentsUpTo(d, 1).map((alpha) => {
    const built = ({ value, gradient }) => Number(alpha.includes(1) ? gradient[alpha.indexOf(1)] : value);
    return l2((x, index) => built(points[index]) - f(alpha, x));
  });
  return {
    error: Math.max(...errors),
    errorBound: Number(outputs.E.value) + GATE_ERROR,
    coefficientSum: sum(terms.map(({ coefficient }) => Math.abs(toDouble(coefficient)))),
    coefficientBound: Number(outputs.Mbar.value),
    subnetworks: sizesOf(network).subnetworks,
    promisedSubnetworks: Number(outputs.mbar.value),
  };
}

const axis = fc.record({ a: fc.integer({ min: -6, max: 6 }), b: fc.integer({ min: 1, max: 6 }) });
const variant = fc.constantFrom("sharp", "repaired");
const between = (min, max) => fc.integer({ min, max });
const onLine = fc.record({ axes: fc.tuple(axis), n: between(2, 4), N: between(1, 8), variant });
const onSquare = fc.record({ axes: fc.tuple(axis, axis), n: between(2, 3), N: between(1, 2), variant });
const isSlow = import.meta.env.MODE === "slow";

test.each([
  ["line", onLine, isSlow ? 100 : 10],
  ["square", onSquare, isSlow ? 30 : 2],
])("networks built on the %s keep the H^n bounds", (_, jobs, numRuns) => {
  const property = fc.property(jobs, (job) => {
    const found = measure(job);
    expect(found.error).toBeLessThanOrEqual(found.errorBound);
    expect(found.coefficientSum).toBeLessThanOrEqual(found.coefficientBound);
    expect(found.subnetworks).toBe(found.promisedSubnetworks);
  });
  fc.assert(property, { numRuns });
});

// The constant has room to spare, so this is what would expose a wrong power of N.
test.each([2, 3])("the error for H^%i falls at the bound's own rate", (n) => {
  const [coarse, fine] = [8, 16].map((N) => measure({ axes: [{ a: 1, b: 3 }], n, N, variant: "sharp" }));
  const order = (key) => Math.log2(coarse[key] / fine[key]);
  expect(Math.abs(order("error") - order("errorBound"))).toBeLessThan(0.25);
});
