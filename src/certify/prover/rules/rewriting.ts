// Rules that restate a goal in other terms. Each point of the old goal has one of the new with the same values.
import { Rational } from "../../../arithmetic/exact/rational.js";
import { rangeOf } from "../algebra/enclose.js";
import { log, reciprocal, tanhByExp } from "../algebra/functions.js";
import { type End, openAt, type Range } from "../algebra/range.js";
import { replacing } from "../algebra/substitute.js";
import {
  type Atom,
  atomsOf,
  atomsWithin,
  loneAtom,
  negated,
  outerAtoms,
  type Sum,
  subtract,
  sumOf,
  variablesIn,
  varies,
} from "../algebra/sum.js";
import { atomText, sumText } from "../algebra/text.js";
import {
  type Attempt,
  type Goal,
  newVariable,
  positive,
  type Reduction,
  rewritten,
  stripped,
  variablesOfGoal,
} from "../goal.js";
import { solveFor } from "./solve.js";

const TRANSCENDENTAL = ["exp", "log", "tanh", "atan", "sin", "cos"];

/** The outermost come first. */
function functionsIn(sum: Sum): Atom[] {
  return atomsOf(sum)
    .filter((atom) => TRANSCENDENTAL.includes(atom.kind) && varies(atom))
    .reverse();
}

function writeAs(goal: Goal, atom: Atom, value: Sum): Reduction {
  return {
    goals: [rewritten(goal, replacing(atom, value))],
    reason: () => `Write ${atomText(atom)} as ${sumText(value)}.`,
  };
}

export function* mirror(goal: Goal): Iterable<Attempt> {
  const variable = variablesOfGoal(goal).find(({ range }) => range.high && range.high.at.sign() <= 0);
  if (!variable) return;
  const { low, high, integer } = variable.range;
  const opposite = (end?: End) => end && { at: end.at.neg(), open: end.open };
  const mirrored = newVariable(goal, { low: opposite(high), high: opposite(low), integer });
  yield () => ({ ...writeAs(goal, variable, negated(mirrored)), isForced: true });
}

export function* compareLogarithms(goal: Goal): Iterable<Attempt> {
  const sum = stripped(goal);
  const larger = new Map([...sum].filter(([, coefficient]) => coefficient.sign() > 0));
  const smaller = subtract(larger, sum);
  const isPlain = (atom: Atom) => loneAtom([...atom.operands[0].keys()][0])?.kind === "variable";
  const gains = (atom: Atom) => atom.kind === "exp" && varies(atom) && (sum.size === 2 || !isPlain(atom));
  if (![larger, smaller].some((side) => side.size === 1 && outerAtoms(side).some(gains))) return;
  yield () => ({
    goals: [{ ...goal, sum: subtract(log(larger), log(smaller)) }],
    provisos: [positive(larger), positive(smaller)],
    reason: () => `Compare the logarithms of ${sumText(larger)} and ${sumText(smaller)}, which are positive.`,
  });
}

function valuesOf(atom: Atom): Range {
  const range = rangeOf(sumOf(atom));
  if (atom.kind !== "tanh") return range;
  const neverOne = (end?: End) => (end?.at.abs().equals(Rational.ONE) ? openAt(end.at) : end);
  return { low: neverOne(range.low), high: neverOne(range.high) };
}

/** Treats a function's value as a variable of its own. */
export function* forgetFunction(goal: Goal): Iterable<Attempt> {
  const sum = stripped(goal);
  const functions = functionsIn(sum);
  for (const atom of functions) {
    if (functions.some((other) => other !== atom && atomsWithin(other).has(atom))) continue;
    yield () => writeAs({ ...goal, sum }, atom, newVariable(goal, valuesOf(atom)));
  }
}

/** Makes a function's argument, such as h x, a variable in the place of one of its own. */
export function* renameArgument(goal: Goal): Iterable<Attempt> {
  const sum = stripped(goal);
  for (const { kind, operands } of functionsIn(sum)) {
    const variables = variablesIn(operands[0]).reverse();
    if (kind === "log" || variables.length < 2) continue;
    for (const variable of variables) {
      yield () => {
        const solution = solveFor(subtract(operands[0], newVariable(goal, rangeOf(operands[0]))), variable);
        if (!solution) return undefined;
        const provisos = solution.positives.map((needed) => positive(needed));
        return { ...writeAs({ ...goal, sum }, variable, solution.root), provisos };
      };
    }
  }
}

export function* unfoldTanh(goal: Goal): Iterable<Attempt> {
  const functions = functionsIn(goal.sum);
  if (!functions.some(({ kind }) => kind === "exp")) return;
  for (const atom of functions) if (atom.kind === "tanh") yield () => writeAs(goal, atom, tanhByExp(atom.operands[0]));
}

/** Brings an infinite end to 0. */
export function* invert(goal: Goal): Iterable<Attempt> {
  const [variable, ...others] = variablesOfGoal(goal);
  const { low, high } = variable.range;
  if (others.length > 0 || high || low?.at.sign() !== 1) return;
  if (functionsIn(stripped(goal)).some(({ kind }) => kind === "exp")) return;
  const range = { low: openAt(Rational.ZERO), high: { at: low.at.inverse(), open: low.open } };
  yield () => writeAs(goal, variable, reciprocal(newVariable(goal, range)));
}
