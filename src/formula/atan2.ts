// The angle of the point (x, y), in (-pi, pi], in any arithmetic.
import type { Arithmetic } from "../arithmetic/arithmetic.js";
import { DomainError, Undecided } from "../arithmetic/faults.js";
import { float64 } from "../arithmetic/float64.js";
import { type Jet, JetArithmetic } from "../arithmetic/jet.js";
import { plainAtan2 } from "../kernels/pointwise/operations.js";

type Angle<T> = (y: T, x: T) => T;

/** Seen from the ray through the point itself, the angle is the arctangent of a quotient, with the same derivatives. */
function onJets<T>(jets: JetArithmetic<T>): Angle<Jet<T>> {
  const valueAt = atan2In(jets.base);
  return (y, x) => {
    const value = valueAt(y.value, x.value);
    if (jets.isConstant(y) && jets.isConstant(x)) return jets.constant(value);
    const rayX = jets.constant(x.value);
    const rayY = jets.constant(y.value);
    const across = jets.sub(jets.mul(y, rayX), jets.mul(x, rayY));
    const along = jets.add(jets.mul(x, rayX), jets.mul(y, rayY));
    return { ...jets.atan(jets.div(across, along)), value };
  };
}

/** By half angles: from the positive x-axis where that has a value, and else from the nearer half of the y-axis. */
function byHalfAngles<T>(arithmetic: Arithmetic<T>): Angle<T> {
  const twice = (a: T) => arithmetic.add(a, a);
  return (y, x) => {
    const radius = arithmetic.sqrt(arithmetic.add(arithmetic.powInt(x, 2), arithmetic.powInt(y, 2)));
    const angleOf = (across: T, along: T) =>
      twice(arithmetic.atan(arithmetic.div(across, arithmetic.add(radius, along))));
    try {
      return angleOf(y, x);
    } catch (fault) {
      if (!(fault instanceof Undecided || fault instanceof DomainError)) throw fault;
    }
    const sign = arithmetic.sub(arithmetic.fromNumber(1), twice(arithmetic.step(arithmetic.neg(y))));
    const rightAngle = arithmetic.div(arithmetic.pi(), arithmetic.fromNumber(2));
    return arithmetic.mul(sign, arithmetic.sub(rightAngle, angleOf(x, arithmetic.abs(y))));
  };
}

export function atan2In<T>(arithmetic: Arithmetic<T>): Angle<T> {
  if (arithmetic === float64) return plainAtan2 as unknown as Angle<T>;
  return arithmetic instanceof JetArithmetic ? (onJets(arithmetic) as unknown as Angle<T>) : byHalfAngles(arithmetic);
}
