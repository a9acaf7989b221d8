// Lets a search over boxes maximise on a ball, by a Lagrange multiplier.
import { toDouble } from "../../arithmetic/exact/double.js";
import type { Rational } from "../../arithmetic/exact/rational.js";
import type { TaylorModel } from "../../arithmetic/taylor/model.js";
import type { TaylorArithmetic } from "../../arithmetic/taylor/taylor-arithmetic.js";
import type { ModelFunction } from "./formula-model.js";

/**
 * f + lambda (radius^2 - |x - centre|^2), which on the ball is at least f for any lambda >= 0. On each box lambda is
 * chosen to cancel f's outward slope, so that the points beyond the sphere add little to the maximum.
 */
export function withinBall(
  f: ModelFunction,
  arithmetic: TaylorArithmetic,
  centre: readonly Rational[],
  radius: Rational,
): ModelFunction {
  const centreModels = centre.map((x) => arithmetic.fromRational(x));
  const squaredRadius = arithmetic.fromRational(radius.pow(2));

  function linearTerm({ polynomial }: TaylorModel, axis: number): number {
    const index = polynomial.ids.indexOf(axis + 1);
    return index < 0 ? 0 : arithmetic.algebra.format.toNumber(polynomial.values, index);
  }

  /** Roughly the gradient of a model at the centre of the box whose coordinates are x. */
  function gradientOf(model: TaylorModel, x: readonly TaylorModel[]): number[] {
    return x.map((coordinate, axis) => linearTerm(model, axis) / linearTerm(coordinate, axis));
  }

  return (x) => {
    const value = f(x);
    let constraint = squaredRadius;
    for (const [axis, coordinate] of x.entries()) {
      const offset = arithmetic.sub(coordinate, centreModels[axis]);
      constraint = arithmetic.sub(constraint, arithmetic.powInt(offset, 2));
    }
    const isInsideBall = arithmetic.algebra.rangeOf(constraint)[0] >= 0;
    if (isInsideBall) return value;
    const lambda = outwardSlope(gradientOf(value, x), gradientOf(constraint, x)) / (2 * toDouble(radius));
    const isUsable = lambda > 0 && lambda < Infinity;
    return isUsable ? arithmetic.add(value, arithmetic.mul(arithmetic.fromNumber(lambda), constraint)) : value;
  };
}

/** The slope against the direction `inward`. At the ball's centre there is no such direction, so the steepest serves. */
function outwardSlope(gradient: readonly number[], inward: readonly number[]): number {
  const length = Math.hypot(...inward);
  const alongInward = gradient.reduce((sum, slope, axis) => sum + slope * inward[axis], 0);
  return length > 0 ? -alongInward / length : Math.hypot(...gradient);
}
