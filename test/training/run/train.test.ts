import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { openTraining } from "../../../src/index.js";
import { solutionErrors } from "../../../src/problems/errors.js";
import { readCheckpoint } from "../../../src/training/run/checkpoint.js";
import { train } from "../../../src/training/run/train.js";
import { fixture, fixturePath, largestGap, problemAt, weightsOf } from "../../support/training.js";

const replayProblem = problemAt(fixturePath("pgd-replay/problem.yaml"));
const points = fixture("pgd-replay/points.json");
const replay = { init: fixture("pgd-replay/init.json"), points, steps: 30, stepSize: 0.1, eta: 0.05, zeta: 0.4 };
const square = problemAt("examples/square.yaml");
const poisson = (length = 1) => ({ domain: { box: [[0, length]] }, h: 1, dirichlet: 0, exact: `x*(${length} - x)/2` });
const small = { samples: 100, threads: 1 };

async function open(problem, options) {
  const training = await openTraining(problem, options);
  onTestFinished(() => training.dispose());
  return training;
}

describe("against other implementations", () => {
  test.each(["wasm", "reference"])("%s replays JAX's projected descent, both projections active", async (backend) => {
    const expected = fixture("pgd-replay/expected.json");
    const { loss, network, projections } = await train(replayProblem, { ...replay, backend });
    expect(Math.abs(loss - expected.loss)).toBeLessThan(1e-10);
    expect(largestGap(weightsOf(network), weightsOf(expected.network))).toBeLessThan(1e-10);
    expect([projections.inner.last, projections.outer.last]).toEqual([30, 30]);
  });

  test.each(["l2", "h1", "h2", "ritz", "pinn"])(
    "Adam on the %s loss replays PyTorch, with mixed layers",
    async (loss) => {
      const { init, [loss]: expected } = fixture("adam-replay.json");
      const { domain } = replayProblem.source;
      const f = "sin(3*x)*exp(y)";
      const equation = loss === "ritz" || loss === "pinn";
      const problem = equation
        ? { domain, w: "1 + x", h: f, dirichlet: "x - 2*y" }
        : { domain, target: f, order: Number(loss.replace("l2", "h0")[1]) };
      const result = await train(problem, {
        init,
        points,
        steps: 25,
        stepSize: 0.01,
        ...(equation && { loss, penalty: 3 }),
      });
      expect(result.loss).toBeCloseTo(expected.loss, 9);
      expect(largestGap(weightsOf(result.network), weightsOf(expected.network))).toBeLessThan(1e-9);
    },
  );
});

describe("the paper's method", () => {
  test("starts at c = 0 with inner weights uniform on [-B, B]", async () => {
    const { network } = await train(square, {
      ...small,
      steps: 0,
      subnetworks: 50,
      width: 8,
      depth: 3,
      initRange: 0.5,
    });
    const inner = weightsOf(network).slice(0, -50);
    expect(weightsOf(network).slice(-50)).toEqual(new Float64Array(50));
    expect(Math.max(...inner.map(Math.abs))).toBeLessThanOrEqual(0.5);
    expect(inner.reduce((sum, w) => sum + w * w, 0) / inner.length).toBeCloseTo(1 / 12, 2);
  });

  test("with eta = 0, the Gram matrix gives the iterates of the full gradient", async () => {
    const [gram, full] = await Promise.all([0, 1e-300].map((eta) => train(replayProblem, { ...replay, eta })));
    expect(largestGap(weightsOf(gram.network), weightsOf(full.network))).toBeLessThan(1e-13);
    expect(largestGap(gram.history.loss, full.history.loss)).toBeLessThan(1e-13);
  });

  test("the points do not depend on the architecture", async () => {
    // One sub-network that is the constant 1 has a loss that depends on the points alone.
    async function lossWith(subnetworks, samples) {
      const options = { ...small, samples, subnetworks, width: 1, depth: 2, rescale: false };
      const training = await open(replayProblem, options);
      return training.lossAt(new Float64Array(6 * subnetworks).with(4, 1).with(5 * subnetworks, 1));
    }
    // Eight points make one block. More are summed in an order that follows the architecture, and so round differently.
    expect(await lossWith(8, 8)).toBe(await lossWith(64, 8));
    expect((await lossWith(8, 100)) / (await lossWith(64, 100))).toBeCloseTo(1, 14);
  });

  test("one and two threads give the same bits, and another seed does not", async () => {
    const run = async (seed, threads) =>
      weightsOf((await train(square, { seed, threads, steps: 20, subnetworks: 32, samples: 3000 })).network);
    expect(await run(7, 2)).toEqual(await run(7, 1));
    expect(await run(8, 1)).not.toEqual(await run(7, 1));
  });

  test("an observer sees every iterate, and can stop the run", async () => {
    const seen = [];
    const result = await train(square, {
      ...small,
      steps: 200,
      onStep: (at) => seen.push(at.lossAndGradient().loss) > 5,
    });
    expect(result).toMatchObject({ steps: 5, stopReason: "stopped" });
    expect(result.history.loss).toEqual(seen);
  });
});

