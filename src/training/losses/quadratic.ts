// A loss as a quadratic in the coefficients of fixed functions. Once it is formed, a step no longer touches the points.
import { GramMatrix } from "../../kernels/linear/gram.js";
import { Workspace } from "../../kernels/linear/workspace.js";
import { type DerivativeOrder, type Field, orderOf, type PerPoint, type Term } from "../backends/backend.js";
import { atPoint, blocksOf } from "../backends/terms.js";

/** With the inner weights fixed, a loss is c.Hc/2 - b.c + constant in the coefficients c. */
export interface Quadratic {
  /** H, row by row. */
  matrix: Float64Array;
  /** b. */
  vector: Float64Array;
  constant: number;
}

/** Fixed functions phi_k. `features` gives them all at some points, laid out as `Engine.features` does. */
export interface Dictionary {
  size: number;
  dimension: number;
  features(points: Float64Array, order: DerivativeOrder): Field;
}

/** About how many values of the features are held at once. */
const BLOCK_ENTRIES = 2 ** 17;

/** A Gram matrix can hold only squares that are added, which a negative w breaks. It has no rows for a flux. */
export function isSumOfSquares(terms: readonly Term[]): boolean {
  const isNegative = (scale?: PerPoint) =>
    typeof scale === "object" ? scale.some((entry) => entry < 0) : atPoint(scale, 0) < 0;
  return !terms.some(({ density }) => density.flux || isNegative(density.value?.scale));
}

/** Each square of a block as a row: the features and then the target, times the root of twice its weight. */
function* rowsOf({ weight, density }: Term, field: Field, size: number): Generator<Float64Array> {
  const { value, gradient, residual } = density;
  const count = field.value.length / size;
  const laplacianLessReaction = field.laplacian.map(
    (entry, at) => entry - atPoint(residual?.reaction, at % count) * field.value[at],
  );
  const squares = [
    { part: value, entries: field.value },
    { part: gradient, entries: field.gradient },
    { part: residual, entries: laplacianLessReaction },
  ];
  for (const { part, entries } of squares) {
    if (!part) continue;
    // A gradient has one row for each point and axis; the others have one for each point.
    const length = entries.length / size;
    const rows = new Float64Array(length * (size + 1));
    for (let row = 0; row < length; row++) {
      const point = Math.floor((row * count) / length);
      const root = Math.sqrt(2 * atPoint(weight, point) * atPoint(part.scale, point));
      const start = row * (size + 1);
      for (let k = 0; k < size; k++) rows[start + k] = root * entries[k * length + row];
      rows[start + size] = root * atPoint(part.target, row);
    }
    yield rows;
  }
}

/** Adds a block's linear part to b. `values` holds each feature at all of the block's points in turn. */
function addLoad(load: Float64Array, { weight, density }: Term, values: Float64Array): void {
  const count = values.length / load.length;
  const weighted = new Float64Array(count).map((_, point) => atPoint(weight, point) * atPoint(density.linear, point));
  for (let k = 0; k < load.length; k++) {
    let sum = 0;
    for (let point = 0; point < count; point++) sum += weighted[point] * values[k * count + point];
    load[k] -= sum;
  }
}

/** `terms` may be a generator: points are not kept, so memory does not grow with their number. */
export async function formQuadratic(
  dictionary: Dictionary,
  terms: Iterable<Term>,
  threads?: number,
): Promise<Quadratic> {
  const { size, dimension } = dictionary;
  const workspace = await Workspace.create(size + 1, threads);
  try {
    // The last row and column are the targets', which give the rest of b and the constant.
    const gram = new GramMatrix(workspace, size + 1);
    const load = new Float64Array(size);
    const pointsPerBlock = Math.max(64, Math.floor(BLOCK_ENTRIES / (size * dimension)));
    for (const block of blocksOf(terms, dimension, pointsPerBlock)) {
      const field = dictionary.features(block.points, orderOf(block.density));
      for (const rows of rowsOf(block, field, size)) gram.add(rows);
      addLoad(load, block, field.value);
    }
    return {
      matrix: new Float64Array(size * size).map((_, at) => gram.at(Math.floor(at / size), at % size)),
      vector: load.map((entry, k) => entry + gram.at(k, size)),
      constant: gram.at(size, size) / 2,
    };
  } finally {
    workspace.dispose();
  }
}

/** Returns the loss, and overwrites `gradient` with Hc - b. */
export function quadraticLoss(
  { matrix, vector, constant }: Quadratic,
  coefficients: Float64Array,
  gradient: Float64Array,
): number {
  const size = vector.length;
  // This is the whole of a step, so it does not call `applied`, whose allocations make a small matrix several times
  // slower. It takes four rows at a time, so that no addition waits for the one before it; the last row may repeat.
  for (let j = 0; j < size; j += 4) {
    const k = Math.min(j + 1, size - 1);
    const l = Math.min(j + 2, size - 1);
    const m = Math.min(j + 3, size - 1);
    let first = 0;
    let second = 0;
    let third = 0;
    let fourth = 0;
    for (let column = 0; column < size; column++) {
      const entry = coefficients[column];
      first += matrix[j * size + column] * entry;
      second += matrix[k * size + column] * entry;
      third += matrix[l * size + column] * entry;
      fourth += matrix[m * size + column] * entry;
    }
    gradient[j] = first - vector[j];
    gradient[k] = second - vector[k];
    gradient[l] = third - vector[l];
    gradient[m] = fourth - vector[m];
  }
  let loss = constant;
  for (let j = 0; j < size; j++) loss += 0.5 * coefficients[j] * (gradient[j] - vector[j]);
  return loss;
}
