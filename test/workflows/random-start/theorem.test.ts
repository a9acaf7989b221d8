// The expected values were computed independently, in NumPy.
import { afterAll, describe, expect, test } from "vitest";
import { perturbedDescent } from "../../../src/claims/random-start/perturbed-descent.js";
import { ZERO } from "../../../src/formula/simplify.js";
import { Workspace } from "../../../src/kernels/linear/workspace.js";
import { unflatten } from "../../../src/network/flat.js";
import { fieldOf } from "../../../src/problems/data.js";
import { rulesOfSize } from "../../../src/problems/quadrature-policy.js";
import { checkProblem } from "../../../src/problems/read.js";
import { wasmBackend } from "../../../src/training/backends/wasm/backend.js";
import { formQuadratic } from "../../../src/training/losses/quadratic.js";
import { termsOnRules } from "../../../src/workflows/calibrate/frozen-trial.js";
import { constantsAt, loadMismatch } from "../../../src/workflows/random-start/constants.js";
import { innerMovement } from "../../../src/workflows/random-start/inner-weights.js";
import { nodesOn } from "../../../src/workflows/random-start/nodes.js";
import { Population } from "../../../src/workflows/random-start/population.js";
import { SubnetworkEvaluator } from "../../../src/workflows/random-start/start.js";
import { boundAtSplit, descentFilter, errorBound } from "../../../src/workflows/random-start/theorem.js";

const cases = [
  {
    source: { domain: { cube: 1 }, w: 1, h: "(1 + pi^2)*cos(pi*x)", neumann: 0, exact: "cos(pi*x)" },
    // Each is k, b, a and o of the sub-network a tanh(k.x + b) + o.
    rows: [
      [2, -1, 1, 0],
      [1, 0.5, -1, 1],
      [-3, 1, 0.5, 0.5],
    ],
    data: { w: 1, h: 1 + Math.PI ** 2, g: 0, c0: 1 },
    c: [-1.316379, -1.211033, 0.698782],
    step: { lambda: 0.16941, D: 0.143474 },
    y: { F: 0.103905, P: 0.0588311, V: 31.4609, S: 574.208, Q: 1629.09 },
    ell: { V: 37.2627, S: 789.685, Q: 2127.83 },
    theta: { V: 2.58646, S: 6.37002, Q: 9.5715 },
    bound: { y: 0.352539, ell: 0.125591, theta: 0.0316803, R: 0.0115319, E: 0.364071, Z: 2.71852 },
    inner: { Lambda: 12.5423, J: 17.0111, etaMax: 1.9862e-5, travel: 39304.2 },
  },
  {
    source: {
      domain: { cube: 2 },
      w: "1.5 + 0.5*cos(2*pi*x1)",
      h: "auto",
      neumann: "auto",
      exact: "sin(x1 + x2 + 0.5)",
    },
    rows: [
      [1, 1, -1, 1, 0],
      [2, 1, -2, -1, 0.5],
      [0.5, -1, 0, 0.5, 1],
    ],
    data: { w: 2, h: 4, g: 1, c0: 1 },
    c: [0.813169, 0.590339, 0.48393],
    step: { lambda: 0.120126, D: 0.0586017 },
    y: { F: 0.127218, P: 1.73375e-5, V: 2.21008, S: 2.29482, Q: 26.3204 },
    ell: { V: 2.57957, S: 2.89244, Q: 34.9162 },
    theta: { V: 0.859276, S: 2.53418, Q: 1.01795 },
    bound: { y: 0.357675, ell: 0.0311595, theta: 0.0243807, R: 0.00293851, E: 0.360614, Z: 1.28245 },
    inner: { Lambda: 15.4891, J: 11.1237, etaMax: 3.03541e-5, travel: 10617.3 },
  },
];

function expectSixDigits(found, expected) {
  for (const [name, value] of Object.entries(expected)) {
    expect(Math.abs(found[name] / value - 1), `${name} = ${found[name]}`).toBeLessThan(6e-6);
  }
}

const evaluator = new SubnetworkEvaluator();
const workspace = await Workspace.create(3, 1);
afterAll(() => {
  evaluator.dispose();
  workspace.dispose();
});

