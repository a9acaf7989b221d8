import type { ModeName } from "../../bounds/plans/modes.js";
import type { Extent } from "../../certify/problem/extent.js";
import { roughFunctionsOf } from "../../formula/derivative.js";
import { variablesOf } from "../../formula/expression.js";
import { isAuto } from "../../problems/data.js";
import { boundingBox, type Domain } from "../../problems/domain.js";
import { solutionErrors } from "../../problems/errors.js";
import type { EllipticProblem, Problem } from "../../problems/problem.js";
import type { Hypothesis } from "./runnable-hypotheses.js";

export interface ProblemHypothesis extends Omit<Hypothesis, "name"> {
  readonly name: string;
  /** The plans that need it. */
  readonly modes: readonly ModeName[];
}

export type Finding = Pick<Hypothesis, "status" | "detail">;

export const EXPLICIT: readonly ModeName[] = ["repaired", "sharp"];
export const ALL: readonly ModeName[] = ["printed", ...EXPLICIT, "runnable"];

export const unless = (detail: string | undefined | false, status: Finding["status"] = "fails"): Finding =>
  detail ? { status, detail } : { status: "holds" };

export const isUnitCube = (domain: Domain) =>
  domain.kind === "box" && domain.bounds.every(([low, high]) => low === 0 && high === 1);

/** Why the deep Ritz method of the paper is not for this problem, if so. */
export function whyNotNeumann(problem: Problem): string | undefined {
  if (problem.kind !== "elliptic") return "this is a regression";
  return problem.boundary.kind === "neumann" ? undefined : "this problem has Dirichlet data";
}

function sideWhere(domain: Domain, test: (low: number, high: number) => boolean): string | undefined {
  const box = boundingBox(domain);
  const axis = box.findIndex(([low, high]) => test(low, high));
  return axis < 0 ? undefined : `x${axis + 1} ranges over [${box[axis].join(", ")}]`;
}

/** Without these no plan has a meaning. */
export function settingOf(problem: Problem): ProblemHypothesis[] {
  const outside = sideWhere(problem.domain, (low, high) => low < 0 || high > 1);
  return [
    { name: "equation", statement: "an equation with Neumann data", modes: ALL, ...unless(whyNotNeumann(problem)) },
    { name: "domain", statement: "the domain lies in the unit cube", modes: ALL, ...unless(outside) },
  ];
}

export function boundedness(extent: Extent): Finding {
  if (extent.fault) return unless(extent.fault);
  return unless(extent.bound === undefined && "no enclosure closed within its budget", "sampled");
}

export function smoothnessOf({ exact, source }: EllipticProblem, norm?: Extent): Finding {
  if (!exact || !norm) return unless("the file gives no exact solution", "assumed");
  if (norm.fault) return unless(norm.fault, "assumed");
  const rough = roughFunctionsOf(exact).join(" and ");
  if (rough) return unless(`exact uses ${rough}, so only its smooth pieces were bounded`, "assumed");
  const isDerived = [source.h, source.neumann].every((text) => isAuto(String(text)));
  return isDerived
    ? boundedness(norm)
    : unless("that exact solves the problem is sampled, unless h and neumann are auto", "sampled");
}

function unitBall(problem: EllipticProblem): Finding {
  if (!problem.exact) return unless("the file gives no exact solution", "assumed");
  const { h1 } = solutionErrors(problem, (points) => ({
    value: new Float64Array(points.length / problem.domain.dimension),
    gradient: new Float64Array(points.length),
  }));
  return { status: h1 > 1 + 1e-9 ? "fails" : "sampled", detail: `it is about ${Number(h1.toPrecision(4))}` };
}

/** The paper asks these in Section 2.3; the explicit modes do without them. */
export function printedHypotheses(problem: EllipticProblem): ProblemHypothesis[] {
  const { domain, w, boundary } = problem;
  const hasCorners = domain.kind === "box" && domain.dimension > 1;
  return [
    {
      name: "interior",
      statement: "the domain keeps off the cube's faces",
      ...unless(sideWhere(domain, (low, high) => low <= 0 || high >= 1)),
    },
    { name: "boundary", statement: "the boundary is C^{2+alpha}", ...unless(hasCorners && "a box has corners") },
    {
      name: "regularity",
      statement: "w is Hölder continuous, and g is in H^{1/2}",
      ...unless([w, boundary.value].some((formula) => variablesOf(formula).length > 0) && "not checked", "assumed"),
    },
    { name: "size", statement: "the solution's H^1 norm is at most 1", ...unitBall(problem) },
  ].map((hypothesis) => ({ ...hypothesis, modes: ["printed"] }));
}
