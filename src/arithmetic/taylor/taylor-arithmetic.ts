import type { Arithmetic } from "../arithmetic.js";
import { exactValue, toDouble } from "../exact/double.js";
import { Rational } from "../exact/rational.js";
import { DomainError, Undecided } from "../faults.js";
import { piFixed } from "../intervals/fixed-point.js";
import { TaylorAlgebra } from "./algebra.js";
import { tooLarge } from "./coefficients.js";
import { argumentOf, compose } from "./composition.js";
import { isFlat, Remainder, type Scalar, type TaylorModel } from "./model.js";
import type { Monomials } from "./monomials.js";
import {
  common,
  distanceFromZero,
  multiplyRanges,
  type NaturalRange,
  negatedRange,
  rangeBetween,
  rangeSum,
} from "./natural-range.js";
import { above, up } from "./outward.js";
import * as series from "./series.js";

/** One side of a box, as x = centre + radius * t with |t| <= 1. */
export interface Side {
  readonly centre: Rational;
  readonly radius: Rational;
}

/** The box may hold a singularity. `remedy` is the axis to split, or PRECISION. */
export class Singular extends Undecided {
  constructor(
    message: string,
    readonly remedy: number,
  ) {
    super(message);
  }
}

const NON_NEGATIVE: NaturalRange = [0, Infinity];
const knowing = (a: TaylorModel, range: NaturalRange): TaylorModel => ({
  polynomial: a.polynomial,
  shared: a.shared,
  rest: a.rest,
  range: common(range, a.range),
});

/**
 * Taylor models as an arithmetic: each result encloses the function and its gradient on the whole box. An operation
 * throws DomainError where it certainly has no value, and Undecided where it may have none or may not be Lipschitz.
 */
export class TaylorArithmetic extends TaylorAlgebra implements Arithmetic<TaylorModel> {
  private readonly minusOne = { ...this.scalar(Rational.of(-1)), error: 0 };

  /** Without slopes only values are enclosed, so that jumps and square roots of zero are allowed. */
  constructor(
    monomials: Monomials,
    bits: number,
    order: number,
    private readonly withSlopes = true,
    guardBits = 0,
  ) {
    super(monomials, bits, order, guardBits);
  }

  /** Moves to a box and gives its coordinates. */
  variables(sides: readonly Side[]): TaylorModel[] {
    this.moveTo(sides.map(({ radius }) => (this.withSlopes ? toDouble(radius.inverse(), "up") : 0)));
    return sides.map(({ centre, radius }, axis) => ({
      ...this.combination([this.scalar(centre), this.scalar(radius)], [this.one, this.monomial(axis + 1)]),
      range: rangeBetween(centre.sub(radius), centre.add(radius)),
    }));
  }

  /** The network's fused neuron. A weight's conversion to binary is counted as an error. */
  affine(weights: readonly Rational[], bias: Rational): (inputs: readonly TaylorModel[]) => TaylorModel {
    const scalars = [bias, ...weights].map((weight) => this.scalar(weight));
    return (inputs) => this.combination(scalars, [this.one, ...inputs]);
  }

  fromNumber(value: number): TaylorModel {
    return this.fromRational(exactValue(value));
  }

  fromRational(value: Rational): TaylorModel {
    return knowing(this.constant(this.scalar(value)), rangeBetween(value, value));
  }

  pi(): TaylorModel {
    return this.constant(this.fromFixed(piFixed(this.format.scale), 1));
  }

  add(a: TaylorModel, b: TaylorModel): TaylorModel {
    return knowing(this.combination([this.unit, this.unit], [a, b]), rangeSum(this.rangeOf(a), this.rangeOf(b)));
  }

  sub(a: TaylorModel, b: TaylorModel): TaylorModel {
    const range = rangeSum(this.rangeOf(a), negatedRange(this.rangeOf(b)));
    return knowing(this.combination([this.unit, this.minusOne], [a, b]), range);
  }

  neg(a: TaylorModel): TaylorModel {
    return knowing(this.combination([this.minusOne], [a]), negatedRange(this.rangeOf(a)));
  }

  mul(a: TaylorModel, b: TaylorModel): TaylorModel {
    const product = knowing(this.product(a, b), multiplyRanges(this.rangeOf(a), this.rangeOf(b)));
    return a === b ? knowing(product, NON_NEGATIVE) : product;
  }

  div(a: TaylorModel, b: TaylorModel): TaylorModel {
    return this.mul(a, this.reciprocal(b));
  }

  powInt(base: TaylorModel, exponent: number): TaylorModel {
    if (exponent < 0) return this.powInt(this.reciprocal(base), -exponent);
    if (exponent < 2) return exponent === 0 ? this.fromNumber(1) : base;
    const half = this.powInt(base, Math.floor(exponent / 2));
    return exponent % 2 === 0 ? this.mul(half, half) : this.mul(this.mul(half, half), base);
  }

