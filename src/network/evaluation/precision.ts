import { exactValue } from "../../arithmetic/exact/double.js";
import { bitLength } from "../../arithmetic/exact/integers.js";
import { float64 } from "../../arithmetic/float64.js";
import { type RandomStream, randomStream } from "../../core/random.js";
import { mismatch } from "../../core/structure.js";
import { type Circuit, circuitOf } from "../circuit.js";
import { compileWithDerivative, type SlopedArithmetic } from "../gradient.js";
import type { Network, Weight } from "../network.js";
import { refiningEvaluator } from "./fixed-balls.js";
import { UNIT_ROUNDOFF } from "./split-doubles.js";

type Box = readonly (readonly [number, number])[];

export interface Precision {
  readonly float64Suffices: boolean;
  /** The most that rounding in float64 moves the value or a partial derivative on the box. It may be Infinity. */
  readonly float64Error: number;
  /** Whether `float64Error` is a worst-case bound or, where that is too large to decide, an estimate with a margin. */
  readonly standing: "derived" | "estimated";
  /** Decimal digits of working precision that are enough: 16 when float64 is. */
  readonly digits: number;
}

const DEFAULT_TOLERANCE = 1e-6;
const FLOAT64_DIGITS = 16;
/** The absolute error assumed of a float64 tanh. */
const TANH_ERROR = 8 * UNIT_ROUNDOFF;
const PROBES = 32;
const MARGIN = 4;

/** Bounds, over the box, on the size of a true value and on the error of the computed one. */
interface Envelope {
  readonly size: number;
  readonly error: number;
}

/** Higham's bound for inner products, in any order of summation. Points within rounding of a kink are left out. */
const worstCase: SlopedArithmetic<Envelope> = {
  linearCombination: (weights, bias) => (inputs) => {
    let [size, error] = [Math.abs(Number(bias)), 0];
    for (let term = 0; term < inputs.length; term++) {
      const weight = Math.abs(Number(weights[term])) + Number.MIN_VALUE;
      size += weight * inputs[term].size;
      error += weight * inputs[term].error;
    }
    return { size, error: error + (inputs.length + 3) * UNIT_ROUNDOFF * (size + error) };
  },
  mul(a, b) {
    const error = a.size * b.error + a.error * (b.size + b.error);
    return { size: a.size * b.size, error: error + UNIT_ROUNDOFF * (a.size * b.size + error) };
  },
  tanh: ({ size, error }) => ({ size: Math.min(size, 1), error: error + TANH_ERROR }),
  tanhSlope: ({ size, error }) => ({ size: 1, error: (2 * size + error) * error + 2 * UNIT_ROUNDOFF }),
  relu: (value) => value,
  step: () => ({ size: 1, error: 0 }),
};

function worstCaseError(circuit: Circuit, box: Box): number {
  // One partial derivative that is 1 for every coordinate bounds all of them.
  const inputs = box.map((ends) => [Math.max(...ends.map(Math.abs)), 1].map((size) => ({ size, error: 0 })));
  return Math.max(...compileWithDerivative(circuit, worstCase)(inputs).map(({ error }) => error));
}

/** Float64 with each result moved at random by more than its rounding, so that no lucky cancellation hides it. */
function shaken(stream: RandomStream): SlopedArithmetic<number> {
  const noise = (size: number) => stream.uniform(-4, 4) * UNIT_ROUNDOFF * size;
  return {
    linearCombination(weights: readonly Weight[], bias: Weight) {
      const [factors, start] = [weights.map(Number), Number(bias)];
      return (inputs) => {
        let [sum, size] = [start, Math.abs(start)];
        for (let term = 0; term < inputs.length; term++) {
          sum += factors[term] * inputs[term];
          size += Math.abs(factors[term] * inputs[term]);
        }
        return sum + noise(size);
      };
    },
    mul: (a, b) => a * b + noise(a * b),
    tanh: (value) => Math.tanh(value) + noise(1),
    tanhSlope: (tanh) => 1 - tanh * tanh + noise(1),
    relu: (value) => Math.max(value, 0),
    step: float64.step,
  };
}

