import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  checkProblem,
  evaluateNetwork,
  InputError,
  planProblem,
  readNetwork,
  train,
  trainRunnable,
} from "../../../src/index.js";
import { problemHypotheses } from "../../../src/workflows/planned-run/run-hypotheses.js";
import { expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";
import { problemsFor, sizeTable } from "../../support/runnable.mjs";

const { smooth } = problemsFor(sizeTable[0]);
const usual = { smoothness: 2, eps: 0.1, dataBound: 2, threads: 1 };

test.each(sizeTable.filter(({ Ns, eps, smoothness }) => Ns < 3e4 && eps === 0.1 && smoothness < 4))(
  "d = $dim, n = $smoothness, eps = $eps is run in full and meets eps",
  async (row) => {
    for (const problem of Object.values(problemsFor(row))) {
      const { errors, steps, settings, guarantee, network } = await trainRunnable(problem, {
        ...usual,
        smoothness: row.smoothness,
      });
      expect([steps, settings.samples, network.subnetworks.length, guarantee.eps.value]).toEqual([
        row.T,
        row.Ns,
        row.m,
        "0.1",
      ]);
      expect(errors.h1 ** 2).toBeLessThan(row.eps);
    }
  },
);

test("the general trainer, on the saved network and the seed's points, finds the same loss", async () => {
  const { loss, network, settings } = await trainRunnable(smooth, { ...usual, seed: 5 });
  const again = await train(smooth, {
    init: network,
    samples: settings.samples,
    seed: 5,
    steps: 0,
    stepSize: 1,
    threads: 1,
  });
  expect(again.loss).toBeCloseTo(loss, 9);
});

describe("hypotheses", () => {
  const plain = { domain: { cube: 2 }, w: 1, h: 1, neumann: 0 };
  const auto = { h: "auto", neumann: "auto" };
  const withStatus = (status, change, given = {}) =>
    problemHypotheses(checkProblem({ ...plain, ...change }), { smoothness: 3, ...given }).filter(
      (one) => one.status === status,
    );

  test.each([
    [{ w: "1 + 1e-12*x" }, "w", /outside \[1, 1\]/],
    [{ w: "1 - exp(-1e6*((x - 0.3)^2 + (y - 0.7)^2))/2" }, "w", /at x = \(0\.[23]\d*, 0\.[67]/],
    [{ h: "3.01*sin(3*x)" }, "h", /outside \[-3, 3\]/],
    [{ neumann: "step(-n2)*(1 + x)" }, "g", /g is about 2 at x = \(1, 0\)/],
    [{ ...auto, exact: "sin(2*x)*sin(2*y)/7" }, "derivatives", /^d3u\//],
  ])("%o fails", (change, name, detail) => {
    expect(withStatus("fails", change)).toEqual([
      expect.objectContaining({ name, detail: expect.stringMatching(detail) }),
    ]);
  });

  test("limits that are attained hold, decimals included", () => {
    const change = { ...auto, w: "0.2 + 0.1*cos(7*x)", exact: "0.7*sin(x + y)" };
    expect(
      withStatus("holds", change, { coercivity: "0.1", dataBound: "0.3", normBound: "0.7" }).map(({ name }) => name),
    ).toEqual(["equation", "domain", "coercivity", "data", "smoothness", "w", "h", "g", "derivatives"]);
  });

  test("smoothness stays assumed without an exact solution, and across a kink", () => {
    expect(withStatus("assumed", {})[0].detail).toMatch(/no exact solution/);
    const { kinked } = problemsFor({ dim: 2, smoothness: 3 });
    expect(withStatus("assumed", kinked, { dataBound: 2 })[0].detail).toMatch(/only its smooth pieces/);
  });
});

describe("planProblem and trainRunnable give one problem the same statuses", () => {
  const interval = { domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto" };
  const constants = { smoothness: 2, eps: 0.1, normBound: 1, dataBound: 1, coercivity: 1 };

  test.each([
    ["typed data", { h: "x^2/4-1/2", neumann: "n1*x/2", exact: "x^2/4" }, { smoothness: "sampled", w: "holds" }],
    ["derived data", { exact: "sin(x)" }, { smoothness: "holds", derivatives: "holds" }],
    ["no exact solution", { h: 1, neumann: 0 }, { smoothness: "assumed", derivatives: "assumed" }],
    ["a source past its limit", { h: 3, neumann: 0 }, { h: "fails", g: "holds" }],
    ["a w that vanishes", { w: "x", h: 1, neumann: 0 }, { coercivity: "fails" }],
  ])("with %s", async (_, change, expected) => {
    const problem = { ...interval, ...change };
    const planned = await planProblem(problem, constants);
    const run = await trainRunnable(problem, { ...constants, threads: 1 });
    const statuses = (hypotheses) => Object.fromEntries(hypotheses.map(({ name, status }) => [name, status]));
    const ofPlan = statuses(planned.hypotheses.filter(({ modes }) => modes.includes("runnable")));
    expect(ofPlan).toMatchObject(expected);
    expect(statuses(run.hypotheses)).toEqual({ ...ofPlan, dictionary: "sampled", arithmetic: "assumed" });
  });
});

test.each([
  [{ domain: { box: [[0, 2]] }, w: 1 }, {}, /unit cube as its domain, got x1 in \[0, 2\]/],
  [{ domain: { ball: { center: [0], radius: 1 } } }, {}, /got a ball/],
  [{ domain: { cube: 4 } }, {}, /d <= 3/],
  [{ domain: { cube: 3 } }, {}, /n >= d/],
  [{ neumann: undefined, dirichlet: "auto" }, {}, /needs Neumann data/],
  [{}, { eps: undefined }, /eps is required/],
  [{}, { eps: "1e-9" }, /past the limit/],
  [{}, { eps: "1e-801", normBound: "1e-400" }, /works in float64/],
  [{}, { steps: 3 }, /"steps" is unknown/],
])("refuses %o with %o", async (change, options, cause) => {
  const attempt = trainRunnable({ ...smooth, ...change }, { ...usual, ...options });
  await expect(attempt).rejects.toThrow(InputError);
  await expect(attempt).rejects.toThrow(cause);
});

describe("the command", () => {
  const line = "train examples/runnable.yaml --plan runnable --smoothness 3 --eps 0.1";

  test("writes the usual folder, whose network is near the solution", async () => {
    const folder = scratchFolder();
    const summary = ritzboundJson(`${line} --data-bound 2 --out ${folder}`);
    expect(readdirSync(folder).sort()).toEqual([
      "error.svg",
      "history.csv",
      "loss.svg",
      "network.json",
      "run.json",
      "solution.svg",
    ]);
    expect(JSON.parse(readFileSync(join(folder, "run.json"), "utf8"))).toEqual(summary);
    const network = readNetwork(readFileSync(join(folder, "network.json"), "utf8"), "network.json");
    const [{ value }] = (await evaluateNetwork({ network, points: [[0.25, 0.5]] })).points;
    expect(Math.abs(Number(value) - Math.sin(1.25))).toBeLessThan(0.02);
  });

  test("a failed hypothesis is named, and the run claims nothing", () => {
    const folder = scratchFolder();
    const { status, stdout, stderr } = ritzbound(`${line} --out ${folder} --format json`);
    expect([status, JSON.parse(stdout).guarantee, existsSync(join(folder, "network.json"))]).toEqual([1, null, true]);
    expect(stderr).toMatch(/"c0 <= w <= B0", but w is about 2 .* --data-bound/);
  });

  test("flags of the other kind of run are refused", () => {
    expectRefusal(`${line} --steps 5`, /--steps cannot be used with --plan/);
    expectRefusal("train examples/runnable.yaml --eps 0.1", /--eps needs --plan runnable/);
  });
});
