// The Taylor series of the elementary functions, with bounds on their coefficients over a range.
import { bitLength, magnitude } from "../exact/integers.js";
import {
  atanFixed,
  erfFixed,
  erfSlopeFixed,
  expFixed,
  lnFixed,
  sinCosFixed,
  tanhFixed,
} from "../intervals/fixed-point.js";
import { distanceFromZero, type NaturalRange } from "./natural-range.js";
import { below, expAbove, powerAbove, rootBelow, up } from "./outward.js";

/** What a Taylor model needs to know of an analytic function f. */
export interface FunctionSeries {
  /** f^(k)(c) / k! for k = 0..order, in fixed point, each within 4^(k+1) units. */
  coefficients(c: bigint, bits: number, order: number): bigint[];
  /** For k >= 1, a bound on |f^(k)| / k! * radius^k over the range. The factor keeps it inside float64. */
  bound(range: NaturalRange, k: number, radius: number): number;
  /** No two values of f differ by more. */
  readonly oscillation?: number;
}

const termsUpTo = (order: number, term: (k: number) => bigint) => Array.from({ length: order + 1 }, (_, k) => term(k));

/** The series of a function whose derivatives repeat. */
function cyclic(derivatives: readonly bigint[], order: number): bigint[] {
  let factorial = 1n;
  return termsUpTo(order, (k) => {
    factorial *= BigInt(Math.max(k, 1));
    return derivatives[k % derivatives.length] / factorial;
  });
}

function powerOverFactorial(radius: number, k: number): number {
  let term = 1;
  for (let j = 1; j <= k; j++) term = up((term * radius) / j);
  return term;
}

/** A little under pi^2 / 4. */
const FIRST_POLE_SQUARED = 2.467;

export const tanh: FunctionSeries = {
  oscillation: 2,
  // By tanh' = 1 - tanh^2. No coefficient exceeds 1, so a step at most doubles the error and adds two units.
  coefficients(c, bits, order) {
    const shift = BigInt(bits);
    const terms = [tanhFixed(c, bits)];
    for (let k = 0; k < order; k++) {
      // Coefficient k of tanh^2 is a symmetric sum, so half of it is computed.
      let half = 0n;
      for (let j = 0; 2 * j < k; j++) half += terms[j] * terms[k - j];
      const middle = k % 2 === 0 ? terms[k / 2] * terms[k / 2] : 0n;
      const square = (2n * half + middle) >> shift;
      terms.push(k === 0 ? (1n << shift) - square : -square / BigInt(k + 1));
    }
    return terms;
  },
  bound(range, k, radius) {
    const distance = Math.min(distanceFromZero(range), 1e100);
    // tanh is the sum of 1 / (x - pole), and the sum of 1 / |x - pole|^2 is tanh(x) / x <= min(1, 1 / |x|).
    const ratio = up(radius / rootBelow(below(distance * distance + FIRST_POLE_SQUARED)));
    const byPoles = up(up(radius / Math.max(1, distance)) * powerAbove(ratio, k - 1));
    if (distance < 1) return byPoles;
    // Cauchy's estimate on a disc of radius w, where |tanh - 1| <= 2 q / (1 - q)
    // with q = exp(-2 (distance - w)) < 0.4.
    const w = Math.min(k / 2, distance - 0.5);
    const q = expAbove(-2 * below(distance - w));
    return Math.min(byPoles, up(((2 * q) / (1 - q)) * powerAbove(up(radius / w), k)));
  },
};

export const exp: FunctionSeries = {
  coefficients: (c, bits, order) => cyclic([expFixed(c, bits)], order),
  bound: (range, k, radius) => up(expAbove(range[1]) * powerOverFactorial(radius, k)),
};

export const sin: FunctionSeries = {
  oscillation: 2,
  coefficients(c, bits, order) {
    const at = sinCosFixed(c, bits);
    return cyclic([at.sin, at.cos, -at.sin, -at.cos], order);
  },
  bound: (_, k, radius) => powerOverFactorial(radius, k),
};

