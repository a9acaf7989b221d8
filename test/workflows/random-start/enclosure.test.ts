import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sumOf } from "../../../src/core/arrays.js";
import { unflatten } from "../../../src/network/flat.js";
import { problemFrom } from "../../../src/problems/read.js";
import { constantsAt, type Setting } from "../../../src/workflows/random-start/constants.js";
import { enclosedConstants } from "../../../src/workflows/random-start/enclosure/constants.js";
import { enclosedFilters } from "../../../src/workflows/random-start/enclosure/filters.js";
import { integralsOver } from "../../../src/workflows/random-start/enclosure/integrals.js";
import { byKind } from "../../../src/workflows/random-start/enclosure/integrands.js";
import { diagonalOf, spectralNormAbove } from "../../../src/workflows/random-start/enclosure/matrices.js";
import { patchesOf } from "../../../src/workflows/random-start/enclosure/patches.js";
import {
  chainsOf,
  featureRounding,
  featureSize,
  rowsAt,
} from "../../../src/workflows/random-start/enclosure/subnetworks.js";
import { Planner } from "../../../src/workflows/random-start/planner.js";
import { architectureOf, parametersOf } from "../../../src/workflows/random-start/start.js";

const cases = JSON.parse(readFileSync("test/fixtures/random-start/constants.json", "utf8"));
const effort = { eps: 0.01, deadline: Infinity };
const distance = (first, second) => Math.hypot(...first.map((entry, at) => entry - second[at]));

describe.each(import.meta.env.MODE === "slow" ? cases : cases.slice(0, 3))("on the $name", (given) => {
  const { problem, start, stepSize, steps, expected } = given;
  let planner: Planner;
  let setting: Setting;
  beforeAll(async () => {
    planner = await Planner.open(problemFrom(problem), effort.eps, 600, 1);
    setting = { ...(await planner.setting(start, 3)), stepSize };
  });
  afterAll(() => planner.dispose());

  const enclosedFor = (setting) =>
    enclosedConstants(planner, { start, setting, steps, samples: 1e4, constants: constantsAt(setting, steps) }, effort)
      .constants;

  test.each([1, 1e-7])("rules that aim at an error of %d enclose A* and b*", (allowed) => {
    const ones = new Float64Array(start.subnetworks).fill(1);
    const request = {
      chains: chainsOf(unflatten(architectureOf(start), parametersOf(start))),
      workspace: setting.population.workspace,
      whitening: diagonalOf({ entries: ones, radius: 0 }),
      scale: 1,
      coefficients: ones.map(() => 0),
      coefficientNorm: 0,
      gains: ones,
      gain: 1,
      gainDoubt: 0,
      allowed: byKind((kind) => (kind.endsWith("1") ? allowed : 1e100)),
      deadline: Infinity,
    };
    const { energy, mean } = integralsOver(patchesOf(planner.problem), request);
    expect(distance(energy.entries, expected.A)).toBeLessThan(energy.radius);
    expect(distance(mean.entries, expected.b)).toBeLessThan(mean.radius);
    expect(Math.max(energy.radius, mean.radius)).toBeLessThan(10 * allowed);
  });

  test("the moments lie above SciPy's, and V near them", () => {
    const { moments, D, thetaQ } = enclosedFor(setting);
    // The plan's c comes from the reference, and SciPy's from the solution.
    const least = 0.998;
    for (const [term, values] of Object.entries(expected.moments)) {
      for (const [name, value] of Object.entries(values)) {
        expect(moments[term][name] / value, `${term} ${name}`).toBeGreaterThan(least);
      }
      expect(moments[term].V / values.V).toBeLessThan(1.01);
    }
    expect(moments.y.S / expected.moments.y.S).toBeLessThan(1.01);
    expect(D / expected.D).toBeCloseTo(1, 2);
    expect(thetaQ).toBeLessThan(1e-4);
  });

  test("theta_q and ell_q measure an A and a b that are wrong", async () => {
    const population = await planner.population(start, 3);
    const { values } = population.spectrum;
    const s = values[0];
    values[0] *= 1.25;
    const { thetaQ, ellQ } = enclosedFor({ ...setting, population });
    const K = values[0] + 1 / (stepSize * steps);
    expect(thetaQ).toBeCloseTo((0.25 * s) / K, 4);
    const G = (1 - (1 - stepSize * values[0]) ** steps) / values[0];
    expect(ellQ).toBeCloseTo(Math.sqrt(K) * G * 0.25 * s * G * Math.abs(population.load[0]), 3);
  });
});

describe.each([1, 2, 3])("a deep sub-network drawn with seed %d", (seed) => {
  const start = { dimension: 1, subnetworks: 1, width: 2, depth: 4, initRange: 1.5, seed };
  const chains = chainsOf(unflatten(architectureOf(start), parametersOf(start)));
  const places = Array.from({ length: 41 }, (_, index) => index / 10 - 2);

  /** By the formula for tanh(x + iy). A complex number is a pair. */
  function valueAt(point: number[]): number[] {
    let values = [point];
    for (const layer of chains[0]) {
      values = layer.map(({ weights, bias, isTanh }) => {
        const x = bias + sumOf(weights.map((weight, at) => weight * values[at][0]));
        const y = sumOf(weights.map((weight, at) => weight * values[at][1]));
        const denominator = Math.cosh(2 * x) + Math.cos(2 * y);
        return isTanh ? [Math.sinh(2 * x) / denominator, Math.sin(2 * y) / denominator] : [x, y];
      });
    }
    return values[0];
  }

  test.each([0, 0.05, 0.15])("stays within its bound at the height %d", (height) => {
    const bound = featureSize(chains, [{ size: 2.1, height }]);
    expect(bound).toBeLessThan(Infinity);
    for (const x of places) {
      const slope = distance(valueAt([x + 1e-6, height]), valueAt([x - 1e-6, height])) / 2e-6;
      expect(Math.hypot(...valueAt([x, height]), slope)).toBeLessThan(bound);
    }
  });

  test("has no bound where a neuron may have a pole", () => {
    const steepest = Math.max(...chains[0][0].map(({ weights }) => Math.abs(weights[0])));
    expect(featureSize(chains, [{ size: 100, height: Math.PI / 2 / steepest }])).toBe(Infinity);
  });

  test("passes on no more of an error in the point than is allowed for", () => {
    const { error } = featureRounding(chains, 1, 2, 1e-8);
    const rowAt = (x: number) => rowsAt(chains, [Float64Array.of(x)])[0];
    for (const x of places) expect(distance(rowAt(x), rowAt(x + 1e-8))).toBeLessThan(error);
    expect(error).toBeLessThan(1e-5);
  });
});

test.each([0, 1e-9, 0.01, 5])("the filters at s = %d hold their sums", (s) => {
  const terms = Array.from({ length: 301 }, (_, j) => (1 - s / 8) ** j);
  const { G, rho } = enclosedFilters(s, 1 / 8, 301);
  const plain = terms.reduce((sum, term) => sum + term) / 8;
  const weighted = terms.reduce((sum, term, j) => sum + (j + 1) * term, 0) / 8 / 301;
  for (const end of ["lo", "hi"]) {
    expect(G[end] / plain).toBeCloseTo(1, 11);
    expect(rho[end] / weighted).toBeCloseTo(1, 11);
  }
});

test("the bound on a spectral norm is just above it", () => {
  // The eigenvalues are 3 and 1.
  const bound = spectralNormAbove({ entries: Float64Array.of(2, 1, 1, 2), radius: 0.5 });
  expect(bound).toBeGreaterThan(3.5);
  expect(bound).toBeLessThan(3.501);
});
