import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { calibrate, train } from "../../../src/index.js";
import { powerLaw } from "../../../src/workflows/calibrate/curves.js";
import { highestRung } from "../../../src/workflows/calibrate/ladder.js";
import { nodalLoss } from "../../../src/workflows/calibrate/nodal-loss.js";
import { Runs } from "../../../src/workflows/calibrate/runs.js";
import { SizeSearch } from "../../../src/workflows/calibrate/search.js";
import { findSizes } from "../../../src/workflows/calibrate/sizes.js";
import { calibrationTrial } from "../../../src/workflows/calibrate/trial.js";
import { expectRefusal, ritzbound, scratchFolder } from "../../support/command.js";

const parabola = { domain: { cube: 1 }, w: 4, h: "auto", neumann: "auto", exact: "x^2" };
const disc = { ...parabola, domain: { ball: { center: [0.5, 0.4], radius: 0.3 } }, w: "2 + x*y", exact: "exp(x)*y" };
const tuning = { initRange: 1.4, stepSize: 0.02 };

test("the nodes integrate a polynomial as the samples do, also one that lies on a node", () => {
  const box = {
    kind: "box",
    dimension: 2,
    bounds: [
      [0, 2],
      [-1, 1],
    ],
  };
  const term = {
    points: Float64Array.of(0.5, 0.25, 1, 0, 2, -1),
    weight: 2,
    density: { linear: Float64Array.of(1, 3, -1) },
  };
  const { points, density } = nodalLoss([term], box, 3);
  const sum = density.linear.reduce(
    (total, share, j) => total + share * points[2 * j] ** 2 * (1 + points[2 * j + 1] / 2),
    0,
  );
  expect(sum).toBeCloseTo(2 * (0.25 * 1.125 + 3 - 4 * 0.5), 12);
});

// `train` sums over every sample, so it is an independent source.
test.each([
  ["an interval", parabola, tuning],
  ["a disc", disc, tuning],
  ["neurons too sharp for the first grid", parabola, { initRange: 60, stepSize: 1e-6 }],
])("a trial that is continued ends where train does, on %s", async (_, problem, chosen) => {
  const shape = { width: 4, depth: 2, eta: 0.3, zeta: 0.5 };
  const run = { subnetworks: 2, samples: 2048, seed: 3, ...chosen };
  const trial = (steps, from) =>
    calibrationTrial({ problem, eps: 0.01, ...shape }, { ...run, steps, from, deadline: Infinity });
  const { errors } = await trial(128, await trial(32));
  const literal = await train(problem, { ...shape, ...run, steps: 128, threads: 1 });
  expect([literal.halvings.count, literal.settings.rescale]).toEqual([0, false]);
  expect(errors).toHaveLength(4);
  expect(errors[3] / literal.errors.h1 ** 2).toBeCloseTo(1, 4);
});

describe("the search, on errors with a known formula", () => {
  async function sizesFor(errorOf, threads = 1) {
    const traceOf = ({ subnetworks, samples, seed, steps, stepSize }) => ({
      errors: Array.from({ length: Math.log2(steps) - 3 }, (_, k) =>
        errorOf(subnetworks, 16 * 2 ** k, samples === "pilot" ? Infinity : samples, seed, stepSize),
      ),
    });
    const runs = new Runs({ run: async (trials) => trials.map(traceOf) }, threads);
    const search = new SizeSearch(runs, tuning, {
      eps: 1,
      firstSeed: 1,
      highest: highestRung(1),
      mayShorten: true,
      onRung() {},
    });
    return {
      ...(await findSizes(
        search,
        runs,
        () => Infinity,
        () => "",
      )),
      batches: search.batches,
      tuning: search.tuning,
    };
  }
  const needing = (samplesOf) => (m, T, Ns, seed) => Math.max(7 / m, 1000 / T, samplesOf(seed) / Ns);

  test.each([1, 3])("finds the least of each size, and forgives one seed, on %i threads", async (threads) => {
    const found = await sizesFor(
      needing((seed) => (seed === 4 ? 1e9 : 3000)),
      threads,
    );
    expect(found).toMatchObject({ rung: { m: 8, T: 1024, Ns: 4096 }, reached: true, minimal: true, batches: 1 });
  });

  test("raises sizes that fresh seeds refute, and confirms them on others", async () => {
    const found = await sizesFor(needing((seed) => (seed === 12 || seed === 20 ? 5000 : 3000)));
    expect(found).toMatchObject({ rung: { m: 8, T: 1024, Ns: 8192 }, reached: true, batches: 2 });
  });

  test("shortens a step at which descent diverges", async () => {
    const found = await sizesFor((_m, T, _Ns, _seed, stepSize) => (stepSize > 0.01 ? Number.MAX_VALUE : 1000 / T));
    expect(found).toMatchObject({ rung: { m: 1, T: 1024, Ns: 16 }, reached: true, tuning: { stepSize: 0.0098 } });
  });

  test("says which size outgrows the ladder", async () => {
    const found = await sizesFor((_m, _T, Ns) => 1e9 / Ns);
    expect(found.reached).toBe(false);
    expect(String(found.reason)).toMatch(/ladder ends before Ns/);
  });
});

