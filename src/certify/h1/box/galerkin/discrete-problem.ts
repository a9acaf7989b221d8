// A problem's data as the Galerkin method sees them, on given spaces.

import { sumOf } from "../../../../core/arrays.js";
import { volumeOf } from "../../models/interpolation-error.js";
import type { Model } from "../../models/model.js";
import type { AxisNodes } from "../../models/modelled-function.js";
import type { Axis } from "../../polynomials/axis.js";
import { boxOf, cellsOf, isExcluded } from "../../polynomials/cells.js";
import { evaluationMatrix, wholeCellMatrix } from "../../polynomials/evaluation-matrix.js";
import { gaussRule } from "../../polynomials/gauss-rule.js";
import { integralOf } from "../../polynomials/norms.js";
import type { PiecewisePolynomial } from "../../polynomials/piecewise-polynomial.js";
import type { Effort } from "../../reference.js";
import type { BoxData, FaceData } from "../box-data.js";
import { ENDS, type Face } from "../faces.js";
import { legendreNorms, type Space } from "./space.js";
import {
  addTo,
  along,
  alongEach,
  diagonalMatrix,
  type Entry,
  innerProduct,
  type Matrix,
  matrixOf,
  multiplyBy,
  scaledMidpoints,
  selection,
  type Tensor,
  transposed,
  zeros,
} from "./tensors.js";

/** Errors in interpolated values are magnified in the slopes, so they must be this small a share of the tolerance. */
const NODE_SHARE = 1e-4;

/** With w = 0 and Neumann data alone, a reaction of this share of mu acts on the mean, which makes the system regular. */
const MEAN_REACTION_SHARE = 0.01;

/** The nodes of a space's cells with the breaks among them, in ascending order. */
function nodesAndBreaks({ axis }: Space): AxisNodes {
  const nodes = axis.nodes().high;
  const inside = (cell: number) => nodes.subarray(axis.starts[cell], axis.starts[cell + 1]);
  const high = Float64Array.from([
    axis.breaks[0],
    ...axis.sizes.flatMap((_, cell) => [...inside(cell), axis.breaks[cell + 1]]),
  ]);
  return { high, low: new Float64Array(high.length), error: 0 };
}

/**
 * From values at those points to the function that matches them at the breaks and has the nearest derivative. The
 * coefficient of P_(k+1) - P_(k-1) is half the integral of g' P_k over [-1, 1], which is taken by parts.
 */
function interpolationMatrix({ axis }: Space): Matrix {
  const rows: Entry[][] = [[[0, 1]]];
  for (const [cell, size] of axis.sizes.entries()) {
    const low = axis.starts[cell] + cell;
    const high = low + size + 1;
    const slopes = wholeCellMatrix(size, size, 1).midpoints;
    for (let k = 1; k < size - 1; k++) {
      const inside = Array.from(
        gaussRule(size).weights,
        (weight, node): Entry => [low + 1 + node, -weight * slopes[node * size + k]],
      );
      rows.push([[low, k % 2 === 0 ? -0.5 : 0.5], ...inside, [high, 0.5]]);
    }
    rows.push([[high, 1]]);
  }
  return matrixOf(rows, axis.length + axis.cellCount + 1);
}

/** Functions are given by their orthonormal Legendre coefficients. Those on a face have one entry across it. */
export class DiscreteProblem {
  readonly source: Tensor;
  readonly meanReaction: number;
  /** The values of w at the nodes, unless it is constant. */
  private readonly reaction?: Float64Array;
  /** The constant function of norm 1 on the domain, if the solution has the mean 0. */
  private readonly constant?: Tensor;
  /** 1 for each cell in the domain and 0 for the others, unless all are in it. */
  private readonly included?: Tensor;
  private readonly gradientMasks: readonly Float64Array[];
  private readonly toNodes: Matrix[];
  private readonly fromNodes: Matrix[];

