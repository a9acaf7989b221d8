// The majorant of u = 0 is a bound on the norm of the solution. Expected values are integrals done by hand.
import { describe, expect, test } from "vitest";
import { solutionErrors } from "../../../../src/problems/errors.js";
import { checkProblem } from "../../../../src/problems/read.js";
import { Estimator } from "../../../../src/workflows/solve/sampled/estimator.js";
import { networkScales } from "../../../../src/workflows/solve/sampled/network-resolution.js";

const { PI, sqrt, sinh } = Math;
const estimatorFor = (source) => new Estimator(checkProblem(source), 1);
const zeroIn = (dimension) => (points) => {
  const values = new Float64Array(points.length / dimension);
  return { value: values, gradient: new Float64Array(points.length), laplacian: values };
};

function majorantOfZero(source) {
  const estimator = estimatorFor(source);
  return estimator.roughBound(zeroIn(estimator.domain.dimension), 30);
}

describe("the inequality", () => {
  test("is an equality for the Neumann solution that attains the trace constant", () => {
    const domain = { box: [[4, 6]] };
    expect(majorantOfZero({ domain, w: 1, h: 0, neumann: "sinh(1)" })).toBeCloseTo(sqrt(sinh(2)), 10);
  });

  test("is an equality for a constant Neumann solution with a small w", () => {
    expect(majorantOfZero({ domain: { cube: 3 }, w: 0.01, h: 0.07, neumann: 0 })).toBeCloseTo(7, 10);
  });

  test("is nearly one for the first Neumann eigenfunction, whose mean is zero", () => {
    const bound = majorantOfZero({ domain: { cube: 2 }, w: 1, h: "(pi^2 + 1)*cos(pi*x)", neumann: 0 });
    const efficiency = bound / sqrt((PI ** 2 + 1) / 2);
    expect(efficiency).toBeGreaterThanOrEqual(1);
    expect(efficiency).toBeLessThan(1.02);
  });

  test("holds for Neumann solutions with and without a mean, for every size of w and of the domain", () => {
    const domains = [0.1, 1, 10].flatMap((size) => [
      { box: [[-size, size]] },
      { ball: { center: [0, 0], radius: size } },
    ]);
    for (const domain of domains) {
      for (const w of ["0.01", "1", "50", "0.1 + x^2", "2 + sin(x/5)"]) {
        for (const exact of ["x", "3 + x", "-1 - x^2", "sin(x/3 + 0.1)"]) {
          const problem = checkProblem({ domain, w, h: "auto", neumann: "auto", exact });
          const zero = zeroIn(problem.domain.dimension);
          expect(new Estimator(problem, 1).roughBound(zero, 30)).toBeGreaterThan(solutionErrors(problem, zero).h1);
        }
      }
    }
  });

  test.each([0, -10])("is an equality for the first Dirichlet eigenfunction, with w = %d", (w) => {
    const h = `(2*pi^2 + (${w})) * sin(pi*x) * sin(pi*y)`;
    expect(majorantOfZero({ domain: { cube: 2 }, w, h, dirichlet: 0 })).toBeCloseTo(sqrt(2 * PI ** 2 + 1) / 2, 9);
  });

  test("lifts Dirichlet data with their tangential derivative, here cos(8 theta) on a shifted disc", () => {
    const domain = { ball: { center: [2, -1], radius: 1 } };
    const chebyshev = "128*n1^8 - 256*n1^6 + 160*n1^4 - 32*n1^2 + 1";
    // The lift r^p cos(8 theta) has the squared norms pi (p^2 + 64) / 2p and pi / (2p + 2).
    const byHand = Array.from({ length: 41 }, (_, j) => 2 ** (j / 4)).map((p) => {
      const slope = sqrt((PI * (p * p + 64)) / (2 * p));
      return Math.hypot(slope, slope / sqrt(5.7831859629) + sqrt(PI / (2 * p + 2)));
    });
    expect(majorantOfZero({ domain, h: 0, dirichlet: chebyshev }) / Math.min(...byHand)).toBeCloseTo(1, 4);
  });

  test("lifts Dirichlet data on a box, here x y, which is its own lift of degree 2", () => {
    const side = [-1, 1];
    const byHand = Math.hypot(sqrt(8 / 3), sqrt(8 / 3 / (PI ** 2 / 2)) + 2 / 3);
    const bound = majorantOfZero({ domain: { box: [side, side] }, h: 0, dirichlet: "x*y" });
    expect(bound).toBeLessThanOrEqual(byHand * (1 + 1e-9));
    expect(bound).toBeGreaterThan(0.99 * byHand);
  });
});

test("a residual whose square underflows still counts, here with the solution 1", () => {
  const estimator = estimatorFor({ domain: { cube: 1 }, w: 1e-170, h: 1e-170, neumann: 0 });
  const scales = { smooth: true, noise: 0, slope: 0, size: 5 };
  expect(estimator.bound({ evaluate: zeroIn(1), scales }).upper).toBeGreaterThan(1);
});

