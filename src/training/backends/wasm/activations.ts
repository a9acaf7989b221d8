import { type Pair, variable } from "../../../kernels/wasm/assembler.js";
import { add, and, div, greater, max, mul, mulAdd, mulSub } from "../../../kernels/wasm/pairs.js";
import { tanh } from "../../../kernels/wasm/tanh.js";
import type { Activation } from "../../../network/network.js";

/** An activation s, with its derivatives as functions of a memo that the forward pass leaves. */
interface Rule {
  memo(z: Pair): Pair;
  /** s(z), unless it is the memo itself. */
  value?(memo: Pair): Pair;
  /** x s'(z). */
  timesSlope(memo: Pair, x: Pair): Pair;
  /** Absent when s'' = 0. */
  curved?: {
    /** -x s''(z) / s'(z), and 0 where both vanish. */
    timesDecay(memo: Pair, x: Pair): Pair;
    second(memo: Pair): Pair;
    third?(memo: Pair): Pair;
  };
}

const wherePositive = (memo: Pair, x: Pair | number) => and(x, greater(memo, 0));
const tanhSlope = (a: Pair) => mulSub(a, a, 1);

export const RULES: Record<Activation, Rule> = {
  linear: { memo: (z) => z, timesSlope: (_, x) => x },
  relu: { memo: (z) => max(z, 0), timesSlope: wherePositive },
  relu2: {
    memo: (z) => max(z, 0),
    value: (r) => mul(r, r),
    timesSlope: (r, x) => mul(add(r, r), x),
    curved: {
      timesDecay: (r, x) => wherePositive(r, div(mul(x, -1), r)),
      second: (r) => wherePositive(r, 2),
    },
  },
  tanh: {
    memo: tanh,
    timesSlope: (a, x) => mul(tanhSlope(a), x),
    curved: {
      timesDecay: (a, x) => mul(add(a, a), x),
      second: (a) => mul(mul(a, -2), tanhSlope(a)),
      third(a) {
        const slope = variable(tanhSlope(a));
        return mul(slope, mulAdd(slope, -6, 4));
      },
    },
  },
};
