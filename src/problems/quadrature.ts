// Quadrature rules on domains and their boundaries: Gauss product rules, and scrambled Sobol points.
import { sumOf } from "../core/arrays.js";
import { InputError } from "../core/input-error.js";
import type { RandomStream } from "../core/random.js";
import {
  type Ball,
  type Bounds,
  type Box,
  boundingBox,
  boxWith,
  type Domain,
  faceAreas,
  normalOf,
  type Side,
  sidesOfDomain,
  surface,
  volume,
} from "./domain.js";
import { gaussLegendre, type LineRule } from "./gauss-legendre.js";
import { type BoundaryPoints, sampleBoundary, sampleInterior, uniformsPerDirection } from "./sampler.js";
import { sobolSequence } from "./sobol.js";

/** The weights sum to the measure of the region. */
export interface Rule {
  readonly points: Float64Array;
  readonly weights: Float64Array;
}

export interface BoundaryRule extends Rule, BoundaryPoints {}

const MOST_COORDINATES = 2 ** 27;
const LARGEST_GAUSS_BALL = 3;

export function integrate({ weights }: Rule, values: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < weights.length; index++) sum += weights[index] * values[index];
  return sum;
}

function tensorRule(axes: readonly LineRule[]): Rule {
  const count = axes.reduce((product, { nodes }) => product * nodes.length, 1);
  if (count * axes.length > MOST_COORDINATES) {
    throw new InputError(
      `a Gauss rule of ${count} points in ${axes.length} dimensions is too large; use Sobol points.`,
    );
  }
  const points = new Float64Array(count * axes.length);
  const weights = new Float64Array(count).fill(1);
  // How many consecutive points share a node of the axis.
  let run = count;
  for (const [axis, line] of axes.entries()) {
    run /= line.nodes.length;
    for (let index = 0; index < count; index++) {
      const node = Math.floor(index / run) % line.nodes.length;
      points[index * axes.length + axis] = line.nodes[node];
      weights[index] *= line.weights[node];
    }
  }
  return { points, weights };
}

function concatenated(arrays: readonly Float64Array[]): Float64Array {
  const whole = new Float64Array(sumOf(arrays.map(({ length }) => length)));
  let start = 0;
  for (const array of arrays) {
    whole.set(array, start);
    start += array.length;
  }
  return whole;
}

function joinedRule(rules: readonly Rule[]): Rule {
  return {
    points: concatenated(rules.map(({ points }) => points)),
    weights: concatenated(rules.map(({ weights }) => weights)),
  };
}

/** Joins a rule for each side; `ruleOn` gets the side as a box that is flat across `axis`. */
function onSides(sides: readonly Side[], ruleOn: (face: Box, axis: number) => Rule): BoundaryRule {
  const rules = sides.map(({ bounds, axis }) => ruleOn(boxWith(bounds), axis));
  const normals = sides.map((side, index) => {
    const normal = normalOf(side);
    return rules[index].points.map((_, entry) => normal[entry % normal.length]);
  });
  return { ...joinedRule(rules), normals: concatenated(normals) };
}

const singleNode = (node: number): LineRule => ({ nodes: Float64Array.of(node), weights: Float64Array.of(1) });
const gaussOnBox = ({ bounds }: Box, order: number) =>
  tensorRule(bounds.map(([low, high]) => (low === high ? singleNode(low) : gaussLegendre(order, low, high))));

/** A part of a box takes its share of the box's nodes along each axis, and some more, so that a small one has enough. */
function gaussOnPart(part: Bounds, whole: Bounds, order: number): Rule {
  const axes = part.map(([low, high], axis) => {
    if (low === high) return singleNode(low);
    const share = (high - low) / (whole[axis][1] - whole[axis][0]);
    return gaussLegendre(Math.min(order, Math.ceil(share * order + Math.sqrt(order))), low, high);
  });
  return tensorRule(axes);
}

/** A rule of its own on each of these sides of the domain, so that data may jump from one to the next. */
export function gaussOnSides(domain: Domain, sides: readonly Side[], order: number): BoundaryRule {
  const whole = boundingBox(domain);
  return onSides(sides, ({ bounds }) => gaussOnPart(bounds, whole, order));
}

