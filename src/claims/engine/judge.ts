import { decimalText, withoutTrailingZeros } from "../../arithmetic/exact/decimal-text.js";
import { Undecided } from "../../arithmetic/faults.js";
import { float64 } from "../../arithmetic/float64.js";
import type { Real } from "../../arithmetic/reals/real.js";
import type { RealArithmetic } from "../../arithmetic/reals/real-arithmetic.js";
import { settle } from "../../arithmetic/reals/settle.js";
import { type Calculator, calculatorFor, type Scalar, type Value } from "./calculator.js";
import type { Comparison, Side, Sides } from "./check.js";

const DIGITS = 12;
const RATIO_DIGITS = 4;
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
  readonly relation: "<=" | "=";
  readonly left: Enclosure;
  readonly right: Enclosure;
  /** At most left/right; null unless the right side is positive, or in an identity not zero. */
  readonly ratio: string | null;
}

interface Scored {
  readonly label: string;
  /** About left/right; above 1 when the comparison seems to fail. It only steers the search. */
  readonly score: number;
}

export interface Judged extends Compared, Scored {
  /** The sides of an identity "agree" when their enclosures overlap, which does not prove them equal. */
  readonly outcome: "holds" | "agrees" | "fails" | "undecided";
}

function endsOf<T extends Scalar>(side: Side<T>, at: Calculator<T>): [T, T] {
  if (side === undefined || side === null) throw new TypeError("sides must return { left, right }");
  if (Array.isArray(side)) {
    const [low, high] = side.map((end) => at.of(end));
    const isReversed = at.approximate(at.arithmetic.sub(low, high)) > Math.abs(at.approximate(high)) * (SUSPICIOUS - 1);
    if (isReversed) throw new TypeError("a range must be [low, high]");
    return [low, high];
  }
  const value = at.of(side as Value<T>);
  return [value, value];
}

function comparisonsOf<T extends Scalar>(sides: Sides<unknown>, data: unknown, at: Calculator<T>, shrink: number) {
  const comparisons = [sides(data, at) ?? []].flat() as Comparison<T>[];
  return comparisons.map(({ label = "", relation = "<=", left, right }) => {
    if (relation !== "<=" && relation !== "=") throw new TypeError(`relation must be "<=" or "=", got ${relation}`);
    const shrunk = endsOf(right, at).map((end) => (shrink === 1 ? end : at.arithmetic.mul(end, at.of(shrink))));
    return { label, relation, left: endsOf(left, at), right: shrunk };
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
export function screen(sides: Sides<unknown>, data: unknown, shrink: number): Scored[] {
  return comparisonsOf(sides, data, calculatorFor(float64), shrink).map(({ label, relation, left, right }) => ({
    label,
    score: scoreOf(relation, left[0], right[1]),
  }));
}

function enclosureOf(real: RealArithmetic, [low, high]: Real[], digits: number): Enclosure {
  const exact = low === high ? low.rational()?.toString() : undefined;
  return {
    lower: withoutTrailingZeros(decimalText(real.enclose(low).lo, digits, "down")),
    upper: withoutTrailingZeros(decimalText(real.enclose(high).hi, digits, "up")),
    ...(exact !== undefined && exact.length <= LONGEST_FRACTION && { exact }),
  };
}

function outcomeOf(real: RealArithmetic, relation: Compared["relation"], left: Real[], right: Real[]) {
  if (real.compare(left[0], right[1]) === 1) return "fails";
  if (relation === "<=") return real.lessOrEqual(left[1], right[0]) ? "holds" : "undecided";
  if (real.compare(left[1], right[0]) === -1) return "fails";
  return real.compare(left[0], right[1]) === 0 && real.compare(left[1], right[0]) === 0 ? "holds" : "agrees";
}

/** Whether cancellation has cost digits that a result shows. */
function isWide(real: RealArithmetic, value: Real): boolean {
  const { lo, hi } = real.enclose(value);
  return !lo.eq(hi) && hi.minus(lo).e > hi.e - DIGITS;
}

/** The decisive pass: only separated enclosures fail. Undefined when the sides themselves cannot be settled. */
export function judge(sides: Sides<unknown>, data: unknown, shrink: number): Judged[] | undefined {
  return settle(DIGITS, (real) => {
    const mayRetry = real.precision < MOST_PRECISION;
    try {
      return comparisonsOf(sides, data, calculatorFor(real), shrink).map(({ label, relation, left, right }): Judged => {
        const outcome = outcomeOf(real, relation, left, right);
        const isRange = left[0] !== left[1] || real.compare(right[0], right[1]) === -1;
        const isUnclear =
          (outcome === "undecided" && !isRange) || [left[0], right[1]].some((side) => isWide(real, side));
        if (isUnclear && mayRetry) throw new Undecided("which side is larger");
        const sign = real.sign(right[1]);
        const ratio = sign === 1 || (sign === -1 && relation === "=") ? real.div(left[0], right[1]) : undefined;
        const least = ratio && real.enclose(ratio).lo;
        const isClose =
          outcome === "fails" &&
          least
            ?.minus(1)
            .abs()
            .lt(10 ** (3 - DIGITS));
        const digits = isClose ? real.precision : DIGITS;
        return {
          ...{
            label,
            relation,
            outcome,
            left: enclosureOf(real, left, digits),
            right: enclosureOf(real, right, digits),
          },
          ratio: least ? withoutTrailingZeros(decimalText(least, RATIO_DIGITS, "down")) : null,
          score: least ? least.toNumber() : -Number.MAX_VALUE,
        };
      });
    } catch (fault) {
      if (fault instanceof Undecided && !mayRetry) return undefined;
      throw fault;
    }
  });
}
