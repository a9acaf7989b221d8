// The least-squares problem whose minimum is about the majorant. Every row vanishes at the true solution, so there is
// neither a floor from the quadrature nor a bias from a penalty.

import { residualShift } from "../../certify/h1/inequality.js";
import type { RandomStream } from "../../core/random.js";
import type { Field } from "../../problems/data.js";
import { centreOf, type Domain, halfSides, volume } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { gaussInterior, type Rule, sobolBoundary, sobolInterior } from "../../problems/quadrature.js";
import { gaussByCondition, type Rules } from "../../problems/quadrature-policy.js";
import type { Estimator } from "./sampled/estimator.js";
import { degreeOf } from "./sampled/rule-sizes.js";

/** Row i asks that value[i] u + flux[i] . grad u + curvature[i] Laplace u = target[i] at point i. */
export interface Collocation {
  readonly dimension: number;
  readonly points: Float64Array;
  readonly value: Float64Array;
  /** d numbers for each row; zero before the row `firstFlux`. */
  readonly flux: Float64Array;
  readonly firstFlux: number;
  readonly curvature: Float64Array;
  readonly target: Float64Array;
}

/** The weight of Dirichlet data, times the distance from the centre: about the frequency of a fit's residual. */
export const DIRICHLET_WEIGHT = 50;
/** Up to this dimension, points are moved toward the boundary. */
const MOST_CROWDED_DIMENSIONS = 5;

/** Moves points toward the boundary as Chebyshev nodes lie, which keeps a fit with few rows from swinging there. */
function crowdOutward(domain: Domain, { points, weights }: Rule): void {
  const { dimension } = domain;
  const centre = centreOf(domain);
  const halves = halfSides(domain);
  const offsets = centre.map(() => 0);
  for (let index = 0; index < weights.length; index++) {
    const first = index * dimension;
    for (let axis = 0; axis < dimension; axis++) offsets[axis] = (points[first + axis] - centre[axis]) / halves[axis];
    const radius = Math.hypot(...offsets);
    for (let axis = 0; axis < dimension; axis++) {
      const offset = offsets[axis];
      // How far out the point lies, from 0 at the centre to 1 on the boundary.
      const outward = domain.kind === "ball" ? radius : Math.abs(offset);
      if (outward === 0 || outward > 1 - 1e-9) continue;
      const angle = (Math.PI / 2) * outward;
      const stretch = Math.sin(angle) / outward;
      points[first + axis] = centre[axis] + halves[axis] * offset * stretch;
      // The Jacobian has a factor for each axis. In a ball one of them is radial, and the rest are tangential.
      const isTangential = domain.kind === "ball" && axis > 0;
      weights[index] *= isTangential ? stretch : (Math.PI / 2) * Math.cos(angle);
    }
  }
}

/** A product rule has d! times the points that a polynomial of its total degree needs, so it serves only these. */
const takesProductRule = ({ dimension, kind }: Domain) => dimension === 1 || (dimension === 2 && kind !== "ball");

const productOrder = ({ dimension }: Domain, rows: number) => 2 * Math.ceil(rows ** (1 / dimension) / 2);

/** About `rows` points inside. */
export function interiorRuleFor(domain: Domain, rows: number, stream: RandomStream): Rule {
  if (takesProductRule(domain)) return gaussInterior(domain, productOrder(domain, rows));
  const count = Math.ceil(rows);
  const points = sobolInterior(domain, count, stream).points.slice(0, count * domain.dimension);
  const interior = { points, weights: new Float64Array(count).fill(volume(domain) / count) };
  if (domain.dimension <= MOST_CROWDED_DIMENSIONS) crowdOutward(domain, interior);
  return interior;
}

/** About `rows` points inside, and enough on the boundary. */
export function rulesFor(problem: EllipticProblem, rows: number, stream: RandomStream): Rules {
  const { domain } = problem;
  const { dimension } = domain;
  const interior = interiorRuleFor(domain, rows, stream);
  if (takesProductRule(domain))
    return { interior, boundary: gaussByCondition(problem, 2 * productOrder(domain, rows)) };
  // This share of the polynomials with as many terms is fixed by the boundary data alone.
  const share = Math.min(1, (2 * dimension) / degreeOf(dimension, rows));
  const boundary = sobolBoundary(domain, share * rows, stream);
  if (dimension <= MOST_CROWDED_DIMENSIONS && domain.kind === "box") crowdOutward(domain, boundary);
  return { interior, boundary };
}

/** Rows of zeros at the points of these rules, the interior's first. */
export function emptyRows({ interior, boundary }: Rules, firstFlux: number): Collocation {
  const dimension = interior.points.length / interior.weights.length;
  const total = interior.weights.length + boundary.weights.length;
  const points = new Float64Array(total * dimension);
  points.set(interior.points);
  points.set(boundary.points, interior.points.length);
  return {
    dimension,
    points,
    value: new Float64Array(total),
    flux: new Float64Array(total * dimension),
    firstFlux,
    curvature: new Float64Array(total),
    target: new Float64Array(total),
  };
}

/** An estimator that draws the rows itself. */
interface OwnRows {
  readonly rows: { draw(count: number, stream: RandomStream): Collocation };
}

export function collocation(estimator: Estimator | OwnRows, count: number, stream: RandomStream): Collocation {
  if ("rows" in estimator) return estimator.rows.draw(count, stream);
  const { problem, constants, residuals } = estimator;
  const sample = residuals.sample(rulesFor(problem, count, stream));
  const { interior, boundary, w, h, g } = sample;
  const total = w.length + g.length;
  const isNeumann = constants.boundary.kind === "neumann";
  const rows = emptyRows(sample, isNeumann ? w.length : total);
  const { dimension, value, flux, curvature, target } = rows;
  const shift = residualShift(constants);
  for (let row = 0; row < w.length; row++) {
    const scale = Math.sqrt(interior.weights[row] / (w[row] + shift));
    value[row] = scale * w[row];
    curvature[row] = -scale;
    target[row] = scale * h[row];
  }
  // A large w makes a boundary layer of width 1 / sqrt(w), and Dirichlet data then weigh more.
  const layer = Math.sqrt(Math.max(0, constants.reaction.upper));
  for (let index = 0, row = w.length; row < total; index++, row++) {
    const weight = isNeumann
      ? 1 / constants.boundary.constant
      : DIRICHLET_WEIGHT / residuals.support(boundary, index) + layer;
    const scale = Math.sqrt(boundary.weights[index] * weight);
    target[row] = scale * g[index];
    if (isNeumann) {
      for (let axis = 0; axis < dimension; axis++) {
        flux[row * dimension + axis] = scale * boundary.normals[index * dimension + axis];
      }
    } else {
      value[row] = scale;
    }
  }
  return rows;
}

/** Each row's left side minus its target, for a function with this field at the rows' points. */
export function misfits(
  { dimension, value, flux, firstFlux, curvature, target }: Collocation,
  field: Field,
): Float64Array {
  const result = new Float64Array(target.length);
  for (let row = 0; row < target.length; row++) {
    let sum = value[row] * field.value[row] + curvature[row] * field.laplacian[row] - target[row];
    if (row >= firstFlux)
      for (let at = row * dimension; at < (row + 1) * dimension; at++) sum += flux[at] * field.gradient[at];
    result[row] = sum;
  }
  return result;
}
