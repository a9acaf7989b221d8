import { float64 } from "../../arithmetic/float64.js";
import { readDouble } from "../../arithmetic/number-readers.js";
import { printedTheorem } from "../../bounds/drm/chain/printed-theorem.js";
import { boundValues } from "../../bounds/engine/evaluate.js";
import { requireKnownOptions } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import type { Problem } from "../../problems/problem.js";
import { openTraining } from "../../training/run/open.js";
import { readOptions, type TrainingOptions } from "../../training/run/options.js";
import { quantile } from "../deep-vs-wide/statistics.js";
import { whyNotNeumann } from "../plan/conditions.js";
import { readSmoothness } from "../plan/plans.js";
import { solve } from "../solve/solve.js";
import { CALIBRATION_SECONDS, type CalibrateOptions } from "./calibrate.js";
import type { Reference } from "./error-gauge.js";
import { INIT_RANGES, STEP_FACTORS, TUNED_SUBNETWORKS, type Tuning } from "./tuning.js";

const PASSED_ON = ["seed", "width", "depth", "initRange", "stepSize", "eta", "zeta", "threads"] as const;
const OWN = ["eps", "maxSeconds", "smoothness", "plan", "signal", "onProgress"] as const;

const MOST_SEED = 1e15;
const CURVATURE_SEEDS = 3;
/** The reference's squared bound, as a share of eps. It overstates an error near eps by 2% at most. */
const REFERENCE_SHARE = 1e-4;

export function readCalibration(problem: Problem, options: CalibrateOptions) {
  requireKnownOptions(options, [...OWN, ...PASSED_ON]);
  const unfit = whyNotNeumann(problem);
  if (unfit) throw new InputError(`the paper's algorithm needs an equation with Neumann data, but ${unfit}.`);
  if (options.eps === undefined) throw new InputError("--eps is required, as in --eps 0.01.");
  const { dimension } = problem.domain;
  const smoothness = readSmoothness(options.smoothness, dimension);
  const given = readOptions(Object.fromEntries(PASSED_ON.map((key) => [key, options[key]])));
  const usual = boundValues(printedTheorem, float64, { d: dimension, n: smoothness, eps: 0.5 }, ["W", "L"]);
  return {
    given,
    smoothness,
    eps: readDouble("--eps", options.eps, 1e-100, 1e100),
    seconds: readDouble("--max-seconds", options.maxSeconds ?? CALIBRATION_SECONDS, 0.001, 1e6),
    firstSeed: readDouble("--seed", given.seed ?? 1, 0, MOST_SEED),
    width: given.width ?? usual.W,
    depth: given.depth ?? usual.L,
  };
}

type Request = ReturnType<typeof readCalibration>;

/** The trainer's own choices at the start of a run that is not rescaled. */
async function settingsAt(problem: Problem, options: TrainingOptions) {
  const training = await openTraining(problem, { ...options, samples: 256, rescale: false, threads: 1 });
  training.dispose();
  return training.settings;
}

/** The radii, and the pairs of an initial range and a step size to try. */
export async function candidatesFor(problem: Problem, { given, width, depth, firstSeed }: Request) {
  const shape = { subnetworks: TUNED_SUBNETWORKS, width, depth, eta: given.eta, zeta: given.zeta };
  const candidates: Tuning[] = [];
  const radii = { eta: 0, zeta: 0 };
  for (const initRange of given.initRange ? [given.initRange] : INIT_RANGES) {
    const curvatures = [];
    for (let seed = firstSeed; seed < firstSeed + CURVATURE_SEEDS; seed++) {
      const { curvature = 1, eta = 0, zeta = 0 } = await settingsAt(problem, { ...shape, initRange, seed });
      curvatures.push(curvature);
      Object.assign(radii, { eta: Math.max(radii.eta, eta), zeta: Math.max(radii.zeta, zeta) });
    }
    const curvature = quantile(curvatures, 0.5);
    const steps = given.stepSize
      ? [given.stepSize]
      : STEP_FACTORS.map((factor) => Number((factor / curvature).toPrecision(2)));
    candidates.push(...steps.map((stepSize) => ({ initRange, stepSize })));
  }
  return { candidates, ...radii };
}

/** A stand-in for `exact`, or why there is none that could show an error below eps. */
export async function referenceFor(problem: Problem, request: Request, maxSeconds: number) {
  const { eps, firstSeed: seed, given } = request;
  const solved = await solve(problem, { eps: eps * REFERENCE_SHARE, maxSeconds, seed, threads: given.threads });
  const { network, errorBound, reliable, whyUnreliable, stopReason } = solved;
  const doubt = reliable ? `it is ${errorBound} for the best network found` : whyUnreliable;
  const reference: Reference = { network, errorBound };
  return {
    reference,
    wasCut: stopReason === "time-budget",
    obstacle: reliable && errorBound ** 2 < eps ? undefined : `without exact, the majorant cannot show eps: ${doubt}`,
  };
}
