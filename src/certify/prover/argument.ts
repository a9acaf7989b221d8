// The whole proof of a statement: that its sides are defined, and then its inequalities.
import type { FormulaComparison } from "../../formula/expression.js";
import { abs } from "./algebra/functions.js";
import { narrowed, openAt, pointRange, type Range, rangeText, sides } from "./algebra/range.js";
import { replacing } from "./algebra/substitute.js";
import { constant, negated, variablesIn } from "./algebra/sum.js";
import { sumText } from "./algebra/text.js";
import { OutOfSteps, Stuck, stepsTaken, unlessStuck } from "./algebra/workspace.js";
import { type Goal, holdsAtSight, type Inequality, inequalityText, nonnegative, positive, regionOf } from "./goal.js";
import { seemsFalse } from "./samples.js";
import type { Proof, Search } from "./search.js";
import { linkedConditions, type Ranges, type Statement, variablesOn } from "./statement.js";
import { type Requirement, Translation } from "./translate.js";

/** A goal that only helps, such as one that lets a condition be used, gets no more steps than this. */
const STEPS_OF_AN_AID = 20_000;

/** One of the goals that together give the statement. */
export interface Part {
  readonly purpose: string;
  readonly proof: Proof;
}

/** What stood in the way of a proof. */
export interface Obstacle {
  readonly reason: string;
  /** The ranges and conditions of the part that resisted. */
  readonly region: readonly string[];
}

class Obstructed extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle.reason);
  }
}

function goalOf({ sum, sign }: Requirement, givens: readonly Inequality[]): Goal {
  if (sign === "nonnegative") return nonnegative(sum, givens);
  if (sign === "positive") return positive(sum, givens);
  const ofOneSign = [positive(sum, givens), positive(negated(sum), givens)].find((goal) => !seemsFalse(goal));
  return ofOneSign ?? positive(abs(sum), givens);
}

/** Where the base of a power is 0 at a closed end of a range: that end alone, and the rest. */
function casesOfZeroBase(ranges: Ranges, requirements: readonly Requirement[]): Ranges[] | undefined {
  for (const { sum, sign, limitsNormalForm } of requirements) {
    if (!limitsNormalForm || sign !== "positive") continue;
    for (const variable of variablesIn(sum)) {
      for (const side of sides) {
        const { name, range } = variable;
        const end = range[side];
        if (!end || end.open || unlessStuck(() => replacing(variable, constant(end.at))(sum))?.size !== 0) continue;
        const withRange = (part: Range) => new Map(ranges).set(name, part);
        return [withRange(pointRange(end.at)), withRange(narrowed(range, side, openAt(end.at)))];
      }
    }
  }
  return undefined;
}

const rangesText = (ranges: Ranges) => [...ranges].map(([name, range]) => rangeText(name, range));

export class Argument {
  constructor(
    private readonly statement: Statement,
    private readonly search: Search,
    private readonly mostSteps: number,
  ) {}

  /** The parts of a proof, or else what stood in its way. */
  attempt(ranges: Ranges): Part[] | Obstacle {
    try {
      return this.partsOn(ranges);
    } catch (fault) {
      if (fault instanceof Obstructed) return fault.obstacle;
      if (fault instanceof Stuck)
        return { reason: `The claim was not taken up, because ${fault.message}.`, region: rangesText(ranges) };
      if (!(fault instanceof OutOfSteps)) throw fault;
      return { reason: `No proof was found within ${this.mostSteps} steps.`, region: rangesText(ranges) };
    }
  }

  /** Whether the conditions are proved to contradict each other. */
  isVacuous(ranges: Ranges): boolean {
    return (
      this.search.prove(
        nonnegative(constant(-1), this.givensOn(ranges, this.statement.conditions).givens),
        STEPS_OF_AN_AID,
      ) !== undefined
    );
  }

  private partsOn(ranges: Ranges): Part[] {
    const translation = new Translation(variablesOn(ranges));
    const inequalities = this.statement.claim.flatMap((comparison) => translation.inequalitiesOf(comparison));
    const cases = casesOfZeroBase(ranges, translation.requirements);
    if (cases) return cases.flatMap((part) => this.partsOn(part));

    const { givens, aids } = this.givensOn(ranges, linkedConditions(this.statement));
    const parts = [...aids];
    for (const requirement of translation.requirements) {
      const goal = goalOf(requirement, givens);
      if (holdsAtSight(goal)) continue;
      const need = () => `${sumText(requirement.sum)}, ${requirement.role}, is ${requirement.sign}`;
      const proof = this.proved(goal, () => `The sides may be undefined: it was not proved that ${need()}.`);
      parts.push({ purpose: `The sides are defined only if ${need()}.`, proof });
    }
    for (const inequality of inequalities) {
      const proof = this.proved(
        { ...inequality, givens },
        () => `No proof was found that ${inequalityText(inequality)}.`,
      );
      parts.push({ purpose: "This is the claim, with every term on one side.", proof });
    }
    return parts;
  }

  private proved(goal: Goal, reason: () => string): Proof {
    const proof = this.search.prove(goal, this.mostSteps - stepsTaken());
    if (proof) return proof;
    throw new Obstructed({ reason: reason(), region: regionOf(this.search.resisted ?? goal) });
  }

  /** A condition whose normal form may not stand for it is left out, which can only make the proof harder. */
  private givensOn(ranges: Ranges, conditions: readonly FormulaComparison[]): { givens: Inequality[]; aids: Part[] } {
    const variables = variablesOn(ranges);
    const givens: Inequality[] = [];
    const aids: Part[] = [];
    const admit = (condition: FormulaComparison) => {
      const translation = new Translation(variables);
      const inequalities = translation.inequalitiesOf(condition);
      const goals = translation.requirements
        .filter(({ limitsNormalForm }) => limitsNormalForm)
        .map((needed) => goalOf(needed, [...givens]));
      const proofs = goals
        .filter((goal) => !holdsAtSight(goal))
        .map((goal) => this.search.prove(goal, STEPS_OF_AN_AID));
      if (!proofs.every((proof) => proof !== undefined)) return;
      aids.push(...proofs.map((proof) => ({ purpose: "A condition needs this.", proof })));
      givens.push(...inequalities.filter((inequality) => !holdsAtSight(inequality)));
    };
    for (const condition of conditions) unlessStuck(() => admit(condition));
    return { givens, aids };
  }
}
