// A piecewise polynomial and its gradient at scattered points, in plain float64.
import { Axis } from "../polynomials/axis.js";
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

/** A polynomial in fewer than three variables is one in three that is constant along the first axes. */
const MOST_AXES = 3;

function constantTable(): LegendreTable {
  const table = new LegendreTable(new Axis([-1, 1], [1]));
  table.moveTo(0);
  return table;
}

/** Writes the three derivatives, and then the value, at the point where the tables stand. */
function sumTerms(
  coefficients: Float64Array,
  tables: readonly LegendreTable[],
  totalDegree: number,
  sums: Float64Array,
): void {
  const x = tables[0];
  const y = tables[1];
  const z = tables[2];
  const { values, slopes } = z;
  sums.fill(0);
  for (let i = 0; i < x.size && i <= totalDegree; i++) {
    let plane = 0;
    let planeAlongY = 0;
    let planeAlongZ = 0;
    for (let j = 0; j < y.size && i + j <= totalDegree; j++) {
      const first = ((x.start + i) * y.axis.length + y.start + j) * z.axis.length + z.start;
      const count = Math.min(z.size, totalDegree - i - j + 1);
      let line = 0;
      let lineAlongZ = 0;
      for (let k = 0; k < count; k++) {
        const coefficient = coefficients[first + k];
        line += values[k] * coefficient;
        lineAlongZ += slopes[k] * coefficient;
      }
      plane += y.values[j] * line;
      planeAlongY += y.slopes[j] * line;
      planeAlongZ += y.values[j] * lineAlongZ;
    }
    sums[0] += x.slopes[i] * plane;
    sums[1] += x.values[i] * planeAlongY;
    sums[2] += x.values[i] * planeAlongZ;
    sums[3] += x.values[i] * plane;
  }
}

/** In at most three dimensions. Terms above `totalDegree` must be zero, and are skipped. */
export function valuesAtPoints(
  polynomial: PiecewisePolynomial,
  points: ArrayLike<number>,
  totalDegree = MORE_THAN_ANY_DEGREE,
): PointValues {
  const { dimension } = polynomial;
  const { midpoints } = polynomial.coefficients;
  const firstAxis = MOST_AXES - dimension;
  const tables = polynomial.axes.map((axis) => new LegendreTable(axis));
  const allTables = [...Array.from({ length: firstAxis }, constantTable), ...tables];
  const sums = new Float64Array(MOST_AXES + 1);
  const value = new Float64Array(points.length / dimension);
  const gradient = new Float64Array(points.length);
  for (let index = 0; index < value.length; index++) {
    for (let axis = 0; axis < dimension; axis++) tables[axis].moveTo(points[index * dimension + axis]);
    sumTerms(midpoints, allTables, totalDegree, sums);
    value[index] = sums[MOST_AXES];
    for (let axis = 0; axis < dimension; axis++) gradient[index * dimension + axis] = sums[firstAxis + axis];
  }
  return { value, gradient };
}
