// Finds by experiment how small m, T and Ns can be for the algorithm of DRM Revisited to meet eps. It tunes the step
// size and the initial range, searches the sizes, confirms them on fresh seeds, and measures the error against each.
import { float64 } from "../../arithmetic/float64.js";
import { printedTheorem } from "../../bounds/drm/chain/printed-theorem.js";
import { boundValues } from "../../bounds/engine/evaluate.js";
import { whyExactIsUnseen } from "../../certify/problem/sampled-ranges.js";
import { upTo } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { readOptions, type ValuesOf } from "../../core/options.js";
import { spell } from "../../core/phrase.js";
import { version } from "../../core/version.js";
import { threadCount } from "../../kernels/wasm/machine.js";
import { unflatten } from "../../network/flat.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { openSweep } from "../jobs/sweep.js";
import { whyNotNeumann } from "../plan/conditions.js";
import type { ProblemPlan } from "../plan/plans.js";
import { plansFor, readSmoothness } from "../plan/plans.js";
import { architectureOf } from "../random-start/start.js";
import { type Curve, curveRungsThrough, curvesOf, runCurves } from "./curves.js";
import { withEnclosedErrors } from "./enclosed-confirmation.js";
import { BATCH, highestFrozenRung, highestRung, MISSES_ALLOWED, type Rung } from "./ladder.js";
import { type CalibrateOptions, calibrateOptions } from "./options.js";
import { type Prediction, predict } from "./prediction.js";
import { solveForReference } from "./reference.js";
import { Runs } from "./runs.js";
import { SizeSearch, type Tally } from "./search.js";
import { type Deadlines, findSizes, STAGE_ENDS } from "./sizes.js";
import { type Tuning, tune, tuningCandidates } from "./tuning.js";

type CalibratedTraining = Tuning &
  Record<"subnetworks" | "steps" | "samples" | "width" | "depth" | "eta" | "zeta" | "seed", number>;

export interface Calibration {
  readonly eps: number;
  /** Whether `sizes` met eps on the search's seeds and then on ten fresh ones. */
  readonly reached: boolean;
  /** Whether halving any one size was seen to fail. */
  readonly minimal: boolean;
  /** If either is false, why, as a clause. */
  readonly reason?: string;
  /** If false, the same call gives the same result. */
  readonly outOfTime: boolean;
  /** If eps was not reached, the best found. Absent if no run was finished. */
  readonly sizes?: Rung;
  readonly search?: Tally;
  readonly confirmation?: Tally;
  /** Batches of fresh seeds that refuted earlier sizes, and then joined the search. */
  readonly refutations: number;
  /** The options of `train` for these sizes and the first seed. */
  readonly train?: CalibratedTraining;
  /** If the inner weights were fixed: the predicted sizes, from which the search began. */
  readonly predicted?: Rung;
  readonly errorFrom: "exact" | "majorant";
  readonly curves: readonly Curve[];
  readonly plan: ProblemPlan;
  readonly standing: "estimated";
  readonly seconds: number;
  readonly version: string;
}

/** The part of the result that the runs decide. */
type Findings = Omit<Calibration, "eps" | "errorFrom" | "plan" | "standing" | "seconds" | "version">;

/** The options, with those filled in that depend on the problem. */
type Settings = Omit<ValuesOf<typeof calibrateOptions>, "smoothness"> & {
  readonly smoothness: number;
  readonly width: number;
  readonly depth: number;
  readonly plan: ProblemPlan;
  /** Present if the inner weights are fixed. The runs then have a closed form. */
  readonly prediction?: Prediction;
};

const PROGRESS_MILLISECONDS = 200;
const PLAN_DIGITS = 4;
const CONTRADICTED =
  "the sizes were not confirmed: enclosures show larger errors than quadrature did, so exact may be wrong, or the rules miss part of the solution";
/** A problem that needs so many fixed sub-networks takes too long with trained ones. */
const FEWEST_TO_FREEZE = 32;

