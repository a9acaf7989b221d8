// The operations that have a kernel.
import { atan, atan2, cos, cosh, erf, exp, log, pow, sin, sinh, tanh } from "./elementary.js";
import type { Lanes } from "./lanes.js";

export interface Operation {
  /** An operation of one operand ignores `b`. */
  on<T>(lanes: Lanes<T>, a: T, b: T): T;
  /** Answers for the rare arguments at which `on` gives NaN. */
  readonly otherwise?: (a: number, b: number) => number;
}

/** Adding 0 drops the sign of a zero, which no arithmetic but float64 has. */
export const plainAtan2 = (y: number, x: number) => Math.atan2(y + 0, x + 0);

const table = {
  add: { on: (lanes, a, b) => lanes.add(a, b) },
  sub: { on: (lanes, a, b) => lanes.sub(a, b) },
  mul: { on: (lanes, a, b) => lanes.mul(a, b) },
  div: { on: (lanes, a, b) => lanes.div(a, b) },
  min: { on: (lanes, a, b) => lanes.min(a, b) },
  max: { on: (lanes, a, b) => lanes.max(a, b) },
  neg: { on: (lanes, a) => lanes.neg(a) },
  abs: { on: (lanes, a) => lanes.abs(a) },
  sqrt: { on: (lanes, a) => lanes.sqrt(a) },
  floor: { on: (lanes, a) => lanes.floor(a) },
  ceil: { on: (lanes, a) => lanes.ceil(a) },
  // Only NaN fails both comparisons.
  step: { on: ({ ifLess }, a) => ifLess(0, a, 1, ifLess(a, 1, 0, a)) },
  exp: { on: exp, otherwise: Math.exp },
  log: { on: log, otherwise: Math.log },
  sin: { on: sin, otherwise: Math.sin },
  cos: { on: cos, otherwise: Math.cos },
  sinh: { on: sinh, otherwise: Math.sinh },
  cosh: { on: cosh, otherwise: Math.cosh },
  tanh: { on: tanh },
  erf: { on: erf },
  atan: { on: atan },
  atan2: { on: atan2, otherwise: plainAtan2 },
  pow: { on: pow, otherwise: Math.pow },
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof table;

export const operations: Readonly<Record<OperationName, Operation>> = table;

export const isOperationName = (name: string): name is OperationName => Object.hasOwn(table, name);
