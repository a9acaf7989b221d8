import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { formulaFunction } from "../../../src/certify/h1/functions/formula-function.js";
import { openH1Enclosure } from "../../../src/certify/h1/open.js";
import { InputError } from "../../../src/core/input-error.js";
import { parseSpatialFormula } from "../../../src/formula/parse.js";
import { checkProblem, readProblem } from "../../../src/problems/read.js";

const stored = (name) => readProblem(readFileSync(`test/fixtures/enclosed-errors/${name}.yaml`, "utf8"));
const functionOf = (text, dimension) => formulaFunction(parseSpatialFormula(text, { dimension }), dimension);
const errorOf = (text, problem, request = {}) =>
  openH1Enclosure(problem).enclose(functionOf(text, problem.domain.dimension), request);
const onSquare = (keys) => checkProblem({ domain: { cube: 2 }, ...keys });

const poisson = onSquare({ h: "2*pi^2*sin(pi*x)*sin(pi*y)", dirichlet: 0, exact: "sin(pi*x)*sin(pi*y)" });
/** The H^1 norm of its solution. */
const POISSON_NORM = Math.sqrt(1 / 4 + Math.PI ** 2 / 2);

function expectAround({ lower, upper }, value, ratio = 1.01) {
  expect(lower).toBeLessThanOrEqual(value);
  expect(upper).toBeGreaterThanOrEqual(value);
  expect(upper / lower).toBeLessThanOrEqual(ratio);
}

describe("published values", () => {
  test("the error of tanh(x + 2y - 1) for -Laplace(u) = 1 is 1.6747325", () => {
    const layers = [
      { weights: [[1, 2]], biases: [-1], activation: "tanh" },
      { weights: [[1]], biases: [0], activation: "linear" },
    ];
    const network = { subnetworks: [{ coefficient: 1, layers }] };
    const { h1 } = openH1Enclosure(onSquare({ h: 1, dirichlet: 0 })).enclose(network, { ratio: 1.00001 });
    expectAround(h1, 1.6747325, 1.00001);
  });

  test("a hidden tent in h gives the function 0 an error of 2.113e-4", () => {
    const hinge = (at) => `sqrt((x - ${at})^2 + 1e-12)`;
    const h = `1e4*(${hinge(0.3001)} + ${hinge(0.2999)} - 2*${hinge(0.3)})`;
    expectAround(errorOf("0", checkProblem({ domain: { cube: 1 }, w: 1, h, neumann: 0 })).h1, 2.113e-4);
  });
});

describe("data that samples misread", () => {
  /** The H^1 norm of 1e-6 x on the unit interval. */
  const offset = 1e-6 * Math.sqrt(4 / 3);
  const forSquare = "(x^2 + 2 - 2*cosh(x)/sinh(1))";

  test.each([
    ["cancel", `${forSquare} + 1e-6*x`, offset],
    ["guarantee", `0.4*${forSquare} + 1e-6*x`, offset],
    ["tanh-tail-exact", "2*exp(40 - 2*x) + 1e-6*(x - 20)", offset],
    // The norm of a Gaussian, over the plane.
    ["exact-spike", "x + y", Math.sqrt(Math.PI + Math.PI / 2e6)],
    // The spike is a point mass m to seven digits, and the squared norm is m^2 times Green's function there.
    ["sqrt-spike", "0", (Math.log(27 / 16) / 2) * Math.sqrt((Math.cosh(0.3) * Math.cosh(0.7)) / Math.sinh(1))],
  ])("%s", (name, candidate, error) => {
    const result = errorOf(candidate, stored(name));
    expectAround(result.h1, error);
    expect(result.contradictsExact).not.toBe(true);
  });

  test("a narrow ramp in the Dirichlet data", () => {
    // The solution less 1 - x is the sum of c sin(k x) cosh(k (y - 1/2)) / cosh(k/2), over the multiples k of pi.
    let squared = 0;
    for (let k = Math.PI; k < 1e6; k += Math.PI) {
      const c = (2000 * Math.sin(k / 1000)) / k ** 2;
      squared += c ** 2 * ((k + 1 / (2 * k)) * Math.tanh(k / 2) + 1 / (2 * Math.cosh(k / 2)) ** 2);
    }
    expectAround(errorOf("1 - x", stored("hot-side-ramp"), { ratio: 1.05 }).h1, Math.sqrt(squared), 1.05);
  });
});