function settingsFor(problem: Problem, options: CalibrateOptions): Settings {
  const given = readOptions(calibrateOptions, options);
  const mismatch = whyNotNeumann(problem);
  if (mismatch) throw new InputError(`the paper's algorithm needs an equation with Neumann data, but ${mismatch}.`);
  const { dimension } = problem.domain;
  const smoothness = readSmoothness(given.smoothness, dimension);
  // Theorem 1's width and depth are the same for every eps.
  const shape = boundValues(printedTheorem, float64, { d: dimension, n: smoothness, eps: 0.5 }, ["W", "L"]);
  return {
    ...given,
    smoothness,
    width: given.width ?? shape.W,
    depth: given.depth ?? shape.L,
    // The plans take eps as it was typed, since they read it exactly.
    plan: given.plan ?? plansFor(problem, { eps: options.eps, smoothness, digits: PLAN_DIGITS }),
  };
}

/** Fixes the inner weights if that was asked for, or if the prediction shows that the problem is hard. */
async function withPrediction(problem: Problem, settings: Settings, given: CalibrateOptions): Promise<Settings> {
  const { eps, eta, zeta, seed, initRange, maxSeconds } = settings;
  if (eta || zeta !== undefined) return settings;
  const hasShape = (given.width ?? given.depth ?? given.smoothness) !== undefined;
  const shape = hasShape ? { width: settings.width, depth: settings.depth } : {};
  const prediction = await predict(problem, {
    ...shape,
    eps,
    seed,
    initRange,
    maxSeconds: maxSeconds * STAGE_ENDS.reference,
  });
  const freezes = prediction && (eta === 0 || (prediction.rung.m >= FEWEST_TO_FREEZE && !settings.stepSize));
  return freezes ? { ...settings, width: prediction.width, depth: prediction.depth, prediction } : settings;
}

function candidatesFor(problem: Problem, settings: Settings) {
  if (!settings.prediction) return tuningCandidates(problem, settings);
  const { initRange, stepSize, zeta } = settings.prediction;
  return { candidates: [{ initRange, stepSize: settings.stepSize ?? stepSize }], eta: 0, zeta };
}

/** The fresh seeds' tally at these sizes, with their errors enclosed if the sizes passed. */
function confirmationOf(problem: Problem, settings: Settings, search: SizeSearch, rung: Rung, deadline: number): Tally {
  const { eps, width, depth } = settings;
  const tally = search.tally(rung, [search.batches]);
  if (tally.runs < BATCH) return tally;
  const architecture = architectureOf({ dimension: problem.domain.dimension, subnetworks: rung.m, width, depth });
  const networks = tally.seeds.map((seed) => {
    const parameters = search.parametersOf(rung, seed);
    return parameters && unflatten(architecture, Float64Array.from(parameters));
  });
  return withEnclosedErrors(problem, tally, networks, { eps, deadline });
}

