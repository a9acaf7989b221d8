// Encloses the maximum of a polynomial on a box in [-1, 1]^d, in float64 with a bound on all rounding.
import type { NaturalRange } from "../../arithmetic/taylor/natural-range.js";
import { above, below, twoTo, up } from "../../arithmetic/taylor/outward.js";

/** Each coefficient may be off by a few roundings. A monomial is axis, exponent, axis, exponent, ... */
export interface Polynomial {
  readonly coefficients: readonly number[];
  readonly monomials: readonly (readonly number[])[];
}

/** The maximum is at most `upper`, and the value at `point` is at least `lower`. */
interface Maximum {
  readonly upper: number;
  readonly lower: number;
  readonly point: readonly number[];
}

export interface Effort {
  /** An upper bound at or below this needs no refining. */
  readonly sufficientUpper: number;
  /** Nor does one within `absoluteGap + relativeGap * |lower|` of the lower bound. */
  readonly absoluteGap: number;
  readonly relativeGap: number;
  readonly mostPieces: number;
}

/** A part of the box. It shrinks to a face along each axis on which the polynomial is monotone. */
interface Piece {
  readonly low: number[];
  readonly high: number[];
  /** What moving to a face may have lost. */
  loss: number;
  upper: number;
  /** The axis to bisect next, or NO_AXIS. */
  splitAxis: number;
}

const NO_AXIS = -1;
/** A piece is bounded again after it moves to a face, up to this many times in all. */
const MOST_PASSES = 3;

function copyOf({ low, high, loss, upper, splitAxis }: Piece): Piece {
  return { low: low.slice(), high: high.slice(), loss, upper, splitAxis };
}

function degreeOf(factors: readonly number[]): number {
  let degree = 0;
  for (let n = 1; n < factors.length; n += 2) degree += factors[n];
  return degree;
}

/** Covers the rounding in any value, derivative or mean value form on [-1, 1]^d, and a point that is one ulp off. */
function roundingOf({ coefficients, monomials }: Polynomial, degree: number, dimension: number): number {
  let total = 0;
  for (let term = 0; term < coefficients.length; term++) {
    total += Math.abs(coefficients[term]) * (1 + degreeOf(monomials[term]));
  }
  return up(up(total) * ((coefficients.length + 2 * degree + dimension + 16) * twoTo(-50)));
}

/** Entry `exponent * d + axis` is that power of a point's coordinate. */
function powersOf(point: readonly number[], degree: number): number[] {
  const dimension = point.length;
  const powers = new Array<number>((degree + 1) * dimension).fill(1);
  for (let exponent = 1; exponent <= degree; exponent++) {
    for (let axis = 0; axis < dimension; axis++) {
      powers[exponent * dimension + axis] = powers[(exponent - 1) * dimension + axis] * point[axis];
    }
  }
  return powers;
}

function valueAt({ coefficients, monomials }: Polynomial, degree: number, point: readonly number[]): number {
  const powers = powersOf(point, degree);
  let sum = 0;
  for (let term = 0; term < coefficients.length; term++) {
    const factors = monomials[term];
    let product = 1;
    for (let n = 0; n < factors.length; n += 2) product *= powers[factors[n + 1] * point.length + factors[n]];
    sum += coefficients[term] * product;
  }
  return sum;
}

/** The range of each power of each coordinate on a piece, in the order of `powersOf`. */
interface PowerRanges {
  readonly dimension: number;
  readonly least: readonly number[];
  readonly greatest: readonly number[];
}

function powerRangesOn({ low, high }: Piece, degree: number): PowerRanges {
  const dimension = low.length;
  const least = powersOf(low, degree);
  const greatest = powersOf(high, degree);
  // Odd powers rise, so only the even ones need mending.
  for (let exponent = 2; exponent <= degree; exponent += 2) {
    for (let axis = 0; axis < dimension; axis++) {
      const at = exponent * dimension + axis;
      const smaller = Math.min(least[at], greatest[at]);
      greatest[at] = Math.max(least[at], greatest[at]);
      least[at] = low[axis] < 0 && high[axis] > 0 ? 0 : smaller;
    }
  }
  return { dimension, least, greatest };
}

