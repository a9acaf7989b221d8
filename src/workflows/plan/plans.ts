import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { readInteger, refusal } from "../../arithmetic/number-readers.js";
import { type ModeName, modeNames, readModes, readNorm } from "../../bounds/plans/modes.js";
import type { PlanOptions } from "../../bounds/plans/options.js";
import { checkPlanOptions, type Plan, planEach } from "../../bounds/plans/plan.js";
import { InputError } from "../../core/input-error.js";
import { weakestStanding } from "../../core/standing.js";
import type { Problem, ProblemSource } from "../../problems/problem.js";
import { problemFrom } from "../../problems/read.js";
import { isUnitCube } from "./conditions.js";
import { type Examination, examine } from "./examine.js";
import type { ProblemPlan, ProblemPlanOptions } from "./plan-problem.js";

const MOST_SMOOTHNESS = 10_000;

/** By default, the least at which every mode has something to say. */
export const readSmoothness = (given: RealInput | undefined, dimension: number) =>
  readInteger("--smoothness", given ?? (dimension === 3 ? 3 : 2), 2, MOST_SMOOTHNESS);

const needs = (mode: ModeName) => (entry: { modes: readonly ModeName[] }) => entry.modes.includes(mode);

const failuresOf = (mode: ModeName, { hypotheses }: Examination) =>
  hypotheses.filter(needs(mode)).filter(({ status }) => status === "fails");

/** A plan is no firmer than what was found of the problem. */
function qualified(mode: ModeName, sizes: Plan, examination: Examination): Plan {
  const estimated = examination.constants.filter(needs(mode)).filter(({ standing }) => standing === "estimated");
  const notes = [
    ...(failuresOf(mode, examination).length > 0 ? ["It guarantees nothing here, since a hypothesis fails."] : []),
    ...estimated.map(({ symbol }) => `The sizes follow from ${symbol}, which is not rigorous.`),
    ...sizes.notes,
  ];
  return { ...sizes, notes, standing: weakestStanding(sizes.standing, ...estimated.map(() => "estimated" as const)) };
}

function optionsFor(mode: ModeName, options: PlanOptions, { constants }: Examination): PlanOptions {
  const own = constants.filter(needs(mode));
  // A mode that is idle still checks the values that were given, and needs the others for that.
  const isIdle = own.length === 0 && mode !== "printed";
  const taken = isIdle ? constants.filter(needs("sharp")) : own;
  return { ...options, ...Object.fromEntries(taken.map(({ option, value }) => [option, value])) };
}

export function plansFor(stated: Problem | ProblemSource, given: ProblemPlanOptions): ProblemPlan {
  const problem = problemFrom(stated);
  const dim = problem.domain.dimension;
  if (given.dim !== undefined && readInteger("--dim", given.dim, 1, Number.MAX_SAFE_INTEGER) !== dim) {
    throw refusal("--dim", `be ${dim}, the problem's dimension, or be left out`, given.dim);
  }
  const smoothness = readSmoothness(given.smoothness, dim);
  const options = { ...given, dim, smoothness };
  checkPlanOptions(options);
  const asked = readModes(options);
  const examination = examine(problem, smoothness, options);
  const common = { norm: readNorm(options), ...examination };
  if (examination.constants.length === 0) return { ...common, plans: {}, omitted: {}, met: false, applies: false };

  const offCube = isUnitCube(problem.domain) ? undefined : "it needs the unit cube as its domain";
  if (offCube && asked?.includes("runnable")) throw new InputError(`mode runnable does not apply: ${offCube}.`);
  const modes = (asked ?? modeNames).filter((mode) => !(offCube && mode === "runnable"));
  const result = planEach(options, (mode) => optionsFor(mode, options, examination), modes);
  const plans = modeNames.flatMap((mode) => {
    const sizes = result.plans[mode];
    return sizes ? [[mode, qualified(mode, sizes, examination)]] : [];
  });
  const applies = modes.some((mode) => !result.omitted[mode] && failuresOf(mode, examination).length === 0);
  const omitted = { ...result.omitted, ...(offCube && !asked && { runnable: offCube }) };
  return { ...result, ...common, plans: Object.fromEntries(plans), omitted, applies, met: result.met && applies };
}
