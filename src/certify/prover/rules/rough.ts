// Rules that remove max, ceil and factorials, which have no derivative.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { log, pi, reciprocal } from "../algebra/functions.js";
import { closedAt, openAt } from "../algebra/range.js";
import { replacing } from "../algebra/substitute.js";
import { type Atom, add, atomsOf, constant, HALF, multiply, negated, scale, subtract } from "../algebra/sum.js";
import { atomText, sumText } from "../algebra/text.js";
import { type Attempt, type Goal, newVariable, nonnegative, type Reduction, rewritten, sumsOf } from "../goal.js";

export function roughAtoms(goal: Goal): Atom[] {
  return atomsOf(...sumsOf(goal)).filter(({ kind }) => kind === "max" || kind === "ceil" || kind === "logFactorial");
}

function cases(goal: Goal, atom: Atom): Reduction {
  const [first, second] = atom.operands;
  return {
    goals: [
      rewritten(goal, replacing(atom, first), [{ sum: subtract(first, second), strict: false }]),
      rewritten(goal, replacing(atom, second), [{ sum: subtract(second, first), strict: true }]),
    ],
    reason: () => `Take the two cases of ${atomText(atom)}.`,
    isForced: true,
  };
}

function ceiling(goal: Goal, atom: Atom): Reduction {
  const excess = newVariable(goal, { low: closedAt(Rational.ZERO), high: openAt(Rational.ONE) });
  const value = add(atom.operands[0], excess);
  return {
    goals: [rewritten(goal, replacing(atom, value))],
    reason: () => `Write ${atomText(atom)} as ${sumText(value)}.`,
  };
}

/** Robbins, "A remark on Stirling's formula" (1955): for n >= 1 the remainder is between 1/(12n + 1) and 1/(12n). */
function stirling(goal: Goal, atom: Atom): Reduction {
  const [n] = atom.operands;
  const shift = newVariable(goal, { low: openAt(Rational.ZERO), high: openAt(Rational.ONE) });
  const value = add(
    multiply(add(n, constant(HALF)), log(n)),
    negated(n),
    scale(log(add(pi(), pi())), HALF),
    reciprocal(add(scale(n, Rational.of(12)), shift)),
  );
  return {
    goals: [rewritten(goal, replacing(atom, value))],
    provisos: [nonnegative(subtract(n, constant(1)), goal.givens)],
    reason: () => `By Robbins's form of Stirling's formula, ${atomText(atom)} is ${sumText(value)}.`,
  };
}

/** An outermost ceiling goes first, since that may spare the cases inside it. */
export function* removeRoughAtom(goal: Goal): Iterable<Attempt> {
  const atoms = roughAtoms(goal);
  const atom = atoms.at(-1)?.kind === "ceil" ? atoms.at(-1) : atoms[0];
  if (atom?.kind === "max") yield () => cases(goal, atom);
  if (atom?.kind === "ceil") yield () => ceiling(goal, atom);
  if (atom?.kind === "logFactorial") yield () => stirling(goal, atom);
}
