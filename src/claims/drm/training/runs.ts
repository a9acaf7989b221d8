// Small runs of the real trainer on problems with known solutions, for the claims that measure them.
import { float64 } from "../../../arithmetic/float64.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import { checkProblem } from "../../../problems/read.js";
import { openTraining } from "../../../training/run/open-training.js";
import type { Training } from "../../../training/run/run-state.js";
import { type Quadrature, quadratureOf } from "../../../workflows/error-terms/energy.js";
import { calculatorFor } from "../../engine/calculator.js";
import type { Draw } from "../../engine/draw.js";

const domains = {
  interval: { cube: 1 },
  "half interval": { box: [[0.25, 0.75]] },
  square: { cube: 2 },
  disc: { ball: { center: [0.5, 0.5], radius: 0.4 } },
} as const;

type DomainName = keyof typeof domains;

export const intervalDomains: readonly DomainName[] = ["interval", "half interval"];

/** A Neumann problem whose data are derived from its solution. */
export type ManufacturedProblem = Readonly<{ domain: DomainName; w: string; exact: string }>;

export const constantProblem: ManufacturedProblem = { domain: "interval", w: "1", exact: "1/2" };
export const curvedProblem: ManufacturedProblem = { domain: "interval", w: "1", exact: "x1^2/2" };

/** Each solution has H^1 norm at most 1, as the paper assumes. */
export function drawProblem(draw: Draw, names = Object.keys(domains) as readonly DomainName[]): ManufacturedProblem {
  const domain = draw.pick(names);
  const last = intervalDomains.includes(domain) ? "x1" : "x2";
  const exact = draw.pick(["1/2", `x1*${last}/2`, `cos(2*${last})/2`, `tanh(x1 + ${last} - 1)/2`]);
  return { domain, w: draw.pick(["1", "1/4", "1/2 + 2*x1^2"]), exact };
}

const readProblems = new Map<string, { problem: EllipticProblem; quadrature: Quadrature }>();

export function problemOf(stated: ManufacturedProblem) {
  const key = JSON.stringify(stated);
  let entry = readProblems.get(key);
  if (entry === undefined) {
    const source = { ...stated, domain: domains[stated.domain], h: "auto", neumann: "auto" };
    const problem = checkProblem(source) as EllipticProblem;
    entry = { problem, quadrature: quadratureOf(problem) };
    readProblems.set(key, entry);
  }
  return entry;
}

/** A run of equations 8 to 12, in the paper's letters. */
export type TrainerRun = { readonly problem: ManufacturedProblem } & Readonly<
  Record<"m" | "W" | "L" | "B" | "eta" | "zeta" | "Ns" | "T" | "seed", number>
>;

export const usualRun: TrainerRun = {
  problem: curvedProblem,
  m: 4,
  W: 2,
  L: 2,
  B: 1,
  eta: 0.5,
  zeta: 1,
  Ns: 16,
  T: 32,
  seed: 1,
};

export const runScope =
  "runs of the trainer on generated problems on intervals, a square and a disc, with m <= 4, W <= 2, L <= 3, " +
  "Ns <= 64 and T <= 128";

export function drawRun(draw: Draw): TrainerRun {
  const problem = drawProblem(draw);
  const { m, W, L } = draw.pick([
    { m: 1, W: 1, L: 2 },
    { m: 4, W: 1, L: 2 },
    { m: 4, W: 2, L: 2 },
    { m: 2, W: 2, L: 3 },
  ]);
  const B = draw.pick([1, 1.5, 2]);
  const eta = draw.scale(-8, 1);
  const zeta = draw.scale(-3, 2);
  const Ns = 2 ** draw.integer(0, 6);
  const T = 2 ** draw.integer(1, 7);
  const seed = draw.integer(1, 999);
  return { problem, m, W, L, B, eta, zeta, Ns, T, seed };
}

export function optionsOf({ m, W, L, B, eta, zeta, Ns, T, seed }: TrainerRun) {
  return { subnetworks: m, width: W, depth: L, initRange: B, eta, zeta, samples: Ns, steps: T, seed, threads: 1 };
}

/** What every explicit constant of a run depends on. */
export function lossInputsOf({ problem, W, L }: Pick<TrainerRun, "problem" | "W" | "L">) {
  const { d, om, sg, B0 } = problemOf(problem).quadrature.constants;
  return { d, om, sg, B0, W, L };
}

/** For the step sizes that a run takes from the catalogue. */
export const floatCalculator = calculatorFor(float64);

/** Opens a run at step 0 for `use`. Without a step size it takes the trainer's own, which is far above 2/K. */
export async function withRun<Result>(
  run: TrainerRun,
  stepSize: number | undefined,
  use: (training: Training) => Result | Promise<Result>,
): Promise<Result> {
  const training = await openTraining(problemOf(run.problem).problem, { ...optionsOf(run), stepSize, rescale: false });
  try {
    return await use(training);
  } finally {
    training.dispose();
  }
}

/** Takes the remaining steps, calling `afterStep` after each. */
export function runToEnd(training: Training, afterStep?: () => void): void {
  if (!training.run(afterStep)) throw new Error(`the run diverged at step ${training.step + 1}`);
}

/** The inner weights and the coefficients of a parameter vector, as views. */
export const partsOf = (parameters: Float64Array, m: number) => ({
  inner: parameters.subarray(0, -m),
  outer: parameters.subarray(-m),
});

export const ROUNDING_ALLOWANCE = 1e-12;

/** A float64 measurement as a range. */
export function measuredRange(value: number, uncertainty = 0): [number, number] {
  const allowance = uncertainty + ROUNDING_ALLOWANCE * (1 + Math.abs(value));
  return [value - allowance, value + allowance];
}

export const floatConfidence =
  "measured in float64, allowing 1e-12 for rounding and, where there is quadrature, its estimated error; " +
  "B0 and c0 are enclosed";

/** A run's loss in the form that descents take. */
export function objectiveOf(training: Training) {
  return (point: Float64Array, gradient: Float64Array) => {
    const here = training.lossAndGradient(point);
    gradient.set(here.gradient);
    return here.loss;
  };
}
