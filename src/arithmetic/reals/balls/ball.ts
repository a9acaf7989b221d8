/**
 * Balls in double-double: a shortcut for the first, 28-digit attempt, several times quicker than decimal intervals.
 * An operation gives undefined when it cannot vouch for twelve digits, and the caller then uses intervals.
 * The error-free steps are Knuth's and Dekker's; their bounds are in Joldes, Muller and Popescu (TOMS 44, 2017).
 */
import { productError, sumError } from "../../error-free.js";

/** The non-zero number (high + low) 10^tens (1 + d), for some |d| <= error; 1e-21 <= |high| < 1e21. */
export interface RealBall {
  readonly high: number;
  readonly low: number;
  readonly tens: number;
  readonly error: number;
}

/** Over 64 u^2, with u = 2^-53. No step below errs by more than 32 u^2 of its operands' size. */
export const ROUNDING = 8e-31;
const MOST_ERROR = 1e-12;
/** Covers products of errors, and the rounding of the error's own formula. */
const SLACK = 1.000000001;
const MOST_TENS = 1e15;
/** Beyond this gap in `tens`, the smaller term is below 1e-38 of the larger. */
const WIDEST_GAP = 80;

/** The ball around (first + second) 10^tens, whatever its size. */
export function rawBall(first: number, second: number, tens: number, error: number): RealBall {
  const high = first + second;
  return { high, low: sumError(first, second, high), tens, error };
}

function rawProduct(a: RealBall, b: RealBall): RealBall {
  const high = a.high * b.high;
  const low = productError(a.high, b.high, high) + (a.high * b.low + a.low * b.high);
  return rawBall(high, low, a.tens + b.tens, (a.error + b.error + ROUNDING) * SLACK);
}

function rawQuotient(a: RealBall, b: RealBall): RealBall {
  const high = a.high / b.high;
  const back = high * b.high;
  const rest = a.high - back - productError(high, b.high, back) + (a.low - high * b.low);
  return rawBall(high, rest / b.high, a.tens - b.tens, (a.error + b.error + ROUNDING) * SLACK);
}

const shifts: RealBall[] = [];

/** The number 1 as 10^k 10^-k: multiplying by it moves k tens into the mantissa. */
function shift(k: number): RealBall {
  while (shifts.length <= k) {
    const power = 10n ** BigInt(shifts.length);
    const high = Number(power);
    const low = Number(power - BigInt(high));
    shifts.push(rawBall(high, low, -shifts.length, ROUNDING));
  }
  return shifts[k];
}

/** The same ball with its mantissa in range, if it is fit for use. */
export function normalised(a: RealBall): RealBall | undefined {
  const size = Math.abs(a.high);
  const isInRange = size > 1e-200 && size < 1e200 && Math.abs(a.tens) < MOST_TENS;
  const isAccurate = a.error <= MOST_ERROR;
  if (!isInRange || !isAccurate) return undefined;
  if (size >= 1e21) return normalised(rawQuotient(a, shift(21)));
  return size < 1e-21 ? normalised(rawProduct(a, shift(21))) : a;
}

export const mulBalls = (a: RealBall, b: RealBall): RealBall | undefined => normalised(rawProduct(a, b));
export const divBalls = (a: RealBall, b: RealBall): RealBall | undefined => normalised(rawQuotient(a, b));
export const negBall = (a: RealBall): RealBall => ({ high: -a.high, low: -a.low, tens: a.tens, error: a.error });
export const subBalls = (a: RealBall, b: RealBall): RealBall | undefined => addBalls(a, negBall(b));

export function addBalls(first: RealBall, b: RealBall): RealBall | undefined {
  const gap = first.tens - b.tens;
  if (gap < 0) return addBalls(b, first);
  if (gap > WIDEST_GAP) return widened(first);
  const a = gap === 0 ? first : rawProduct(first, shift(gap));
  const rough = a.high + b.high;
  const low = sumError(a.high, b.high, rough) + (a.low + b.low);
  const spread = Math.abs(a.high) * (a.error + ROUNDING) + Math.abs(b.high) * (b.error + ROUNDING);
  return normalised(rawBall(rough, low, b.tens, (spread / Math.abs(rough + low)) * SLACK));
}

/** Makes room for a change of under 1e-31 of the value. */
export function widened(a: RealBall): RealBall | undefined {
  return normalised({ high: a.high, low: a.low, tens: a.tens, error: (a.error + ROUNDING) * SLACK });
}

/** One Newton step from the double's root. A negative ball gives NaN, and so undefined. */
export function sqrtBall(ball: RealBall): RealBall | undefined {
  const a = ball.tens % 2 === 0 ? ball : rawProduct(ball, shift(1));
  const high = Math.sqrt(a.high);
  const back = high * high;
  const rest = a.high - back - productError(high, high, back) + a.low;
  return normalised(rawBall(high, rest / (2 * high), a.tens / 2, (a.error / 2 + ROUNDING) * SLACK));
}

/** To a whole exponent of at least 1. */
export function powBall(base: RealBall, exponent: number): RealBall | undefined {
  if (exponent === 1) return base;
  const half = powBall(base, Math.floor(exponent / 2));
  const square = half && mulBalls(half, half);
  return square && exponent % 2 === 1 ? mulBalls(square, base) : square;
}

/** The floor, if every member has the same and doubles can tell. */
export function floorOfBall({ high, tens }: RealBall): number | undefined {
  if (Math.abs(tens) >= 100) return undefined;
  const value = tens === 0 ? high : high * Number(`1e${tens}`);
  // The margin holds the ball's error, its low part and three roundings.
  const inner = Math.floor(value * (1 - 2 * MOST_ERROR));
  return inner === Math.floor(value * (1 + 2 * MOST_ERROR)) ? inner : undefined;
}

/** About log10 of the size, for choosing a method. */
export const roughExponent = (a: RealBall): number => a.tens + Math.log10(Math.abs(a.high));
