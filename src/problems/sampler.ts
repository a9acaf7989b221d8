// Uniform random points in a domain and on its boundary.
import { sumOf } from "../core/arrays.js";
import { type RandomStream, randomStream } from "../core/random.js";
import { type Ball, type Bounds, type Box, type Domain, faceAreas, measureOf, type Side } from "./domain.js";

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

/** Uniform points in a union of boxes, or of sides, and the number of the part that holds each. */
function sampleParts(parts: readonly Bounds[], count: number, source: UniformSource) {
  const dimension = parts[0].length;
  const measures = parts.map(measureOf);
  const total = sumOf(measures);
  const points = new Float64Array(count * dimension);
  const holders = new Int32Array(count);
  for (let index = 0; index < count; index++) {
    holders[index] = drawInProportion(measures, total, source);
    for (const [axis, [low, high]] of parts[holders[index]].entries()) {
      points[index * dimension + axis] = low + (high - low) * source.uniform();
    }
  }
  return { points, holders };
}

/** An index, drawn in proportion to its measure. */
function drawInProportion(measures: readonly number[], total: number, source: UniformSource): number {
  let index = 0;
  let rest = total * source.uniform();
  while (index < measures.length - 1 && rest >= measures[index]) {
    rest -= measures[index];
    index++;
  }
  return index;
}

/** `count` points uniform on these sides together. */
export function sampleSides(sides: readonly Side[], count: number, source: UniformSource): BoundaryPoints {
  const parts = sides.map(({ bounds }) => bounds);
  const { points, holders } = sampleParts(parts, count, source);
  const normals = new Float64Array(points.length);
  for (const [index, holder] of holders.entries()) {
    const { axis, outward, bounds } = sides[holder];
    normals[index * bounds.length + axis] = outward;
  }
  return { points, normals };
}

/** `count` uniform points. Calls in turn on one stream give the points of one long call. */
export function sampleInterior(domain: Domain, count: number, source: UniformSource): Float64Array {
  if (domain.kind === "box-union") return sampleParts(domain.boxes, count, source).points;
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
    const across = drawInProportion(areas, total, source);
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
  if (domain.kind === "box-union") return sampleSides(domain.sides, count, source);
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
