// Every condition that some theorem puts on a problem. theorems.ts says which theorem needs which.

import { Rational } from "../../arithmetic/exact/rational.js";
import type { Extent } from "../../certify/problem/extent.js";
import { HIGHEST_ORDER } from "../../certify/problem/norms.js";
import { roughFunctionsOf } from "../../formula/derivative.js";
import { variablesOf } from "../../formula/expression.js";
import { conditionsOf, type PlainCondition } from "../../problems/boundary.js";
import { isAuto } from "../../problems/data.js";
import { boundingBox, type Domain } from "../../problems/domain.js";
import { solutionErrors } from "../../problems/errors.js";
import { BOUNDARY_NAMES, type EllipticProblem, type Problem, typedConditions } from "../../problems/problem.js";
import {
  assumed,
  type Condition,
  type EnclosedProblem,
  type Finding,
  fails,
  type Hypothesis,
  holds,
  holdsUnless,
  sampled,
} from "./hypothesis.js";

const NO_EXACT = "the file gives no exact solution";

// The setting, without which no plan has a meaning.

type NeumannProblem = EllipticProblem & { boundary: PlainCondition & { kind: "neumann" } };

export function isNeumann(problem: Problem): problem is NeumannProblem {
  return problem.kind === "elliptic" && problem.boundary.kind === "neumann";
}

/** What a problem is instead, if it is not a Neumann problem. */
export const otherKindOf = (problem: Problem) =>
  problem.kind === "elliptic" ? BOUNDARY_NAMES[problem.boundary.kind] : "a regression";

/** Why the deep Ritz method of the paper is not for this problem, if so. */
export function whyNotNeumann(problem: Problem): string | undefined {
  if (isNeumann(problem)) return undefined;
  return problem.kind === "elliptic" ? `this problem has ${otherKindOf(problem)}` : "this is a regression";
}

/** Describes the first side of the domain's bounding box for which `isAtFault` is true. */
function sideAtFault(domain: Domain, isAtFault: (low: number, high: number) => boolean): string | undefined {
  const box = boundingBox(domain);
  const axis = box.findIndex(([low, high]) => isAtFault(low, high));
  return axis < 0 ? undefined : `x${axis + 1} ranges over [${box[axis].join(", ")}]`;
}

export const whyOutsideUnitCube = (domain: Domain) => sideAtFault(domain, (low, high) => low < 0 || high > 1);

/** What the domain is instead, if it is not the whole unit cube. */
export function differenceFromUnitCube(domain: Domain): string | undefined {
  if (domain.kind === "ball") return "a ball";
  if (domain.kind === "box-union") return "a box with parts left out";
  const axis = domain.bounds.findIndex(([low, high]) => low !== 0 || high !== 1);
  return axis < 0 ? undefined : `x${axis + 1} in [${domain.bounds[axis].join(", ")}]`;
}

export const neumannEquation = (problem: Problem): Hypothesis => ({
  name: "equation",
  statement: "an equation with Neumann data",
  ...holdsUnless(whyNotNeumann(problem)),
});

export const domainInUnitCube = ({ domain }: Problem): Hypothesis => ({
  name: "domain",
  statement: "the domain lies in the unit cube",
  ...holdsUnless(whyOutsideUnitCube(domain)),
});

// That the constants exist.

function boundedness({ fault, bound }: Extent): Finding {
  if (fault) return fails(fault);
  return bound === undefined ? sampled("no enclosure closed within its budget") : holds;
}

export const positiveReaction = ({ enclosures }: EnclosedProblem): Hypothesis => ({
  name: "coercivity",
  statement: "w has a positive lower bound",
  ...boundedness(enclosures.leastReaction),
});

export const boundedData = ({ enclosures }: EnclosedProblem): Hypothesis => ({
  name: "data",
  statement: "w, h and g are bounded",
  ...boundedness(enclosures.dataSize),
});