test("a neuron that is steep only on a thin front of the layer before is found", () => {
  const layers = [
    { weights: [[2e5, 0, 0, 0]], biases: [-62000], activation: "tanh" },
    { weights: [[10], [10]], biases: [1, -1], activation: "tanh" },
    { weights: [[1, -1]], biases: [0], activation: "linear" },
  ];
  const { domain } = checkProblem({ domain: { cube: 4 }, w: 1, h: 0, neumann: 0 });
  expect(networkScales({ subnetworks: [{ coefficient: 1, layers }] }, domain).whyUnreliable).toMatch(/slope 2.00e\+6/);
});

describe("the bounds on w", () => {
  test("see a dip that samples miss", () => {
    const source = { domain: { cube: 1 }, h: 1, neumann: 0 };
    const { lower } = estimatorFor({ ...source, w: "1 - 0.99*exp(-1e12*(x - 0.3)^2)" }).constants.reaction;
    expect(lower).toBeGreaterThan(0.008);
    expect(lower).toBeLessThanOrEqual(0.01);
    expect(() => estimatorFor({ ...source, w: "1 - 2*exp(-1e12*(x - 0.3)^2)" })).toThrow(/needs w > 0/);
  });

  test("refuse a w at which the Dirichlet problem is no longer coercive", () => {
    expect(() => estimatorFor({ domain: { cube: 1 }, w: -10, h: 1, dirichlet: 0 })).toThrow(/needs w > -9.8696/);
  });
});

describe("the data", () => {
  const whyUnreliableFor = (data, dimension = 2) =>
    estimatorFor({ domain: { cube: dimension }, w: 1, h: 1, ...(!data.dirichlet && { neumann: 0 }), ...data }).data
      .whyUnreliable;

  test.each([
    { h: "x + 1e-3*exp(-1e8*((x - 0.31)^2 + (y - 0.42)^2))" },
    { h: "1/(1e-10 + (x - 0.31)^2 + (y - 0.42)^2)" },
    { h: "tanh(1e5*(x - 0.31) + 1) - tanh(1e5*(x - 0.31) - 1)" },
    { h: "1/cosh(1e5*(x - 0.31))" },
    { h: "(1 - (x - 0.31)^2)^1e9" },
    { h: "2^(-1e9*(x - 0.31)^2)" },
    { h: "max(0, 1 - 1e5*abs(x - 0.31))" },
    { h: "x + step(x - 0.31) - step(x - 0.31001)" },
    { neumann: "exp(-1e9*(x - 0.31)^2)" },
    { dirichlet: "step(x - 0.5)" },
    { dirichlet: "sqrt(x)" },
  ])("%j are unresolved", (data) => {
    expect(whyUnreliableFor(data)).toMatch(/than the samples saw|may jump/);
  });

  test.each([{ h: "sin(6*x)*tan(y)/(1 + x^2)" }, { h: "(x*(1 - x))^10" }, { dirichlet: "abs(x - 0.5)" }])(
    "%j are resolved",
    (data) => {
      expect(whyUnreliableFor(data)).toBeUndefined();
    },
  );

  test("are judged in many dimensions too", () => {
    const squares = "x1^2 + x2^2 + x3^2 + x4^2 + x5^2 + x6^2";
    expect(whyUnreliableFor({ h: `exp(-(${squares}))` }, 6)).toBeUndefined();
    expect(whyUnreliableFor({ h: `exp(-1000*(${squares}))` }, 6)).toMatch(/than the samples saw|may jump/);
  });

  test.each(["h", "neumann"])("hide no thin slab in %s from the points of four dimensions", (key) => {
    expect(whyUnreliableFor({ [key]: "tanh(1e7*(x1 - 0.31) + 1) - tanh(1e7*(x1 - 0.31) - 1)" }, 4)).toMatch(
      /than the samples saw|may jump/,
    );
    expect(whyUnreliableFor({ [key]: "tanh(10*(x1 - 0.31)) + 1/(1 + x1*x2)" }, 4)).toBeUndefined();
  });

  test.each(["w", "h", "neumann"])("hide no spike in %s that is low and flat beside the other terms", (key) => {
    const spike = "exp(-30000*((x1 - 0.31)^2 + (x2 - 0.4)^2 + (x3 - 0.6)^2 + x4^2))";
    expect(whyUnreliableFor({ [key]: `2*(1 + x1 + 0.001*${spike})` }, 4)).toMatch(`of ${key} may be far larger`);
  });

  test("hide none near the edge of a ball, which few points visit", () => {
    const domain = { ball: { center: [0, 0, 0, 0, 0], radius: 1 } };
    expect(whyUnreliableFor({ domain, h: "1/(1e-18 + (x1 - 0.98)^2)" })).toMatch(/than the samples saw|may jump/);
    expect(whyUnreliableFor({ domain, neumann: "1/(1e-18 + (x1 - 0.999)^2)" })).toMatch(
      /than the samples saw|may jump/,
    );
  });

  test("hide no small patch where wide slabs cross", () => {
    const patch = (end) => [1, 2, 3, 4, 5, 6].map((k) => `step(x${k} - 0.3)*step(${end} - x${k})`).join("*");
    expect(whyUnreliableFor({ h: patch(0.45) }, 6)).toMatch(/than the samples saw|may jump/);
  });

  test("may not use the normal as Dirichlet data on a box", () => {
    expect(() => whyUnreliableFor({ dirichlet: "n1" })).toThrow(/continuous across edges/);
  });
});
