// Boxes, balls and unions of boxes: their measures, their extent, and their boundaries.
import { sumOf } from "../core/arrays.js";

export type Bounds = readonly (readonly [low: number, high: number])[];

export interface Box {
  readonly kind: "box";
  readonly dimension: number;
  readonly bounds: Bounds;
}

export interface Ball {
  readonly kind: "ball";
  readonly dimension: number;
  readonly center: readonly number[];
  readonly radius: number;
}

/** A flat part of a boundary. Its normal is `outward` along `axis`, where its bounds have low = high. */
export interface Side {
  readonly axis: number;
  readonly outward: -1 | 1;
  readonly bounds: Bounds;
}

/** A rectangle less some rectangles. It is connected, and its boundary never touches itself. */
export interface BoxUnion {
  readonly kind: "box-union";
  readonly dimension: 2;
  /** Cells of one grid, so they meet edge to edge. */
  readonly boxes: readonly Bounds[];
  /** The outer edges of those boxes. */
  readonly sides: readonly Side[];
}

export type FlatSidedDomain = Box | BoxUnion;

/** Its numbers are doubles: an end typed as pi or 0.1 is rounded. */
export type Domain = Box | Ball | BoxUnion;

type Point = ArrayLike<number>;

export function unitCube(dimension: number): Box {
  return { kind: "box", dimension, bounds: Array.from({ length: dimension }, () => [0, 1]) };
}

export const boxWith = (bounds: Bounds): Box => ({ kind: "box", dimension: bounds.length, bounds });

export function boxesOf(domain: FlatSidedDomain): readonly Bounds[] {
  return domain.kind === "box" ? [domain.bounds] : domain.boxes;
}

/** The face of a box at the low or the high end of an axis. */
export function sideOf(bounds: Bounds, axis: number, outward: Side["outward"]): Side {
  const end = bounds[axis][outward > 0 ? 1 : 0];
  return { axis, outward, bounds: bounds.with(axis, [end, end]) };
}

/** The outer faces of `boxesOf`. */
export function sidesOfDomain(domain: FlatSidedDomain): readonly Side[] {
  if (domain.kind === "box-union") return domain.sides;
  return domain.bounds.flatMap((_, axis) => [sideOf(domain.bounds, axis, -1), sideOf(domain.bounds, axis, 1)]);
}

/** The volume of a box, or the measure of a side. */
export function measureOf(bounds: Bounds): number {
  return bounds.reduce((product, [low, high]) => (low === high ? product : product * (high - low)), 1);
}

export function volume(domain: Domain): number {
  if (domain.kind === "box") return domain.bounds.reduce((product, [low, high]) => product * (high - low), 1);
  if (domain.kind === "box-union") return sumOf(domain.boxes.map(measureOf));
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
  if (domain.kind === "box-union") return sumOf(domain.sides.map(({ bounds }) => measureOf(bounds)));
  return 2 * sumOf(faceAreas(domain));
}

export function boundingBox(domain: Domain): Bounds {
  if (domain.kind === "box-union") {
    return domain.boxes.reduce((hull, box) =>
      hull.map(([low, high], axis) => [Math.min(low, box[axis][0]), Math.max(high, box[axis][1])]),
    );
  }
  return domain.kind === "box" ? domain.bounds : domain.center.map((x) => [x - domain.radius, x + domain.radius]);
}

export function centreOf(domain: Domain): number[] {
  return boundingBox(domain).map(([low, high]) => (low + high) / 2);
}

/** Half of the bounding box's side, along each axis. */
export function halfSides(domain: Domain): number[] {
  if (domain.kind === "ball") return domain.center.map(() => domain.radius);
  return boundingBox(domain).map(([low, high]) => (high - low) / 2);
}

/** How far a point lies beyond the boundary, as a share of the side or the diameter: negative inside. */
export function excess(domain: Domain, point: Point): number {
  if (domain.kind === "box") return Math.max(...excessByAxis(domain, point));
  if (domain.kind === "box-union") {
    const distance = distanceTo(nearestSide(domain, point).bounds, point) / (2 * Math.max(...halfSides(domain)));
    return domain.boxes.some((box) => distanceTo(box, point) === 0) ? -distance : distance;
  }
  return (Math.hypot(...offset(domain, point)) / domain.radius - 1) / 2;
}

/** From a box or a side, in the maximum norm. */
export function distanceTo(bounds: Bounds, point: Point): number {
  return bounds.reduce((most, [low, high], axis) => Math.max(most, low - point[axis], point[axis] - high), 0);
}

/** Of two that are equally near, the one across the first axis. */
function nearestSide({ sides }: BoxUnion, point: Point): Side {
  return sides.reduce((nearest, side) => {
    const lead = distanceTo(nearest.bounds, point) - distanceTo(side.bounds, point);
    return lead > 0 || (lead === 0 && side.axis < nearest.axis) ? side : nearest;
  });
}

export function normalOf({ axis, outward, bounds }: Side): number[] {
  return bounds.map((_, other) => (other === axis ? outward : 0));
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
  if (domain.kind === "box-union") return normalOf(nearestSide(domain, point));
  const gaps = excessByAxis(domain, point);
  const face = gaps.indexOf(Math.max(...gaps));
  const [low, high] = domain.bounds[face];
  const sign = point[face] - low < high - point[face] ? -1 : 1;
  return domain.bounds.map((_, axis) => (axis === face ? sign : 0));
}
