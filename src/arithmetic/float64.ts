import type { Arithmetic } from "./arithmetic.js";
import { toDouble } from "./exact/double.js";

const TWO_OVER_ROOT_PI = 2 / Math.sqrt(Math.PI);
/** From here on, erf rounds to 1. */
const ERF_LEVELS_OFF = 6;

/** By the series of e^(x^2) erf x, whose terms have one sign (DLMF 7.6.2). */
function erf(x: number): number {
  if (!(Math.abs(x) < ERF_LEVELS_OFF)) return Math.sign(x);
  const square = x * x;
  let sum = 0;
  let term = x;
  for (let odd = 3; sum + term !== sum; odd += 2) {
    sum += term;
    term *= (2 * square) / odd;
  }
  return Math.max(-1, Math.min(1, TWO_OVER_ROOT_PI * Math.exp(-square) * sum));
}

/** Plain doubles: fast, with no guarantee. Faults give NaN or Infinity, which the caller must check for. */
export const float64: Arithmetic<number> = {
  fromNumber: (value) => value,
  fromRational: (value) => toDouble(value),
  pi: () => Math.PI,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  neg: (a) => -a,
  powInt: (base, exponent) => base ** exponent,
  pow: (base, exponent) => base ** exponent,
  exp: Math.exp,
  ln: Math.log,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  tanh: Math.tanh,
  atan: Math.atan,
  erf,
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  floor: Math.floor,
  ceil: Math.ceil,
  step(a) {
    if (Number.isNaN(a)) return a;
    return a > 0 ? 1 : 0;
  },
};
