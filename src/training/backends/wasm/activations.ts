// The activations that the WebAssembly backend can train, as code on two lanes.
import { type Pair, variable } from "../../../kernels/wasm/assembler.js";
import { add, and, div, greater, max, mul, mulAdd, mulSub } from "../../../kernels/wasm/pairs.js";
import { tanh } from "../../../kernels/wasm/tanh.js";
import type { Activation } from "../../../network/activations.js";
import { type ActivationKernels, kernelFor } from "../backend.js";

/** An activation s, with its derivatives as functions of the one number that the forward pass saves. */
interface Rule {
  saved(z: Pair): Pair;
  /** s(z), unless it is the saved number itself. */
  value?(saved: Pair): Pair;
  /** x s'(z). */
  timesSlope(saved: Pair, x: Pair): Pair;
  /** Absent when s'' = 0. */
  curved?: {
    /** -x s''(z) / s'(z), and 0 where both vanish. */
    timesCurvatureRatio(saved: Pair, x: Pair): Pair;
    second(saved: Pair): Pair;
    third?(saved: Pair): Pair;
  };
}

const wherePositive = (saved: Pair, x: Pair | number) => and(x, greater(saved, 0));
const tanhSlope = (a: Pair) => mulSub(a, a, 1);

const RULES: ActivationKernels<Rule> = {
  linear: { saved: (z) => z, timesSlope: (_, x) => x },
  relu: { saved: (z) => max(z, 0), timesSlope: wherePositive },
  relu2: {
    saved: (z) => max(z, 0),
    value: (r) => mul(r, r),
    timesSlope: (r, x) => mul(add(r, r), x),
    curved: {
      timesCurvatureRatio: (r, x) => wherePositive(r, div(mul(x, -1), r)),
      second: (r) => wherePositive(r, 2),
    },
  },
  tanh: {
    saved: tanh,
    timesSlope: (a, x) => mul(tanhSlope(a), x),
    curved: {
      timesCurvatureRatio: (a, x) => mul(add(a, a), x),
      second: (a) => mul(mul(a, -2), tanhSlope(a)),
      third(a) {
        const slope = variable(tanhSlope(a));
        return mul(slope, mulAdd(slope, -6, 4));
      },
    },
  },
};

export const ruleOf = (activation: Activation): Rule => kernelFor("wasm", RULES, activation);

export const hasKernel = (activation: Activation): boolean => RULES[activation] !== undefined;
