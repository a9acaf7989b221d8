// Derives the data of a problem from its exact solution, and checks data that were typed against that solution.

import { InputError } from "../core/input-error.js";
import { CheckedBatch } from "../formula/checked-batch.js";
import { gradient, laplacian } from "../formula/derivative.js";
import { type Expression, variable } from "../formula/expression.js";
import { opposite, plus, times, ZERO } from "../formula/simplify.js";
import { coordinateNames, normalNames } from "../formula/vocabulary.js";
import { type BoundaryCondition, conditionsOf } from "./boundary.js";
import {
  boundaryData,
  boundarySubset,
  fieldOf,
  interiorData,
  mendedOnBoundary,
  onBoundary,
  pointTextAt,
  rowsByCondition,
  scaleOfCondition,
} from "./data.js";
import { boundingBox, type Domain, surface, volume } from "./domain.js";
import type { EllipticProblem } from "./problem.js";
import { gaussBoundary, gaussInterior, integrate } from "./quadrature.js";
import type { SamplePoints } from "./sampler.js";

/** The h for which u solves the equation. */
export function sourceFor(u: Expression, w: Expression, dimension: number): Expression {
  return plus(opposite(laplacian(u, coordinateNames(dimension))), times(w, u));
}

/** du/dn. */
export function normalDerivative(u: Expression, dimension: number): Expression {
  const normals = normalNames(dimension).map(variable);
  return gradient(u, coordinateNames(dimension)).reduce(
    (sum, slope, axis) => plus(sum, times(slope, normals[axis])),
    ZERO,
  );
}

/** The left side of a condition, for the function u. */
export function boundaryValueFor(u: Expression, condition: BoundaryCondition, dimension: number): Expression {
  if (condition.kind === "dirichlet") return u;
  const flux = normalDerivative(u, dimension);
  return condition.kind === "robin" ? plus(flux, times(condition.coefficient, u)) : flux;
}

const LEFT_SIDES = { dirichlet: "u", neumann: "du/dn", robin: "du/dn + robin u" };

const AGREEMENT = 1e-6;
/** A derivative that should vanish comes out as rounding of about this share of the function's own size. */
const ROUNDING = 1e-11;

/** It passes over NaN, which a formula such as x log(x) gives on the boundary. */
const largest = (values: Float64Array) => values.reduce((most, x) => Math.max(most, Math.abs(x) || 0), 0);

interface Comparison {
  /** The key of the problem file, and what it should equal. */
  readonly key: string;
  readonly meaning: string;
  readonly typed: Float64Array;
  readonly derived: Float64Array;
  readonly points: Float64Array;
  /** The size of the terms from which the derived values were summed. */
  readonly size: number;
}

function checkEqual({ key, meaning, typed, derived, points, size }: Comparison): void {
  const gaps = typed.map((value, index) => Math.abs(value - derived[index]));
  const gap = largest(gaps);
  if (gap <= AGREEMENT * largest(typed) + ROUNDING * size) return;
  const worst = gaps.indexOf(gap);
  const point = pointTextAt(points, points.length / typed.length, worst);
  throw new InputError(
    `${key} and exact disagree: at ${point}, ${key} is ${typed[worst]} but exact gives ${meaning} = ${derived[worst]}. Correct one of them, write "${key}: auto", or leave exact out.`,
  );
}

/** Two orders of Gauss rule for each dimension. They are even, so that no node is the centre. */
const FLUX_ORDERS = [
  [96, 140],
  [30, 44],
  [12, 18],
];
/** The share of the integrals' size by which they may differ. */
const FLUX_GAP = 0.05;

/**
 * A kink or a pole, as in sqrt(x^2) or log(x^2 + y^2), is a source that pointwise derivatives miss. It shows as a gap
 * between the integral of Laplace(u) and the flux through the boundary that finer rules do not close.
 */
function checkFlux(u: Expression, domain: Domain, slope: number, curvature: number): void {
  const { dimension } = domain;
  const orders = FLUX_ORDERS[dimension - 1];
  if (!orders) return;
  const names = coordinateNames(dimension);
  const name = () => "exact";
  const inside = new CheckedBatch([{ formula: laplacian(u, names), name, scale: () => curvature }], names);
  const outward = mendedOnBoundary({ formula: normalDerivative(u, dimension), name, scale: () => slope }, dimension);
  const integralsAt = (order: number) => {
    const interior = gaussInterior(domain, order);
    const boundary = gaussBoundary(domain, order);
    const sources = inside.valuesAt(interior.points)[0];
    const fluxes = outward(boundary);
    const size = integrate(interior, sources.map(Math.abs)) + integrate(boundary, fluxes.map(Math.abs));
    return { source: integrate(interior, sources), flux: integrate(boundary, fluxes), size };
  };
  const rounding = ROUNDING * (slope * surface(domain) + curvature * volume(domain));
  const coarse = integralsAt(orders[0]);
  // The fine rule's gap exceeds this one by at most the quadrature error, so it too would pass the test below.
  const leastSize = Math.abs(coarse.source) + Math.abs(coarse.flux);
  if (Math.abs(coarse.source - coarse.flux) <= FLUX_GAP * leastSize + rounding) return;
  const fine = integralsAt(orders[1]);
  const quadratureError = Math.abs(fine.source - coarse.source) + Math.abs(fine.flux - coarse.flux);
  const hasGap = Math.abs(fine.source - fine.flux) > FLUX_GAP * fine.size + 100 * quadratureError + rounding;
  if (!hasGap) return;
  throw new InputError(
    `exact must be smooth in the domain, but its Laplacian integrates to ${fine.source.toPrecision(3)} while its flux through the boundary is ${fine.flux.toPrecision(3)}: it has a kink, a pole or a layer too thin to sample.`,
  );
}

/** Refuses an `exact` that does not solve the problem at these points, since errors against it would mean nothing. */
export function checkSolution(problem: EllipticProblem, exact: Expression, { interior, boundary }: SamplePoints): void {
  const { domain } = problem;
  const { dimension } = domain;
  const u = fieldOf(exact, "exact", dimension, 2)(interior);
  const { w, h } = interiorData(problem)(interior);
  const side = Math.min(...boundingBox(domain).map(([low, high]) => high - low));
  const slope = largest(u.gradient) + largest(u.value) / side;
  const curvature = largest(u.laplacian) + slope / side;
  const source = u.value.map((value, index) => w[index] * value - u.laplacian[index]);
  checkEqual({ key: "h", meaning: "-Laplace(u) + w u", typed: h, derived: source, points: interior, size: curvature });
  const rows = rowsByCondition(problem, boundary);
  const typedAt = boundaryData(problem);
  for (const [index, condition] of conditionsOf(problem.boundary).entries()) {
    const part = boundarySubset(boundary, dimension, rows[index]);
    const isDirichlet = condition.kind === "dirichlet";
    const robin = condition.kind === "robin" ? largest(onBoundary(condition.coefficient, dimension)(part)) : 0;
    const derived = {
      formula: boundaryValueFor(exact, condition, dimension),
      name: () => "exact",
      scale: scaleOfCondition(problem, condition),
    };
    checkEqual({
      key: isDirichlet ? "dirichlet" : "neumann",
      meaning: LEFT_SIDES[condition.kind],
      typed: typedAt(part),
      derived: mendedOnBoundary(derived, dimension)(part),
      points: part.points,
      size: isDirichlet ? slope * side : slope * (1 + robin * side),
    });
  }
  checkFlux(exact, domain, slope, curvature);
}