/** Equal angles round the equator and, in three dimensions, Gauss nodes in height. */
function unitSphere(dimension: number, order: number): Rule {
  if (dimension === 1) return { points: Float64Array.of(-1, 1), weights: Float64Array.of(1, 1) };
  if (dimension > LARGEST_GAUSS_BALL) {
    throw new InputError(`Gauss rules on balls reach d = ${LARGEST_GAUSS_BALL}, got ${dimension}; use Sobol points.`);
  }
  const nodes = Float64Array.from({ length: 2 * order }, (_, index) => (Math.PI * (index + 0.5)) / order);
  const angles = { nodes, weights: nodes.map(() => Math.PI / order) };
  const grid = tensorRule([angles, dimension === 2 ? singleNode(0) : gaussLegendre(order)]);
  const points = Float64Array.from({ length: grid.weights.length * dimension }, (_, entry) => {
    const index = Math.floor(entry / dimension);
    const angle = grid.points[2 * index];
    const height = grid.points[2 * index + 1];
    const ring = Math.sqrt((1 - height) * (1 + height));
    return [ring * Math.cos(angle), ring * Math.sin(angle), height][entry % dimension];
  });
  return { points, weights: grid.weights };
}

/** Copies of the unit sphere's rule at these radii. */
function onShells({ dimension, center }: Ball, sphere: Rule, radii: LineRule): Rule {
  const size = sphere.weights.length;
  const weights = new Float64Array(radii.nodes.length * size);
  const points = new Float64Array(weights.length * dimension);
  for (const [shell, radius] of radii.nodes.entries()) {
    const scale = radii.weights[shell] * radius ** (dimension - 1);
    weights.set(
      sphere.weights.map((weight) => scale * weight),
      shell * size,
    );
    points.set(
      sphere.points.map((x, entry) => center[entry % dimension] + radius * x),
      shell * size * dimension,
    );
  }
  return { points, weights };
}

/** A product rule: order^d points in a box, and twice as many in a ball (d <= 3). */
export function gaussInterior(domain: Domain, order: number): Rule {
  if (domain.kind === "box") return gaussOnBox(domain, order);
  if (domain.kind === "box-union") {
    const whole = boundingBox(domain);
    return joinedRule(domain.boxes.map((box) => gaussOnPart(box, whole, order)));
  }
  return onShells(domain, unitSphere(domain.dimension, order), gaussLegendre(order, 0, domain.radius));
}

/** A product rule: order^(d - 1) points on each face of a box, and twice as many on a sphere (d <= 3). */
export function gaussBoundary(domain: Domain, order: number): BoundaryRule {
  if (domain.kind !== "ball") return gaussOnSides(domain, sidesOfDomain(domain), order);
  const sphere = unitSphere(domain.dimension, order);
  return { ...onShells(domain, sphere, singleNode(domain.radius)), normals: sphere.points };
}

const powerOfTwoFrom = (count: number) => 2 ** Math.max(0, Math.ceil(Math.log2(count)));
export const equalWeights = (count: number, measure: number) => new Float64Array(count).fill(measure / count);

/** Scrambled Sobol points, `count` rounded up to a power of two. Calls on one stream are independent and unbiased. */
export function sobolInterior(domain: Domain, count: number, stream: RandomStream): Rule {
  const size = powerOfTwoFrom(count);
  // A ball takes one number for the radius, and a union one to choose the box.
  const uniforms = domain.kind === "box" ? domain.dimension : 1 + uniformsPerDirection(domain.dimension);
  return {
    points: sampleInterior(domain, size, sobolSequence(uniforms, stream)),
    weights: equalWeights(size, volume(domain)),
  };
}

/** The same on the boundary. Each face of a box takes an equal part of `count`, rounded up, weighted by its area. */
export function sobolBoundary(domain: Domain, count: number, stream: RandomStream): BoundaryRule {
  const { dimension } = domain;
  if (domain.kind !== "box") {
    const size = powerOfTwoFrom(count);
    const uniforms = domain.kind === "ball" ? uniformsPerDirection(dimension) : 1 + dimension;
    const sample = sampleBoundary(domain, size, sobolSequence(uniforms, stream));
    return { ...sample, weights: equalWeights(size, surface(domain)) };
  }
  const areas = faceAreas(domain);
  return onSides(sidesOfDomain(domain), (face, axis) => {
    const { points, weights } = sobolInterior(face, count / (2 * dimension), stream);
    return { points, weights: equalWeights(weights.length, areas[axis]) };
  });
}