describe("defaults", () => {
  test.each(["interval", "square", "disc"])("bring examples/%s.yaml under 0.1 in relative H^1 error", async (name) => {
    // To save time the run stops at the mark; the benchmark takes all the steps.
    const errorOf = (at) => solutionErrors(at.problem, (where) => at.evaluate(where, 1), { points: 1000 }).relativeH1;
    const result = await train(problemAt(`examples/${name}.yaml`), {
      onStep: (at) => at.step % 100 === 0 && errorOf(at) < 0.095,
    });
    expect(result.errors.relativeH1).toBeLessThan(0.1);
    expect(result.projections.outer.count + result.projections.inner.count).toBe(0);
  });

  test.each(["pgd", "adam"])(
    "%s gives the same relative error on a shifted, stretched problem with huge data",
    async (optimizer) => {
      const errorOf = async (shift, side, size) => {
        const problem = {
          domain: { box: [[shift, shift + side]] },
          w: `pi^2/${side}^2`,
          h: "auto",
          neumann: 0,
          exact: `${size}*cos(pi*(x - ${shift})/${side})`,
        };
        return (await train(problem, { optimizer, steps: 800, samples: 2000, ...(shift === 0 && { rescale: true }) }))
          .errors.relativeL2;
      };
      const plain = await errorOf(0, 1, 1);
      expect(plain).toBeLessThan(0.1);
      expect(await errorOf(1000, 64, 2 ** 30)).toBeCloseTo(plain, 2);
    },
  );

  test.each([false, true])("a run that restarts is plain descent with one step size (rescale: %s)", async (rescale) => {
    const problem = problemAt("examples/interval.yaml");
    const options = { ...small, seed: 4, steps: 1500, rescale };
    const checkpoints = [];
    const onStep = (at) => at.step === 7 && checkpoints.push(at.checkpoint());
    const result = await train(problem, { ...options, onStep });
    expect(result.halvings.count).toBeGreaterThan(0);
    const { stepSize } = result.settings;
    expect(new Set(result.history.stepSize)).toEqual(new Set([stepSize]));
    const plain = await train(problem, { ...options, stepSize: String(stepSize) });
    expect([plain.network, plain.history]).toEqual([result.network, result.history]);
    // One checkpoint is from before the restart, and one from after it.
    for (const resume of [checkpoints[0], checkpoints.at(-1)]) expect(await train(problem, { resume })).toEqual(result);
  });

  test.each([
    [
      { exact: "cos(12*pi*x)" },
      /relative H\^1 error is \d+%.*more steps.*a new run with .*or rescale .*ritzbound solve/,
    ],
    [{}, /about \d+% of the equation unmet.*ritzbound solve/],
  ])("a poor result says so, and what to try (%o)", async (known, warning) => {
    const problem = { domain: { cube: 1 }, w: 1, h: "(1 + 144*pi^2)*cos(12*pi*x)", neumann: 0, ...known };
    expect((await train(problem, { samples: 1000, steps: 200, rescale: false })).warnings.join()).toMatch(warning);
  });

  test("a long interval is no harder than a short one", async () => {
    const problem = { domain: { box: [[0, 10]] }, w: 1, h: "auto", neumann: "auto", exact: "sin(x)" };
    expect((await train(problem, { samples: 2000, seed: 3 })).errors.relativeH1).toBeLessThan(0.1);
  });

  test("a warning gives the shift that a small w makes of the sampling error", async () => {
    // The standard deviation of cos(pi x) is 1/sqrt(2), and 0.707 / (0.001 sqrt(2000)) = 16.
    const { warnings } = await train(
      { domain: { cube: 1 }, w: 0.001, h: "cos(pi*x)", neumann: 0 },
      { samples: 2000, steps: 50 },
    );
    expect(warnings.join()).toMatch(/a constant of about 16 /);
  });

  test.each([
    ["ritz", poisson(), 0.1],
    ["pinn", poisson(), 0.01],
    ["h1", { domain: { cube: 2 }, target: "sin(3*x)*exp(y)", order: 1 }, 0.02],
  ])("work for the %s loss", async (loss, problem, tolerance) => {
    expect((await train(problem, { loss, steps: 1500 })).errors.relativeH1).toBeLessThan(tolerance);
  });
});

