// Uniform random points in a domain and on its boundary.
import { sumOf } from "../core/arrays.js";
import { type RandomStream, randomStream } from "../core/random.js";
import { type Ball, type Box, type Domain, faceAreas } from "./domain.js";

/** Points and their outward unit normals, each d numbers, point after point. */
export interface BoundaryPoints {
  readonly points: Float64Array;
  readonly normals: Float64Array;
}

export interface SamplePoints {
  readonly interior: Float64Array;
  readonly boundary: BoundaryPoints;
}

/** Numbers uniform on [0, 1). Every point of a domain takes the same count of them, so a Sobol sequence serves too. */
export type UniformSource = Pick<RandomStream, "uniform">;

/** How many uniform numbers a direction takes: Box-Muller works in pairs. */
export const uniformsPerDirection = (dimension: number): number => dimension + (dimension % 2);

/** Writes a uniform unit vector, as a normalised Gaussian one. Rejection would never end in high dimension. */
function writeDirection(out: Float64Array, start: number, dimension: number, source: UniformSource): void {
  let squares = 0;
  for (let axis = 0; axis < dimension; axis += 2) {
    const angle = 2 * Math.PI * source.uniform();
    const size = Math.sqrt(-Math.log(1 - source.uniform())) || Number.EPSILON;
    out[start + axis] = size * Math.cos(angle);
    if (axis + 1 < dimension) out[start + axis + 1] = size * Math.sin(angle);
  }
  for (let axis = 0; axis < dimension; axis++) squares += out[start + axis] ** 2;
  const length = Math.sqrt(squares);
  for (let axis = 0; axis < dimension; axis++) out[start + axis] /= length;
}

/** `count` uniform points. Calls in turn on one stream give the points of one long call. */
export function sampleInterior(domain: Domain, count: number, source: UniformSource): Float64Array {
  const { dimension } = domain;
  const points = new Float64Array(count * dimension);
  if (domain.kind === "box") {
    const lows = Float64Array.from(domain.bounds, ([low]) => low);
    const sides = Float64Array.from(domain.bounds, ([low, high]) => high - low);
    for (let start = 0; start < points.length; start += dimension) {
      for (let axis = 0; axis < dimension; axis++) points[start + axis] = lows[axis] + sides[axis] * source.uniform();
    }
    return points;
  }
  for (let start = 0; start < points.length; start += dimension) {
    const radius = domain.radius * source.uniform() ** (1 / dimension);
    writeDirection(points, start, dimension, source);
    for (let axis = 0; axis < dimension; axis++)
      points[start + axis] = domain.center[axis] + radius * points[start + axis];
  }
  return points;
}

function sampleSphere({ dimension, center, radius }: Ball, count: number, source: UniformSource): BoundaryPoints {
  const normals = new Float64Array(count * dimension);
  for (let start = 0; start < normals.length; start += dimension) writeDirection(normals, start, dimension, source);
  return { points: normals.map((normal, index) => center[index % dimension] + radius * normal), normals };
}

function sampleFaces(box: Box, count: number, source: UniformSource): BoundaryPoints {
  const { dimension, bounds } = box;
  const areas = faceAreas(box);
  const total = sumOf(areas);
  const points = new Float64Array(count * dimension);
  const normals = new Float64Array(count * dimension);
  for (let start = 0; start < points.length; start += dimension) {
    // The axis across which the face lies is drawn in proportion to the face's area.
    let across = 0;
    let rest = total * source.uniform();
    while (across < dimension - 1 && rest >= areas[across]) {
      rest -= areas[across];
      across++;
    }
    for (let axis = 0; axis < dimension; axis++) {
      const low = bounds[axis][0];
      const high = bounds[axis][1];
      const share = source.uniform();
      if (axis === across) {
        points[start + axis] = share < 0.5 ? low : high;
        normals[start + axis] = share < 0.5 ? -1 : 1;
      } else {
        points[start + axis] = low + (high - low) * share;
      }
    }
  }
  return { points, normals };
}

/** `count` points uniform in the surface measure, so a face is drawn by its area. It streams as `sampleInterior` does. */
export function sampleBoundary(domain: Domain, count: number, source: UniformSource): BoundaryPoints {
  return domain.kind === "box" ? sampleFaces(domain, count, source) : sampleSphere(domain, count, source);
}

/** The streams behind `samplePoints`, for a caller that draws the same points block by block. */
export function sampleStreams(seed: number): Record<keyof SamplePoints, RandomStream> {
  return { interior: randomStream(seed, "interior points"), boundary: randomStream(seed, "boundary points") };
}

/** Independent training points. They depend on the domain and the seed alone, and more points extend fewer. */
export function samplePoints(domain: Domain, counts: Record<keyof SamplePoints, number>, seed: number): SamplePoints {
  const streams = sampleStreams(seed);
  return {
    interior: sampleInterior(domain, counts.interior, streams.interior),
    boundary: sampleBoundary(domain, counts.boundary, streams.boundary),
  };
}
