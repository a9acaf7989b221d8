// How large a problem's data suggest that its solution is. Rounding that is tiny beside this does not matter, even in a
// datum that is nothing but rounding, as sin(pi x) is at x = 1.
import { CheckedBatch } from "../formula/checked-batch.js";
import type { Expression } from "../formula/expression.js";
import { coordinateNames, normalNames } from "../formula/vocabulary.js";
import { conditionNumbers, conditionsOf } from "./boundary.js";
import { boundingBox } from "./domain.js";
import type { EllipticProblem } from "./problem.js";
import { type BoundaryPoints, samplePoints } from "./sampler.js";

const POINTS = 64;

/** The sizes of u, of its slope and of its Laplacian. */
type Scales = readonly [number, number, number];

/** Each point followed by its normal. */
export function withNormals({ points, normals }: BoundaryPoints, dimension: number): Float64Array {
  const rows = new Float64Array(2 * points.length);
  for (let start = 0; start < points.length; start += dimension) {
    for (let index = start; index < start + dimension; index++) {
      rows[start + index] = points[index];
      rows[start + index + dimension] = normals[index];
    }
  }
  return rows;
}

function sureSizes(formulas: readonly Expression[], variables: readonly string[], points: Float64Array): number[] {
  const unnamed = formulas.map((formula) => ({ formula, name: () => "a formula" }));
  return new CheckedBatch(unnamed, variables).sureSizesAt(points);
}

function measure({ domain, boundary, w, h, exact }: EllipticProblem): Scales {
  const { dimension } = domain;
  const names = coordinateNames(dimension);
  const length = Math.min(...boundingBox(domain).map(([low, high]) => high - low));
  const samples = samplePoints(domain, { interior: POINTS, boundary: POINTS }, 0);
  const [reaction, source, solution = 0] = sureSizes(exact ? [w, h, exact] : [w, h], names, samples.interior);
  const rows = withNormals(samples.boundary, dimension);
  const numbers = conditionNumbers(boundary, dimension, samples.boundary);
  const fromBoundary = conditionsOf(boundary).map(({ kind, value }, number) => {
    const own = rows.filter((_, entry) => numbers[Math.floor(entry / (2 * dimension))] === number);
    const [size] = sureSizes([value], [...names, ...normalNames(dimension)], own);
    return kind === "dirichlet" ? size : size * length;
  });
  const size = Math.max(solution, source / (reaction + length ** -2), ...fromBoundary);
  return [size, size / length, size / length ** 2];
}

const known = new WeakMap<EllipticProblem, Scales>();

export function solutionScales(problem: EllipticProblem): Scales {
  const scales = known.get(problem) ?? measure(problem);
  known.set(problem, scales);
  return scales;
}
