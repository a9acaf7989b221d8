// Elementary functions of strips. A bound on a strip that is not real also proves that the function is analytic there.
import { TINY, twoTo } from "../taylor/outward.js";
import { addDown, addUp, divDown, divUp, hypotUp, mulDown, mulUp, sqrtDown, sqrtUp, stepUp } from "./directed.js";
import * as kernels from "./kernels.js";
import {
  add,
  div,
  greatestSize,
  hasNoBound,
  leastSize,
  mul,
  NO_BOUND,
  neg,
  ONE,
  powInt,
  type Strip,
  square,
  strip,
  sub,
} from "./strip.js";

/** Math.PI is the double nearest to pi, which lies below it. */
export const PI = strip(Math.PI, stepUp(Math.PI));
const TWO_OVER_PI = div(strip(2), PI);

/** The kernels' error, and the rounding of the bound itself. */
const MARGIN = kernels.KERNEL_ERROR + twoTo(-52);
const lowered = (value: number) => value - (Math.abs(value) * MARGIN + TINY);
const raised = (value: number) => value + (Math.abs(value) * MARGIN + TINY);

function expDown(x: number): number {
  if (x === 0) return 1;
  if (x < -kernels.LARGEST_EXP_ARGUMENT) return 0;
  return Math.max(0, lowered(kernels.exp(Math.min(x, kernels.LARGEST_EXP_ARGUMENT))));
}

function expUp(x: number): number {
  if (x === 0) return 1;
  if (x > kernels.LARGEST_EXP_ARGUMENT) return Infinity;
  return raised(kernels.exp(Math.max(x, -kernels.LARGEST_EXP_ARGUMENT)));
}

/** The image of the real part under an odd, increasing function whose size stays below `limit`. */
function oddIncreasing(kernel: (x: number) => number, a: Strip, limit: number): Strip {
  const lo = Math.max(lowered(kernel(a.lo)), a.lo >= 0 ? 0 : -limit);
  const hi = Math.min(raised(kernel(a.hi)), a.hi <= 0 ? 0 : limit);
  return strip(lo, hi);
}

const withImaginary = (real: Strip, im: number) => (hasNoBound(real) ? NO_BOUND : strip(real.lo, real.hi, im));

/** f(x + iy) is f(x) plus i times the integral of f' on the way up. */
function continuedUpward(real: Strip, slope: Strip, height: number): Strip {
  const drift = mulUp(slope.im, height);
  return add(real, strip(-drift, drift, mulUp(greatestSize(slope), height)));
}

/** e^x (cos y + i sin y), where cos y >= 1 - y^2 / 2. */
export function exp(a: Strip): Strip {
  if (hasNoBound(a)) return NO_BOUND;
  const size = strip(expDown(a.lo), expUp(a.hi));
  if (a.im === 0) return size;
  const leastCosine = Math.max(-1, addDown(1, -mulUp(mulUp(a.im, a.im), 0.5)));
  return withImaginary(mul(size, strip(leastCosine, 1)), mulUp(size.hi, Math.min(a.im, 1)));
}

/** ln |z| + i arg z, in the right half-plane. */
export function ln(a: Strip): Strip {
  if (!(a.lo > 0)) return NO_BOUND;
  const farthest = hypotUp(a.hi, a.im);
  const lo = a.lo === 1 ? 0 : lowered(kernels.ln(a.lo));
  const im = Math.min(divUp(a.im, a.lo), PI.hi / 2);
  if (farthest === Infinity) return strip(lo, Infinity, im);
  return strip(lo, farthest === 1 ? 0 : raised(kernels.ln(farthest)), im);
}

/** The root p + iq of x + iy has x <= p^2 <= |z| and q = y / (2 p). Only a real strip may reach zero. */
export function sqrt(a: Strip): Strip {
  if (a.im === 0) return a.lo >= 0 ? strip(sqrtDown(a.lo), sqrtUp(a.hi)) : NO_BOUND;
  if (!(a.lo > 0)) return NO_BOUND;
  const lo = sqrtDown(a.lo);
  return strip(lo, sqrtUp(hypotUp(a.hi, a.im)), divUp(a.im, 2 * lo));
}

export function pow(base: Strip, exponent: Strip): Strip {
  const isPoint = exponent.lo === exponent.hi && exponent.im === 0;
  if (isPoint && Number.isSafeInteger(exponent.lo)) return powInt(base, exponent.lo);
  if (isPoint && exponent.lo === 0.5) return sqrt(base);
  const startsAtZero = base.lo === 0 && base.im === 0 && exponent.im === 0 && exponent.lo > 0;
  if (!startsAtZero) return exp(mul(exponent, ln(base)));
  return strip(0, base.hi === 0 ? 0 : pow(strip(base.hi), exponent).hi);
}

