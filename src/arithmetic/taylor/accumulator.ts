// The inner loops of Taylor models: sparse sums of products, with a bound on all that is rounded or dropped.
import { Undecided } from "../faults.js";
import type { Coefficients, Values } from "./coefficients.js";
import { PRECISION, Remainder, type Scalar, type Terms } from "./model.js";
import type { Monomials } from "./monomials.js";
import { up } from "./outward.js";

/** A model is given up past this many monomials. */
const MOST_MONOMIALS = 6000;

/** A polynomial arranged to be the right factor of products: by rising degree, with the extent of each tail. */
interface RightFactor {
  readonly terms: Terms;
  /** The indices into `terms` by rising degree, and the monomials and sizes there. */
  readonly order: readonly number[];
  readonly ids: readonly number[];
  readonly sizes: readonly number[];
  /** How many terms have at most each degree. */
  readonly counts: readonly number[];
  /** The extent of the terms from each position in `order` on. */
  readonly tailSizes: readonly number[];
  readonly tailSlopes: readonly number[];
}

export function asRightFactor(terms: Terms, { degrees, slopes }: Monomials): RightFactor {
  const { ids, sizes } = terms;
  const byDegree: number[][] = [];
  for (let n = 0; n < ids.length; n++) {
    byDegree[degrees[ids[n]]] ??= [];
    byDegree[degrees[ids[n]]].push(n);
  }
  const order: number[] = [];
  const counts: number[] = [];
  for (let degree = 0; degree < byDegree.length; degree++) {
    if (byDegree[degree]) order.push(...byDegree[degree]);
    counts.push(order.length);
  }
  const tailSizes = new Array<number>(ids.length + 1).fill(0);
  const tailSlopes = tailSizes.slice();
  for (let n = ids.length - 1; n >= 0; n--) {
    tailSizes[n] = up(tailSizes[n + 1] + sizes[order[n]]);
    tailSlopes[n] = up(tailSlopes[n + 1] + sizes[order[n]] * slopes[ids[order[n]]]);
  }
  return {
    terms,
    order,
    ids: order.map((n) => ids[n]),
    sizes: order.map((n) => sizes[n]),
    counts,
    tailSizes,
    tailSlopes,
  };
}

function countUpToDegree({ counts, ids }: RightFactor, degree: number): number {
  if (degree < 0) return 0;
  return degree < counts.length ? counts[degree] : ids.length;
}

/** Adds up multiples and products of terms, one sum at a time, and counts all that is rounded or dropped. */
export class Accumulator {
  /** Each monomial has a slot for its running sum. These say which slots the present sum has touched. */
  private isUsed = new Uint8Array(0);
  private used = new Int32Array(0);
  private usedCount = 0;
  /** One row of products: which term of the right factor each takes, and into which slot it goes. */
  private picks = new Int32Array(0);
  private slots = new Int32Array(0);
  /** No slot has had more products added than this. */
  private rows = 0;
  /** The extent of the products, had none of them cancelled. */
  private uncancelled = new Remainder();
  /** A result is gathered here and then copied, which is quicker than growing three new lists term by term. */
  private readonly gathered: { ids: number[]; values: Values; sizes: number[] };

  constructor(
    private readonly format: Coefficients,
    private readonly monomials: Monomials,
  ) {
    this.gathered = { ids: [], values: format.empty(), sizes: [] };
  }

  /** Adds scalar * terms; the scalar's own error goes to `rest`. */
  addMultiple(scalar: Scalar, terms: Terms, rest: Remainder): void {
    const { ids } = terms;
    if (ids.length === 0) return;
    this.makeRoom(ids.length);
    const { picks, slots } = this;
    for (let n = 0; n < ids.length; n++) {
      picks[n] = n;
      slots[n] = this.use(ids[n]);
    }
    this.format.addRow(scalar.values, 0, terms.values, picks, slots, ids.length);
    this.rows++;
    this.uncancelled.add(scalar.size * terms.size, scalar.size * terms.slope, PRECISION);
    rest.add(scalar.error * terms.size, scalar.error * terms.slope, PRECISION);
  }

