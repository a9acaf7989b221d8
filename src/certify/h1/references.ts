// Chooses the reference for each kind of domain.
import { boundingBox, type Domain, type FlatSidedDomain } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";
import { ballReference } from "./ball/ball-reference.js";
import { BoxReference } from "./box/box-reference.js";
import { ModelReference } from "./box/model-reference.js";
import type { ModelledFunction } from "./models/modelled-function.js";
import { regionOf } from "./parts/region.js";
import { NotEnclosable, type Reference } from "./reference.js";

/** Beyond these, a cell's volume or its slopes would leave the range of float64. */
const LEAST_SIDE = 1e-30;
const LARGEST_END = 1e30;

function withinRange(domain: FlatSidedDomain): FlatSidedDomain {
  const sides = boundingBox(domain);
  if (sides.every(([low, high]) => high - low >= LEAST_SIDE && Math.max(-low, high) <= LARGEST_END)) return domain;
  throw new NotEnclosable(`the box has a side shorter than ${LEAST_SIDE}, or an end beyond ${LARGEST_END}`);
}

/** The reference for the unknown solution of an equation. */
export function solutionReference(problem: EllipticProblem): Reference {
  const { domain } = problem;
  return domain.kind === "ball" ? ballReference(problem, domain) : new BoxReference(problem, withinRange(domain));
}

/** The reference for a known function, such as a regression's target: a model of it. */
export function functionReference(known: ModelledFunction, domain: Domain): Reference {
  if (domain.kind === "ball") return ballReference(known, domain);
  return new ModelReference(known, regionOf(withinRange(domain)));
}
