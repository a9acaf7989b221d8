// The whole theorem, against the general trainer, which takes every step and knows nothing of the plan.
import { largestSize } from "../../core/arrays.js";
import { train } from "../../training/run/train.js";
import { settingsOfPlan } from "../../workflows/planned-run/train-random-start.js";
import { planRandomStart } from "../../workflows/random-start/plan.js";
import { statistical } from "../engine/check.js";
import { defineClaim } from "../engine/claim.js";
import { withinTolerance } from "../runnable/galerkin.js";
import { citeRandomStart } from "./source.js";

/** The solution is sin(rate (x1 + ... + xd) + phase), and w = 1 + slope x1. */
type Case = Readonly<Record<"d" | "rate" | "phase" | "slope" | "eps" | "seed", number>>;

const FAILURE = 0.001;

async function plannedRun({ d, rate, phase, slope, eps, seed }: Case) {
  const exact = `sin(${rate}*(${d === 1 ? "x1" : "x1 + x2"}) + ${phase})`;
  const problem = { domain: { cube: d }, w: `1 + ${slope}*x1`, h: "auto", neumann: "auto", exact };
  const { plan } = await planRandomStart(problem, {
    eps,
    failure: FAILURE,
    seed,
    subnetworks: 8 * d,
    width: 2,
    threads: 1,
  });
  if (!plan) return undefined;
  const { subnetworks, width, depth, initRange, samples, steps, stepSize, eta, zeta } = settingsOfPlan(plan, d);
  const sizes = { subnetworks, width, depth, initRange, samples, steps, stepSize, eta, zeta };
  const { errors, history } = await train(problem, { ...sizes, seed, rescale: false, threads: 1 });
  return { squaredError: Number(errors?.h1) ** 2, bound: plan.bound, l1Norm: largestSize(history.outerNorm), zeta };
}

export const theoremClaim = defineClaim({
  id: "random-start/theorem",
  source: citeRandomStart("Theorem"),
  statement: "Except with probability xi, a planned run's H^1 error is at most E, and its l1 norm stays within zeta/2.",
  check: statistical({
    scope: "runs of the trainer on sine waves in one and two dimensions, with xi = 0.001",
    confidence: "the theorem lets each run fail with probability 0.001; errors are by Gauss quadrature",
    extremal: [{ d: 1, rate: 2, phase: 0.5, slope: 1, eps: 0.125, seed: 1 }],
    generate: (draw): Case => ({
      d: draw.integer(1, 2),
      rate: draw.grid(0.5, 1.25),
      phase: draw.grid(0, 3),
      slope: draw.grid(0, 2),
      eps: draw.scale(-4, -2),
      seed: draw.integer(0, 1000),
    }),
    effort: 0.008,
    prepare: plannedRun,
    sides: (run) =>
      run && [
        { label: "error", left: withinTolerance(run.squaredError), right: run.bound },
        { label: "l1 norm", left: withinTolerance(run.l1Norm), right: run.zeta / 2 },
      ],
  }),
});
