import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { robinFriedrichsBound } from "../../../src/certify/h1/ball/ball-constants.js";
import { friedrichsBound, poincareBound, sidesOfBox } from "../../../src/certify/h1/parts/friedrichs.js";
import { liftBound } from "../../../src/certify/h1/parts/lift.js";
import { withRobinTerm } from "../../../src/certify/h1/parts/robin.js";
import { coercivityOf, traceBound } from "../../../src/certify/h1/residual-bound.js";

// Finite elements put an eigenvalue and a least norm slightly too high.
const cases = JSON.parse(readFileSync(new URL("../../fixtures/parts/constants.json", import.meta.url), "utf8"));
const ELEMENT_ERROR = 1e-3;

function expectShares(shares, least) {
  expect(Math.max(...shares)).toBeLessThanOrEqual(1);
  expect(Math.min(...shares)).toBeGreaterThan(least);
}

test("the Friedrichs bound lies below the first eigenvalue, and reaches it on some domains", () => {
  const shares = cases.map(({ boxes, pieces, friedrichs }) => {
    const sides = pieces.map((piece) => ({
      ...piece,
      leastRobin: piece.robin === "dirichlet" ? Infinity : piece.robin,
    }));
    return friedrichsBound(boxes, sides) / friedrichs;
  });
  expectShares(shares, 0.01);
  expect(Math.max(...shares)).toBeGreaterThan(1 - ELEMENT_ERROR);
});

test("the Poincare bound lies below the first positive Neumann eigenvalue", () => {
  expectShares(
    cases.map(({ boxes, poincare }) => poincareBound(boxes) / poincare),
    0.01,
  );
});

test("the lift is no smaller than the least extension of the same mismatch", () => {
  const shares = cases.flatMap(({ boxes, pieces, leastLift }) => {
    const dirichlet = pieces.filter(({ robin }) => robin === "dirichlet");
    return dirichlet.length > 0 ? leastLift / liftBound(boxes, dirichlet) : [];
  });
  expect(shares.length).toBeGreaterThan(40);
  expectShares(shares, 0.01);
});

test("the lift of 1 from one face of a box is linear across the box", () => {
  const box = [
    [0, 2],
    [0, 3],
    [0, 5],
  ];
  const [face] = sidesOfBox(box);
  expect(liftBound([box], [{ ...face, value: Math.sqrt(15), slope: 0 }]) ** 2).toBeCloseTo(15 * (2 / 3 + 1 / 2), 4);
});

test("the lift from an outer edge reaches into the next rectangle", () => {
  // A mismatch of 1 below the first square is 1 at a vertex of the second. Z falls to 0 at all four other vertices.
  const boxes = [
    [
      [0, 1],
      [0, 1],
    ],
    [
      [1, 2],
      [0, 1],
    ],
  ];
  const bottom = { ...sidesOfBox(boxes[0])[2], value: 1, slope: 0 };
  const STEPS = 400;
  const onRim = (x, y) => (1 - y) * Math.min(1, 2 - x);
  const lift = (x, y) => {
    const centre = x < 1 ? 0.5 : 1.5;
    const share = 2 * Math.max(Math.abs(x - centre), Math.abs(y - 0.5));
    return share === 0 ? 0 : share * onRim(centre + (x - centre) / share, 0.5 + (y - 0.5) / share);
  };
  let squaredNorm = 0;
  for (let i = 0; i < 2 * STEPS; i++) {
    for (let j = 0; j < STEPS; j++) {
      const here = lift(i / STEPS, j / STEPS);
      const rises = [lift((i + 1) / STEPS, j / STEPS) - here, lift(i / STEPS, (j + 1) / STEPS) - here];
      squaredNorm += (here / STEPS) ** 2 + rises[0] ** 2 + rises[1] ** 2;
    }
  }
  expectShares([Math.sqrt(squaredNorm) / liftBound(boxes, [bottom])], 0.6);
});

test("a mismatch that peaks at a vertex is lifted from its value there", () => {
  // Below the first square it is x^k, whose L2 norm is small. It is 1 at a vertex of the long rectangle.
  const k = 200;
  const length = 1e6;
  const boxes = [
    [0, 1],
    [1, 1 + length],
  ].map((side) => [side, [0, 1]]);
  const bottom = { ...sidesOfBox(boxes[0])[2], value: 1 / Math.sqrt(2 * k + 1), slope: k / Math.sqrt(2 * k - 1) };
  // On the cone over the long lower edge, Z^2 alone has the integral height / 4 times that along the edge.
  expect(liftBound(boxes, [bottom]) ** 2).toBeGreaterThan((1 / 2 / 4) * (length / 3));
});

describe("a negative Robin coefficient", () => {
  // On an interval of length 0.2, the constant f has B(f, f) / ||f||^2 = w + 2 robin / 0.2.
  const robin = -0.01;
  const quotientFor = (w) => w + 10 * robin;
  const constantsFor = (mu, w) => withRobinTerm(coercivityOf(mu, [w, w]), [[robin, robin]], traceBound(10, 1));

  test("lowers kappa", () => {
    expect(constantsFor(0, 1).kappa).toBeLessThanOrEqual(quotientFor(1));
    expect(constantsFor(0, 1).kappa).toBeCloseTo(quotientFor(1), 2);
  });

  // Dirichlet data elsewhere give a positive mu. The lift is no test function, so these two must still hold for f.
  test("raises W", () => {
    expect(constantsFor(50, -2).continuity).toBeGreaterThanOrEqual(-quotientFor(-2));
  });

  test("makes the form indefinite though w is 0", () => {
    expect(constantsFor(50, 0).isSemidefinite).toBe(false);
  });
});

test.each([0.01, 1, 100])("the bound on a ball lies below the first eigenvalue for robin = %d", (robin) => {
  // In space the eigenfunction is sin(k r) / r, where 1 - k R cot(k R) = robin R.
  const radius = 0.7;
  let root = 1e-4;
  while (1 - root / Math.tan(root) < robin * radius) root += 1e-4;
  expectShares([robinFriedrichsBound({ dimension: 3, radius }, robin) / (root / radius) ** 2], 0.2);
});
