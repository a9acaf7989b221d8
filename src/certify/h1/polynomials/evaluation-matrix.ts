// The matrices that take Legendre coefficients along one axis to values, or to derivatives.
import type { Axis } from "./axis.js";
import { type Block, type BlockMatrix, type DenseMatrix, denseMatrix } from "./block-matrix.js";
import { gaussRule, NODE_ERROR } from "./gauss-rule.js";
import { legendreSlopes, legendreValues, slopeError, valueError } from "./legendre.js";
import { addPairs, dividePairs, exactSum, type Pair, pairOf } from "./pairs.js";
import { raised, UNIT_ROUNDOFF } from "./rounding.js";

export type End = "low" | "high";

/** Where to evaluate along one axis: at the Gauss nodes of cells that each lie within one of its own, or at an end. */
export type Rule = Axis | End;

/** 0 for values, and 1 for derivatives. */
export type Order = 0 | 1;

/** It covers a node's own error, and the roundings that carry the node into a larger cell. */
const POINT_ERROR = 2 * NODE_ERROR;

/** P_k or P'_k for k below `count`, with a row for each point. The true points lie in [-1, 1], within `pointError` of these. */
export function legendreMatrix(points: readonly Pair[], pointError: number, count: number, order: Order): DenseMatrix {
  const matrix = denseMatrix(points.length, count, new Float64Array(points.length * count));
  const errorOf = order === 0 ? valueError : slopeError;
  for (const [row, point] of points.entries()) {
    const values = legendreValues(point, count);
    const entries = order === 0 ? values : legendreSlopes(values);
    for (let k = 0; k < count; k++) {
      matrix.midpoints[row * count + k] = entries[k].high;
      matrix.radii[row * count + k] = raised(Math.abs(entries[k].low) + errorOf(k, pointError));
    }
  }
  return matrix;
}

/** Most cells of a rule are whole cells of the polynomial, and share a few matrices. */
const wholeCellMatrices = new Map<string, DenseMatrix>();
const MOST_KEPT_MATRICES = 1000;

export function wholeCellMatrix(nodeCount: number, count: number, order: Order): DenseMatrix {
  const key = `${nodeCount} ${count} ${order}`;
  const matrix = wholeCellMatrices.get(key) ?? legendreMatrix(gaussRule(nodeCount).nodes, POINT_ERROR, count, order);
  if (wholeCellMatrices.size >= MOST_KEPT_MATRICES) wholeCellMatrices.clear();
  wholeCellMatrices.set(key, matrix);
  return matrix;
}

/** The chain rule's factor 2 / width. The width, the quotient and the product are each rounded once. */
function perUnitLength(slopes: DenseMatrix, width: number): DenseMatrix {
  const factor = 2 / width;
  const midpoints = slopes.midpoints.map((slope) => slope * factor);
  const radii = slopes.radii.map((radius, at) => raised(radius * factor + 3 * UNIT_ROUNDOFF * Math.abs(midpoints[at])));
  return denseMatrix(slopes.rows, slopes.columns, midpoints, radii);
}

function blockOf(axis: Axis, cell: number, firstRow: number, table: DenseMatrix, order: Order): Block {
  return {
    firstRow,
    firstColumn: axis.starts[cell],
    entries: order === 0 ? table : perUnitLength(table, axis.width(cell)),
  };
}

/** Takes distances from the low end of a cell to points of [-1, 1]. */
function tableAtDistances(axis: Axis, cell: number, distances: readonly Pair[], order: Order): DenseMatrix {
  const [low, high] = axis.side(cell);
  const halfWidth = exactSum(high / 2, -low / 2);
  const points = distances.map((distance) => addPairs(dividePairs(distance, halfWidth), pairOf(-1)));
  return legendreMatrix(points, POINT_ERROR, axis.sizes[cell], order);
}

function matrixOnRule(axis: Axis, rule: Axis, order: Order): BlockMatrix {
  const blocks = rule.sizes.map((nodeCount, part) => {
    const [partLow, partHigh] = rule.side(part);
    const cell = axis.cellAt(partLow);
    const [low, high] = axis.side(cell);
    if (partLow < low || partHigh > high)
      throw new RangeError("Each cell of a rule must lie within one cell of the polynomial.");
    const table =
      partLow === low && partHigh === high
        ? wholeCellMatrix(nodeCount, axis.sizes[cell], order)
        : tableAtDistances(axis, cell, rule.nodesFrom(low, part), order);
    return blockOf(axis, cell, rule.starts[part], table, order);
  });
  return { rows: rule.length, columns: axis.length, blocks };
}

/** At points of the axis. A break belongs to the cell that begins there. */
export function matrixAtPoints(axis: Axis, points: readonly number[], order: Order = 0): BlockMatrix {
  const blocks = points.map((point, row) => {
    const cell = axis.cellAt(point);
    const [low, high] = axis.side(cell);
    if (!(point >= low && point <= high)) throw new RangeError(`The point ${point} lies outside the polynomial's box.`);
    return blockOf(axis, cell, row, tableAtDistances(axis, cell, [exactSum(point, -low)], order), order);
  });
  return { rows: points.length, columns: axis.length, blocks };
}

/** For each rule and each axis, the matrices of either order that have been built. */
const matrices = new WeakMap<Axis, WeakMap<Axis, BlockMatrix[]>>();

export function evaluationMatrix(axis: Axis, rule: Rule, order: Order = 0): BlockMatrix {
  if (typeof rule === "string") return matrixAtPoints(axis, [axis.breaks[rule === "low" ? 0 : axis.cellCount]], order);
  const byAxis = matrices.get(rule) ?? new WeakMap<Axis, BlockMatrix[]>();
  const byOrder = byAxis.get(axis) ?? [];
  matrices.set(rule, byAxis.set(axis, byOrder));
  byOrder[order] ??= matrixOnRule(axis, rule, order);
  return byOrder[order];
}
