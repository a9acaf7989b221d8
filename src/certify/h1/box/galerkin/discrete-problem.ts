// A problem's data as the Galerkin method sees them, on given spaces.
import { sumOf } from "../../../../core/arrays.js";
import type { AxisNodes } from "../../models/modelled-function.js";
import type { Axis } from "../../polynomials/axis.js";
import { evaluationMatrix, wholeCellMatrix } from "../../polynomials/evaluation-matrix.js";
import { gaussRule } from "../../polynomials/gauss-rule.js";
import type { PiecewisePolynomial } from "../../polynomials/piecewise-polynomial.js";
import type { BoxData, FaceData } from "../box-data.js";
import { legendreNorms, type Space } from "./space.js";
import {
  alongEach,
  type Entry,
  type Matrix,
  matrixOf,
  multiplyBy,
  scaledMidpoints,
  type Tensor,
  transposed,
  zeros,
} from "./tensors.js";

/** Errors in interpolated values are magnified in the slopes, so they must be this small a share of the tolerance. */
const NODE_SHARE = 1e-4;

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
  private readonly toNodes: Matrix[];
  private readonly fromNodes: Matrix[];

  /** The rules must integrate the square of w times a function of the spaces, and that of any datum. */
  constructor(
    readonly data: BoxData,
    readonly spaces: readonly Space[],
    private readonly rules: readonly Axis[],
    private readonly tolerance: number,
  ) {
    const tables = (isWeighted: boolean) =>
      spaces.map(({ axis }, i) => {
        const scales = legendreNorms(axis).map((norm) => 1 / norm);
        return scaledMidpoints(evaluationMatrix(axis, rules[i]), isWeighted ? rules[i].weights() : undefined, scales);
      });
    this.toNodes = tables(false);
    this.fromNodes = tables(true).map(transposed);
    this.source = alongEach(this.fromNodes, nodalValues(data.h.polynomial, rules));
    const w = data.w.polynomial;
    if (w.coefficients.midpoints.length === 1) {
      this.meanReaction = w.coefficients.midpoints[0];
      return;
    }
    const values = nodalValues(w, rules);
    const averages = rules.map((rule) => {
      const weights = rule.weights();
      const total = sumOf(weights);
      return matrixOf([Array.from(weights, (weight, node): Entry => [node, weight / total])], rule.length);
    });
    this.reaction = values.data;
    this.meanReaction = alongEach(averages, values).data[0];
  }

  timesReaction(v: Tensor): Tensor {
    if (!this.reaction) return { shape: v.shape, data: v.data.map((entry) => entry * this.meanReaction) };
    return alongEach(this.fromNodes, multiplyBy(alongEach(this.toNodes, v), this.reaction));
  }

  projectedOnFace({ axis, model }: FaceData): Tensor {
    const values = nodalValues(model.polynomial, this.rules.toSpliced(axis, 1));
    return withAxis(axis, alongEach(this.fromNodes.toSpliced(axis, 1), values));
  }

  /** In hats and bubbles. It reads the data themselves, so that two faces agree on their common edge. */
  interpolatedOnFace({ axis, values, model }: FaceData): Tensor {
    const spaces = this.spaces.toSpliced(axis, 1);
    const nodes = spaces.map(nodesAndBreaks);
    const samples = zeros(nodes.map(({ high }) => high.length));
    const { midpoints } =
      spaces.length > 0 ? values.valuesAt(nodes, NODE_SHARE * this.tolerance) : model.polynomial.coefficients;
    samples.data.set(midpoints.map((value) => (Number.isFinite(value) ? value : 0)));
    return withAxis(axis, alongEach(spaces.map(interpolationMatrix), samples));
  }

  /** The matrix that puts the one entry across a face at the place of that face's hat. */
  atHatOf({ axis, end }: FaceData): Matrix {
    const { count } = this.spaces[axis];
    return transposed(matrixOf([[[end === "low" ? 0 : count - 1, 1]]], count));
  }
}

const withAxis = (axis: number, { shape, data }: Tensor): Tensor => ({ shape: shape.toSpliced(axis, 0, 1), data });

function nodalValues({ axes, coefficients }: PiecewisePolynomial, rules: readonly Axis[]): Tensor {
  const matrices = axes.map((axis, i) => scaledMidpoints(evaluationMatrix(axis, rules[i])));
  return alongEach(matrices, { shape: coefficients.shape, data: coefficients.midpoints });
}
