import { expect, test } from "vitest";
import { toDouble } from "../../src/arithmetic/exact/double.js";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { identityGate, productGate, productTree, squareGate } from "../../src/constructions/gates.js";
import { localisedMonomials } from "../../src/constructions/localised-monomials.js";

// The expected matrices are typed from Appendix A of DRM Revisited, with h for its eps/C.
const [h, x0] = [0.01, 0.75];
const setting = { step: Rational.of(1, 100), centre: Rational.of(3, 4), digits: 30 };
const rho = Math.tanh(x0);
const rho1 = 1 / Math.cosh(x0) ** 2;
const rho2 = (-2 * Math.sinh(x0)) / Math.cosh(x0) ** 3;

const matrix = (factor, text) =>
  text.split(";").map((row) =>
    row
      .trim()
      .split(" ")
      .map((entry) => factor * Number(entry)),
  );
const repeat = (count, value) => new Array(count).fill(value);
const diagonal = (blocks) =>
  blocks.flatMap((block, place) =>
    block.map((row) => blocks.flatMap((other, index) => (index === place ? row : repeat(other[0].length, 0)))),
  );

function expectLayers(chain, printed) {
  const near = (value) => (value === 0 ? 0 : expect.closeTo(value, 12 - Math.ceil(Math.log10(Math.abs(value)))));
  expect(
    chain.map(({ weights, biases }) => [
      weights.map((row) => row.map((w) => toDouble(w))),
      biases.map((b) => toDouble(b)),
    ]),
  ).toEqual(printed.map(([weights, biases]) => [weights.map((row) => row.map(near)), biases.map(near)]));
}

const first = matrix(-h, "1 1; 2 2; 1 -1; 2 -2");
const middle = matrix(
  1 / (4 * h * rho2),
  "2 -1 -2 1 2 -1 -2 1; 4 -2 -4 2 4 -2 -4 2; 2 -1 -2 1 -2 1 2 -1; 4 -2 -4 2 -4 2 4 -2",
);
const last = [matrix(1 / (4 * h * h * rho2), "-2 1 2 -1"), [0]];
const level = (gates, block) => [diagonal(repeat(gates, block)), repeat(4 * gates, x0)];

test("Lemma 2", () => {
  expectLayers(identityGate(setting), [
    [[[-h]], [x0]],
    [[[-1 / (h * rho1)]], [rho / (h * rho1)]],
  ]);
  expectLayers(squareGate(setting), [
    [matrix(-h, "1; 2"), [x0, x0]],
    [matrix(1 / (h * h * rho2), "-2 1"), [rho / (h * h * rho2)]],
  ]);
});

test("Lemma 4, equation 32", () => expectLayers(productGate(setting), [level(1, first), last]));

test("Lemma 5, equations 35 and 36", () => {
  expectLayers(productTree(setting, 4), [level(2, first), level(1, middle), last]);
  expectLayers(productTree(setting, 8), [level(4, first), level(2, middle), level(1, middle), last]);
});

test("Lemma 5 pads three factors with a one, which moves into the biases", () => {
  const padded = diagonal([first, first]).map((row) => row.slice(0, 3));
  const biases = [...repeat(4, x0), x0 - h, x0 - 2 * h, x0 + h, x0 + 2 * h];
  expectLayers(productTree(setting, 3), [[padded, biases], level(1, middle), last]);
});

test("Lemma 6 for d = 4 and x1 x2, with the padding rows counted as 2^kappa - d - |alpha|", () => {
  const [N, s, cell] = [5, 2, [3, 0, 5, 1]];
  const partition = { grid: N, steepness: Rational.of(s), exact: false };
  const build = localisedMonomials({ ...setting, identityStep: setting.step, partition, dimension: 4, degree: 2 });
  const leaves = [
    ...diagonal(repeat(4, matrix(3 * N * s, "1; 1"))),
    ...matrix(-h, "1 0 0 0; 0 1 0 0; 0 0 0 0; 0 0 0 0"),
  ];
  const leafBiases = [...cell.flatMap((m) => [-3 * m * s + 1.5 * s, -3 * m * s - 1.5 * s]), x0, x0, 1, 1];
  const Pi1 = matrix(h / 2, "-1 1 -1 1; -2 2 -2 2; -1 1 1 -1; -2 2 2 -2");
  const Pi2 = matrix(1 / rho1, "1 1; 2 2; 1 -1; 2 -2");
  const Pi3 = matrix(-h / Math.tanh(1), "1 1; 2 2; 1 -1; 2 -2");
  const pi = [x0 - (2 * rho) / rho1, x0 - (4 * rho) / rho1, x0, x0];
  expectLayers(build(cell, [1, 1, 0, 0]).chain, [
    [leaves, leafBiases],
    [diagonal([Pi1, Pi1, Pi2, Pi3]), [...repeat(8, x0), ...pi, ...repeat(4, x0)]],
    level(2, middle),
    level(1, middle),
    last,
  ]);
});
