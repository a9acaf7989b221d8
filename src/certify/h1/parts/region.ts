// A domain with flat sides, as the box round it less some boxes.
import { sumOf } from "../../../core/arrays.js";
import { boundingBox, boxesOf, type FlatSidedDomain, measureOf } from "../../../problems/domain.js";
import { sortedUnion } from "../polynomials/axis.js";
import { type Box, sidesAlong } from "../polynomials/cells.js";

export interface Region {
  readonly box: Box;
  readonly excluded: readonly Box[];
  /** It is off by a few roundings for each box of the domain. */
  readonly volume: number;
}

/** The gaps between the rectangles in each column of their grid. */
function gapsAmong(rectangles: readonly Box[], [bottom, top]: Box[number]): Box[] {
  const lines = sortedUnion([sidesAlong(rectangles, 0)]);
  return lines.slice(1).flatMap((right, column) => {
    const left = lines[column];
    const inColumn = rectangles.filter(([[low]]) => low === left);
    const ends = [bottom, ...sidesAlong(inColumn, 1).sort((a, b) => a - b), top];
    const gaps: Box[] = [];
    for (let at = 0; at < ends.length; at += 2) {
      if (ends[at] < ends[at + 1])
        gaps.push([
          [left, right],
          [ends[at], ends[at + 1]],
        ]);
    }
    return gaps;
  });
}

export function regionOf(domain: FlatSidedDomain): Region {
  const box = boundingBox(domain);
  const excluded = domain.kind === "box" ? [] : gapsAmong(domain.boxes, box[1]);
  return { box, excluded, volume: sumOf(boxesOf(domain).map(measureOf)) };
}
