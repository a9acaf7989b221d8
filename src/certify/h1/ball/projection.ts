// Projects a piecewise polynomial on a box onto single polynomials. The result is checked afterwards, so it is not trusted.
import type { Norm } from "../models/interpolation-error.js";
import type { Axis } from "../polynomials/axis.js";
import { type BlockMatrix, denseMatrix, singleBlock } from "../polynomials/block-matrix.js";
import { wholeCellMatrix } from "../polynomials/evaluation-matrix.js";
import { gaussRule } from "../polynomials/gauss-rule.js";
import type { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { type EnclosedTensor, productOf } from "../polynomials/tensor.js";
import type { BallFrame } from "./ball-frame.js";
import { BallPolynomial, fillLegendre, forEachTerm } from "./ball-polynomial.js";

/** By dimension. The rules for higher degrees would take too long. */
const MOST_DEGREES = [0, 120, 120, 48];
/** By dimension. The check of a projection takes at least degree + 1 nodes along each side of each cell. */
const MOST_CHECKED_NODES = [0, 1e5, 4e6, 1e7];

function highestDegree({ axes, dimension }: PiecewisePolynomial): number {
  const nodesPerCell = MOST_CHECKED_NODES[dimension] / productOf(axes.map((axis) => axis.cellCount));
  return Math.min(MOST_DEGREES[dimension], Math.floor(nodesPerCell ** (1 / dimension)) - 1);
}

/** From values at Gauss nodes to Legendre coefficients. */
export function interpolationMatrix(size: number): BlockMatrix {
  const { weights } = gaussRule(size);
  const legendre = wholeCellMatrix(size, size, 0).midpoints;
  const entries = new Float64Array(size * size);
  for (let k = 0; k < size; k++) {
    for (let node = 0; node < size; node++) entries[k * size + node] = (2 * k + 1) * weights[node] * legendre[node * size + k];
  }
  return singleBlock(denseMatrix(size, size, entries));
}

/** From the coefficients on an axis's cells to the first `count` on its whole length. */
function projectionMatrix(axis: Axis, count: number): BlockMatrix {
  const entries = new Float64Array(count * axis.length);
  const [low] = axis.breaks;
  const length = axis.breaks[axis.cellCount] - low;
  const whole = new Float64Array(count);
  for (const [cell, size] of axis.sizes.entries()) {
    const { nodes, weights } = gaussRule(Math.ceil((size + count) / 2));
    const local = wholeCellMatrix(nodes.length, size, 0).midpoints;
    const share = axis.width(cell) / length;
    const start = (2 * (axis.breaks[cell] - low)) / length - 1;
    for (const [node, { high }] of nodes.entries()) {
      fillLegendre(whole, start + share * (high + 1), count - 1);
      for (let k = 0; k < count; k++) {
        const factor = (2 * k + 1) * share * weights[node] * whole[k];
        for (let j = 0; j < size; j++) entries[k * axis.length + axis.starts[cell] + j] += factor * local[node * size + j];
      }
    }
  }
  return singleBlock(denseMatrix(count, axis.length, entries));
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

/** The projection of the least total degree that seems to be within the tolerance. */
export function projection(pieces: PiecewisePolynomial, frame: BallFrame, norm: Norm, tolerance: number) {
  const most = highestDegree(pieces);
  const coefficients = pieces.axes.reduce(
    (tensor, axis, i) => (axis.cellCount === 1 ? tensor : tensor.along(i, projectionMatrix(axis, most + 1))),
    pieces.coefficients,
  );
  const squares = squaresByDegree(coefficients, frame, most, norm);
  let degree = most;
  let dropped = 0;
  while (degree > 0 && dropped + squares[degree] <= tolerance * tolerance) dropped += squares[degree--];
  return BallPolynomial.truncating(frame, degree, coefficients);
}