describe("the penalty, on -u'' = 1 with u = 0 at both ends", () => {
  // The sub-networks 1, x and x^2 span the penalised minimiser, u + l/(4 lambda).
  const layers = (weight, bias, activation) => [
    { weights: [[weight]], biases: [bias], activation },
    { weights: [[1]], biases: [0], activation: "linear" },
  ];
  const quadratics = (length) => ({
    subnetworks: [layers(0, 1, "linear"), layers(1 / length, 0, "linear"), layers(1 / length, 0, "relu2")].map(
      (own) => ({ coefficient: 0, layers: own }),
    ),
  });

  test.each([
    [1, 1],
    [1, 4],
    [1 / 4, 1],
  ])("on length %d with lambda = %d, the least loss is -l^3/24 - l^2/(8 lambda)", async (length, penalty) => {
    const midpoints = Array.from({ length: 2000 }, (_, i) => [(length * (i + 0.5)) / 2000]);
    const options = {
      init: quadratics(length),
      points: { interior: midpoints, boundary: [[0], [length]] },
      penalty,
      eta: 0,
      steps: 5000,
    };
    const { loss, errors, penaltyBias } = await train(poisson(length), options);
    const gap = -(length ** 2) / (8 * penalty);
    expect(loss + length ** 3 / 24).toBeCloseTo(gap, 7);
    expect(penaltyBias.energyGap).toBeCloseTo(gap, 14);
    expect(errors.l2).toBeCloseTo((length / (4 * penalty)) * Math.sqrt(length), 6);
    expect(penaltyBias.boundaryShift).toBeCloseTo((length / (4 * penalty)) * Math.SQRT2, 14);
  });
});

