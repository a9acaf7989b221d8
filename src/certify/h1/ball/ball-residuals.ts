// The norms that Lemma 2 needs on a ball, for a polynomial v and polynomial data. The flux is the gradient of v itself.
import { volume } from "../../../problems/domain.js";
import { lessConstant } from "../parts/balance.js";
import { raised, rootSumOfSquares } from "../polynomials/rounding.js";
import { EnclosedTensor } from "../polynomials/tensor.js";
import { liftOnCone, type Residuals } from "../residual-bound.js";
import type { BallPolynomial } from "./ball-polynomial.js";
import type { PolynomialData } from "./galerkin.js";
import { COORDINATE_ERROR, type NestedGrid, pointsOf } from "./nested-rules.js";

/** Each component of the outward normal, at the points of a grid on the sphere. */
function normalsOn(grid: NestedGrid): EnclosedTensor[] {
  const points = pointsOf(grid);
  const radii = new Float64Array(points.length).fill(COORDINATE_ERROR);
  return grid.map(
    (_, axis) =>
      new EnclosedTensor(
        [points.length],
        Float64Array.from(points, (point) => point[axis]),
        radii,
      ),
  );
}

const gradientOn = (f: BallPolynomial, grid: NestedGrid) => f.gradient().map((slope) => slope.valuesOn(grid));

const innerProduct = (a: readonly EnclosedTensor[], b: readonly EnclosedTensor[]) =>
  a.map((component, axis) => component.times(b[axis])).reduce((sum, term) => sum.plus(term));

function imbalanceOf(v: BallPolynomial, { w, h, isMeanFree }: PolynomialData): number {
  const rule = v.frame.inside(2 * Math.max(h.degree, w.degree + v.degree));
  const { grid } = rule;
  const reaction = w.valuesOn(grid).times(v.valuesOn(grid));
  const imbalance = h.valuesOn(grid).plus(v.laplacian().valuesOn(grid)).minus(reaction);
  // Test functions of mean zero do not see a constant.
  const unseen = isMeanFree ? rule.integral(imbalance)[0] / volume(v.frame.ball) : 0;
  return rule.norm(lessConstant(imbalance, unseen))[1];
}

function neumannMismatch(v: BallPolynomial, { g, robin }: PolynomialData): number {
  const rule = v.frame.onSphere(2 * Math.max(g.degree, v.degree + (robin?.degree ?? 0)));
  const { grid } = rule;
  const mismatch = g.valuesOn(grid).minus(innerProduct(gradientOn(v, grid), normalsOn(grid)));
  return rule.norm(robin ? mismatch.minus(robin.valuesOn(grid).times(v.valuesOn(grid))) : mismatch)[1];
}

function dirichletLift(v: BallPolynomial, { g }: PolynomialData): number {
  const { dimension, radius } = v.frame.ball;
  // The tangential gradient has one degree more than the mismatch.
  const rule = v.frame.onSphere(2 * Math.max(g.degree, v.degree) + 2);
  const { grid } = rule;
  const normals = normalsOn(grid);
  const ofV = gradientOn(v, grid);
  const gradient = gradientOn(g, grid).map((component, axis) => component.minus(ofV[axis]));
  const outward = innerProduct(gradient, normals);
  const tangential = gradient.map((component, axis) => rule.norm(component.minus(outward.times(normals[axis]))));
  const [, mismatch] = rule.norm(g.valuesOn(grid).minus(v.valuesOn(grid)));
  return liftOnCone({ dimension, height: radius, reach: 0 }, mismatch, rootSumOfSquares(tangential)[1]);
}

/** The L2 norm of h - w v + Laplace(v), and the boundary's mismatch in the sense of a DataFit's error. */
export interface Mismatches {
  readonly interior: number;
  readonly boundary: number;
}

export function mismatchesOf(v: BallPolynomial, data: PolynomialData): Mismatches {
  const onBoundary = data.boundary === "neumann" ? neumannMismatch : dirichletLift;
  return { interior: imbalanceOf(v, data), boundary: onBoundary(v, data) };
}

export function asResiduals(
  { interior, boundary }: Mismatches,
  kind: PolynomialData["boundary"],
  trace: number,
): Residuals {
  const imbalance = raised(interior);
  return kind === "neumann"
    ? { imbalance, throughBoundary: raised(trace * boundary) }
    : { imbalance, lift: raised(boundary) };
}
