// One polynomial on the box round a ball, evaluated with a proved error at points of the ball.
import { sumOf, upTo } from "../../../core/arrays.js";
import type { Enclosure } from "../models/modelled-function.js";
import { Axis } from "../polynomials/axis.js";
import { denseMatrix, singleBlock } from "../polynomials/block-matrix.js";
import { indicesBelow } from "../polynomials/cells.js";
import { PiecewisePolynomial } from "../polynomials/piecewise-polynomial.js";
import { raised, rootSumOfSquares, UNIT_ROUNDOFF } from "../polynomials/rounding.js";
import { EnclosedTensor, productOf } from "../polynomials/tensor.js";
import type { ByNorm } from "../reference.js";
import type { BallFrame } from "./ball-frame.js";
import type { NestedGrid } from "./nested-rules.js";

/** A step of the recurrence rounds a term of size 2 three times, one of size 1 twice, and their difference once. */
const STEP_ERROR = 10 * UNIT_ROUNDOFF;
const MOST_DEGREE = 200;
const LEADING_FACTORS = Float64Array.from(upTo(MOST_DEGREE), (k) => (2 * k + 1) / (k + 1));
const TRAILING_FACTORS = Float64Array.from(upTo(MOST_DEGREE), (k) => k / (k + 1));

/** Writes P_0(t) to P_degree(t). */
function fillLegendre(values: Float64Array, t: number, degree: number): void {
  let previous = 0;
  let value = 1;
  values[0] = 1;
  for (let k = 0; k < degree; k++) {
    const next = LEADING_FACTORS[k] * t * value - TRAILING_FACTORS[k] * previous;
    previous = value;
    value = next;
    values[k + 1] = next;
  }
}

/** Bounds the error of a computed P_k, as `valueError` does for pairs. */
const legendreError = (k: number, pointError: number) =>
  (STEP_ERROR * (k + 1) * (k + 2)) / 4 + (pointError * k * (k + 1)) / 2;

/** Takes Legendre coefficients to those of the derivative: P'_n is the sum of (2k + 1) P_k over k = n - 1, n - 3, ... */
function differentiation(size: number) {
  const entries = new Float64Array(size * size);
  for (let k = 0; k < size; k++) for (let n = k + 1; n < size; n += 2) entries[k * size + n] = 2 * k + 1;
  return singleBlock(denseMatrix(size, size, entries));
}

/** Calls `visit` for each term up to this total degree, with its position in a tensor of this shape. */
export function forEachTerm(
  shape: readonly number[],
  degree: number,
  visit: (orders: readonly number[], at: number) => void,
): void {
  const last = shape.length - 1;
  for (const [row, head] of indicesBelow(shape.slice(0, last)).entries()) {
    const orders = [...head, 0];
    const highest = Math.min(shape[last] - 1, degree - sumOf(head));
    for (let k = 0; k <= highest; k++) {
      orders[last] = k;
      visit(orders, row * shape[last] + k);
    }
  }
}

export class BallPolynomial {
  private slopes?: readonly BallPolynomial[];
  private sizes?: { readonly supremum: number; readonly valueError: number };

  /** The Legendre coefficients fill a cube of side degree + 1, and those above that total degree are zero. */
  private constructor(
    readonly frame: BallFrame,
    readonly degree: number,
    private readonly coefficients: EnclosedTensor,
  ) {}

  /** The terms up to this total degree, with the midpoints as their exact coefficients. */
  static truncating(frame: BallFrame, degree: number, { shape, midpoints }: EnclosedTensor): BallPolynomial {
    const kept = new EnclosedTensor(shape.map(() => degree + 1));
    forEachTerm(shape, degree, (orders, at) => {
      kept.midpoints[orders.reduce((position, k) => position * (degree + 1) + k, 0)] = midpoints[at];
    });
    return new BallPolynomial(frame, degree, kept);
  }

  /** The polynomial whose exact coefficients are the midpoints of these. */
  rounded(): BallPolynomial {
    return BallPolynomial.truncating(this.frame, this.degree, this.coefficients);
  }