const WAVE_RANGE = strip(-1, 1);
/** Past this size, doubles are too far apart to tell the quarter turns. */
const LARGEST_ANGLE = twoTo(50);

/** The image of the real part under a sine wave whose crests lie `crest` quarter turns past each whole turn. */
function realWave(kernel: (x: number) => number, crest: number, a: Strip): Strip {
  const size = greatestSize(a);
  if (size === 0) return strip(kernel(0));
  if (!(size < LARGEST_ANGLE)) return WAVE_RANGE;
  const first = Math.ceil(mulDown(a.lo, a.lo < 0 ? TWO_OVER_PI.hi : TWO_OVER_PI.lo));
  const last = Math.floor(mulUp(a.hi, a.hi < 0 ? TWO_OVER_PI.lo : TWO_OVER_PI.hi));
  const passes = (quarter: number) => first + ((quarter - first) & 3) <= last;
  const atLow = kernel(a.lo);
  const atHigh = kernel(a.hi);
  const reduction = size * kernels.ANGLE_ERROR;
  const lo = passes(crest + 2) ? -1 : addDown(lowered(Math.min(atLow, atHigh)), -reduction);
  const hi = passes(crest) ? 1 : addUp(raised(Math.max(atLow, atHigh)), reduction);
  // The sine is not negative on [0, 3], so that its root has a bound there.
  const isSine = crest === 1;
  const least = isSine && a.lo >= 0 && a.hi <= 3 ? 0 : -1;
  return strip(Math.max(lo, least), Math.min(hi, 1));
}

const realSine = (a: Strip) => realWave(kernels.sin, 1, a);
const realCosine = (a: Strip) => realWave(kernels.cos, 0, a);

/** f(x + iy) = f(x) cosh y + i f'(x) sinh y, where sinh y is at most y cosh y and cosh y. */
function complexWave(value: Strip, slope: Strip, height: number): Strip {
  const cosh = mulUp(addUp(expUp(height), expUp(-height)), 0.5);
  const sinh = mulUp(Math.min(height, 1), cosh);
  return withImaginary(mul(value, strip(1, cosh)), mulUp(greatestSize(slope), sinh));
}

export function sin(a: Strip): Strip {
  if (hasNoBound(a)) return NO_BOUND;
  return a.im === 0 ? realSine(a) : complexWave(realSine(a), realCosine(a), a.im);
}

export function cos(a: Strip): Strip {
  if (hasNoBound(a)) return NO_BOUND;
  return a.im === 0 ? realCosine(a) : complexWave(realCosine(a), realSine(a), a.im);
}

/** sech^2 x = 4 t / (1 + t)^2 with t = e^(-2 x), for x >= 0. It increases with t up to t = 1. */
function sechSquaredUp(x: number): number {
  const t = Math.min(1, expUp(-2 * x));
  const sum = addDown(1, t);
  return Math.min(1, divUp(4 * t, mulDown(sum, sum)));
}

function sechSquaredDown(x: number): number {
  const t = expDown(-2 * x);
  const sum = addUp(1, t);
  return divDown(4 * t, mulUp(sum, sum));
}

/** tanh(x + iy) = (tanh x + i sin y cos y sech^2 x) / (1 - sin^2 y sech^2 x). */
export function tanh(a: Strip): Strip {
  if (hasNoBound(a)) return NO_BOUND;
  const real = oddIncreasing(kernels.tanh, a, 1);
  if (a.im === 0) return real;
  const steepest = sechSquaredUp(leastSize(a));
  const sine = realSine(strip(0, a.im)).hi;
  const denominator = addDown(1, -mulUp(mulUp(sine, sine), steepest));
  if (!(denominator > 0)) return NO_BOUND;
  const gain = divUp(1, denominator);
  return withImaginary(mul(real, strip(1, gain)), mulUp(mulUp(Math.min(a.im, 0.5), steepest), gain));
}

/** The derivative of tanh. On a real strip it keeps its digits where 1 - tanh^2 would lose them. */
export function sechSquared(a: Strip): Strip {
  if (a.im > 0) return sub(ONE, square(tanh(a)));
  return strip(sechSquaredDown(greatestSize(a)), sechSquaredUp(leastSize(a)));
}

export function atan(a: Strip): Strip {
  if (hasNoBound(a)) return NO_BOUND;
  const real = oddIncreasing(kernels.atan, a, PI.hi / 2);
  return a.im === 0 ? real : continuedUpward(real, div(ONE, add(ONE, square(a))), a.im);
}

const TWO_OVER_ROOT_PI = div(strip(2), sqrt(PI));

export function erf(a: Strip): Strip {
  if (hasNoBound(a)) return NO_BOUND;
  const real = oddIncreasing(kernels.erf, a, 1);
  return a.im === 0 ? real : continuedUpward(real, mul(TWO_OVER_ROOT_PI, exp(neg(square(a)))), a.im);
}