describe("closed-form solutions", () => {
  // Each candidate is the solution plus 1e-5 x, whose squared norms are 1e-10 times the integrals of x^2 and of 1 + x^2.
  test.each([
    [{ domain: { box: [[0.1, 2.3]] }, w: "2 + sin(3*x)", neumann: "auto" }, "exp(x)*cos(5*x)"],
    [{ domain: { box: [[-1, 1]] }, w: -2, dirichlet: "auto" }, "1/(1 + 25*x^2)"],
    [{ domain: { cube: 2 }, w: "1 + x*y", neumann: "auto" }, "exp(x*y)*sin(3*y)"],
    [{ domain: { cube: 2 }, w: "1e4*(1 + x)", dirichlet: "auto" }, "cos(2*x + y)"],
    [
      {
        domain: {
          box: [
            [0.1, 3],
            [-0.2, 0.1],
          ],
        },
        dirichlet: "auto",
      },
      "log(1 + x + y)",
    ],
    [{ domain: { cube: 3 }, w: "1 + x*z", neumann: "auto" }, "sin(x + 2*y)*exp(z)"],
    [
      {
        domain: {
          box: [
            [0, 1],
            [0, 2],
            [1, 1.5],
          ],
        },
        dirichlet: "auto",
      },
      "x*y*z + cos(x - y + 2*z)",
    ],
  ])("%j, solved by %s", (keys, exact) => {
    const problem = checkProblem({ ...keys, h: "auto", exact });
    const [[low, high], ...others] = problem.domain.bounds;
    const across = others.reduce((area, side) => area * (side[1] - side[0]), 1);
    const ofValues = (across * (high ** 3 - low ** 3)) / 3;
    const result = errorOf(`${exact} + 1e-5*x`, problem);
    expectAround(result.h1, 1e-5 * Math.sqrt(ofValues + across * (high - low)));
    expectAround(result.l2, 1e-5 * Math.sqrt(ofValues), 1.05);
    expect(result).toMatchObject({ standing: "enclosed", ratioMet: true, stop: "ratio", contradictsExact: false });
  });

  test("a jump in h", () => {
    const problem = checkProblem({ domain: { cube: 1 }, h: "2*step(x - 0.3)", dirichlet: 0 });
    expectAround(errorOf("0.49*x - max(0, x - 0.3)^2 + 1e-3", problem).h1, 1e-3);
  });

  test("the reference gives the solution's norms, integral, values and gradient", () => {
    const reference = openH1Enclosure(poisson).reference({ relative: 1e-10 });
    const { l2, h1, integral } = reference.measures();
    expect(reference.bound.h1).toBeLessThan(1e-10 * POISSON_NORM);
    for (const [[lower, upper], value] of [
      [l2, 0.5],
      [h1, POISSON_NORM],
      [integral, 4 / Math.PI ** 2],
    ]) {
      expectAround({ lower, upper }, value, 1 + 1e-6);
    }
    const { value, gradient } = reference.at([0.25, 1 / 6, 1, 0.5]);
    const expected = [Math.SQRT2 / 4, 0, (Math.PI * Math.SQRT2) / 4, (Math.PI * Math.sqrt(6)) / 4, -Math.PI, 0];
    for (const [index, found] of [...value, ...gradient].entries()) expect(found).toBeCloseTo(expected[index], 8);
  });
});

test.each(["front", "high-power", "long-interval", "narrow-source", "peak"])(
  "the reference for %s reaches a relative 1e-4",
  (name) => {
    const reference = openH1Enclosure(stored(name)).reference({ relative: 1e-4 });
    expect(reference.bound.h1).toBeLessThanOrEqual(1e-4 * reference.measures().h1[0]);
  },
);

describe("when the work ends", () => {
  const scaled = "1.001*sin(pi*x)*sin(pi*y)";

  test("one enclosure serves many functions, and gives relative errors", () => {
    const enclosure = openH1Enclosure(poisson);
    for (const share of [1e-2, 1e-8, 1e-4]) {
      const result = enclosure.enclose(functionOf(`(1 + ${share})*sin(pi*x)*sin(pi*y)`, 2));
      expectAround(result.h1, share * POISSON_NORM);
      expectAround(result.relativeH1, share, 1.02);
      expectAround(result.relativeL2, share, 1.1);
    }
  });

  test("a goal is decided either way without the ratio", () => {
    const [above, below] = [1, 1e-4].map((goal) => errorOf(scaled, poisson, { goal, ratio: 1 + 1e-6 }));
    expect([above.stop, below.stop]).toEqual(["goal", "goal"]);
    expect(above.h1.upper).toBeLessThanOrEqual(1);
    expect(below.h1.lower).toBeGreaterThan(1e-4);
  });

  test("the ratio can be asked of the L2 error", () => {
    expectAround(errorOf(scaled, poisson, { norm: "l2", ratio: 1.001 }).l2, 5e-4, 1.001);
  });

  test("with no time the enclosure is wide but true", () => {
    const result = errorOf(scaled, poisson, { maxSeconds: 0 });
    expect(result).toMatchObject({ ratioMet: false, stop: "time", shortfall: "the time ran out" });
    expectAround(result.h1, 1e-3 * POISSON_NORM, Infinity);
  });

  test.each([
    ["sin(pi*x)*sin(pi*y)", poisson],
    ["0", onSquare({ h: 0, dirichlet: 0 })],
  ])("the solution %s itself ends at the floor", (solution, problem) => {
    const result = errorOf(solution, problem);
    expect(result).toMatchObject({ h1: { lower: 0 }, ratioMet: false, stop: "floor" });
    expect(result.h1.upper).toBeLessThan(1e-9);
  });
});

