// The residuals of Lemma 2 on a box, enclosed with all their rounding. Nothing is assumed of v and the flux but that v
// is continuous, and each component of the flux continuous along its own axis.
import { type Axis, commonRefinement, productAxis } from "../polynomials/axis.js";
import type { Rule } from "../polynomials/evaluation-matrix.js";
import { normOf } from "../polynomials/norms.js";
import type { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { raised, rootSumOfSquares } from "../polynomials/rounding.js";
import type { EnclosedTensor } from "../polynomials/tensor.js";
import { liftOnCone, type Residuals, residualBound } from "../residual-bound.js";
import { type BoxConstants, type BoxData, dataAxes, type FaceData } from "./box-data.js";

/** The L2 norms of a face's mismatch and of its tangential gradient. */
interface Mismatch {
  readonly value: number;
  readonly slope: number;
}

export interface Majorant {
  readonly bound: number;
  /** What the bound would be if v and the flux solved the modelled problem exactly. */
  readonly ofData: number;
}

const sizeOf = (values: EnclosedTensor, rules: readonly Rule[]) => normOf(values, rules)[1];

const combined = (sizes: readonly number[]) => rootSumOfSquares(sizes.map((size) => [0, size]))[1];

/** Rules that integrate the square of every residual exactly, for a v on these axes. */
export function exactRules(data: BoxData, axes: readonly Axis[]): Axis[] {
  return axes.map((axis, i) => commonRefinement([productAxis(data.w.polynomial.axes[i], axis), ...dataAxes(data, i)]));
}

/** The part of the residuals that comes from the faces. */
export function boundaryResiduals(
  { box, condition, tau }: BoxConstants,
  faces: readonly (Mismatch & { readonly axis: number })[],
): Residuals {
  if (condition === "neumann") return { throughBoundary: raised(tau * combined(faces.map(({ value }) => value))) };
  const halves = box.map(([low, high]) => (high - low) / 2);
  const lifts = faces.map(({ axis, value, slope }) => {
    const cone = { dimension: box.length, height: halves[axis], reach: combined(halves.toSpliced(axis, 1)) };
    return liftOnCone(cone, value, slope);
  });
  return { lift: combined(lifts) };
}

function neumannMismatch({ axis, end, model }: FaceData, flux: PiecewisePolynomial, rules: readonly Axis[]): Mismatch {
  const g = model.polynomial.valuesOn(rules);
  const outward = flux.onFace(axis, end).valuesOn(rules);
  return { value: sizeOf(end === "high" ? g.minus(outward) : g.plus(outward), rules), slope: 0 };
}

function dirichletMismatch({ axis, end, model }: FaceData, v: PiecewisePolynomial, rules: readonly Axis[]): Mismatch {
  const trace = v.onFace(axis, end);
  const sizeAlong = (derivativeAxis?: number) =>
    sizeOf(model.polynomial.valuesOn(rules, derivativeAxis).minus(trace.valuesOn(rules, derivativeAxis)), rules);
  return { value: sizeAlong(), slope: combined(rules.map((_, tangent) => sizeAlong(tangent))) };
}

function imbalanceOf(data: BoxData, v: PiecewisePolynomial, flux: readonly PiecewisePolynomial[], rules: Axis[]) {
  const reaction = data.w.polynomial.valuesOn(rules).times(v.valuesOn(rules));
  const load = data.h.polynomial.valuesOn(rules).minus(reaction);
  const imbalance = flux.reduce((sum, component, axis) => sum.plus(component.valuesOn(rules, axis)), load);
  return sizeOf(imbalance, rules);
}

/** The rule itself if it is fine enough for these axes, which keeps the matrices that were built for it. */
function covering(rule: Axis, axes: readonly Axis[]): Axis {
  const common = commonRefinement([rule, ...axes]);
  return common.length === rule.length ? rule : common;
}

/** A bound on the H^1 distance from v to the solution. Rules that were used before can be given, to save work. */
export function boxMajorant(
  data: BoxData,
  v: PiecewisePolynomial,
  flux: readonly PiecewisePolynomial[],
  usedRules = v.axes,
): Majorant {
  const { w, h, faces, coercivity } = data;
  const gapRules = v.axes.map((axis, i) =>
    covering(
      axis,
      flux.map((component) => component.axes[i]),
    ),
  );
  const rules = exactRules(data, gapRules).map((needed, i) => covering(usedRules[i], [needed]));
  const gaps = flux.map((component, axis) =>
    sizeOf(component.valuesOn(gapRules).minus(v.valuesOn(gapRules, axis)), gapRules),
  );
  const mismatches = faces.map((face) => {
    const onFace = rules.toSpliced(face.axis, 1);
    return data.condition === "neumann"
      ? neumannMismatch(face, flux[face.axis], onFace)
      : dirichletMismatch(face, v, onFace);
  });
  const ofModels = raised(h.error + w.error * v.supremum());
  const boundWith = (gap: number, imbalance: number, onFaces: readonly Mismatch[]) => {
    const widened = faces.map(({ axis, model: { error } }, index) => ({
      axis,
      value: raised(onFaces[index].value + error),
      slope: raised(onFaces[index].slope + error),
    }));
    return residualBound(coercivity, {
      gap,
      imbalance: raised(imbalance + ofModels),
      oscillation: h.oscillation,
      ...boundaryResiduals(data, widened),
    });
  };
  const noMismatches = faces.map(() => ({ value: 0, slope: 0 }));
  return {
    bound: boundWith(combined(gaps), imbalanceOf(data, v, flux, rules), mismatches),
    ofData: boundWith(0, 0, noMismatches),
  };
}
