import { l1Norm } from "../../core/arrays.js";

/**
 * Moves `point` to the nearest point of the l2 ball round `centre` (DRM Revisited, equation 10).
 * True if it was outside.
 */
export function projectOntoL2Ball(point: Float64Array, centre: Float64Array, radius: number): boolean {
  const distance = distanceBetween(point, centre);
  if (!(distance > radius)) return false;
  const shrink = radius / distance;
  for (let i = 0; i < point.length; i++) point[i] = centre[i] + shrink * (point[i] - centre[i]);
  return true;
}

export function distanceBetween(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) * (a[i] - b[i]);
  if (sum > 1e-280 && sum < Infinity) return Math.sqrt(sum);
  // The squares left float64's range, so measure in units of the largest difference.
  let unit = 0;
  for (let i = 0; i < a.length; i++) unit = Math.max(unit, Math.abs(a[i] - b[i]));
  if (unit === 0) return 0;
  sum = 0;
  for (let i = 0; i < a.length; i++) sum += ((a[i] - b[i]) / unit) ** 2;
  return unit * Math.sqrt(sum);
}

/**
 * Moves `point` to the nearest point of the l1 ball round 0 (DRM Revisited, equation 11). True if it was outside.
 * The threshold is found by random pivots (Duchi et al., 2008) in expected linear time. `scratch` is overwritten.
 */
export function projectOntoL1Ball(point: Float64Array, radius: number, scratch: Float64Array): boolean {
  if (!(l1Norm(point) > radius)) return false;
  for (let i = 0; i < point.length; i++) scratch[i] = Math.abs(point[i]);
  // `kept` entries, all at least `least`, are known to survive; together they exceed it by `excess`.
  // Measuring from `least` and not from 0 avoids cancellation when the entries dwarf the radius.
  let kept = 0;
  let least = 0;
  let excess = 0;
  // The entries of `scratch` from `low` up to `high` are undecided.
  let low = 0;
  let high = point.length;
  // The pivots restart at each call, so that equal inputs give equal bits.
  let random = 1;
  while (low < high) {
    random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
    const pivot = scratch[low + Math.floor(random * 2 ** -32 * (high - low))];
    // Partition the undecided entries: those above the pivot end before `larger`, and those below start at `smaller`.
    let excessOverPivot = excess + kept * (least - pivot);
    let larger = low;
    let smaller = high;
    for (let i = low; i < smaller; ) {
      const size = scratch[i];
      if (size > pivot) {
        excessOverPivot += size - pivot;
        scratch[i++] = scratch[larger];
        scratch[larger++] = size;
      } else if (size < pivot) {
        scratch[i] = scratch[--smaller];
        scratch[smaller] = size;
      } else {
        i++;
      }
    }
    if (excessOverPivot <= radius) {
      // The pivot survives, and so does every entry above it.
      kept += smaller - low;
      least = pivot;
      excess = excessOverPivot;
      low = smaller;
    } else {
      high = larger;
    }
  }
  // The surviving entries share what is left of the radius equally.
  const share = (radius - excess) / kept;
  for (let i = 0; i < point.length; i++) {
    const above = Math.abs(point[i]) - least;
    point[i] = above < 0 ? 0 : Math.sign(point[i]) * (above + share);
  }
  return true;
}
