// A basis of the continuous piecewise polynomials on an axis. Whatever its coefficients, their sum is continuous.
import { Axis } from "../polynomials/axis.js";
import { type BlockMatrix, type DenseMatrix, denseMatrix } from "../polynomials/block-matrix.js";
import { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import type { EnclosedTensor } from "../polynomials/tensor.js";

/** The columns are (1 - t) / 2, the bubbles P_k - P_(k-2) for k from 2 to the degree, and (1 + t) / 2. */
function cellMatrix(degree: number): DenseMatrix {
  const size = degree + 1;
  const entries = new Float64Array(size * size);
  entries[0] = 0.5;
  entries[size] = -0.5;
  entries[degree] = 0.5;
  entries[size + degree] = 0.5;
  for (let k = 2; k <= degree; k++) {
    entries[k * size + k - 1] = 1;
    entries[(k - 2) * size + k - 1] = -1;
  }
  return denseMatrix(size, size, entries);
}

/** A hat is 1 at its own break and 0 at the others. The basis lists the first hat, and then each cell's bubbles and last hat. */
export class HatsAndBubbles {
  /** The layout of the Legendre coefficients of a function in the space. */
  readonly axis: Axis;
  /** That of its derivative, which is one degree lower. Its `starts` are also the places of the hats in the basis. */
  readonly lower: Axis;
  /** Takes coefficients in this basis to Legendre's. Its entries are exact. */
  readonly toLegendre: BlockMatrix;

  constructor(breaks: readonly number[], degrees: readonly number[]) {
    this.lower = new Axis(breaks, degrees);
    this.axis = new Axis(
      breaks,
      degrees.map((degree) => degree + 1),
    );
    const blocks = degrees.map((degree, cell) => ({
      firstRow: this.axis.starts[cell],
      firstColumn: this.lower.starts[cell],
      entries: cellMatrix(degree),
    }));
    this.toLegendre = { rows: this.axis.length, columns: this.count, blocks };
  }

  get count(): number {
    return this.lower.length + 1;
  }
}

/**
 * The polynomial that is continuous along the given axes, on which its coefficients are those of hats and bubbles.
 * Along the other axes they are Legendre coefficients, of the lower degree.
 */
export function continuousAlong(
  axes: readonly number[],
  bases: readonly HatsAndBubbles[],
  coefficients: EnclosedTensor,
): PiecewisePolynomial {
  return new PiecewisePolynomial(
    bases.map((basis, axis) => (axes.includes(axis) ? basis.axis : basis.lower)),
    axes.reduce((tensor, axis) => tensor.along(axis, bases[axis].toLegendre), coefficients),
  );
}