  /** The rules must integrate the square of w times a function of the spaces, and that of any datum. */
  constructor(
    readonly data: BoxData,
    readonly spaces: readonly Space[],
    private readonly rules: readonly Axis[],
    private readonly effort: Effort,
  ) {
    const tables = (isWeighted: boolean) =>
      spaces.map(({ axis }, i) => {
        const scales = legendreNorms(axis).map((norm) => 1 / norm);
        return scaledMidpoints(evaluationMatrix(axis, rules[i]), isWeighted ? rules[i].weights() : undefined, scales);
      });
    this.toNodes = tables(false);
    this.fromNodes = tables(true).map(transposed);
    const axes = spaces.map((space) => space.axis);
    if (data.boxes.length > 1) {
      const flags = Float64Array.from(cellsOf(axes), (cell) => (isExcluded(boxOf(axes, cell), data.excluded) ? 0 : 1));
      this.included = { shape: axes.map((axis) => axis.cellCount), data: flags };
    }
    const withGaps = data.excluded.length > 0 ? spaces : [];
    this.gradientMasks = withGaps.map(({ lower }, axis) => this.maskFor(axes.with(axis, lower)));
    this.source = alongEach(this.fromNodes, nodalValues(data.h.polynomial, rules));
    if (data.isMeanFree) {
      this.meanReaction = MEAN_REACTION_SHARE * data.coercivity.mu;
      this.constant = this.unitConstant();
      this.balanceSource(this.constant);
      return;
    }
    const { midpoints } = data.w.polynomial.coefficients;
    const isConstant = midpoints.length === 1 || midpoints.every((coefficient) => coefficient === 0);
    this.meanReaction = isConstant ? midpoints[0] : meanOf(data.w, data.volume);
    if (!isConstant) this.reaction = nodalValues(data.w.polynomial, rules).data;
  }

  includes([column, row]: readonly number[]): boolean {
    return !this.included || this.included.data[column * this.included.shape[1] + row] === 1;
  }

  /** For coefficients in this layout, 1 on the domain and 0 elsewhere. */
  maskFor(layout: readonly Axis[]): Float64Array {
    if (!this.included) return zeros(layout.map((axis) => axis.length)).data.fill(1);
    const spreads = layout.map(({ sizes, cellCount }) =>
      selection(
        sizes.flatMap((size, cell) => new Array(size).fill(cell)),
        cellCount,
      ),
    );
    return alongEach(spreads, this.included).data;
  }

  /** It is 0 outside the domain. */
  gradientOf(v: Tensor): Tensor[] {
    const values: (Matrix | undefined)[] = this.spaces.map((space) => space.values);
    return this.spaces.map(({ slopes }, axis) => {
      // Differences are taken first, which keeps their digits on thin cells.
      const slope = alongEach(values.with(axis, undefined), along(slopes, v, axis));
      return this.gradientMasks.length > 0 ? multiplyBy(slope, this.gradientMasks[axis]) : slope;
    });
  }

  timesReaction(v: Tensor): Tensor {
    if (this.constant) return addTo(zeros(v.shape), this.constant, this.meanReaction * innerProduct(this.constant, v));
    if (!this.reaction) return { shape: v.shape, data: v.data.map((entry) => entry * this.meanReaction) };
    return alongEach(this.fromNodes, multiplyBy(alongEach(this.toNodes, v), this.reaction));
  }

  /** On one box: the low face and the high one. */
  facesAcross(axis: number): FaceData[] {
    return ENDS.flatMap((end) => this.data.faces.filter((face) => face.axis === axis && face.end === end));
  }

  /** Along each axis, the numbers of the breaks at which the face begins and ends. */
  breaksOf({ bounds }: Face): number[][] {
    return bounds.map((ends, axis) => ends.map((end) => this.spaces[axis].axis.breaks.indexOf(end)));
  }

  meanRobin({ robin, sides }: FaceData): number {
    return robin ? Math.max(0, meanOf(robin, volumeOf(sides))) : 0;
  }

  /** The Robin coefficient times the trace of v, which is given in hats and bubbles. */
  timesRobin(face: FaceData, v: Tensor): Tensor {
    const { axis, robin } = face;
    const values = this.spaces.map((space) => space.values).with(axis, transposed(this.atHatOf(face)));
    const trace = alongEach(values, v);
    if (!robin) return zeros(trace.shape);
    const atNodes = alongEach(this.toNodes.toSpliced(axis, 1), { ...trace, shape: trace.shape.toSpliced(axis, 1) });
    const product = multiplyBy(atNodes, nodalValues(robin.polynomial, this.rules.toSpliced(axis, 1)).data);
    return withAxis(axis, alongEach(this.fromNodes.toSpliced(axis, 1), product));
  }

