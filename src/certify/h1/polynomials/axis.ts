// One axis of a tensor mesh. It serves both as the layout of a polynomial's coefficients and as a composite Gauss rule.
import type { AxisNodes, Enclosure } from "../models/modelled-function.js";
import { gaussRule, MOST_GAUSS_NODES, NODE_ERROR } from "./gauss-rule.js";
import { addPairs, exactSum, multiplyPairs, type Pair, pairOf } from "./pairs.js";
import { raised } from "./rounding.js";

/** Within these limits, nodes and weights neither overflow nor lose digits to underflow. */
export const LEAST_WIDTH = 1e-100;
export const LARGEST_BREAK = 1e100;

/** The cells between `breaks`, with `sizes` Legendre coefficients, or Gauss nodes, in each. */
export class Axis {
  /** Where each cell's entries begin. One more entry gives their total. */
  readonly starts: readonly number[];

  constructor(
    readonly breaks: readonly number[],
    readonly sizes: readonly number[],
  ) {
    if (sizes.length === 0 || breaks.length !== sizes.length + 1) {
      throw new RangeError("An axis needs a cell, and one more break than cells.");
    }
    if (
      !breaks.every((x) => Math.abs(x) <= LARGEST_BREAK) ||
      !sizes.every((_, cell) => this.width(cell) >= LEAST_WIDTH)
    ) {
      throw new RangeError(
        `The breaks of an axis must rise by at least ${LEAST_WIDTH}, and stay within ${LARGEST_BREAK}.`,
      );
    }
    if (!sizes.every((size) => Number.isInteger(size) && size >= 1 && size <= MOST_GAUSS_NODES)) {
      throw new RangeError(`A cell must have from 1 to ${MOST_GAUSS_NODES} entries along each axis.`);
    }
    const starts = [0];
    for (const [cell, size] of sizes.entries()) starts.push(starts[cell] + size);
    this.starts = starts;
  }

  static withSize(breaks: readonly number[], size: number): Axis {
    return new Axis(breaks, new Array(breaks.length - 1).fill(size));
  }

  get cellCount(): number {
    return this.sizes.length;
  }

  /** The number of coefficients, or of nodes. */
  get length(): number {
    return this.starts[this.cellCount];
  }

  side(cell: number): Enclosure {
    return [this.breaks[cell], this.breaks[cell + 1]];
  }

  /** It is off by one rounding. */
  width(cell: number): number {
    return this.breaks[cell + 1] - this.breaks[cell];
  }

  /** The last cell that begins at or before x, or else the first. */
  cellAt(x: number): number {
    let first = 0;
    let last = this.cellCount - 1;
    while (first < last) {
      const middle = (first + last + 1) >> 1;
      if (this.breaks[middle] <= x) first = middle;
      else last = middle - 1;
    }
    return first;
  }

  /** The cells from `first` up to, but without, `end`. */
  slice(first: number, end: number): Axis {
    return new Axis(this.breaks.slice(first, end + 1), this.sizes.slice(first, end));
  }

  /** The distance of each of a cell's nodes from `origin`, a point at or before the cell. */
  nodesFrom(origin: number, cell: number): Pair[] {
    const [low, high] = this.side(cell);
    const offset = exactSum(low, -origin);
    const halfWidth = multiplyPairs(exactSum(high, -low), pairOf(0.5));
    return gaussRule(this.sizes[cell]).nodes.map((node) =>
      addPairs(offset, multiplyPairs(halfWidth, addPairs(node, pairOf(1)))),
    );
  }

  nodes(): AxisNodes {
    const nodes = this.sizes.flatMap((_, cell) => {
      const low = this.breaks[cell];
      return this.nodesFrom(low, cell).map((distance) => addPairs(pairOf(low), distance));
    });
    // No half-width exceeds the reach, and the pairs' roundings are far below a second NODE_ERROR.
    const reach = Math.max(Math.abs(this.breaks[0]), Math.abs(this.breaks[this.cellCount]));
    return {
      high: Float64Array.from(nodes, (node) => node.high),
      low: Float64Array.from(nodes, (node) => node.low),
      error: raised(2 * NODE_ERROR * reach),
    };
  }

  /** They sum to the axis's length. Each is within twice WEIGHT_ERROR of the true weight, as a share of it. */
  weights(): Float64Array {
    const weights = new Float64Array(this.length);
    for (const [cell, size] of this.sizes.entries()) {
      const width = this.width(cell);
      weights.set(
        gaussRule(size).weights.map((weight) => weight * width),
        this.starts[cell],
      );
    }
    return weights;
  }
}

export function sortedUnion(lists: readonly (readonly number[])[]): number[] {
  return [...new Set(lists.flat())].sort((a, b) => a - b);
}

function refinement(
  axes: readonly Axis[],
  extraBreaks: readonly number[],
  sizeFrom: (sizes: number[]) => number,
): Axis {
  const low = axes[0].breaks[0];
  const high = axes[0].breaks[axes[0].cellCount];
  if (axes.some((axis) => axis.breaks[0] !== low || axis.breaks[axis.cellCount] !== high)) {
    throw new RangeError("Only axes with the same ends have a common refinement.");
  }
  const breaks = sortedUnion([...axes.map((axis) => axis.breaks), extraBreaks.filter((x) => x > low && x < high)]);
  const sizes = breaks.slice(0, -1).map((x) => sizeFrom(axes.map((axis) => axis.sizes[axis.cellAt(x)])));
  return new Axis(breaks, sizes);
}

/** The axis that holds any sum of polynomials on these axes. As a rule, it integrates the square of that sum exactly. */
export function commonRefinement(axes: readonly Axis[], extraBreaks: readonly number[] = []): Axis {
  return refinement(axes, extraBreaks, (sizes) => Math.max(...sizes));
}

/** The axis that holds the product of two polynomials on these axes. */
export function productAxis(first: Axis, second: Axis): Axis {
  return refinement([first, second], [], (sizes) => sizes[0] + sizes[1] - 1);
}
