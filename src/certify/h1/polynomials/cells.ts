// The cells of a tensor mesh, which are numbered with the last axis changing fastest.
import type { Enclosure } from "../models/modelled-function.js";
import { type Axis, LEAST_WIDTH } from "./axis.js";
import { NEGLIGIBLE, UNIT_ROUNDOFF } from "./rounding.js";
import { fibresOf } from "./tensor.js";

/** The ends of each side. */
export type Box = readonly Enclosure[];

/** Every list of indices below these counts, with the last changing fastest. */
export function indicesBelow(counts: readonly number[]): number[][] {
  return counts.reduce<number[][]>(
    (heads, count) => heads.flatMap((head) => Array.from({ length: count }, (_, index) => [...head, index])),
    [[]],
  );
}

export const cellsOf = (axes: readonly Axis[]): number[][] => indicesBelow(axes.map((axis) => axis.cellCount));

export const boxOf = (axes: readonly Axis[], cell: readonly number[]): Box => axes.map((axis, i) => axis.side(cell[i]));

/** Whether a cell lies in one of these boxes, whose sides must be lines of the mesh. */
export function isExcluded(cell: Box, excluded: readonly Box[]): boolean {
  const overlapping = excluded.filter((box) => cell.every(([low, high], i) => low < box[i][1] && high > box[i][0]));
  if (overlapping.some((box) => cell.some(([low, high], i) => low < box[i][0] || high > box[i][1]))) {
    throw new RangeError("The sides of an excluded box must be lines of the mesh.");
  }
  return overlapping.length > 0;
}

/** The breaks that these boxes need along one axis. */
export const sidesAlong = (boxes: readonly Box[], axis: number): number[] => boxes.flatMap((box) => box[axis]);

/** Drops, from one number for each cell, those of the excluded cells. */
export function onIncludedCells(perCell: Float64Array, axes: readonly Axis[], excluded: readonly Box[]): Float64Array {
  if (excluded.length === 0) return perCell;
  const cells = cellsOf(axes);
  return perCell.filter((_, at) => !isExcluded(boxOf(axes, cells[at]), excluded));
}

/**
 * The sum of non-negative terms over each cell, with one list of weights for each axis. Apart from roundings it is an
 * upper bound: each partial sum starts above whatever may underflow in it.
 */
export function cellSums(terms: Float64Array, axes: readonly Axis[], weights: readonly Float64Array[]): Float64Array {
  const shape = axes.map((axis) => axis.length);
  let sums = terms;
  for (const [i, axis] of axes.entries()) {
    const { cellCount, starts, length } = axis;
    const { before, stride } = fibresOf(shape, i, weights[i].length);
    const next = new Float64Array(before * cellCount * stride).fill(NEGLIGIBLE * NEGLIGIBLE);
    for (let outer = 0; outer < before; outer++) {
      for (let cell = 0; cell < cellCount; cell++) {
        const to = (outer * cellCount + cell) * stride;
        for (let index = starts[cell]; index < starts[cell + 1]; index++) {
          const from = (outer * length + index) * stride;
          const weight = weights[i][index];
          for (let fibre = 0; fibre < stride; fibre++) next[to + fibre] += weight * sums[from + fibre];
        }
      }
    }
    sums = next;
    shape[i] = cellCount;
  }
  return sums;
}

/** The two halves of a side, unless it is within a few roundings of a point. */
export function halvesOf([low, high]: Enclosure): Enclosure[] | undefined {
  const leastWidth = Math.max(4 * LEAST_WIDTH, 8 * UNIT_ROUNDOFF * Math.max(Math.abs(low), Math.abs(high)));
  const middle = (low + high) / 2;
  if (high - low < leastWidth) return undefined;
  return [
    [low, middle],
    [middle, high],
  ];
}
