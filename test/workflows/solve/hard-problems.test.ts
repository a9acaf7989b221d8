// Problems on which samples mislead, or evenly spread neurons fail.
import { describe, expect, test } from "vitest";
import { float64 } from "../../../src/arithmetic/float64.js";
import { solve } from "../../../src/index.js";
import { compileNetwork } from "../../../src/network/forward.js";

const options = { threads: 1, maxSeconds: 600 };
const interval = { domain: { cube: 1 }, w: 1, neumann: 0 };

async function proved(source, eps) {
  const result = await solve(source, { ...options, eps });
  expect(result).toMatchObject({ reached: true, standing: "enclosed", float64Suffices: true });
  return { ...result, at: compileNetwork(result.network, float64) };
}

/** On an interval of length 1, no value of a function exceeds this many times its H^1 norm. */
const EMBEDDING = Math.sqrt(1 / Math.tanh(1));

function expectValue({ at, errorBound }, x, value) {
  expect(Math.abs(at([x]) - value)).toBeLessThan(EMBEDDING * errorBound);
}

describe("data that samples misjudge", () => {
  test("h is x^2, but 0 in float64", async () => {
    const result = await proved({ ...interval, h: "2e18*(1 - cos(1e-9*x))" }, 1e-6);
    // u = x^2 + 2 - 2 cosh(x) / sinh(1).
    expectValue(result, 0, 2 - 2 / Math.sinh(1));
  });

  test("the solution is the tail of tanh, which float64 rounds to 0", async () => {
    const source = { domain: { box: [[20, 21]] }, w: 1, h: "auto", neumann: "auto", exact: "exp(40)*(1 - tanh(x))" };
    expectValue(await proved(source, 1e-6), 20.5, 2 / Math.E);
  });

  test("h is a spike of width 1e-7, made of square roots that cancel", async () => {
    const root = (shift) => `sqrt((x - 0.3)^2 + ${shift}e-14)`;
    const result = await proved({ ...interval, h: `1e14*(2*${root(2)} - ${root(1)} - ${root(3)})` }, 1e-2);
    // The spike has the mass (3 log 3 - 4 log 2) / 2, so u is that multiple of Green's function.
    const mass = (3 * Math.log(3) - 4 * Math.log(2)) / 2;
    expectValue(result, 0.3, (mass * Math.cosh(0.3) * Math.cosh(0.7)) / Math.sinh(1));
  });

  test("the Dirichlet data have a narrow ramp", async () => {
    const source = { domain: { cube: 2 }, h: 0, dirichlet: "max(0, 1 - 1000*x)" };
    const { errorBound, at } = await proved(source, 100);
    // So loose a target takes the zero function. Graded finite elements put even a smooth fit 1.829 from the solution.
    expect(at([0, 0.5])).toBe(0);
    expect(errorBound).toBeGreaterThan(1.829);
  });

  test("the Dirichlet data jump", async () => {
    const source = { domain: { cube: 2 }, h: 0, dirichlet: "1 - step(x)" };
    await expect(solve(source, { ...options, eps: 1 })).rejects.toThrow(/no solution in H\^1/);
  });

  test("the mass of h lies in a corner of 50 dimensions", async () => {
    const h = `1 + ${Array.from({ length: 50 }, (_, k) => `(5*x${k + 1}^4)`).join("*")}`;
    const result = await solve(
      { domain: { cube: 50 }, w: 1, neumann: 0, h },
      { eps: 1e-2, maxSeconds: 0.1, threads: 1 },
    );
    expect(result).toMatchObject({ reached: false, reliable: false, standing: "estimated" });
  });
});

describe("solutions with small features", () => {
  const madeFrom = (exact) => ({ domain: { cube: 2 }, h: "auto", dirichlet: "auto", exact });

  test("a polynomial of high degree", async () => {
    const { errors, errorBound } = await proved(madeFrom("2^40*(x*(1 - x)*y*(1 - y))^10"), 1e-8);
    expect(errors.h1).toBeLessThan(errorBound);
  });

  test.runIf(import.meta.env.MODE === "slow")("Dirichlet data whose terms cancel beside a branch point", async () => {
    const domain = {
      box: [
        [-1, 1],
        [0.001, 1],
      ],
    };
    const { errors, errorBound } = await proved(
      { domain, h: 0, dirichlet: "auto", exact: "sqrt((sqrt(x^2+y^2)-x)/2)" },
      1,
    );
    expect(errors.h1).toBeLessThan(errorBound);
  });

  test("a source at the end of a long interval", async () => {
    await proved({ domain: { box: [[-1000, 0.5]] }, h: "exp(-(x - 0.6)^2/0.08)", dirichlet: 0 }, 1e-6);
  });

  test("a narrow source of mass 1", async () => {
    const h = "exp(-(x - 0.25)^2/(2*0.0005^2))/(0.0005*sqrt(2*pi))";
    expectValue(await proved({ domain: { cube: 1 }, h, dirichlet: 0 }, 1e-4), 0.5, 0.125);
  });

  test.runIf(import.meta.env.MODE === "slow")("a peak, for which the coordinates are stretched", async () => {
    const { at, subnetworks } = await proved(madeFrom("exp(-1000*((x - 0.5)^2 + (y - 0.5)^2))"), 1e-4);
    expect(subnetworks).toBe(1);
    expect(at([0.51, 0.48])).toBeCloseTo(Math.exp(-0.5), 2);
  });
});
