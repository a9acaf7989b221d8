// Projects a piecewise polynomial on a box onto single polynomials.
import type { Norm } from "../models/interpolation-error.js";
import { Axis } from "../polynomials/axis.js";
import { type BlockMatrix, type DenseMatrix, denseMatrix, singleBlock } from "../polynomials/block-matrix.js";
import { evaluationMatrix, wholeCellMatrix } from "../polynomials/evaluation-matrix.js";
import { gaussRule, WEIGHT_ERROR } from "../polynomials/gauss-rule.js";
import type { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { raised } from "../polynomials/rounding.js";
import { EnclosedTensor, productOf } from "../polynomials/tensor.js";
import type { BallFrame } from "./ball-frame.js";
import { BallPolynomial, forEachTerm } from "./ball-polynomial.js";

/** By dimension. The rules for higher degrees would take too long. */
const MOST_DEGREES = [0, 120, 120, 48];
/** By dimension. The check of a projection takes at least degree + 1 nodes along each side of each cell. */
const MOST_CHECKED_NODES = [0, 1e5, 2e6, 4e7];

function highestDegree({ axes, dimension }: PiecewisePolynomial): number {
  const nodesPerCell = MOST_CHECKED_NODES[dimension] / productOf(axes.map((axis) => axis.cellCount));
  return Math.min(MOST_DEGREES[dimension], Math.floor(nodesPerCell ** (1 / dimension)) - 1);
}

/** From the values at the nodes of one of a rule's cells to that cell's part of the Legendre coefficients. */
function analysis(legendre: DenseMatrix, weights: Float64Array): BlockMatrix {
  const { rows: nodes, columns: count } = legendre;
  const matrix = denseMatrix(count, nodes, new Float64Array(count * nodes));
  for (let k = 0; k < count; k++) {
    for (let node = 0; node < nodes; node++) {
      const factor = (2 * k + 1) * weights[node];
      const entry = factor * legendre.midpoints[node * count + k];
      matrix.midpoints[k * nodes + node] = entry;
      matrix.radii[k * nodes + node] = raised(
        factor * legendre.radii[node * count + k] + 3 * WEIGHT_ERROR * Math.abs(entry),
      );
    }
  }
  return singleBlock(matrix);
}

/** From values at Gauss nodes to Legendre coefficients. */
export const interpolationMatrix = (size: number): BlockMatrix =>
  analysis(wholeCellMatrix(size, size, 0), gaussRule(size).weights);

/** From the coefficients on an axis's cells to the first `count` on its whole length. */
function projectionMatrix(axis: Axis, count: number): BlockMatrix {
  const whole = new Axis([axis.breaks[0], axis.breaks[axis.cellCount]], [count]);
  const rule = new Axis(
    axis.breaks,
    axis.sizes.map((size) => Math.ceil((size + count) / 2)),
  );
  const weights = rule.weights().map((weight) => weight / whole.width(0));
  const blocks = evaluationMatrix(whole, rule).blocks.map(({ entries: ofWhole }, cell) => {
    const size = axis.sizes[cell];
    const ofCell = wholeCellMatrix(ofWhole.rows, size, 0);
    const toWhole = analysis(ofWhole, weights.subarray(rule.starts[cell]));
    const product = new EnclosedTensor([ofCell.rows, size], ofCell.midpoints, ofCell.radii).along(0, toWhole);
    const entries = denseMatrix(count, size, product.midpoints, product.radii);
    return { firstRow: 0, firstColumn: axis.starts[cell], entries };
  });
  return { rows: count, columns: axis.length, blocks };
}

/** Roughly the squared norm, over the box, of the terms of each total degree. */
function squaresByDegree({ shape, midpoints }: EnclosedTensor, frame: BallFrame, most: number, norm: Norm): number[] {
  const { radius } = frame.ball;
  const volume = productOf(shape.map(() => 2 * radius));
  const squares = new Array<number>(most + 1).fill(0);
  forEachTerm(shape, most, (orders, at) => {
    let degree = 0;
    let square = volume * midpoints[at] ** 2;
    let gain = 1;
    for (const k of orders) {
      degree += k;
      square /= 2 * k + 1;
      if (norm === "h1") gain += (k * (k + 1) * (k + 0.5)) / (radius * radius);
    }
    squares[degree] += square * gain;
  });
  return squares;
}

/** Encloses the Legendre coefficients on the whole box up to this degree along each axis. Any that it lacks are zero. */
export function coefficientsOnBox({ axes, coefficients }: PiecewisePolynomial, degree: number): EnclosedTensor {
  return axes.reduce(
    (tensor, axis, i) => (axis.cellCount === 1 ? tensor : tensor.along(i, projectionMatrix(axis, degree + 1))),
    coefficients,
  );
}

/** The least total degree, up to `most`, at which these coefficients seem to be cut within the tolerance. */
export function sufficientDegree(
  coefficients: EnclosedTensor,
  frame: BallFrame,
  most: number,
  norm: Norm,
  tolerance: number,
): number {
  const squares = squaresByDegree(coefficients, frame, most, norm);
  let degree = most;
  let dropped = 0;
  while (degree > 0 && dropped + squares[degree] <= tolerance * tolerance) dropped += squares[degree--];
  return degree;
}

/** A polynomial that should be within the tolerance, if a degree that can be checked allows that. */
export function projection(pieces: PiecewisePolynomial, frame: BallFrame, norm: Norm, tolerance: number) {
  const most = highestDegree(pieces);
  const coefficients = coefficientsOnBox(pieces, most);
  return BallPolynomial.truncating(frame, sufficientDegree(coefficients, frame, most, norm, tolerance), coefficients);
}
