// The means of X and M and of their products, with the errors of the rules and of rounding.
// Vectors are in the coordinates in which the K-norm is the Euclidean one, and X is not centred.
import { formulaFunction } from "../../../certify/h1/functions/formula-function.js";
import type { EnclosedValues } from "../../../certify/h1/models/modelled-function.js";
import { raised } from "../../../certify/h1/polynomials/rounding.js";
import { productOf } from "../../../certify/h1/polynomials/tensor.js";
import { NotEnclosable } from "../../../certify/h1/reference.js";
import { largestSize, sumOf, upTo } from "../../../core/arrays.js";
import type { Workspace } from "../../../kernels/linear/workspace.js";
import { addProducts, componentOf, uncentredX } from "../moments.js";
import { forEachComponent } from "../nodes.js";
import {
  addTo,
  combination,
  dot,
  dotEach,
  gramOf,
  multiplyInPlace,
  product,
  type Rows,
  weightedSquares,
} from "../rows.js";
import { type RuleCell, type RuleRequest, requireTime, ruleOn } from "./cells.js";
import { byKind, factorSizes, KIND_NAMES, KINDS, powerOf } from "./integrands.js";
import { type Enclosed, lengthAbove, roundings } from "./matrices.js";
import type { Patch } from "./patches.js";
import { featureRounding, rowsAt } from "./subnetworks.js";

export interface IntegralRequest extends RuleRequest {
  readonly workspace: Workspace;
  /** K^(-1/2) in the eigenbasis, and the error of a product with it for each unit of length of the vector. */
  readonly whitening: Enclosed;
  /** K^(1/2) c, to within a few roundings. */
  readonly coefficients: Float64Array;
  /** The diagonal of G K. Each true entry is within the share `gainDoubt` of this one. */
  readonly gains: Float64Array;
  readonly gainDoubt: number;
}

/** Over the interior, or over the boundary, where M is 0. */
export interface Integrals {
  /** E X and E XX'. */
  readonly mean: Enclosed;
  readonly products: Enclosed;
  /** E M, the same with 1 for w, and E[tr(M) M]. */
  readonly energy: Enclosed;
  readonly h1: Enclosed;
  readonly timesTrace: Enclosed;
  /** Upper bounds on E|X|^4, and on the second and fourth moments of M's Frobenius norm. */
  readonly fourthOfX: number;
  readonly secondOfM: number;
  readonly fourthOfM: number;
  readonly nodeCount: number;
}

/** Some nodes of a patch. */
interface Block extends Readonly<Record<"density" | "load" | "w", EnclosedValues>> {
  readonly weights: Float64Array;
  readonly coordinates: readonly EnclosedValues[];
}

const BLOCK_NODES = 1024;
/** The nodes times the square of 32 more than the sub-networks, which is about half a minute's work. */
const MOST_WORK = 1e10;

function* blocksOf(patch: Patch, cells: readonly RuleCell[]): Generator<Block> {
  const functions = [patch.density, patch.load, patch.w, ...patch.coordinates].map((formula) =>
    formulaFunction(formula, patch.parameters.length),
  );
  for (const { axes } of cells) {
    const nodes = axes.map((axis) => axis.nodes());
    const values = functions.map((f) => f.valuesAt(nodes, Infinity));
    const weights = axes.reduce(
      (outer, axis) => {
        const inner = [...axis.weights()];
        return outer.flatMap((first) => inner.map((second) => first * second));
      },
      [1],
    );
    for (let first = 0; first < weights.length; first += BLOCK_NODES) {
      const end = first + BLOCK_NODES;
      const [density, load, w, ...coordinates] = values.map(({ midpoints, radii }) => ({
        midpoints: midpoints.subarray(first, end),
        radii: radii.subarray(first, end),
      }));
      yield { weights: Float64Array.from(weights.slice(first, end)), density, load, w, coordinates };
    }
  }
}

/** At each node: the squared length of the features, and the trace and the squared Frobenius norm of M. */
function sizesOfM(features: Rows, sampleWeights: Float64Array, count: number) {
  const squaredLengths = new Float64Array(count);
  const traces = new Float64Array(count);
  const squares = new Float64Array(count);
  for (const first of upTo(sampleWeights.length / count)) {
    for (const second of upTo(first + 1)) {
      const sums = new Float64Array(count);
      for (const row of features) addProducts(sums, componentOf(row, first, count), componentOf(row, second, count));
      const [left, right] = [first, second].map((component) =>
        product(sums, componentOf(sampleWeights, component, count)),
      );
      addProducts(squares, left, right, first === second ? 1 : 2);
      if (first !== second) continue;
      addTo(squaredLengths, sums);
      addTo(traces, left);
    }
  }
  return { squaredLengths, traces, squares };
}

class Sums {
  readonly errors = byKind(() => 0);
  readonly mean: Float64Array;
  readonly matrices: Record<"products" | "energy" | "h1" | "timesTrace", Float64Array>;
  readonly moments = { fourthOfX: 0, secondOfM: 0, fourthOfM: 0 };
  /** The shares by which rounding can change a value at a node, and a sum over all the nodes. */
  private readonly nodeRounding: number;
  private readonly sumRounding: number;

  constructor(
    private readonly request: IntegralRequest,
    nodeCount: number,
  ) {
    const size = request.chains.length;
    const square = () => new Float64Array(size * size);
    this.mean = new Float64Array(size);
    this.matrices = { products: square(), energy: square(), h1: square(), timesTrace: square() };
    this.nodeRounding = roundings(size + 64);
    this.sumRounding = roundings(8 * (nodeCount + size) + 256);
  }

