// Where the data of a problem need nodes. Samples could miss a spike, and a polynomial model with a proved error cannot.
import { faceOf } from "../../certify/h1/box/faces.js";
import { roughlyResolved } from "../../certify/h1/box/roughly-resolved.js";
import { formulaFunction } from "../../certify/h1/functions/formula-function.js";
import { normsOf } from "../../certify/h1/models/distance.js";
import { Modeller } from "../../certify/h1/models/model.js";
import type { ModelledFunction } from "../../certify/h1/models/modelled-function.js";
import { Axis, sortedUnion } from "../../certify/h1/polynomials/axis.js";
import { NotEnclosable } from "../../certify/h1/reference.js";
import { upTo } from "../../core/arrays.js";
import { cutOf } from "../../problems/boundary.js";
import { type Bounds, boundingBox } from "../../problems/domain.js";
import { type EllipticProblem, isPlain, type PlainProblem } from "../../problems/problem.js";
import { usesGauss } from "../../problems/quadrature-policy.js";

/** A model's error in L2, as a share of its norm: what is aimed at, and the most that still counts as resolved. */
const TOLERANCE = 0.003;
const MOST_ERROR = 0.05;
const MOST_CELLS = 1024;

/** A function on the bounding box, or on the face across one axis. */
interface Datum {
  readonly values: ModelledFunction;
  readonly box: Bounds;
  readonly axis?: number;
}

/** Its model's mesh along each axis of the domain, with a gap for the axis across a face. */
function meshOf({ values, box, axis }: Datum, deadline: number): readonly (Axis | undefined)[] {
  const modeller = new Modeller(values, box, { norm: "l2" });
  const modelAt = (tolerance: number) => modeller.refine({ tolerance, deadline, mostCells: MOST_CELLS });
  const size = roughlyResolved((tolerance) => {
    const { polynomial, error } = modelAt(tolerance);
    const norm = normsOf(polynomial).l2[1];
    return { result: norm, error, size: norm };
  });
  const negligible = Math.sqrt(Number.MIN_VALUE);
  const { polynomial, error } = modelAt(TOLERANCE * size + negligible);
  if (!(error <= MOST_ERROR * size + Number.EPSILON)) throw new NotEnclosable("the data are not resolved");
  const axes: (Axis | undefined)[] = [...polynomial.axes];
  return axis === undefined ? axes : axes.toSpliced(axis, 0, undefined);
}

/** A part of a cell takes more than its share of the cell's nodes, since they crowd toward the ends. */
function merged(axes: readonly Axis[]): Axis {
  const breaks = sortedUnion(axes.map((axis) => axis.breaks));
  const sizes = upTo(breaks.length - 1).map((part) => {
    const width = breaks[part + 1] - breaks[part];
    const needs = axes.map((axis) => {
      const cell = axis.cellAt(breaks[part] + width / 2);
      return Math.ceil(axis.sizes[cell] * Math.sqrt(width / axis.width(cell)));
    });
    return Math.max(...needs);
  });
  return new Axis(breaks, sizes);
}

function dataOf({ domain, w, h, boundary }: PlainProblem): Datum[] {
  const box = boundingBox(domain);
  const inside = [w, h].map((formula) => ({ values: formulaFunction(formula, domain.dimension), box }));
  if (domain.kind === "ball" || domain.dimension === 1) return inside;
  const faces = cutOf(domain, boundary).pieces.map((piece) => faceOf(piece, box));
  return [...inside, ...faces.map(({ values, section, axis }) => ({ values, box: section, axis }))];
}

/** Along each axis of the bounding box: cells and their nodes that resolve w, h and, on a box, g. Undefined if none were found. */
export function dataMesh(problem: EllipticProblem, deadline: number): readonly Axis[] | undefined {
  if (!isPlain(problem) || !usesGauss(problem.domain)) return undefined;
  try {
    const meshes = dataOf(problem).map((datum) => meshOf(datum, deadline));
    return upTo(problem.domain.dimension).map((axis) => merged(meshes.flatMap((mesh) => mesh[axis] ?? [])));
  } catch (fault) {
    if (fault instanceof NotEnclosable) return undefined;
    throw fault;
  }
}
