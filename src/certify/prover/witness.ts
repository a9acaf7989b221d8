// Looks for a point at which a claim fails. Only enclosures of the formulas as they were written, at an exact point,
// decide that; the normal form plays no part.
import type { Sign } from "../../arithmetic/exact/rational.js";
import { DomainError, Undecided } from "../../arithmetic/faults.js";
import type { Real } from "../../arithmetic/reals/real.js";
import { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { InputError } from "../../core/input-error.js";
import { randomStream } from "../../core/random.js";
import { compileAll, evaluate } from "../../formula/evaluate.js";
import { type Expression, type FormulaComparison, fold, type Relation, variablesOf } from "../../formula/expression.js";
import { pointIn } from "./samples.js";
import { namesIn, type RangeEnd, rangeEnds, type Statement } from "./statement.js";

const DIGITS = 12;
const PRECISION = 28;
/** The operations that one point may take before fewer points are tried. */
const USUAL_OPERATIONS = 60;
/** Each round draws points afresh in its first half, and climbs from the best of them in its second. */
const ROUND = 100;
/** exp(sinh(6.5)) is about 1e144. */
const FARTHEST = 6.5;
const SPREADS = [1, 2, 3];
const STRIDES = [0.01, 0.1, 0.5, 1.5];
/** The first points of a search lie at ends and small whole numbers: ties are there, and they are easy to check by hand. */
const SIMPLE_POINTS = 24;
const SIMPLE_VALUES = [0, 1, 2, -1, 0.5, 3];

const allowedOrders: Record<Relation, readonly Sign[]> = {
  "<": [-1],
  "<=": [-1, 0],
  ">": [1],
  ">=": [0, 1],
  "==": [0],
  "!=": [-1, 1],
};

export interface Witness {
  /** Each variable's exact value. */
  readonly point: Readonly<Record<string, string>>;
  /** The comparison of the claim that fails there. */
  readonly comparison: FormulaComparison;
}

/** A value for the variable at `index`, between the ends that the earlier variables give it. */
type Choice = (lo: number, hi: number, index: number) => number;

/** `work` may meet a point where a formula has no value, or none that can be enclosed. */
function unlessFaulty<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (fault) {
    if (fault instanceof InputError || fault instanceof Undecided) return undefined;
    throw fault;
  }
}

const sidesOf = (comparisons: readonly FormulaComparison[]) => comparisons.flatMap(({ left, right }) => [left, right]);

export class WitnessSearch {
  /** Whether some point was found at which the conditions hold. */
  hasMetConditions = false;
  /** The first such point at which a side of the claim has no value, so that no proof can exist. */
  undefinedAt: { readonly point: Witness["point"]; readonly cause: string } | undefined;
  private readonly real = new RealArithmetic(DIGITS, PRECISION, false);
  private readonly random = randomStream(1, "witness");
  private readonly names: string[];
  private readonly ends: RangeEnd[][];
  private readonly operations: number;

  constructor(private readonly statement: Statement) {
    const { claim, conditions } = statement;
    this.names = namesIn([...conditions, ...claim]);
    const ends = rangeEnds(conditions);
    const comesBefore = (index: number, at: Expression) =>
      variablesOf(at).every((other) => this.names.indexOf(other) < index);
    this.ends = this.names.map((name, index) => ends.filter((end) => end.name === name && comesBefore(index, end.at)));
    const nodes = new Map<Expression, unknown>();
    for (const side of sidesOf([...conditions, ...claim])) fold<unknown>(side, () => true, nodes);
    this.operations = nodes.size;
  }