  add(patch: Patch, block: Block): void {
    const { chains, whitening, coefficients, gains, workspace } = this.request;
    const count = block.weights.length;
    const shares = product(block.weights, block.density.midpoints);
    const points = block.coordinates.map(({ midpoints }) => midpoints);
    const features = rowsAt(chains, points).map((row) => (patch.normal ? row.subarray(0, count) : row));
    multiplyInPlace(whitening.entries, features);

    const sampleWeights = new Float64Array(features[0].length).fill(patch.measure);
    sampleWeights.set(block.w.midpoints.map((w) => patch.measure * w));
    const force = product(combination(features, coefficients), sampleWeights).map(
      (entry, at) => (at < count ? patch.measure * block.load.midpoints[at] : 0) - entry,
    );
    const X = uncentredX(features, force, gains, count);
    const squaresOfX = new Float64Array(count);
    for (const row of X) addProducts(squaresOfX, row, row);
    addTo(this.mean, dotEach(X, shares));
    addTo(this.matrices.products, gramOf(workspace, X, shares));
    this.moments.fourthOfX += weightedSquares(squaresOfX, shares);

    const { squaredLengths, traces, squares } = sizesOfM(features, sampleWeights, count);
    this.addRounding(patch, block, squaredLengths, squaresOfX);
    if (patch.normal) return;
    const weights = product(sampleWeights, forEachComponent(shares, sampleWeights.length));
    const values = features.map((row) => row.subarray(0, count));
    const slopes = features.map((row) => row.subarray(count));
    const ofSlopes = gramOf(workspace, slopes, weights.subarray(count));
    for (const [name, component] of [["energy", 0] as const, ["h1", 1] as const]) {
      addTo(this.matrices[name], ofSlopes);
      addTo(this.matrices[name], gramOf(workspace, values, componentOf(weights, component, count)));
    }
    const withTraces = product(weights, forEachComponent(traces, weights.length));
    addTo(this.matrices.timesTrace, gramOf(workspace, features, withTraces));
    this.moments.secondOfM += dot(squares, shares);
    this.moments.fourthOfM += weightedSquares(squares, shares);
  }

  /** `factorSizes` is a polynomial with positive coefficients, so its growth bounds the effect of errors in its inputs. */
  private addRounding(patch: Patch, block: Block, squaredLengths: Float64Array, squaresOfX: Float64Array): void {
    const { chains, scale, whitening, coefficients, gain, gainDoubt } = this.request;
    const { weights, density, load, w, coordinates } = block;
    const largest = (key: keyof EnclosedValues) => Math.max(...coordinates.map((values) => largestSize(values[key])));
    const phi = featureRounding(chains, coordinates.length, largest("midpoints"), largest("radii"));
    const featureError = raised(scale * phi.error + whitening.radius * phi.size);
    const coefficientEnergy = lengthAbove(coefficients);
    for (let node = 0; node < weights.length; node++) {
      const length = raised(Math.sqrt(raised(squaredLengths[node])));
      const sizesWith = (doubt: 0 | 1) =>
        factorSizes(patch, gain, {
          features: length + doubt * featureError,
          u: coefficientEnergy * (length + doubt * featureError),
          load: Math.abs(load.midpoints[node]) + doubt * load.radii[node],
          w: Math.max(1, Math.abs(w.midpoints[node])) + doubt * w.radii[node],
        });
      const computed = sizesWith(0);
      const widened = sizesWith(1);
      const errorOf = (factor: "X" | "M") => widened[factor] - computed[factor] + this.nodeRounding * widened[factor];
      const sizeOfX = raised(Math.sqrt(raised(squaresOfX[node])));
      const errors = { X: errorOf("X") + gainDoubt * (sizeOfX + errorOf("X")), M: errorOf("M") };
      const sizes = { X: sizeOfX + errors.X, M: computed.M + errors.M };
      const share = weights[node] * Math.abs(density.midpoints[node]);
      const shareError = weights[node] * density.radii[node] + this.sumRounding * share;
      for (const kind of KIND_NAMES) {
        const { factor, power } = KINDS[kind];
        this.errors[kind] +=
          powerOf(sizes[factor], power - 1) * (share * power * errors[factor] + shareError * sizes[factor]);
      }
    }
  }
}

/** Over patches that make up the interior, or the boundary. */
export function integralsOver(patches: readonly Patch[], request: IntegralRequest): Integrals {
  const rules = patches.map((patch) => ruleOn(patch, request));
  const cells = rules.flat();
  const nodeCount = sumOf(cells.map(({ axes }) => productOf(axes.map(({ length }) => length))));
  if (nodeCount * (request.chains.length + 32) ** 2 > MOST_WORK) {
    throw new NotEnclosable(`a rule with a proved error needs ${nodeCount} nodes, which is too many`);
  }
  const sums = new Sums(request, nodeCount);
  for (const [index, patch] of patches.entries()) {
    for (const block of blocksOf(patch, rules[index])) {
      requireTime(request.deadline);
      sums.add(patch, block);
    }
  }
  const errors = byKind((kind) => raised(sums.errors[kind] + sumOf(cells.map((cell) => cell.errors[kind]))));
  const { matrices, moments } = sums;
  return {
    mean: { entries: sums.mean, radius: errors.X1 },
    products: { entries: matrices.products, radius: errors.X2 },
    energy: { entries: matrices.energy, radius: errors.M1 },
    h1: { entries: matrices.h1, radius: errors.M1 },
    timesTrace: { entries: matrices.timesTrace, radius: errors.M2 },
    fourthOfX: raised(moments.fourthOfX + errors.X4),
    secondOfM: raised(moments.secondOfM + errors.M2),
    fourthOfM: raised(moments.fourthOfM + errors.M4),
    nodeCount,
  };
}
