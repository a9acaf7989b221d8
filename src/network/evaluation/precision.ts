// Whether float64 is enough for a network, and how many digits are if it is not.
import { exactValue } from "../../arithmetic/exact/double.js";
import { bitLength } from "../../arithmetic/exact/integers.js";
import { randomStream } from "../../core/random.js";
import { mismatch } from "../../core/structure.js";
import { type Circuit, circuitOf, weightedNeurons } from "../circuit.js";
import { compileWithDerivative } from "../gradient.js";
import type { AnyNetwork } from "../network.js";
import { refiningEvaluator } from "./fixed-balls.js";
import { randomlyRounded, UNIT_ROUNDOFF, worstCase } from "./rounding.js";

export type Box = readonly (readonly [number, number])[];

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
const PROBES = 32;
/** The estimate is this many times the largest change that the probes see. */
const MARGIN = 4;

function worstCaseError(circuit: Circuit, box: Box): number {
  // One partial derivative that is 1 for every coordinate bounds all of them.
  const derivative = { size: 1, error: 0 };
  const inputs = box.map((ends) => [{ size: Math.max(...ends.map(Math.abs)), error: 0 }, derivative]);
  return Math.max(...compileWithDerivative(circuit, worstCase)(inputs).map(({ error }) => error));
}

/** The worst case ignores that errors cancel as the weights do. This measures them, after Vignes's CESTAC method. */
function measuredError(circuit: Circuit, box: Box): { error: number; size: number } {
  const stream = randomStream(0, "rounding");
  const forward = compileWithDerivative(circuit, randomlyRounded(stream));
  let spread = 0;
  let size = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    const atCorner = probe % 4 === 0;
    const coordinate = (ends: Box[number]) => (atCorner ? ends[stream.index(2)] : stream.uniform(...ends));
    // Random signs mix the partial derivatives, so that each shows at every probe.
    const point = box.map((ends) => [coordinate(ends), 2 * stream.index(2) - 1]);
    const first = forward(point);
    const second = forward(point);
    spread = Math.max(spread, ...first.map((value, entry) => Math.abs(value - second[entry])));
    size = Math.max(size, ...first.map(Math.abs));
  }
  // A saturated layer can hide cancellation before it from every probe, so large weights count wherever they stand.
  const rowSums = weightedNeurons(circuit).map(({ weights }) =>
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
export function precisionNeeded(network: AnyNetwork, box: Box, tolerance?: number): Precision {
  const circuit = circuitOf(network);
  if (tolerance !== undefined && !(tolerance >= 0 && tolerance < Infinity))
    throw mismatch("tolerance", "finite and not negative", tolerance);
  const bound = worstCaseError(circuit, box);
  if (bound <= (tolerance ?? DEFAULT_TOLERANCE)) {
    return { float64Suffices: true, float64Error: bound, standing: "derived", digits: FLOAT64_DIGITS };
  }
  const { error, size } = measuredError(circuit, box);
  const float64Error = Number.isNaN(error) ? Infinity : error;
  // The size was measured in float64 too, so it counts only if the error is small beside it.
  const trustedSize = error < size * DEFAULT_TOLERANCE ? Math.max(1, size) : 1;
  const allowed = tolerance ?? DEFAULT_TOLERANCE * trustedSize;
  const float64Suffices = float64Error <= allowed;
  const digits = float64Suffices ? FLOAT64_DIGITS : digitsNeeded(circuit, box, Math.max(allowed, Number.MIN_VALUE));
  return { float64Suffices, float64Error, standing: "estimated", digits };
}

/** Constructed networks cancel large terms. This much noise in a value or gradient still leaves them of use. */
const TOLERATED_ROUNDING = 5e-4;
/** An estimate varies with the box and the probes, so a promise that a network will be accepted keeps a margin. */
export const PROMISED_ROUNDING = TOLERATED_ROUNDING / 5;

/** `precisionNeeded`, as training and evaluation in float64 ask it: they accept some noise. */
export function precisionTolerated(network: AnyNetwork, box: Box): Precision {
  const strict = precisionNeeded(network, box);
  if (strict.float64Suffices) return strict;
  const lenient = precisionNeeded(network, box, TOLERATED_ROUNDING);
  if (!lenient.float64Suffices) return strict;
  return lenient.float64Error <= strict.float64Error
    ? lenient
    : { ...strict, float64Suffices: true, digits: FLOAT64_DIGITS };
}
