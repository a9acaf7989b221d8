import { decimalText } from "../arithmetic/exact/decimal-text.js";
import { intervals } from "../arithmetic/intervals/interval-arithmetic.js";

/** A bound as a decimal of so many digits, rounded away from what it bounds. */
export function outwardText(bound: number, digits: number, direction: "down" | "up"): string {
  if (!Number.isFinite(bound)) return String(bound);
  const { lo, hi } = intervals(digits + 3).fromNumber(bound);
  return decimalText(direction === "up" ? hi : lo, digits, direction);
}