/** Where a t + b t^2 is highest. */
function quadraticMaximiser(a: number, b: number, low: number, high: number): number {
  if (b < 0) return Math.max(low, Math.min(high, -a / (2 * b)));
  return a + b * (low + high) >= 0 ? high : low;
}

/** Stands for no factor of a monomial, where the index of one is expected. */
const UNDIFFERENTIATED = -1;

/** Where `encloseMonomial` leaves its result, since it runs too often to allocate one. */
const monomialRange = new Float64Array(2);

/** The range of a monomial on a piece, with the exponent of the factor at index `lowered` reduced by one. */
function encloseMonomial(factors: readonly number[], lowered: number, powers: PowerRanges): void {
  let from = 1;
  let to = 1;
  for (let n = 0; n < factors.length; n += 2) {
    const exponent = n === lowered ? factors[n + 1] - 1 : factors[n + 1];
    const a = powers.least[exponent * powers.dimension + factors[n]];
    const b = powers.greatest[exponent * powers.dimension + factors[n]];
    const least = n === 0 ? a : Math.min(a * (a < 0 ? to : from), b * (b < 0 ? to : from));
    to = n === 0 ? b : Math.max(a * (a < 0 ? from : to), b * (b < 0 ? from : to));
    from = least;
  }
  monomialRange[0] = from;
  monomialRange[1] = to;
}

const leastMultiple = (c: number) => c * monomialRange[c > 0 ? 0 : 1];
const greatestMultiple = (c: number) => c * monomialRange[c > 0 ? 1 : 0];

interface TermwiseBounds {
  readonly upper: number;
  /** The range of each partial derivative. */
  readonly leastSlopes: readonly number[];
  readonly greatestSlopes: readonly number[];
  /** Where the terms in t_i and t_i^2, which are maximised together, are highest. */
  readonly quadraticPeak: readonly number[];
}

/** Bounds the polynomial and its derivatives on a piece, term by term. */
function termwiseBounds({ coefficients, monomials }: Polynomial, degree: number, piece: Piece): TermwiseBounds {
  const { low, high } = piece;
  const powers = powerRangesOn(piece, degree);
  const leastSlopes = low.map(() => 0);
  const greatestSlopes = low.map(() => 0);
  const linear = low.map(() => 0);
  const square = low.map(() => 0);
  let upper = 0;
  for (let term = 0; term < coefficients.length; term++) {
    const factors = monomials[term];
    const coefficient = coefficients[term];
    const hasOneVariable = factors.length === 2;
    if (hasOneVariable && factors[1] === 1) linear[factors[0]] += coefficient;
    else if (hasOneVariable && factors[1] === 2) square[factors[0]] += coefficient;
    else {
      encloseMonomial(factors, UNDIFFERENTIATED, powers);
      upper += greatestMultiple(coefficient);
    }
    for (let n = 0; n < factors.length; n += 2) {
      const axis = factors[n];
      if (low[axis] === high[axis]) continue;
      encloseMonomial(factors, n, powers);
      leastSlopes[axis] += leastMultiple(coefficient * factors[n + 1]);
      greatestSlopes[axis] += greatestMultiple(coefficient * factors[n + 1]);
    }
  }
  const quadraticPeak = low.map((end, axis) => quadraticMaximiser(linear[axis], square[axis], end, high[axis]));
  for (const [axis, t] of quadraticPeak.entries()) upper += t * (linear[axis] + square[axis] * t);
  return { upper, leastSlopes, greatestSlopes, quadraticPeak };
}

