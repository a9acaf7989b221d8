import type { Arithmetic } from "../arithmetic.js";
import { toDouble } from "../exact/double.js";
import type { Rational } from "../exact/rational.js";
import * as elementary from "./elementary.js";
import * as algebra from "./strip.js";
import { greatestSize, hasNoBound, NO_BOUND, type Strip, strip } from "./strip.js";

/** A function that rises in jumps. It is analytic on a strip that is not real only if it is constant there. */
function staircase(a: Strip, level: (x: number) => number): Strip {
  const lo = level(a.lo);
  const hi = level(a.hi);
  return hasNoBound(a) || (a.im > 0 && lo !== hi) ? NO_BOUND : strip(lo, hi);
}

/**
 * Each result holds the true value at every member of the operands, or is `NO_BOUND`; nothing throws. Off the real axis,
 * a function with branches continues the branch that the real part selects, and has no bound if that selects several.
 */
export class StripArithmetic implements Arithmetic<Strip> {
  readonly add = algebra.add;
  readonly sub = algebra.sub;
  readonly mul = algebra.mul;
  readonly div = algebra.div;
  readonly neg = algebra.neg;
  readonly powInt = algebra.powInt;
  readonly pow = elementary.pow;
  readonly exp = elementary.exp;
  readonly ln = elementary.ln;
  readonly sqrt = elementary.sqrt;
  readonly sin = elementary.sin;
  readonly cos = elementary.cos;
  readonly tanh = elementary.tanh;
  readonly atan = elementary.atan;
  readonly erf = elementary.erf;

  fromNumber(value: number): Strip {
    return strip(value);
  }

  fromRational(value: Rational): Strip {
    return strip(toDouble(value, "down"), toDouble(value, "up"));
  }

  pi(): Strip {
    return elementary.PI;
  }

  abs(a: Strip): Strip {
    if (a.lo >= 0) return a;
    if (a.hi <= 0) return this.neg(a);
    return a.im === 0 ? strip(0, greatestSize(a)) : NO_BOUND;
  }

  max(a: Strip, b: Strip): Strip {
    if (hasNoBound(a) || hasNoBound(b)) return NO_BOUND;
    if (a.lo >= b.hi) return a;
    if (b.lo >= a.hi) return b;
    return a.im === 0 && b.im === 0 ? strip(Math.max(a.lo, b.lo), Math.max(a.hi, b.hi)) : NO_BOUND;
  }

  min(a: Strip, b: Strip): Strip {
    return this.neg(this.max(this.neg(a), this.neg(b)));
  }

  floor(a: Strip): Strip {
    return staircase(a, Math.floor);
  }

  ceil(a: Strip): Strip {
    return staircase(a, Math.ceil);
  }

  step(a: Strip): Strip {
    return staircase(a, (x) => (x > 0 ? 1 : 0));
  }
}

export const strips = new StripArithmetic();
