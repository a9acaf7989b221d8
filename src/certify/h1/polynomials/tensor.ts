// Arrays of midpoints and radii, with the last axis changing fastest. Every operation encloses its true result.
import type { EnclosedValues, Enclosure } from "../models/modelled-function.js";
import { type BlockMatrix, type DenseMatrix, longestRow } from "./block-matrix.js";
import { NEGLIGIBLE, raised, UNIT_ROUNDOFF } from "./rounding.js";

export const productOf = (factors: readonly number[]): number =>
  factors.reduce((product, factor) => product * factor, 1);

/** The entries of a tensor along one axis, with all other indices fixed, are called a fibre. */
interface Fibres {
  /** The number of index choices on the earlier axes. */
  readonly before: number;
  /** That on the later axes, which is also the distance between a fibre's entries. */
  readonly stride: number;
}

export function fibresOf(shape: readonly number[], axis: number, length: number): Fibres {
  if (shape[axis] !== length)
    throw new RangeError(`Axis ${axis} has ${shape[axis]} entries, where ${length} are needed.`);
  return { before: productOf(shape.slice(0, axis)), stride: productOf(shape.slice(axis + 1)) };
}

/** Multiplies fibres by the blocks of one matrix. Each part of a fibre is copied first, since its entries lie far apart. */
class FibreProduct {
  private readonly midpoints: Float64Array;
  /** What the size of a matrix entry multiplies, and what its radius multiplies. */
  private readonly doubts: Float64Array;
  private readonly sizes: Float64Array;
  private readonly rounding: number;

  constructor(
    matrix: BlockMatrix,
    private readonly stride: number,
  ) {
    const length = longestRow(matrix);
    this.midpoints = new Float64Array(length);
    this.doubts = new Float64Array(length);
    this.sizes = new Float64Array(length);
    this.rounding = (length + 1) * UNIT_ROUNDOFF;
  }

  read(source: EnclosedValues, from: number, count: number): void {
    const { midpoints, doubts, sizes, rounding, stride } = this;
    for (let k = 0, at = from; k < count; k++, at += stride) {
      const size = Math.abs(source.midpoints[at]);
      midpoints[k] = source.midpoints[at];
      doubts[k] = source.radii[at] + rounding * size + NEGLIGIBLE * NEGLIGIBLE;
      sizes[k] = source.radii[at] + size;
    }
  }

  /** With a in A ± r and x in X ± s, the term a x lies within |A| s + r (|X| + s) of A X. Summing adds `rounding` times |A X|. */
  addTo(target: EnclosedValues, to: number, block: DenseMatrix): void {
    const { midpoints, doubts, sizes, stride } = this;
    const { rows, columns, midpoints: entries, radii: entryRadii } = block;
    for (let row = 0, at = 0; row < rows; row++) {
      let sum = 0;
      let doubt = 0;
      for (let k = 0; k < columns; k++, at++) {
        sum += entries[at] * midpoints[k];
        doubt += Math.abs(entries[at]) * doubts[k] + entryRadii[at] * sizes[k];
      }
      target.midpoints[to + row * stride] += sum;
      target.radii[to + row * stride] += doubt;
    }
  }
}

export class EnclosedTensor implements EnclosedValues {
  /** Without radii the entries are exact. */
  constructor(
    readonly shape: readonly number[],
    readonly midpoints: Float64Array = new Float64Array(productOf(shape)),
    readonly radii: Float64Array = new Float64Array(midpoints.length),
  ) {
    if (midpoints.length !== productOf(shape) || radii.length !== midpoints.length) {
      throw new RangeError(`A tensor of shape [${shape}] needs ${productOf(shape)} entries.`);
    }
  }

  /** The same entries in another shape, such as one without an axis of length 1. */
  reshaped(shape: readonly number[]): EnclosedTensor {
    return new EnclosedTensor(shape, this.midpoints, this.radii);
  }

  /** The entries whose index along one axis runs from `first` up to, but without, `end`. */
  slice(axis: number, first: number, end: number): EnclosedTensor {
    const length = this.shape[axis];
    const { before, stride } = fibresOf(this.shape, axis, length);
    const result = new EnclosedTensor(this.shape.with(axis, end - first));
    const run = (end - first) * stride;
    for (let outer = 0; outer < before; outer++) {
      const from = (outer * length + first) * stride;
      result.midpoints.set(this.midpoints.subarray(from, from + run), outer * run);
      result.radii.set(this.radii.subarray(from, from + run), outer * run);
    }
    return result;
  }

