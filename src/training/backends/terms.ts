// Reading the terms of a loss, and cutting them into smaller ones.
import type { PerPoint, Term } from "./backend.js";

/** What is absent is 0. */
export function atPoint(data: PerPoint | undefined, point: number): number {
  return typeof data === "object" ? data[point] : (data ?? 0);
}

/** How many summands a term has. */
export function pointCount({ points, rows }: Term, dimension: number): number {
  return rows ? rows.length : points.length / dimension;
}

/** A copy of the summands from `start` up to `end`, as a term without `rows`. */
export function sliceOf(term: Term, dimension: number, start: number, end: number): Term {
  const { points, weight, density, rows } = term;
  const count = Math.min(end, pointCount(term, dimension)) - start;
  const pick = (data: Float64Array, size: number) => {
    if (!rows) return data.slice(start * size, (start + count) * size);
    const picked = new Float64Array(count * size);
    for (let point = 0; point < count; point++) {
      const from = rows[start + point] * size;
      for (let entry = 0; entry < size; entry++) picked[point * size + entry] = data[from + entry];
    }
    return picked;
  };
  const part = <Data extends PerPoint | undefined>(data: Data) => (typeof data === "object" ? pick(data, 1) : data);
  const { value, gradient, residual, linear, flux } = density;
  return {
    points: pick(points, dimension),
    weight: part(weight),
    density: {
      value: value && { scale: part(value.scale), target: part(value.target) },
      gradient: gradient && {
        scale: part(gradient.scale),
        target: gradient.target && pick(gradient.target, dimension),
      },
      residual: residual && {
        scale: part(residual.scale),
        reaction: part(residual.reaction),
        target: part(residual.target),
      },
      linear: part(linear),
      flux: flux && {
        scale: pick(flux.scale, 1),
        normals: pick(flux.normals, dimension),
        robin: pick(flux.robin, 1),
        target: pick(flux.target, 1),
      },
    },
  };
}

/** The same sum as terms of at most `size` points each. */
export function* blocksOf(terms: Iterable<Term>, dimension: number, size: number): Generator<Term> {
  for (const term of terms) {
    for (let start = 0; start < pointCount(term, dimension); start += size)
      yield sliceOf(term, dimension, start, start + size);
  }
}
