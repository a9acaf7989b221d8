// Coefficients of 105 to 148 bits. Networks with the paper's weights need them, and take nearly twice as long to
// certify in fixed point.
import { productError, sumError } from "../error-free.js";
import { type Coefficients, Floating, finite, floorToFixed } from "./coefficients.js";
import { twoTo } from "./outward.js";

/**
 * Each coefficient is three doubles, each about u = 2^-53 of the one before at most. Let G be the sum of the sizes of
 * the products. Terms of the orders G and u G are added without error, and leave a sum whose last parts are below u G
 * and 6 u^2 G. Those of the order u^2 G come to less than 30 u^2 G and are rounded 12 times, and 3 u^3 G is dropped:
 * less than 2^9 u^3 G in all for each product.
 */
export class TripleDoubles extends Floating implements Coefficients {
  readonly name = "triple-double";
  readonly parts = 3;
  readonly relative = twoTo(-150);

  fromFixed(x: bigint): number[] {
    const high = finite(Number(x));
    const rest = x - BigInt(high);
    const middle = Number(rest);
    const unit = twoTo(-this.scale);
    return [high * unit, middle * unit, Number(rest - BigInt(middle)) * unit];
  }

  /** Three floors lose up to three units, of which one is given back. */
  toFixed(values: number[], index: number): bigint {
    const part = (n: number) => floorToFixed(values[3 * index + n], this.scale);
    return part(0) + part(1) + part(2) + 1n;
  }

  toNumber(values: number[], index: number): number {
    return values[3 * index];
  }

  addRow(a: number[], index: number, b: number[], picks: Int32Array, slots: Int32Array, count: number): void {
    const { sums } = this;
    const x0 = a[3 * index];
    const x1 = a[3 * index + 1];
    const x2 = a[3 * index + 2];
    for (let n = 0; n < count; n++) {
      const y0 = b[3 * picks[n]];
      const y1 = b[3 * picks[n] + 1];
      const y2 = b[3 * picks[n] + 2];
      const slot = 3 * slots[n];
      const product = x0 * y0;
      const lost = productError(x0, y0, product);
      const left = x0 * y1;
      const right = x1 * y0;
      const high = sums[slot] + product;
      const carry = sumError(sums[slot], product, high);
      const cross = left + right;
      const own = cross + lost;
      const joined = own + sums[slot + 1];
      const middle = joined + carry;
      const low =
        sums[slot + 2] +
        (x0 * y2 + x1 * y1 + x2 * y0) +
        (productError(x0, y1, left) + productError(x1, y0, right)) +
        (sumError(left, right, cross) + sumError(cross, lost, own)) +
        (sumError(own, sums[slot + 1], joined) + sumError(joined, carry, middle));
      const tail = middle + low;
      sums[slot] = high + tail;
      sums[slot + 1] = sumError(high, tail, high + tail);
      sums[slot + 2] = sumError(middle, low, tail);
    }
  }

  /** After cancellation the parts may overlap. Five exact sums put them in order again. */
  take(slot: number, values: number[], index: number): number {
    const { sums } = this;
    const at = 3 * slot;
    const tail = sums[at + 1] + sums[at + 2];
    const belowTail = sumError(sums[at + 1], sums[at + 2], tail);
    const rough = sums[at] + tail;
    const belowRough = sumError(sums[at], tail, rough);
    const rest = belowRough + belowTail;
    const belowRest = sumError(belowRough, belowTail, rest);
    const high = rough + rest;
    const belowHigh = sumError(rough, rest, high);
    const middle = belowHigh + belowRest;
    values[3 * index] = high;
    values[3 * index + 1] = middle;
    values[3 * index + 2] = sumError(belowHigh, belowRest, middle);
    sums[at] = 0;
    sums[at + 1] = 0;
    sums[at + 2] = 0;
    return Math.abs(high);
  }
}