  find(points: number): Witness | undefined {
    const { random, names } = this;
    const pick = (values: readonly number[]) => values[random.index(values.length)];
    const total = names.length === 0 ? 1 : points * Math.min(1, USUAL_OPERATIONS / this.operations);
    const tryPoint = unlessFaulty(() => this.tester());
    if (!tryPoint) return undefined;

    for (let turn = 0; turn < Math.min(total, SIMPLE_POINTS); turn++) {
      const simple: Choice = (lo, hi) =>
        pick([lo, hi, ...SIMPLE_VALUES].filter((value) => Number.isFinite(value) && lo <= value && value <= hi));
      const found = tryPoint(simple);
      if (typeof found === "object") return found;
    }

    let best: { margin: number; positions: number[] } | undefined;
    for (let turn = 0; turn < total; turn++) {
      if (turn % ROUND === 0) best = undefined;
      const parent = turn % ROUND >= ROUND / 2 ? best?.positions : undefined;
      const moved = (position: number) =>
        random.uniform() < 0.7 ? position + random.normal() * pick(STRIDES) : position;
      const drawn = parent?.map(moved) ?? names.map(() => random.normal() * pick(SPREADS));
      const positions = drawn.map((position) => Math.max(-FARTHEST, Math.min(FARTHEST, position)));
      const found = tryPoint((lo, hi, index) => pointIn({ lo, hi }, Math.sinh(positions[index])));
      if (typeof found === "object") return found;
      if (found !== undefined && found < (best?.margin ?? Infinity)) best = { margin: found, positions };
    }
    return undefined;
  }

  /** A function that gives a witness or else, if it can, the relative margin by which the claim holds. */
  private tester(): (choose: Choice) => Witness | number | undefined {
    const { real, names } = this;
    const { claim, conditions } = this.statement;
    const conditionSides = compileAll(sidesOf(conditions), real, { variables: names });
    const claimSides = compileAll(sidesOf(claim), real, { variables: names });
    const verdicts = (comparisons: readonly FormulaComparison[], sides: readonly Real[]) =>
      comparisons.map(({ relation }, index) => {
        const order = real.compare(sides[2 * index], sides[2 * index + 1]);
        return order === undefined ? undefined : allowedOrders[relation].includes(order);
      });

    return (choose) =>
      unlessFaulty(() => {
        const point = this.pointBy(choose);
        const values = names.map((name) => real.read(name, point[name]));
        if (!verdicts(conditions, conditionSides(values)).every((holds) => holds)) return undefined;
        this.hasMetConditions = true;
        const sides = this.notingUndefined(point, () => claimSides(values));
        const holding = verdicts(claim, sides);
        if (holding.includes(false)) return { point, comparison: claim[holding.indexOf(false)] };
        if (holding.includes(undefined)) return undefined;
        return Math.min(...claim.map((_, index) => this.margin(sides[2 * index], sides[2 * index + 1])));
      });
  }

  private notingUndefined(point: Witness["point"], evaluateSides: () => Real[]): Real[] {
    try {
      return evaluateSides();
    } catch (fault) {
      if (fault instanceof DomainError) this.undefinedAt ??= { point, cause: fault.message };
      throw fault;
    }
  }

  /** An exact tie leads nowhere, so it counts as far from failing. */
  private margin(left: Real, right: Real): number {
    const { real } = this;
    if (real.compare(left, right) === 0) return Infinity;
    return Math.abs(real.approximate(real.div(real.sub(right, left), real.add(real.abs(left), real.abs(right)))));
  }

  private pointBy(choose: Choice): Record<string, string> {
    const { real } = this;
    const values: Record<string, Real> = Object.create(null);
    const entries = this.names.map((name, index) => {
      const endsAt = (side: RangeEnd["side"]) =>
        this.ends[index]
          .filter((end) => end.side === side)
          .map(({ at }) => real.approximate(evaluate(at, real, values)));
      const chosen = choose(Math.max(...endsAt("low")), Math.min(...endsAt("high")), index);
      const rounded = this.statement.integers.includes(name) ? Math.round(chosen) : chosen;
      const text = String(Number(Number(rounded).toPrecision(DIGITS)));
      values[name] = real.read(name, text);
      return [name, text];
    });
    return Object.fromEntries(entries);
  }
}
