// Chooses the reference for each kind of domain.
import type { Domain } from "../../problems/domain.js";
import type { EllipticProblem } from "../../problems/problem.js";
import type { ModelledFunction } from "./models/modelled-function.js";
import { NotEnclosable, type Reference } from "./reference.js";

const notCovered = ({ kind }: Domain) => new NotEnclosable(`errors are not enclosed on a domain of the kind "${kind}"`);

/** The reference for the unknown solution of an equation. */
export function solutionReference(problem: EllipticProblem): Reference {
  throw notCovered(problem.domain);
}

/** The reference for a known function, such as a regression's target: a model of it. */
export function functionReference(_known: ModelledFunction, domain: Domain): Reference {
  throw notCovered(domain);
}
