// Correctly rounded values and gradients: on split doubles where they decide the digits, and else on fixed-point balls.

import { digitsOption } from "../../arithmetic/common-options.js";
import { bitLength, magnitude, powerOfTen } from "../../arithmetic/exact/integers.js";
import { twoTo } from "../../arithmetic/taylor/outward.js";
import { checkedLater, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import type { Place } from "../../core/phrase.js";
import { readList } from "../../core/structure.js";
import { compileBackward } from "../backward.js";
import { type Circuit, circuitOf } from "../circuit.js";
import { checkAnyNetwork } from "../files/check-graph.js";
import { readWeights } from "../files/read.js";
import { type AnyNetwork, inputDimension, type Weight } from "../network.js";
import type { Evaluation, PointValue } from "./evaluation.js";
import { type FixedBall, refiningEvaluator } from "./fixed-balls.js";
import { withReference } from "./reference-values.js";
import { SplitArithmetic } from "./split-arithmetic.js";

export const evaluateOptions = {
  network: {
    read: (place: Place, given: AnyNetwork) => checkAnyNetwork(given, place),
    help: "the network to evaluate",
    required: true,
  },
  /** As in a network, a number means that exact double and a string that exact decimal. */
  points: { read: checkedLater<readonly (readonly Weight[])[]>(), help: "a list of points", required: true },
  digits: digitsOption,
  /** A value for each point, to compare the network with. */
  reference: { read: checkedLater<readonly Weight[]>() },
} satisfies OptionTable;

export type EvaluateOptions = OptionsOf<typeof evaluateOptions>;

export type { Evaluation, PointValue };

/** Cancellation to exactly zero cannot be proved, so the search ends this many places past the digits asked for. */
const EXTRA_PLACES = 100;
/** Split doubles seldom decide more digits than this. */
export const MOST_SPLIT_DIGITS = 14;
/** Fixed point with this many bits holds the range of split doubles, and its integers are finite as doubles. */
const SPLIT_BITS = 400;
/** A block has at most this many points, and fewer if all its neurons together would hold more than `MOST_LIVE_NUMBERS`. */
const MOST_LANES = 256;
const MOST_LIVE_NUMBERS = 2 ** 22;

/** The digits of size / 2^bits, rounded half up, laid out as `toPrecision` would. */
function fixedText(size: bigint, bits: number, digits: number): string {
  let exponent = Math.floor((bitLength(size) - 1 - bits) * Math.log10(2));
  const rounded = () => {
    const tens = digits - 1 - exponent;
    const scaled = tens >= 0 ? size * powerOfTen(tens) : size / powerOfTen(-tens);
    return String(((scaled >> BigInt(bits - 1)) + 1n) >> 1n);
  };
  let text = rounded();
  while (text.length > digits) {
    exponent++;
    text = rounded();
  }
  const pointAfter = (count: number) => (count < digits ? `${text.slice(0, count)}.${text.slice(count)}` : text);
  if (exponent < -6 || exponent >= digits) return `${pointAfter(1)}e${exponent < 0 ? "" : "+"}${exponent}`;
  return exponent < 0 ? `0.${"0".repeat(-exponent - 1)}${text}` : pointAfter(exponent + 1);
}

/** The rounded decimal that the ball decides, if it does. */
function ballText({ middle, radius }: FixedBall, bits: number, digits: number): string | undefined {
  const size = magnitude(middle);
  const places = digits + EXTRA_PLACES;
  if (size + radius === 0n) return "0";
  if (((size + radius) * powerOfTen(places)) >> BigInt(bits) === 0n) return `0e-${places}`;
  if (size <= radius) return undefined;
  const text = fixedText(size + radius, bits, digits);
  // A number that stays on the border between two roundings is a tie, which goes away from zero.
  const isDecided = text === fixedText(size - radius, bits, digits) || radius * powerOfTen(places) < size;
  return isDecided ? `${middle < 0n ? "-" : ""}${text}` : undefined;
}

/** The same for high + low, with this error. */
function splitText(high: number, low: number, error: number, digits: number): string | undefined {
  const value = high + low;
  if (value === 0 && error === 0) return "0";
  // The second term covers the rounding of `value` and of the two ends.
  const radius = error + 1.25 * Number.EPSILON * Math.abs(value);
  if (!(radius < Math.abs(value))) return undefined;
  const text = (value - radius).toPrecision(digits);
  if (text === (value + radius).toPrecision(digits)) return text;
  // Most often that term is to blame, and integers do without it. Each conversion loses under a unit.
  const fixed = (x: number) => BigInt(Math.trunc(x * twoTo(SPLIT_BITS)));
  return ballText({ middle: fixed(high) + fixed(low), radius: fixed(error) + 3n }, SPLIT_BITS, digits);
}

const allKnown = (texts: (string | undefined)[]) => (texts.includes(undefined) ? undefined : (texts as string[]));

/** For a block of points, the texts of the value and the partial derivatives, where 20 digits decide them. */
function quickEvaluator(circuit: Circuit, lanes: number, digits: number) {
  const split = new SplitArithmetic(lanes);
  const evaluate = compileBackward(circuit, split);
  return (block: EvaluateOptions["points"]) => {
    const coordinates = block[0].map((_, axis) => split.from(block.map((point) => point[axis])));
    const results = evaluate(coordinates);
    const texts = block.map((_, lane) =>
      allKnown(results.map(({ high, low, error }) => splitText(high[lane], low[lane], error, digits))),
    );
    for (const spent of [...coordinates, ...results]) split.release(spent);
    return texts;
  };
}

export function readPoints(given: EvaluateOptions["points"], dimension: number) {
  return readList("points", given, "points").map((point, index) =>
    readWeights(`points[${index}]`, point, dimension, "one for each input of the network"),
  );
}

export function readEvaluateOptions(options: EvaluateOptions) {
  const { network, points: given, digits, reference } = readOptions(evaluateOptions, options);
  const dimension = inputDimension(network);
  const points = readPoints(given, dimension);
  if (reference !== undefined) readWeights("reference", reference, points.length, "one for each point");
  return { network, dimension, points, digits, reference };
}

/** A network's values and gradients, with every digit right however much its weights cancel. */
export function evaluateNetwork(options: EvaluateOptions): Evaluation {
  const { network, dimension, points, digits, reference } = readEvaluateOptions(options);
  const circuit = circuitOf(network);
  const lanes = Math.min(
    points.length,
    MOST_LANES,
    Math.ceil(MOST_LIVE_NUMBERS / (dimension + circuit.neurons.length)),
  );
  const quick = digits <= MOST_SPLIT_DIGITS ? quickEvaluator(circuit, lanes, digits) : undefined;
  let refine: ReturnType<typeof refiningEvaluator> | undefined;
  const exactly = (point: readonly Weight[]) => {
    refine ??= refiningEvaluator(circuit, 64 + 4 * digits, digits + EXTRA_PLACES);
    return refine(point, (balls, bits) => allKnown(balls.map((ball) => ballText(ball, bits, digits))));
  };
  const results: PointValue[] = [];
  for (let start = 0; start < points.length; start += lanes) {
    const block = points.slice(start, start + lanes);
    const quickTexts = quick?.(block);
    for (const [lane, x] of block.entries()) {
      const texts = quickTexts?.[lane] ?? exactly(x);
      results.push({ x, value: texts[0], gradient: texts.slice(1) });
    }
  }
  return withReference({ dimension, digits, standing: "enclosed", points: results }, reference);
}
