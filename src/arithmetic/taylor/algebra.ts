import { floorDivide } from "../exact/integers.js";
import type { Rational } from "../exact/rational.js";
import { Accumulator, asRightFactor } from "./accumulator.js";
import type { Coefficients } from "./coefficients.js";
import { coefficientsFor, MOST_BITS } from "./formats.js";
import {
  isConstantModel,
  type ModelExtent,
  PRECISION,
  Remainder,
  type Scalar,
  type TaylorModel,
  type Terms,
} from "./model.js";
import type { Monomials } from "./monomials.js";
import { intersection, type NaturalRange, rangeAround } from "./natural-range.js";
import { twoTo, up } from "./outward.js";

/** Sums are cheap, so they keep terms down to this share of the least that products keep. */
const KEPT_BY_SUMS = 1 / 256;

/** Sums and products of Taylor models, on one box at a time. Terms above `order` or below 2^-bits are dropped. */
export class TaylorAlgebra {
  readonly format: Coefficients;
  readonly sums: Accumulator;
  /** 2^-bits, the size below which a term is dropped. */
  readonly least: number;
  readonly noTerms: Terms;
  readonly unit: Scalar;
  readonly one: TaylorModel;
  /** The shared remainders of the present box, by their numbers. */
  private remainders: Remainder[] = [];

  constructor(
    readonly monomials: Monomials,
    readonly bits: number,
    readonly order: number,
    /** Coefficients carry this many more bits than the smallest term that is kept. */
    guardBits = 0,
  ) {
    this.format = coefficientsFor(Math.min(MOST_BITS, bits + guardBits));
    this.sums = new Accumulator(this.format, monomials);
    this.least = twoTo(-bits);
    this.noTerms = { ids: [], values: this.format.empty(), sizes: [], size: 0, slope: 0 };
    this.unit = this.powerOfTwo(0);
    this.one = this.monomial(0);
  }

  /** Starts on another box. Models of the last one, constants excepted, lose their meaning. */
  moveTo(inverseRadii: readonly number[]): void {
    this.sums.clear();
    this.monomials.moveTo(inverseRadii);
    this.remainders = [];
  }

  monomial(id: number): TaylorModel {
    const polynomial = { ids: [id], values: this.unit.values, sizes: [1], size: 1, slope: this.monomials.slopes[id] };
    return { polynomial, shared: this.noTerms, rest: new Remainder() };
  }

  /** A number that is within `units` of x / 2^scale. */
  fromFixed(x: bigint, units: number): Scalar {
    const { format } = this;
    const values = format.fromFixed(x);
    const size = up(Math.abs(format.toNumber(values, 0)));
    return { values, size, error: up(format.relative * size + units * twoTo(-format.scale)) };
  }

  /** Exact, for an exponent of at least -scale. */
  powerOfTwo(exponent: number): Scalar {
    return { ...this.fromFixed(1n << BigInt(this.format.scale + exponent), 0), error: 0 };
  }

  scalar({ num, den }: Rational): Scalar {
    return this.fromFixed(floorDivide(num << BigInt(this.format.scale), den), den === 1n ? 0 : 1);
  }

  /** The sum of weights[n] * models[n]. */
  combination(weights: readonly Scalar[], models: readonly TaylorModel[]): TaylorModel {
    const { sums } = this;
    const rest = new Remainder();
    for (let n = 0; n < models.length; n++) {
      sums.addMultiple(weights[n], models[n].polynomial, rest);
      rest.addScaled(weights[n].size + weights[n].error, models[n].rest);
    }
    const polynomial = sums.polynomial(this.least * KEPT_BY_SUMS, rest);
    for (let n = 0; n < models.length; n++) sums.addMultiple(weights[n], models[n].shared, rest);
    return { polynomial, shared: this.collectShared(rest), rest };
  }

  /** Ends a sum of multiples of shared remainders. */
  collectShared(rest: Remainder): Terms {
    return this.sums.multiplesOf(this.remainders, this.least * KEPT_BY_SUMS, rest);
  }

