// Every plan for a problem: the one for the paper's random start, and those that follow from the problem's constants.
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { modeNames } from "../../bounds/plans/modes.js";
import { budgetOptions } from "../../bounds/plans/options.js";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { optionsIn, readOptions } from "../../core/options.js";
import { optionName, phrase, spell } from "../../core/phrase.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import type { PredictedCurves } from "../random-start/curves.js";
import type { RandomStartPlan } from "../random-start/describe.js";
import { RANDOM_START, startOptions } from "../random-start/options.js";
import { planRandomStart, planRandomStartOptions, type RandomStartResult } from "../random-start/plan.js";
import { readRange } from "../tables/range.js";
import { type AllPlanOptions, allPlanOptions, problemPlanOptions } from "./options.js";
import { type ProblemPlan, plansFor } from "./plans.js";

/** The fields of `ProblemPlan` are present unless only random-start was asked for. */
export interface AllPlans extends Partial<Omit<ProblemPlan, "plans" | "omitted">> {
  readonly plans: ProblemPlan["plans"] & { readonly [RANDOM_START]?: RandomStartPlan };
  readonly omitted: ProblemPlan["omitted"] & { readonly [RANDOM_START]?: string };
  /** Whether some mode gives a guarantee. If random-start was named, it must give one for every eps. */
  readonly met: boolean;
  /** With several eps, these stand in the place of `plans`. */
  readonly byEps?: readonly RandomStartResult[];
  readonly curves?: PredictedCurves;
}

const MOST_EPS_VALUES = 50;
/** In more dimensions a plan is slow to find, and seldom exists. */
const MOST_DIMENSIONS_UNASKED = 5;
/** What random-start takes beside its own options, and what only affects how a plan is shown. */
const SHARED_OPTIONS = ["eps", "mode", "failure", "eta", "curves", "digits", "explain", "spelling"];

function namedModes({ mode = "all" }: AllPlanOptions): string[] | undefined {
  const words = String(mode).split(",");
  const chosen = words.map((word) => choose(optionName("mode"), word, [RANDOM_START, ...modeNames, "all"]));
  return chosen.includes("all") ? undefined : chosen;
}

const isList = (eps: AllPlanOptions["eps"]) => Array.isArray(eps) || /,|\.\./.test(String(eps));

function refuseAnyOf(names: readonly string[], given: AllPlanOptions, reason: string): void {
  const stray = Object.entries(given).find(([name, value]) => value !== undefined && names.includes(name));
  if (stray) throw new InputError(phrase`${optionName(stray[0])} ${reason}.`);
}

function requireOwnOptions(given: AllPlanOptions): void {
  const foreign = Object.keys(problemPlanOptions).filter((name) => !SHARED_OPTIONS.includes(name));
  refuseAnyOf(foreign, given, `is not used by mode ${RANDOM_START}`);
}

const planFor = (problem: Problem, given: AllPlanOptions, eps: RealInput) =>
  planRandomStart(problem, optionsIn(planRandomStartOptions, { ...given, eps }));

async function tableOfPlans(problem: Problem, given: AllPlanOptions): Promise<AllPlans> {
  requireOwnOptions(given);
  const values = readRange(optionName("eps"), given.eps ?? []);
  if (values.length > MOST_EPS_VALUES) {
    throw new InputError(
      phrase`${optionName("eps")} may list ${MOST_EPS_VALUES} values at most, got ${values.length}.`,
    );
  }
  for (const eps of values) planRandomStartOptions.eps.read(optionName("eps"), eps);
  const byEps = [];
  for (const eps of values) byEps.push(await planFor(problem, given, eps));
  return { plans: {}, omitted: {}, byEps, met: byEps.every(({ plan }) => plan) };
}

/** When no mode is named, what random-start cannot do is no error, and nothing slow is tried. */
async function unlessUnsuited(
  problem: Problem,
  given: AllPlanOptions,
): Promise<RandomStartResult | { plan?: undefined; reason: string }> {
  if (Object.values(budgetOptions).some((name) => given[name] !== undefined))
    return { reason: "it takes eps, and no budgets" };
  const usesItsOptions = [...Object.keys(startOptions), "curves"].some(
    (name) => given[name as keyof AllPlanOptions] !== undefined,
  );
  if (usesItsOptions) return planFor(problem, given, given.eps as RealInput);
  if (problem.domain.dimension > MOST_DIMENSIONS_UNASKED) {
    const reason = phrase`in more than ${MOST_DIMENSIONS_UNASKED} dimensions it is slow, so ask for it with ${optionName("mode", RANDOM_START)}`;
    return { reason: spell(reason, given.spelling) };
  }
  try {
    return await planFor(problem, given, given.eps as RealInput);
  } catch (fault) {
    if (fault instanceof InputError) return { reason: fault.message.slice(0, -1) };
    throw fault;
  }
}

/** `planRandomStart` and `planProblem` together, as the command `plan` gives them: see docs/reference/plan.md. */
export async function planAllModes(stated: Problem | ProblemSource, given: AllPlanOptions): Promise<AllPlans> {
  const problem = problemFrom(stated);
  readOptions(allPlanOptions, given);
  const named = namedModes(given);
  const otherModes = named?.filter((mode) => mode !== RANDOM_START);
  if (isList(given.eps) && !otherModes?.length) return tableOfPlans(problem, given);

  const eps = given.eps as RealInput;
  const otherPlans = () => plansFor(problem, optionsIn(problemPlanOptions, { ...given, eps, mode: otherModes }));
  if (named && !named.includes(RANDOM_START)) {
    refuseAnyOf([...Object.keys(startOptions), "curves"], given, `is only for mode ${RANDOM_START}`);
    return otherPlans();
  }

  const others = otherModes?.length === 0 ? undefined : otherPlans();
  if (!others) requireOwnOptions(given);
  const result = await (named ? planFor(problem, given, eps) : unlessUnsuited(problem, given));
  if (!result.plan) {
    const omitted = { [RANDOM_START]: result.reason, ...others?.omitted };
    return { ...others, plans: { ...others?.plans }, omitted, met: !named && others?.met === true };
  }
  const plans = { [RANDOM_START]: result.plan, ...others?.plans };
  return { ...others, plans, omitted: { ...others?.omitted }, met: true, curves: result.curves };
}