async function runStages(problem: Problem, settings: Settings, started: number): Promise<Findings> {
  const { eps, maxSeconds, seed, smoothness, width, depth, plan, threads, signal, onProgress, spelling } = settings;
  const { dimension } = problem.domain;
  const deadlineOf: Deadlines = (stage) => started + 1000 * maxSeconds * STAGE_ENDS[stage];
  const { candidates, eta, zeta } = await candidatesFor(problem, settings);
  const predicted = settings.prediction?.rung;

  const solved = problem.exact
    ? undefined
    : await solveForReference(problem, eps, { maxSeconds: maxSeconds * STAGE_ENDS.reference, seed, threads });
  if (solved?.whyUnusable) {
    return {
      reached: false,
      minimal: false,
      reason: solved.whyUnusable,
      outOfTime: solved.outOfTime,
      refutations: 0,
      curves: [],
    };
  }

  const trialSettings = {
    problem: problem.source,
    eps,
    width,
    depth,
    eta,
    zeta,
    reference: solved?.reference,
    inClosedForm: predicted !== undefined,
  };
  const sweep = await openSweep("drm/calibration", trialSettings, { threads, signal });
  const runs = new Runs(sweep, await threadCount(threads), signal);
  let activity = "tuning the step size";
  const reportProgress = () => onProgress?.((Date.now() - started) / (1000 * maxSeconds), activity);
  const progressTimer = setInterval(reportProgress, PROGRESS_MILLISECONDS);
  try {
    const tuning = await tune(runs, candidates, { firstSeed: seed, eps, deadline: deadlineOf("tuning") });

    const highest = predicted ? highestFrozenRung(dimension) : highestRung(dimension);
    const search = new SizeSearch(runs, tuning, {
      eps,
      firstSeed: seed,
      predicted,
      highest,
      mayShorten: settings.stepSize === undefined,
      onRung({ m, T, Ns }) {
        activity = `m = ${m}, T = ${T}, Ns = ${Ns}`;
      },
    });
    const whyStopped = () => (signal?.aborted ? "the search was interrupted" : `the ${maxSeconds} s ran out`);
    const outcome = await findSizes(search, runs, deadlineOf, whyStopped);
    const confirmation =
      outcome.rung && confirmationOf(problem, settings, search, outcome.rung, deadlineOf("confirmation"));
    const isContradicted = confirmation?.enclosed !== undefined && confirmation.met < BATCH - MISSES_ALLOWED;
    const whyUnseen = outcome.reached && !confirmation?.enclosed ? whyExactIsUnseen(problem) : undefined;
    const reached = outcome.reached && !isContradicted && !whyUnseen;
    const { minimal } = outcome;
    const whyUnconfirmed = isContradicted ? CONTRADICTED : whyUnseen && `the sizes were not confirmed: ${whyUnseen}`;
    const reason = whyUnconfirmed ?? (outcome.reason && spell(outcome.reason, spelling));
    const refutations = search.batches - 1;
    const enclosureWasCut = !confirmation?.enclosed && Date.now() >= deadlineOf("confirmation");
    const wasOutOfTime = () => runs.wasCut || enclosureWasCut || solved?.outOfTime === true;
    const sizes = outcome.rung ?? search.bestTried();
    if (!sizes) return { reached, minimal, reason, outOfTime: wasOutOfTime(), refutations, curves: [] };

    activity = "measuring the curves";
    const curveRungs = curveRungsThrough(sizes, highest, (work) => runs.affords(work, deadlineOf("curves")));
    await runs.within(deadlineOf("curves"), () => runCurves(search, curveRungs));

    const train = {
      subnetworks: sizes.m,
      steps: sizes.T,
      samples: sizes.Ns,
      width,
      depth,
      ...search.tuning,
      eta,
      zeta,
      seed,
    };
    return {
      reached,
      minimal,
      reason,
      outOfTime: wasOutOfTime(),
      sizes,
      search: search.tally(sizes, upTo(search.batches)),
      confirmation,
      predicted,
      train,
      refutations,
      curves: curvesOf(search, curveRungs, dimension, smoothness, plan),
    };
  } finally {
    clearInterval(progressTimer);
    sweep.close();
  }
}

/** The smallest sizes at which the paper's algorithm is seen to meet eps: see docs/reference/calibrate.md. */
export async function calibrate(given: Problem | ProblemSource, options: CalibrateOptions): Promise<Calibration> {
  const started = Date.now();
  const problem = problemFrom(given);
  const settings = await withPrediction(problem, settingsFor(problem, options), options);
  const predictionWasCut = Date.now() - started > 1000 * settings.maxSeconds * STAGE_ENDS.reference;
  const findings = await runStages(problem, settings, started);
  return {
    eps: settings.eps,
    ...findings,
    outOfTime: findings.outOfTime || predictionWasCut,
    errorFrom: problem.exact ? "exact" : "majorant",
    plan: settings.plan,
    standing: "estimated",
    seconds: (Date.now() - started) / 1000,
    version,
  };
}
