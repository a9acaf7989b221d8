// A load on a rough cell is modelled by its mean. The rest has mean zero, so Poincaré's inequality makes it small.
import { Heap } from "../../search/heap.js";
import { type Box, halvesOf } from "../polynomials/cells.js";
import { raised, UNIT_ROUNDOFF } from "../polynomials/rounding.js";
import { type CellModel, centreAndRadius } from "./cell-model.js";
import { volumeOf, widthsOf } from "./interpolation-error.js";
import type { Enclosure, ModelledFunction } from "./modelled-function.js";

const BELOW_PI = 3.14;

/** On a box, a function of mean zero acts on any v by at most this, times its L2 norm, times that of grad v. */
export const poincareConstant = (box: Box): number => raised(Math.max(0, ...widthsOf(box)) / BELOW_PI);

/** A part of the cell, and what it adds to the mean. */
interface Part {
  readonly box: Box;
  readonly depth: number;
  readonly term: number;
  readonly doubt: number;
}

/** Halves the part in most doubt, along each axis in turn, until the doubts sum to `allowed` or the parts run out. */
function partsOf(f: ModelledFunction, cell: Box, allowed: number, mostParts: number): Part[] {
  const widths = widthsOf(cell);
  const partOn = (box: Box, depth: number): Part => {
    const share = widthsOf(box).reduce((product, width, axis) => product * (width / widths[axis]), 1);
    const { centre, radius } = centreAndRadius(f.onCell(box).range());
    return { box, depth, term: centre * share, doubt: radius * share };
  };
  const heap = new Heap<Part>((a, b) => a.doubt > b.doubt);
  const finished: Part[] = [];
  const whole = partOn(cell, 0);
  heap.push(whole);
  let doubt = whole.doubt;
  let count = 1;
  for (let part = heap.peek(); part; part = heap.peek()) {
    heap.pop();
    const axis = part.depth % cell.length;
    const halves = doubt > allowed && count < mostParts ? halvesOf(part.box[axis]) : undefined;
    if (!halves) {
      finished.push(part);
      continue;
    }
    doubt -= part.doubt;
    count++;
    for (const side of halves) {
      const half = partOn(part.box.with(axis, side), part.depth + 1);
      doubt += half.doubt;
      heap.push(half);
    }
  }
  return finished;
}

/** `allowed` is the L2 error that would do for the mean. The range must be finite. */
export function meanModel(
  f: ModelledFunction,
  box: Box,
  range: Enclosure,
  allowed: number,
  mostParts: number,
): CellModel {
  const rootVolume = Math.sqrt(volumeOf(box));
  // The mean is the nearest constant in L2, so it is at least as near as the middle of the range.
  const spread = raised(centreAndRadius(range).radius * rootVolume);
  const oscillation = raised(poincareConstant(box) * spread);
  const parts = partsOf(f, box, Math.max(allowed - oscillation, oscillation / 4) / rootVolume, mostParts);
  // Each term has four roundings for each axis, and the sum one for each part.
  const rounding = (parts.length + 4 * box.length + 1) * UNIT_ROUNDOFF;
  const mean = parts.reduce((sum, part) => sum + part.term, 0);
  const doubt = parts.reduce((sum, part) => sum + part.doubt + rounding * Math.abs(part.term), 0);
  const meanError = raised(raised(doubt) * rootVolume);
  return {
    shape: box.map(() => 1),
    coefficients: Float64Array.of(mean),
    l2: raised(spread + meanError),
    h1: Infinity,
    asLoad: { meanError, oscillation },
  };
}