describe("known functions", () => {
  test("a regression is measured against its target", () => {
    expectAround(errorOf("x*y", onSquare({ target: "x*y + sin(pi*x)*sin(pi*y)", order: 1 })).h1, POISSON_NORM);
  });

  test("a first call without time does not spoil the next", () => {
    const enclosure = openH1Enclosure({ domain: { cube: 1 }, target: "1/(1 + x - x + x^2 - x*x)", order: 1 });
    enclosure.enclose(functionOf("0", 1), { maxSeconds: 0 });
    expectAround(enclosure.enclose(functionOf("0", 1)).h1, 1);
  });

  test.each([0.5, 0.3])("a target that jumps at %d has an L2 error, but no H^1 error", (at) => {
    const problem = checkProblem({ domain: { cube: 1 }, target: `step(x - ${at})`, order: 0 });
    const result = errorOf("0", problem, { norm: "l2" });
    expectAround(result.l2, Math.sqrt(1 - at));
    expect(result.h1.upper).toBe(Infinity);
    expect(errorOf("0", problem).standing).toBe("none");
  });

  test("an exact that does not solve the problem is contradicted, and can still be measured against", () => {
    const exact = "x + 1e-3*exp(-1e10*(x - 0.31)^2)";
    const enclosure = openH1Enclosure(checkProblem({ domain: { cube: 1 }, h: 0, dirichlet: "x", exact }));
    const candidate = functionOf("x + 0.01", 1);
    const result = enclosure.enclose(candidate);
    expect(result.contradictsExact).toBe(true);
    expectAround(result.h1, 0.01);
    expectAround(enclosure.encloseAgainstExact(candidate).h1, Math.sqrt(1e-4 + 0.1 * Math.sqrt(Math.PI / 2)));
  });
});

describe("refusals", () => {
  test.each([
    [stored("hot-side-step"), /jumps from 1 to 0 at x = \(0, 0\), so the problem has no solution in H\^1/],
    [onSquare({ h: 0, dirichlet: "step(x - 0.5)" }), /jumps from 0 to 1/],
    [onSquare({ h: 0, dirichlet: "y*floor(3.3*x)*step(0.9 - x)*x*(1 - x)" }), /jumps from 0 to 0.211/],
    [onSquare({ h: 0, dirichlet: "n2" }), /jumps from 0 to -1 at x = \(0, 0\)/],
    [checkProblem({ domain: { cube: 3 }, h: 0, dirichlet: "step(0.1 - (x - 0.5)^2 - (y - 0.5)^2)" }), /jumps/],
  ])("Dirichlet data that jump, case %#", (problem, message) => {
    expect(() => openH1Enclosure(problem)).toThrow(InputError);
    expect(() => openH1Enclosure(problem)).toThrow(message);
  });

  test.each([
    [stored("product50"), /50 dimensions/],
    [onSquare({ h: 0, dirichlet: "(x^2 - 0.25)*step(x - 0.5)" }), /could not be shown to be continuous/],
    [onSquare({ h: 0, dirichlet: "step(n2)*sin(pi*x)" }), /use the normal/],
    [onSquare({ h: 0, dirichlet: "sqrt(x)" }), /boundary data could not be modelled/],
    [onSquare({ h: 1, w: -20, dirichlet: 0 }), /w could not be shown to stay above -19.739/],
    [checkProblem({ domain: { cube: 1 }, h: "1/(x - 0.3)", dirichlet: 0 }), /h could not be modelled/],
  ])("no enclosure, case %#", (problem, reason) => {
    expect(errorOf("0", problem)).toEqual({ standing: "none", reason: expect.stringMatching(reason) });
  });

  test("a jump outside the box does no harm", () => {
    expectAround(errorOf("0", onSquare({ h: 0, dirichlet: "step(x + 1)" })).h1, 1);
  });

  test.each([
    [{ ratio: 0.5 }, /ratio must be a number of at least 1, got 0.5/],
    [{ goal: Number.NaN }, /goal must be a number/],
    [{ maxSeconds: "soon" }, /maxSeconds must be a number, got soon/],
    [{ norm: "sup" }, /norm must be h1 or l2/],
  ])("the request %j", (request, message) => {
    expect(() => errorOf("0", poisson, request)).toThrow(message);
  });

  test("a function of the wrong dimension", () => {
    expect(() => openH1Enclosure(poisson).enclose(functionOf("x", 1))).toThrow(/1 inputs.*dimension is 2/);
  });
});
