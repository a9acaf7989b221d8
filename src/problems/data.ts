// Evaluates a problem's formulas at many points, and refuses values that would spoil a computation.
import { InputError, quote } from "../core/input-error.js";
import { compileBatch } from "../formula/batch.js";
import { gradient, laplacian } from "../formula/derivative.js";
import type { Expression } from "../formula/expression.js";
import { toText } from "../formula/text.js";
import { coordinateNames, normalNames } from "../formula/vocabulary.js";
import type { EllipticProblem } from "./problem.js";
import type { BoundaryPoints } from "./sampler.js";

/** Values at points, point after point. Derivatives above the order that was asked for are empty arrays. */
export interface Field {
  value: Float64Array;
  /** d numbers for each value. */
  gradient: Float64Array;
  laplacian: Float64Array;
}

const MOST_SHOWN_COORDINATES = 12;

/** A point as a message shows it. */
export function pointText(point: ArrayLike<number>): string {
  const shown = Array.from(point).slice(0, MOST_SHOWN_COORDINATES);
  return `(${shown.join(", ")}${point.length > shown.length ? ", ..." : ""})`;
}

/** The text of point number `index` in a list of points of this dimension. */
export function pointTextAt(points: Float64Array, dimension: number, index: number): string {
  return `x = ${pointText(points.subarray(index * dimension, (index + 1) * dimension))}`;
}

/** `name` is called only for the message, since printing a formula can take long. */
function requireFinite(values: Float64Array, name: () => string, points: Float64Array): Float64Array {
  for (let index = 0; index < values.length; index++) {
    if (Number.isFinite(values[index])) continue;
    const point = pointTextAt(points, points.length / values.length, index);
    throw new InputError(`${name()} must be finite, but is ${values[index]} at ${point}.`);
  }
  return values;
}

/** A datum as the user typed it. */
function typedName(problem: EllipticProblem, key: "w" | "h" | "neumann" | "dirichlet"): string {
  const text = String(problem.source[key]);
  return isAuto(text)
    ? `${key}, derived from exact = ${quote(String(problem.source.exact))},`
    : `${key} = ${quote(text)}`;
}

export const isAuto = (text: string): boolean => text.normalize("NFKC").trim().toLowerCase() === "auto";

/** w and h at points. A value that is not finite is refused, and so is w <= 0 with Neumann data. */
export function interiorData(problem: EllipticProblem): (points: Float64Array) => { w: Float64Array; h: Float64Array } {
  const { dimension } = problem.domain;
  const batch = compileBatch([problem.w, problem.h], coordinateNames(dimension));
  return (points) => {
    const [w, h] = batch(points);
    requireFinite(w, () => typedName(problem, "w"), points);
    const bad = problem.boundary.kind === "neumann" ? w.findIndex((value) => value <= 0) : -1;
    if (bad < 0) return { w, h: requireFinite(h, () => typedName(problem, "h"), points) };
    throw new InputError(
      `Neumann data need w > 0, or the solution may not exist or be unique, but w = ${quote(toText(problem.w))} is ${w[bad]} in float64 at ${pointTextAt(points, dimension, bad)}.`,
    );
  };
}

/** A formula in the position and the normal, at points of the boundary. Its values are not checked. */
export function onBoundary(formula: Expression, dimension: number): (boundary: BoundaryPoints) => Float64Array {
  const batch = compileBatch([formula], [...coordinateNames(dimension), ...normalNames(dimension)]);
  return ({ points, normals }) => {
    const rows = new Float64Array(2 * points.length);
    for (let start = 0; start < points.length; start += dimension) {
      for (let index = start; index < start + dimension; index++) {
        rows[start + index] = points[index];
        rows[start + index + dimension] = normals[index];
      }
    }
    return batch(rows)[0];
  };
}

/** The Neumann or Dirichlet value at points of the boundary. A value that is not finite is refused. */
export function boundaryData(problem: EllipticProblem): (boundary: BoundaryPoints) => Float64Array {
  const values = onBoundary(problem.boundary.value, problem.domain.dimension);
  return (boundary) =>
    requireFinite(values(boundary), () => typedName(problem, problem.boundary.kind), boundary.points);
}

/** A formula and its derivatives up to `order` at points. `name` is its key, for the refusal of a value that is not finite. */
export function fieldOf(
  formula: Expression,
  name: string,
  dimension: number,
  order: 0 | 1 | 2,
): (points: Float64Array) => Field {
  const names = coordinateNames(dimension);
  const slopes = order >= 1 ? gradient(formula, names) : [];
  const batch = compileBatch([formula, ...slopes, ...(order === 2 ? [laplacian(formula, names)] : [])], names);
  const described = () => `${name} = ${quote(toText(formula))}`;
  return (points) => {
    const [value, ...derivatives] = batch(points);
    requireFinite(value, described, points);
    const rows = new Float64Array(value.length * slopes.length);
    for (let axis = 0; axis < slopes.length; axis++) {
      const column = requireFinite(derivatives[axis], () => `the gradient of ${described()}`, points);
      for (let index = 0; index < column.length; index++) rows[index * dimension + axis] = column[index];
    }
    const second = derivatives[dimension] ?? new Float64Array(0);
    return { value, gradient: rows, laplacian: requireFinite(second, () => `the Laplacian of ${described()}`, points) };
  };
}
