// Solves a system of the form K x M + M x K on some cells of a plane tensor mesh, by nested dissection.
import { upTo } from "../../../core/arrays.js";
import { alongEach, type Tensor, transposed } from "../box/galerkin/tensors.js";
import type { AxisForms, CellForm } from "./cell-forms.js";
import { Elimination, type Front } from "./elimination.js";

export interface PlaneSystem {
  readonly axes: readonly AxisForms[];
  /** The forms of a cell along both axes, or nothing if the cell is left out. */
  formsOf(cell: readonly number[]): readonly CellForm[] | undefined;
  /** Unknowns on the cells' edges that are held at 0, by their places in the flat tensor. */
  readonly fixed: ReadonlySet<number>;
}

/** The cells from the first up to, but without, the second, along each axis. */
type Block = readonly (readonly [first: number, end: number])[];

/** Eliminates a cell's inner unknowns. Each is coupled only to one unknown of each edge, and to the corners. */
function condensed(
  [x, y]: readonly CellForm[],
  unknownAt: (i: number, j: number) => number,
  steps: Elimination,
): Front {
  const entry = (i: number, j: number, k: number, l: number) =>
    x.stiffness[i * x.size + k] * y.mass[j * y.size + l] + x.mass[i * x.size + k] * y.stiffness[j * y.size + l];
  const lastX = x.size - 1;
  const lastY = y.size - 1;
  const rim = upTo(x.size).flatMap((i) => (i % lastX === 0 ? upTo(y.size) : [0, lastY]).map((j) => ({ i, j })));
  const matrix = new Float64Array(rim.length * rim.length);
  for (let row = 0; row < rim.length; row++) {
    for (let column = row; column < rim.length; column++) {
      matrix[row * rim.length + column] = entry(rim[row].i, rim[row].j, rim[column].i, rim[column].j);
    }
  }
  const unknowns = rim.map(({ i, j }) => unknownAt(i, j));
  const lastRow = rim.length - y.size;
  for (let i = 1; i < lastX; i++) {
    const ownRow = y.size + 2 * (i - 1);
    for (let j = 1; j < lastY; j++) {
      const places = [0, j, lastY, ownRow, ownRow + 1, lastRow, lastRow + j, lastRow + lastY];
      const entries = places.map((place) => entry(i, j, rim[place].i, rim[place].j));
      const diagonal = entry(i, j, i, j);
      for (let a = 0; a < places.length; a++) {
        for (let b = a; b < places.length; b++) {
          matrix[places[a] * rim.length + places[b]] -= (entries[a] * entries[b]) / diagonal;
        }
      }
      steps.record({ unknown: unknownAt(i, j), diagonal, others: places.map((place) => unknowns[place]), entries });
    }
  }
  return { unknowns, matrix };
}

/** The map from a load to the solution. Unknowns that belong to no cell are 0. */
export function dissectedInverse({ axes, formsOf, fixed }: PlaneSystem): (load: Tensor) => Tensor {
  const steps = new Elimination();
  const stride = axes[1].basis.rowCount;

  function partsOf(block: Block): Front[] {
    const counts = block.map(([first, end]) => end - first);
    const axis = counts[0] >= counts[1] ? 0 : 1;
    if (counts[axis] > 1) {
      const [first, end] = block[axis];
      const middle = (first + end) >> 1;
      return [frontOf(block.with(axis, [first, middle])), frontOf(block.with(axis, [middle, end]))];
    }
    const cell = block.map(([first]) => first);
    const forms = formsOf(cell);
    const corner = axes[0].starts[cell[0]] * stride + axes[1].starts[cell[1]];
    return forms ? [condensed(forms, (i, j) => corner + i * stride + j, steps)] : [];
  }

  /** Eliminates all of a block's unknowns but those that it shares with other blocks. */
  function frontOf(block: Block): Front {
    const [sharedX, sharedY] = axes.map(({ starts, cells }, axis) =>
      block[axis].filter((line) => line > 0 && line < cells.length).map((line) => starts[line]),
    );
    const isShared = (unknown: number) =>
      sharedX.includes(Math.floor(unknown / stride)) || sharedY.includes(unknown % stride);
    const parts = partsOf(block);
    const unknowns = [...new Set(parts.flatMap((part) => part.unknowns))].filter((unknown) => !fixed.has(unknown));
    const own = unknowns.filter((unknown) => !isShared(unknown));
    return steps.reduce(parts, own, unknowns.filter(isShared));
  }

  frontOf(axes.map(({ cells }) => [0, cells.length]));
  const analyses = axes.map(({ basis }) => basis);
  const syntheses = analyses.map(transposed);
  return (load) => alongEach(syntheses, { shape: load.shape, data: steps.solve(alongEach(analyses, load).data) });
}
