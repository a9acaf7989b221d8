// Square matrices and vectors that are known to within a radius in the Frobenius norm.
import { greatestSize, midpointOf, radiusOf, type Strip } from "../../../arithmetic/strips/strip.js";
import { lowered, raised, UNIT_ROUNDOFF } from "../../../certify/h1/polynomials/rounding.js";
import { largestSize } from "../../../core/arrays.js";
import { matrixTimesVector, sumOfSquares } from "../../../kernels/linear/vectors.js";
import { dot, matrixProduct, product, transposed } from "../rows.js";

export interface Enclosed {
  readonly entries: Float64Array;
  readonly radius: number;
}

/** At least the share by which so many roundings change a sum of products, measured against its terms' sizes. */
export const roundings = (count: number) => 2 * count * UNIT_ROUNDOFF;

export const lengthAbove = (entries: Float64Array) => raised(Math.sqrt(raised(sumOfSquares(entries))));

export const normAbove = ({ entries, radius }: Enclosed) => raised(lengthAbove(entries) + radius);

export const normBelow = ({ entries, radius }: Enclosed) =>
  lowered(lowered(Math.sqrt(lowered(sumOfSquares(entries)))) - radius);

export function vectorOf(strips: readonly Strip[]): Enclosed {
  return { entries: Float64Array.from(strips, midpointOf), radius: lengthAbove(Float64Array.from(strips, radiusOf)) };
}

export function diagonalOf({ entries, radius }: Enclosed): Enclosed {
  const size = entries.length;
  const square = new Float64Array(size * size);
  for (const [k, entry] of entries.entries()) square[k * size + k] = entry;
  return { entries: square, radius };
}

export function sum(first: Enclosed, second: Enclosed, sign: 1 | -1 = 1): Enclosed {
  const entries = first.entries.map((entry, at) => entry + sign * second.entries[at]);
  return { entries, radius: raised(first.radius + second.radius + roundings(1) * lengthAbove(entries)) };
}

export const difference = (first: Enclosed, second: Enclosed) => sum(first, second, -1);

/** The radius of any product whose entries are sums of so many terms. */
function productRadius(first: Enclosed, second: Enclosed, terms: number): number {
  const size = normAbove(first);
  return raised(first.radius * normAbove(second) + size * (second.radius + roundings(terms) * normAbove(second)));
}

export function timesMatrix(left: Enclosed, right: Enclosed): Enclosed {
  const radius = productRadius(left, right, Math.sqrt(left.entries.length));
  return { entries: matrixProduct(left.entries, right.entries), radius };
}

export function timesVector(matrix: Enclosed, vector: Enclosed): Enclosed {
  const radius = productRadius(matrix, vector, vector.entries.length);
  return { entries: matrixTimesVector(matrix.entries, vector.entries), radius };
}

export function outerSquare(vector: Enclosed): Enclosed {
  const { entries } = vector;
  const size = entries.length;
  const square = new Float64Array(size * size).map((_, at) => entries[Math.floor(at / size)] * entries[at % size]);
  return { entries: square, radius: productRadius(vector, vector, 1) };
}

/** Each entry of a vector times its own factor. */
export function scaled(vector: Enclosed, factors: readonly Strip[]): Enclosed {
  const ofVector = largestSize(factors.map(greatestSize)) * (vector.radius + roundings(1) * normAbove(vector));
  const ofFactors = largestSize(factors.map(radiusOf)) * normAbove(vector);
  return { entries: product(vector.entries, vectorOf(factors).entries), radius: raised(ofVector + ofFactors) };
}

export const transposeOf = ({ entries, radius }: Enclosed): Enclosed => ({ entries: transposed(entries), radius });

/** At least the sum of the products of their entries. */
export function innerProductAbove(first: Enclosed, second: Enclosed): number {
  return raised(Math.abs(dot(first.entries, second.entries)) + productRadius(first, second, first.entries.length));
}

/** The spectral norm of B is the root of that of BB'. Three such steps bring the Frobenius norm within a factor rank^(1/16). */
export function spectralNormAbove({ entries, radius }: Enclosed, squarings = 3): number {
  const middle = { entries, radius: 0 };
  if (squarings === 0) return normAbove({ entries, radius });
  return raised(Math.sqrt(spectralNormAbove(timesMatrix(middle, transposeOf(middle)), squarings - 1)) + radius);
}
