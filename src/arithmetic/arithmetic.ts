import type { Rational } from "./exact/rational.js";

/** The operations that formulas and networks need. Code written against it runs on every kind of number. */
export interface Arithmetic<T> {
  /** The exact value of a finite double: 0.1 here is not 1/10. */
  fromNumber(value: number): T;
  fromRational(value: Rational): T;
  pi(): T;
  add(a: T, b: T): T;
  sub(a: T, b: T): T;
  mul(a: T, b: T): T;
  div(a: T, b: T): T;
  neg(a: T): T;
  /** Any base, to a safe integer of either sign; 0^0 is 1. */
  powInt(base: T, exponent: number): T;
  /** A negative base needs an integer exponent. */
  pow(base: T, exponent: T): T;
  exp(a: T): T;
  ln(a: T): T;
  sqrt(a: T): T;
  sin(a: T): T;
  cos(a: T): T;
  tanh(a: T): T;
  atan(a: T): T;
  erf(a: T): T;
  abs(a: T): T;
  min(a: T, b: T): T;
  max(a: T, b: T): T;
  floor(a: T): T;
  ceil(a: T): T;
  /** 1 where a > 0, else 0: the slope of ReLU. */
  step(a: T): T;
}
