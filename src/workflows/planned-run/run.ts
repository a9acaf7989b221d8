import { boundQuantities } from "../../bounds/engine/evaluate.js";
import { givenTo } from "../../bounds/plans/options.js";
import { type Plan, plan } from "../../bounds/plans/plan.js";
import { runnableTheorem } from "../../bounds/runnable/theorem.js";
import { dictionaryNetwork, legendreDictionary } from "../../constructions/legendre-dictionary.js";
import { l1Norm } from "../../core/arrays.js";
import { requireKnownOptions } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { version } from "../../core/version.js";
import { type BatchEvaluator, solutionErrors } from "../../problems/errors.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { sectionOf } from "../../training/diagnostics/section.js";
import { readOptions } from "../../training/run/options.js";
import type { Settings } from "../../training/run/settings.js";
import {
  dictionaryHypothesis,
  type Hypothesis,
  problemHypotheses,
  requireNeumannOnCube,
} from "../plan/runnable-hypotheses.js";
import { descend } from "./descent.js";
import { type DictionaryEvaluator, openDictionary } from "./dictionary-features.js";
import { assumptionOptions, type RunnableOptions, type RunnableResult } from "./train-runnable.js";

const OPTIONS = [...assumptionOptions, "seed", "threads", "onChecked", "onProgress"];
const SIZES = [
  "d",
  "p",
  "r",
  "m",
  "W",
  "L",
  "Ns",
  "T",
  "lambda",
  "zeta",
  "eps",
  "B0",
  "delta",
  "s",
  "tau",
  "J",
  "q",
] as const;
type Sizes = Record<(typeof SIZES)[number], number>;

/** About a day's work, and about what one JSON file can hold. */
const MOST_OPERATIONS = 1e15;
const MOST_NEURONS = 2e6;

const exactArithmetic: Hypothesis = {
  name: "arithmetic",
  statement: "arithmetic is exact, and the samples are independent",
  status: "assumed",
  detail: "the run uses float64 and a seeded generator",
};

function requireAffordable({ m, W, Ns, T, operations }: Plan): void {
  if (Number(operations.value) <= MOST_OPERATIONS && Number(m.value) * Number(W.value) <= MOST_NEURONS) return;
  const [size, width, samples, steps] = [m, W, Ns, T].map(({ value }) => value);
  throw new InputError(
    `--plan runnable asks for ${size} sub-networks of width ${width}, ${samples} samples and ${steps} steps, past the limit of 1e15 operations and 2e6 neurons. Raise --eps, or --smoothness if the solution allows it.`,
  );
}

function settingsOf({ d, m, W, L, Ns, T, lambda, zeta }: Sizes, seed: number): Settings {
  return {
    ...{ loss: "ritz", optimizer: "pgd", subnetworks: m, width: W, depth: L, activation: "tanh" },
    layers: d === 1 ? `${W}:tanh` : `${W}:tanh,${d}:linear,${2 ** (d + 1)}:tanh`,
    ...{ samples: Ns, fresh: false, steps: T, schedule: "constant", seed, backend: "wasm", rescale: false },
    ...{ stepSize: lambda, eta: 0, zeta },
  };
}

function combination(dictionary: DictionaryEvaluator, coefficients: Float64Array): BatchEvaluator {
  const combined = (features: Float64Array) => {
    const sum = new Float64Array(features.length / coefficients.length);
    for (const [k, coefficient] of coefficients.entries()) {
      for (let at = 0; at < sum.length; at++) sum[at] += coefficient * features[k * sum.length + at];
    }
    return sum;
  };
  return (points) => {
    const { value, gradient } = dictionary.features(points, 1);
    return { value: combined(value), gradient: combined(gradient) };
  };
}

function planned(problem: Problem, options: RunnableOptions) {
  requireKnownOptions(options, OPTIONS);
  if (options.smoothness === undefined || options.eps === undefined) {
    throw new InputError("--plan runnable needs --smoothness and --eps, as in --smoothness 3 --eps 0.01.");
  }
  const assumptions = Object.fromEntries(assumptionOptions.map((name) => [name, options[name]]));
  const asked = { ...assumptions, dim: problem.domain.dimension, smoothness: options.smoothness, mode: "runnable" };
  const prescribed = plan(asked).plans.runnable as Plan;
  requireAffordable(prescribed);
  const given = givenTo(runnableTheorem, asked);
  const values = boundQuantities(runnableTheorem, given, { outputs: SIZES, digits: 20 });
  const sizes = Object.fromEntries(SIZES.map((name) => [name, Number(values[name].value)])) as Sizes;
  const lost = SIZES.find((name) => !(sizes[name] > 1e-140 && sizes[name] < 1e140));
  if (lost)
    throw new InputError(
      `--plan runnable works in float64 and needs ${lost} between 1e-140 and 1e140, got ${values[lost].value}; rescale the problem.`,
    );
  return { prescribed, given, sizes };
}

export async function run(source: Problem | ProblemSource, options: RunnableOptions): Promise<RunnableResult> {
  const problem = problemFrom(source);
  requireNeumannOnCube(problem);
  const { prescribed, given, sizes } = planned(problem, options);
  const { seed = 1, threads } = readOptions({ seed: options.seed, threads: options.threads });
  const [weights, settings] = [legendreDictionary(sizes), settingsOf(sizes, seed)];
  const dictionary = await openDictionary(weights, threads);
  try {
    const hypotheses = [
      ...problemHypotheses(problem, given, sizes.r),
      dictionaryHypothesis(dictionary, sizes),
      exactArithmetic,
    ];
    options.onChecked?.(hypotheses);
    const { coefficients, loss, progress, history } = await descend(problem, dictionary, settings, {
      threads,
      onProgress: options.onProgress,
    });
    const evaluate = combination(dictionary, coefficients);
    const errors = problem.exact && solutionErrors(problem, evaluate);
    const completed = progress.step === settings.steps;
    const applies = completed && hypotheses.every(({ status }) => status !== "fails");
    const missed = errors !== undefined && errors.h1 ** 2 > sizes.eps;
    return {
      ...{ loss, steps: progress.step, stopReason: completed ? "completed" : "diverged", errors },
      guarantee:
        applies && !missed
          ? { eps: prescribed.eps, h1Error: prescribed.h1Error, fail: prescribed.fail, standing: prescribed.standing }
          : null,
      hypotheses,
      plan: prescribed,
      projections: { inner: { ...progress.inner, norm: 0 }, outer: { ...progress.outer, norm: l1Norm(coefficients) } },
      ...{ halvings: progress.halvings, warnings: [], settings, problem: problem.source, version },
      network: dictionaryNetwork(weights, coefficients),
      history,
      section: sectionOf(problem, (points) => evaluate(points).value),
    };
  } finally {
    dictionary.dispose();
  }
}
