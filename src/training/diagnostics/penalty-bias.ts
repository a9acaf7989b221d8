import { randomStream } from "../../core/random.js";
import { gradient } from "../../formula/derivative.js";
import { variable } from "../../formula/expression.js";
import { plus, times } from "../../formula/simplify.js";
import { coordinateNames, normalNames } from "../../formula/vocabulary.js";
import { boundaryValues, mendedOnBoundary } from "../../problems/data.js";
import type { Problem } from "../../problems/problem.js";
import { integrate, sobolBoundary } from "../../problems/quadrature.js";
import { gaussByCondition } from "../../problems/quadrature-policy.js";
import { solutionScales } from "../../problems/solution-scale.js";

/**
 * The penalised Ritz energy is least at u + v, where v solves a Robin problem: a(v, f) + 2 penalty <v, f> =
 * -<du/dn, f> for all f, with <,> where u is given. Dropping a(v, v) >= 0 gives both bounds; they are attained when v
 * is constant and w = 0. They assume w >= 0, and their one integral is estimated by quadrature.
 */
export interface PenaltyBias {
  /** The L2 norm of v on the boundary is at most |du/dn| / (2 penalty). */
  boundaryShift: number;
  /** The least penalised energy, less that of u, lies between this, -|du/dn|^2 / (4 penalty), and 0. */
  energyGap: number;
  standing: "estimated";
}

/** Undefined when the solution is unknown or its flux is not finite. */
export function penaltyBias(problem: Problem, penalty: number): PenaltyBias | undefined {
  const { domain, exact } = problem;
  if (!exact || problem.kind !== "elliptic") return undefined;
  const { dimension } = domain;
  const normals = normalNames(dimension);
  const flux = gradient(exact, coordinateNames(dimension))
    .map((slope, axis) => times(slope, variable(normals[axis])))
    .reduce((sum, part) => plus(sum, part));
  const rule = dimension <= 3 ? gaussByCondition(problem, 48) : sobolBoundary(domain, 8192, randomStream(0, "flux"));
  const scale = () => solutionScales(problem)[1];
  const fluxAt = mendedOnBoundary({ formula: flux, name: () => "exact", scale }, dimension);
  const { isDirichlet } = boundaryValues(problem)(rule);
  const squaredFlux = fluxAt(rule).map((value, point) => (isDirichlet[point] ? value * value : 0));
  const squaredNorm = integrate(rule, squaredFlux);
  if (!Number.isFinite(squaredNorm)) return undefined;
  return {
    boundaryShift: Math.sqrt(squaredNorm) / (2 * penalty),
    energyGap: -squaredNorm / (4 * penalty),
    standing: "estimated",
  };
}
