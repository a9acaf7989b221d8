// The matrices of the hats and bubbles of one axis. Functions that may jump have orthonormal Legendre coefficients.
import { upTo } from "../../../../core/arrays.js";
import type { Axis } from "../../polynomials/axis.js";
import { HatsAndBubbles } from "../hats-and-bubbles.js";
import { ProfileCholesky } from "./profile-cholesky.js";
import { symmetricEigen } from "./symmetric-eigen.js";
import {
  along,
  diagonalMatrix,
  type Entry,
  type Matrix,
  matrixOf,
  matrixProduct,
  scaledMidpoints,
  selection,
  squaresAlong,
  type Tensor,
  transposed,
  zeros,
} from "./tensors.js";

/** The Robin coefficient at each end of an axis. At FIXED the functions vanish, and at 0 they are free. */
export type Ends = readonly number[];

export const FIXED = Infinity;

/** The eigenfunctions of the second derivative within a space, from the smoothest on. They are orthonormal in L2. */
export interface Modes {
  /** A row of coefficients for each. */
  readonly vectors: Tensor;
  readonly eigenvalues: Float64Array;
}

/** The L2 norm of each Legendre polynomial of an axis. */
export function legendreNorms(axis: Axis): Float64Array {
  return Float64Array.from(
    axis.sizes.flatMap((size, cell) => upTo(size).map((k) => Math.sqrt(axis.width(cell) / (2 * k + 1)))),
  );
}

/** The hats of a cell have constant slopes, and the derivative of P_k - P_(k-2) is (2k - 1) P_(k-1). */
function slopeMatrix(lower: Axis): Matrix {
  const rows = lower.sizes.flatMap((degree, cell) => {
    const start = lower.starts[cell];
    const scale = 1 / Math.sqrt(lower.width(cell));
    const ofHats: Entry[] = [
      [start, -scale],
      [start + degree, scale],
    ];
    return upTo(degree).map((k): Entry[] => (k === 0 ? ofHats : [[start + k, 2 * Math.sqrt(2 * k + 1) * scale]]));
  });
  return matrixOf(rows, lower.length + 1);
}

export class Space extends HatsAndBubbles {
  /** From coefficients in the basis to the function, and to its derivative. */
  readonly values = scaledMidpoints(this.toLegendre, legendreNorms(this.axis));
  readonly slopes = slopeMatrix(this.lower);
  /** From a function to its integrals against the basis, and against the basis's derivatives. */
  readonly testValues = transposed(this.values);
  readonly testSlopes = transposed(this.slopes);
  readonly mass = matrixProduct(this.testValues, this.values);
  /** Drops the highest degree of each cell. */
  readonly toLower = selection(
    this.lower.sizes.flatMap((degree, cell) => upTo(degree).map((k) => this.axis.starts[cell] + k)),
    this.axis.length,
  );
  private readonly knownModes: Record<string, Modes> = {};

  get extent(): number {
    return this.axis.breaks[this.axis.cellCount] - this.axis.breaks[0];
  }

  /** Solves with `stiffnessFactor` K + `massFactor` M along an axis. Fixed ends get 0. */
  solver(ends: Ends, stiffnessFactor: number, massFactor: number): (load: Tensor, axis: number) => Tensor {
    const { restrict, extend, factor } = this.factored(ends, stiffnessFactor, massFactor);
    return (load, axis) => along(extend, factor.solve(along(restrict, load, axis), axis), axis);
  }

  modes(ends: Ends): Modes {
    this.knownModes[String(ends)] ??= this.diagonalise(ends);
    return this.knownModes[String(ends)];
  }

  /** The matrix of the Robin terms, which is part of K. */
  private robinMatrix(ends: Ends): Matrix {
    const diagonal = new Float64Array(this.count);
    for (const [index, robin] of ends.entries()) diagonal[index * (this.count - 1)] = robin === FIXED ? 0 : robin;
    return diagonalMatrix(diagonal);
  }

  private factored(ends: Ends, stiffnessFactor: number, massFactor: number) {
    const free = upTo(this.count).slice(ends[0] === FIXED ? 1 : 0, ends[1] === FIXED ? -1 : undefined);
    const restrict = selection(free, this.count);
    const extend = transposed(restrict);
    const within = (matrix: Matrix) => matrixProduct(restrict, matrixProduct(matrix, extend));
    const mass = within(this.mass);
    const factor = new ProfileCholesky([
      [within(matrixProduct(this.testSlopes, this.slopes)), stiffnessFactor],
      [within(this.robinMatrix(ends)), stiffnessFactor],
      [mass, massFactor],
    ]);
    return { restrict, extend, mass, factor };
  }

  /**
   * A graded mesh spreads the eigenvalues over more digits than a double has. So this diagonalises M against
   * K + shift M, with the shift midway between them in logarithm, which loses only the root of that spread.
   */
  private diagonalise(ends: Ends): Modes {
    const highestFrequency = Math.max(...this.axis.sizes.map((size, cell) => size ** 2 / this.axis.width(cell)));
    const { extend, mass, factor } = this.factored(ends, 1, highestFrequency / this.extent);
    const size = mass.rowCount;
    const identity = zeros([size, size]);
    for (let index = 0; index < size; index++) identity.data[index * (size + 1)] = 1;
    const reduced = factor.forward(factor.forward(along(mass, identity, 0), 0), 1);
    const vectors = along(extend, factor.backward(symmetricEigen(reduced).vectors, 1), 1);
    const squaredNorms = squaresAlong(along(this.values, vectors, 1), 0);
    for (let place = 0; place < vectors.data.length; place++) {
      vectors.data[place] /= Math.sqrt(squaredNorms[Math.floor(place / this.count)]);
    }
    const atEnds = squaresAlong(along(this.robinMatrix(ends.map(Math.sqrt)), vectors, 1), 0);
    const ofSlopes = squaresAlong(along(this.slopes, vectors, 1), 0);
    return { vectors, eigenvalues: ofSlopes.map((energy, mode) => energy + atEnds[mode]) };
  }
}