/** Encloses the maximum by monotonicity, the mean value form and bisection. */
export function maximumOf(polynomial: Polynomial, box: readonly NaturalRange[], effort: Effort): Maximum {
  const degree = polynomial.monomials.reduce((highest, factors) => Math.max(highest, degreeOf(factors)), 0);
  const rounding = roundingOf(polynomial, degree, box.length);
  let bestValue = -Infinity;
  let bestPoint = box.map(([low]) => low);
  const tolerance = () => effort.absoluteGap + effort.relativeGap * Math.abs(bestValue);
  const isSufficient = (upper: number) => upper <= Math.max(effort.sufficientUpper, bestValue + tolerance());

  /** The value at a point, which is remembered if it is the best so far. */
  function tryPoint(point: number[]): number {
    const value = valueAt(polynomial, degree, point);
    if (value > bestValue) {
      bestValue = value;
      bestPoint = point;
    }
    return value;
  }

  /**
   * Where the polynomial is monotone, or nearly, its maximum lies on a face, and the piece shrinks to that. Of the other
   * axes, the one of greatest variation is to be split. Returns whether the piece shrank.
   */
  function moveToFaces(piece: Piece, bounds: TermwiseBounds, variations: readonly number[]): boolean {
    const { low, high } = piece;
    let hasMoved = false;
    piece.splitAxis = NO_AXIS;
    for (let axis = 0; axis < low.length; axis++) {
      if (low[axis] === high[axis]) continue;
      const steepestFall = -bounds.leastSlopes[axis];
      const steepestRise = bounds.greatestSlopes[axis];
      const loss = up(Math.max(0, Math.min(steepestFall, steepestRise) + rounding) * (high[axis] - low[axis]));
      if (loss > tolerance() / (4 * low.length)) {
        if (piece.splitAxis === NO_AXIS || variations[axis] > variations[piece.splitAxis]) piece.splitAxis = axis;
        continue;
      }
      if (steepestFall <= steepestRise) low[axis] = high[axis];
      else high[axis] = low[axis];
      piece.loss = up(piece.loss + loss);
      hasMoved = true;
    }
    return hasMoved;
  }

  /** Lowers the piece's upper bound, and tries three of its points for the lower bound. */
  function bounded(piece: Piece): Piece {
    const { low, high } = piece;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const bounds = termwiseBounds(polynomial, degree, piece);
      const { leastSlopes, greatestSlopes, quadraticPeak } = bounds;
      const middle = low.map((end, axis) => (end + high[axis]) / 2);
      const variations = middle.map((x, axis) => {
        const slope = Math.max(-leastSlopes[axis], greatestSlopes[axis]);
        return slope * Math.max(high[axis] - x, x - low[axis]);
      });
      const meanValueBound = variations.reduce((sum, variation) => sum + variation, tryPoint(middle));
      // On a grid, so that the worst point has few digits.
      tryPoint(quadraticPeak.map((t, axis) => Math.max(low[axis], Math.min(high[axis], Math.round(t * 256) / 256))));
      const uphillCorner = low.map((end, axis) => (leastSlopes[axis] + greatestSlopes[axis] >= 0 ? high[axis] : end));
      tryPoint(uphillCorner);
      const upper = above(Math.min(bounds.upper, meanValueBound) + rounding);
      piece.upper = Math.min(piece.upper, above(upper + piece.loss));
      if (isSufficient(piece.upper)) break;
      const hasMoved = moveToFaces(piece, bounds, variations);
      if (!hasMoved) break;
    }
    return piece;
  }

  const whole: Piece = {
    low: box.map(([low]) => low),
    high: box.map(([, high]) => high),
    loss: 0,
    upper: Infinity,
    splitAxis: NO_AXIS,
  };
  const pieces = [bounded(whole)];
  for (;;) {
    const highest = pieces.reduce((a, b) => (b.upper > a.upper ? b : a));
    const { low, high, splitAxis, upper } = highest;
    if (splitAxis === NO_AXIS || isSufficient(upper) || pieces.length >= effort.mostPieces) {
      return { upper, lower: below(bestValue - rounding), point: bestPoint };
    }
    const middle = (low[splitAxis] + high[splitAxis]) / 2;
    const lowerHalf = copyOf(highest);
    const upperHalf = copyOf(highest);
    lowerHalf.high[splitAxis] = middle;
    upperHalf.low[splitAxis] = middle;
    pieces[pieces.indexOf(highest)] = bounded(lowerHalf);
    pieces.push(bounded(upperHalf));
  }
}
