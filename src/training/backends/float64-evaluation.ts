// A network's values and gradients in float64: on the training kernels where they can run it, else as a pointwise program.
import { largestSize } from "../../core/arrays.js";
import { InputError } from "../../core/input-error.js";
import { checkedLater, type OptionsOf, type OptionTable, readOptions } from "../../core/options.js";
import { optionName, type Place, phrase } from "../../core/phrase.js";
import { circuitOf } from "../../network/circuit.js";
import {
  type EvaluateOptions,
  type Evaluation,
  evaluateOptions,
  MOST_SPLIT_DIGITS,
  readEvaluateOptions,
  readPoints,
} from "../../network/evaluation/evaluate.js";
import { compileInFloat64, type ValuesAndGradients } from "../../network/evaluation/float64-program.js";
import { exactNearKinks } from "../../network/evaluation/kinks.js";
import { precisionTolerated } from "../../network/evaluation/precision.js";
import { withReference } from "../../network/evaluation/reference-values.js";
import { flatten, irregularity, MOST_KERNEL_DEPTH } from "../../network/flat.js";
import { type AnyNetwork, inputDimension, isGraph, type Network } from "../../network/network.js";
import { hasKernel } from "./wasm/activations.js";
import { wasmBackend } from "./wasm/backend.js";

const MOST_DIGITS = 15;

/** Float64 cannot do the job, and `evaluateNetwork` can. */
export class BeyondFloat64 extends InputError {}

type PointList = EvaluateOptions["points"];

const arrayOptions = {
  network: evaluateOptions.network,
  /** The coordinates, point after point. A list of points, as `evaluateNetwork` takes it, will do too. */
  points: { read: checkedLater<Float64Array | Float32Array | PointList>(), help: "the coordinates", required: true },
} satisfies OptionTable;

export type ArrayOptions = OptionsOf<typeof arrayOptions>;

export interface ArrayEvaluation extends ValuesAndGradients {
  readonly dimension: number;
  readonly standing: "estimated";
  /** The absolute error of any entry. Digits below it mean nothing. */
  readonly float64Error: number;
}

function isForKernels(network: AnyNetwork): network is Network {
  if (isGraph(network) || irregularity(network)) return false;
  const { layers } = network.subnetworks[0];
  return layers.length <= MOST_KERNEL_DEPTH && layers.every(({ activation }) => hasKernel(activation));
}

function allFinite(numbers: Float64Array): boolean {
  for (let index = 0; index < numbers.length; index++) if (!Number.isFinite(numbers[index])) return false;
  return true;
}

function requireFinite(results: ValuesAndGradients): ValuesAndGradients {
  if (allFinite(results.value) && allFinite(results.gradient)) return results;
  throw new BeyondFloat64("float64 gives no finite result at one of the points.");
}

/** Evaluates any network on one batch of points after another, `pointCount` in all if that is known. Dispose of it. */
export async function openFloat64Evaluator(network: AnyNetwork, place: Place, pointCount = Infinity) {
  if (!isForKernels(network)) {
    const run = compileInFloat64(circuitOf(network));
    return { evaluate: (coordinates: Float64Array) => requireFinite(run(coordinates)), dispose() {} };
  }
  const { architecture, parameters } = flatten(network, place);
  const engine = await wasmBackend.create(architecture, { order: 1, work: pointCount * parameters.length });
  return {
    evaluate: (coordinates: Float64Array): ValuesAndGradients => engine.evaluate(parameters, coordinates, 1),
    dispose: () => engine.dispose(),
  };
}

function boxAround(coordinates: Float64Array, dimension: number): [number, number][] {
  return Array.from({ length: dimension }, (_, axis) => {
    let low = Infinity;
    let high = -Infinity;
    for (let entry = axis; entry < coordinates.length; entry += dimension) {
      const coordinate = coordinates[entry];
      if (Number.isNaN(coordinate)) throw new InputError(phrase`${optionName("points")}: entry ${entry} is NaN.`);
      if (coordinate < low) low = coordinate;
      if (coordinate > high) high = coordinate;
    }
    return [low, high];
  });
}

