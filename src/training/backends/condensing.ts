import type { Term } from "./backend.js";
import { atPoint, sliceOf } from "./terms.js";

/** The same sum over fewer points: in one dimension, every boundary point is one of two. */
export function condensed(terms: Term[], dimension: number): Term[] {
  const [inside, edge] = terms;
  if (!edge || dimension > 1) return terms;
  const ends = new Map<number, { row: number; count: number }>();
  for (let row = 0; row < edge.points.length; row++) {
    const end = ends.get(edge.points[row]);
    if (end) end.count++;
    else ends.set(edge.points[row], { row, count: 1 });
  }
  const kept = sliceOf({ ...edge, rows: Int32Array.from(ends.values(), ({ row }) => row) }, 1, 0, ends.size);
  return [
    inside,
    { ...kept, weight: Float64Array.from(ends.values(), ({ count }) => count * atPoint(edge.weight, 0)) },
  ];
}
