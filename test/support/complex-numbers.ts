// Plain complex arithmetic on pairs [re, im], written apart from the strips that it checks.
import { randomStream } from "../../src/core/random.js";

export function uniformDraws(purpose) {
  const stream = randomStream(1, purpose);
  return (low, high) => stream.uniform(low, high);
}

const ONE = [1, 0];
const add = (a, b) => [a[0] + b[0], a[1] + b[1]];
const sub = (a, b) => [a[0] - b[0], a[1] - b[1]];
const mul = (a, b) => [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]];
const scaled = (a, factor) => [a[0] * factor, a[1] * factor];
const div = (a, b) => scaled(mul(a, [b[0], -b[1]]), 1 / (b[0] ** 2 + b[1] ** 2));
const exp = ([x, y]) => scaled([Math.cos(y), Math.sin(y)], Math.exp(x));
const ln = ([x, y]) => [Math.log(Math.hypot(x, y)), Math.atan2(y, x)];

function powInt(base, exponent) {
  if (exponent < 0) return div(ONE, powInt(base, -exponent));
  return exponent === 0 ? ONE : mul(base, powInt(base, exponent - 1));
}

function tanh(z) {
  if (z[0] < 0) return scaled(tanh(scaled(z, -1)), -1);
  const decay = exp(scaled(z, -2));
  return div(sub(ONE, decay), add(ONE, decay));
}

/** The branch that is continued straight up from the real axis. */
function atan([x, y]) {
  const re = (Math.atan2(x, 1 - y) + Math.atan2(x, 1 + y)) / 2;
  return [re, Math.log((x * x + (1 + y) ** 2) / (x * x + (1 - y) ** 2)) / 4];
}

/** 2 / sqrt(pi) e^(-z^2) times the sum of 2^n z^(2n + 1) / (2n + 1)!!. */
function erf(z) {
  const square = mul(z, z);
  let term = z;
  let sum = z;
  for (let n = 1; n < 200; n++) {
    term = scaled(mul(term, square), 2 / (2 * n + 1));
    sum = add(sum, term);
  }
  return scaled(mul(sum, exp(scaled(square, -1))), 2 / Math.sqrt(Math.PI));
}

export const complex = {
  fromNumber: (value) => [value, 0],
  fromRational: ({ num, den }) => [Number(num) / Number(den), 0],
  pi: () => [Math.PI, 0],
  add,
  sub,
  mul,
  div,
  neg: (a) => scaled(a, -1),
  powInt,
  pow: (base, exponent) => exp(mul(exponent, ln(base))),
  exp,
  ln,
  sqrt: (a) => exp(scaled(ln(a), 0.5)),
  sin: ([x, y]) => [Math.sin(x) * Math.cosh(y), Math.cos(x) * Math.sinh(y)],
  cos: ([x, y]) => [Math.cos(x) * Math.cosh(y), -Math.sin(x) * Math.sinh(y)],
  tanh,
  atan,
  erf,
};