/** The results with their error, which holds away from kinks. It refuses a network that float64 cannot evaluate. */
async function awayFromKinks(network: AnyNetwork, coordinates: Float64Array) {
  const box = boxAround(coordinates, inputDimension(network));
  if (!box.every(([low, high]) => high - low < Infinity))
    throw new BeyondFloat64("a point is past the range of float64.");
  const { float64Suffices, float64Error, digits: needed } = precisionTolerated(network, box);
  if (!float64Suffices) {
    throw new BeyondFloat64(`float64 cannot evaluate this network, which needs about ${needed} digits.`);
  }
  const pointCount = coordinates.length / box.length;
  const { evaluate, dispose } = await openFloat64Evaluator(network, optionName("network"), pointCount);
  try {
    const { value, gradient } = requireFinite(evaluate(coordinates));
    return { value, gradient, float64Error, box };
  } finally {
    dispose();
  }
}

function coordinatesOf(points: PointList, dimension: number): Float64Array {
  const coordinates = new Float64Array(points.length * dimension);
  for (let entry = 0; entry < coordinates.length; entry++) {
    coordinates[entry] = Number(points[Math.floor(entry / dimension)][entry % dimension]);
  }
  return coordinates;
}

/** The coordinates as doubles, and each point exactly as it was given. */
function readCoordinates(given: ArrayOptions["points"], dimension: number) {
  if (!ArrayBuffer.isView(given)) {
    const points = readPoints(given, dimension);
    return { coordinates: coordinatesOf(points, dimension), pointAt: (index: number) => points[index] };
  }
  const isOfFloats = given instanceof Float64Array || given instanceof Float32Array;
  if (!isOfFloats || given.length === 0 || given.length % dimension !== 0) {
    throw new InputError(
      phrase`${optionName("points")} must be a Float64Array or a Float32Array with ${dimension} coordinates for each point, got a ${given.constructor.name} of length ${given.length}.`,
    );
  }
  const coordinates = given instanceof Float64Array ? given : Float64Array.from(given);
  const pointAt = (index: number) => [...coordinates.subarray(index * dimension, (index + 1) * dimension)];
  return { coordinates, pointAt };
}

/** Any network's values and gradients in float64, from a typed array to typed arrays. */
export async function evaluateArrays(options: ArrayOptions): Promise<ArrayEvaluation> {
  const { network, points } = readOptions(arrayOptions, options);
  const dimension = inputDimension(network);
  const { coordinates, pointAt } = readCoordinates(points, dimension);
  const { value, gradient, float64Error: usualError, box } = await awayFromKinks(network, coordinates);
  let float64Error = usualError;
  for (const [index, exact] of exactNearKinks(network, coordinates, box, pointAt, MOST_SPLIT_DIGITS)) {
    const results = [exact.value, ...exact.gradient].map(Number);
    value[index] = results[0];
    gradient.set(results.slice(1), index * dimension);
    float64Error = Math.max(float64Error, largestSize(results) * 10 ** (1 - MOST_SPLIT_DIGITS));
  }
  return { dimension, standing: "estimated", float64Error, value, gradient };
}

/** A number with no digit past `places` decimal places. */
function textTo(places: number, digits: number, value: number): string {
  const known = Math.floor(Math.log10(Math.abs(value))) + 1 + places;
  return known >= 1 ? value.toPrecision(Math.min(known, digits, MOST_DIGITS)) : `0e${-places}`;
}

/** `evaluateNetwork` in float64: much faster, but with only the digits that float64 can be trusted for. */
export async function evaluateInFloat64(options: EvaluateOptions): Promise<Evaluation> {
  const { network, dimension, points, digits, reference } = readEvaluateOptions(options);
  const coordinates = coordinatesOf(points, dimension);
  const { value, gradient, float64Error, box } = await awayFromKinks(network, coordinates);
  const exact = exactNearKinks(network, coordinates, box, (index) => points[index], digits);
  // With the error at most half a unit of the last place, the rounded number is within one.
  const places = Math.floor(-Math.log10(2 * float64Error + Number.MIN_VALUE));
  const results = points.map(
    (x, index) =>
      exact.get(index) ?? {
        x,
        value: textTo(places, digits, value[index]),
        gradient: x.map((_, axis) => textTo(places, digits, gradient[index * dimension + axis])),
      },
  );
  return withReference({ dimension, digits, standing: "estimated", float64Error, points: results }, reference);
}
