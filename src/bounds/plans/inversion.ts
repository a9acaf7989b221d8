// A plan read backwards: the least eps whose sizes fit given budgets.
import type { RealInput } from "../../arithmetic/exact/read-real.js";
import { OverflowError, Undecided } from "../../arithmetic/faults.js";
import { refusal } from "../../arithmetic/number-readers.js";
import { directedDecimal, type Quantity, quantity } from "../../arithmetic/reals/quantity.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { optionName } from "../../core/phrase.js";
import { DecimalGrid } from "../decimal-grid.js";
import type { Bound } from "../engine/definition.js";
import { boundReals } from "../engine/evaluate.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { type BudgetedSize, budgetOptions, type PlanOptions, placeOfInput } from "./options.js";

const MOST_EPS_DIGITS = 20;

/** In range for every mode; it stands in where the value of eps does not matter. */
export const ANY_EPS = "0.5";

export type Budgets = readonly { readonly size: BudgetedSize; readonly most: RealInput }[];

/** Even the weakest guarantee that says anything, at `eps`, is beyond the budgets. */
export interface Shortfall {
  /** The Sobolev order that comes nearest to fitting. */
  readonly smoothness: number;
  readonly eps: string;
  readonly short: readonly { readonly size: BudgetedSize; readonly budget: Quantity; readonly needed: Quantity }[];
}

export function budgetsOf(options: PlanOptions): Budgets {
  return (Object.keys(budgetOptions) as BudgetedSize[]).flatMap((size) => {
    const most = options[budgetOptions[size]];
    return most === undefined ? [] : [{ size, most }];
  });
}

export function readBudget(real: RealArithmetic, size: BudgetedSize, most: RealInput) {
  const place = optionName(budgetOptions[size]);
  const budget = real.read(place, most);
  if (real.less(budget, real.fromNumber(1))) throw refusal(place, "be at least 1", most);
  return budget;
}

/**
 * The least decimal eps of `digits` figures whose sizes fit the budgets. Sizes jump where the grid N does, so this
 * bisects. The answer has itself been tested, and a size that cannot be told from its budget counts as too
 * large, so the answer is safe whatever the sizes do between the trials. Only an eps below `toBeat` counts.
 */
export function leastEps(
  bound: Bound,
  given: GivenInputs,
  budgets: Budgets,
  digits: number,
  toBeat?: string,
): string | Shortfall {
  const epsDigits = Math.min(digits, MOST_EPS_DIGITS);
  const grid = new DecimalGrid(epsDigits);
  const valuesAt = (real: RealArithmetic, eps: string, outputs: string[]) =>
    boundReals(bound, real, { ...given, eps }, { outputs, placeOf: placeOfInput });

  /** The sizes that pass their budgets at the eps of this index. */
  const excesses = (real: RealArithmetic, index: bigint) => {
    const outputs = budgets.map(({ size }) => size);
    const sizes = valuesAt(real, grid.decimalAt(index), outputs);
    return budgets
      .map(({ size, most }) => ({ size, budget: readBudget(real, size, most), needed: sizes[size] }))
      .filter(({ size, needed, budget }) => {
        const fits = real.lessOrEqual(needed, budget);
        if (fits === undefined && !real.isLastAttempt) throw new Undecided(`whether ${size} fits its budget`);
        return !fits;
      });
  };
  const fits = (index: bigint) => {
    try {
      return settle(epsDigits, (real) => excesses(real, index).length === 0);
    } catch (error) {
      if (error instanceof OverflowError) return false;
      throw error;
    }
  };

  const trivial = settle(epsDigits, (real) =>
    directedDecimal(real, valuesAt(real, ANY_EPS, ["trivial"]).trivial, "up"),
  );
  const limit = toBeat !== undefined && grid.indexOf(toBeat) < grid.indexOf(trivial) ? toBeat : trivial;
  let fitting = grid.indexOf(limit) - 1n;
  if (!fits(fitting)) {
    return settle(digits, (real) => ({
      smoothness: Math.round(real.approximate(real.read(placeOfInput("n"), given.n as RealInput))),
      eps: quantity(real, real.read("eps", grid.decimalAt(fitting))).value,
      short: excesses(real, fitting).map(({ size, budget, needed }) => {
        return { size, budget: quantity(real, budget), needed: quantity(real, needed) };
      }),
    }));
  }

  // Go down in doubling strides until an eps is too small, and then bisect.
  let stride = grid.perDecade;
  while (fits(fitting - stride)) {
    fitting -= stride;
    stride *= 2n;
  }
  let tooSmall = fitting - stride;
  while (fitting - tooSmall > 1n) {
    const middle = (fitting + tooSmall) >> 1n;
    if (fits(middle)) fitting = middle;
    else tooSmall = middle;
  }
  return grid.decimalAt(fitting);
}
