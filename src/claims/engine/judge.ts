// Compares the two sides of a claim at one case: quickly in float64 (`screen`), or decisively by enclosures (`judge`).
import { decimalText, withoutTrailingZeros } from "../../arithmetic/exact/decimal-text.js";
import { Undecided } from "../../arithmetic/faults.js";
import { float64 } from "../../arithmetic/float64.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../arithmetic/reals/settle.js";
import type { Relation } from "../../formula/expression.js";
import { type Calculator, calculatorFor, type Scalar, type Value } from "./calculator.js";
import type { Comparison, Side, Sides } from "./check.js";

const DIGITS = 12;
const RATIO_DIGITS = 4;
/** A failure whose ratio is this close to 1 is printed with every digit. */
const NARROW_MARGIN = 10 ** (3 - DIGITS);
/** A tie between transcendental sides never separates, so the precision rises only this far. */
const MOST_PRECISION = 80;
const LONGEST_FRACTION = 24;
/** Rounding alone lifts a tight ratio this far above 1. */
export const SUSPICIOUS = 1 + 1e-9;

/** Decimals rounded outward. */
export interface Enclosure {
  readonly lower: string;
  readonly upper: string;
  /** The value, when it is a short fraction. */
  readonly exact?: string;
}

export interface Compared {
  readonly label: string;
  /** "<=" or "=", unless the claim went to the prover, which takes every relation. */
  readonly relation: Relation | "=";
  readonly left: Enclosure;
  readonly right: Enclosure;
  /** At most left/right; null unless the right side is positive, or in an identity not zero. */
  readonly ratio: string | null;
}

export interface Scored {
  readonly label: string;
  /** About left/right; above 1 when the comparison seems to fail. It only steers the search. */
  readonly score: number;
}

export interface Judged extends Compared, Scored {
  /** The sides of an identity "agree" when their enclosures overlap, which does not prove them equal. */
  readonly outcome: "holds" | "agrees" | "fails" | "undecided";
}

/** The ends of a side. They are one and the same value unless the side is a range. */
interface Ends<T> {
  readonly low: T;
  readonly high: T;
}

interface Evaluated<T> extends Pick<Compared, "label" | "relation"> {
  readonly left: Ends<T>;
  readonly right: Ends<T>;
}

function endsOf<T extends Scalar>(side: Side<T>, at: Calculator<T>): Ends<T> {
  if (side === undefined || side === null) throw new TypeError("sides must return { left, right }");
  if (Array.isArray(side)) {
    const [low, high] = side.map((end) => at.of(end));
    const rounding = Math.abs(at.approximate(high)) * (SUSPICIOUS - 1);
    const isReversed = at.approximate(at.arithmetic.sub(low, high)) > rounding;
    if (isReversed) throw new TypeError("a range must be [low, high]");
    return { low, high };
  }
  const value = at.of(side as Value<T>);
  return { low: value, high: value };
}

function comparisonsOf<T extends Scalar>(
  sides: Sides<unknown>,
  data: unknown,
  at: Calculator<T>,
  rightFactor: number,
): Evaluated<T>[] {
  const scaled = (end: T) => (rightFactor === 1 ? end : at.arithmetic.mul(end, at.of(rightFactor)));
  const comparisons = [sides(data, at) ?? []].flat() as Comparison<T>[];
  return comparisons.map(({ label = "", relation = "<=", left, right }) => {
    if (relation !== "<=" && relation !== "=") throw new TypeError(`relation must be "<=" or "=", got ${relation}`);
    const { low, high } = endsOf(right, at);
    return { label, relation, left: endsOf(left, at), right: { low: scaled(low), high: scaled(high) } };
  });
}

function scoreOf(relation: Compared["relation"], left: number, right: number): number {
  if (!Number.isFinite(left) || !Number.isFinite(right)) return Number.NaN;
  if (left === 0 && right === 0) return -Number.MAX_VALUE;
  if (relation === "=") {
    const score = 1 + Math.abs(left - right) / Math.max(Math.abs(left), Math.abs(right));
    return score > SUSPICIOUS ? score : 1;
  }
  if (right > 0) return left / right;
  return left > right ? Number.MAX_VALUE : -Number.MAX_VALUE;
}

