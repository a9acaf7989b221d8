// The values that a search may answer with, numbered in order, so that what is printed is exactly what was verified.
import { DecimalGrid } from "../decimal-grid.js";

/** The decimals of a mantissa that a float64 can give. */
const FLOAT_DECIMALS = 16;
/** Integers are printed in full below 10 to this power, or to the number of digits if that is more. */
const FULL_INTEGER_TENS = 21;
/** Values reach from 10 to minus this power up to 10 to this power. */
const MOST_TENS = 1_000_000_000;

/** Index 0 is the value 0, and opposite indices are opposite values. */
export class SearchGrid {
  readonly last: bigint;
  private readonly decimals: DecimalGrid;
  /** Up to this index each value is its own index; decimals of `digits` figures follow. */
  private readonly lastWhole: bigint;
  private readonly shift: bigint;

  constructor(
    private readonly digits: number,
    isInteger: boolean,
  ) {
    const wholeTens = BigInt(Math.max(FULL_INTEGER_TENS, digits));
    this.decimals = new DecimalGrid(digits);
    this.lastWhole = isInteger ? 10n ** wholeTens : 0n;
    this.shift = (isInteger ? wholeTens : BigInt(-MOST_TENS)) * this.decimals.perDecade - this.lastWhole;
    this.last = BigInt(MOST_TENS) * this.decimals.perDecade - this.shift;
  }

  valueAt(index: bigint): string {
    if (index < 0n) return `-${this.valueAt(-index)}`;
    return index <= this.lastWhole ? String(index) : this.decimals.decimalAt(index + this.shift);
  }

  /** The index of a positive value near the one with this logarithm to base 10. */
  indexNear(log10: number): bigint {
    if (this.lastWhole > 0n && log10 <= FULL_INTEGER_TENS) return BigInt(Math.max(1, Math.round(10 ** log10)));
    const decade = Math.floor(log10);
    const figures = (10 ** (log10 - decade)).toFixed(Math.min(this.digits - 1, FLOAT_DECIMALS));
    if (this.lastWhole > 0n && decade < this.digits) {
      return BigInt(figures.replace(".", "")) * 10n ** BigInt(decade - FLOAT_DECIMALS);
    }
    return this.decimals.indexOf(`${figures}e${decade}`) - this.shift;
  }
}

/** Bisects between an index that fails and one that works, in either order, to one that works beside one that fails. */
export function boundaryBetween(failing: bigint, working: bigint, works: (index: bigint) => boolean): bigint {
  let fails = failing;
  let passes = working;
  while (passes - fails > 1n || fails - passes > 1n) {
    const middle = (fails + passes) >> 1n;
    if (works(middle)) passes = middle;
    else fails = middle;
  }
  return passes;
}
