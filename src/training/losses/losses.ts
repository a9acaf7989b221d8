// The losses of both papers, as the densities and weighted sums that every backend takes.
import { isZero } from "../../formula/simplify.js";
import { isPlainCondition } from "../../problems/boundary.js";
import { type BoundaryValues, boundaryData, boundaryValues, fieldOf, interiorData } from "../../problems/data.js";
import { type Domain, halfSides, surface, volume } from "../../problems/domain.js";
import { isPureNeumann, type Problem } from "../../problems/problem.js";
import type { BoundaryPoints, SamplePoints } from "../../problems/sampler.js";
import type { Density, DerivativeOrder, Term } from "../backends/backend.js";
import { atPoint, pointCount } from "../backends/terms.js";

export const lossNames = ["ritz", "pinn", "l2", "h1", "h2"] as const;

export type LossName = (typeof lossNames)[number];

/** The highest derivative of the network in each loss. */
export const lossOrders: Record<LossName, DerivativeOrder> = { ritz: 1, pinn: 2, l2: 0, h1: 1, h2: 2 };

/** A loss is the integral of one density over the domain and, unless it is zero, another over the boundary. */
interface Densities {
  interior(points: Float64Array): Density;
  boundary?(boundary: BoundaryPoints): Density;
}

/**
 * `ritz` is equation 4 of DRM Revisited; with Dirichlet data, it and `pinn` are those of Deeper or Wider, Section 4.
 * That paper's H^2 loss holds the value and the Laplacian alone.
 */
export function densitiesOf(problem: Problem, loss: LossName, penalty = 0): Densities {
  if (problem.kind === "regression") {
    const target = fieldOf(problem.target, "target", problem.domain.dimension, lossOrders[loss]);
    return {
      interior: (points) => {
        const { value, gradient, laplacian } = target(points);
        return {
          value: { scale: 1, target: value },
          gradient: loss === "h1" ? { scale: 1, target: gradient } : undefined,
          residual: loss === "h2" ? { scale: 1, target: laplacian } : undefined,
        };
      },
    };
  }
  const interiorDataAt = interiorData(problem);
  const boundaryDataAt = boundaryData(problem);
  const interior = (points: Float64Array): Density => {
    const { w, h } = interiorDataAt(points);
    if (loss === "pinn") return { residual: { scale: 1, reaction: w, target: times(-1, h) } };
    return { gradient: { scale: 0.5 }, value: { scale: times(0.5, w) }, linear: times(-1, h) };
  };
  if (loss === "pinn" && problem.boundary.kind !== "dirichlet") {
    const valuesAt = boundaryValues(problem);
    const side = 2 * Math.min(...halfSides(problem.domain));
    return { interior, boundary: (points) => pinnBoundary(valuesAt(points), points.normals, penalty, side) };
  }
  if (!isPlainCondition(problem.boundary)) {
    const valuesAt = boundaryValues(problem);
    return { interior, boundary: (points) => ritzBoundary(valuesAt(points), penalty) };
  }
  if (problem.boundary.kind === "dirichlet") {
    return { interior, boundary: (points) => ({ value: { scale: penalty, target: boundaryDataAt(points) } }) };
  }
  if (isZero(problem.boundary.value)) return { interior };
  return { interior, boundary: (points) => ({ linear: times(-1, boundaryDataAt(points)) }) };
}

/** The penalty where u is given, and robin u^2 / 2 - g u elsewhere. */
function ritzBoundary({ isDirichlet, robin, value }: BoundaryValues, penalty: number): Density {
  return {
    value: {
      scale: robin.map((coefficient, point) => (isDirichlet[point] ? penalty : coefficient / 2)),
      target: value.map((g, point) => (isDirichlet[point] ? g : 0)),
    },
    linear: value.map((g, point) => (isDirichlet[point] ? 0 : -g)),
  };
}

/** The weight of a Neumann residual in the PINN loss, on a domain whose shortest side is 1. */
const FLUX_WEIGHT = 10;

/** The squared residual of each condition. A large Robin coefficient weighs as Dirichlet data do by default. */
function pinnBoundary(values: BoundaryValues, normals: Float64Array, penalty: number, side: number): Density {
  const { isDirichlet, robin, value } = values;
  const weightFor = (coefficient: number) => FLUX_WEIGHT / side / (1 + (coefficient * side) ** 2 / FLUX_WEIGHT);
  const scale = robin.map((coefficient, point) => (isDirichlet[point] ? 0 : weightFor(coefficient)));
  return {
    value: { scale: Float64Array.from(isDirichlet, (flag) => flag * penalty), target: value },
    flux: { scale, normals, robin, target: value },
  };
}

/** The sampled integral of the data that multiply u in a term. */
export function loadOf(term: Term, dimension: number): number {
  const count = pointCount(term, dimension);
  let sum = 0;
  for (let point = 0; point < count; point++) sum += atPoint(term.weight, point) * atPoint(term.density.linear, point);
  return sum;
}

/** Data that balance do not do so on a sample, whose energy would then fall without end along the constants. */
function balanced([interior, boundary]: readonly Term[], domain: Domain): Term[] {
  const { linear } = interior.density;
  if (typeof linear !== "object") return [interior, boundary];
  const defect = (loadOf(interior, domain.dimension) + loadOf(boundary, domain.dimension)) / volume(domain);
  return [{ ...interior, density: { ...interior.density, linear: linear.map((entry) => entry - defect) } }, boundary];
}

function times(factor: number, data: Float64Array): Float64Array {
  const product = new Float64Array(data.length);
  for (let i = 0; i < data.length; i++) product[i] = factor * data[i];
  return product;
}

/** The empirical loss (equation 7 of DRM Revisited): each mean is multiplied by the measure of its set. */
export function empiricalTerms(problem: Problem, densities: Densities, { interior, boundary }: SamplePoints): Term[] {
  const { domain } = problem;
  const term = (points: Float64Array, measure: number, density: Density) => ({
    points,
    weight: measure / (points.length / domain.dimension),
    density,
  });
  const interiorTerm = term(interior, volume(domain), densities.interior(interior));
  if (!densities.boundary) return [interiorTerm];
  const terms = [interiorTerm, term(boundary.points, surface(domain), densities.boundary(boundary))];
  return isPureNeumann(problem) ? balanced(terms, domain) : terms;
}