export const cos: FunctionSeries = {
  ...sin,
  coefficients(c, bits, order) {
    const at = sinCosFixed(c, bits);
    return cyclic([at.cos, -at.sin, -at.cos, at.sin], order);
  },
};

/** c^-k in fixed point. */
const inversePower = (c: bigint, bits: number, k: number) => (1n << BigInt(bits * (k + 1))) / c ** BigInt(k);
const alternating = (k: number, term: bigint) => (k % 2 === 0 ? term : -term);

/** For a range that does not hold zero. */
export const reciprocal: FunctionSeries = {
  coefficients: (c, bits, order) => termsUpTo(order, (k) => alternating(k, inversePower(c, bits, k + 1))),
  bound: (range, k, radius) => up(powerAbove(up(radius / distanceFromZero(range)), k) / distanceFromZero(range)),
};

/** For a positive range. */
export const ln: FunctionSeries = {
  coefficients: (c, bits, order) =>
    termsUpTo(order, (k) => (k === 0 ? lnFixed(c, bits) : alternating(k + 1, inversePower(c, bits, k) / BigInt(k)))),
  bound: (range, k, radius) => up(powerAbove(up(radius / range[0]), k) / k),
};

/** Its coefficient k >= 1 is (-1)^(k-1) Im((c + i)^k) / (k (1 + c^2)^k). */
export const atan: FunctionSeries = {
  oscillation: 4,
  coefficients(c, bits, order) {
    const one = 1n << BigInt(bits);
    let real = 1n;
    let imaginary = 0n;
    return termsUpTo(order, (k) => {
      if (k === 0) return atanFixed(c, bits);
      const nextReal = real * c - imaginary * one;
      imaginary = real * one + imaginary * c;
      real = nextReal;
      const divisor = BigInt(k) * (one * one + c * c) ** BigInt(k);
      return alternating(k + 1, (imaginary << BigInt(bits * (k + 1))) / divisor);
    });
  },
  bound(range, k, radius) {
    const distance = Math.min(distanceFromZero(range), 1e100);
    const distanceToPoles = rootBelow(Math.max(1, below(distance * distance + 1)));
    return up(powerAbove(up(radius / distanceToPoles), k) / k);
  },
};

/** A little over 2 / sqrt(pi). */
const ERF_SLOPE = 1.1284;

export const erf: FunctionSeries = {
  oscillation: 2,
  // The slope g has g' = -2 x g, so its coefficients have (k + 1) g_(k+1) = -2 (c g_k + g_(k-1)). The first is off by
  // at most 5 working units, and a step multiplies the error by at most 4 (|c| + 1), which the extra bits absorb.
  coefficients(c, bits, order) {
    const shift = BigInt(bits);
    const extra = 4 + order * (2 + bitLength((magnitude(c) >> shift) + 2n));
    const work = bits + extra;
    const bell = expFixed(-(((c * c) << BigInt(extra)) >> shift), work);
    let previous = 0n;
    let current = (erfSlopeFixed(work) * bell) >> BigInt(work);
    return termsUpTo(order, (k) => {
      if (k === 0) return erfFixed(c, bits);
      const term = (current / BigInt(k)) >> BigInt(extra);
      const next = (-2n * (((c * current) >> shift) + previous)) / BigInt(k);
      previous = current;
      current = next;
      return term;
    });
  },
  // Derivative n + 1 is 2 / sqrt(pi) times e^(-x^2) H_n(x) in size, and |H_n(x)| <= sqrt(2^n n!) e^(x^2/2) (DLMF 18.14.9).
  bound(range, k, radius) {
    const distance = Math.min(distanceFromZero(range), 1e100);
    let term = up(up(ERF_SLOPE * expAbove(-below((distance * distance) / 2))) * radius);
    for (let n = 1; n < k; n++) term = up(term * up(radius * Math.sqrt(2 / n)));
    return up(term / k);
  },
};
