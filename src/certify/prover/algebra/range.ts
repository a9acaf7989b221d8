// The exact range of a variable.
import { Rational } from "../../../arithmetic/exact/rational.js";

export interface End {
  readonly at: Rational;
  /** The range does not hold the end itself. */
  readonly open: boolean;
}

/** A missing end is infinite. The ends of a range of integers are whole and closed. */
export interface Range {
  readonly low?: End;
  readonly high?: End;
  readonly integer?: boolean;
}

export type Side = "low" | "high";
export const sides = ["low", "high"] as const;

/** The direction that leads from an end into its range. */
export const inward = (side: Side): Rational => Rational.of(side === "low" ? 1 : -1);

export const closedAt = (at: Rational): End => ({ at, open: false });
export const openAt = (at: Rational): End => ({ at, open: true });
export const pointRange = (at: Rational): Range => ({ low: closedAt(at), high: closedAt(at) });

/** All reals strictly between the ends. */
export function interior({ low, high }: Range): Range {
  return { low: low && openAt(low.at), high: high && openAt(high.at) };
}

export const isOpen = (range: Range): boolean => !range.integer && sides.every((side) => range[side]?.open ?? true);

export function isEmpty({ low, high }: Range): boolean {
  if (!low || !high) return false;
  const order = low.at.compare(high.at);
  return order > 0 || (order === 0 && (low.open || high.open));
}

function wholeEnd({ at, open }: End, side: Side): End {
  if (at.isInteger()) return closedAt(open ? at.add(inward(side)) : at);
  return closedAt(Rational.of(side === "low" ? at.ceil() : at.floor()));
}

/** The part of the range that a further end leaves. */
export function narrowed(range: Range, side: Side, given: End): Range {
  const end = range.integer ? wholeEnd(given, side) : given;
  const known = range[side];
  const gain = known ? end.at.sub(known.at).mul(inward(side)).sign() : 1;
  return gain > 0 || (gain === 0 && end.open) ? { ...range, [side]: end } : range;
}

/** Such as "0 < x <= 1" or "integer n >= 2". Different ranges have different texts. */
export function rangeText(name: string, { low, high, integer }: Range): string {
  const equals = (end: End) => (end.open ? "" : "=");
  const subject = integer ? `integer ${name}` : name;
  if (!high) return low ? `${subject} >${equals(low)} ${low.at}` : `any ${integer ? "integer" : "real"} ${name}`;
  const upper = `${subject} <${equals(high)} ${high.at}`;
  return low ? `${low.at} <${equals(low)} ${upper}` : upper;
}
