// The guarantee and the prediction, against many samples for one start. No plan sees the solution.
import { expect, test } from "vitest";
import { mean, upTo } from "../../src/core/arrays.js";
import { randomStream } from "../../src/core/random.js";
import { solutionErrors } from "../../src/problems/errors.js";
import { checkProblem } from "../../src/problems/read.js";
import { wasmBackend } from "../../src/training/backends/wasm/backend.js";
import { RunControl } from "../../src/workflows/planned-run/checkpoint.js";
import { descend } from "../../src/workflows/planned-run/descent.js";
import { settingsOfPlan, startOfPlan } from "../../src/workflows/planned-run/train-random-start.js";
import { planRandomStart } from "../../src/workflows/random-start/plan.js";
import { architectureOf, dictionaryOf, parametersOf } from "../../src/workflows/random-start/start.js";

const PROBLEMS = import.meta.env.MODE === "slow" ? 30 : 1;
const SAMPLES = 10;
const FAILURE = 0.1;

/** Its data are typed out by hand, for the solution sin(k.x + phase). */
function generated(index) {
  const random = randomStream(index, "generated problem");
  const drawn = (low, high) => random.uniform(low, high).toFixed(2);
  const axes = upTo(1 + (index % 4)).map((axis) => axis + 1);
  const rates = axes.map(() => drawn(0.4, 2 / Math.sqrt(axes.length)));
  const sum = (term) => rates.map((rate, axis) => term(rate, axis + 1)).join(" + ");
  const angle = `${sum((rate, axis) => `${rate}*x${axis}`)} + ${drawn(0, 3)}`;
  const w = `${drawn(1, 3)} + ${drawn(0, 0.6)}*cos(${drawn(1, 3)}*x1)`;
  const isBall = Math.floor(index / 4) % 2 === 1;
  const domain = isBall
    ? { ball: { center: axes.map(() => drawn(0, 0.6)), radius: drawn(0.4, 0.7) } }
    : { box: axes.map(() => [drawn(-0.3, 0.1), drawn(0.6, 1)]) };
  const h = `(${sum((rate) => `${rate}^2`)} + ${w})*sin(${angle})`;
  const neumann = `(${sum((rate, axis) => `${rate}*n${axis}`)})*cos(${angle})`;
  return { source: { domain, w, h, neumann }, exact: `sin(${angle})`, eps: [0.01, 0.02, 0.05, 0.05][axes.length - 1] };
}

async function squaredErrors(problem, plan) {
  const { dimension } = problem.domain;
  const start = startOfPlan(plan, dimension);
  const engine = await wasmBackend.create(architectureOf(start), { order: 1, threads: 1 });
  const errors = [];
  for (const seed of upTo(SAMPLES)) {
    const task = { ...settingsOfPlan(plan, dimension), seed, threads: 1, mayJump: true };
    const { coefficients } = await descend(problem, dictionaryOf(start, engine), task, new RunControl(problem, {}, {}));
    const parameters = parametersOf(start, coefficients);
    errors.push(
      solutionErrors(problem, (points) => engine.evaluate(parameters, points, 1), { points: 2 ** 14 }).h1 ** 2,
    );
  }
  engine.dispose();
  return errors;
}

test("misses are as rare as was promised, and the mean error is near the prediction", async () => {
  const ratios = [];
  for (const index of upTo(PROBLEMS)) {
    const { source, exact, eps } = generated(index);
    const { plan, reason } = await planRandomStart(source, {
      eps,
      failure: FAILURE,
      seed: index,
      threads: 1,
      maxSeconds: 600,
    });
    expect(reason, JSON.stringify(source)).toBeUndefined();
    const errors = await squaredErrors(checkProblem({ ...source, exact }), plan);
    expect(errors.filter((error) => error > eps).length).toBeLessThanOrEqual(FAILURE * SAMPLES);
    ratios.push(mean(errors) / plan.predicted);
  }
  expect(ratios.filter((ratio) => Math.abs(ratio - 1) > 0.25)).toEqual([]);
});
