import type { Arithmetic } from "./arithmetic.js";
import { toDouble } from "./exact/double.js";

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