describe.each(cases)("three sub-networks for $source.exact", async (expected) => {
  const problem = checkProblem(expected.source);
  const { dimension } = problem.domain;
  const architecture = { dimension, subnetworks: 3, hidden: [{ width: 1, activation: "tanh" }] };
  const parameters = Float64Array.from([...expected.rows.flat(), 0, 0, 0]);

  async function populationOn(order, spectrum, data = problem) {
    const nodes = nodesOn(data, fieldOf(problem.exact, "exact", dimension, 1), rulesOfSize(problem.domain, order));
    const interior = await evaluator.rows(architecture, parameters, nodes.points, 1);
    const boundary = nodes.boundary && (await evaluator.rows(architecture, parameters, nodes.boundary.points, 0));
    return new Population(workspace, nodes, { interior, boundary }, spectrum);
  }
  const population = await populationOn(40);
  const stepSize = 0.66 / population.spectrum.values[0];
  const setting = { population, stepSize, e: 0, a0: 1 };
  const constants = constantsAt(setting, 200);
  const bound = boundAtSplit(constants, 20_000, 0.1, [0.4, 0.2, 0.4]);

  test("descent without sampling", () => {
    expectSixDigits({ lambda: stepSize, D: constants.D }, expected.step);
    expectSixDigits(population.unrotated(population.coefficients(stepSize, 200)), expected.c);
  });

  test.each(["y", "ell", "theta"])("the moments of %s", (term) =>
    expectSixDigits(constants.moments[term], expected[term]),
  );

  test("the bound", () => expectSixDigits(bound, expected.bound));

  test("the movement of the inner weights", () => {
    const network = unflatten(architecture, parameters);
    expectSixDigits(
      innerMovement(network, problem.domain, expected.data, { constants, bound, eps: 0.25 }),
      expected.inner,
    );
  });

  test("there is no bound from too few samples or steps", () => {
    expect(errorBound(constants, 5, 0.1).E).toBe(Infinity);
    expect(errorBound(constantsAt(setting, 99), 20_000, 0.1).E).toBe(Infinity);
  });

  test("the load from the data equals that from the solution, unless part of the data is missed", async () => {
    expect(loadMismatch(setting, 200)).toBeLessThan(1e-10);
    const withoutSource = await populationOn(40, undefined, { ...problem, h: ZERO });
    expect(loadMismatch({ ...setting, population: withoutSource }, 200)).toBeGreaterThan(1);
  });

  test("a second rule that disagrees raises the bound, and so does an error in the reference", async () => {
    const doubted = constantsAt({ ...setting, second: await populationOn(3, population.spectrum) }, 200);
    expect(Math.min(doubted.thetaQ, doubted.ellQ)).toBeGreaterThan(1e-4);
    expect(doubted.moments.y.V).toBeGreaterThan(constants.moments.y.V);
    const plain = errorBound(constants, 20_000, 0.1).E;
    expect(errorBound(constantsAt({ ...setting, e: 0.01 }, 200), 20_000, 0.1).E).toBeGreaterThan(plain + 0.0231);
  });
});

test.each([0, 1e-30, 1e-7, 0.3, 9.9, 10, 15])("the filter at s = %d is what the steps give one by one", (s) => {
  let c = 0;
  for (let step = 0; step < 137; step++) c -= 0.1 * (s * c - 1);
  expect(descentFilter(s, 0.1, 137) / c).toBeCloseTo(1, 12);
});

test("step 3 on eight evenly spaced points", async () => {
  const [{ source, rows }] = cases;
  const problem = checkProblem(source);
  const architecture = { dimension: 1, subnetworks: 3, hidden: [{ width: 1, activation: "tanh" }] };
  const parameters = Float64Array.from([...rows.flat(), 0, 0, 0]);
  const engine = await wasmBackend.create(architecture, { order: 1, threads: 1 });
  const dictionary = { size: 3, dimension: 1, features: (points, order) => engine.features(parameters, points, order) };
  const gauss = rulesOfSize(problem.domain, 40);
  const weights = new Float64Array(8).fill(1 / 8);
  const eight = { ...gauss, interior: { points: weights.map((_, i) => (i + 0.5) / 8), weights } };
  const mean = await formQuadratic(dictionary, termsOnRules(problem, gauss), 1);
  const sampled = await formQuadratic(dictionary, termsOnRules(problem, eight), 1);
  engine.dispose();
  const found = perturbedDescent(mean, sampled, 200);
  expectSixDigits(found.end, [-1.305352, -1.298168, 0.747437]);
  expectSixDigits(found, { theta: 0.0189295, ell: 0.028536, remainder: 0.00225865, R: 0.00434776 });
});
