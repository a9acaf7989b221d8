import type { Expression } from "../formula/expression.js";
import { type Boundary, isPlainCondition, type PlainCondition } from "./boundary.js";
import type { Ball, Box, Domain } from "./domain.js";

/** -Laplace(u) + w u = h in the domain. Formulas are in x1, ..., xd; the boundary's may also use n1, ..., nd. */
export interface EllipticProblem {
  readonly kind: "elliptic";
  readonly domain: Domain;
  readonly w: Expression;
  readonly h: Expression;
  readonly boundary: Boundary;
  readonly exact?: Expression;
  readonly source: ProblemSource;
}

/** One Neumann or Dirichlet condition on the whole boundary of a box or a ball. Neumann data then have w > 0. */
export interface PlainProblem extends EllipticProblem {
  readonly domain: Box | Ball;
  readonly boundary: PlainCondition;
}

export function isPlain(problem: EllipticProblem): problem is PlainProblem {
  return problem.domain.kind !== "box-union" && isPlainCondition(problem.boundary);
}

/** Whether the solution is fixed only by its mean being 0. */
export function isPureNeumann(problem: Problem): boolean {
  return problem.kind === "elliptic" && problem.boundary.kind === "pure-neumann";
}

export const BOUNDARY_NAMES: Readonly<Record<Boundary["kind"], string>> = {
  neumann: "Neumann data",
  dirichlet: "Dirichlet data",
  robin: "Robin data",
  mixed: "conditions by part",
  "pure-neumann": "Neumann data with w = 0",
};

/** What sets a problem apart from the plain ones, for a message. */
export function whatIsNotPlain({ boundary }: EllipticProblem): string {
  return isPlainCondition(boundary) ? "a box with parts left out" : BOUNDARY_NAMES[boundary.kind];
}

/** Fit `target` in the norm of H^order. */
export interface RegressionProblem {
  readonly kind: "regression";
  readonly domain: Domain;
  readonly target: Expression;
  readonly order: 0 | 1 | 2;
  /** The target again, so that errors are measured alike for every problem. */
  readonly exact: Expression;
  readonly source: ProblemSource;
}

export type Problem = EllipticProblem | RegressionProblem;

type Typed = string | number;

type TypedBox = readonly (readonly Typed[])[];

/** An entry of `boundary` as it is typed. With `robin`, `neumann` is the value of du/dn + robin u. */
export interface ConditionSource {
  readonly where?: string;
  readonly dirichlet?: Typed;
  readonly neumann?: Typed;
  readonly robin?: Typed;
}

/** One for each of `conditionsOf`. */
export function typedConditions({ boundary, neumann, dirichlet }: ProblemSource): readonly ConditionSource[] {
  return boundary ?? [dirichlet === undefined ? { neumann } : { dirichlet }];
}

/** A problem as it is typed. Unlike derived formulas it is small, so store this, and `checkProblem` it again. */
export interface ProblemSource {
  readonly domain:
    | { readonly box: TypedBox; readonly without?: readonly TypedBox[] }
    | { readonly cube: Typed; readonly without?: readonly TypedBox[] }
    | { readonly ball: { readonly center: readonly Typed[]; readonly radius: Typed } };
  readonly w?: Typed;
  readonly h?: Typed;
  readonly neumann?: Typed;
  readonly dirichlet?: Typed;
  readonly boundary?: readonly ConditionSource[];
  readonly exact?: Typed;
  readonly target?: Typed;
  readonly order?: Typed;
}
