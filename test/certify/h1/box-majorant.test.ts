import { describe, expect, test } from "vitest";
import { DataModels } from "../../../src/certify/h1/box/data-models.js";
import { symmetricEigen } from "../../../src/certify/h1/box/galerkin/symmetric-eigen.js";
import { continuousAlong, HatsAndBubbles } from "../../../src/certify/h1/box/hats-and-bubbles.js";
import { boxMajorant } from "../../../src/certify/h1/box/majorant.js";
import { PiecewisePolynomial } from "../../../src/certify/h1/polynomials/piecewise-polynomial.js";
import { EnclosedTensor } from "../../../src/certify/h1/polynomials/tensor.js";
import { coercivityOf, liftOnCone, residualBound, traceBound } from "../../../src/certify/h1/residual-bound.js";
import { checkProblem } from "../../../src/problems/read.js";

function dataOf(source, tolerance) {
  const problem = checkProblem(source);
  return new DataModels(problem, problem.domain).refine({ tolerance, deadline: Infinity }, 1);
}

function boundForConstant(value, source, tolerance) {
  const data = dataOf(source, tolerance);
  const flux = data.box.map(() => PiecewisePolynomial.constant(data.box, 0));
  return boxMajorant(data, PiecewisePolynomial.constant(data.box, value), flux).bound;
}

test("tau^2 on the unit square is 2 + sqrt(6)", () => {
  expect(traceBound(4, 2) ** 2).toBeGreaterThanOrEqual(2 + Math.sqrt(6));
  expect(traceBound(4, 2) ** 2).toBeCloseTo(2 + Math.sqrt(6), 6);
});

test("the lift of a constant on a side of the square (-1, 1)^2 is x, on the triangle that the side spans", () => {
  expect(liftOnCone({ dimension: 2, height: 1, reach: 1 }, Math.SQRT2, 0) ** 2).toBeCloseTo(1 / 2 + 1, 6);
});

// No problem can show that the 1 is missing, since a projection and its complement have the same norm.
test.each([
  ["sqrt(W / kappa) where w >= 0", [1, 9], 3],
  ["W / kappa elsewhere", [-1, 9], 18],
])("a lift counts 1 + K times, with K = %s", (_, range, gain) => {
  expect(residualBound(coercivityOf(3, range), { lift: 1 })).toBeCloseTo(1 + gain, 5);
});

test("the error of a model of Dirichlet data is lifted as a slope too", () => {
  const length = 20;
  const box = [
    [0, length],
    [0, 1],
  ];
  const data = dataOf({ domain: { box }, w: 1, h: 0, dirichlet: 0 }, 1);
  // The model 0 on the side x = 0 now stands for sin(k y). Its lift has the squared slope k^2 / 2 on the cone's area.
  const k = 10 * Math.PI;
  const [side, ...others] = data.faces;
  const faces = [{ ...side, model: { ...side.model, error: Math.sqrt((1 + k * k) / 2) } }, ...others];
  const zero = PiecewisePolynomial.constant(box, 0);
  const { bound } = boxMajorant({ ...data, faces }, zero, [zero, zero]);
  expect(bound).toBeGreaterThanOrEqual(2 * Math.sqrt(((k * k) / 2) * (length / 4)));
});

