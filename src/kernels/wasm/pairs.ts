// Arithmetic on float64 lanes: the two of a pair, or the four of a quad.
import { f64x2, i8x16, i64x2, v128 } from "wasmati";
import { halves, invariant, markAsQuad, operation, type Pair, twice, variable } from "./assembler.js";

export function constant(value: number): Pair {
  const made = operation("v128", [], () => v128.const("f64x2", [value, value]));
  // Making a zero is cheaper than keeping one.
  return Object.is(value, 0) ? made : invariant(String(value), made);
}

/** A number stands for itself in both lanes. */
type Operand = Pair | number;
const pairOf = (operand: Operand) => (typeof operand === "number" ? constant(operand) : operand);

function lanewise(instruction: () => unknown, ...operands: Operand[]): Pair {
  return operation("v128", operands.map(pairOf), instruction);
}

export const add = (a: Operand, b: Operand) => lanewise(f64x2.add, a, b);
export const sub = (a: Operand, b: Operand) => lanewise(f64x2.sub, a, b);
export const mul = (a: Operand, b: Operand) => lanewise(f64x2.mul, a, b);
export const div = (a: Operand, b: Operand) => lanewise(f64x2.div, a, b);
/** The smaller and the larger; a NaN in the first operand is kept. */
export const min = (a: Operand, b: Operand) => lanewise(f64x2.pmin, a, b);
export const max = (a: Operand, b: Operand) => lanewise(f64x2.pmax, a, b);
/** All bits set in the lanes where a > b. */
export const greater = (a: Operand, b: Operand) => lanewise(f64x2.gt, a, b);
export const and = (a: Operand, b: Operand) => lanewise(v128.and, a, b);
export const xor = (a: Operand, b: Operand) => lanewise(v128.xor, a, b);
export const shiftLeft = (a: Pair, bits: number): Pair => operation("v128", [a, bits], i64x2.shl);

/** Lanes 0 and 1 are those of a, lanes 2 and 3 those of b. */
function pick(lanes: [number, number], a: Pair, b: Pair): Pair {
  const bytes = lanes.flatMap((lane) => Array.from({ length: 8 }, (_, byte) => 8 * lane + byte));
  return operation("v128", [a, b], () => i8x16.shuffle(bytes as Parameters<typeof i8x16.shuffle>[0]));
}

export const firstLanes = (a: Pair, b: Pair): Pair => pick([0, 2], a, b);

/** The sum of a's lanes, and the sum of b's. Each is used twice, so pass variables. */
export const laneSums = (a: Pair, b: Pair): Pair => add(firstLanes(a, b), pick([1, 3], a, b));

/** A variable in which quads are added up. */
export const quadSum = () => variable(twice(constant(0)));

/** The sum of a quad's two pairs. */
export function sumOfHalves(quad: Pair): Pair {
  // V8 splits a vector where it is made. Without this copy that would be in the loop that sums it.
  const held = variable(and(quad, quad));
  markAsQuad(held);
  const [lower, upper] = halves(held);
  return variable(add(lower, upper));
}

let fusing = false;

/** Writes code whose multiply-adds are single instructions of relaxed SIMD, or else a product and a sum. */
export function withFusion<T>(fused: boolean, write: () => T): T {
  fusing = fused;
  try {
    return write();
  } finally {
    fusing = false;
  }
}

/** c + a b. */
export const mulAdd = (a: Operand, b: Operand, c: Operand): Pair =>
  fusing ? lanewise(f64x2.relaxed_madd, a, b, c) : add(mul(a, b), c);
/** c - a b. */
export const mulSub = (a: Operand, b: Operand, c: Operand): Pair =>
  fusing ? lanewise(f64x2.relaxed_nmadd, a, b, c) : sub(c, mul(a, b));
