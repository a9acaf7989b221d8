// What the search sets out to show, and what a rule offers it.
import { isNonnegative, isPositive } from "./algebra/enclose.js";
import { withoutNonnegativeFactors, withoutPositiveFactors } from "./algebra/factor.js";
import { type Range, rangeText } from "./algebra/range.js";
import type { Substitution } from "./algebra/substitute.js";
import { keyOf, type Sum, type Variable, variableOn, variablesIn } from "./algebra/sum.js";
import { sumText } from "./algebra/text.js";
import { cached } from "./algebra/workspace.js";

/** sum >= 0 or, if strict, sum > 0. */
export interface Inequality {
  readonly sum: Sum;
  readonly strict: boolean;
}

/** The inequality holds at each point of the variables' ranges where it and the givens are defined, and the givens hold. */
export interface Goal extends Inequality {
  readonly givens: readonly Inequality[];
}

/** Goals that together imply another. */
export interface Reduction {
  readonly goals: readonly Goal[];
  /** Why they do, for a reader. */
  readonly reason: () => string;
  /** Routine goals, such as that a divisor is positive. Those that hold at sight are left out of the proof. */
  readonly provisos?: readonly Goal[];
  /** No other rule would do better, so this one may use all the steps that are left. */
  readonly isForced?: boolean;
}

/** A way to reduce a goal. It is worked out only when its turn comes, and may then get stuck or give nothing. */
export type Attempt = () => Reduction | undefined;

export type Rule = (goal: Goal) => Iterable<Attempt>;

export const nonnegative = (sum: Sum, givens: readonly Inequality[] = []): Goal => ({ sum, strict: false, givens });
export const positive = (sum: Sum, givens: readonly Inequality[] = []): Goal => ({ sum, strict: true, givens });

export const holdsAtSight = ({ sum, strict }: Inequality): boolean => (strict ? isPositive(sum) : isNonnegative(sum));

/** The sum without the factors that cannot spoil its inequality. */
export const stripped = ({ sum, strict }: Inequality): Sum =>
  strict ? withoutPositiveFactors(sum) : withoutNonnegativeFactors(sum);

export const sumsOf = ({ sum, givens }: Goal): Sum[] => [sum, ...givens.map((given) => given.sum)];
export const variablesOfGoal = cached((goal: Goal): Variable[] => variablesIn(...sumsOf(goal)));

/** The goal after a substitution, with further givens that are already in the new terms. */
export function rewritten(goal: Goal, substitute: Substitution, more: readonly Inequality[] = []): Goal {
  const givens = goal.givens.map(({ sum, strict }) => ({ sum: substitute(sum), strict }));
  return { sum: substitute(goal.sum), strict: goal.strict, givens: [...givens, ...more] };
}

/** A variable that the goal does not have. The underscore tells a reader that it is none of the inputs. */
export function newVariable(goal: Goal, range: Range): Sum {
  const taken = new Set(variablesOfGoal(goal).map(({ name }) => name));
  let count = 1;
  while (taken.has(`t_${count}`)) count++;
  return variableOn(`t_${count}`, range);
}

export const inequalityKey = ({ sum, strict }: Inequality): string => `${keyOf(sum)} ${strict}`;
export const goalKey = (goal: Goal): string => [goal, ...goal.givens].map(inequalityKey).join("|");

export const inequalityText = ({ sum, strict }: Inequality): string => `${sumText(sum)} ${strict ? ">" : ">="} 0`;

/** The ranges and the givens. */
export function regionOf(goal: Goal): string[] {
  return [
    ...variablesOfGoal(goal).map(({ name, range }) => rangeText(name, range)),
    ...goal.givens.map(inequalityText),
  ];
}