  /** Adds left * right, but for the terms above `degree` (blamed on `axis`) or below `least`, which go to `rest`. */
  addProduct(left: Terms, right: RightFactor, degree: number, least: number, axis: number, rest: Remainder): void {
    const { monomials } = this;
    const { degrees, slopes } = monomials;
    const { order, ids, sizes, tailSizes, tailSlopes } = right;
    const { values } = right.terms;
    const aboveDegree = new Remainder();
    const belowLeast = new Remainder();
    this.makeRoom(ids.length);
    const { picks, slots } = this;
    for (let i = 0; i < left.ids.length; i++) {
      const id = left.ids[i];
      const size = left.sizes[i];
      const slope = up(size * slopes[id]);
      const degreeLeft = degree - degrees[id];
      const smallest = least / size;
      let count = 0;
      let smallSize = 0;
      let smallSlope = 0;
      const kept = countUpToDegree(right, degreeLeft);
      const row = monomials.rowOf(id);
      for (let j = 0; j < kept; j++) {
        if (sizes[j] > smallest) {
          const tabulated = ids[j] < row.length ? row[ids[j]] : 0;
          picks[count] = order[j];
          slots[count++] = this.use(tabulated > 0 ? tabulated - 1 : monomials.product(id, ids[j]));
        } else {
          smallSize += sizes[j];
          smallSlope += sizes[j] * slopes[ids[j]];
        }
      }
      if (count > 0) this.format.addRow(left.values, i, values, picks, slots, count);
      belowLeast.add(size * smallSize, slope * smallSize + size * up(smallSlope), PRECISION);
      aboveDegree.add(size * tailSizes[kept], slope * tailSizes[kept] + size * tailSlopes[kept], axis);
      if (this.usedCount > MOST_MONOMIALS) {
        throw new Undecided(`an expansion needs more than ${MOST_MONOMIALS} terms`);
      }
    }
    this.rows += Math.min(left.ids.length, ids.length);
    this.uncancelled.addProduct(left, right.terms, PRECISION);
    rest.addScaled(1, belowLeast).addScaled(1, aboveDegree);
  }

  /** The sum as a polynomial. Terms up to the size `least`, and the rounding errors, go to `rest`. */
  polynomial(least: number, rest: Remainder): Terms {
    return this.collect(least, rest, undefined);
  }

  /** The sum as multiples of these remainders. */
  multiplesOf(remainders: readonly Remainder[], least: number, rest: Remainder): Terms {
    return this.collect(least, rest, remainders);
  }

  /** Ends the sum. Its slots stand for `remainders` if those are given, and otherwise for monomials. */
  private collect(least: number, rest: Remainder, remainders: readonly Remainder[] | undefined): Terms {
    const { format, used, usedCount } = this;
    const { slopes } = this.monomials;
    const { ids, values, sizes } = this.gathered;
    let count = 0;
    let size = 0;
    let slope = 0;
    let lostSize = 0;
    let lostSlope = 0;
    for (let n = 0; n < usedCount; n++) {
      const id = used[n];
      const ownSize = remainders ? remainders[id].size : 1;
      const ownSlope = remainders ? remainders[id].slope : slopes[id];
      const smallest = remainders ? least / (ownSize + ownSlope) : least;
      const coefficient = format.take(id, values, count);
      this.isUsed[id] = 0;
      let lost = format.absolute;
      if (coefficient > smallest) {
        ids[count] = id;
        sizes[count] = coefficient;
        count++;
        size += coefficient * ownSize;
        slope += coefficient * ownSlope;
      } else lost += coefficient;
      lostSize += lost * ownSize;
      lostSlope += lost * ownSlope;
    }
    if (usedCount > 0) {
      const rounding = format.relative * (this.rows + 1);
      rest.add(lostSize + rounding * this.uncancelled.size, lostSlope + rounding * this.uncancelled.slope, PRECISION);
    }
    this.usedCount = 0;
    this.rows = 0;
    this.uncancelled = new Remainder();
    return {
      ids: ids.slice(0, count),
      values: values.slice(0, count * format.parts),
      sizes: sizes.slice(0, count),
      size: up(size),
      slope: up(slope),
    };
  }

  /** Forgets a sum that was left unfinished. */
  clear(): void {
    this.polynomial(Infinity, new Remainder());
  }

  /** Notes that the present sum touches a slot, and returns the slot. */
  private use(slot: number): number {
    if (slot >= this.isUsed.length) this.addSlots(2 * slot + 64);
    if (this.isUsed[slot] === 0) {
      this.isUsed[slot] = 1;
      this.used[this.usedCount++] = slot;
    }
    return slot;
  }

  private addSlots(count: number): void {
    const { isUsed, used } = this;
    this.isUsed = new Uint8Array(count);
    this.isUsed.set(isUsed);
    this.used = new Int32Array(count);
    this.used.set(used);
    this.format.reserve(count);
  }

  private makeRoom(count: number): void {
    if (count <= this.picks.length) return;
    this.picks = new Int32Array(2 * count);
    this.slots = new Int32Array(2 * count);
  }
}