  plus(other: EnclosedTensor): EnclosedTensor {
    return this.signedSum(other, 1);
  }

  minus(other: EnclosedTensor): EnclosedTensor {
    return this.signedSum(other, -1);
  }

  /** The product, entry by entry. */
  times(other: EnclosedTensor): EnclosedTensor {
    const result = this.blankLike(other);
    for (let at = 0; at < result.midpoints.length; at++) {
      const product = this.midpoints[at] * other.midpoints[at];
      const otherSize = Math.abs(other.midpoints[at]) + other.radii[at];
      const doubt = Math.abs(this.midpoints[at]) * other.radii[at] + this.radii[at] * otherSize;
      result.midpoints[at] = product;
      result.radii[at] = raised(doubt + UNIT_ROUNDOFF * Math.abs(product));
    }
    return result;
  }

  /** The product with a number that lies within `radius` of `factor`. */
  scaled(factor: number, radius = 0): EnclosedTensor {
    const factors = new EnclosedTensor(this.shape);
    factors.midpoints.fill(factor);
    factors.radii.fill(radius);
    return this.times(factors);
  }

  /** The matrix applied to every fibre along one axis. */
  along(axis: number, matrix: BlockMatrix): EnclosedTensor {
    const { before, stride } = fibresOf(this.shape, axis, matrix.columns);
    const result = new EnclosedTensor(this.shape.with(axis, matrix.rows));
    const product = new FibreProduct(matrix, stride);
    for (let outer = 0; outer < before; outer++) {
      for (const { firstRow, firstColumn, entries } of matrix.blocks) {
        const from = (outer * matrix.columns + firstColumn) * stride;
        const to = (outer * matrix.rows + firstRow) * stride;
        for (let fibre = 0; fibre < stride; fibre++) {
          product.read(this, from + fibre, entries.columns);
          product.addTo(result, to + fibre, entries);
        }
      }
    }
    const { midpoints, radii } = result;
    for (let at = 0; at < radii.length; at++) radii[at] = Number.isFinite(midpoints[at]) ? raised(radii[at]) : Infinity;
    return result;
  }

  /** One matrix for each axis. */
  alongEach(matrices: readonly BlockMatrix[]): EnclosedTensor {
    // The matrices that shrink the tensor most go first, which leaves the least work for the others.
    const growth = (axis: number) => matrices[axis].rows / matrices[axis].columns;
    const order = [...matrices.keys()].sort((a, b) => growth(a) - growth(b));
    return order.reduce<EnclosedTensor>((tensor, axis) => tensor.along(axis, matrices[axis]), this);
  }

  /** The entry at this position of the flat array. */
  enclosureAt(at: number): Enclosure {
    const midpoint = this.midpoints[at];
    const radius = raised(this.radii[at] + 2 * UNIT_ROUNDOFF * Math.abs(midpoint));
    return radius < Infinity ? [midpoint - radius, midpoint + radius] : [-Infinity, Infinity];
  }

  /** An upper bound on the size of each entry, up to one rounding. */
  sizes(): Float64Array {
    const sizes = new Float64Array(this.radii.length);
    for (let at = 0; at < sizes.length; at++) sizes[at] = Math.abs(this.midpoints[at]) + this.radii[at];
    return sizes;
  }

  private signedSum(other: EnclosedTensor, sign: 1 | -1): EnclosedTensor {
    const result = this.blankLike(other);
    for (let at = 0; at < result.midpoints.length; at++) {
      const sum = this.midpoints[at] + sign * other.midpoints[at];
      result.midpoints[at] = sum;
      result.radii[at] = raised(this.radii[at] + other.radii[at] + UNIT_ROUNDOFF * Math.abs(sum));
    }
    return result;
  }

  private blankLike(other: EnclosedTensor): EnclosedTensor {
    if (String(this.shape) !== String(other.shape))
      throw new RangeError(`The shapes [${this.shape}] and [${other.shape}] differ.`);
    return new EnclosedTensor(this.shape);
  }
}
