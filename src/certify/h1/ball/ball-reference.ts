// The references on a ball.
import type { Ball } from "../../../problems/domain.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import { NotEnclosable, type Reference } from "../reference.js";

/** The reference for the solution of an equation on this ball, or for a known function. */
export function ballReference(_subject: EllipticProblem | ModelledFunction, _ball: Ball): Reference {
  throw new NotEnclosable("errors are not enclosed on a ball");
}
