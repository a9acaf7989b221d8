import { CheckedBatch } from "../../formula/checked-batch.js";
import { coordinateNames } from "../../formula/vocabulary.js";
import { boundingBox, contains } from "../../problems/domain.js";
import type { Problem } from "../../problems/problem.js";

/** A function at the cell centres of a grid in x1 and x2, with any other coordinates at the domain's centre. */
export interface CrossSection {
  dimension: number;
  /** The extent in x1 and, if there is one, in x2. */
  bounds: (readonly [number, number])[];
  /** Rows from the least x2 up; one row in one dimension. NaN outside the domain. */
  values: number[][];
  exact?: number[][];
}

const CELLS_ON_LINE = 256;
const CELLS_PER_SIDE = 48;

export function sectionOf({ domain, exact }: Problem, evaluate: (points: Float64Array) => Float64Array): CrossSection {
  const { dimension } = domain;
  const box = boundingBox(domain);
  const columns = dimension === 1 ? CELLS_ON_LINE : CELLS_PER_SIDE;
  const rows = dimension === 1 ? 1 : CELLS_PER_SIDE;
  const grid = Array.from({ length: rows * columns }, (_, cell) => {
    const shares = [((cell % columns) + 0.5) / columns, (Math.floor(cell / columns) + 0.5) / rows];
    return box.map(([low, high], axis) => low + (high - low) * (shares[axis] ?? 0.5));
  });
  const points = Float64Array.from(grid.flat());
  const inside = grid.map((point) => contains(domain, point));
  const inRows = (values: Float64Array) => {
    const masked = Array.from(values, (value, cell) => (inside[cell] ? value : NaN));
    return Array.from({ length: rows }, (_, row) => masked.slice(row * columns, (row + 1) * columns));
  };
  const exactAt = exact && new CheckedBatch([{ formula: exact, name: () => "exact" }], coordinateNames(dimension));
  return {
    dimension,
    bounds: box.slice(0, 2),
    values: inRows(evaluate(points)),
    exact: exactAt && inRows(exactAt.valuesAt(points)[0]),
  };
}
