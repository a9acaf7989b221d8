// Rules that change the ranges of variables.
import { bitLength } from "../../../arithmetic/exact/integers.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import {
  closedAt,
  interior,
  isEmpty,
  isOpen,
  narrowed,
  openAt,
  pointRange,
  type Range,
  sides,
} from "../algebra/range.js";
import { replacing, substitution } from "../algebra/substitute.js";
import { atomsOf, HALF, sumOf, type Variable, variableOn, variablesIn } from "../algebra/sum.js";
import { Stuck } from "../algebra/workspace.js";
import { type Attempt, type Goal, type Reduction, rewritten, variablesOfGoal } from "../goal.js";
import { smoothness } from "./smoothness.js";

const TWO = Rational.of(2);
const EIGHT = Rational.of(8);
/** Enclosures are doubles, and cannot tell ranges apart beyond this. */
const MOST_BITS = 1100;

function onRanges(goal: Goal, variable: Variable, ranges: readonly Range[]): Goal[] {
  return ranges
    .filter((range) => !isEmpty(range))
    .map((range) => rewritten(goal, replacing(variable, variableOn(variable.name, range))));
}

/** A sum that is defined all through the interior is continuous up to each point of the edge at which it is defined. */
export function* passToInterior(goal: Goal): Iterable<Attempt> {
  const closed = variablesOfGoal(goal).filter(({ range }) => !isOpen(range));
  const hasInteger = closed.some(({ range }) => range.integer);
  yield () => {
    const inside = substitution(
      new Map(closed.map((variable) => [variable, variableOn(variable.name, interior(variable.range))])),
    );
    return {
      goals: [rewritten(goal, inside)],
      provisos: smoothness(goal.sum, inside),
      reason: () =>
        `It holds ${hasInteger ? "for all reals " : ""}inside the ranges, and so at their ends by continuity.`,
      isForced: !hasInteger,
    };
  };
}

/** Continuity does not carry a strict inequality to an end, so closed ends become cases of their own. */
export function* separateEnds(goal: Goal): Iterable<Attempt> {
  const variable = variablesOfGoal(goal).find(({ range }) => !isOpen(range));
  if (!variable) return;
  const { name, range } = variable;
  const ends = sides.flatMap((side) => (range[side]?.open === false ? pointRange(range[side].at) : []));
  yield () => ({
    goals: onRanges(goal, variable, [...ends, interior(range)]),
    reason: () => `Take each end of the range of ${name} by itself, and then all reals inside it.`,
    isForced: !range.integer,
  });
}

/** At 1 first, and then geometrically. */
function positiveMiddle(low: Rational, high: Rational | undefined): Rational {
  if (low.compare(Rational.ONE) < 0 && (!high || high.compare(Rational.ONE) > 0)) return Rational.ONE;
  if (!high) return low.mul(low.max(TWO));
  if (low.sign() === 0) return high.mul(high.min(HALF));
  if (high.compare(low.mul(EIGHT)) <= 0) return low.add(high).mul(HALF);
  const doublings = bitLength(high.div(low).floor()) >> 1;
  return low.mul(TWO.pow(doublings));
}

/** A nonpositive range has been mirrored, so any other either holds 0 inside or starts at 0 or above. */
function halves(range: Range): Range[] {
  const { low, high } = range;
  const middle = low && low.at.sign() >= 0 ? positiveMiddle(low.at, high?.at) : Rational.ZERO;
  if (bitLength(middle.num * middle.den) > MOST_BITS) throw new Stuck("a range is too extreme to split");
  const upperStart = range.integer ? openAt(middle) : closedAt(middle);
  return [narrowed(range, "high", closedAt(middle)), narrowed(range, "low", upperStart)];
}

/** Takes the variables in turn: first those of either sign, and only those under a ceiling if there is one. */
export function bisect(goal: Goal, turn: number): Reduction {
  const ceilings = atomsOf(goal.sum).filter(({ kind }) => kind === "ceil");
  const underCeilings = variablesIn(...ceilings.map((atom) => sumOf(atom)));
  const variables = (underCeilings.length > 0 ? underCeilings : variablesOfGoal(goal)).toSorted((a, b) =>
    a.name < b.name ? -1 : 1,
  );
  const variable =
    variables.find(({ range }) => (range.low?.at.sign() ?? -1) < 0) ?? variables[turn % variables.length];
  return {
    goals: onRanges(goal, variable, halves(variable.range)),
    reason: () => `Split the range of ${variable.name}.`,
  };
}
