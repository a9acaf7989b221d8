// What a sum's form shows of its values, at the points of its variables' ranges where it is defined.
import { exactValue } from "../../../arithmetic/exact/double.js";
import { Rational } from "../../../arithmetic/exact/rational.js";
import type { End, Range } from "./range.js";
import {
  addSpans,
  atanSpan,
  expSpan,
  logSpan,
  multiplySpans,
  piSpan,
  powerSpan,
  type Span,
  spanOf,
  tanhSpan,
  UNIT,
  waveSpan,
} from "./span.js";
import { type Atom, constant, loneAtom, type Monomial, negated, type Sum, subtract } from "./sum.js";
import { cached, spend } from "./workspace.js";

export function spanOfRange({ low, high }: Range): Span {
  return { lo: low ? spanOf(low.at).lo : -Infinity, hi: high ? spanOf(high.at).hi : Infinity };
}

export const encloseAtom = cached((atom: Atom): Span => {
  const [first, second] = atom.operands.map(enclose);
  switch (atom.kind) {
    case "variable":
      return spanOfRange(atom.range);
    case "pi":
      return piSpan();
    case "prime":
    case "bracket":
      return first;
    case "exp":
      return expSpan(first);
    case "log":
      return logSpan(first);
    case "tanh":
      return tanhSpan(first);
    case "atan":
      return atanSpan(first);
    case "sin":
    case "cos":
      return waveSpan(atom.kind, first);
    case "max":
      return {
        lo: Math.max(first.lo, second.lo, isAbsoluteValue(atom) ? 0 : -Infinity),
        hi: Math.max(first.hi, second.hi),
      };
    case "ceil":
      return {
        lo: Math.max(Math.ceil(first.lo), isPositive(atom.operands[0]) ? 1 : -Infinity),
        hi: Math.ceil(first.hi),
      };
    case "logFactorial":
      return { lo: 0, hi: Infinity };
  }
});

export function isAbsoluteValue({ kind, operands }: Atom): boolean {
  return kind === "max" && subtract(operands[0], negated(operands[1])).size === 0;
}

export const encloseMonomial = cached(({ powers }: Monomial): Span => {
  spend(powers.size);
  return [...powers].map(([atom, exponent]) => powerSpan(encloseAtom(atom), exponent)).reduce(multiplySpans, UNIT);
});

export function encloseTerm(monomial: Monomial, coefficient: Rational): Span {
  return multiplySpans(spanOf(coefficient), encloseMonomial(monomial));
}

/** The exact range of a + b x. */
function linearRange(sum: Sum): Range | undefined {
  const moving = [...sum].filter(([{ powers }]) => powers.size > 0);
  const atom = moving.length === 1 ? loneAtom(moving[0][0]) : undefined;
  if (atom?.kind !== "variable") return undefined;
  const slope = moving[0][1];
  const offset = [...sum].find(([{ powers }]) => powers.size === 0)?.[1] ?? Rational.ZERO;
  const image = (end?: End) => end && { at: offset.add(slope.mul(end.at)), open: end.open };
  const { low, high } = atom.range;
  return slope.sign() > 0 ? { low: image(low), high: image(high) } : { low: image(high), high: image(low) };
}

export const enclose = cached((sum: Sum): Span => {
  spend(sum.size);
  const exact = sum.size <= 2 && linearRange(sum);
  if (exact) return spanOfRange(exact);
  return [...sum]
    .map(([monomial, coefficient]) => encloseTerm(monomial, coefficient))
    .reduce(addSpans, { lo: 0, hi: 0 });
});

export const isNonnegative = (sum: Sum): boolean => enclose(sum).lo >= 0;

export const isPositiveAtom = cached((atom: Atom): boolean => {
  if (atom.kind === "exp" || encloseAtom(atom).lo > 0) return true;
  if (atom.kind === "variable") return startsAboveZero(atom.range);
  if (atom.kind === "log") return isPositive(subtract(atom.operands[0], constant(1)));
  return ["bracket", "tanh", "atan", "max"].includes(atom.kind) && atom.operands.some(isPositive);
});

function startsAboveZero({ low }: Range): boolean {
  return low !== undefined && (low.at.sign() > 0 || (low.at.sign() === 0 && low.open));
}

/** An atom under a negative power is not 0 where the monomial is defined. */
export function isNonzero({ powers }: Monomial): boolean {
  return [...powers].every(
    ([atom, exponent]) => exponent.sign() < 0 || isPositiveAtom(atom) || encloseAtom(atom).hi < 0,
  );
}

export const isPositive = cached((sum: Sum): boolean => {
  const { lo } = enclose(sum);
  if (lo !== 0) return lo > 0;
  const exact = linearRange(sum);
  if (exact) return startsAboveZero(exact);
  const hasNoNegativeTerm = [...sum].every(([monomial, coefficient]) => encloseTerm(monomial, coefficient).lo >= 0);
  return hasNoNegativeTerm && [...sum.keys()].some(isNonzero);
});

/** A range that holds the sum's values. */
export function rangeOf(sum: Sum): Range {
  const exact = linearRange(sum);
  if (exact) return exact;
  const { lo, hi } = enclose(sum);
  const endAt = (at: number, open: boolean) => (Number.isFinite(at) ? { at: exactValue(at), open } : undefined);
  return { low: endAt(lo, lo === 0 && isPositive(sum)), high: endAt(hi, hi === 0 && isPositive(negated(sum))) };
}