/** The worst case ignores that errors cancel as the weights do. This measures them, after Vignes's CESTAC method. */
function measuredError(circuit: Circuit, box: Box): { error: number; size: number } {
  const stream = randomStream(0, "rounding");
  const forward = compileWithDerivative(circuit, shaken(stream));
  let [spread, size] = [0, 0];
  for (let probe = 0; probe < PROBES; probe++) {
    const coordinate = (ends: Box[number]) => (probe % 4 === 0 ? ends[stream.index(2)] : stream.uniform(...ends));
    // Random signs mix the partial derivatives, so that each shows at every probe.
    const point = box.map((ends) => [coordinate(ends), 2 * stream.index(2) - 1]);
    const [first, second] = [forward(point), forward(point)];
    spread = Math.max(spread, ...first.map((value, entry) => Math.abs(value - second[entry])));
    size = Math.max(size, ...first.map(Math.abs));
  }
  // A saturated layer can hide cancellation before it from every probe, so large weights count wherever they stand.
  const rowSums = circuit.neurons.map(({ weights }) =>
    weights.reduce<number>((sum, weight) => sum + Math.abs(Number(weight)), 0),
  );
  return { error: rowSums.reduce((most, sum) => Math.max(most, UNIT_ROUNDOFF * sum), MARGIN * spread), size };
}

/** The precision at which enclosures at the centre and two corners are within the tolerance. */
function digitsNeeded(circuit: Circuit, box: Box, tolerance: number): number {
  const { num, den } = exactValue(tolerance);
  const toleranceBits = bitLength(den) - bitLength(num) + 1;
  const refine = refiningEvaluator(circuit, 128, FLOAT64_DIGITS);
  const needs = [0, 0.5, 1].map((share) =>
    refine(
      box.map(([low, high]) => low + share * (high - low)),
      (balls, bits) => {
        const needed = Math.max(...balls.map(({ radius }) => bitLength(radius))) + toleranceBits;
        return needed <= bits ? needed : undefined;
      },
    ),
  );
  return Math.max(FLOAT64_DIGITS + 1, Math.ceil(Math.max(...needs) * Math.log10(2)));
}

/**
 * Whether float64 gives a network's value and gradient on a box to within `tolerance`, an absolute error. The default
 * is 1e-6, times their size where that exceeds 1.
 */
export function precisionNeeded(network: Network, box: Box, tolerance?: number): Precision {
  const circuit = circuitOf(network);
  if (tolerance !== undefined && !(tolerance >= 0 && tolerance < Infinity))
    throw mismatch("tolerance", "finite and not negative", tolerance);
  const bound = worstCaseError(circuit, box);
  if (bound <= (tolerance ?? DEFAULT_TOLERANCE)) {
    return { float64Suffices: true, float64Error: bound, standing: "derived", digits: FLOAT64_DIGITS };
  }
  const { error, size } = measuredError(circuit, box);
  const float64Error = Number.isNaN(error) ? Infinity : error;
  const allowed = tolerance ?? DEFAULT_TOLERANCE * (error < size * DEFAULT_TOLERANCE ? Math.max(1, size) : 1);
  const float64Suffices = float64Error <= allowed;
  const digits = float64Suffices ? FLOAT64_DIGITS : digitsNeeded(circuit, box, Math.max(allowed, Number.MIN_VALUE));
  return { float64Suffices, float64Error, standing: "estimated", digits };
}

/** Constructed networks cancel large terms. This much noise in a value or gradient still leaves them of use. */
const TOLERATED_ROUNDING = 5e-4;
/** An estimate varies with the box and the probes, so a promise that a network will be accepted keeps a margin. */
export const PROMISED_ROUNDING = TOLERATED_ROUNDING / 5;

/** `precisionNeeded`, as training and evaluation in float64 ask it: they accept some noise. */
export function precisionTolerated(network: Network, box: Box): Precision {
  const strict = precisionNeeded(network, box);
  if (strict.float64Suffices) return strict;
  const lenient = precisionNeeded(network, box, TOLERATED_ROUNDING);
  if (!lenient.float64Suffices) return strict;
  return lenient.float64Error <= strict.float64Error
    ? lenient
    : { ...strict, float64Suffices: true, digits: FLOAT64_DIGITS };
}
