// The integral of a product of two piecewise polynomials. Only one axis at a time is taken to the nodes of a rule, so it
// costs far less than their values on the whole common refinement.
import { type Axis, commonRefinement } from "./axis.js";
import { type BlockMatrix, denseMatrix, singleBlock } from "./block-matrix.js";
import { evaluationMatrix, type Order } from "./evaluation-matrix.js";
import { WEIGHT_ERROR } from "./gauss-rule.js";
import type { PiecewisePolynomial } from "./piecewise-polynomial.js";
import { raised } from "./rounding.js";
import { type EnclosedTensor, productOf } from "./tensor.js";

/** From a function's values at the rule's nodes to its integrals against the axis's basis, or against their derivatives. */
export function momentMatrix(axis: Axis, rule: Axis, order: Order): BlockMatrix {
  const weights = rule.weights();
  const blocks = evaluationMatrix(axis, rule, order).blocks.map(({ firstRow, firstColumn, entries: basis }) => {
    const { rows: nodes, columns: count } = basis;
    const entries = denseMatrix(count, nodes, new Float64Array(count * nodes));
    for (let k = 0; k < count; k++) {
      for (let node = 0; node < nodes; node++) {
        const weight = weights[firstRow + node];
        const entry = weight * basis.midpoints[node * count + k];
        entries.midpoints[k * nodes + node] = entry;
        // Two WEIGHT_ERROR are the weight's own, and the third covers the rounding of the product.
        const radius = weight * basis.radii[node * count + k] + 3 * WEIGHT_ERROR * Math.abs(entry);
        entries.radii[k * nodes + node] = raised(radius);
      }
    }
    return { firstRow: firstColumn, firstColumn: firstRow, entries };
  });
  return { rows: axis.length, columns: rule.length, blocks };
}

/** Summed one axis at a time, since the bound on a sum's rounding grows with its length. */
function sumOfEntries(tensor: EnclosedTensor): EnclosedTensor {
  const ones = (length: number) => singleBlock(denseMatrix(1, length, new Float64Array(length).fill(1)));
  return tensor.alongEach(tensor.shape.map(ones));
}

/** Encloses, as a tensor with one entry, the integral of the product of two polynomials or of their derivatives along one axis. */
export function innerProduct(
  first: PiecewisePolynomial,
  second: PiecewisePolynomial,
  derivativeAxis?: number,
): EnclosedTensor {
  const moments = first.axes.reduce((tensor, axis, i) => {
    const rule = commonRefinement([axis, second.axes[i]]);
    const order = i === derivativeAxis ? 1 : 0;
    return tensor.along(i, evaluationMatrix(axis, rule, order)).along(i, momentMatrix(second.axes[i], rule, order));
  }, first.coefficients);
  return sumOfEntries(moments.times(second.coefficients));
}

/** No tensor in an inner product of these polynomials, with each other or with themselves, has more entries than this. */
export function innerProductSize(first: PiecewisePolynomial, second: PiecewisePolynomial): number {
  const lengths = first.axes.map((axis, i) => Math.max(axis.length, second.axes[i].length));
  const ruleLengths = first.axes.map((axis, i) => commonRefinement([axis, second.axes[i]]).length);
  return Math.max(...ruleLengths.map((ruleLength, i) => productOf(lengths.with(i, ruleLength))));
}
