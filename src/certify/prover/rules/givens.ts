// Rules that remove a given.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { isPositive } from "../algebra/enclose.js";
import { inward, sides } from "../algebra/range.js";
import { replacing } from "../algebra/substitute.js";
import { add, constant, multiply, type Sum, scale, subtract, type Variable, variablesIn } from "../algebra/sum.js";
import { sumText } from "../algebra/text.js";
import { unlessStuck } from "../algebra/workspace.js";
import { type Attempt, type Goal, type Inequality, inequalityText, newVariable, positive, rewritten } from "../goal.js";
import { type Solution, solveFor } from "./solve.js";

const without = (goal: Goal, given: Inequality): Goal => ({
  ...goal,
  givens: goal.givens.filter((other) => other !== given),
});

export function* dropGiven(goal: Goal): Iterable<Attempt> {
  for (const given of goal.givens) {
    yield () => ({ goals: [without(goal, given)], reason: () => `It holds even without ${inequalityText(given)}.` });
  }
}

/** The variable's own range, as givens on the value that replaces it. */
function rangeAsGivens({ range }: Variable, value: Sum): Inequality[] {
  return sides.flatMap((side) => {
    const end = range[side];
    return end ? [{ sum: scale(subtract(value, constant(end.at)), inward(side)), strict: end.open }] : [];
  });
}

/** Formulas in a new variable, each of which takes every value that the given allows, with what is then known. */
function* parametrisations(goal: Goal, variable: Variable, { root, rises }: Solution, strict: boolean) {
  const from = (at: Rational) => newVariable(goal, { low: { at, open: strict } });
  const withRange = (value: Sum) => ({ value, known: rangeAsGivens(variable, value) });
  const { low, high } = variable.range;
  if (rises && isPositive(root)) yield () => withRange(multiply(root, from(Rational.ONE)));
  if (rises || !low) {
    yield () => withRange((rises ? add : subtract)(root, from(Rational.ZERO)));
    return;
  }
  yield () => {
    const share = newVariable(goal, {
      low: { at: Rational.ZERO, open: low.open },
      high: { at: Rational.ONE, open: strict },
    });
    const room = subtract(root, constant(low.at));
    const value = add(constant(low.at), multiply(room, share));
    const belowHigh = rangeAsGivens({ ...variable, range: { high } }, value);
    return { value, known: [{ sum: room, strict: strict || low.open }, ...belowHigh] };
  };
}

export function* solveGiven(goal: Goal): Iterable<Attempt> {
  for (const given of goal.givens) {
    for (const variable of variablesIn(given.sum).reverse()) {
      const solution = unlessStuck(() => solveFor(given.sum, variable));
      if (!solution) continue;
      const rest = without(goal, given);
      for (const parametrise of parametrisations(goal, variable, solution, given.strict)) {
        yield () => {
          const { value, known } = parametrise();
          return {
            goals: [rewritten(rest, replacing(variable, value), known)],
            provisos: solution.positives.map((sum) => positive(sum, rest.givens)),
            reason: () => `Since ${inequalityText(given)}, write ${variable.name} as ${sumText(value)}.`,
          };
        };
      }
    }
  }
}
