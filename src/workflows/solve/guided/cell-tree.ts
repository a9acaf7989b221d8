// Halves the domain into cells that are small where the reference solution changes quickly.

import { indicesBelow } from "../../../certify/h1/polynomials/cells.js";
import type { Reference } from "../../../certify/h1/reference.js";
import { sumOf, upTo } from "../../../core/arrays.js";
import { sumOfSquares } from "../../../kernels/linear/vectors.js";
import { type Bounds, boundingBox, boxesOf, contains, type Domain, measureOf } from "../../../problems/domain.js";

export interface Cell {
  readonly bounds: Bounds;
  /** About the squared H^1 distance of the reference from a polynomial of low degree on the cell. */
  readonly roughness: number;
  /** The axis along which most of that arises. */
  readonly axis: number;
  /** About the reference's squared H^1 norm on the cell, as its nodes see it. */
  readonly squaredNorm: number;
}

export interface CellTree {
  /** Every cell that was made, parents before children. */
  readonly cells: readonly Cell[];
  /** Those that were not halved. They cover the domain. */
  readonly leaves: readonly Cell[];
}

/** A fourth difference, scaled so that it is about the distance from a cubic. */
const DIFFERENCE = [1, -4, 6, -4, 1].map((weight) => weight / 16);
const NODES = DIFFERENCE.length;
/** The outer nodes lie this share of a side within the cell, since a slope may be infinite at a corner. */
const INSET = 1e-6;

function cellOn(bounds: Bounds, domain: Domain, reference: Reference): Cell {
  const { dimension } = domain;
  const grid = indicesBelow(bounds.map(() => NODES));
  const shareAt = (index: number) => INSET + ((1 - 2 * INSET) * index) / (NODES - 1);
  const points = grid.map((indices) => bounds.map(([low, high], axis) => low + (high - low) * shareAt(indices[axis])));
  const inside = upTo(points.length).filter((node) => domain.kind !== "ball" || contains(domain, points[node]));
  const { value, gradient } = reference.at(inside.flatMap((node) => points[node]));

  const byAxis = bounds.map(([low, high], axis) => {
    const lines = new Map<string, number[]>();
    for (const [place, node] of inside.entries()) {
      const key = String(grid[node].with(axis, 0));
      lines.set(key, [...(lines.get(key) ?? []), place]);
    }
    const squares = [...lines.values()]
      .filter((line) => line.length === NODES)
      .flatMap((line) => {
        const squaredDifference = (entryAt: (place: number) => number) =>
          sumOf(line.map((place, node) => DIFFERENCE[node] * entryAt(place))) ** 2;
        const ofSlopes = upTo(dimension).map((along) => squaredDifference((at) => gradient[at * dimension + along]));
        // Values that jump between nodes show a slope that the nodes miss.
        const ofValues = squaredDifference((at) => value[at]) * (1 + (NODES / (high - low)) ** 2);
        // A slope that is infinite at a corner weighs little in H^1, so lines along the cell's edges count only by value.
        const isOnEdge = grid[inside[line[1]]].some((index) => index === 0 || index === NODES - 1);
        return isOnEdge ? [ofValues] : [ofValues, ...ofSlopes];
      });
    return (measureOf(bounds) * sumOf(squares)) / NODES ** (dimension - 1);
  });
  const squaredNorm = (measureOf(bounds) * (sumOfSquares(value) + sumOfSquares(gradient))) / points.length;
  return { bounds, roughness: sumOf(byAxis), axis: byAxis.indexOf(Math.max(...byAxis)), squaredNorm };
}

function halvesOf(bounds: Bounds, axis: number): Bounds[] {
  const [low, high] = bounds[axis];
  const middle = (low + high) / 2;
  return [bounds.with(axis, [low, middle]), bounds.with(axis, [middle, high])];
}

function longestAxis(bounds: Bounds): number {
  const sides = bounds.map(([low, high]) => high - low);
  return sides.indexOf(Math.max(...sides));
}

/**
 * Halves the roughest cell until the roughness in all is within the tolerance, which is not squared. While the nodes miss
 * most of the solution's known norm, it halves the largest cell instead, to find where that lies.
 */
export function cellTree(domain: Domain, reference: Reference, tolerance: number, mostCells: number): CellTree {
  const roots = domain.kind === "ball" ? [boundingBox(domain)] : boxesOf(domain);
  const [leastNorm] = reference.measures().h1;
  const cells = roots.map((bounds) => cellOn(bounds, domain, reference));
  let leaves = [...cells];
  while (cells.length < mostCells) {
    const isSmooth = sumOf(leaves.map((leaf) => leaf.roughness)) <= tolerance ** 2;
    const seesNorm = 4 * sumOf(leaves.map((leaf) => leaf.squaredNorm)) >= leastNorm ** 2;
    if (isSmooth && seesNorm) break;
    const urgency = (leaf: Cell) => (isSmooth ? measureOf(leaf.bounds) : leaf.roughness);
    const parent = leaves.reduce((a, b) => (urgency(b) > urgency(a) ? b : a));
    const axis = isSmooth ? longestAxis(parent.bounds) : parent.axis;
    const halves = halvesOf(parent.bounds, axis).map((bounds) => cellOn(bounds, domain, reference));
    cells.push(...halves);
    leaves = [...leaves.filter((leaf) => leaf !== parent), ...halves];
  }
  return { cells, leaves };
}
