// Evaluates a problem's formulas at many points. It mends values that float64 cancels, and refuses those that would
// spoil a computation.
import { InputError, quote } from "../core/input-error.js";
import { compileBatch } from "../formula/batch.js";
import { CheckedBatch, type CheckedFormula } from "../formula/checked-batch.js";
import { gradient, laplacian } from "../formula/derivative.js";
import type { Expression } from "../formula/expression.js";
import { toText } from "../formula/text.js";
import { coordinateNames, normalNames } from "../formula/vocabulary.js";
import { type BoundaryCondition, conditionNumbers, conditionsOf, hasCondition } from "./boundary.js";
import { type EllipticProblem, isPlain, typedConditions, whatIsNotPlain } from "./problem.js";
import type { BoundaryPoints } from "./sampler.js";
import { solutionScales, withNormals } from "./solution-scale.js";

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
function typedName(problem: EllipticProblem, key: string, typed: unknown): string {
  const text = String(typed);
  return isAuto(text)
    ? `${key}, derived from exact = ${quote(String(problem.source.exact))},`
    : `${key} = ${quote(text)}`;
}

export const isAuto = (text: string): boolean => text.normalize("NFKC").trim().toLowerCase() === "auto";

/** What w must be for the energy to be coercive, if the data alone decide that. */
function reactionNeed(problem: EllipticProblem): { breaks(w: number): boolean; statement: string } | undefined {
  const { boundary } = problem;
  if (boundary.kind === "pure-neumann") return undefined;
  if (!hasCondition(boundary, "dirichlet") && !hasCondition(boundary, "robin")) {
    return { breaks: (w) => w <= 0, statement: "Neumann data need w > 0, or the solution may not exist or be unique" };
  }
  if (isPlain(problem)) return undefined;
  return {
    breaks: (w) => w < 0,
    statement: `a problem with ${whatIsNotPlain(problem)} needs w >= 0, or its energy may not be coercive`,
  };
}

/** w and h at points. A value that is not finite is refused, and so is a w that is too small for the conditions. */
export function interiorData(problem: EllipticProblem): (points: Float64Array) => { w: Float64Array; h: Float64Array } {
  const { dimension } = problem.domain;
  const reaction = { formula: problem.w, name: () => typedName(problem, "w", problem.source.w) };
  const source = {
    formula: problem.h,
    name: () => typedName(problem, "h", problem.source.h),
    scale: () => solutionScales(problem)[2],
  };
  const batch = new CheckedBatch([reaction, source], coordinateNames(dimension));
  const need = reactionNeed(problem);
  return (points) => {
    const [w, h] = batch.valuesAt(points);
    requireFinite(w, reaction.name, points);
    const bad = need ? w.findIndex(need.breaks) : -1;
    if (!need || bad < 0) return { w, h: requireFinite(h, source.name, points) };
    throw new InputError(
      `${need.statement}, but w = ${quote(toText(problem.w))} is ${w[bad]} in float64 at ${pointTextAt(points, dimension, bad)}.`,
    );
  };
}

const boundaryVariables = (dimension: number) => [...coordinateNames(dimension), ...normalNames(dimension)];

/** A formula in the position and the normal, at points of the boundary. Its values are not checked. */
export function onBoundary(formula: Expression, dimension: number): (boundary: BoundaryPoints) => Float64Array {
  const batch = compileBatch([formula], boundaryVariables(dimension));
  return (at) => batch(withNormals(at, dimension))[0];
}

/** The same, with the values that float64 cancels mended. */
export function mendedOnBoundary(datum: CheckedFormula, dimension: number): (boundary: BoundaryPoints) => Float64Array {
  const batch = new CheckedBatch([datum], boundaryVariables(dimension));
  return (at) => batch.valuesAt(withNormals(at, dimension))[0];
}

/** The size beside which the rounding in a condition's value is judged. */
export function scaleOfCondition(problem: EllipticProblem, { kind }: BoundaryCondition): () => number {
  return () => solutionScales(problem)[kind === "dirichlet" ? 0 : 1];
}

/** At each point, u = value where `isDirichlet` is 1, and elsewhere du/dn + robin u = value. */
export interface BoundaryValues {
  readonly isDirichlet: Uint8Array;
  readonly robin: Float64Array;
  readonly value: Float64Array;
}

