import type { Arithmetic } from "../arithmetic.js";
import { Rational } from "../exact/rational.js";
import { compareScaled, powScaled } from "../exact/scaled.js";
import { isNearOne } from "../intervals/elementary.js";
import { powBall, sqrtBall } from "./balls/ball.js";
import { expBall, lnBall } from "./balls/elementary.js";
import { binomial, factorial } from "./factorial.js";
import { enclosed, exactInteger, type Real } from "./real.js";
import { REAL_ONE, REAL_ZERO } from "./real-field.js";
import { RealOrder } from "./real-order.js";

const HALF = Rational.of(1, 2);
const TWO = exactInteger(2);
const TEN = exactInteger(10);
/** Up to this exponent, repeated squaring beats a logarithm and an exponential. */
const MOST_SQUARED = 64;
/** A quotient of logarithms is tried as a fraction with a denominator up to this. */
const MOST_LOG_DENOMINATOR = 12;

/** The arithmetic of the calculators: exact where that is cheap, otherwise enclosed. `settle` supplies one. */
export class RealArithmetic extends RealOrder implements Arithmetic<Real> {
  pi(): Real {
    return enclosed(this.intervals.pi());
  }

  override mul(a: Real, b: Real): Real {
    return a.square && b.square ? this.sqrt(super.mul(a.square, b.square)) : super.mul(a, b);
  }

  override div(a: Real, b: Real): Real {
    if (a.square && b.square) return this.sqrt(super.div(a.square, b.square));
    const quotient = super.div(a, b);
    return this.exactLogarithm(a.antilogarithm, b.antilogarithm, quotient) ?? quotient;
  }

  powInt(base: Real, exponent: number): Real {
    return this.pow(base, exactInteger(exponent));
  }

  pow(base: Real, exponent: Real): Real {
    if (exponent.is(0) || base.is(1)) return REAL_ONE;
    if (exponent.is(1) || (base.is(0) && this.sign(exponent) === 1)) return base;
    if (base.square && exponent.exact) return this.pow(base.square, this.div(exponent, TWO));
    const fraction = exponent.exact?.tens === 0 ? exponent.exact.ratio : undefined;
    if (fraction?.equals(HALF)) return this.sqrt(base);
    const exact = fraction && this.exactPower(base, fraction);
    if (exact) return exact;
    const whole = fraction?.isInteger() ? Number(fraction.num) : Infinity;
    const bySquaring = Math.abs(whole) <= MOST_SQUARED && !base.offset;
    const quick = bySquaring && whole > 0 && this.byBall((ball) => powBall(ball, whole), base);
    if (quick) return quick;
    if (bySquaring || this.sign(base) !== 1) {
      return enclosed(this.intervals.pow(this.enclose(base), this.enclose(exponent)));
    }
    return this.exp(this.mul(exponent, this.ln(base)));
  }

  sqrt(a: Real): Real {
    const exact = a.is(0) ? a : this.exactPower(a, HALF);
    if (exact) return exact;
    const root = this.byBall(sqrtBall, a) ?? enclosed(this.intervals.sqrt(this.enclose(a)));
    if (a.exact) root.square = a;
    if (a.offset) root.offset = this.div(a.offset, this.add(root, REAL_ONE));
    return root;
  }

  exp(a: Real): Real {
    if (a.is(0)) return REAL_ONE;
    if (a.antilogarithm) return a.antilogarithm;
    const power = this.isTiny(a)
      ? this.add(REAL_ONE, this.expm1(a))
      : (this.byBall(expBall, a) ?? enclosed(this.intervals.exp(this.enclose(a))));
    power.logarithm = a;
    return power;
  }

  ln(a: Real): Real {
    if (a.is(1)) return REAL_ZERO;
    this.forgetOtherPrecision(a);
    if (a.logarithm) return a.logarithm;
    const logarithm =
      this.byBall(lnBall, a) ??
      enclosed(
        isNearOne(this.enclose(a).lo)
          ? this.intervals.log1p(this.enclose(this.sub(a, REAL_ONE)))
          : this.intervals.ln(this.enclose(a)),
      );
    logarithm.antilogarithm = a;
    a.logarithm = logarithm;
    return logarithm;
  }

  log2(a: Real): Real {
    return this.div(this.ln(a), this.ln(TWO));
  }

  log10(a: Real): Real {
    return this.div(this.ln(a), this.ln(TEN));
  }

  log1p(a: Real): Real {
    return this.ln(this.add(REAL_ONE, a));
  }

  expm1(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.expm1(this.enclose(a)));
  }

  sin(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.sin(this.enclose(a)));
  }

  cos(a: Real): Real {
    return a.is(0) ? REAL_ONE : enclosed(this.intervals.cos(this.enclose(a)));
  }

  tanh(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.tanh(this.enclose(a)));
  }

  atan(a: Real): Real {
    return a.is(0) ? a : enclosed(this.intervals.atan(this.enclose(a)));
  }

  factorial(n: Real): Real {
    return factorial(this, n);
  }

  binomial(n: Real, k: Real): Real {
    return binomial(this, n, k);
  }

  private exactPower(base: Real, exponent: Rational): Real | undefined {
    const power = base.exact && !base.is(0) && powScaled(base.exact, exponent, this.exactDigits);
    const result = power ? this.fromScaled(power) : undefined;
    return result?.exact ? result : undefined;
  }

  /** log_base(value) if it is a simple fraction. The estimate only proposes one; an exact power confirms it. */
  private exactLogarithm(value: Real | undefined, base: Real | undefined, estimate: Real): Real | undefined {
    if (!value?.exact || !base?.exact) return undefined;
    const near = this.approximate(estimate);
    for (let den = 1; den <= MOST_LOG_DENOMINATOR; den++) {
      const num = Math.round(near * den);
      if (!Number.isSafeInteger(num) || Math.abs(near * den - num) > 1e-9) continue;
      const candidate = Rational.of(num, den);
      const power = powScaled(base.exact, candidate, 2 * this.exactDigits);
      return power && compareScaled(power, value.exact) === 0 ? this.fromRational(candidate) : undefined;
    }
    return undefined;
  }
}
