import { type RealInput, readScaled } from "../../arithmetic/exact/read-real.js";
import { OverflowError } from "../../arithmetic/faults.js";
import { readDigits, refusal } from "../../arithmetic/number-readers.js";
import { type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { unknownChoice } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import type { Standing } from "../../core/standing.js";
import type { Norm } from "../drm/chain/variant.js";
import type { Bound } from "../engine/definition.js";
import { boundReals, computeBound, type DerivationStep, type InputValue } from "../engine/evaluate.js";
import { ANY_EPS, type Budgets, budgetsOf, leastEps, readBudget, type Shortfall } from "./inversion.js";
import { type ModeName, modeNames, planModes, readModes, readNorm } from "./modes.js";
import { type BudgetedSize, flagOfInput, givenTo, inputOptions, type PlanOptions, planOptionNames } from "./options.js";
import { verdictOn } from "./verdict.js";

type Size = "m" | "W" | "L" | "eta" | "zeta" | "T" | "lambda" | "Ns";
type Summary = "eps" | "h1Error" | "fail" | "operations" | "years" | "trivial";
type Detail = "B" | "p" | "C1" | "C2" | "C3" | "N" | "mbar" | "R" | "Q" | "delta" | "p0" | "tau" | "xi";

export type PlanQuantity = Size | Summary | Detail;

/** The values are rounded one by one, for display; the guarantee is about the exact ones. */
export interface Plan extends Readonly<Record<Size | Summary, Quantity> & Partial<Record<Detail, Quantity>>> {
  /** The entry of `ritzbound bound` behind the plan. */
  readonly id: string;
  readonly summary: string;
  readonly standing: Standing;
  /** Whether it could ever be run, in one sentence. */
  readonly verdict: string;
  /** The largest factor of m = mbar R Q. */
  readonly dominantFactor?: "mbar" | "R" | "Q";
  /** So large an eps says nothing: the zero function meets it, or the failure probability is 1. */
  readonly vacuous: boolean;
  readonly inputs: readonly InputValue[];
  /** Flags that were given, but that this mode does not depend on. */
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

/** Why `mode` has nothing to say about this eps, if that is so. */
function whyEpsIsOut(mode: ModeName, eps: RealInput | undefined): string | undefined {
  const { below, reason } = planModes[mode].bounds.H.inputs.eps;
  if (below === undefined || eps === undefined) return undefined;
  const applies = settle(1, (real) => real.less(real.read("--eps", eps), real.read("the limit", below)));
  return applies ? undefined : `it needs eps below ${below} (${reason})`;
}

function unusedInputs(bound: Bound, options: PlanOptions): string[] {
  return Object.entries(inputOptions)
    .filter(([input, option]) => options[option] !== undefined && !Object.hasOwn(bound.inputs, input))
    .map(([input]) => input);
}

function planFor(mode: ModeName, bound: Bound, options: PlanOptions): Plan {
  const given = givenTo(bound, options);
  const { digits, explain } = options;
  const result = computeBound(bound, given, { digits, explain, placeOf: flagOfInput });
  const { id, standing, inputs, notes, derivation } = result;
  const values = result.outputs as Record<Size | Summary, Quantity> & Partial<Record<Detail, Quantity>>;
  const logarithm = (factor: Detail) => Number(values[factor]?.log10);
  const [dominantFactor] = (["Q", "R", "mbar"] as const).toSorted((a, b) => logarithm(b) - logarithm(a));
  const vacuous = settle(readDigits(digits), (real) => {
    const { eps, trivial } = boundReals(bound, real, given);
    return !real.less(eps, trivial);
  });
  return {
    ...values,
    ...(values.Q && { dominantFactor }),
    verdict: verdictOn(values.operations, values.years, standing),
    vacuous,
    ...{ id, summary: planModes[mode].summary, standing, inputs, notes },
    unusedFlags: unusedInputs(bound, options).map(flagOfInput),
    ...(derivation && { derivation }),
  };
}

export function checkPlanOptions(options: PlanOptions): void {
  const budgets = budgetsOf(options);
  const stranger = Object.keys(options).find((name) => !planOptionNames.includes(name));
  if (stranger !== undefined) throw unknownChoice("option", stranger, planOptionNames);
  for (const [flag, value] of Object.entries({ "--dim": options.dim, "--smoothness": options.smoothness })) {
    if (value === undefined) throw new InputError(`${flag} is required, as in --dim 2 --smoothness 3 --eps 0.01.`);
  }
  if ((options.eps === undefined) === (budgets.length === 0)) {
    const got = budgets.length === 0 ? "neither" : "both";
    throw new InputError(
      `expected --eps, or else budgets (--max-subnetworks, --max-steps, --max-samples), got ${got}.`,
    );
  }
  const { eps = ANY_EPS } = options;
  if (readScaled("--eps", eps).ratio.sign() <= 0) throw refusal("--eps", "be positive", eps);
}

/** A bad value is refused even if only a mode that does not run would read it. */
function checkIdleMode(bound: Bound, options: PlanOptions): void {
  const given = { ...givenTo(bound, options), eps: ANY_EPS };
  settle(readDigits(options.digits), (real) =>
    boundReals(bound, real, given, { outputs: [], lenient: true, placeOf: flagOfInput }),
  );
}

const OVERFLOW = "its sizes pass 10^(9e15), the largest that can be held";

function tooLarge(mode: ModeName, budgets: Budgets): InputError {
  const remedy = budgets.length > 0 ? "the budgets" : "1/eps";
  return new InputError(`mode ${mode}: ${OVERFLOW}; lower --dim, --smoothness or ${remedy}.`);
}

/** The plans among `modes`, each with options of its own: a problem's constants differ from mode to mode. */
export function planEach(
  options: PlanOptions,
  optionsFor: (mode: ModeName) => PlanOptions,
  modes: readonly ModeName[],
): PlanResult {
  const [asked, norm, budgets] = [readModes(options), readNorm(options), budgetsOf(options)];
  const digits = readDigits(options.digits);
  checkPlanOptions(options);
  const caps = settle(digits, (real) =>
    budgets.map(([size, most]) => [size, quantity(real, readBudget(real, size, most))]),
  );

  const plans: Partial<Record<ModeName, Plan>> = {};
  const omitted: Partial<Record<ModeName, string>> = {};
  const noGuarantee: Partial<Record<ModeName, Shortfall>> = {};
  for (const mode of modeNames) {
    const reason = asked ? undefined : whyEpsIsOut(mode, options.eps);
    if (reason) omitted[mode] = reason;
    const { bounds, brokenCondition } = planModes[mode];
    const own = optionsFor(mode);
    if (reason || brokenCondition || !modes.includes(mode)) checkIdleMode(bounds[norm], own);
    const broken = brokenCondition && modes.includes(mode) && settle(digits, (real) => brokenCondition(real, own));
    if (broken && asked) throw new InputError(`mode ${mode} does not apply: ${broken}.`);
    if (broken) omitted[mode] = broken;
  }
  for (const mode of modes.filter((mode) => !omitted[mode])) {
    const bound = planModes[mode].bounds[norm];
    try {
      const eps = options.eps ?? leastEps(bound, givenTo(bound, optionsFor(mode)), budgets, digits);
      if (typeof eps === "object") noGuarantee[mode] = eps;
      else plans[mode] = planFor(mode, bound, { ...optionsFor(mode), eps });
    } catch (error) {
      if (!(error instanceof OverflowError)) throw error;
      omitted[mode] = OVERFLOW;
      if (asked || Object.keys(omitted).length === modes.length) throw tooLarge(mode, budgets);
    }
  }
  if (budgets.length === 0) return { norm, plans, omitted, met: true };
  const isFirm = (mode: ModeName) =>
    !Object.values(planModes[mode].bounds[norm].inputs).some((input) => input.unknownConstant);
  const met = (modes.some(isFirm) ? modes.filter(isFirm) : modes).some((mode) => mode in plans);
  // A mode that could not be computed has not been shown to give no guarantee.
  const unsettled = modes.find((mode) => omitted[mode] === OVERFLOW && isFirm(mode));
  if (!met && unsettled) throw tooLarge(unsettled, budgets);
  return { norm, plans, omitted, budgets: Object.fromEntries(caps), noGuarantee, met };
}

/** The sizes that bring the squared H^1 error to `eps`; or, given budgets, the least eps that they guarantee. */
export function plan(options: PlanOptions): PlanResult {
  return planEach(options, () => options, readModes(options) ?? modeNames);
}
