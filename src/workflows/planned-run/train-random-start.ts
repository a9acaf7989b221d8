// A run from the paper's random start, with the sizes that docs/reference/random-start.md guarantees.
import { InputError } from "../../core/input-error.js";
import { callback, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import { version } from "../../core/version.js";
import { unflatten } from "../../network/flat.js";
import { layersText } from "../../network/layers.js";
import type { BatchEvaluator } from "../../problems/h1-norm.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { wasmBackend } from "../../training/backends/wasm/backend.js";
import { sectionOf } from "../../training/diagnostics/section.js";
import type { Settings } from "../../training/run/settings.js";
import { type TrainResult, type TrainSummary, train } from "../../training/run/train.js";
import type { RandomStartPlan } from "../random-start/describe.js";
import { NoPlan } from "../random-start/no-plan.js";
import { RANDOM_START, randomStartOptions } from "../random-start/options.js";
import { planWith, type Request, requireFewSubnetworks } from "../random-start/plan.js";
import { Planner } from "../random-start/planner.js";
import type { PlanReference } from "../random-start/reference.js";
import { architectureOf, dictionaryOf, parametersOf, type Start } from "../random-start/start.js";
import { controlOptions, RunControl } from "./checkpoint.js";
import { descend, descentSummary } from "./descent.js";
import { exceeds, type FinalError, finalErrors } from "./final-error.js";

export const trainRandomStartOptions = {
  ...randomStartOptions,
  ...controlOptions,
  /** Called before the first sample is drawn. */
  onPlanned: { read: callback<(plan: RandomStartPlan) => void>() },
} satisfies OptionTable;

export type TrainRandomStartOptions = OptionsOf<typeof trainRandomStartOptions>;

export interface RandomStartSummary extends TrainSummary {
  /** The squared H^1 error is at most eps, except with probability `fail`. Null if this run's error was found above eps. */
  guarantee: Pick<RandomStartPlan, "eps" | "h1Error" | "fail" | "standing"> | null;
  squaredError?: FinalError;
  /** Whether the steps were taken all at once, which gives the same result up to rounding. */
  inClosedForm: boolean;
  plan: RandomStartPlan;
}

export type RandomStartRun = RandomStartSummary & TrainResult;

/** About a day's work. */
const MOST_SAMPLE_OPERATIONS = 1e15;

export function startOfPlan({ m, W, L, B, seed }: RandomStartPlan, dimension: number): Start {
  return {
    dimension,
    subnetworks: Number(m.value),
    width: Number(W.value),
    depth: Number(L.value),
    initRange: Number(B.value),
    seed,
  };
}

/** With these as its options, `train` takes the same steps, one by one. */
export function settingsOfPlan(plan: RandomStartPlan, dimension: number): Settings & { zeta: number } {
  const start = startOfPlan(plan, dimension);
  const { dimension: _dimension, ...shape } = start;
  return {
    loss: "ritz",
    optimizer: "pgd",
    ...shape,
    activation: "tanh",
    layers: layersText(architectureOf(start).hidden),
    samples: Number(plan.Ns.value),
    fresh: false,
    steps: Number(plan.T.value),
    schedule: "constant",
    backend: "wasm",
    rescale: false,
    stepSize: Number(plan.lambda.value),
    eta: Number(plan.eta.value),
    zeta: Number(plan.zeta.value),
  };
}

function guaranteeOf({ eps, h1Error, fail, standing }: RandomStartPlan, isCompleted: boolean, error?: FinalError) {
  return isCompleted && !exceeds(error, Number(eps.value)) ? { eps, h1Error, fail, standing } : null;
}

/** Inner weights that move leave no Gram matrix, so the general trainer takes every step. */
async function runMoving(
  problem: Problem,
  plan: RandomStartPlan,
  reference: PlanReference,
  control: RunControl<unknown>,
  threads?: number,
): Promise<RandomStartRun> {
  const { signal } = control;
  const { layers: _layers, ...settings } = settingsOfPlan(plan, problem.domain.dimension);
  let squaredError: FinalError | undefined;
  const result = await train(
    problem,
    {
      ...settings,
      threads,
      signal,
      resume: control.saved.trainer,
      onStep: ({ step }) => control.report("steps", step, settings.steps),
      onCheckpoint: (trainer) => control.save({ trainer }),
    },
    (finished) => {
      signal?.throwIfAborted();
      const measured = finalErrors(finished, Number(plan.eps.value), reference);
      squaredError = measured.squaredError;
      return measured;
    },
  );
  const guarantee = guaranteeOf(plan, result.stopReason === "completed", squaredError);
  // The trainer's advice on other sizes does not apply to a plan.
  return { ...result, warnings: [], squaredError, guarantee, plan, inClosedForm: false };
}

async function runFrozen(
  problem: Problem,
  plan: RandomStartPlan,
  reference: PlanReference,
  control: RunControl<unknown>,
  threads?: number,
): Promise<RandomStartRun> {
  const start = startOfPlan(plan, problem.domain.dimension);
  const settings = settingsOfPlan(plan, start.dimension);
  const architecture = architectureOf(start);
  const engine = await wasmBackend.create(architecture, { order: 1, threads });
  try {
    const descended = await descend(
      problem,
      dictionaryOf(start, engine),
      { ...settings, threads, mayJump: true },
      control,
    );
    const parameters = parametersOf(start, descended.coefficients);
    const network = unflatten(architecture, parameters);
    const evaluate: BatchEvaluator = (points) => engine.evaluate(parameters, points, 1);
    const eps = Number(plan.eps.value);
    const summary = descentSummary(descended);
    const measured = finalErrors({ problem, network, evaluate, stopReason: summary.stopReason }, eps, reference);
    return {
      ...summary,
      ...measured,
      guarantee: guaranteeOf(plan, descended.completed, measured.squaredError),
      plan,
      inClosedForm: descended.inClosedForm,
      warnings: [],
      settings,
      problem: problem.source,
      version,
      network,
      history: descended.history,
      section: sectionOf(problem, (points) => evaluate(points).value),
    };
  } finally {
    engine.dispose();
  }
}

async function affordablePlan(planner: Planner, request: Request, deadline: number): Promise<RandomStartPlan> {
  const result = await planWith(planner, request, deadline);
  if (!result.plan) throw new NoPlan(result.reason);
  // A plan for every eta has met its own limit.
  if (request.eta > 0) return result.plan;
  const { m, Ns } = result.plan;
  const operations = Number(Ns.value) * Number(m.value) ** 2 * (planner.problem.domain.dimension + 1);
  if (operations <= MOST_SAMPLE_OPERATIONS) return result.plan;
  throw new NoPlan(`${m.value} sub-networks on ${Ns.value} samples are past the limit of 1e15 operations`);
}

/** Projected gradient descent from the paper's random start, with the sizes of `planRandomStart`. */
export async function trainRandomStart(
  stated: Problem | ProblemSource,
  options: TrainRandomStartOptions,
): Promise<RandomStartRun> {
  const problem = problemFrom(stated);
  const { onPlanned, onProgress, onCheckpoint, resume, signal, ...request } = readOptions(
    trainRandomStartOptions,
    options,
  );
  requireFewSubnetworks(request);
  const { maxSeconds, threads, ...decisive } = request;
  const control = new RunControl<RandomStartPlan>(
    problem,
    { plan: RANDOM_START, ...decisive },
    { onProgress, onCheckpoint, resume, signal },
  );
  const deadline = performance.now() + 1000 * maxSeconds;
  let planner: Planner | undefined;
  try {
    planner = await Planner.open(problem, request.eps, maxSeconds, threads);
    control.plan ??= await affordablePlan(planner, request, deadline);
    onPlanned?.(control.plan);
    const run = request.eta > 0 ? runMoving : runFrozen;
    return await run(problem, control.plan, planner.reference, control, threads);
  } catch (fault) {
    throw fault instanceof NoPlan
      ? new InputError(`mode ${RANDOM_START} has no plan to run: ${fault.message}.`)
      : fault;
  } finally {
    planner?.dispose();
  }
}
