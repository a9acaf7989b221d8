// The instructions in which pointwise operations are written. IEEE 754 fixes the result of each, so an operation gives
// the same bits on plain numbers as in WebAssembly, on every machine.
import { f64x2, i64x2, v128 } from "wasmati";
import { operation, type Pair, variable } from "../wasm/assembler.js";
import { constant } from "../wasm/pairs.js";

type Unary<T> = (a: T | number) => T;
type Binary<T> = (a: T | number, b: T | number) => T;

export interface Lanes<T> {
  add: Binary<T>;
  sub: Binary<T>;
  mul: Binary<T>;
  div: Binary<T>;
  /** As `Math.min` and `Math.max`. */
  min: Binary<T>;
  max: Binary<T>;
  neg: Unary<T>;
  abs: Unary<T>;
  sqrt: Unary<T>;
  floor: Unary<T>;
  ceil: Unary<T>;
  ifLess(a: T | number, b: T | number, then: T | number, otherwise: T | number): T;
  /** 2^n, for a whole n from -1022 to 1023. */
  powerOfTwo(n: T): T;
  /** floor(log2 a), for a positive normal number. */
  exponentOf(a: T): T;
}

const FRACTION_BITS = 52;
const EXPONENT_BIAS = 1023;

const bits = new DataView(new ArrayBuffer(8));
/** The fraction's bits that share the first 32 with the sign and the exponent. */
const HIGH_FRACTION_BITS = FRACTION_BITS - 32;

/** Computes at once, on one number. */
export const oneLane: Lanes<number> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
  neg: (a) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  ifLess: (a, b, then, otherwise) => (a < b ? then : otherwise),
  powerOfTwo(n) {
    bits.setFloat64(0, 0);
    bits.setUint32(0, (n + EXPONENT_BIAS) << HIGH_FRACTION_BITS);
    return bits.getFloat64(0);
  },
  exponentOf(a) {
    bits.setFloat64(0, a);
    return (bits.getUint32(0) >>> HIGH_FRACTION_BITS) - EXPONENT_BIAS;
  },
};

function lanewise(instruction: () => unknown) {
  return (...operands: (Pair | number)[]): Pair => {
    const pairs = operands.map((operand) => (typeof operand === "number" ? constant(operand) : operand));
    return variable(operation("v128", pairs, instruction));
  };
}

const shifted = (a: Pair, shift: () => unknown): Pair => variable(operation("v128", [a, FRACTION_BITS], shift));

/** A small whole number that is added to this stands in the low bits of the sum. */
const UNIT_IN_LAST_PLACE = 2 ** FRACTION_BITS;

export const bitOr = lanewise(v128.or);
/** All bits set in the lanes that hold NaN. */
export const whereNaN = (a: Pair): Pair => lanewise(f64x2.ne)(a, a);

/** Writes the WebAssembly for a pair or a quad of numbers. */
export const vectorLanes: Lanes<Pair> = {
  add: lanewise(f64x2.add),
  sub: lanewise(f64x2.sub),
  mul: lanewise(f64x2.mul),
  div: lanewise(f64x2.div),
  min: lanewise(f64x2.min),
  max: lanewise(f64x2.max),
  // Node 24 gets f64x2.neg wrong in a 256-bit vector, so these two work on the sign bit.
  neg: (a) => lanewise(v128.xor)(a, -0),
  abs: (a) => lanewise(v128.andnot)(a, -0),
  sqrt: lanewise(f64x2.sqrt),
  floor: lanewise(f64x2.floor),
  ceil: lanewise(f64x2.ceil),
  ifLess: (a, b, then, otherwise) => lanewise(v128.bitselect)(then, otherwise, lanewise(f64x2.lt)(a, b)),
  powerOfTwo: (n) => shifted(vectorLanes.add(n, UNIT_IN_LAST_PLACE + EXPONENT_BIAS), i64x2.shl),
  exponentOf: (a) =>
    vectorLanes.sub(bitOr(shifted(a, i64x2.shr_u), UNIT_IN_LAST_PLACE), UNIT_IN_LAST_PLACE + EXPONENT_BIAS),
};
