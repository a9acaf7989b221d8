import { floorDivide } from "../exact/integers.js";
import type { Rational } from "../exact/rational.js";
import { Accumulator, asFactor } from "./accumulator.js";
import type { Coefficients } from "./coefficients.js";
import { coefficientsFor, MOST_BITS } from "./formats.js";
import { isFlat, type ModelExtent, PRECISION, Remainder, type Scalar, type TaylorModel, type Terms } from "./model.js";
import type { Monomials } from "./monomials.js";
import { common, type NaturalRange, rangeAround } from "./natural-range.js";
import { twoTo, up } from "./outward.js";

/** Sums are cheap, so they keep smaller terms than products do. */
const SPARED = 1 / 256;

/** Sums and products of Taylor models, on one box at a time. Terms above `order` or below 2^-bits are dropped. */
export class TaylorAlgebra {
  readonly format: Coefficients;
  readonly sums: Accumulator;
  readonly least: number;
  readonly nothing: Terms;
  readonly unit: Scalar;
  readonly one: TaylorModel;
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
    this.nothing = { ids: [], values: this.format.empty(), sizes: [], size: 0, slope: 0 };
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
    return { polynomial, shared: this.nothing, rest: new Remainder() };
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

  combination(weights: readonly Scalar[], models: readonly TaylorModel[]): TaylorModel {
    const { sums } = this;
    const rest = new Remainder();
    for (let n = 0; n < models.length; n++) {
      sums.addMultiple(weights[n], models[n].polynomial, rest);
      rest.addScaled(weights[n].size + weights[n].error, models[n].rest);
    }
    const polynomial = sums.polynomial(this.least * SPARED, rest);
    for (let n = 0; n < models.length; n++) sums.addMultiple(weights[n], models[n].shared, rest);
    return { polynomial, shared: this.collectShared(rest), rest };
  }

  collectShared(rest: Remainder): Terms {
    return this.sums.multiplesOf(this.remainders, this.least * SPARED, rest);
  }

  product(a: TaylorModel, b: TaylorModel): TaylorModel {
    if (isFlat(a) || isFlat(b)) return isFlat(a) ? this.multiple(a, b) : this.multiple(b, a);
    const [left, right] = [this.remainderOf(a), this.remainderOf(b)];
    const rest = new Remainder()
      .addProduct(left, b.polynomial, left.cause)
      .addProduct(a.polynomial, right, right.cause)
      .addProduct(left, right, (left.size > right.size ? left : right).cause);
    const axis = this.busiestAxis(a.polynomial, b.polynomial);
    this.sums.addProduct(a.polynomial, asFactor(b.polynomial, this.monomials), this.order, this.least, axis, rest);
    return { polynomial: this.sums.polynomial(this.least, rest), shared: this.nothing, rest };
  }

  private multiple(flat: TaylorModel, b: TaylorModel): TaylorModel {
    const { ids, values, size } = flat.polynomial;
    const result = this.combination([{ values, size, error: 0 }], ids.length > 0 ? [b] : []);
    result.rest.addProduct(flat.rest, this.extentOf(b), flat.rest.cause);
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
  centreOf({ ids, values, sizes }: Terms): { centre: number; reach: number } {
    const at = ids.indexOf(0);
    let reach = 0;
    for (let n = 0; n < ids.length; n++) if (n !== at) reach += sizes[n];
    return { centre: at < 0 ? 0 : this.format.toNumber(values, at), reach: up(reach) };
  }

  rangeOf(a: TaylorModel): NaturalRange {
    const { centre, reach } = this.centreOf(a.polynomial);
    return common(rangeAround(centre, up(reach + a.shared.size + a.rest.size)), a.range);
  }

  /** The axis along which these polynomials vary most, each relative to its own variation. */
  busiestAxis(...polynomials: Terms[]): number {
    const { factors, degrees } = this.monomials;
    const shares: number[] = [];
    let best = PRECISION;
    for (const terms of polynomials) {
      const { reach } = this.centreOf(terms);
      for (let n = 0; n < terms.ids.length; n++) {
        const own = factors[terms.ids[n]];
        const weight = (terms.sizes[n] / reach) * degrees[terms.ids[n]];
        for (let k = 0; k < own.length; k += 2) {
          shares[own[k]] = (shares[own[k]] ?? 0) + weight * own[k + 1];
          if (best < 0 || shares[own[k]] > shares[best]) best = own[k];
        }
      }
    }
    return best;
  }

  /** What would narrow a model's range most. */
  causeOfWidth(a: TaylorModel): number {
    const remainder = this.remainderOf(a);
    return remainder.size > this.centreOf(a.polynomial).reach ? remainder.cause : this.busiestAxis(a.polynomial);
  }
}