describe("each residual alone bounds the error that it causes", () => {
  const square = { cube: 2 };
  const rate = Math.sqrt(1 + Math.PI ** 2);
  const wave = (k) => `sin(${k}*pi*x)*sinh(${k}*pi*y)/sinh(${k}*pi)`;

  // The errors are those of the constant, against solutions found by separating variables.
  const cases = [
    ["the source", 0, { domain: square, w: 1, h: "1", neumann: 0 }, 1],
    ["a weak reaction", 0, { domain: square, w: 0.01, h: "1", neumann: 0 }, 100],
    ["a centred source", 0, { domain: square, w: 1, h: "cos(pi*x)", neumann: 0 }, Math.sqrt(0.5 / (1 + Math.PI ** 2))],
    // Here the solution is within 1% of 2 / w, which puts the error at 4.8.
    ["a centred reaction", 1, { domain: { box: [[0, 100]] }, w: "2 + cos(pi*x/100)", h: 2, neumann: 0 }, 4.7],
    ["Neumann data", 0, { domain: { cube: 1 }, w: 1, h: 0, neumann: 1 }, Math.sqrt(2 / Math.tanh(0.5))],
    [
      "centred Neumann data",
      0,
      { domain: square, w: 1, h: 0, neumann: "cos(pi*x)*step(n2)" },
      Math.sqrt(0.5 / rate / Math.tanh(rate)),
    ],
    ["a Robin term", 1, { domain: square, h: 0, boundary: [{ robin: 0.01, neumann: 0 }] }, 1],
    // As for the centred reaction, the solution is near 2 / robin.
    [
      "a centred Robin coefficient",
      1,
      {
        domain: {
          box: [
            [0, 100],
            [0, 1],
          ],
        },
        h: 0,
        boundary: [{ where: "y = 0", robin: "2 + cos(pi*x/100)", neumann: 2 }, { neumann: 0 }],
      },
      4.7,
    ],
    ["Robin data", 0, { domain: square, h: 0, boundary: [{ robin: 0.01, neumann: 1 }] }, 100],
    [
      "values on one face",
      0,
      { domain: square, h: 0, boundary: [{ where: "x = 0", dirichlet: 1 }, { neumann: 0 }] },
      1,
    ],
    ["a mean that is not 0", 1, { domain: square, h: 0, neumann: 0 }, 1],
    ["Neumann data with w = 0", 0, { domain: square, h: 0, neumann: "n1" }, Math.sqrt(1 + 1 / 12)],
    ["Dirichlet values", 0, { domain: square, h: 0, dirichlet: 1 }, 1],
    ["Dirichlet slopes", 0, { domain: square, h: 0, dirichlet: wave(20) }, Math.sqrt(10 * Math.PI)],
  ];

  test.each(cases)("%s, modelled closely", (_, value, source, error) => {
    const bound = boundForConstant(value, source, 1e-3);
    expect(bound).toBeGreaterThanOrEqual(error);
    expect(bound).toBeLessThan(12 * error);
  });

  // The models are then constants, so only their errors can carry the bound.
  test.each(cases)("%s, modelled crudely", (_, value, source, error) => {
    expect(boundForConstant(value, source, 1e9)).toBeGreaterThanOrEqual(error);
  });

  test("the gap between the flux and the gradient", () => {
    const data = dataOf({ domain: { cube: 1 }, h: 0, dirichlet: 0 }, 1);
    const hat = continuousAlong(
      [0],
      [new HatsAndBubbles([0, 0.5, 1], [1, 1])],
      new EnclosedTensor([3], Float64Array.of(0, 1, 0)),
    );
    const { bound } = boxMajorant(data, hat, [PiecewisePolynomial.constant(data.box, 0)]);
    expect(bound).toBeGreaterThanOrEqual(Math.sqrt(4 + 1 / 3));
    expect(bound).toBeCloseTo(2 * (1 + 1 / Math.PI ** 2), 5);
  });
});

test("any coefficients of hats and bubbles give a continuous function", () => {
  const basis = new HatsAndBubbles([0, 0.1, 0.7, 1], [5, 2, 4]);
  const coefficients = Float64Array.from({ length: basis.count }, (_, index) => Math.sin(index + 1));
  const v = continuousAlong([0], [basis], new EnclosedTensor([basis.count], coefficients));
  for (const [x, hat] of [
    [0.1, 5],
    [0.7, 7],
  ]) {
    for (const near of [x - 1e-15, x]) expect(v.at([near])[0]).toBeCloseTo(coefficients[hat], 11);
  }
});

test("the eigenvectors of the matrix min(i, j) are sines", () => {
  const size = 9;
  const data = Float64Array.from({ length: size * size }, (_, at) => 1 + Math.min(at % size, Math.floor(at / size)));
  const { values, vectors } = symmetricEigen({ shape: [size, size], data });
  for (let k = 0; k < size; k++) {
    const angle = ((2 * k + 1) * Math.PI) / (2 * size + 1);
    expect(values[k]).toBeCloseTo(1 / (2 - 2 * Math.cos(angle)), 12);
    const row = vectors.data.subarray(k * size, (k + 1) * size);
    const overlap = row.reduce((sum, entry, index) => sum + entry * Math.sin((index + 1) * angle), 0);
    expect(Math.abs(overlap)).toBeCloseTo(Math.sqrt(2 * size + 1) / 2, 12);
  }
});
