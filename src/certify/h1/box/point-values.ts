// A piecewise polynomial and its gradient at scattered points, in plain float64.
import type { Axis } from "../polynomials/axis.js";
import type { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import type { PointValues } from "../reference.js";

const MORE_THAN_ANY_DEGREE = 1_000_000;

/** The Legendre polynomials of one axis, and their derivatives, at a point that moves. */
class LegendreTable {
  readonly values: Float64Array;
  readonly slopes: Float64Array;
  /** The place and the number of the coefficients of the point's cell. */
  start = 0;
  size = 0;

  constructor(readonly axis: Axis) {
    this.values = new Float64Array(Math.max(2, ...axis.sizes));
    this.slopes = new Float64Array(this.values.length);
  }

  moveTo(x: number): void {
    const { axis, values, slopes } = this;
    const cell = axis.cellAt(x);
    const scale = 2 / axis.width(cell);
    const t = (x - axis.breaks[cell]) * scale - 1;
    this.start = axis.starts[cell];
    this.size = axis.sizes[cell];
    values[0] = 1;
    values[1] = t;
    slopes[1] = scale;
    for (let k = 1; k + 1 < this.size; k++) {
      values[k + 1] = ((2 * k + 1) * t * values[k] - k * values[k - 1]) / (k + 1);
      slopes[k + 1] = slopes[k - 1] + (2 * k + 1) * scale * values[k];
    }
  }
}

/** Terms above `totalDegree` must be zero, and are skipped. */
export function valuesAtPoints(
  polynomial: PiecewisePolynomial,
  points: ArrayLike<number>,
  totalDegree = MORE_THAN_ANY_DEGREE,
): PointValues {
  const { dimension } = polynomial;
  const { midpoints } = polynomial.coefficients;
  const tables = polynomial.axes.map((axis) => new LegendreTable(axis));
  const partialSums = tables.map(() => new Float64Array(dimension + 1));

  /** Sums over this axis and the later ones. The result has the derivative along each of them, and last the value. */
  function sumFrom(axis: number, earlierPlace: number, degreeLeft: number): Float64Array {
    const { values, slopes, start, size, axis: layout } = tables[axis];
    const sums = partialSums[axis];
    const first = earlierPlace * layout.length + start;
    const count = Math.min(size, degreeLeft + 1);
    let value = 0;
    let slope = 0;
    if (axis + 1 === dimension) {
      for (let k = 0; k < count; k++) {
        value += values[k] * midpoints[first + k];
        slope += slopes[k] * midpoints[first + k];
      }
    } else {
      for (let later = axis + 1; later < dimension; later++) sums[later] = 0;
      for (let k = 0; k < count; k++) {
        const inner = sumFrom(axis + 1, first + k, degreeLeft - k);
        value += values[k] * inner[dimension];
        slope += slopes[k] * inner[dimension];
        for (let later = axis + 1; later < dimension; later++) sums[later] += values[k] * inner[later];
      }
    }
    sums[dimension] = value;
    sums[axis] = slope;
    return sums;
  }

  const value = new Float64Array(points.length / dimension);
  const gradient = new Float64Array(points.length);
  for (let index = 0; index < value.length; index++) {
    for (let axis = 0; axis < dimension; axis++) tables[axis].moveTo(points[index * dimension + axis]);
    const sums = sumFrom(0, 0, totalDegree);
    value[index] = sums[dimension];
    for (let axis = 0; axis < dimension; axis++) gradient[index * dimension + axis] = sums[axis];
  }
  return { value, gradient };
}
