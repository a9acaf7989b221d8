// Boxes and balls: their measures, their extent, and their boundaries.
import { sumOf } from "../core/arrays.js";

export interface Box {
  readonly kind: "box";
  readonly dimension: number;
  readonly bounds: readonly (readonly [low: number, high: number])[];
}

export interface Ball {
  readonly kind: "ball";
  readonly dimension: number;
  readonly center: readonly number[];
  readonly radius: number;
}

/** Its numbers are doubles: an end typed as pi or 0.1 is rounded. */
export type Domain = Box | Ball;

type Point = ArrayLike<number>;

export function unitCube(dimension: number): Box {
  return { kind: "box", dimension, bounds: Array.from({ length: dimension }, () => [0, 1]) };
}

export function volume(domain: Domain): number {
  if (domain.kind === "box") return domain.bounds.reduce((product, [low, high]) => product * (high - low), 1);
  const { dimension, radius } = domain;
  // V(d) = V(d - 2) 2 pi r^2 / d, from V(0) = 1 and V(1) = 2 r.
  let measure = dimension % 2 === 0 ? 1 : 2 * radius;
  for (let d = 2 + (dimension % 2); d <= dimension; d += 2) measure *= (2 * Math.PI * radius * radius) / d;
  return measure;
}

/** The measure of each of the two faces across each axis. */
export function faceAreas(box: Box): number[] {
  const whole = volume(box);
  return box.bounds.map(([low, high]) => whole / (high - low));
}

/** The measure of the boundary. That of an interval is 2, one for each end. */
export function surface(domain: Domain): number {
  if (domain.kind === "ball") return (volume(domain) * domain.dimension) / domain.radius;
  return 2 * sumOf(faceAreas(domain));
}

export function boundingBox(domain: Domain): Box["bounds"] {
  return domain.kind === "box" ? domain.bounds : domain.center.map((x) => [x - domain.radius, x + domain.radius]);
}

export function centreOf(domain: Domain): number[] {
  return boundingBox(domain).map(([low, high]) => (low + high) / 2);
}

/** Half of the bounding box's side, along each axis. */
export function halfSides(domain: Domain): number[] {
  if (domain.kind === "ball") return domain.center.map(() => domain.radius);
  return domain.bounds.map(([low, high]) => (high - low) / 2);
}

/** How far a point lies beyond the boundary, as a share of the side or the diameter: negative inside. */
export function excess(domain: Domain, point: Point): number {
  if (domain.kind === "box") return Math.max(...excessByAxis(domain, point));
  return (Math.hypot(...offset(domain, point)) / domain.radius - 1) / 2;
}

const offset = (ball: Ball, point: Point) => ball.center.map((x, axis) => point[axis] - x);

function excessByAxis(box: Box, point: Point): number[] {
  return box.bounds.map(([low, high], axis) => Math.max(low - point[axis], point[axis] - high) / (high - low));
}

/** The domain includes its boundary. */
export function contains(domain: Domain, point: Point): boolean {
  return excess(domain, point) <= 0;
}

/** The outward unit normal at a point of the boundary. An edge or a corner belongs to the face of its first axis. */
export function normalAt(domain: Domain, point: Point): number[] {
  if (domain.kind === "ball") {
    const outward = offset(domain, point);
    const length = Math.hypot(...outward);
    return outward.map((x) => x / length);
  }
  const gaps = excessByAxis(domain, point);
  const face = gaps.indexOf(Math.max(...gaps));
  const [low, high] = domain.bounds[face];
  const sign = point[face] - low < high - point[face] ? -1 : 1;
  return domain.bounds.map((_, axis) => (axis === face ? sign : 0));
}
