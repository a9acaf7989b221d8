// Where on a union of rectangles the solution is as a rule singular, so that the mesh should be graded.
import type { Face } from "../box/faces.js";
import { sortedUnion } from "../polynomials/axis.js";
import type { Box } from "../polynomials/cells.js";

const verticesOf = ([xs, ys]: Box): number[][] => [...new Set(xs)].flatMap((x) => [...new Set(ys)].map((y) => [x, y]));

/** For each axis, the coordinates of the re-entrant corners and of the points where conditions meet along a side. */
export function cornerLines(boxes: readonly Box[], faces: readonly Face[]): number[][] {
  if (boxes.length === 1) return boxes[0].map(() => []);
  const boxCounts = new Map<string, number>();
  for (const key of boxes.flatMap(verticesOf).map(String)) boxCounts.set(key, (boxCounts.get(key) ?? 0) + 1);
  const firstFaces = new Map<string, Face>();
  const corners: number[][] = [];
  for (const face of faces) {
    for (const vertex of verticesOf(face.bounds)) {
      const key = String(vertex);
      const other = firstFaces.get(key) ?? face;
      firstFaces.set(key, other);
      const changesCondition = other.axis === face.axis && other.stated !== face.stated;
      if (changesCondition || boxCounts.get(key) === 3) corners.push(vertex);
    }
  }
  return [0, 1].map((axis) => sortedUnion([corners.map((corner) => corner[axis])]));
}