/** The points with these numbers. */
export function boundarySubset(at: BoundaryPoints, dimension: number, rows: readonly number[]): BoundaryPoints {
  const pick = (data: Float64Array) =>
    new Float64Array(rows.length * dimension).map(
      (_, entry) => data[rows[Math.floor(entry / dimension)] * dimension + (entry % dimension)],
    );
  return { points: pick(at.points), normals: pick(at.normals) };
}

/** The numbers of the points at which each of `conditionsOf` holds. */
export function rowsByCondition({ boundary, domain }: EllipticProblem, at: BoundaryPoints): number[][] {
  const rows = conditionsOf(boundary).map((): number[] => []);
  for (const [row, number] of conditionNumbers(boundary, domain.dimension, at).entries()) rows[number].push(row);
  return rows;
}

function robinData(problem: EllipticProblem, coefficient: Expression, typed: unknown) {
  const { dimension } = problem.domain;
  const name = () => typedName(problem, "robin", typed);
  const valuesAt = mendedOnBoundary({ formula: coefficient, name }, dimension);
  return (at: BoundaryPoints) => {
    const values = requireFinite(valuesAt(at), name, at.points);
    const bad = values.findIndex((value) => value < 0);
    if (bad < 0) return values;
    throw new InputError(
      `du/dn + robin u = g needs robin >= 0, or the energy may not be coercive, but ${name()} is ${values[bad]} at ${pointTextAt(at.points, dimension, bad)}. The normal n points outward, and the term in u stands on the left.`,
    );
  };
}

/** The conditions at points of the boundary. Each formula is evaluated only where it holds, and must be finite there. */
export function boundaryValues(problem: EllipticProblem): (boundary: BoundaryPoints) => BoundaryValues {
  const { dimension } = problem.domain;
  const typed = typedConditions(problem.source);
  const parts = conditionsOf(problem.boundary).map((condition, index) => {
    const key = condition.kind === "dirichlet" ? "dirichlet" : "neumann";
    const name = () => typedName(problem, key, typed[index][key]);
    const scale = scaleOfCondition(problem, condition);
    const valuesAt = mendedOnBoundary({ formula: condition.value, name, scale }, dimension);
    return {
      isDirichlet: Number(key === "dirichlet"),
      valuesAt: (at: BoundaryPoints) => requireFinite(valuesAt(at), name, at.points),
      robinAt: condition.kind === "robin" ? robinData(problem, condition.coefficient, typed[index].robin) : undefined,
    };
  });
  return (at) => {
    const count = at.points.length / dimension;
    const isDirichlet = new Uint8Array(count).fill(parts[0].isDirichlet);
    const robin = new Float64Array(count);
    if (parts.length === 1)
      return { isDirichlet, value: parts[0].valuesAt(at), robin: parts[0].robinAt?.(at) ?? robin };
    const value = new Float64Array(count);
    for (const [index, rows] of rowsByCondition(problem, at).entries()) {
      const part = parts[index];
      const subset = boundarySubset(at, dimension, rows);
      const values = part.valuesAt(subset);
      const coefficients = part.robinAt?.(subset);
      for (const [place, row] of rows.entries()) {
        isDirichlet[row] = part.isDirichlet;
        value[row] = values[place];
        robin[row] = coefficients?.[place] ?? 0;
      }
    }
    return { isDirichlet, robin, value };
  };
}

/** The right side of the condition at points of the boundary. */
export function boundaryData(problem: EllipticProblem): (boundary: BoundaryPoints) => Float64Array {
  const valuesAt = boundaryValues(problem);
  return (boundary) => valuesAt(boundary).value;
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
  const described = () => `${name} = ${quote(toText(formula))}`;
  const curvatures = order === 2 ? [laplacian(formula, names)] : [];
  // A value or a derivative that vanishes is judged beside the value and the slopes together.
  const checked = (part: Expression, partOrder: number): CheckedFormula => ({
    formula: part,
    name: described,
    scale: ([size, ...others], extent) =>
      Math.max(size, extent * Math.max(0, ...others.slice(0, slopes.length))) / extent ** partOrder,
  });
  const batch = new CheckedBatch(
    [checked(formula, 0), ...slopes.map((slope) => checked(slope, 1)), ...curvatures.map((sum) => checked(sum, 2))],
    names,
  );
  return (points) => {
    const [value, ...derivatives] = batch.valuesAt(points);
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
