import type { Enclosure } from "../models/modelled-function.js";
import { Axis } from "./axis.js";
import { type Box, cellSums, onIncludedCells } from "./cells.js";
import { type End, evaluationMatrix, matrixAtPoints, type Rule } from "./evaluation-matrix.js";
import { raised } from "./rounding.js";
import { EnclosedTensor } from "./tensor.js";

/**
 * A function that is a polynomial on each cell of a tensor mesh, and may jump between cells. A cell's coefficients
 * multiply products of Legendre polynomials, with P_k(1) = 1. What is said of it holds for all coefficients within the radii.
 */
export class PiecewisePolynomial {
  constructor(
    readonly axes: readonly Axis[],
    readonly coefficients: EnclosedTensor,
  ) {
    const shape = axes.map((axis) => axis.length);
    if (String(shape) !== String(coefficients.shape)) {
      throw new RangeError(`Coefficients of shape [${coefficients.shape}] do not fit axes of shape [${shape}].`);
    }
  }

  static constant(box: Box, value: number): PiecewisePolynomial {
    const axes = box.map((side) => new Axis(side, [1]));
    const shape = box.map(() => 1);
    return new PiecewisePolynomial(axes, new EnclosedTensor(shape, Float64Array.of(value)));
  }

  get dimension(): number {
    return this.axes.length;
  }

  get box(): Box {
    return this.axes.map((axis) => [axis.breaks[0], axis.breaks[axis.cellCount]]);
  }

  /** The values on the grid of these rules, or those of the derivative along one axis. An end gives an axis of length 1. */
  valuesOn(rules: readonly Rule[], derivativeAxis?: number): EnclosedTensor {
    return this.coefficients.alongEach(
      this.axes.map((axis, i) => evaluationMatrix(axis, rules[i], i === derivativeAxis ? 1 : 0)),
    );
  }

  /** The value at a point, or that of the derivative along one axis. */
  at(point: readonly number[], derivativeAxis?: number): Enclosure {
    const matrices = this.axes.map((axis, i) => matrixAtPoints(axis, [point[i]], i === derivativeAxis ? 1 : 0));
    return this.coefficients.alongEach(matrices).enclosureAt(0);
  }

  /** The restriction to a face, as a function of the other coordinates. */
  onFace(axis: number, end: End): PiecewisePolynomial {
    const coefficients = this.coefficients.along(axis, evaluationMatrix(this.axes[axis], end));
    return new PiecewisePolynomial(
      this.axes.toSpliced(axis, 1),
      coefficients.reshaped(coefficients.shape.toSpliced(axis, 1)),
    );
  }

  /** The restriction to the cells that meet this side along one axis. */
  around(axis: number, [low, high]: Enclosure): PiecewisePolynomial {
    const whole = this.axes[axis];
    const first = whole.cellAt(low);
    const last = whole.cellAt(high);
    const end = whole.breaks[last] < high ? last + 1 : last;
    if (end - first === whole.cellCount) return this;
    const coefficients = this.coefficients.slice(axis, whole.starts[first], whole.starts[end]);
    return new PiecewisePolynomial(this.axes.with(axis, whole.slice(first, end)), coefficients);
  }

  /** An upper bound on its size, since no Legendre polynomial exceeds 1. */
  supremum(excluded: readonly Box[] = []): number {
    const ones = this.axes.map((axis) => new Float64Array(axis.length).fill(1));
    const sums = onIncludedCells(cellSums(this.coefficients.sizes(), this.axes, ones), this.axes, excluded);
    return raised(sums.reduce((largest, sum) => Math.max(largest, sum), 0));
  }
}
