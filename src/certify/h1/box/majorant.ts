// The residuals of Lemma 2 on boxes, enclosed with all their rounding. Nothing is assumed of v and the flux but that v
// is continuous, and each component of the flux continuous along its own axis.
import { lessConstant, offsetOf } from "../parts/balance.js";
import { liftBound, type Mismatch } from "../parts/lift.js";
import { type Axis, commonRefinement, productAxis } from "../polynomials/axis.js";
import type { Box } from "../polynomials/cells.js";
import { integralOf, normOf } from "../polynomials/norms.js";
import type { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { lowered, raised } from "../polynomials/rounding.js";
import type { EnclosedTensor } from "../polynomials/tensor.js";
import { combinedNorm, type Residuals, residualBound } from "../residual-bound.js";
import { type BoxConstants, type BoxData, dataAxes, type FaceData, faceAxes } from "./box-data.js";
import type { Face } from "./faces.js";

export interface Majorant {
  readonly bound: number;
  /** What the bound would be if v and the flux solved the modelled problem exactly. */
  readonly ofData: number;
}

const sizeOf = (values: EnclosedTensor, rules: readonly Axis[], excluded: readonly Box[]) =>
  normOf(values, rules, excluded)[1];

/** Rules that integrate the square of every residual exactly, for a v on these axes. */
export function exactRules(data: BoxData, axes: readonly Axis[]): Axis[] {
  return axes.map((axis, i) => {
    const factors = [data.w.polynomial.axes[i], ...faceAxes(data.faces, "robin", i)];
    return commonRefinement([productAxis(commonRefinement(factors), axis), ...dataAxes(data, i)]);
  });
}

/** The part of the residuals that comes from the faces. */
export function boundaryResiduals({ boxes, tau }: BoxConstants, faces: readonly (Face & Mismatch)[]): Residuals {
  const dirichlet = faces.filter(({ kind }) => kind === "dirichlet");
  const ofFluxes = faces.filter(({ kind }) => kind !== "dirichlet").map(({ value }) => value);
  return { throughBoundary: raised(tau * combinedNorm(ofFluxes)), lift: liftBound(boxes, dirichlet) };
}

/** The limit on the face's section, from the side on which the domain lies. */
function traceOn({ axis, end, outward, position }: Face, polynomial: PiecewisePolynomial): PiecewisePolynomial {
  const along = polynomial.axes[axis];
  const index = along.breaks.indexOf(position);
  if (index < 0) throw new RangeError("A face must lie on a line of the mesh.");
  return polynomial.around(axis, along.side(outward > 0 ? index - 1 : index)).onFace(axis, end);
}

function fluxMismatch(
  face: FaceData,
  v: PiecewisePolynomial,
  flux: PiecewisePolynomial,
  rules: readonly Axis[],
): Mismatch {
  const { end, model, robin, excluded } = face;
  const g = model.polynomial.valuesOn(rules);
  const wanted = robin ? g.minus(robin.polynomial.valuesOn(rules).times(traceOn(face, v).valuesOn(rules))) : g;
  const across = traceOn(face, flux).valuesOn(rules);
  return { value: sizeOf(end === "high" ? wanted.minus(across) : wanted.plus(across), rules, excluded), slope: 0 };
}

function dirichletMismatch(face: FaceData, v: PiecewisePolynomial, rules: readonly Axis[]): Mismatch {
  const trace = traceOn(face, v);
  const sizeAlong = (derivativeAxis?: number) => {
    const g = face.model.polynomial.valuesOn(rules, derivativeAxis);
    return sizeOf(g.minus(trace.valuesOn(rules, derivativeAxis)), rules, face.excluded);
  };
  return { value: sizeAlong(), slope: combinedNorm(rules.map((_, tangent) => sizeAlong(tangent))) };
}

function imbalanceOf(data: BoxData, v: PiecewisePolynomial, flux: readonly PiecewisePolynomial[], rules: Axis[]) {
  const { w, h, excluded } = data;
  const load = h.polynomial.valuesOn(rules).minus(w.polynomial.valuesOn(rules).times(v.valuesOn(rules)));
  const imbalance = flux.reduce((sum, component, axis) => sum.plus(component.valuesOn(rules, axis)), load);
  // Test functions of mean zero do not see a constant.
  const unseen = data.isMeanFree ? integralOf(imbalance, rules, excluded)[0] / data.volume : 0;
  return sizeOf(lessConstant(imbalance, unseen), rules, excluded);
}

/** The rule itself if it is fine enough for these axes, which keeps the matrices that were built for it. */
function covering(rule: Axis, axes: readonly Axis[]): Axis {
  const common = commonRefinement([rule, ...axes]);
  return common.length === rule.length ? rule : common;
}

/**
 * A bound on the H^1 distance from v to the solution. The data's `lines` must be breaks of v and of the flux. Rules that
 * were used before can be given, to save work.
 */
export function boxMajorant(
  data: BoxData,
  v: PiecewisePolynomial,
  flux: readonly PiecewisePolynomial[],
  usedRules = v.axes,
): Majorant {
  const { w, h, faces, coercivity, excluded } = data;
  const gapRules = v.axes.map((axis, i) =>
    covering(
      axis,
      flux.map((component) => component.axes[i]),
    ),
  );
  const rules = exactRules(data, gapRules).map((needed, i) => covering(usedRules[i], [needed]));
  const gaps = flux.map((component, axis) =>
    sizeOf(component.valuesOn(gapRules).minus(v.valuesOn(gapRules, axis)), gapRules, excluded),
  );
  const mismatches = faces.map((face) => {
    const onFace = rules.toSpliced(face.axis, 1);
    return face.kind === "dirichlet"
      ? dirichletMismatch(face, v, onFace)
      : fluxMismatch(face, v, flux[face.axis], onFace);
  });
  const supremum = v.supremum(excluded);
  const ofModels = raised(h.error + w.error * supremum);
  const boundWith = (gap: number, imbalance: number, onFaces: readonly Mismatch[]) => {
    const widened = faces.map((face, index) => {
      const error = face.model.error + (face.robin ? face.robin.error * supremum : 0);
      return { ...face, value: raised(onFaces[index].value + error), slope: raised(onFaces[index].slope + error) };
    });
    return residualBound(coercivity, {
      gap,
      imbalance: raised(imbalance + ofModels),
      oscillation: h.oscillation,
      ...boundaryResiduals(data, widened),
    });
  };
  const offset = data.isMeanFree
    ? offsetOf(integralOf(v.valuesOn(gapRules), gapRules, excluded), lowered(data.volume))
    : 0;
  const noMismatches = faces.map(() => ({ value: 0, slope: 0 }));
  return {
    bound: raised(offset + boundWith(combinedNorm(gaps), imbalanceOf(data, v, flux, rules), mismatches)),
    ofData: boundWith(0, 0, noMismatches),
  };
}
