import type { Term } from "./backend.js";
import { atPoint, sliceOf } from "./terms.js";

/** The same sum over fewer points: in one dimension, every boundary point is one of two. */
export function condensed(terms: Term[], dimension: number): Term[] {
  const [interior, boundary] = terms;
  if (!boundary || dimension > 1) return terms;
  const ends = new Map<number, { row: number; count: number }>();
  for (let row = 0; row < boundary.points.length; row++) {
    const end = ends.get(boundary.points[row]);
    if (end) end.count++;
    else ends.set(boundary.points[row], { row, count: 1 });
  }
  const rows = Int32Array.from(ends.values(), ({ row }) => row);
  const weight = Float64Array.from(ends.values(), ({ count }) => count * atPoint(boundary.weight, 0));
  const atEnds = sliceOf({ ...boundary, rows }, 1, 0, ends.size);
  return [interior, { ...atEnds, weight }];
}
