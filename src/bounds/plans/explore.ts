// `plan` with more than the sizes: a changed step, the rates, or the sensitivity.
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { type OptionsOf, type OptionTable, optionsIn, readOptions } from "../../core/options.js";
import { planAnalysisOptions } from "../analysis/options.js";
import { type Rates, ratesOf } from "../analysis/rates/rates.js";
import { type Sensitivity, sensitivityOf } from "../analysis/sensitivity.js";
import type { Norm } from "../drm/chain/variant.js";
import type { Theorem } from "../theorems/theorem.js";
import { type Change, changesIn, isStepOf, unlessRefused, withReplacedSteps } from "../theorems/what-if.js";
import { type ModeName, modeNames, planModes } from "./modes.js";
import { givenTo, planOptions } from "./options.js";
import { checkPlanOptions, type Plan, type PlanResult, planEach } from "./plan.js";

const exploreOptions = { ...planOptions, ...planAnalysisOptions } satisfies OptionTable;

export type ExplorePlanOptions = OptionsOf<typeof exploreOptions>;

export interface ExploredPlan extends Plan {
  /** With `set`: what was replaced, and the sizes without that. */
  readonly changes?: readonly Change[];
  readonly before?: Readonly<Record<string, Quantity>>;
  readonly rates?: Rates;
  readonly sensitivity?: Sensitivity;
}

export interface ExploredPlans extends PlanResult {
  readonly plans: Readonly<Partial<Record<ModeName, ExploredPlan>>>;
}

const MAIN_SIZES = ["m", "T", "Ns"];
const SIZES = [...MAIN_SIZES, "W", "L", "B", "eta", "zeta", "lambda", "operations"];

function theoremOfMode(mode: ModeName, norm: Norm): Theorem {
  return { bound: planModes[mode].bounds[norm], sizes: [], claims: {} };
}

/** Without a list of modes, those are left out that lack a step which is set, unless all do. */
function modesLacking(names: readonly string[], norm: Norm): Partial<Record<ModeName, string>> {
  const lacking = modeNames.flatMap((mode) => {
    const missing = names.find((name) => !isStepOf(planModes[mode].bounds[norm], name));
    return missing === undefined ? [] : [[mode, `it has no step ${missing}`]];
  });
  return Object.fromEntries(lacking);
}

/** `plan` with some steps replaced and the sizes before that, with the rate of each size, or with their sensitivity. */
export function explorePlan(given: ExplorePlanOptions): ExploredPlans {
  const { set, rates, sensitivity } = readOptions(exploreOptions, given);
  const options = checkPlanOptions(optionsIn(planOptions, given));
  const { norm, digits } = options;
  const lacking = set && options.mode === undefined ? modesLacking(Object.keys(set), norm) : {};
  const capable = (options.mode ?? modeNames).filter((mode) => !lacking[mode]);
  // If no mode has the step, the one with the most steps words the refusal.
  const modes: readonly ModeName[] = capable.length > 0 ? capable : ["sharp"];
  const theorems = new Map(modes.map((mode) => [mode, withReplacedSteps(theoremOfMode(mode, norm), set)]));
  const theoremFor = (mode: ModeName) => theorems.get(mode) as Theorem;

  const result = planEach(
    options,
    () => options,
    modes,
    (mode) => theoremFor(mode).bound,
  );
  const planUnchanged = () => planEach({ ...options, mode: undefined }, () => ({ ...options, explain: false }), modes);
  const unchanged = set && unlessRefused(planUnchanged)?.plans;
  const explored = (mode: ModeName, plan: Plan): ExploredPlan => {
    const { bound } = theoremFor(mode);
    const inputs = givenTo(bound, { ...options, smoothness: plan.smoothness, eps: options.eps ?? plan.eps.value });
    const sizes = SIZES.filter((name) => name in plan);
    const before = Object.entries(unchanged?.[mode] ?? {}).filter(([name]) => name === "eps" || sizes.includes(name));
    return {
      ...plan,
      ...(set && {
        summary: `your change to mode ${mode}, which is not checked`,
        changes: changesIn(theoremFor(mode)),
      }),
      ...(before.length > 0 && { before: Object.fromEntries(before) }),
      ...(rates && { rates: ratesOf(bound, inputs, sizes, digits) }),
      ...(sensitivity && { sensitivity: sensitivityOf(bound, inputs, MAIN_SIZES) }),
    };
  };
  const plans = Object.entries(result.plans).map(([mode, plan]) => [mode, explored(mode as ModeName, plan)]);
  return { ...result, plans: Object.fromEntries(plans), omitted: { ...result.omitted, ...lacking } };
}