  /** The normal derivative that a Neumann or Robin condition asks of v. */
  outflowOn(face: FaceData, v: Tensor): Tensor {
    const g = this.projectedOnFace(face);
    return face.robin ? addTo(g, this.timesRobin(face, v), -1) : g;
  }

  /** The integrals over a face of a function times each basis function. */
  testedOnFace(face: FaceData, onFace: Tensor): Tensor {
    return alongEach(this.spaces.map((space) => space.testValues).with(face.axis, this.atHatOf(face)), onFace);
  }

  /** Of hats and bubbles on a face's section, it keeps those that belong to the face. */
  confinedTo(face: Face, onSection: Tensor): Tensor {
    const matrices = this.breaksOf(face).map(([first, last], axis) => {
      const { count, lower } = this.spaces[axis];
      if (axis === face.axis) return undefined;
      return diagonalMatrix(new Float64Array(count).fill(1, lower.starts[first], lower.starts[last] + 1));
    });
    return alongEach(matrices, onSection);
  }

  projectedOnFace({ axis, model }: FaceData): Tensor {
    const values = nodalValues(model.polynomial, this.rules.toSpliced(axis, 1));
    return withAxis(axis, alongEach(this.fromNodes.toSpliced(axis, 1), values));
  }

  /** In hats and bubbles. It reads the data themselves, so that two faces agree on their common edge. */
  interpolatedOnFace({ axis, values, model }: FaceData): Tensor {
    const spaces = this.spaces.toSpliced(axis, 1);
    const { tolerance, deadline } = this.effort;
    const nodes = spaces.map(nodesAndBreaks);
    const samples = zeros(nodes.map(({ high }) => high.length));
    const { midpoints } =
      spaces.length > 0 ? values.valuesAt(nodes, NODE_SHARE * tolerance, deadline) : model.polynomial.coefficients;
    samples.data.set(midpoints.map((value) => (Number.isFinite(value) ? value : 0)));
    return withAxis(axis, alongEach(spaces.map(interpolationMatrix), samples));
  }

  /** The matrix that puts the one entry across a face at the place of that face's hat. */
  atHatOf(face: Face): Matrix {
    const { count, lower } = this.spaces[face.axis];
    return transposed(selection([lower.starts[this.breaksOf(face)[face.axis][0]]], count));
  }

  private unitConstant(): Tensor {
    const axes = this.spaces.map((space) => space.axis);
    const ones = alongEach(this.fromNodes, onesOn(this.rules));
    return addTo(zeros(ones.shape), multiplyBy(ones, this.maskFor(axes)), 1 / Math.sqrt(this.data.volume));
  }

  /** Takes a constant from the source, so that it balances the Neumann data. */
  private balanceSource(constant: Tensor): void {
    const { h, faces, volume } = this.data;
    const defect = sumOf([h, ...faces.map(({ model }) => model)].map((model) => meanOf(model, 1)));
    addTo(this.source, constant, -defect / Math.sqrt(volume));
  }
}

function onesOn(rules: readonly Axis[]): Tensor {
  const ones = zeros(rules.map((rule) => rule.length));
  ones.data.fill(1);
  return ones;
}

/** The integral of a model's polynomial, over this measure. */
function meanOf({ polynomial, excluded }: Model, measure: number): number {
  const [low, high] = integralOf(polynomial.valuesOn(polynomial.axes), polynomial.axes, excluded);
  return (low + high) / 2 / measure;
}

const withAxis = (axis: number, { shape, data }: Tensor): Tensor => ({ shape: shape.toSpliced(axis, 0, 1), data });

function nodalValues({ axes, coefficients }: PiecewisePolynomial, rules: readonly Axis[]): Tensor {
  const matrices = axes.map((axis, i) => scaledMidpoints(evaluationMatrix(axis, rules[i])));
  // On a point there is no matrix, and the caller must not get the model's own array to change.
  return alongEach(matrices, { shape: coefficients.shape, data: coefficients.midpoints.slice() });
}
