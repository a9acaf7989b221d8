// Norms and integrals of values at Gauss nodes. They are those of the function itself when the rules are exact for it.
import type { Enclosure } from "../models/modelled-function.js";
import { Axis } from "./axis.js";
import { denseMatrix, singleBlock } from "./block-matrix.js";
import { type Box, boxOf, cellSums, cellsOf, isExcluded, onIncludedCells } from "./cells.js";
import type { Rule } from "./evaluation-matrix.js";
import { WEIGHT_ERROR } from "./gauss-rule.js";
import { lowered, NEGLIGIBLE, raised, widenedNorm } from "./rounding.js";
import { EnclosedTensor } from "./tensor.js";

/** The rules that integrate: an end has a single value, of weight 1. */
function axesAmong(rules: readonly Rule[], values: EnclosedTensor): Axis[] {
  const shape = rules.map((rule) => (rule instanceof Axis ? rule.length : 1));
  if (String(shape) !== String(values.shape))
    throw new RangeError(`Values of shape [${values.shape}] do not fit rules of shape [${shape}].`);
  return rules.filter((rule) => rule instanceof Axis);
}

/** The weighted sum of squares on each cell. Apart from roundings it is an upper bound, as in `cellSums`. */
export function cellSquares(values: Float64Array, axes: readonly Axis[]): Float64Array {
  const squares = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) squares[at] = values[at] * values[at] + NEGLIGIBLE * NEGLIGIBLE;
  const weights = axes.map((axis) => axis.weights());
  return cellSums(squares, axes, weights);
}

/** The L2 norm under these rules. On a face, the excluded boxes have only the face's own axes. */
export function normOf(values: EnclosedTensor, rules: readonly Rule[], excluded: readonly Box[] = []): Enclosure {
  const axes = axesAmong(rules, values);
  const rootOfSquares = (entries: Float64Array) =>
    Math.sqrt(onIncludedCells(cellSquares(entries, axes), axes, excluded).reduce((sum, square) => sum + square, 0));
  const size = rootOfSquares(values.midpoints);
  // The allowance for underflow is in both roots, so subtracting the second also takes it out of the lower end.
  return widenedNorm([lowered(size), raised(size)], 2 * raised(rootOfSquares(values.radii)));
}

function cellIntegrals(values: EnclosedTensor, axes: readonly Axis[]): EnclosedTensor {
  const matrices = axes.map((axis) => {
    const weights = axis.weights();
    const blocks = axis.sizes.map((size, cell) => {
      const midpoints = weights.subarray(axis.starts[cell], axis.starts[cell + 1]);
      const radii = midpoints.map((weight) => raised(2 * WEIGHT_ERROR * weight));
      return { firstRow: cell, firstColumn: axis.starts[cell], entries: denseMatrix(1, size, midpoints, radii) };
    });
    return { rows: axis.cellCount, columns: axis.length, blocks };
  });
  return values.reshaped(axes.map((axis) => axis.length)).alongEach(matrices);
}

/** The integral under these rules. */
export function integralOf(values: EnclosedTensor, rules: readonly Rule[], excluded: readonly Box[] = []): Enclosure {
  const axes = axesAmong(rules, values);
  const { midpoints, radii } = cellIntegrals(values, axes);
  const isIncluded = cellsOf(axes).map((cell) => !isExcluded(boxOf(axes, cell), excluded));
  const included = (entries: Float64Array) => entries.map((entry, at) => (isIncluded[at] ? entry : 0));
  const ones = denseMatrix(1, midpoints.length, new Float64Array(midpoints.length).fill(1));
  return new EnclosedTensor([midpoints.length], included(midpoints), included(radii))
    .along(0, singleBlock(ones))
    .enclosureAt(0);
}
