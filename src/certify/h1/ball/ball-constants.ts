// The constants of Lemma 2 on a ball.
import { binary, type Expression } from "../../../formula/expression.js";
import { conditionsOf } from "../../../problems/boundary.js";
import type { Ball } from "../../../problems/domain.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import { exactLiteral } from "../exact-literal.js";
import { formulaFunction, formulaOnFace } from "../functions/formula-function.js";
import type { Enclosure } from "../models/modelled-function.js";
import { robinRange, withRobinHelp, withRobinTerm } from "../parts/robin.js";
import { lowered } from "../polynomials/rounding.js";
import { coercivityOn } from "../reaction-range.js";
import type { Coercivity } from "../residual-bound.js";
import { boxOfAngles, formulaInAngles, withoutNormal } from "./angles.js";

/** By dimension, just below the first Dirichlet eigenvalue of the unit ball: pi^2 / 4, j_(0,1)^2 and pi^2. */
const FIRST_EIGENVALUES = [0, 2.4674, 5.7831, 9.8696];
/** Just below pi^2 / 4, which is Payne and Weinberger's bound on the unit ball's first positive Neumann eigenvalue. */
const POINCARE = 2.4674;

function rangesOnSphere(coefficient: Expression, ball: Ball): Enclosure[] {
  const { dimension, center, radius } = ball;
  const formula = withoutNormal(coefficient, ball);
  if (dimension > 1) {
    const inAngles = formulaFunction(formulaInAngles(formula, ball, "sphere"), dimension - 1);
    return [robinRange(inAngles, boxOfAngles(dimension, "sphere"))];
  }
  const ends = [-radius, radius].map((offset) => binary("+", exactLiteral(center[0]), exactLiteral(offset)));
  return ends.map((end) => robinRange(formulaOnFace(formula, 1, 0, end), []));
}

/** The divergence theorem for f^2 x gives |f|^2 <= 2 (R / d) |f|_S^2 + 4 (R / d)^2 |grad f|^2. */
export function robinFriedrichsBound({ dimension, radius }: Ball, leastRobin: number): number {
  const rate = dimension / (2 * radius);
  return lowered(rate * Math.min(rate, Math.max(0, leastRobin)));
}

export function ballCoercivity({ w, boundary }: EllipticProblem, ball: Ball, tau: number): Coercivity {
  const [condition] = conditionsOf(boundary);
  const scaled = (eigenvalue: number) => lowered(eigenvalue / (ball.radius * ball.radius));
  if (boundary.kind === "pure-neumann") return coercivityOn(ball, w, scaled(POINCARE));
  if (condition.kind === "dirichlet") return coercivityOn(ball, w, scaled(FIRST_EIGENVALUES[ball.dimension]));
  if (condition.kind !== "robin") return coercivityOn(ball, w, 0);
  const ranges = rangesOnSphere(condition.coefficient, ball);
  const mu = robinFriedrichsBound(ball, Math.min(...ranges.map(([low]) => low)));
  const helped = withRobinHelp(mu, (eigenvalue) => coercivityOn(ball, w, eigenvalue));
  return withRobinTerm({ ...helped, mu: 0 }, ranges, tau);
}
