// The number formats for the coefficients of Taylor models, each with an a priori bound on its rounding.
import { SPLITTER } from "../error-free.js";
import { Undecided } from "../faults.js";
import { TINY, twoTo } from "./outward.js";

/** A list of coefficients, in the layout of the format that made it. */
export type Values = unknown[];

/** A format for the coefficients of Taylor models, with a table of running sums in that format. */
export interface Coefficients {
  readonly name: "float64" | "double-double" | "triple-double" | "fixed point";
  /** How many entries of a list one coefficient takes. */
  readonly parts: number;
  /** Numbers enter and leave as integers over 2^scale. */
  readonly scale: number;
  /** A sum of products is off by at most `relative` * (count + 1) * sum |a||b| + `absolute`. */
  readonly relative: number;
  readonly absolute: number;
  empty(): Values;
  /** A list of one, off by at most `relative` times its size. */
  fromFixed(x: bigint): Values;
  /** Off by at most two units. */
  toFixed(values: Values, index: number): bigint;
  /** Off by at most two roundings. */
  toNumber(values: Values, index: number): number;
  /** Makes room for sums in the slots below `count`. */
  reserve(count: number): void;
  /** sums[slots[n]] += a[index] * b[picks[n]] for n < count. */
  addRow(a: Values, index: number, b: Values, picks: Int32Array, slots: Int32Array, count: number): void;
  /** Clears a sum and returns its size, to two roundings. The sum becomes coefficient `index` of `values`. */
  take(slot: number, values: Values, index: number): number;
}

export const LARGEST_VALUE = 1e300;
export const tooLarge = () => new Undecided("a value passes 1e300");

export function finite(x: number): number {
  if (!Number.isFinite(x)) throw tooLarge();
  return x;
}

/** x / 2^scale as a double. */
export function fixedToNumber(x: bigint, scale: number): number {
  const plain = Number(x);
  if (Number.isFinite(plain)) return plain * twoTo(-scale);
  // The integer overflows a double though the number need not, so its halves and the rest are converted apart.
  return Number(x >> BigInt(scale - 1)) / 2 + Number(BigInt.asUintN(scale - 1, x)) * twoTo(-scale);
}

export const floorToFixed = (x: number, scale: number) => BigInt(Math.floor(finite(x * twoTo(scale))));

/** A coefficient takes at most this many doubles. */
const MOST_PARTS = 3;

/** What the formats made of doubles have in common. */
export abstract class Floating {
  readonly absolute = TINY;
  protected sums = new Float64Array(0);

  constructor(readonly scale: number) {}

  empty(): number[] {
    return [];
  }

  reserve(count: number): void {
    if (MOST_PARTS * count <= this.sums.length) return;
    const longer = new Float64Array(MOST_PARTS * count);
    longer.set(this.sums);
    this.sums = longer;
  }
}

export class Doubles extends Floating implements Coefficients {
  readonly name = "float64";
  readonly parts = 1;
  readonly relative = twoTo(-52);

  fromFixed(x: bigint): number[] {
    return [finite(Number(x)) * twoTo(-this.scale)];
  }

  toFixed(values: number[], index: number): bigint {
    return floorToFixed(values[index], this.scale);
  }

  toNumber(values: number[], index: number): number {
    return values[index];
  }

  addRow(a: number[], index: number, b: number[], picks: Int32Array, slots: Int32Array, count: number): void {
    const { sums } = this;
    const factor = a[index];
    for (let n = 0; n < count; n++) sums[slots[n]] += factor * b[picks[n]];
  }

  take(slot: number, values: number[], index: number): number {
    const sum = this.sums[slot];
    this.sums[slot] = 0;
    values[index] = sum;
    return Math.abs(sum);
  }
}

/**
 * Each coefficient is two doubles, the second below the last digit of the first. With u = 2^-53, a product is off by
 * 8 u^2 of its size (Dekker), and adding it by 9 u^2 of the sum of the sizes (Knuth's two-sum, twice).
 */
export class DoubleDoubles extends Floating implements Coefficients {
  readonly name = "double-double";
  readonly parts = 2;
  readonly relative = twoTo(-102);

  fromFixed(x: bigint): number[] {
    const high = finite(Number(x));
    const unit = twoTo(-this.scale);
    return [high * unit, Number(x - BigInt(high)) * unit];
  }

  toFixed(values: number[], index: number): bigint {
    return floorToFixed(values[2 * index], this.scale) + floorToFixed(values[2 * index + 1], this.scale);
  }

  toNumber(values: number[], index: number): number {
    return values[2 * index];
  }

  addRow(a: number[], index: number, b: number[], picks: Int32Array, slots: Int32Array, count: number): void {
    // `productError` and `sumError` are written out here, so that x is split only once for the whole row.
    const { sums } = this;
    const x = a[2 * index];
    const xLow = a[2 * index + 1];
    const xHead = SPLITTER * x - (SPLITTER * x - x);
    const xTail = x - xHead;
    for (let n = 0; n < count; n++) {
      const y = b[2 * picks[n]];
      const yHead = SPLITTER * y - (SPLITTER * y - y);
      const yTail = y - yHead;
      const product = x * y;
      const lost = xHead * yHead - product + xHead * yTail + xTail * yHead + xTail * yTail;
      const productLow = lost + (x * b[2 * picks[n] + 1] + xLow * y);
      const slot = 2 * slots[n];
      const old = sums[slot];
      const sum = old + product;
      const added = sum - old;
      const low = old - (sum - added) + (product - added) + (sums[slot + 1] + productLow);
      const high = sum + low;
      const carried = high - sum;
      sums[slot] = high;
      sums[slot + 1] = sum - (high - carried) + (low - carried);
    }
  }

  take(slot: number, values: number[], index: number): number {
    const { sums } = this;
    const size = Math.abs(sums[2 * slot]);
    values[2 * index] = sums[2 * slot];
    values[2 * index + 1] = sums[2 * slot + 1];
    sums[2 * slot] = 0;
    sums[2 * slot + 1] = 0;
    return size;
  }
}

/** Sums are exact, at twice the scale, and are rounded once. */
export class FixedPoints implements Coefficients {
  readonly name = "fixed point";
  readonly parts = 1;
  readonly relative = 0;
  readonly absolute: number;
  private readonly shift: bigint;
  private readonly sums: bigint[] = [];

  constructor(readonly scale: number) {
    this.absolute = twoTo(-scale);
    this.shift = BigInt(scale);
  }

  empty(): bigint[] {
    return [];
  }

  fromFixed(x: bigint): bigint[] {
    return [x];
  }

  toFixed(values: bigint[], index: number): bigint {
    return values[index];
  }

  toNumber(values: bigint[], index: number): number {
    return fixedToNumber(values[index], this.scale);
  }

  reserve(count: number): void {
    while (this.sums.length < count) this.sums.push(0n);
  }

  addRow(a: bigint[], index: number, b: bigint[], picks: Int32Array, slots: Int32Array, count: number): void {
    const { sums } = this;
    const factor = a[index];
    for (let n = 0; n < count; n++) sums[slots[n]] += factor * b[picks[n]];
  }

  take(slot: number, values: bigint[], index: number): number {
    const sum = this.sums[slot] >> this.shift;
    this.sums[slot] = 0n;
    values[index] = sum;
    return Math.abs(fixedToNumber(sum, this.scale));
  }
}
