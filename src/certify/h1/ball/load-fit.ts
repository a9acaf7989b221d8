// A polynomial near h, for Dirichlet data. A test function then extends by zero to the box round the ball, where what
// a projection leaves out is orthogonal to polynomials, and so counts for far less than its L2 norm.
import { distanceBetween, normsOf } from "../models/distance.js";
import type { Model } from "../models/model.js";
import { lowered, raised } from "../polynomials/rounding.js";
import { EnclosedTensor } from "../polynomials/tensor.js";
import type { BallFrame } from "./ball-frame.js";
import { BallPolynomial } from "./ball-polynomial.js";
import { trialDegrees } from "./galerkin.js";
import { coefficientsOnBox, sufficientDegree } from "./projection.js";

/** Below this share of a norm, a difference of squares is too coarse to give what a projection leaves out. */
const PARSEVAL_LIMIT = 1e-3;

/**
 * A C with |f - (f's projection onto this total degree)| <= C |grad f| on the box. By Legendre's equation, |grad f|^2 a^2
 * is at least the sum over f's terms of their squared norms times the sum of k_i (k_i + 1), with a the largest half-side.
 */
function approximationConstant({ box, dimension }: BallFrame, degree: number): number {
  const halfSide = Math.max(...box.map(([low, high]) => high - low)) / 2;
  const next = degree + 1;
  return raised(halfSide / Math.sqrt(next * (next / dimension + 1)));
}

/** `error` and `oscillation` mean what they do for the model of a load. */
export function loadFit(model: Model, frame: BallFrame, tolerance: number) {
  const pieces = model.polynomial;
  // The Laplacian of the reference has two degrees less than the reference.
  const most = Math.max(...trialDegrees(frame.dimension)) - 2;
  const coefficients = coefficientsOnBox(pieces, most);
  const degree = sufficientDegree(coefficients, frame, most, "l2", tolerance);
  const polynomial = BallPolynomial.truncating(frame, degree, coefficients);
  const radii = BallPolynomial.truncating(frame, degree, new EnclosedTensor(coefficients.shape, coefficients.radii));
  // Legendre polynomials are orthogonal, so this bounds the distance from the true projection.
  const [, rounding] = normsOf(radii.onBox()).l2;

  const [, whole] = normsOf(pieces).l2;
  const kept = lowered(normsOf(polynomial.onBox()).l2[0] - rounding);
  const byParseval = raised(Math.sqrt((whole - kept) * (whole + kept)));
  // No polynomial of its degree is nearer than the true projection.
  const rest = byParseval > PARSEVAL_LIMIT * whole ? byParseval : distanceBetween(pieces, polynomial.onBox()).l2[1];
  const error = raised(model.error + rounding);
  const constant = approximationConstant(frame, degree);
  return constant < 1
    ? { polynomial, error, oscillation: raised(model.oscillation + constant * rest) }
    : { polynomial, error: raised(error + rest), oscillation: model.oscillation };
}