describe("resuming", () => {
  async function checkpointOf(problem, options) {
    let resume = "";
    await train(problem, { ...options, onCheckpoint: (text) => (resume = text) });
    return resume;
  }

  test.each([
    ["projected descent", square, { ...small, eta: 0.05, zeta: 0.3 }],
    ["the Gram shortcut", square, { ...small, eta: 0 }],
    ["Adam on shuffled batches", poisson(), { ...small, batch: 32, layers: "6:relu,6:relu2", loss: "pinn" }],
    ["Adam on fresh points", poisson(), { batch: 100, width: 4, schedule: "cosine", decaySteps: 150 }],
  ])("%s: 101 steps and 99 more equal 200", async (_, problem, options) => {
    const resume = await checkpointOf(problem, { ...options, steps: 101 });
    expect(await train(problem, { resume, steps: 200 })).toEqual(await train(problem, { ...options, steps: 200 }));
  });

  test("a stored checkpoint of version 1 still leads to JAX's result", async () => {
    const resume = readFileSync(fixturePath("checkpoint-v1.json"), "utf8");
    expect(readCheckpoint(resume).progress.step).toBe(12);
    const { network } = await train(replayProblem, { ...replay, resume });
    expect(largestGap(weightsOf(network), weightsOf(fixture("pgd-replay/expected.json").network))).toBeLessThan(1e-10);
  });

  test("a mismatch, or a damaged checkpoint, is refused", async () => {
    const resume = await checkpointOf(square, { ...small, steps: 5 });
    const refuses = (options, cause, problem = square) =>
      expect(train(problem, { resume, ...options })).rejects.toThrow(cause);
    await refuses({ seed: 2 }, /started with seed: 1, got 2/);
    await refuses({ steps: 4 }, /at least the 5 already taken/);
    await refuses({}, /another problem/, replayProblem);
    await refuses({ init: replay.init }, /without init/);
    await refuses({ resume: resume.slice(0, 300) }, /cut off/);
    await refuses({ resume: resume.replace('"step":5', '"step":4') }, /damaged/);
    await refuses({ resume: resume.replace('"version": 1', '"version": 2') }, /has version 2/);
  });
});

describe("divergence and bad input", () => {
  test("a step size of 1e6 gives a finite projected iterate, and a warning", async () => {
    const { network, stopReason, warnings } = await train(square, { ...small, stepSize: 1e6, steps: 200 });
    expect([stopReason, weightsOf(network).every(Number.isFinite)]).toEqual(["completed", true]);
    expect(warnings.join()).toMatch(/ended above its start/);
  });

  test("overflow stops the run at the last finite state", async () => {
    const options = { ...small, stepSize: 1e6, eta: 1e300, zeta: 1e300 };
    const { steps, stopReason, network, loss } = await train(square, { ...options, steps: 200 });
    expect([stopReason, Number.isFinite(loss)]).toEqual(["diverged", true]);
    expect(network).toEqual((await train(square, { ...options, steps })).network);
  });

  const cancelling = [1e15, -1e15].map((coefficient, k) => ({
    coefficient,
    layers: [{ weights: [[k * 1e-15, 0]], biases: [0.5], activation: "tanh" }],
  }));

  test.each([
    [poisson(), { loss: "pinn", layers: "8:relu,8:relu" }, /Laplacian, which is 0 almost everywhere/],
    [square, { loss: "l2" }, /^loss must be ritz or pinn for a neumann problem/],
    [square, { penalty: 5 }, /^penalty enforces Dirichlet data/],
    [square, { layers: "8,,8" }, /layers must list hidden widths/],
    [square, { layers: "8:mish" }, /layer 1's activation "mish" is unknown/],
    [square, { layers: "8", width: 3 }, /^width cannot go with layers/],
    [square, { stepsize: 1 }, /Did you mean stepSize/],
    [square, { stepSize: "1e-400" }, /float64's range/],
    [square, { samples: 1e11 }, /GB of memory/],
    [square, { subnetworks: 1e9 }, /parameters; the limit/],
    [square, { init: replay.init, width: 9 }, /^width is 9, but init has 3/],
    [poisson(), { init: replay.init }, /^init takes 2 coordinates/],
    [square, { init: { subnetworks: cancelling } }, /cannot be evaluated in float64/],
    [
      { domain: { cube: 1 }, w: 1, h: "1/x", neumann: 0 },
      { points: { interior: [[0]], boundary: [[1]] } },
      /"1\/x" must be finite.*x = \(0\)/,
    ],
    [{ domain: { cube: 1 }, w: 0, h: 1, neumann: 0 }, {}, /w > 0/],
  ])("refusal %#", async (problem, options, cause) => {
    await expect(train(problem, options)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(cause),
    });
  });
});