  product(a: TaylorModel, b: TaylorModel): TaylorModel {
    if (isConstantModel(a)) return this.multiple(a, b);
    if (isConstantModel(b)) return this.multiple(b, a);
    const left = this.remainderOf(a);
    const right = this.remainderOf(b);
    const rest = new Remainder()
      .addProduct(left, b.polynomial, left.cause)
      .addProduct(a.polynomial, right, right.cause)
      .addProduct(left, right, (left.size > right.size ? left : right).cause);
    const axis = this.mostVaryingAxis(a.polynomial, b.polynomial);
    this.sums.addProduct(a.polynomial, asRightFactor(b.polynomial, this.monomials), this.order, this.least, axis, rest);
    return { polynomial: this.sums.polynomial(this.least, rest), shared: this.noTerms, rest };
  }

  private multiple(constant: TaylorModel, b: TaylorModel): TaylorModel {
    const { ids, values, size } = constant.polynomial;
    const result = this.combination([{ values, size, error: 0 }], ids.length > 0 ? [b] : []);
    result.rest.addProduct(constant.rest, this.extentOf(b), constant.rest.cause);
    return result;
  }

  extentOf({ polynomial, shared, rest }: TaylorModel): ModelExtent {
    return {
      size: up(polynomial.size + shared.size + rest.size),
      slope: up(polynomial.slope + shared.slope + rest.slope),
    };
  }

  /** The same function, with its own remainder made a shared one. */
  share({ polynomial, shared, rest }: TaylorModel): TaylorModel {
    const id = this.remainders.push(rest) - 1;
    const extended = {
      ids: [...shared.ids, id],
      values: shared.values.concat(this.unit.values),
      sizes: [...shared.sizes, 1],
      size: up(shared.size + rest.size),
      slope: up(shared.slope + rest.slope),
    };
    return { polynomial, shared: extended, rest: new Remainder() };
  }

  /** All of a model but its polynomial. */
  remainderOf({ shared, rest }: TaylorModel): Remainder {
    const whole = new Remainder().addScaled(1, rest);
    for (let n = 0; n < shared.ids.length; n++) whole.addScaled(shared.sizes[n], this.remainders[shared.ids[n]]);
    return whole;
  }

  /** The constant term, and a bound on the others together. */
  centreOf({ ids, values, sizes }: Terms): { centre: number; variation: number } {
    const at = ids.indexOf(0);
    let variation = 0;
    for (let n = 0; n < ids.length; n++) if (n !== at) variation += sizes[n];
    return { centre: at < 0 ? 0 : this.format.toNumber(values, at), variation: up(variation) };
  }

  rangeOf(a: TaylorModel): NaturalRange {
    const { centre, variation } = this.centreOf(a.polynomial);
    return intersection(rangeAround(centre, up(variation + a.shared.size + a.rest.size)), a.range);
  }

  /** The axis along which these polynomials vary most, each relative to its own variation. PRECISION if none varies. */
  mostVaryingAxis(...polynomials: Terms[]): number {
    const { factors, degrees } = this.monomials;
    const shares: number[] = [];
    let best = PRECISION;
    for (const terms of polynomials) {
      const { variation } = this.centreOf(terms);
      for (let n = 0; n < terms.ids.length; n++) {
        const monomial = factors[terms.ids[n]];
        const weight = (terms.sizes[n] / variation) * degrees[terms.ids[n]];
        for (let k = 0; k < monomial.length; k += 2) {
          const axis = monomial[k];
          shares[axis] = (shares[axis] ?? 0) + weight * monomial[k + 1];
          if (best === PRECISION || shares[axis] > shares[best]) best = axis;
        }
      }
    }
    return best;
  }

  /** What would narrow a model's range most. */
  causeOfWidth(a: TaylorModel): number {
    const remainder = this.remainderOf(a);
    return remainder.size > this.centreOf(a.polynomial).variation
      ? remainder.cause
      : this.mostVaryingAxis(a.polynomial);
  }
}
