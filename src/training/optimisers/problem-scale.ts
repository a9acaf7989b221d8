// The sizes of a problem's domain and solution, from which a rescaling is chosen.
import { l1Norm, largestSize } from "../../core/arrays.js";
import { randomStream } from "../../core/random.js";
import { hasCondition, isPlainCondition } from "../../problems/boundary.js";
import { boundaryValues } from "../../problems/data.js";
import { boundingBox, centreOf, surface, volume } from "../../problems/domain.js";
import type { EllipticProblem, Problem } from "../../problems/problem.js";
import { sampleBoundary } from "../../problems/sampler.js";
import type { PerPoint, Term } from "../backends/backend.js";
import { loadOf } from "../losses/losses.js";
import type { Rescaling } from "./rescaling.js";

function rootMeanSquare(data: PerPoint | undefined): number {
  if (typeof data !== "object") return Math.abs(data ?? 0);
  const largest = largestSize(data);
  if (largest === 0) return 0;
  // In units of the largest entry, no square overflows.
  const sumOfSquares = data.reduce((sum, entry) => sum + (entry / largest) ** 2, 0);
  return largest * Math.sqrt(sumOfSquares / data.length);
}

/** The side lengths of the domain's bounding box. */
export const sidesOf = ({ domain }: Problem) => boundingBox(domain).map(([low, high]) => high - low);

/** For boundary terms that may mix conditions. It takes the data from points of its own. */
function sizeFromBoundaryValues(problem: EllipticProblem, reaction: number, source: number): number {
  const { domain, boundary } = problem;
  const points = sampleBoundary(domain, 1024, randomStream(0, "solution size"));
  const { isDirichlet, robin, value } = boundaryValues(problem)(points);
  const perVolume = (data: Float64Array) => ((l1Norm(data) / data.length) * surface(domain)) / volume(domain);
  const flux = perVolume(value.map((g, point) => (isDirichlet[point] ? 0 : g)));
  const fixed = rootMeanSquare(value.filter((_, point) => isDirichlet[point]));
  const firstMode = (Math.PI / Math.max(...sidesOf(problem))) ** 2;
  // Without Dirichlet data or a given mean, only w and the Robin coefficient resist a constant.
  const isHeld = hasCondition(boundary, "dirichlet") || boundary.kind === "pure-neumann";
  const stiffness = reaction + (isHeld ? firstMode : perVolume(robin));
  const size = fixed + flux / (stiffness + firstMode) + source / Math.min(stiffness, reaction + firstMode);
  return Number.isFinite(size) ? size : 1;
}

function ellipticSolutionSize(problem: EllipticProblem, [interior, boundary]: readonly Term[]): number {
  const { dimension } = problem.domain;
  const sides = sidesOf(problem);
  // The sizes of w and h. The PINN loss holds them in its residual; the Ritz loss holds w/2 and -h.
  const { value, residual, linear } = interior.density;
  const reaction = residual ? rootMeanSquare(residual.reaction) : 2 * rootMeanSquare(value?.scale);
  const source = rootMeanSquare(residual ? residual.target : linear);

  if (!isPlainCondition(problem.boundary) || boundary?.density.flux)
    return sizeFromBoundaryValues(problem, reaction, source);
  if (problem.boundary.kind === "dirichlet") {
    const lowestEigenvalue = sides.reduce((sum, side) => sum + (Math.PI / side) ** 2, 0);
    return rootMeanSquare(boundary.density.value?.target) + source / (reaction + lowestEigenvalue);
  }
  // With zero Neumann data there is no boundary term.
  const load = loadOf(interior, dimension) + (boundary ? loadOf(boundary, dimension) : 0);
  const secondEigenvalue = reaction + (Math.PI / Math.max(...sides)) ** 2;
  const constantPart = Math.abs(load) / (reaction * volume(problem.domain));
  const boundaryLayer = rootMeanSquare(boundary?.density.linear) / Math.sqrt(secondEigenvalue);
  return Math.max(constantPart, boundaryLayer, source / secondEigenvalue);
}

/**
 * The solution's order of magnitude, as if the data lay in the lowest modes, or 1 if the data are zero.
 * `exact` plays no part in it.
 */
export function solutionSize(problem: Problem, terms: readonly Term[]): number {
  const size =
    problem.kind === "regression"
      ? rootMeanSquare(terms[0].density.value?.target)
      : ellipticSolutionSize(problem, terms);
  return size || 1;
}

/** Whether DRM Revisited's setting roughly holds: a domain that fills much of the unit cube, and a solution of size 1. */
export function hasUnitScale({ domain }: Problem, size: number): boolean {
  const fillsUnitCube = boundingBox(domain).every(([low, high]) => low >= 0 && high <= 1 && high - low >= 0.5);
  return fillsUnitCube && size > 1 / 4 && size < 4;
}

/** Maps the domain's bounding box to [-halfSide, halfSide]^d. The amplitude is a power of two, so dividing by it is exact. */
export function centredRescaling(problem: Problem, size: number, halfSide: number): Rescaling {
  return {
    origin: centreOf(problem.domain),
    unit: sidesOf(problem).map((side) => side / (2 * halfSide)),
    amplitude: 2 ** Math.round(Math.log2(size)),
  };
}
