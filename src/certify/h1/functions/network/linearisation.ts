// What an affine form needs to know of an activation.
import * as kernels from "../../../../arithmetic/strips/kernels.js";
import { greatestSize, leastSize, NO_BOUND, type Strip, strip } from "../../../../arithmetic/strips/strip.js";
import { type Activation, activationTable } from "../../../../network/activations.js";
import { type Side, StripNeurons } from "./strip-neurons.js";

/** For p + d in the strip, f(p + d) is within |d| (e1 + e2 |d| + e3 |d|^2) of f(p) + linear d + quadratic d^2. */
export interface Expansion {
  readonly linear: number;
  readonly quadratic: number;
  readonly e1: number;
  readonly e2: number;
  readonly e3: number;
}

export interface Linearisation {
  /** The activation and its derivative, on the whole strip of its argument. */
  readonly value: Strip;
  readonly slope: Strip;
  /** The activation at one real point of that strip. */
  readonly atPoint: Strip;
  /** Taylor's formula at that point, for an activation that has it worked out. */
  readonly expansion?: Expansion;
}

/** `sides` is filled on the real cell, and holds the activation to the same branches on later strips. */
export type Linearise = (argument: Strip, point: number, sides: Side[]) => Linearisation;

function fromTable(activation: Activation): Linearise {
  const neurons = new StripNeurons();
  const valueAt = activationTable[activation].value(neurons);
  const slopeAt = activationTable[activation].slope(neurons);
  return (argument, point, sides) => {
    neurons.follow(sides);
    const value = valueAt(argument);
    const slope = slopeAt(argument, value);
    neurons.follow(sides);
    return { value, slope, atPoint: valueAt(strip(point)) };
  };
}

/** Over twice the error of a kernel and of the few roundings in any one line of `ofTanh`. */
const SLACK = 4e-15;
const GROWN = 1 + SLACK;
const SHRUNK = 1 - SLACK;
/** Covers underflow, and keeps the imaginary parts of a strip that is not real above zero. */
const LEAST = 1e-300;

/**
 * With T = tanh and S = 1 - T^2, the first three derivatives are S, -2 T S and S (4 - 6 S). The kernel's 14 u leaves S
 * off by 30 u and T S by 45 u, where SLACK is 36 u. The third derivative is bounded on the whole strip.
 */
export function tanhExpansion(atPoint: number, slope: Strip): Expansion {
  const linear = 1 - atPoint * atPoint;
  const size = greatestSize(slope);
  // Either difference may cancel, but is off by no more than 6 u size and its own last rounding.
  const factor = Math.max(4 - 6 * slope.lo, 6 * slope.hi - 4) + SLACK * size;
  const squaredHeight = slope.im * slope.im;
  const thirdDerivative = Math.sqrt((size * size + squaredHeight) * (factor * factor + 36 * squaredHeight));
  return { linear, quadratic: -atPoint * linear, e1: SLACK, e2: 2 * SLACK, e3: (thirdDerivative / 6) * GROWN };
}

/** The strips' formulas for tanh and 1 - tanh^2, with a margin in place of directed rounding, which is ten times slower. */
function ofTanh(argument: Strip, point: number): Linearisation {
  const nearest = Math.max(0, kernels.tanh(leastSize(argument)) * SHRUNK - LEAST);
  const steepest = 1 - nearest * nearest + SLACK;
  let farthest = kernels.tanh(greatestSize(argument)) * GROWN + LEAST;
  let height = 0;
  let slopeHeight = 0;
  if (argument.im > 0) {
    const sine = argument.im < 1.5 ? kernels.sin(argument.im) * GROWN : 1;
    const denominator = SHRUNK - sine * sine * steepest;
    if (!(denominator > 0)) return { value: NO_BOUND, slope: NO_BOUND, atPoint: NO_BOUND };
    const gain = GROWN / denominator;
    farthest *= gain;
    height = Math.min(sine, 0.5) * steepest * gain + LEAST;
    slopeHeight = 2 * farthest * height * GROWN + LEAST;
  }
  const atPoint = kernels.tanh(point);
  const error = Math.abs(atPoint) * SLACK + LEAST;
  const slope = strip(SHRUNK - farthest * farthest * GROWN, (steepest + height * height) * GROWN, slopeHeight);
  return {
    value: strip(argument.lo >= 0 ? nearest : -farthest, argument.hi <= 0 ? -nearest : farthest, height),
    slope,
    atPoint: strip(atPoint - error, atPoint + error),
    expansion: tanhExpansion(atPoint, slope),
  };
}

const known = new Map<Activation, Linearise>([["tanh", ofTanh]]);

export function linearisationOf(activation: Activation): Linearise {
  let linearise = known.get(activation);
  if (!linearise) {
    linearise = fromTable(activation);
    known.set(activation, linearise);
  }
  return linearise;
}
