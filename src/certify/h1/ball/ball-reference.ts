// The references on a ball. docs/derivations/certificates.md gives the method.
import { type Ball, boxWith } from "../../../problems/domain.js";
import type { EllipticProblem } from "../../../problems/problem.js";
import { BoxReference } from "../box/box-reference.js";
import { ModelReference } from "../box/model-reference.js";
import type { ModelledFunction } from "../models/modelled-function.js";
import { regionOf } from "../parts/region.js";
import type { Effort, Reference } from "../reference.js";
import { BallFrame } from "./ball-frame.js";
import { EquationReference } from "./equation-reference.js";
import { PolynomialReference } from "./polynomial-reference.js";

class FunctionReference extends PolynomialReference {
  constructor(
    private readonly known: ModelledFunction,
    frame: BallFrame,
  ) {
    super(frame);
  }

  refine(effort: Effort): void {
    const { polynomial, errors } = this.fitOf(this.known, effort);
    if (errors.h1 > this.bound.h1 || errors.l2 > this.bound.l2) return;
    this.v = polynomial;
    this.bound = errors;
  }
}

/** A box's reference is piecewise, so it follows rough data far better. */
function intervalReference(subject: EllipticProblem | ModelledFunction, { box }: BallFrame): Reference {
  const domain = boxWith(box);
  if (!("boundary" in subject)) return new ModelReference(subject, regionOf(domain));
  return new BoxReference({ ...subject, domain }, domain);
}

/** The reference for the solution of an equation on this ball, or for a known function. */
export function ballReference(subject: EllipticProblem | ModelledFunction, ball: Ball): Reference {
  const frame = new BallFrame(ball);
  if (ball.dimension === 1 && frame.isBoxExact) return intervalReference(subject, frame);
  return "boundary" in subject ? new EquationReference(subject, frame) : new FunctionReference(subject, frame);
}
