// The moments of what one sample point contributes, for the three uses of the lemma.
import { sumOf, upTo } from "../../core/arrays.js";
import { matrixTimesVector } from "../../kernels/linear/vectors.js";
import { forEachComponent } from "./nodes.js";
import type { Population } from "./population.js";
import {
  combination,
  dot,
  dotEach,
  gramOf,
  multiplyInPlace,
  product,
  type Rows,
  rowsOf,
  spectrumOf,
  transposed,
  weightedSquares,
} from "./rows.js";
import type { Moments, MomentsByTerm } from "./theorem.js";

/** The diagonals of G(A) and K, and the coefficients c, all in the eigenbasis. */
export type Filters = Readonly<Record<"G" | "K" | "c", Float64Array>>;

/** The interior or the boundary part of X: a column for each node, with the node's probability. */
interface Part {
  readonly rows: Rows;
  readonly shares: Float64Array;
}

/** Adds first times second times `factor` to `sum`, entry by entry. */
export function addProducts(sum: Float64Array, first: Float64Array, second: Float64Array, factor = 1): void {
  for (let index = 0; index < sum.length; index++) sum[index] += factor * first[index] * second[index];
}

/** The value or one derivative of a stacked row, at all `count` nodes. */
export const componentOf = (row: Float64Array, component: number, count: number) =>
  row.subarray(component * count, (component + 1) * count);

/** Each feature's product with `force` at each of `count` nodes, times that feature's factor. */
export function uncentredX(features: Rows, force: Float64Array, factors: Float64Array, count: number): Rows {
  return features.map((feature, k) => {
    const row = new Float64Array(count);
    for (const component of upTo(force.length / count)) {
      addProducts(row, componentOf(feature, component, count), componentOf(force, component, count), factors[k]);
    }
    return row;
  });
}

function centredPart(features: Rows, force: Float64Array, shares: Float64Array, G: Float64Array): Part {
  const rows = uncentredX(features, force, G, shares.length);
  for (const row of rows) {
    const mean = dot(row, shares);
    for (let node = 0; node < row.length; node++) row[node] -= mean;
  }
  return { rows, shares };
}

/** The volume, times w for a value. It turns the product of two stacked rows into one sample of a(f, g). */
function sampleWeights({ nodes }: Population): Float64Array {
  const weights = new Float64Array(nodes.reference.length).fill(nodes.volume);
  weights.set(nodes.w.map((w) => nodes.volume * w));
  return weights;
}

function partsOfX(population: Population, u: Float64Array, G: Float64Array): Part[] {
  const { volume, shares, h, boundary } = population.nodes;
  const features = population.rotatedFeatures();
  const force = product(u, sampleWeights(population)).map((entry, at) => (at < h.length ? volume * h[at] : 0) - entry);
  const parts = [centredPart(features.interior, force, shares, G)];
  if (boundary && features.boundary) parts.push(centredPart(features.boundary, boundary.flux, boundary.shares, G));
  return parts;
}

/** V, S and Q in the norm of a matrix. `timesMatrix` multiplies rows by it, in place. Q uses Minkowski's inequality. */
function spreadOf(parts: readonly Part[], covariance: Float64Array, timesMatrix: (rows: Rows) => void) {
  const weighted = covariance.slice();
  timesMatrix(rowsOf(weighted));
  const fourthRoots = parts.map(({ rows, shares }) => {
    const images = rows.map((row) => row.slice());
    timesMatrix(images);
    const squares = new Float64Array(shares.length);
    for (const [k, row] of rows.entries()) addProducts(squares, row, images[k]);
    return weightedSquares(squares, shares) ** 0.25;
  });
  const V = sumOf(rowsOf(weighted).map((row, k) => row[k]));
  return { V, S: dot(weighted, transposed(weighted)), Q: sumOf(fourthRoots) ** 4 };
}

/** At each node: the squared Frobenius norm of M - E M, and the trace of M. */
function deviationsOfM(population: Population, K: Float64Array) {
  const count = population.nodes.shares.length;
  const { interior } = population.rotatedFeatures();
  const weights = sampleWeights(population);
  const means = population.spectrum.values.map((s, k) => s / K[k]);

  /** The sum over the sub-networks of the product of two components, each times its factor. */
  function contracted(first: number, second: number, factorOf: (k: number) => number): Float64Array {
    const sum = new Float64Array(count);
    for (const [k, row] of interior.entries()) {
      addProducts(sum, componentOf(row, first, count), componentOf(row, second, count), factorOf(k));
    }
    return product(sum, componentOf(weights, first, count));
  }

  const squares = new Float64Array(count).fill(dot(means, means));
  const traces = new Float64Array(count);
  for (const first of upTo(weights.length / count)) {
    const own = contracted(first, first, (k) => 1 / K[k]);
    const withMean = contracted(first, first, (k) => means[k] / K[k]);
    for (let node = 0; node < count; node++) {
      traces[node] += own[node];
      squares[node] += own[node] ** 2 - 2 * withMean[node];
    }
    for (const second of upTo(first)) {
      const mixed = contracted(first, second, (k) => 1 / K[k]);
      const ratio = componentOf(weights, second, count).map((weight, node) => weight / weights[first * count + node]);
      addProducts(squares, product(mixed, ratio), mixed, 2);
    }
  }
  return { squares, traces };
}

/** By Cauchy and Schwarz, S is at most V times the largest eigenvalue of E[tr(M) M]. */
function momentsOfM(population: Population, K: Float64Array): Moments {
  const { shares, energyWeights } = population.nodes;
  const { squares, traces } = deviationsOfM(population, K);
  const weights = product(energyWeights, forEachComponent(traces, energyWeights.length));
  const gram = gramOf(population.workspace, population.rotatedFeatures().interior, weights);
  const scaled = gram.map((entry, at) => entry / Math.sqrt(K[Math.floor(at / K.length)] * K[at % K.length]));
  const V = Math.max(0, dot(squares, shares));
  return { V, S: V * spectrumOf(scaled).values[0], Q: weightedSquares(squares, shares), F: 0, P: 0 };
}

export function momentsOf(population: Population, { G, K, c }: Filters): MomentsByTerm {
  const { workspace, nodes, h1Matrix } = population;
  const { interior } = population.rotatedFeatures();
  const u = combination(interior, c);
  const parts = partsOfX(population, u, G);
  const covariance = parts
    .map(({ rows, shares }) => gramOf(workspace, rows, shares))
    .reduce((sum, other) => sum.map((entry, at) => entry + other[at]));

  const bias = u.map((entry, at) => entry - nodes.reference[at]);
  const alongBias = dotEach(interior, product(bias, nodes.h1Weights));
  const F = weightedSquares(bias, nodes.h1Weights);
  const P = Math.max(0, dot(alongBias, matrixTimesVector(covariance, alongBias)));
  function timesK(rows: Rows): void {
    for (const [k, row] of rows.entries()) {
      for (let index = 0; index < row.length; index++) row[index] *= K[k];
    }
  }
  return {
    y: { ...spreadOf(parts, covariance, (rows) => multiplyInPlace(h1Matrix, rows)), F, P },
    ell: { ...spreadOf(parts, covariance, timesK), F: 0, P: 0 },
    theta: momentsOfM(population, K),
  };
}
