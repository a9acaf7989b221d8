// One start on one rule: the loss without sampling, in the eigenbasis of its matrix A.
import { matrixTimesVector, transposeTimesVector } from "../../kernels/linear/vectors.js";
import type { Workspace } from "../../kernels/linear/workspace.js";
import type { Nodes } from "./nodes.js";
import {
  dot,
  dotEach,
  gramOf,
  inBasis,
  multiplyInPlace,
  product,
  type Rows,
  type Spectrum,
  spectrumOf,
  weightedSquares,
} from "./rows.js";
import { descentFilter } from "./theorem.js";

/** The sub-networks at the nodes. There are no boundary rows if the nodes have no boundary. */
export interface Features {
  readonly interior: Rows;
  readonly boundary?: Rows;
}

export class Population {
  readonly spectrum: Spectrum;
  /** b = a(v, phi). Like every vector and matrix that this class gives out, it is in the eigenbasis. */
  readonly load: Float64Array;
  /** The same from the data: the integrals of h phi and g phi. */
  readonly dataLoad: Float64Array;
  /** The H^1 products of the sub-networks with each other. */
  readonly h1Matrix: Float64Array;
  private readonly unrotatedEnergy: Float64Array;
  /** Their H^1 products with v, and v's with itself. */
  private readonly h1Load: Float64Array;
  private readonly referenceSquare: number;
  private isRotated = false;

  /** It takes over `features`. A second rule borrows the first one's `spectrum`, so that the two can be compared. */
  constructor(
    readonly workspace: Workspace,
    readonly nodes: Nodes,
    private readonly features: Features,
    spectrum?: Spectrum,
  ) {
    const { shares, volume, h, reference, h1Weights, energyWeights, boundary } = nodes;
    const count = shares.length;
    const values = features.interior.map((row) => row.subarray(0, count));
    const slopes = features.interior.map((row) => row.subarray(count));
    const ofSlopes = gramOf(workspace, slopes, h1Weights.subarray(count));
    const withValues = (weights: Float64Array) =>
      gramOf(workspace, values, weights.subarray(0, count)).map((entry, at) => entry + ofSlopes[at]);

    this.unrotatedEnergy = withValues(energyWeights);
    this.spectrum = spectrum ?? spectrumOf(this.unrotatedEnergy);
    const { basis } = this.spectrum;
    const productsWith = (rows: Rows, weighted: Float64Array) => matrixTimesVector(basis, dotEach(rows, weighted));
    this.load = productsWith(features.interior, product(reference, energyWeights));
    this.h1Matrix = inBasis(basis, withValues(h1Weights));
    this.h1Load = productsWith(features.interior, product(reference, h1Weights));
    this.referenceSquare = weightedSquares(reference, h1Weights);
    const ofFlux =
      boundary && features.boundary && productsWith(features.boundary, product(boundary.flux, boundary.shares));
    this.dataLoad = productsWith(values, product(h, shares)).map((entry, k) => volume * entry + (ofFlux?.[k] ?? 0));
  }

  /** A by this rule. It is diagonal unless the spectrum was borrowed. */
  energyMatrix(): Float64Array {
    return inBasis(this.spectrum.basis, this.unrotatedEnergy);
  }

  /** The features in the eigenbasis. They are costly, and a start whose bias is too large never needs them. */
  rotatedFeatures(): Features {
    const { interior, boundary } = this.features;
    if (!this.isRotated) {
      multiplyInPlace(this.spectrum.basis, interior);
      if (boundary) multiplyInPlace(this.spectrum.basis, boundary);
      this.isRotated = true;
    }
    return this.features;
  }

  /** c: where descent ends without sampling. */
  coefficients(stepSize: number, steps: number): Float64Array {
    return this.load.map((b, k) => descentFilter(this.spectrum.values[k], stepSize, steps) * b);
  }

  /** The coefficients of the sub-networks themselves. */
  unrotated(coefficients: Float64Array): Float64Array {
    return transposeTimesVector(this.spectrum.basis, coefficients);
  }

  /** The squared H^1 distance from v. Its terms cancel, so it serves a search and not the theorem. */
  quickError(coefficients: Float64Array): number {
    const ownSquare = dot(coefficients, matrixTimesVector(this.h1Matrix, coefficients));
    return Math.max(0, ownSquare - 2 * dot(coefficients, this.h1Load) + this.referenceSquare);
  }
}
