// Finds a wide and a deep network with exactly the same number of parameters.
import { upTo } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { optionName, phrase } from "../../core/phrase.js";
import { innerParameterCount } from "../../network/flat.js";

/** Hidden widths of two networks with exactly this many weights and biases. */
export interface EqualShapes {
  parameters: number;
  wide: number[];
  deep: number[];
}

/** A narrower ReLU layer is too often dead from the start. */
const LEAST_WIDTH = 3;
/** The count may differ by this factor from the one asked for. */
const MOST_SIZE_RATIO = 1.5;
/** How far a width may lie from that of the network whose layers are all equal. */
const MOST_WIDTH_CHANGE = 5;

const countOf = (dimension: number, widths: readonly number[]) =>
  innerParameterCount({ dimension, subnetworks: 1, hidden: widths.map((width) => ({ width, activation: "linear" })) });

/** The most even widths (first, middle, ..., middle, last) with this count, if none is over twice another. */
function deepWidths(dimension: number, layers: number, parameters: number): number[] | undefined {
  const shape = (first: number, middle: number, last: number) => [first, ...Array(layers - 2).fill(middle), last];
  let equalWidth = LEAST_WIDTH;
  while (countOf(dimension, Array(layers).fill(equalWidth)) < parameters) equalWidth++;
  const near = upTo(2 * MOST_WIDTH_CHANGE + 1)
    .map((offset) => equalWidth - MOST_WIDTH_CHANGE + offset)
    .filter((width) => width >= LEAST_WIDTH);
  const unevenness = (widths: number[]) => Math.max(...widths) / Math.min(...widths);
  return near
    .flatMap((first) => near.flatMap((middle) => near.map((last) => shape(first, middle, last))))
    .filter((widths) => countOf(dimension, widths) === parameters && unevenness(widths) <= 2)
    .sort((a, b) => unevenness(a) - unevenness(b))[0];
}

/** The count nearest to `asked` that one hidden layer and `layers` of them can both have. */
export function equalShapes(dimension: number, layers: number, asked: number): EqualShapes {
  const perNeuron = dimension + 2;
  const mostNeurons = Math.ceil((MOST_SIZE_RATIO * asked) / perNeuron);
  const widths = upTo(mostNeurons).map((index) => index + 1);
  const candidates = widths
    .map((width) => ({ parameters: countOf(dimension, [width]), wide: [width] }))
    .filter(({ parameters }) => Math.max(parameters / asked, asked / parameters) <= MOST_SIZE_RATIO)
    .sort((a, b) => Math.abs(a.parameters - asked) - Math.abs(b.parameters - asked));
  for (const candidate of candidates) {
    const deep = deepWidths(dimension, layers, candidate.parameters);
    if (deep) return { ...candidate, deep };
  }
  const least = countOf(dimension, Array(layers).fill(LEAST_WIDTH));
  throw new InputError(
    phrase`${optionName("parameters")} must be near a count that both 1 and ${layers} hidden layers can have, got ${asked}. In dimension ${dimension} the deep network has at least ${least}.`,
  );
}
