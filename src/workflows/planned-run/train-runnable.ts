// A run whose every size comes from the theorem of docs/derivations/runnable.md, with the guarantee that the theorem then gives.

import { seedOption, threadsOption } from "../../arithmetic/common-options.js";
import { planOptions } from "../../bounds/plans/options.js";
import type { Plan } from "../../bounds/plans/plan.js";
import { dictionaryNetwork, legendreDictionary } from "../../constructions/legendre-dictionary.js";
import { InputError } from "../../core/input-error.js";
import { callback, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import { version } from "../../core/version.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { sectionOf } from "../../training/diagnostics/section.js";
import type { TrainResult, TrainSummary } from "../../training/run/train.js";
import { differenceFromUnitCube, isNeumann, otherKindOf } from "../plan/conditions.js";
import { type Hypothesis, hasFailed } from "../plan/hypothesis.js";
import { controlOptions, RunControl } from "./checkpoint.js";
import { descend, descentSummary } from "./descent.js";
import { linearCombination, openDictionary } from "./dictionary-features.js";
import { exceeds, type FinalError, finalErrors } from "./final-error.js";
import { dictionaryHypothesis, exactArithmetic, problemHypotheses } from "./run-hypotheses.js";
import { asSettings, prescribe } from "./sizes.js";

/** The options that `plan` shares. The dimension is the problem's. */
export const theoremOptions = {
  smoothness: { ...planOptions.smoothness, help: "order up to which the solution's derivatives are bounded" },
  eps: { ...planOptions.eps, help: "bound on the squared H^1 error", required: true },
  normBound: { ...planOptions.normBound, help: "bound on those derivatives" },
  dataBound: { ...planOptions.dataBound, help: "upper bound on w" },
  coercivity: planOptions.coercivity,
  failure: planOptions.failure,
} satisfies OptionTable;

export const runnableOptions = {
  ...theoremOptions,
  seed: seedOption,
  threads: threadsOption,
  /** Called before the first sample is drawn. */
  onChecked: { read: callback<(hypotheses: readonly Hypothesis[]) => void>() },
  ...controlOptions,
} satisfies OptionTable;

export type RunnableOptions = OptionsOf<typeof runnableOptions>;

export interface RunnableSummary extends TrainSummary {
  /**
   * Given the hypotheses that stay assumed, the squared H^1 error is at most eps except with probability `fail`.
   * Null if a hypothesis fails, or if the error is found to be above eps.
   */
  guarantee: Pick<Plan, "eps" | "h1Error" | "fail" | "standing"> | null;
  squaredError?: FinalError;
  hypotheses: readonly Hypothesis[];
  plan: Plan;
}

export type RunnableResult = RunnableSummary & TrainResult;

/** Without these there is no dictionary, and so nothing to run. */
function requireNeumannOnCube(problem: Problem): void {
  const refusal = (need: string, got: string) => new InputError(`the runnable plan needs ${need}, got ${got}.`);
  if (!isNeumann(problem)) throw refusal("Neumann data", otherKindOf(problem));
  const { domain } = problem;
  const difference = differenceFromUnitCube(domain);
  if (difference) throw refusal("the unit cube as its domain", difference);
  if (domain.dimension > 3) throw refusal("d <= 3", `a domain with d = ${domain.dimension}`);
}

const guaranteeOf = ({ eps, h1Error, fail, standing }: Plan) => ({ eps, h1Error, fail, standing });

/** Projected gradient descent with the sizes of `plan`'s mode runnable: see docs/reference/runnable.md. */
export async function trainRunnable(
  stated: Problem | ProblemSource,
  options: RunnableOptions,
): Promise<RunnableResult> {
  const problem = problemFrom(stated);
  requireNeumannOnCube(problem);
  const { seed, threads, onChecked, onProgress, onCheckpoint, resume, signal, ...assumptions } = readOptions(
    runnableOptions,
    options,
  );
  const { plan, sizes } = prescribe({ ...assumptions, dim: problem.domain.dimension });
  const asTyped = Object.fromEntries(Object.entries(assumptions).map(([name, value]) => [name, String(value)]));
  const control = new RunControl(
    problem,
    { plan: "runnable", ...asTyped, seed },
    { onProgress, onCheckpoint, resume, signal },
  );
  const weights = legendreDictionary(sizes);
  const dictionary = await openDictionary(weights, threads);
  try {
    const hypotheses = [
      ...problemHypotheses(problem, assumptions),
      dictionaryHypothesis(dictionary, sizes),
      exactArithmetic,
    ];
    onChecked?.(hypotheses);
    const settings = asSettings(sizes, seed);
    const descended = await descend(problem, dictionary, { ...settings, zeta: sizes.zeta, threads }, control);
    const { completed, coefficients, history } = descended;
    const { eps } = sizes;
    const network = dictionaryNetwork(weights, coefficients);
    const evaluate = linearCombination(dictionary, coefficients);
    const summary = descentSummary(descended);
    const measured = finalErrors({ problem, network, evaluate, stopReason: summary.stopReason }, eps);
    const { errors, squaredError } = measured;
    const missesEps = exceeds(squaredError, eps) || (errors?.standing === "estimated" && errors.h1 ** 2 > eps);
    const isGuaranteed = completed && !hypotheses.some(hasFailed) && !missesEps;
    return {
      ...summary,
      ...measured,
      guarantee: isGuaranteed ? guaranteeOf(plan) : null,
      hypotheses,
      plan,
      warnings: [],
      settings,
      problem: problem.source,
      version,
      network,
      history,
      section: sectionOf(problem, (points) => evaluate(points).value),
    };
  } finally {
    dictionary.dispose();
  }
}