/** The solution is known only through `exact`, so a fault of that formula leaves its smoothness assumed. */
export function smoothnessOf({ problem, enclosures, smoothness, norm }: EnclosedProblem): Finding {
  const { exact, source } = problem;
  const size = enclosures.solutionNorms(smoothness)?.[norm];
  if (!exact && problem.domain.kind === "box-union") {
    return assumed(`${NO_EXACT}, and at a re-entrant corner the gradient is usually unbounded`);
  }
  if (!exact || !size) return assumed(NO_EXACT);
  if (size.fault) return assumed(size.fault);
  const rough = roughFunctionsOf(exact);
  if (rough.length > 0) return assumed(`exact uses ${rough.join(" and ")}, so only its smooth pieces were bounded`);
  const dataAreDerived = isAuto(String(source.h)) && isAuto(String(typedConditions(source)[0].neumann));
  if (!dataAreDerived) return sampled("that exact solves the problem is sampled, unless h and neumann are auto");
  return boundedness(size);
}

export const smoothSolution = (subject: EnclosedProblem): Hypothesis => ({
  name: "smoothness",
  statement: `the solution extends to the cube, with ${subject.smoothness} bounded derivatives`,
  ...smoothnessOf(subject),
});

// What the paper asks in its Section 2.3.

export const domainOffTheFaces: Condition = ({ problem }) => ({
  name: "interior",
  statement: "the domain keeps off the cube's faces",
  ...holdsUnless(sideAtFault(problem.domain, (low, high) => low <= 0 || high >= 1)),
});

export const smoothBoundary: Condition = ({ problem: { domain } }) => {
  const hasCorners = domain.kind !== "ball" && domain.dimension > 1;
  const finding = hasCorners ? fails("a box has corners") : holds;
  return { name: "boundary", statement: "the boundary is C^{2+alpha}", ...finding };
};

export const regularData: Condition = ({ problem: { w, boundary } }) => {
  const areConstant = [w, ...conditionsOf(boundary).map(({ value }) => value)].every(
    (formula) => variablesOf(formula).length === 0,
  );
  const finding = areConstant ? holds : assumed("not checked");
  return { name: "regularity", statement: "w is Hölder continuous, and g is in H^{1/2}", ...finding };
};

export const solutionInUnitBall: Condition = ({ problem }) => {
  const claim = { name: "size", statement: "the solution's H^1 norm is at most 1" };
  if (!problem.exact) return { ...claim, ...assumed(NO_EXACT) };
  // The norm of the solution is the error of the zero function.
  const { h1 } = solutionErrors(problem, (points) => ({
    value: new Float64Array(points.length / problem.domain.dimension),
    gradient: new Float64Array(points.length),
  }));
  return { ...claim, status: h1 > 1 + 1e-9 ? "fails" : "sampled", detail: `it is about ${Number(h1.toPrecision(4))}` };
};

// The limits of docs/derivations/runnable.md.

export const reactionWithinLimits: Condition = ({ enclosures }, constantOf) => ({
  name: "w",
  statement: "c0 <= w <= B0",
  ...enclosures.compareReaction({ least: constantOf("c0"), most: constantOf("B0") }),
});

export const sourceWithinLimit: Condition = ({ problem, enclosures }, constantOf) => {
  const limit = Rational.of(problem.domain.dimension).add(constantOf("B0")).mul(constantOf("F"));
  return { name: "h", statement: "|h| <= (d + B0) F", ...enclosures.compareSource(limit) };
};

export const boundaryDataWithinLimit: Condition = ({ enclosures }, constantOf) => ({
  name: "g",
  statement: "|g| <= F",
  ...enclosures.compareBoundaryData(constantOf("F")),
});

export const derivativesWithinLimit: Condition = ({ problem, enclosures, smoothness }, constantOf) => {
  const claim = {
    name: "derivatives",
    statement: `the derivatives of ${problem.exact ? "exact" : "the solution"} up to order ${smoothness} are at most F`,
  };
  const comparison = enclosures.compareDerivatives(smoothness, constantOf("F"));
  if (!comparison) return { ...claim, ...assumed(NO_EXACT) };
  if (comparison.status === "fails" || smoothness <= HIGHEST_ORDER) return { ...claim, ...comparison };
  return { ...claim, ...assumed(`orders above ${HIGHEST_ORDER} were not compared`) };
};
