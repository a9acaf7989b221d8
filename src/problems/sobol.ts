import type { RandomStream } from "../core/random.js";
import type { UniformSource } from "./sampler.js";

// Irreducible Sobol sequences with Niederreiter's direction numbers (Faure and Lemieux, Acta Arithmetica 173, 2016),
// which need no table. A polynomial or power series over GF(2) is a word whose bit k is the coefficient of t^k.

const DIGITS = 32;
const degreeOf = (polynomial: number) => 31 - Math.clz32(polynomial);

function divides(divisor: number, polynomial: number): boolean {
  let rest = polynomial;
  while (degreeOf(rest) >= degreeOf(divisor)) rest ^= divisor << (degreeOf(rest) - degreeOf(divisor));
  return rest === 0;
}

function reciprocal(polynomial: number): number {
  let reversed = 0;
  for (let rest = polynomial; rest > 0; rest >>= 1) reversed = (reversed << 1) | (rest & 1);
  return reversed;
}

/** The first irreducible polynomials, each followed by its reciprocal: that order gives better projections. */
function irreduciblePolynomials(count: number): number[] {
  const found = [2];
  for (let candidate = 3; found.length < count; candidate += 2) {
    if (reciprocal(candidate) < candidate || found.some((factor) => divides(factor, candidate))) continue;
    found.push(...new Set([candidate, reciprocal(candidate)]));
  }
  return found.slice(0, count);
}

/** The first digits of the power series `series / divisor`. */
function dividedSeries(series: number, divisor: number): number {
  let rest = series;
  let quotient = 0;
  for (let digit = 0; digit < DIGITS; digit++) {
    if (((rest >>> digit) & 1) === 0) continue;
    quotient |= 1 << digit;
    rest ^= divisor << digit;
  }
  return quotient;
}

const randomWord = (stream: RandomStream) => stream.index(2 ** DIGITS) | 0;

/** One coordinate's direction numbers, after a random lower-triangular scrambling (Matousek, 1998). */
function scrambledDirections(polynomial: number, stream: RandomStream): Int32Array {
  const directions = new Int32Array(DIGITS);
  let series = 1;
  for (let row = 0; row < DIGITS; row++) {
    if (row % degreeOf(polynomial) === 0) series = dividedSeries(series, reciprocal(polynomial));
    // A one on the diagonal, and random bits below it.
    const scramblingColumn = ((randomWord(stream) | (1 << 31)) >>> row) | 0;
    for (let column = row; column < DIGITS; column++)
      if ((series >>> (column - row)) & 1) directions[column] ^= scramblingColumn;
  }
  return directions;
}

/**
 * The coordinates of a scrambled Sobol sequence in the open unit cube, point after point. Each point is uniform, each
 * call is an independent scrambling, and the first 2^k points are evenly spread.
 */
export function sobolSequence(dimension: number, stream: RandomStream): UniformSource {
  const directions = irreduciblePolynomials(dimension).map((polynomial) => scrambledDirections(polynomial, stream));
  const words = Int32Array.from(directions, () => randomWord(stream));
  let axis = 0;
  let next = 1;
  return {
    uniform() {
      const value = ((words[axis] >>> 0) + 0.5) / 2 ** DIGITS;
      // In Gray-code order, the next point differs by one direction number.
      const lowestBit = next & -next;
      words[axis] ^= directions[axis][degreeOf(lowestBit)];
      axis = (axis + 1) % dimension;
      if (axis === 0) next++;
      return value;
    },
  };
}
