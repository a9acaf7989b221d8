/** Bounds in float64 that rest only on the rounding of + - * /, which the language fixes. */

/** The entry n + 1074 is 2^n. The language does not promise that `2 ** n` is exact. */
const POWERS_OF_TWO = new Float64Array(2099).fill(1);
for (let n = 1; n <= 1074; n++) POWERS_OF_TWO[1074 - n] = POWERS_OF_TWO[1075 - n] / 2;
for (let n = 1; n <= 1024; n++) POWERS_OF_TWO[1074 + n] = POWERS_OF_TWO[1073 + n] * 2;

/** 2^n exactly, for a whole n. Below the range it is the least positive double, and above it Infinity. */
export const twoTo = (n: number): number => POWERS_OF_TWO[Math.max(-1074, Math.min(1024, n)) + 1074];

export const TINY = twoTo(-1020);
const SLACK = twoTo(-27);

/**
 * An upper bound on a non-negative number that was computed with up to 2^25 roundings and no subtraction. It covers
 * underflow as long as what underflowed was not magnified afterwards. NaN becomes Infinity.
 */
export const up = (x: number): number => (x < Infinity ? x * (1 + SLACK) + TINY : Infinity);

const STEP = twoTo(-50);

/** An upper bound on a number of either sign that is off by at most four roundings. */
export function above(x: number): number {
  // This fails for NaN, for both infinities, and for a positive number in the top half of float64's range.
  const isBounded = x + Math.abs(x) < Infinity;
  return isBounded ? x + (Math.abs(x) * STEP + TINY) : Infinity;
}

export const below = (x: number): number => -above(-x);

/** At most the square root of x >= 1. The guess of Math.sqrt is checked. */
export function rootBelow(x: number): number {
  const guess = Math.sqrt(x) * (1 - SLACK);
  return above(guess * guess) <= x ? guess : 1;
}

/** At least e^x, and within 7% of it: 2^f lies under its chord 1 + f for 0 <= f <= 1. */
export function expAbove(x: number): number {
  if (!(x < 710)) return Infinity;
  if (x < -710) return TINY;
  const twos = above(x * Math.LOG2E);
  const whole = Math.floor(twos);
  return up(twoTo(whole) * (1 + (twos - whole)));
}

/** At least x^n, for x >= 0 and a small whole n. */
export function powerAbove(x: number, n: number): number {
  let power = 1;
  for (let k = 0; k < n; k++) power = up(power * x);
  return power;
}
