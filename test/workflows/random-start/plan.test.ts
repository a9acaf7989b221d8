import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { sumOf } from "../../../src/core/arrays.js";
import { InputError, train, trainRunnable } from "../../../src/index.js";
import { flatten } from "../../../src/network/flat.js";
import { problemFrom } from "../../../src/problems/read.js";
import { planAllModes } from "../../../src/workflows/plan/all-plans.js";
import { trainRandomStart } from "../../../src/workflows/planned-run/train-random-start.js";
import { quadratureErrors } from "../../../src/workflows/random-start/constants.js";
import { planRandomStart } from "../../../src/workflows/random-start/plan.js";
import { Planner } from "../../../src/workflows/random-start/planner.js";
import { dot, dotEach, product, weightedSquares } from "../../../src/workflows/random-start/rows.js";
import { architectureOf, parametersOf, SubnetworkEvaluator } from "../../../src/workflows/random-start/start.js";
import { expectRefusal, ritzbound, ritzboundJson, scratchFolder } from "../../support/command.js";

const interval = { domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto", exact: "sin(x + 1/2)" };
/** The rules on such a domain know nothing of the data. The reference solution sees the spike. */
const hiddenSpike = {
  domain: {
    cube: 2,
    without: [
      [
        [0.5, 1],
        [0.5, 1],
      ],
    ],
  },
  w: 1,
  neumann: 0,
  h: "1e6*exp(-2e7*((x - 0.3)^2 + (y - 0.2)^2))",
};
const usual = { eps: 0.01, threads: 1 };
const coefficientsOf = ({ network }) => network.subnetworks.map(({ coefficient }) => coefficient);

describe("a plan", () => {
  test("rests on nothing estimated", async () => {
    const { plan } = await planRandomStart(interval, usual);
    expect(plan.restsOn.map(({ standing }) => standing)).toEqual(["derived", ...new Array(5).fill("enclosed")]);
    expect(plan.standing).toBe("derived");
    expect(plan.predicted).toBeLessThan(plan.bound);
    expect(plan.bound).toBeLessThanOrEqual(0.01);
  });

  test("says at most only of what is enclosed", async () => {
    const problem = { domain: { cube: 4 }, w: 1, h: 1, neumann: 0 };
    const { plan } = await planRandomStart(problem, { ...usual, eps: 0.5, subnetworks: 8, width: 1, initRange: 1 });
    const estimated = plan.restsOn.filter(({ standing }) => standing === "estimated");
    expect(estimated.map(({ name }) => name)).toContain("the bias");
    for (const { detail } of estimated) expect(detail).not.toMatch(/at most/);
  });

  test("falls back to estimates where the data have a kink, and says so", async () => {
    const problem = { domain: { cube: 1 }, w: 1, h: "abs(x - 0.3)", neumann: 0 };
    const { plan } = await planRandomStart(problem, { ...usual, eps: 0.1, subnetworks: 8, width: 1, initRange: 1 });
    const estimated = plan.restsOn.filter(({ standing }) => standing === "estimated");
    expect(estimated.map(({ name }) => name)).toEqual(["the quadrature terms", "the moments of a sample"]);
    expect([plan.standing, estimated[0].detail]).toEqual(["estimated", expect.stringMatching(/at a jump or a kink/)]);
  });

  test("says that an estimate on a ball does not follow g", async () => {
    const problem = { domain: { ball: { center: [0, 0], radius: 0.5 } }, w: 1, h: 1, neumann: "0.01*abs(x - 0.1)" };
    const { plan } = await planRandomStart(problem, { ...usual, eps: 0.1, subnetworks: 8, width: 1, initRange: 1 });
    expect(plan.restsOn.at(-1).detail).toMatch(/could miss a narrow spike in g/);
  });

  test("keeps what was fixed, and needs more samples for less risk", async () => {
    const fixed = { ...usual, subnetworks: 11, width: 3, depth: 3, initRange: 1.25, seed: 4 };
    const { plan } = await planRandomStart(interval, fixed);
    expect([plan.m.value, plan.W.value, plan.L.value, plan.B.value, plan.seed]).toEqual(["11", "3", "3", "1.25", 4]);
    const safer = await planRandomStart(interval, { ...fixed, failure: 0.001 });
    expect(Number(safer.plan.Ns.value)).toBeGreaterThan(3 * Number(plan.Ns.value));
  });

  test("pays for a narrow spike of mean zero, which hardly moves the solution", async () => {
    const plain = { domain: { cube: 1 }, w: 1, h: 1, neumann: 0 };
    // The integral of its square is 1e14 sqrt(pi/2) / (4e12), which is 31.
    const spiked = { ...plain, h: "1 + 1e7*(x - 0.37)*exp(-1e8*(x - 0.37)^2)" };
    const fixed = { ...usual, subnetworks: 8, width: 1, initRange: 1.5 };
    const [without, withSpike] = [await planRandomStart(plain, fixed), await planRandomStart(spiked, fixed)];
    expect(Number(withSpike.plan.Ns.value)).toBeGreaterThan(31 / 0.01);
    expect(Number(without.plan.Ns.value)).toBeLessThan(31 / 0.01);
  });

  test.each([
    [{ ...interval, neumann: undefined, dirichlet: "auto" }, {}, /needs Neumann data, got Dirichlet/],
    [{ ...interval, w: "x" }, {}, /needs w > 0/],
    [hiddenSpike, { eps: 0.1, subnetworks: 16, width: 1, initRange: 1.5 }, /too fine for the rules/],
    [interval, { eps: 1e-6, subnetworks: 1 }, /gets down to about 0\.\d+, at m = 1$/],
    [
      { ...interval, exact: "10*cos(pi*x)" },
      { eta: 1, width: 1, initRange: 5 },
      /m must be about \d\.\de\+\d \(extrapolated\)/,
    ],
  ])("is withheld for %o with %o", async (problem, options, reason) => {
    const result = await planRandomStart(problem, { ...usual, ...options });
    expect([result.plan, result.reason]).toEqual([undefined, expect.stringMatching(reason)]);
  });

  test.each([
    [{ mode: "random-start", eps: 0.1, normBound: 2 }, /normBound is not used/],
    [{ mode: "sharp", eps: 0.1, width: 2 }, /width is only for mode random-start/],
    [{ mode: "random-start" }, /eps is required/],
    [{ eps: "0.1,-1" }, /eps must/],
    [{ eps: 0.1, subnetworks: 641 }, /subnetworks must/],
  ])("refuses %o", async (options, cause) => {
    const attempt = planAllModes(interval, options);
    await expect(attempt).rejects.toThrow(InputError);
    await expect(attempt).rejects.toThrow(cause);
  });
});

describe("a planned run", () => {
  test("is what the general trainer does step by step, and its enclosure holds the error against exact", async () => {
    const run = await trainRandomStart(interval, { ...usual, eps: 0.05, seed: 3 });
    const { subnetworks, width, depth, initRange, samples, steps, stepSize, eta, zeta, seed } = run.settings;
    const sizes = { subnetworks, width, depth, initRange, samples, steps, stepSize, eta, zeta, seed };
    const stepped = await train(interval, { ...sizes, rescale: false, threads: 1 });
    const expected = flatten(stepped.network).parameters;
    for (const [at, weight] of flatten(run.network).parameters.entries()) expect(weight).toBeCloseTo(expected[at], 8);
    expect([run.inClosedForm, run.squaredError.standing, run.guarantee.eps.value]).toEqual([true, "enclosed", "0.05"]);
    expect(run.squaredError.atLeast).toBeLessThanOrEqual(stepped.errors.h1 ** 2);
    expect(run.squaredError.atMost).toBeGreaterThanOrEqual(stepped.errors.h1 ** 2);
  });

  test.each([
    ["random-start", trainRandomStart, { eps: 1e-4 }, "samples"],
    ["runnable", trainRunnable, { eps: 0.1, smoothness: 2 }, "samples"],
    ["runnable", trainRunnable, { eps: 0.1, smoothness: 2 }, "steps"],
  ])("of %s that is interrupted resumes to the same bits", async (_, trainBy, given, stage) => {
    const options = { ...given, threads: 1 };
    const interruption = new AbortController();
    let resume = "";
    const interrupted = trainBy(interval, {
      ...options,
      signal: interruption.signal,
      onCheckpoint: (text) => {
        resume = text;
      },
      onProgress: (current) => current === stage && interruption.abort(),
    });
    await expect(interrupted).rejects.toThrow(/aborted/);
    expect(JSON.parse(resume).state.sums.count).toBeGreaterThan(0);
    const resumed = await trainBy(interval, { ...options, resume });
    const whole = await trainBy(interval, options);
    expect([coefficientsOf(resumed), resumed.history]).toEqual([coefficientsOf(whole), whole.history]);
    await expect(trainBy(interval, { ...options, resume, seed: 2 })).rejects.toThrow(/had seed/);
    await expect(trainBy({ ...interval, exact: "sin(x)" }, { ...options, resume })).rejects.toThrow(/another problem/);
  });

  test("claims nothing when the enclosure contradicts its guarantee", async () => {
    const wavy = { domain: { cube: 1 }, w: 1, neumann: 0, h: "1.9*cos(3*pi*x)" };
    const { guarantee, squaredError, hypotheses } = await trainRunnable(wavy, { ...usual, smoothness: 6 });
    // The assumed bound on the derivatives is false. Zero has the squared error 1.9^2 / (2 + 18 pi^2), which is 0.0201.
    expect(hypotheses.filter(({ status }) => status === "fails")).toEqual([]);
    expect([guarantee, squaredError.standing]).toEqual([null, "enclosed"]);
    expect(squaredError.atLeast).toBeGreaterThan(0.01);
    expect(squaredError.atMost).toBeLessThan(0.021);
  });

  test("solves for data that cancel in float64, and not for 0", async () => {
    const cancelling = { domain: { cube: 1 }, w: 1, neumann: 0, h: "0.8e18*(1 - cos(1e-9*x))" };
    // The solution 0.4 (x^2 + 2 - 2 cosh(x)/sinh(1)) has the squared norm 0.019.
    const { squaredError } = await trainRandomStart(cancelling, usual);
    expect(squaredError.atMost).toBeLessThan(0.01);
  });
});

describe("with a positive eta", () => {
  const faint = { domain: { cube: 1 }, w: 1, h: "auto", neumann: "auto", exact: "0.3 + 0.1*x" };
  const moving = { eps: 0.1, eta: 10, width: 1, initRange: 5, threads: 1 };

  test("too few sub-networks get no plan, but the m that is needed", async () => {
    const { plan, subnetworksForEveryEta } = await planRandomStart(faint, { ...moving, subnetworks: 50 });
    expect(plan).toBeUndefined();
    expect(subnetworksForEveryEta).toBeGreaterThan(640);
  });

  test("the leading directions give the constants of the whole start", async () => {
    const planner = await Planner.open(problemFrom(faint), 0.1, 60, 1);
    const start = { dimension: 1, subnetworks: 700, width: 1, depth: 2, initRange: 5, seed: 1 };
    const reduced = await planner.setting(start);
    const { nodes, spectrum } = reduced.population;
    const evaluator = new SubnetworkEvaluator();
    const rows = await evaluator.rows(architectureOf(start), parametersOf(start), nodes.points, 1);
    // A's trace is the sum of its eigenvalues, and b's length is the same in every orthonormal basis.
    const trace = sumOf(rows.map((row) => weightedSquares(row, nodes.energyWeights)));
    const load = dotEach(rows, product(nodes.reference, nodes.energyWeights));
    expect(sumOf(spectrum.values) / trace).toBeCloseTo(1, 8);
    expect(Math.hypot(...reduced.population.load) / Math.hypot(...load)).toBeCloseTo(1, 8);
    evaluator.dispose();
    planner.dispose();
  });

  test("theta_q and ell_q cover a direction that is left out", async () => {
    const planner = await Planner.open(problemFrom(faint), 0.1, 60, 1);
    const start = { dimension: 1, subnetworks: 4, width: 1, depth: 2, initRange: 1, seed: 1 };
    const setting = await planner.checkedSetting({ ...start, subnetworks: 3 }, 3);
    const { population, stepSize } = setting;
    const { points, energyWeights, reference } = population.nodes;
    const evaluator = new SubnetworkEvaluator();
    const rows = await evaluator.rows(architectureOf(start), parametersOf(start), points, 1);
    const leftOut = rows[3].map((entry) => 0.01 * entry);
    const leftOutTrace = weightedSquares(leftOut, energyWeights);
    // By their definitions, with a last row and column of A, and a last entry of b, that are 0.
    const tau = 100 * stepSize;
    const weighted = product(leftOut, energyWeights);
    const mixed = dotEach(population.rotatedFeatures().interior, weighted);
    const block = mixed.map((entry, k) => entry * Math.sqrt(tau / (population.spectrum.values[k] + 1 / tau)));
    const theta = Math.hypot(...block, ...block, tau * leftOutTrace);
    const ell =
      Math.sqrt(tau) * Math.abs(dot(weighted, reference) - dot(mixed, population.coefficients(stepSize, 100)));
    const found = quadratureErrors({ ...setting, leftOutTrace }, 100);
    expect(found.theta).toBeGreaterThan(theta);
    expect(found.theta).toBeLessThan(1.5 * theta);
    expect(found.ell).toBeGreaterThan(ell);
    evaluator.dispose();
    planner.dispose();
  });

  test.runIf(import.meta.env.MODE === "slow")(
    "a run trains the inner weights, meets eps, and resumes to the same bits",
    async () => {
      const run = await trainRandomStart(faint, moving);
      expect([run.settings.eta, run.guarantee.standing, run.inClosedForm]).toEqual([10, "estimated", false]);
      expect(run.projections.inner.norm).toBeGreaterThan(0);
      expect(run.squaredError.atMost).toBeLessThan(0.1);
      const interruption = new AbortController();
      const saved = [];
      const interrupted = trainRandomStart(faint, {
        ...moving,
        signal: interruption.signal,
        onCheckpoint: (text) => saved.push(text),
        onProgress: (_, step) => step === 40 && interruption.abort(),
      });
      await expect(interrupted).rejects.toThrow(/aborted/);
      const resumed = await trainRandomStart(faint, { ...moving, resume: saved.at(-1) });
      expect(resumed.network).toEqual(run.network);
    },
    300_000,
  );
});

describe("the command", () => {
  test("says how to resume a planned run", async () => {
    const folder = scratchFolder();
    const file = join(scratchFolder(), "interval.json");
    writeFileSync(file, JSON.stringify(interval));
    const onCheckpoint = (text) => writeFileSync(join(folder, "checkpoint.json"), text);
    await trainRandomStart(interval, { ...usual, eps: 0.1, subnetworks: 8, width: 1, initRange: 1.5, onCheckpoint });
    const { stderr } = ritzbound(`train ${file} --resume --out ${folder}`);
    const [flags] = stderr.match(/--plan random-start --eps 0.1 .*/);
    expect(ritzboundJson(`train ${file} ${flags}`).guarantee.eps.value).toBe("0.1");
  });

  test("leads with the plan, and ends with a command that runs that very plan", () => {
    const folder = scratchFolder();
    const line = "plan examples/interval.yaml --eps 0.1";
    const { stdout } = ritzbound(`${line} --plot ${join(folder, "plot.svg")}`);
    expect(stdout).toMatch(/^Sizes for .*\n\n +random-start /);
    expect(readFileSync(join(folder, "plot.svg"), "utf8")).toMatch(/Expected error/);
    const command = stdout.trim().split("\n").at(-1).replace("ritzbound", "");
    const run = ritzboundJson(`${command} --out ${join(folder, "run")}`);
    expect(run.plan).toEqual(ritzboundJson(`${line} --mode random-start`).plans["random-start"]);
    expect(run.squaredError.atMost).toBeLessThan(0.1);
  });

  test("exits 1 if its CSV shows no guarantee, though this mode has one", () => {
    const file = join(scratchFolder(), "wide.json");
    writeFileSync(file, JSON.stringify({ domain: { box: [[-0.5, 1]] }, w: 1, h: 1, neumann: 0 }));
    expect(ritzbound(`plan ${file} --eps 0.1`).status).toBe(0);
    const { status, stderr } = ritzbound(`plan ${file} --eps 0.1 --format csv`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/lies in the unit cube" fails/)]);
  });

  test("makes a table of a range of eps", () => {
    const { stdout } = ritzbound("plan examples/interval.yaml --eps 1e-1..1e-3 --format csv");
    expect(
      stdout
        .trim()
        .split("\n")
        .map((row) => row.split(",")[0]),
    ).toEqual(["eps", "0.1", "0.01", "0.001"]);
  });

  test("refuses what the mode cannot use", () => {
    expectRefusal("plan --dim 1 --smoothness 2 --eps 0.1 --mode random-start", /needs a problem file/);
    expectRefusal("train examples/interval.yaml --plan random-start --eps 0.1 --steps 5", /--steps cannot be used/);
  });
});
