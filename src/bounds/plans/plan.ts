// `plan`: the sizes that each mode prescribes for a target error, or the least error that given budgets guarantee.
import { type RealInput, readScaled } from "../../arithmetic/exact/read-real.js";
import { OverflowError } from "../../arithmetic/faults.js";
import { refusal } from "../../arithmetic/number-readers.js";
import { directedDecimal, type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { InputError } from "../../core/input-error.js";
import { readOptions, type ValuesOf } from "../../core/options.js";
import { joined, optionName, phrase, spell } from "../../core/phrase.js";
import type { Standing } from "../../core/standing.js";
import type { Norm } from "../drm/chain/variant.js";
import type { Bound } from "../engine/definition.js";
import { boundReals, computeBound, type DerivationStep, type InputValue } from "../engine/evaluate.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { ANY_EPS, type Budgets, budgetsOf, readBudget, type Shortfall } from "./inversion.js";
import { type ModeName, modeNames, planModes } from "./modes.js";
import {
  type BudgetedSize,
  budgetOptions,
  givenTo,
  inputOptions,
  type PlanOptions,
  placeOfInput,
  planOptions,
} from "./options.js";
import { cheaperLowerOrder, type LowerOrder, leastEpsOverOrders, orderOf } from "./orders.js";
import { verdictOn } from "./verdict.js";

type Size = "m" | "W" | "L" | "eta" | "zeta" | "T" | "lambda" | "Ns";
type Summary = "eps" | "h1Error" | "fail" | "operations" | "years" | "trivial";
type Detail = "B" | "p" | "C1" | "C2" | "C3" | "N" | "mbar" | "R" | "Q" | "delta" | "p0" | "tau" | "xi";
/** Only in mode printed, whose bound on the squared H^1 error is not eps itself. */
type PrintedError = "squaredError";

export type PlanQuantity = Size | Summary | Detail | PrintedError;

/** The promise of a plan, as decimals that are rounded up and so are still bounds. */
export type RoundedUp = Readonly<Record<"eps" | "squaredError" | "fail", string>>;

/** So that an eps is shown as it was typed, even beside sizes of three digits. */
const LEAST_EPS_DIGITS = 6;

/** The values are rounded one by one, for display; the guarantee is about the exact ones. */
export interface Plan
  extends Readonly<Record<Size | Summary, Quantity> & Partial<Record<Detail | PrintedError, Quantity>>> {
  /** The entry of `ritzbound bound` behind the plan. */
  readonly id: string;
  readonly summary: string;
  readonly standing: Standing;
  /** The Sobolev order that the plan uses. With budgets, it is the best of the given order and the lower ones that were tried. */
  readonly smoothness: number;
  /** With eps: a lower order at which the same theorem needs less. */
  readonly lowerOrder?: LowerOrder;
  readonly roundedUp: RoundedUp;
  /** Whether it could ever be run, in one sentence. */
  readonly verdict: string;
  /** The largest factor of m = mbar R Q. */
  readonly dominantFactor?: "mbar" | "R" | "Q";
  /** So large an eps says nothing: the zero function meets it, or the failure probability is 1. */
  readonly vacuous: boolean;
  readonly inputs: readonly InputValue[];
  /** Options that were given, but that this mode does not depend on. */
  readonly unusedFlags: readonly string[];
  readonly notes: readonly string[];
  readonly derivation?: readonly DerivationStep[];
}

export interface PlanResult {
  readonly norm: Norm;
  readonly plans: Readonly<Partial<Record<ModeName, Plan>>>;
  /** Why a mode does not apply. */
  readonly omitted: Readonly<Partial<Record<ModeName, string>>>;
  /** Only with budgets. Each plan is then for the least eps that fits them. */
  readonly budgets?: Readonly<Partial<Record<BudgetedSize, Quantity>>>;
  readonly noGuarantee?: Readonly<Partial<Record<ModeName, Shortfall>>>;
  /** False if the budgets buy no guarantee. A result up to an unknown constant counts only if no other was asked for. */
  readonly met: boolean;
}

type CheckedOptions = ValuesOf<typeof planOptions>;
type ByMode<Value> = Partial<Record<ModeName, Value>>;

/** Why `mode` has nothing to say about this eps, if that is so. */
function whyEpsIsOutOfRange(mode: ModeName, eps: RealInput | undefined): string | undefined {
  const { below, reason } = planModes[mode].bounds.H.inputs.eps;
  if (below === undefined || eps === undefined) return undefined;
  const applies = settle(1, (real) => real.less(real.read(optionName("eps"), eps), real.read("the limit", below)));
  return applies ? undefined : `it needs eps below ${below} (${reason})`;
}

function unusedOptions(bound: Bound, options: PlanOptions): string[] {
  return Object.entries(inputOptions)
    .filter(([input, option]) => options[option] !== undefined && !Object.hasOwn(bound.inputs, input))
    .map(([, option]) => spell(optionName(option), options.spelling));
}

function roundedUpPromise(bound: Bound, given: GivenInputs, digits: number): RoundedUp {
  return settle(digits, (real) => {
    const values = boundReals(bound, real, given);
    const eps = directedDecimal(real, values.eps, "up", Math.max(digits, LEAST_EPS_DIGITS));
    const squaredError = values.squaredError ? directedDecimal(real, values.squaredError, "up") : eps;
    return { eps, squaredError, fail: directedDecimal(real, values.fail, "up") };
  });
}

function planFor(mode: ModeName, bound: Bound, options: PlanOptions, digits: number): Plan {
  const given = givenTo(bound, options);
  const result = computeBound(bound, given, { digits, explain: options.explain, placeOf: placeOfInput });
  const { squaredError, ...values } = result.outputs as Pick<Plan, PlanQuantity>;
  const logarithm = (factor: Detail) => Number(values[factor]?.log10);
  const [dominantFactor] = (["Q", "R", "mbar"] as const).toSorted((a, b) => logarithm(b) - logarithm(a));
  const vacuous = settle(digits, (real) => {
    const { eps, trivial } = boundReals(bound, real, given);
    return !real.less(eps, trivial);
  });
  return {
    ...values,
    ...(squaredError && !vacuous && { squaredError }),
    ...(values.Q && { dominantFactor }),
    roundedUp: roundedUpPromise(bound, given, digits),
    verdict: verdictOn(values.operations, values.years, result.standing),
    vacuous,
    id: result.id,
    summary: planModes[mode].summary,
    standing: result.standing,
    smoothness: orderOf(options),
    inputs: result.inputs,
    notes: result.notes,
    unusedFlags: unusedOptions(bound, options),
    ...(result.derivation && { derivation: result.derivation }),
  };
}

function planWithAdvice(mode: ModeName, bound: Bound, options: PlanOptions, digits: number): Plan {
  const plan = planFor(mode, bound, options, digits);
  const lowerOrder = cheaperLowerOrder(mode, bound, options, plan.operations, digits);
  return lowerOrder ? { ...plan, lowerOrder } : plan;
}

/** Makes the checks that need no mode, and fills in the defaults that need none. */
export function checkPlanOptions(given: PlanOptions): CheckedOptions {
  const options = readOptions(planOptions, given);
  const { eps } = options;
  const hasBudgets = budgetsOf(options).length > 0;
  if ((eps !== undefined) === hasBudgets) {
    const budgetNames = Object.values(budgetOptions).map((option) => optionName(option));
    const expected = phrase`${optionName("eps")}, or else budgets (${joined(budgetNames, ", ")})`;
    throw new InputError(phrase`expected ${expected}, got ${hasBudgets ? "both" : "neither"}.`);
  }
  if (eps !== undefined && readScaled(optionName("eps"), eps).ratio.sign() <= 0) {
    throw refusal(optionName("eps"), "be positive", eps);
  }
  return options;
}

/** Checks the ranges of a bound's inputs other than eps, and computes none of its outputs. */
function checkRanges(bound: Bound, options: PlanOptions, digits: number): void {
  const given = { ...givenTo(bound, options), eps: ANY_EPS };
  settle(digits, (real) => boundReals(bound, real, given, { outputs: [], lenient: true, placeOf: placeOfInput }));
}

const OVERFLOW = "its sizes pass 10^(9e15), the largest that can be held";

function tooLarge(mode: ModeName, budgets: Budgets): InputError {
  const remedy = budgets.length > 0 ? "the budgets" : "1/eps";
  return new InputError(
    phrase`mode ${mode}: ${OVERFLOW}; lower ${optionName("dim")}, ${optionName("smoothness")} or ${remedy}.`,
  );
}

/** Why each mode that does not apply is left out. If it was asked for by name, that is an error instead. */
function modesLeftOut(
  options: CheckedOptions,
  optionsFor: (mode: ModeName) => PlanOptions,
  modes: readonly ModeName[],
): ByMode<string> {
  const { norm, digits, spelling } = options;
  const wereNamed = options.mode !== undefined;
  const omitted: ByMode<string> = {};
  for (const mode of modeNames) {
    const { bounds, brokenCondition } = planModes[mode];
    const own = optionsFor(mode);
    const outOfRange = wereNamed ? undefined : whyEpsIsOutOfRange(mode, options.eps);
    if (outOfRange) omitted[mode] = outOfRange;

    // A bad value is refused even if only a mode that does not run would read it.
    const mayNotRun = outOfRange !== undefined || brokenCondition !== undefined || !modes.includes(mode);
    if (mayNotRun) checkRanges(bounds[norm], own, digits);

    if (brokenCondition === undefined || !modes.includes(mode)) continue;
    const broken = settle(digits, (real) => brokenCondition(real, own));
    if (broken === undefined) continue;
    if (wereNamed) throw new InputError(phrase`mode ${mode} does not apply: ${broken}.`);
    omitted[mode] = spell(broken, spelling);
  }
  return omitted;
}

const isExplicit = (bound: Bound) => !Object.values(bound.inputs).some((input) => input.unknownConstant);

/** The plans among `modes`, each with options of its own: a problem's constants differ from mode to mode. */
export function planEach(
  given: PlanOptions,
  optionsFor: (mode: ModeName) => PlanOptions,
  modes: readonly ModeName[],
  boundFor = (mode: ModeName, norm: Norm) => planModes[mode].bounds[norm],
): PlanResult {
  const options = checkPlanOptions(given);
  const { norm, digits } = options;
  const budgets = budgetsOf(options);
  const shownBudgets = settle(digits, (real) =>
    Object.fromEntries(budgets.map(({ size, most }) => [size, quantity(real, readBudget(real, size, most))])),
  );

  const omitted = modesLeftOut(options, optionsFor, modes);
  const plans: ByMode<Plan> = {};
  const noGuarantee: ByMode<Shortfall> = {};
  for (const mode of modes.filter((mode) => !omitted[mode])) {
    const bound = boundFor(mode, norm);
    const own = optionsFor(mode);
    try {
      if (options.eps !== undefined) {
        plans[mode] = planWithAdvice(mode, bound, { ...own, eps: options.eps }, digits);
        continue;
      }
      const best = leastEpsOverOrders(mode, bound, own, budgets, digits);
      if ("short" in best) noGuarantee[mode] = best;
      else plans[mode] = planFor(mode, bound, { ...own, ...best }, digits);
    } catch (error) {
      if (!(error instanceof OverflowError)) throw error;
      omitted[mode] = OVERFLOW;
      const noneIsLeft = Object.keys(omitted).length === modes.length;
      if (options.mode !== undefined || noneIsLeft) throw tooLarge(mode, budgets);
    }
  }
  if (budgets.length === 0) return { norm, plans, omitted, met: true };

  const explicitModes = modes.filter((mode) => isExplicit(planModes[mode].bounds[norm]));
  const decidingModes = explicitModes.length > 0 ? explicitModes : modes;
  const met = decidingModes.some((mode) => mode in plans);
  // A mode that could not be computed has not been shown to give no guarantee.
  const overflowed = explicitModes.find((mode) => omitted[mode] === OVERFLOW);
  if (!met && overflowed) throw tooLarge(overflowed, budgets);
  return { norm, plans, omitted, budgets: shownBudgets, noGuarantee, met };
}

/** The sizes that bring the squared H^1 error to `eps`; or, given budgets, the least eps that they guarantee. */
export function plan(given: PlanOptions): PlanResult {
  const options = checkPlanOptions(given);
  return planEach(options, () => options, options.mode ?? modeNames);
}
