// A run whose every size comes from the theorem of docs/runnable.md, with the guarantee that the theorem then gives.

import { seedOption, threadsOption } from "../../arithmetic/common-options.js";
import { planOptions } from "../../bounds/plans/options.js";
import type { Plan } from "../../bounds/plans/plan.js";
import { dictionaryNetwork, legendreDictionary } from "../../constructions/legendre-dictionary.js";
import { l1Norm } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { callback, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import { version } from "../../core/version.js";
import { solutionErrors } from "../../problems/errors.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { sectionOf } from "../../training/diagnostics/section.js";
import type { TrainResult, TrainSummary } from "../../training/run/train.js";
import { differenceFromUnitCube, isNeumann, otherKindOf } from "../plan/conditions.js";
import { type Hypothesis, hasFailed } from "../plan/hypothesis.js";
import { descend, type OnProgress } from "./descent.js";
import { linearCombination, openDictionary } from "./dictionary-features.js";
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
  onProgress: { read: callback<OnProgress>() },
} satisfies OptionTable;

export type RunnableOptions = OptionsOf<typeof runnableOptions>;

export interface RunnableSummary extends TrainSummary {
  /**
   * Given the hypotheses that stay assumed, the squared H^1 error is at most eps except with probability `fail`.
   * Null if a hypothesis fails, or if the error is measured to be above eps.
   */
  guarantee: Pick<Plan, "eps" | "h1Error" | "fail" | "standing"> | null;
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

/** Projected gradient descent with the sizes of `plan`'s mode runnable: see docs/runnable.md. */
export async function trainRunnable(
  stated: Problem | ProblemSource,
  options: RunnableOptions,
): Promise<RunnableResult> {
  const problem = problemFrom(stated);
  requireNeumannOnCube(problem);
  const { seed, threads, onChecked, onProgress, ...assumptions } = readOptions(runnableOptions, options);
  const { plan, sizes } = prescribe({ ...assumptions, dim: problem.domain.dimension });
  const weights = legendreDictionary(sizes);
  const dictionary = await openDictionary(weights, threads);
  try {
    const hypotheses = [
      ...problemHypotheses(problem, assumptions),
      dictionaryHypothesis(dictionary, sizes),
      exactArithmetic,
    ];
    onChecked?.(hypotheses);
    const { completed, coefficients, loss, progress, history } = await descend(problem, dictionary, {
      samples: sizes.Ns,
      steps: sizes.T,
      stepSize: sizes.lambda,
      zeta: sizes.zeta,
      seed,
      threads,
      onProgress,
    });
    const evaluate = linearCombination(dictionary, coefficients);
    const errors = problem.exact && solutionErrors(problem, evaluate);
    const missesEps = errors !== undefined && errors.h1 ** 2 > sizes.eps;
    const isGuaranteed = completed && !hypotheses.some(hasFailed) && !missesEps;
    return {
      loss,
      steps: progress.step,
      stopReason: completed ? "completed" : "diverged",
      errors,
      guarantee: isGuaranteed ? guaranteeOf(plan) : null,
      hypotheses,
      plan,
      projections: { inner: { ...progress.inner, norm: 0 }, outer: { ...progress.outer, norm: l1Norm(coefficients) } },
      halvings: progress.halvings,
      warnings: [],
      settings: asSettings(sizes, seed),
      problem: problem.source,
      version,
      network: dictionaryNetwork(weights, coefficients),
      history,
      section: sectionOf(problem, (points) => evaluate(points).value),
    };
  } finally {
    dictionary.dispose();
  }
}
