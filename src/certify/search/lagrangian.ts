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
  const offsets = centre.map((x) => arithmetic.fromRational(x));
  const squaredRadius = arithmetic.fromRational(radius.pow(2));
  const linearTerm = ({ polynomial: { ids, values } }: TaylorModel, axis: number) =>
    ids.includes(axis + 1) ? arithmetic.format.toNumber(values, ids.indexOf(axis + 1)) : 0;
  return (x) => {
    const value = f(x);
    const room = x.reduce(
      (left, own, axis) => arithmetic.sub(left, arithmetic.powInt(arithmetic.sub(own, offsets[axis]), 2)),
      squaredRadius,
    );
    if (arithmetic.rangeOf(room)[0] >= 0) return value;
    const [rise, inward] = [value, room].map((model) =>
      x.map((own, axis) => linearTerm(model, axis) / linearTerm(own, axis)),
    );
    const steepness = Math.hypot(...inward);
    const outward =
      steepness > 0
        ? -rise.reduce((sum, slope, axis) => sum + slope * inward[axis], 0) / steepness
        : Math.hypot(...rise);
    const lambda = outward / (2 * toDouble(radius));
    return lambda > 0 && lambda < Infinity
      ? arithmetic.add(value, arithmetic.mul(arithmetic.fromNumber(lambda), room))
      : value;
  };
}
