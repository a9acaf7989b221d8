import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { statementOf } from "../../src/app/views/page/statement.js";
import { checkProblem, readProblem } from "../../src/problems/read.js";
import { openTraining } from "../../src/training/run/open-training.js";
import { train } from "../../src/training/run/train.js";
import { calibrate } from "../../src/workflows/calibrate/calibrate.js";
import { plansFor } from "../../src/workflows/plan/plans.js";
import { solve } from "../../src/workflows/solve/solve.js";

const example = (name) => readProblem(readFileSync(`examples/${name}.yaml`, "utf8"));
const quickRun = { steps: 1500, width: 12, batch: 128, threads: 1 };

test.each([
  ["mixed", 1e-4],
  ["robin", 1e-4],
  ["pure-neumann", 1e-4],
  ["hole", 0.1],
])("solve meets the closed form of %s, and encloses its error", async (name, target) => {
  const result = await solve(example(name), { eps: target ** 2, threads: 1 });
  expect(result.errors.h1).toBeLessThan(target);
  expect(result).toMatchObject({ standing: "enclosed", reached: true });
});

test.each([
  ["mixed", "ritz"],
  ["mixed", "pinn"],
  ["robin", "ritz"],
  ["robin", "pinn"],
  ["pure-neumann", "ritz"],
  ["pure-neumann", "pinn"],
])("training on %s with the %s loss nears the closed form", async (name, loss) => {
  const { errors } = await train(example(name), { ...quickRun, loss });
  expect(errors.relativeH1).toBeLessThan(0.2);
});

test("on the L-shape the Ritz method nears the known integral, and the plot leaves the notch out", async () => {
  const { section } = await train(example("l-shape"), { ...quickRun, steps: 3000, batch: 128 });
  const inside = section.values.flat().filter(Number.isFinite);
  expect(inside.length).toBe(0.75 * 48 * 48);
  expect(section.values[47][47]).toBeNaN();
  const integral = (3 * inside.reduce((sum, value) => sum + value)) / inside.length;
  expect(Math.abs(integral / 0.2140758 - 1)).toBeLessThan(0.2);
});

test("with -Laplace(u) + u = 0, the integral of u is the flux through one part of a side", async () => {
  const boundary = [{ where: "x = 1, 0.4 < y < 0.6", neumann: 5 }, { neumann: 0 }];
  const { section } = await train({ domain: { cube: 2 }, w: 1, h: 0, boundary }, quickRun);
  expect(section.values.flat().reduce((sum, value) => sum + value) / 48 ** 2).toBeCloseTo(1, 1);
});

test("the PINN loss with Robin data has the gradient of its values", async () => {
  const training = await openTraining(example("robin"), { loss: "pinn", width: 3, samples: 50, threads: 1 });
  const parameters = training.parameters();
  for (const [index, slope] of training.lossAndGradient().gradient.entries()) {
    const lossAt = (step) => training.lossAt(parameters.with(index, parameters[index] + step));
    expect(slope).toBeCloseTo((lossAt(1e-6) - lossAt(-1e-6)) / 2e-6, 4);
  }
  training.dispose();
});

test("the theory names the conditions that it does not cover", async () => {
  const failures = (problem) => plansFor(problem, { eps: 0.1 }).hypotheses.filter(({ status }) => status === "fails");
  expect(failures(example("mixed"))).toMatchObject([
    { name: "equation", detail: "this problem has conditions by part" },
  ]);
  await expect(calibrate(example("pure-neumann"), { eps: 0.1 })).rejects.toThrow(/Neumann data with w = 0/);
  const domain = {
    cube: 2,
    without: [
      [
        [0.5, 1],
        [0.5, 1],
      ],
    ],
  };
  const { constants } = plansFor(checkProblem({ domain, w: 1, h: "x", neumann: 0 }), { eps: 0.1 });
  expect(Number(constants.find(({ symbol }) => symbol === "om").value)).toBe(0.75);
  expect(constants.some(({ modes }) => modes.includes("runnable"))).toBe(false);
});

test("a report states each condition and the hole", () => {
  const { equations, data } = statementOf(example("hole"));
  expect(equations.slice(1).map(({ text }) => text)).toEqual([
    "du/dn = du0/dn where x1 >= -1, x1 <= 1, x2 >= -1, x2 <= 1",
    "u = u0 on the rest of the boundary",
  ]);
  expect(data[0].text).toBe("Omega = (-2, 2) x (-2, 2) less (-1, 1) x (-1, 1)");
});
