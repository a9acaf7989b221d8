// Friedrichs and Poincare constants of boxes that meet face to face. docs/derivations/enclosed-errors.md proves them.
// Math.PI is below pi, which is the safe side everywhere here.
import { sumOf } from "../../../core/arrays.js";
import { type Bounds, measureOf, type Side, sideOf } from "../../../problems/domain.js";
import { lowered } from "../polynomials/rounding.js";

/** A piece of the boundary. */
export interface RobinSide extends Side {
  /** At most its Robin coefficient, and not negative. It is 0 for Neumann data, and Infinity for Dirichlet data. */
  readonly leastRobin: number;
}

const OUTWARD = [-1, 1] as const;

const square = (x: number) => x * x;

const lengthOf = ([low, high]: Bounds[number]) => high - low;

export const sidesOfBox = (box: Bounds): Side[] =>
  box.flatMap((_, axis) => OUTWARD.map((outward) => sideOf(box, axis, outward)));

/** Two boxes give the same key to the face that they share. */
export const keyOfSide = ({ bounds }: Side): string => String(bounds);

/** Each line along the axis begins and ends on pieces across that axis, so the constant of an interval applies. */
function alongAxis(boxes: readonly Bounds[], pieces: readonly RobinSide[], axis: number): number {
  const ends = boxes.flatMap((box) => box[axis]);
  const length = Math.max(...ends) - Math.min(...ends);
  const leastRobins = OUTWARD.map((outward) => {
    const facing = pieces.filter((piece) => piece.axis === axis && piece.outward === outward);
    return Math.min(...facing.map((piece) => piece.leastRobin));
  });
  if (leastRobins.every((robin) => robin === Infinity)) return square(Math.PI / length);
  return 1 / (length / Math.max(...leastRobins) + square((2 * length) / Math.PI));
}

/**
 * The means of f on a box and on a face across this axis differ by at most |grad f| times the root of half of this.
 * The factor 2 pays for a path's using each box twice, to enter and to leave.
 */
const resistanceOf = (box: Bounds, axis: number) => (2 * square(lengthOf(box[axis]))) / (3 * measureOf(box));

/** Dijkstra's method: the least resistance of a path to each box, given those with which paths may start there. */
function pathResistances(boxes: readonly Bounds[], atStart: readonly number[]): number[] {
  const owners = new Map<string, number[]>();
  for (const [index, box] of boxes.entries()) {
    for (const key of sidesOfBox(box).map(keyOfSide)) owners.set(key, [...(owners.get(key) ?? []), index]);
  }
  const resistances = [...atStart];
  const open = new Set(boxes.keys());
  while (open.size > 0) {
    const nearest = [...open].reduce((best, index) => (resistances[index] < resistances[best] ? index : best));
    open.delete(nearest);
    for (const side of sidesOfBox(boxes[nearest])) {
      for (const next of owners.get(keyOfSide(side)) ?? []) {
        const step = resistanceOf(boxes[nearest], side.axis) + resistanceOf(boxes[next], side.axis);
        resistances[next] = Math.min(resistances[next], resistances[nearest] + step);
      }
    }
  }
  return resistances;
}

/** On each box f is its mean, which a path bounds, plus a rest, which Poincare's inequality bounds. */
function byPaths(boxes: readonly Bounds[], atStart: readonly number[]): number {
  const longest = Math.max(...boxes.flatMap((box) => box.map(lengthOf)));
  const ofMeans = pathResistances(boxes, atStart).map((resistance, index) => resistance * measureOf(boxes[index]));
  return 1 / (square(longest / Math.PI) + sumOf(ofMeans));
}

/**
 * A mu with mu |f|^2 <= |grad f|^2 + the integral of `leastRobin` f^2 over the boundary, for every f that vanishes on
 * the Dirichlet pieces. The pieces must cover the boundary, and each must be a whole face of a box.
 */
export function friedrichsBound(boxes: readonly Bounds[], pieces: readonly RobinSide[]): number {
  const leastRobins = new Map(pieces.map((piece) => [keyOfSide(piece), piece.leastRobin]));
  const fromSide = (box: Bounds, side: Side) =>
    resistanceOf(box, side.axis) + 1 / ((leastRobins.get(keyOfSide(side)) ?? 0) * measureOf(side.bounds));
  const atStart = boxes.map((box) => Math.min(...sidesOfBox(box).map((side) => fromSide(box, side))));
  const byLines = sumOf(boxes[0].map((_, axis) => alongAxis(boxes, pieces, axis)));
  return lowered(Math.max(byLines, byPaths(boxes, atStart)));
}

/** A mu with mu |f|^2 <= |grad f|^2 for every f of mean zero. Such an f is no larger than f less its mean on one box. */
export function poincareBound(boxes: readonly Bounds[]): number {
  const volumes = boxes.map(measureOf);
  const largest = volumes.indexOf(Math.max(...volumes));
  const atStart = boxes.map((_, index) => (index === largest ? 0 : Infinity));
  return lowered(byPaths(boxes, atStart));
}
