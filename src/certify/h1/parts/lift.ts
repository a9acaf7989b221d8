// The H^1 norm of a function Z that equals a continuous mismatch on the Dirichlet pieces of the boundary.
// docs/derivations/enclosed-errors.md describes Z.
import type { Bounds, Side } from "../../../problems/domain.js";
import { raised } from "../polynomials/rounding.js";
import { combinedNorm, liftOnCone } from "../residual-bound.js";
import { keyOfSide, sidesOfBox } from "./friedrichs.js";

/** Upper bounds on the L2 norms, over one side, of a mismatch and of its tangential gradient. */
export interface Mismatch {
  readonly value: number;
  readonly slope: number;
}

export type SideMismatch = Side & Mismatch;

/**
 * The cones over these faces of one box fill it. Along an axis with two of the faces their apex is in the middle, and
 * with one it is at the far end. An axis with none is only a parameter.
 */
function liftOnBox(box: Bounds, faces: readonly SideMismatch[]): number {
  const counts = box.map((_, axis) => faces.filter((face) => face.axis === axis).length);
  const heights = box.map(([low, high], axis) => (counts[axis] > 0 ? (high - low) / counts[axis] : 0));
  const dimension = counts.filter((count) => count > 0).length;
  const lifts = faces.map(({ axis, value, slope }) => {
    const reach = combinedNorm(heights.toSpliced(axis, 1));
    return liftOnCone({ dimension, height: heights[axis], reach }, value, slope);
  });
  return combinedNorm(lifts);
}

function edgeOf({ axis, bounds }: Side) {
  const along = 1 - axis;
  const [low, high] = bounds[along];
  return { length: high - low, vertices: [low, high].map((end) => String(bounds.with(along, [end, end]))) };
}

/** Z is 0 at the vertices off the Dirichlet pieces, and linear along every other edge, so neighbours agree. */
function liftOnRectangles(boxes: readonly Bounds[], pieces: readonly SideMismatch[]): number {
  const atVertices = new Map<string, number>();
  for (const piece of pieces) {
    const { length, vertices } = edgeOf(piece);
    const size = raised(piece.value / Math.sqrt(length) + piece.slope * Math.sqrt(length / 3));
    for (const vertex of vertices) atVertices.set(vertex, Math.min(size, atVertices.get(vertex) ?? Infinity));
  }
  const linearOn = (side: Side): SideMismatch => {
    const { length, vertices } = edgeOf(side);
    const [first, second] = vertices.map((vertex) => atVertices.get(vertex) ?? 0);
    const meanSquare = (first * first + first * second + second * second) / 3;
    return { ...side, value: raised(Math.sqrt(meanSquare * length)), slope: (first + second) / Math.sqrt(length) };
  };
  const given = new Map(pieces.map((piece) => [keyOfSide(piece), piece]));
  const edgesOf = (box: Bounds) => sidesOfBox(box).map((side) => given.get(keyOfSide(side)) ?? linearOn(side));
  return combinedNorm(boxes.map((box) => liftOnBox(box, edgesOf(box))));
}

/** There is one box, or there are rectangles that meet edge to edge. Each piece is a whole face of one. */
export function liftBound(boxes: readonly Bounds[], pieces: readonly SideMismatch[]): number {
  if (pieces.length === 0) return 0;
  return boxes.length === 1 ? liftOnBox(boxes[0], pieces) : liftOnRectangles(boxes, pieces);
}
