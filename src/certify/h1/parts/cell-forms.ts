// The stiffness and mass matrices of each cell of an axis, in a basis that makes their inner parts diagonal.
import { upTo } from "../../../core/arrays.js";
import { ProfileCholesky } from "../box/galerkin/profile-cholesky.js";
import { symmetricEigen } from "../box/galerkin/symmetric-eigen.js";
import {
  alongEach,
  asMatrix,
  type Entry,
  type Matrix,
  matrixOf,
  selection,
  type Tensor,
  zeros,
} from "../box/galerkin/tensors.js";
import type { Axis } from "../polynomials/axis.js";

/** A matrix from an axis's unknowns to orthonormal Legendre coefficients, whose layout is given. */
interface ToLegendre {
  readonly matrix: Matrix;
  readonly layout: Axis;
}

export interface CellForm {
  /** The number of its unknowns. The first and the last are shared with its neighbours. */
  readonly size: number;
  readonly stiffness: Float64Array;
  readonly mass: Float64Array;
}

export interface AxisForms {
  /** The place of the unknown at each break. Those within a cell lie between. */
  readonly starts: readonly number[];
  readonly cells: readonly CellForm[];
  /** A row for each function of the new basis. Within a cell they run from the smoothest on. */
  readonly basis: Matrix;
}

function gramOnCell({ matrix, layout }: ToLegendre, cell: number, first: number, size: number): Tensor {
  const { starts, columns, values } = matrix;
  const gram = zeros([size, size]);
  for (let row = layout.starts[cell]; row < layout.starts[cell + 1]; row++) {
    for (let a = starts[row]; a < starts[row + 1]; a++) {
      for (let b = starts[row]; b < starts[row + 1]; b++) {
        gram.data[(columns[a] - first) * size + columns[b] - first] += values[a] * values[b];
      }
    }
  }
  return gram;
}

/** The rows of the eigenfunctions that vanish at both ends of a cell. */
function innerModes(stiffness: Tensor, mass: Tensor): Entry[][] {
  const count = stiffness.shape[0] - 2;
  const inner = selection(upTo(count + 1).slice(1), count + 2);
  const factor = new ProfileCholesky([[asMatrix(alongEach([inner, inner], stiffness)), 1]]);
  const reduced = factor.forward(factor.forward(alongEach([inner, inner], mass), 0), 1);
  const { data } = factor.backward(symmetricEigen(reduced).vectors, 1);
  return upTo(count).map((mode) => upTo(count).map((k): Entry => [k + 1, data[mode * count + k]]));
}

export function axisForms(starts: readonly number[], slopes: ToLegendre, values: ToLegendre): AxisForms {
  const rows: Entry[][] = [[[0, 1]]];
  const cells = upTo(starts.length - 1).map((cell) => {
    const first = starts[cell];
    const size = starts[cell + 1] - first + 1;
    const stiffness = gramOnCell(slopes, cell, first, size);
    const mass = gramOnCell(values, cell, first, size);
    const ownRows: Entry[][] = [...innerModes(stiffness, mass), [[size - 1, 1]]];
    rows.push(...ownRows.map((row) => row.map(([column, value]): Entry => [first + column, value])));
    const basis = matrixOf([[[0, 1]], ...ownRows], size);
    return { size, stiffness: alongEach([basis, basis], stiffness).data, mass: alongEach([basis, basis], mass).data };
  });
  return { starts, cells, basis: matrixOf(rows, rows.length) };
}