/** The quick pass. A score is NaN where float64 cannot hold a side. */
export function screen(sides: Sides<unknown>, data: unknown, rightFactor: number): Scored[] {
  return comparisonsOf(sides, data, calculatorFor(float64), rightFactor).map(({ label, relation, left, right }) => ({
    label,
    score: scoreOf(relation, left.low, right.high),
  }));
}

function enclosureOf(real: RealArithmetic, { low, high }: Ends<Real>, digits: number): Enclosure {
  const exact = low === high ? low.rational()?.toString() : undefined;
  const lower = withoutTrailingZeros(decimalText(real.enclose(low).lo, digits, "down"));
  const upper = withoutTrailingZeros(decimalText(real.enclose(high).hi, digits, "up"));
  return exact !== undefined && exact.length <= LONGEST_FRACTION ? { lower, upper, exact } : { lower, upper };
}

function outcomeOf(real: RealArithmetic, { relation, left, right }: Evaluated<Real>): Judged["outcome"] {
  if (real.compare(left.low, right.high) === 1) return "fails";
  if (relation === "<=") return real.lessOrEqual(left.high, right.low) ? "holds" : "undecided";
  if (real.compare(left.high, right.low) === -1) return "fails";
  const areEqual = real.compare(left.low, right.high) === 0 && real.compare(left.high, right.low) === 0;
  return areEqual ? "holds" : "agrees";
}

/** Whether cancellation has cost digits that a result shows. */
function isWide(real: RealArithmetic, value: Real): boolean {
  const { lo, hi } = real.enclose(value);
  return !lo.eq(hi) && hi.minus(lo).e > hi.e - DIGITS;
}

function needsMorePrecision(
  real: RealArithmetic,
  { left, right }: Evaluated<Real>,
  outcome: Judged["outcome"],
): boolean {
  // Ranges that overlap do so at any precision.
  const hasRange = left.low !== left.high || real.compare(right.low, right.high) === -1;
  if (outcome === "undecided" && !hasRange) return true;
  return isWide(real, left.low) || isWide(real, right.high);
}

/** A lower bound on left/right, where that quotient means something. */
function leastRatio(real: RealArithmetic, { relation, left, right }: Evaluated<Real>) {
  const sign = real.sign(right.high);
  const hasRatio = sign === 1 || (sign === -1 && relation === "=");
  return hasRatio ? real.enclose(real.div(left.low, right.high)).lo : undefined;
}

function judgeComparison(real: RealArithmetic, comparison: Evaluated<Real>): Judged {
  const outcome = outcomeOf(real, comparison);
  if (real.precision < MOST_PRECISION && needsMorePrecision(real, comparison, outcome)) {
    throw new Undecided("which side is larger");
  }
  const ratio = leastRatio(real, comparison);
  // The printed ends of a narrow failure must still be seen to be apart.
  const failsNarrowly = outcome === "fails" && ratio?.minus(1).abs().lt(NARROW_MARGIN);
  const digits = failsNarrowly ? real.precision : DIGITS;
  return {
    label: comparison.label,
    relation: comparison.relation,
    outcome,
    left: enclosureOf(real, comparison.left, digits),
    right: enclosureOf(real, comparison.right, digits),
    ratio: ratio ? withoutTrailingZeros(decimalText(ratio, RATIO_DIGITS, "down")) : null,
    score: ratio ? ratio.toNumber() : -Number.MAX_VALUE,
  };
}

/** The decisive pass: only separated enclosures fail. Undefined when the sides themselves cannot be settled. */
export function judge(sides: Sides<unknown>, data: unknown, rightFactor: number): Judged[] | undefined {
  return settle(DIGITS, (real) => {
    try {
      const comparisons = comparisonsOf(sides, data, calculatorFor(real), rightFactor);
      return comparisons.map((comparison) => judgeComparison(real, comparison));
    } catch (fault) {
      if (fault instanceof Undecided && real.precision >= MOST_PRECISION) return undefined;
      throw fault;
    }
  });
}
