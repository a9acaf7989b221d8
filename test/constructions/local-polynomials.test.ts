import { expect, test } from "vitest";
import { toDouble } from "../../src/arithmetic/exact/double.js";
import { Rational } from "../../src/arithmetic/exact/rational.js";
import { searchGrid } from "../../src/constructions/grid-search.js";
import { derivativesUpTo, gridNodes, taylorPolynomials } from "../../src/constructions/local-polynomials.js";
import { patchesOf, sampledError } from "../../src/constructions/patches.js";
import { compileBatch } from "../../src/formula/batch.js";
import { parseSpatialFormula } from "../../src/formula/parse.js";

function expand(text, dimension, degree) {
  const target = parseSpatialFormula(text, { dimension });
  return { target, at: taylorPolynomials(derivativesUpTo(target, dimension, degree)) };
}
const partitionOf = (grid, exact = true) => ({ grid, steepness: Rational.of(2), exact });

test.each([undefined, 40])("exp(x) about 1/2 is sqrt(e) (5/8 + x/2 + x^2/2), with digits = %s", (digits) => {
  const { coefficients } = expand("exp(x)", 1, 2).at(2, digits);
  expect(coefficients[1].map((c) => toDouble(c) / Math.sqrt(Math.E))).toEqual(
    [5 / 8, 1 / 2, 1 / 2].map((c) => expect.closeTo(c, 14)),
  );
});

test("a polynomial of low degree is its own Taylor polynomial at every node", () => {
  const { exponents, coefficients } = expand("2 - y + 3*x*y + x^2/2", 2, 2).at(4);
  const expected = { "0,0": "2", "0,1": "-1", "1,1": "3", "2,0": "1/2" };
  for (const row of coefficients)
    expect(row.map(String)).toEqual(exponents.map((alpha) => expected[`${alpha}`] ?? "0"));
});

test.each([true, false])("each patch is equation 26 but for what it neglects (exact partition: %s)", (exact) => {
  const N = 7;
  const { target, at } = expand("sin(3*x)*exp(y)", 2, 2);
  const polynomials = at(N);
  const psi = (m, x) =>
    ((exact && m === 0 ? 1 : Math.tanh(2 * (3 * N * (x - m / N) + 1.5))) -
      (exact && m === N ? -1 : Math.tanh(2 * (3 * N * (x - m / N) - 1.5)))) /
    2;
  const glued = (x, y) =>
    gridNodes(2, N)
      .flatMap(([i, j], row) =>
        polynomials.exponents.map(
          ([a, b], k) => toDouble(polynomials.coefficients[row][k]) * psi(i, x) * psi(j, y) * x ** a * y ** b,
        ),
      )
      .reduce((sum, term) => sum + term);
  const { patches, neglected } = patchesOf(target, polynomials, partitionOf(N, exact), Rational.of(1, 1000));
  expect(toDouble(neglected)).toBeLessThanOrEqual(1e-3);
  let cells = 0;
  for (const { nodes, error } of patches) {
    cells += (nodes[0][1] - nodes[0][0]) * (nodes[1][1] - nodes[1][0]);
    const [x, y] = [nodes[0][0] / N, nodes[1][1] / N];
    const [[value]] = compileBatch([error], ["x1", "x2"])([x, y]);
    expect(Math.abs(value + Math.sin(3 * x) * Math.exp(y) - glued(x, y))).toBeLessThan(toDouble(neglected));
  }
  expect(cells).toBe(N * N);
});

test.each([2, 3, 4])("with the exact partition, the error falls as N^-(n - 1) for n = %i", (n) => {
  const { target, at } = expand("sin(x+1)", 1, n - 1);
  const [coarse, fine] = [64, 128].map((N) => sampledError(target, at(N), partitionOf(N), Rational.of(1, 1e15)));
  expect(Math.log2(coarse / fine)).toBeGreaterThan(n - 1.1);
});

test("the search ends near the least grid, or beyond the limit", () => {
  const errorAt = (grid) => 1 / grid ** 2 + 50 / grid ** 4;
  expect(searchGrid(errorAt, errorAt(9), 2, 1000)).toBe(9);
  expect(searchGrid(errorAt, errorAt(500), 2, 1000) / 500).toSatisfy((share) => share >= 1 && share < 1.07);
  expect(searchGrid(errorAt, errorAt(500), 2, 100)).toBeGreaterThan(490);
});