  onBox(): PiecewisePolynomial {
    const axes = this.frame.box.map((side) => new Axis(side, [this.degree + 1]));
    return new PiecewisePolynomial(axes, this.coefficients);
  }

  gradient(): readonly BallPolynomial[] {
    this.slopes ??= upTo(this.frame.dimension).map((axis) => this.derivative(axis));
    return this.slopes;
  }

  laplacian(): BallPolynomial {
    const terms = this.gradient().map((slope, axis) => slope.derivative(axis).coefficients);
    const sum = terms.reduce((total, term) => total.plus(term));
    return new BallPolynomial(this.frame, this.degree, sum);
  }

  /** At least its size anywhere in the box. */
  supremum(): number {
    return this.measured().supremum;
  }

  valuesOn(grid: NestedGrid): EnclosedTensor {
    const values = new EnclosedTensor([productOf(grid.map((slices) => slices.length))]);
    this.evaluate(grid, values.midpoints);
    values.radii.fill(this.measured().valueError);
    return values;
  }

  /** The norms over the ball of this polynomial, less another if one is given. */
  norms(less?: BallPolynomial): ByNorm<Enclosure> {
    const rule = this.frame.inside(2 * Math.max(this.degree, less?.degree ?? 0));
    const subtracted = less && [less, ...less.gradient()];
    const parts = [this, ...this.gradient()].map((part, index) => {
      const values = part.valuesOn(rule.grid);
      return rule.norm(subtracted ? values.minus(subtracted[index].valuesOn(rule.grid)) : values);
    });
    return { l2: parts[0], h1: rootSumOfSquares(parts) };
  }

  private derivative(axis: number): BallPolynomial {
    const [low, high] = this.frame.box[axis];
    const factor = 2 / (high - low);
    const slopes = this.coefficients.along(axis, differentiation(this.degree + 1));
    return new BallPolynomial(this.frame, this.degree, slopes.scaled(factor, 3 * UNIT_ROUNDOFF * factor));
  }

  /** Each term errs by its radius, by its factors' errors, and by one rounding for each term in each of its sums. */
  private measured() {
    if (this.sizes) return this.sizes;
    const { shape, midpoints, radii } = this.coefficients;
    const rounding = shape.length * (this.degree + 2) * UNIT_ROUNDOFF;
    let supremum = 0;
    let valueError = 0;
    forEachTerm(shape, this.degree, (orders, at) => {
      let share = rounding;
      for (const k of orders) {
        const error = legendreError(k, this.frame.pointError);
        share += error + share * error;
      }
      supremum += Math.abs(midpoints[at]) + radii[at];
      valueError += share * Math.abs(midpoints[at]) + radii[at];
    });
    this.sizes = { supremum: raised(supremum), valueError: raised(valueError) };
    return this.sizes;
  }

  /** Sums over one axis at a time, so that the points of a slice share the work. */
  private evaluate(grid: NestedGrid, values: Float64Array): void {
    const { degree } = this;
    const size = degree + 1;
    const legendre = new Float64Array(size);
    const partialSums = grid.map((_, axis) => new Float64Array(productOf(this.coefficients.shape.slice(axis + 1))));
    let written = 0;

    function descend(axis: number, coefficients: Float64Array, scale: number): void {
      const sums = partialSums[axis];
      const stride = sums.length;
      for (const { position, radius } of grid[axis]) {
        fillLegendre(legendre, scale * position, degree);
        for (let fibre = 0; fibre < stride; fibre++) {
          // At most two axes remain, and these are the orders along them.
          const highest = degree - Math.floor(fibre / size) - (fibre % size);
          let sum = 0;
          for (let k = 0; k <= highest; k++) sum += legendre[k] * coefficients[k * stride + fibre];
          sums[fibre] = sum;
        }
        if (axis + 1 < grid.length) descend(axis + 1, sums, scale * radius);
        else values[written++] = sums[0];
      }
    }

    descend(0, this.coefficients.midpoints, 1);
  }
}
