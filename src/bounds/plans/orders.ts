// A solution of Sobolev order n has every lower order too, with no greater norm, so a plan may use any of them.
// A lower order converges more slowly but has smaller sub-networks, and so it often needs less.
import { OverflowError } from "../../arithmetic/faults.js";
import { readInteger } from "../../arithmetic/number-readers.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { InputError } from "../../core/input-error.js";
import { optionName } from "../../core/phrase.js";
import type { Bound } from "../engine/definition.js";
import { boundQuantities } from "../engine/evaluate.js";
import { type Budgets, leastEps, type Shortfall } from "./inversion.js";
import { type ModeName, planModes } from "./modes.js";
import { givenTo, type PlanOptions } from "./options.js";

const LEAST_ORDER = 2;
/** Advice is not worth a long wait, so it looks no higher. */
const HIGHEST_ADVISED_ORDER = 64;

/** A sub-network's width doubles whenever d + n does, so the orders far above d only need more. */
const MOST_ORDERS_PER_DIMENSION = 4;

/** The sizes for the same eps at a lower order, whose training costs fewer operations. */
export interface LowerOrder extends Readonly<Record<"m" | "T" | "Ns" | "operations", Quantity>> {
  readonly smoothness: number;
}

export const orderOf = ({ smoothness }: PlanOptions) =>
  readInteger(optionName("smoothness"), smoothness, LEAST_ORDER, Number.MAX_SAFE_INTEGER);

/** The orders below `limit`, with the far-apart ones first, so that a good one is met early. */
function ordersBelow(limit: number): number[] {
  const orders = Array.from({ length: limit - LEAST_ORDER }, (_, index) => LEAST_ORDER + index);
  const largestPowerOfTwoIn = (order: number) => order & -order;
  return orders.sort((a, b) => largestPowerOfTwoIn(b) - largestPowerOfTwoIn(a));
}

/** Undefined where the mode says nothing at these options, as when mu is too large for the order, or the sizes overflow. */
function ifApplicable<Result>(mode: ModeName, options: PlanOptions, compute: () => Result): Result | undefined {
  if (settle(1, (real) => planModes[mode].brokenCondition?.(real, options))) return undefined;
  try {
    return compute();
  } catch (error) {
    if (error instanceof InputError || error instanceof OverflowError) return undefined;
    throw error;
  }
}

/** The lower order that needs the fewest operations, if it needs fewer than `operations`. */
export function cheaperLowerOrder(
  mode: ModeName,
  bound: Bound,
  options: PlanOptions,
  operations: Quantity,
  digits: number,
): LowerOrder | undefined {
  let cheapest: LowerOrder | undefined;
  for (const smoothness of ordersBelow(Math.min(orderOf(options), HIGHEST_ADVISED_ORDER + 1))) {
    const lower = { ...options, smoothness };
    const outputs = ["m", "T", "Ns", "operations"];
    const sizes = ifApplicable(mode, lower, () => boundQuantities(bound, givenTo(bound, lower), { digits, outputs }));
    if (sizes && Number(sizes.operations.log10) < Number((cheapest?.operations ?? operations).log10)) {
      cheapest = { smoothness, m: sizes.m, T: sizes.T, Ns: sizes.Ns, operations: sizes.operations };
    }
  }
  return cheapest;
}

/** By how many decades the worst size passes its budget. */
function worstExcess({ short }: Shortfall): number {
  return Math.max(...short.map(({ needed, budget }) => Number(needed.log10) - Number(budget.log10)));
}

/** The lower orders that are worth trying for a budget. Their number does not grow with the given order. */
function ordersForBudgets(options: PlanOptions): number[] {
  const dimension = readInteger(optionName("dim"), options.dim, 1, Number.MAX_SAFE_INTEGER);
  const highest = Math.max(HIGHEST_ADVISED_ORDER, MOST_ORDERS_PER_DIMENSION * dimension);
  return ordersBelow(Math.min(orderOf(options), highest + 1));
}

/** The least eps that the budgets guarantee at the given order, which wins a tie, or at a lower one. */
export function leastEpsOverOrders(
  mode: ModeName,
  bound: Bound,
  options: PlanOptions,
  budgets: Budgets,
  digits: number,
): { readonly smoothness: number; readonly eps: string } | Shortfall {
  let best: { smoothness: number; eps: string } | undefined;
  let nearest: Shortfall | undefined;
  const tryOrder = (own: PlanOptions) => {
    const outcome = leastEps(bound, givenTo(bound, own), budgets, digits, best?.eps);
    if (typeof outcome === "string") best = { smoothness: orderOf(own), eps: outcome };
    else if (nearest === undefined || worstExcess(outcome) < worstExcess(nearest)) nearest = outcome;
  };

  // The given order goes first and unguarded, so that bad input is refused.
  let overflow: OverflowError | undefined;
  try {
    tryOrder(options);
  } catch (error) {
    if (!(error instanceof OverflowError)) throw error;
    overflow = error;
  }
  for (const smoothness of ordersForBudgets(options)) {
    const lower = { ...options, smoothness };
    ifApplicable(mode, lower, () => tryOrder(lower));
  }
  const outcome = best ?? nearest;
  if (outcome === undefined) throw overflow;
  return outcome;
}
