// The plans for a problem: each mode's sizes, at the constants that were found for it.

import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger, refusal } from "../../arithmetic/number-readers.js";
import { type ModeName, modeNames } from "../../bounds/plans/modes.js";
import type { PlanOptions } from "../../bounds/plans/options.js";
import { checkPlanOptions, type Plan, type PlanResult, planEach } from "../../bounds/plans/plan.js";
import { InputError } from "../../core/input-error.js";
import { readOptions } from "../../core/options.js";
import { optionName } from "../../core/phrase.js";
import { weakestStanding } from "../../core/standing.js";
import type { Domain } from "../../problems/domain.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { type Examination, examine, neededBy } from "./examine.js";
import { hasFailed } from "./hypothesis.js";
import { type ProblemPlanOptions, problemPlanOptions } from "./options.js";
import { theorems } from "./theorems.js";

const MOST_SMOOTHNESS = 10_000;

export interface ProblemPlan extends PlanResult, Examination {
  /** Whether some plan has no hypothesis that fails. If not, `met` is false too. */
  readonly applies: boolean;
}

/** By default, the least at which every mode has something to say. */
export function readSmoothness(given: RealInput | undefined, dimension: number): number {
  return readInteger(optionName("smoothness"), given ?? (dimension === 3 ? 3 : 2), 2, MOST_SMOOTHNESS);
}

function requireOwnDimension(given: RealInput | undefined, { dimension }: Domain): void {
  if (given === undefined || readInteger(optionName("dim"), given, 1, Number.MAX_SAFE_INTEGER) === dimension) return;
  throw refusal(optionName("dim"), `be ${dimension}, the problem's dimension, or be left out`, given);
}

const hasFailure = (mode: ModeName, { hypotheses }: Examination) => neededBy(mode, hypotheses).some(hasFailed);

/** A plan's standing is no better than that of the constants from which it follows. */
function withCaveats(mode: ModeName, plan: Plan, examination: Examination): Plan {
  const estimated = neededBy(mode, examination.constants).filter(({ standing }) => standing === "estimated");
  const notes = estimated.map(({ symbol }) => `The sizes follow from ${symbol}, which is not rigorous.`);
  if (hasFailure(mode, examination)) notes.unshift("It guarantees nothing here, since a hypothesis fails.");
  return {
    ...plan,
    notes: [...notes, ...plan.notes],
    standing: estimated.length > 0 ? weakestStanding(plan.standing, "estimated") : plan.standing,
  };
}

function withConstants(mode: ModeName, options: PlanOptions, { constants }: Examination): PlanOptions {
  const own = neededBy(mode, constants);
  // A mode that says nothing of this problem has no constants. It still checks the ranges of the given ones, which
  // depend on the others, so it borrows those of sharp.
  const mustBorrow = own.length < theorems[mode].constants.length;
  const taken = mustBorrow ? neededBy("sharp", constants) : own;
  return { ...options, ...Object.fromEntries(taken.map(({ option, value }) => [option, value])) };
}

/** Why each of `modes` that says nothing of the domain is left out. If they were asked for by name, it is an error. */
function omittedOn(domain: Domain, modes: readonly ModeName[], wereNamed: boolean): PlanResult["omitted"] {
  const omitted: Partial<Record<ModeName, string>> = {};
  for (const mode of modes) {
    const reason = theorems[mode].whyNotOn?.(domain);
    if (reason === undefined) continue;
    if (wereNamed) throw new InputError(`mode ${mode} does not apply: ${reason}.`);
    omitted[mode] = reason;
  }
  return omitted;
}

export function plansFor(stated: Problem | ProblemSource, given: ProblemPlanOptions): ProblemPlan {
  const problem = problemFrom(stated);
  const { domain } = problem;
  const values = readOptions(problemPlanOptions, given);
  requireOwnDimension(values.dim, domain);
  const smoothness = readSmoothness(values.smoothness, domain.dimension);
  const options = checkPlanOptions({ ...values, dim: domain.dimension, smoothness });
  const examination = examine(problem, { ...options, smoothness });
  if (examination.constants.length === 0) {
    return { norm: options.norm, ...examination, plans: {}, omitted: {}, met: false, applies: false };
  }

  const wanted = options.mode ?? modeNames;
  const omittedHere = omittedOn(domain, wanted, options.mode !== undefined);
  const modes = wanted.filter((mode) => !omittedHere[mode]);
  const result = planEach(options, (mode) => withConstants(mode, options, examination), modes);
  const plans: Partial<Record<ModeName, Plan>> = {};
  for (const mode of modes) {
    const plan = result.plans[mode];
    if (plan) plans[mode] = withCaveats(mode, plan, examination);
  }
  const applies = modes.some((mode) => !result.omitted[mode] && !hasFailure(mode, examination));
  return {
    ...result,
    ...examination,
    plans,
    omitted: { ...result.omitted, ...omittedHere },
    applies,
    met: result.met && applies,
  };
}

/** Which hypotheses of Theorem 1 a problem meets, and the plans for its constants: see docs/reference/plan.md. */
export async function planProblem(problem: Problem | ProblemSource, options: ProblemPlanOptions): Promise<ProblemPlan> {
  return plansFor(problem, options);
}