  pow(base: TaylorModel, exponent: TaylorModel): TaylorModel {
    const [least, most] = this.rangeOf(exponent);
    if (least === most && Number.isSafeInteger(least)) return this.powInt(base, least);
    const [low, high] = this.rangeOf(base);
    if (high < 0 && Math.ceil(least) > most) throw new DomainError("its argument is negative");
    if (argumentOf(this, base).range[0] > 0) return this.exp(this.mul(exponent, this.ln(base)));
    const isFixed = this.extentOf(exponent).slope < 1e-290;
    if (low < 0 || (this.withSlopes ? least < 1 || !isFixed : least <= 0)) {
      throw new Singular(
        low < 0 ? "its argument may be negative" : "its argument may be zero",
        this.causeOfWidth(base),
      );
    }
    // On [0, high], u^p is at most high^p, and its slope at most p high^(p-1) that of u. The last term
    // covers u^p ln(u) times what little slope the exponent may have.
    const top = Math.max(high, 1024 * this.least);
    const size = this.rangeOf(this.exp(this.mul(exponent, this.ln(this.fromNumber(top)))))[1];
    const slope = this.withSlopes ? up(up(most * size) / top) * this.extentOf(base).slope + 1e-287 * (1 + size) : 0;
    return this.unknown([0, size], slope, this.causeOfWidth(base));
  }

  exp(a: TaylorModel): TaylorModel {
    return knowing(compose(this, series.exp, argumentOf(this, a)), NON_NEGATIVE);
  }

  ln(a: TaylorModel): TaylorModel {
    if (this.rangeOf(a)[1] <= 0) throw new DomainError("its argument is not positive");
    const argument = argumentOf(this, a);
    if (!(argument.range[0] > 0)) throw new Singular("its argument may be zero", this.causeOfWidth(a));
    return compose(this, series.ln, argument);
  }

  sqrt(a: TaylorModel): TaylorModel {
    return this.pow(a, this.fromNumber(0.5));
  }

  sin(a: TaylorModel): TaylorModel {
    return knowing(compose(this, series.sin, argumentOf(this, a)), [-1, 1]);
  }

  cos(a: TaylorModel): TaylorModel {
    return knowing(compose(this, series.cos, argumentOf(this, a)), [-1, 1]);
  }

  tanh(a: TaylorModel): TaylorModel {
    const image = compose(this, series.tanh, argumentOf(this, a));
    return knowing(isFlat(a) ? image : this.share(image), [-1, 1]);
  }

  atan(a: TaylorModel): TaylorModel {
    return compose(this, series.atan, argumentOf(this, a));
  }

  abs(a: TaylorModel): TaylorModel {
    const [low, high] = this.rangeOf(a);
    if (low >= 0) return a;
    if (high <= 0) return this.neg(a);
    return this.unknown([0, Math.max(-low, high)], this.extentOf(a).slope, this.causeOfWidth(a));
  }

  max(a: TaylorModel, b: TaylorModel): TaylorModel {
    const lead = this.sub(a, b);
    const [low, high] = this.rangeOf(lead);
    if (low >= 0 || high <= 0) return low >= 0 ? a : b;
    const half = this.powerOfTwo(-1);
    const ends = [this.rangeOf(a), this.rangeOf(b)];
    const range: NaturalRange = [Math.max(ends[0][0], ends[1][0]), Math.max(ends[0][1], ends[1][1])];
    return knowing(this.combination([half, half, half], [a, b, this.abs(lead)]), range);
  }

  min(a: TaylorModel, b: TaylorModel): TaylorModel {
    return this.neg(this.max(this.neg(a), this.neg(b)));
  }

  floor(a: TaylorModel): TaylorModel {
    return this.staircase(a, Math.floor);
  }

  ceil(a: TaylorModel): TaylorModel {
    return this.staircase(a, Math.ceil);
  }

  step(a: TaylorModel): TaylorModel {
    return this.staircase(a, (x) => (x > 0 ? 1 : 0));
  }

  private constant(value: Scalar): TaylorModel {
    return this.combination([value], [this.one]);
  }

  private reciprocal(a: TaylorModel): TaylorModel {
    if (this.rangeOf(a).every((end) => end === 0)) throw new DomainError("it divides by zero");
    const argument = argumentOf(this, a);
    if (!(distanceFromZero(argument.range) > 0)) throw new Singular("it may divide by zero", this.causeOfWidth(a));
    return compose(this, series.reciprocal, argument);
  }

  /** A function of which only the range and the slope are known. */
  private unknown(range: NaturalRange, slope: number, cause: number): TaylorModel {
    const middle = range[0] / 2 + range[1] / 2;
    if (!Number.isFinite(middle)) throw tooLarge();
    const { polynomial, shared, rest } = this.fromNumber(middle);
    const size = above(Math.max(range[1] - middle, middle - range[0]));
    return { polynomial, shared, rest: new Remainder().addScaled(1, rest).add(size, slope, cause), range };
  }

  private staircase(a: TaylorModel, rising: (x: number) => number): TaylorModel {
    const [low, high] = this.rangeOf(a).map(rising);
    if (low === high && Number.isFinite(low)) return this.fromNumber(low);
    if (this.withSlopes) throw new Singular("it may jump", this.causeOfWidth(a));
    return this.unknown([low, high], 0, this.causeOfWidth(a));
  }
}