test("a power law is recovered", () => {
  const { slope, factor } = powerLaw([1, 4, 64].map((size) => ({ size, median: 3 / Math.sqrt(size) })));
  expect([slope, factor]).toEqual([expect.closeTo(-0.5, 12), expect.closeTo(3, 12)]);
});

test("without exact, the command's errors bound those of its own train line, closely", () => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "hidden.yaml"), "domain: {cube: 1}\nw: 4\nh: 4*x^2 - 2\nneumann: 2*x*n1\n");
  writeFileSync(join(cwd, "known.json"), JSON.stringify(parabola));
  const run = ritzbound(
    "calibrate hidden.yaml --eps 0.2 --init-range 1.4 --step-size 0.02 --max-seconds 100 --plot e.svg --format json",
    { cwd },
  );
  const result = JSON.parse(run.stdout);
  expect([run.status, result.reached, result.minimal, result.errorFrom]).toEqual([0, true, true, "majorant"]);
  expect(result.confirmation.met).toBeGreaterThanOrEqual(9);
  expect(result.confirmation.seeds.filter((seed) => result.search.seeds.includes(seed))).toEqual([]);
  expect(readFileSync(join(cwd, "e.svg"), "utf8")).toMatch(/fit: slope/);
  const { errors } = JSON.parse(ritzbound(`train known.json ${result.trainFlags} --format json`, { cwd }).stdout);
  expect(Math.sqrt(result.search.errors[0]) - errors.h1).toSatisfy((gap) => gap >= 0 && gap < 0.01);
});

test("a given step that diverges is named as the cause", async () => {
  const result = await calibrate(parabola, { eps: 0.01, stepSize: 5, initRange: 1, threads: 1 });
  expect(result).toMatchObject({ reached: false, reason: expect.stringMatching(/diverges with this stepSize/) });
});

test("the command names that step by its flag", () => {
  const { stderr } = ritzbound("calibrate examples/interval.yaml --eps 0.01 --step-size 5 --init-range 1 --threads 1");
  expect(stderr).toMatch(/diverges with this --step-size/);
});

test("an interrupted search claims nothing", async () => {
  const result = await calibrate(parabola, { eps: 1e-9, signal: AbortSignal.abort() });
  expect(result).toMatchObject({ reached: false, reason: "eps was not reached: the search was interrupted" });
});

test("the command exits 1 when time runs out, and 2 for bad input", () => {
  const { status, stderr } = ritzbound("calibrate examples/interval.yaml --eps 1e-12 --max-seconds 0.5");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/not reached: the 0.5 s ran out/)]);
  expectRefusal("calibrate examples/poisson.yaml --eps 0.1", /Neumann data, but this problem has Dirichlet/);
  expectRefusal("calibrate examples/interval.yaml --eps 0", /--eps must lie between/);
});

test.runIf(import.meta.env.MODE === "slow")(
  "without enclosures, sizes are not confirmed against an exact whose spike the samples miss",
  async () => {
    const exact = "x1*(1 + 1e-6*exp(-1e4*((x1-0.3)^2 + (x2-0.3)^2 + (x3-0.3)^2 + (x4-0.3)^2)))";
    const problem = { ...parabola, domain: { cube: 4 }, exact };
    const { reached, reason } = await calibrate(problem, { eps: 0.9, width: 4, depth: 2, threads: 1, maxSeconds: 600 });
    expect(reached).toBe(false);
    expect(reason).toMatch(/not confirmed: the part .* of exact/);
  },
);
