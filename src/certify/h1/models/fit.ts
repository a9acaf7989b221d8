// Legendre coefficients from values at Gauss nodes. Nothing here is trusted: the result is checked at the nodes.
import { wholeCellMatrix } from "../polynomials/evaluation-matrix.js";
import { gaussRule } from "../polynomials/gauss-rule.js";

const projections = new Map<number, Float64Array>();

/** Row k takes values at the nodes to the coefficient of P_k. */
function projectionMatrix(count: number): Float64Array {
  const known = projections.get(count);
  if (known) return known;
  const values = wholeCellMatrix(count, count, 0).midpoints;
  const { weights } = gaussRule(count);
  const matrix = new Float64Array(count * count);
  for (let k = 0; k < count; k++) {
    for (let node = 0; node < count; node++)
      matrix[k * count + node] = (2 * k + 1) * weights[node] * values[node * count + k];
  }
  projections.set(count, matrix);
  return matrix;
}

/** Projects along the last axis, which then becomes the first. */
function projectLastAxis(values: Float64Array, count: number): Float64Array {
  const matrix = projectionMatrix(count);
  const fibres = values.length / count;
  const result = new Float64Array(values.length);
  for (let fibre = 0; fibre < fibres; fibre++) {
    for (let k = 0; k < count; k++) {
      let sum = 0;
      for (let node = 0; node < count; node++) sum += matrix[k * count + node] * values[fibre * count + node];
      result[k * fibres + fibre] = sum;
    }
  }
  return result;
}

/** How many degrees of the first axis to keep, if the rest may have this mean square. */
function degreesToKeep(
  coefficients: Float64Array,
  count: number,
  meanSquares: Float64Array,
  negligible: number,
): number {
  const fibres = meanSquares.length;
  let dropped = 0;
  for (let k = count - 1; k > 0; k--) {
    for (let fibre = 0; fibre < fibres; fibre++) {
      const coefficient = coefficients[k * fibres + fibre];
      dropped += (coefficient * coefficient * meanSquares[fibre]) / (2 * k + 1);
    }
    if (!(dropped <= negligible)) return k + 1;
  }
  return 1;
}

/** The product of one factor for each axis, at every entry of a tensor. */
function outerProduct(factors: readonly Float64Array[]): Float64Array {
  return factors.reduce((heads, list) => {
    const products = new Float64Array(heads.length * list.length);
    for (const [at, head] of heads.entries()) {
      for (let k = 0; k < list.length; k++) products[at * list.length + k] = head * list[k];
    }
    return products;
  }, Float64Array.of(1));
}

/** Interpolates one axis after another, and drops high degrees whose root mean square is about `negligible` in all. */
export function fitPolynomial(
  values: Float64Array,
  nodeCounts: readonly number[],
  negligible: number,
): { shape: number[]; coefficients: Float64Array } {
  const shape: number[] = [];
  let coefficients = values;
  for (let axis = nodeCounts.length - 1; axis >= 0; axis--) {
    const count = nodeCounts[axis];
    // The other axes hold coefficients, if they are done, and then values at nodes.
    const meanSquares = outerProduct([
      ...shape.map((size) => Float64Array.from({ length: size }, (_, k) => 1 / (2 * k + 1))),
      ...nodeCounts.slice(0, axis).map((other) => gaussRule(other).weights),
    ]);
    const projected = projectLastAxis(coefficients, count);
    const kept = degreesToKeep(projected, count, meanSquares, (negligible * negligible) / nodeCounts.length);
    coefficients = projected.slice(0, kept * meanSquares.length);
    shape.unshift(kept);
  }
  return { shape, coefficients };
}
