import type { Arithmetic } from "../arithmetic.js";
import { exactValue, toDouble } from "../exact/double.js";
import { Rational } from "../exact/rational.js";
import { DomainError, Undecided } from "../faults.js";
import { piFixed } from "../intervals/fixed-point.js";
import { TaylorAlgebra } from "./algebra.js";
import { tooLarge } from "./coefficients.js";
import { argumentOf, compose } from "./composition.js";
import { isConstantModel, Remainder, type Scalar, type TaylorModel } from "./model.js";
import type { Monomials } from "./monomials.js";
import {
  distanceFromZero,
  intersection,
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

/** The same model, known also to lie in this range. */
const withRange = (a: TaylorModel, range: NaturalRange): TaylorModel => ({
  polynomial: a.polynomial,
  shared: a.shared,
  rest: a.rest,
  range: intersection(range, a.range),
});

/**
 * Taylor models as an arithmetic: each result encloses the function and its gradient on the whole box. An operation
 * throws DomainError where it certainly has no value, and Undecided where it may have none or may not be Lipschitz.
 */
export class TaylorArithmetic implements Arithmetic<TaylorModel> {
  /** The sums and products underneath, which also measure a model. */
  readonly algebra: TaylorAlgebra;
  private readonly minusOne: Scalar;

  /** Without slopes only values are enclosed, so that jumps and square roots of zero are allowed. */
  constructor(
    monomials: Monomials,
    bits: number,
    order: number,
    private readonly withSlopes = true,
    guardBits = 0,
  ) {
    this.algebra = new TaylorAlgebra(monomials, bits, order, guardBits);
    this.minusOne = { ...this.algebra.scalar(Rational.of(-1)), error: 0 };
  }

  /** Moves to a box and gives its coordinates. */
  variables(sides: readonly Side[]): TaylorModel[] {
    const { algebra } = this;
    algebra.moveTo(sides.map(({ radius }) => (this.withSlopes ? toDouble(radius.inverse(), "up") : 0)));
    return sides.map(({ centre, radius }, axis) => {
      const weights = [algebra.scalar(centre), algebra.scalar(radius)];
      const coordinate = algebra.combination(weights, [algebra.one, algebra.monomial(axis + 1)]);
      return withRange(coordinate, rangeBetween(centre.sub(radius), centre.add(radius)));
    });
  }

  /** A neuron's weighted sum, as one operation. A weight's conversion to binary is counted as an error. */
  affine(weights: readonly Rational[], bias: Rational): (inputs: readonly TaylorModel[]) => TaylorModel {
    const scalars = [bias, ...weights].map((weight) => this.algebra.scalar(weight));
    return (inputs) => this.algebra.combination(scalars, [this.algebra.one, ...inputs]);
  }

  fromNumber(value: number): TaylorModel {
    return this.fromRational(exactValue(value));
  }

  fromRational(value: Rational): TaylorModel {
    return withRange(this.constant(this.algebra.scalar(value)), rangeBetween(value, value));
  }

  pi(): TaylorModel {
    return this.constant(this.algebra.fromFixed(piFixed(this.algebra.format.scale), 1));
  }

  add(a: TaylorModel, b: TaylorModel): TaylorModel {
    const { algebra } = this;
    const sum = algebra.combination([algebra.unit, algebra.unit], [a, b]);
    return withRange(sum, rangeSum(algebra.rangeOf(a), algebra.rangeOf(b)));
  }

  sub(a: TaylorModel, b: TaylorModel): TaylorModel {
    const { algebra } = this;
    const difference = algebra.combination([algebra.unit, this.minusOne], [a, b]);
    return withRange(difference, rangeSum(algebra.rangeOf(a), negatedRange(algebra.rangeOf(b))));
  }

  neg(a: TaylorModel): TaylorModel {
    const { algebra } = this;
    return withRange(algebra.combination([this.minusOne], [a]), negatedRange(algebra.rangeOf(a)));
  }

  mul(a: TaylorModel, b: TaylorModel): TaylorModel {
    const { algebra } = this;
    const product = withRange(algebra.product(a, b), multiplyRanges(algebra.rangeOf(a), algebra.rangeOf(b)));
    return a === b ? withRange(product, NON_NEGATIVE) : product;
  }

  div(a: TaylorModel, b: TaylorModel): TaylorModel {
    return this.mul(a, this.reciprocal(b));
  }

  powInt(base: TaylorModel, exponent: number): TaylorModel {
    if (exponent < 0) return this.powInt(this.reciprocal(base), -exponent);
    if (exponent === 0) return this.fromNumber(1);
    if (exponent === 1) return base;
    const half = this.powInt(base, Math.floor(exponent / 2));
    const square = this.mul(half, half);
    return exponent % 2 === 0 ? square : this.mul(square, base);
  }

  pow(base: TaylorModel, exponent: TaylorModel): TaylorModel {
    const { algebra } = this;
    const [leastExponent, mostExponent] = algebra.rangeOf(exponent);
    if (leastExponent === mostExponent && Number.isSafeInteger(leastExponent)) return this.powInt(base, leastExponent);
    const [low, high] = algebra.rangeOf(base);
    const isFractional = Math.ceil(leastExponent) > mostExponent;
    if (high < 0 && isFractional) throw new DomainError("its argument is negative");
    if (argumentOf(algebra, base).range[0] > 0) return this.exp(this.mul(exponent, this.ln(base)));
    if (low < 0) throw new Singular("its argument may be negative", algebra.causeOfWidth(base));
    return this.powFromZero(base, exponent);
  }

  /** u^p for a base u that is never negative, but may be zero. */
  private powFromZero(base: TaylorModel, exponent: TaylorModel): TaylorModel {
    const { algebra } = this;
    const [leastExponent, mostExponent] = algebra.rangeOf(exponent);
    const cause = algebra.causeOfWidth(base);
    const isExponentConstant = algebra.extentOf(exponent).slope < 1e-290;
    const mayBeSteep = leastExponent < 1 || !isExponentConstant;
    const mayBeUnbounded = leastExponent <= 0;
    if (this.withSlopes ? mayBeSteep : mayBeUnbounded) throw new Singular("its argument may be zero", cause);

    // On [0, top], u^p is at most top^p, and its slope at most p top^(p-1) times that of u.
    const top = Math.max(algebra.rangeOf(base)[1], 1024 * algebra.least);
    const size = algebra.rangeOf(this.exp(this.mul(exponent, this.ln(this.fromNumber(top)))))[1];
    if (!this.withSlopes) return this.fromBounds([0, size], 0, cause);
    const slopeByBase = up(up(mostExponent * size) / top) * algebra.extentOf(base).slope;
    // This covers u^p ln(u) times what little slope the exponent may have.
    const slopeByExponent = 1e-287 * (1 + size);
    return this.fromBounds([0, size], slopeByBase + slopeByExponent, cause);
  }

  exp(a: TaylorModel): TaylorModel {
    return withRange(this.applySeries(series.exp, a), NON_NEGATIVE);
  }

  ln(a: TaylorModel): TaylorModel {
    if (this.algebra.rangeOf(a)[1] <= 0) throw new DomainError("its argument is not positive");
    const argument = argumentOf(this.algebra, a);
    if (!(argument.range[0] > 0)) throw new Singular("its argument may be zero", this.algebra.causeOfWidth(a));
    return compose(this.algebra, series.ln, argument);
  }

  sqrt(a: TaylorModel): TaylorModel {
    return this.pow(a, this.fromNumber(0.5));
  }

  sin(a: TaylorModel): TaylorModel {
    return withRange(this.applySeries(series.sin, a), [-1, 1]);
  }

  cos(a: TaylorModel): TaylorModel {
    return withRange(this.applySeries(series.cos, a), [-1, 1]);
  }

  tanh(a: TaylorModel): TaylorModel {
    const image = this.applySeries(series.tanh, a);
    return withRange(isConstantModel(a) ? image : this.algebra.share(image), [-1, 1]);
  }

  atan(a: TaylorModel): TaylorModel {
    return this.applySeries(series.atan, a);
  }

  erf(a: TaylorModel): TaylorModel {
    return withRange(this.applySeries(series.erf, a), [-1, 1]);
  }

  abs(a: TaylorModel): TaylorModel {
    const [low, high] = this.algebra.rangeOf(a);
    if (low >= 0) return a;
    if (high <= 0) return this.neg(a);
    return this.fromBounds([0, Math.max(-low, high)], this.algebra.extentOf(a).slope, this.algebra.causeOfWidth(a));
  }

  /** Where neither is surely the larger, it is (a + b + |a - b|) / 2. */
  max(a: TaylorModel, b: TaylorModel): TaylorModel {
    const { algebra } = this;
    const difference = this.sub(a, b);
    const [low, high] = algebra.rangeOf(difference);
    if (low >= 0) return a;
    if (high <= 0) return b;
    const half = algebra.powerOfTwo(-1);
    const [aLow, aHigh] = algebra.rangeOf(a);
    const [bLow, bHigh] = algebra.rangeOf(b);
    const larger = algebra.combination([half, half, half], [a, b, this.abs(difference)]);
    return withRange(larger, [Math.max(aLow, bLow), Math.max(aHigh, bHigh)]);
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

  private applySeries(f: series.FunctionSeries, a: TaylorModel): TaylorModel {
    return compose(this.algebra, f, argumentOf(this.algebra, a));
  }

  private constant(value: Scalar): TaylorModel {
    return this.algebra.combination([value], [this.algebra.one]);
  }

  private reciprocal(a: TaylorModel): TaylorModel {
    if (this.algebra.rangeOf(a).every((end) => end === 0)) throw new DomainError("it divides by zero");
    const argument = argumentOf(this.algebra, a);
    const avoidsZero = distanceFromZero(argument.range) > 0;
    if (!avoidsZero) throw new Singular("it may divide by zero", this.algebra.causeOfWidth(a));
    return compose(this.algebra, series.reciprocal, argument);
  }

  /** A function of which only the range and the slope are known. */
  fromBounds(range: NaturalRange, slope: number, cause: number): TaylorModel {
    const middle = range[0] / 2 + range[1] / 2;
    if (!Number.isFinite(middle)) throw tooLarge();
    const { polynomial, shared, rest } = this.fromNumber(middle);
    const size = above(Math.max(range[1] - middle, middle - range[0]));
    return { polynomial, shared, rest: new Remainder().addScaled(1, rest).add(size, slope, cause), range };
  }

  /** A rising function that is constant between its jumps. */
  private staircase(a: TaylorModel, rising: (x: number) => number): TaylorModel {
    const [low, high] = this.algebra.rangeOf(a).map(rising);
    if (low === high && Number.isFinite(low)) return this.fromNumber(low);
    if (this.withSlopes) throw new Singular("it may jump", this.algebra.causeOfWidth(a));
    return this.fromBounds([low, high], 0, this.algebra.causeOfWidth(a));
  }
}
