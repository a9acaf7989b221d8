// Looks for a proof of a goal. The rules alone make it sound: this file only chooses among them and shares out the work.
import { withoutPositiveFactors } from "./algebra/factor.js";
import { isOpen } from "./algebra/range.js";
import { spend, stepsTaken, unlessStuck } from "./algebra/workspace.js";
import {
  type Attempt,
  type Goal,
  goalKey,
  holdsAtSight,
  inequalityKey,
  type Reduction,
  type Rule,
  stripped,
  variablesOfGoal,
} from "./goal.js";
import { followSlope, useConvexity } from "./rules/calculus.js";
import { closingReason } from "./rules/closing.js";
import { dropGiven, solveGiven } from "./rules/givens.js";
import { compareLogarithms, forgetFunction, invert, mirror, renameArgument, unfoldTanh } from "./rules/rewriting.js";
import { removeRoughAtom, roughAtoms } from "./rules/rough.js";
import { bisect, passToInterior, separateEnds } from "./rules/splitting.js";
import { seemsFalse } from "./samples.js";

const MOST_DEPTH = 16;
const MOST_BISECTIONS = 60;
const MOST_TERMS = 300;
const STEPS_OF_A_GOAL = 30;
/** The search starts again with more steps each time, so that a short proof is found before a long dead end. */
const FIRST_ALLOWANCE = 10_000;
const ALLOWANCE_GROWTH = 5;

export interface Proof {
  readonly goal: Goal;
  readonly reason: () => string;
  readonly parts: readonly Proof[];
}

interface Position {
  /** The count of steps at which to give up. */
  readonly limit: number;
  readonly depth: number;
  readonly bisections: number;
}

/** The rules whose demands the goal meets, in the order in which they are tried. */
function rulesFor(goal: Goal): Rule[] {
  const rough = roughAtoms(goal);
  if (rough.some(({ kind }) => kind !== "logFactorial")) return [removeRoughAtom];
  if (goal.givens.length > 0) return [dropGiven, solveGiven];
  if (rough.length > 0) return [removeRoughAtom];
  if (!variablesOfGoal(goal).every(({ range }) => isOpen(range))) return [goal.strict ? separateEnds : passToInterior];
  return [compareLogarithms, forgetFunction, renameArgument, followSlope, useConvexity, unfoldTanh, invert];
}

/** Leaves out repeated givens, and those that hold anyway. */
function withSimpleGivens(goal: Goal): Goal {
  const givens = goal.givens.map(({ sum, strict }) => ({ sum: withoutPositiveFactors(sum), strict }));
  const distinct = new Map(
    givens.filter((given) => !holdsAtSight(given)).map((given) => [inequalityKey(given), given]),
  );
  return { ...goal, givens: [...distinct.values()] };
}

export class Search {
  /** The part of the last goal that was not proved, as far as cases and bisection narrowed it. */
  resisted: Goal | undefined;
  private readonly proved = new Map<string, Proof>();
  private wasCutShort = false;

  /** `trustsSamples` is false only in tests, which show that the samples justify nothing. */
  constructor(private readonly trustsSamples = true) {}

  /** Gives up once about `steps` more have been taken, or when more would not help. */
  prove(goal: Goal, steps: number): Proof | undefined {
    const last = stepsTaken() + steps;
    this.resisted = goal;
    for (let allowance = FIRST_ALLOWANCE; stepsTaken() < last; allowance *= ALLOWANCE_GROWTH) {
      this.wasCutShort = false;
      const proof = this.attack(
        goal,
        { limit: Math.min(last, stepsTaken() + allowance), depth: 0, bisections: 0 },
        true,
      );
      if (proof || !this.wasCutShort) return proof;
    }
    return undefined;
  }

  private isHopeless(goal: Goal): boolean {
    return this.trustsSamples && seemsFalse(goal);
  }

  /** A goal `isPiece` if it is the first one on a part of its region. */
  private attack(given: Goal, position: Position, isPiece: boolean): Proof | undefined {
    spend(STEPS_OF_A_GOAL);
    return unlessStuck(() => {
      const goal = withSimpleGivens(given);
      const key = goalKey(goal);
      const known = this.proved.get(key);
      if (known) return known;
      const reason = closingReason(goal);
      const proof = reason ? { goal, reason, parts: [] } : this.reduce(goal, position, isPiece);
      if (proof) this.proved.set(key, proof);
      return proof;
    });
  }

  private isPast({ limit }: Position): boolean {
    const isPast = stepsTaken() > limit;
    this.wasCutShort ||= isPast;
    return isPast;
  }

  private reduce(goal: Goal, position: Position, isPiece: boolean): Proof | undefined {
    if (variablesOfGoal(goal).length === 0) return undefined;
    if (isPiece) this.resisted = goal;
    const { depth, bisections } = position;
    if (this.isPast(position) || depth > MOST_DEPTH || bisections > MOST_BISECTIONS) return undefined;
    if (stripped(goal).size > MOST_TERMS || this.isHopeless(goal)) return undefined;

    for (const attempt of this.attempts(goal)) {
      const reduction = unlessStuck(attempt);
      const provisos = reduction && this.proveProvisos(reduction, position);
      if (reduction && provisos) {
        const inner = reduction.isForced ? position : this.deeper(position);
        const parts = this.proveAll(reduction.goals, inner, isPiece && reduction.isForced === true);
        if (parts) return { goal, reason: reduction.reason, parts: [...parts, ...provisos] };
        if (reduction.isForced) return undefined;
      }
      if (this.isPast(position)) return undefined;
    }

    const { goals, reason } = bisect(goal, bisections);
    const parts = this.proveAll(goals, { ...position, bisections: bisections + 1 }, isPiece);
    return parts && { goal, reason, parts };
  }

  /** A rule that gets stuck while it lists its attempts offers no more. */
  private *attempts(goal: Goal): Iterable<Attempt> {
    for (const rule of [mirror, ...rulesFor(goal)]) {
      const offered = rule(goal)[Symbol.iterator]();
      const next = () => unlessStuck((): Attempt | undefined => offered.next().value);
      for (let attempt = next(); attempt; attempt = next()) yield attempt;
    }
  }

  /** A rule that may be a dead end gets half of the steps that are left. */
  private deeper({ limit, depth, bisections }: Position): Position {
    return { limit: (stepsTaken() + limit) / 2, depth: depth + 1, bisections };
  }

  private proveProvisos({ goals, provisos = [], isForced }: Reduction, position: Position): Proof[] | undefined {
    const doubtful = provisos.filter((proviso) => !holdsAtSight(proviso));
    if ([...(isForced ? [] : goals), ...doubtful].some((goal) => this.isHopeless(goal))) return undefined;
    return this.proveAll(doubtful, this.deeper(position), false);
  }

  private proveAll(goals: readonly Goal[], position: Position, arePieces: boolean): Proof[] | undefined {
    const proofs: Proof[] = [];
    for (const goal of goals) {
      const proof = this.attack(goal, position, arePieces);
      if (!proof) return undefined;
      proofs.push(proof);
    }
    return proofs;
  }
}
