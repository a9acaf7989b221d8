import { upTo } from "../../core/arrays.js";
import { version } from "../../core/version.js";
import { flagOf } from "../../core/wording.js";
import { threadCount } from "../../kernels/wasm/machine.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { quantile } from "../deep-vs-wide/statistics.js";
import { openSweep } from "../jobs/sweep.js";
import { plansFor } from "../plan/plans.js";
import type { CalibrateOptions, Calibration, Tally } from "./calibrate.js";
import { curvesOf, linesThrough, runCurves } from "./curves.js";
import { highestRung, type Rung } from "./ladder.js";
import { Runs } from "./runs.js";
import { SizeSearch } from "./search.js";
import { candidatesFor, readCalibration, referenceFor } from "./setup.js";
import { type Clock, ENDS, findSizes } from "./sizes.js";
import { tune } from "./tuning.js";

const REDRAW_MILLISECONDS = 200;
const PLAN_DIGITS = 4;

function tallyOf(search: SizeSearch, rung: Rung, batches: readonly number[], eps: number): Tally {
  const seeds = batches
    .flatMap((batch) => search.seedsOf(batch))
    .filter((seed) => search.known(rung, seed) !== undefined);
  const errors = seeds.flatMap((seed) => search.known(rung, seed) ?? []);
  return { seeds, errors, runs: errors.length, met: errors.filter((error) => error <= eps).length };
}

/** Of the rungs that were tried, that with the least error on the seeds which all of them have run. */
function bestTried(search: SizeSearch): Rung | undefined {
  const seeds = search.seedsOf(0).slice(0, 2);
  const scored = search.tried.flatMap((rung) => {
    const errors = seeds.flatMap((seed) => search.known(rung, seed) ?? []);
    return errors.length === seeds.length ? [{ rung, score: quantile(errors, 0.5) }] : [];
  });
  return scored.sort((a, b) => a.score - b.score)[0]?.rung;
}

function trainingAt<Others extends Record<string, number>>({ m, T, Ns }: Rung, others: Others) {
  const train = { subnetworks: m, steps: T, samples: Ns, ...others };
  const flags = Object.entries(train).map(([option, value]) => `${flagOf(option)} ${value}`);
  return { train, trainFlags: flags.join(" ") };
}

export async function calibrateInStages(
  stated: Problem | ProblemSource,
  options: CalibrateOptions,
): Promise<Calibration> {
  const started = Date.now();
  const problem = problemFrom(stated);
  const request = readCalibration(problem, options);
  const { eps, seconds, firstSeed, smoothness, width, depth, given } = request;
  const { signal, onProgress } = options;
  const { dimension } = problem.domain;
  const endOf: Clock = (stage) => started + 1000 * seconds * ENDS[stage];
  const plan = options.plan ?? plansFor(problem, { eps: options.eps, smoothness, digits: PLAN_DIGITS });
  const { candidates, eta, zeta } = await candidatesFor(problem, request);
  const standIn = problem.exact ? undefined : await referenceFor(problem, request, seconds * ENDS.reference);
  const common = () => ({
    errorFrom: standIn ? ("majorant" as const) : ("exact" as const),
    ...{ plan, standing: "estimated" as const, seconds: (Date.now() - started) / 1000, version },
  });
  if (standIn?.obstacle) {
    const { obstacle: reason, wasCut: outOfTime } = standIn;
    return { eps, reached: false, minimal: false, reason, outOfTime, refutations: 0, curves: [], ...common() };
  }

  const settings = { problem: problem.source, eps, width, depth, eta, zeta, reference: standIn?.reference };
  const sweep = await openSweep("drm/calibration", settings, { threads: given.threads, signal });
  const runs = new Runs(sweep, await threadCount(given.threads), signal);
  let activity = "tuning the step size";
  const ticker = setInterval(
    () => onProgress?.((Date.now() - started) / (1000 * seconds), activity),
    REDRAW_MILLISECONDS,
  );
  try {
    let [tuning] = candidates;
    await runs.within(endOf("tuning"), () =>
      tune(runs, candidates, request, (leader) => {
        tuning = leader;
      }),
    );
    const highest = highestRung(dimension);
    const onRung = ({ m, T, Ns }: Rung) => {
      activity = `m = ${m}, T = ${T}, Ns = ${Ns}`;
    };
    const search = new SizeSearch(runs, tuning, { eps, firstSeed, highest, mayShorten: !given.stepSize, onRung });
    const ending = () => (signal?.aborted ? "the search was interrupted" : `the ${seconds} s ran out`);
    const { rung, ...verdict } = await findSizes(search, runs, endOf, ending);
    const sizes = rung ?? bestTried(search);
    activity = "measuring the curves";
    const lines = sizes && linesThrough(sizes, highest, (work) => runs.affords(work, endOf("curves")));
    if (lines) await runs.within(endOf("curves"), () => runCurves(search, lines));
    const searched = upTo(search.batches);
    const found = sizes && {
      sizes,
      search: tallyOf(search, sizes, searched, eps),
      confirmation: rung && tallyOf(search, sizes, [search.batches], eps),
      ...trainingAt(sizes, { width, depth, ...search.tuning, eta, zeta, seed: firstSeed }),
    };
    return {
      ...{ eps, ...verdict, outOfTime: runs.wasCut || !!standIn?.wasCut, ...found, refutations: search.batches - 1 },
      curves: lines ? curvesOf(search, lines, dimension, smoothness, plan) : [],
      ...common(),
    };
  } finally {
    clearInterval(ticker);
    sweep.close();
  }
}
