// A network's values and gradients in float64, on the training kernels where they can run it.

import { float64 } from "../../arithmetic/float64.js";
import { InputError } from "../../core/input-error.js";
import { optionName, type Place } from "../../core/phrase.js";
import { compileBackward } from "../../network/backward.js";
import { circuitOf } from "../../network/circuit.js";
import { type EvaluateOptions, type Evaluation, readEvaluateOptions } from "../../network/evaluation/evaluate.js";
import { withExactKinks } from "../../network/evaluation/kinks.js";
import { precisionTolerated } from "../../network/evaluation/precision.js";
import { withReference } from "../../network/evaluation/reference-values.js";
import { checkKernelDepth, flatten } from "../../network/flat.js";
import { neuronArithmeticOf } from "../../network/forward.js";
import { type AnyNetwork, inputDimension, isGraph, type Network } from "../../network/network.js";
import { hasKernel } from "./wasm/activations.js";
import { wasmBackend } from "./wasm/backend.js";

const MOST_DIGITS = 15;

/** Float64 cannot do the job, and `evaluateNetwork` can. */
export class BeyondFloat64 extends InputError {}

/** A number with no digit past `places` decimal places. */
function textTo(places: number, digits: number, value: number): string {
  const known = Math.floor(Math.log10(Math.abs(value))) + 1 + places;
  return known >= 1 ? value.toPrecision(Math.min(known, digits, MOST_DIGITS)) : `0e${-places}`;
}

/** The gradients are listed point after point. */
interface Values {
  readonly value: Float64Array;
  readonly gradient: Float64Array;
}

const isForKernels = (network: AnyNetwork): network is Network =>
  !isGraph(network) &&
  network.subnetworks.every(({ layers }) => layers.every(({ activation }) => hasKernel(activation)));

async function onKernels(network: Network, coordinates: Float64Array): Promise<Values> {
  const { evaluate, dispose } = await openFloat64Evaluator(network, optionName("float64"));
  try {
    const { value, gradient } = evaluate(coordinates);
    return { value: value.slice(), gradient: gradient.slice() };
  } finally {
    dispose();
  }
}

function neuronByNeuron(network: AnyNetwork, coordinates: Float64Array): Values {
  const dimension = inputDimension(network);
  const evaluate = compileBackward(circuitOf(network), {
    ...neuronArithmeticOf(float64),
    tanhSlope: (tanh) => 1 - tanh * tanh,
    step: float64.step,
  });
  const value: number[] = [];
  const gradient = new Float64Array(coordinates.length);
  for (let first = 0; first < coordinates.length; first += dimension) {
    const results = evaluate([...coordinates.subarray(first, first + dimension)]);
    if (!results.every(Number.isFinite))
      throw new BeyondFloat64("float64 gives no finite result at one of the points.");
    value.push(results[0]);
    gradient.set(results.slice(1), first);
  }
  return { value: Float64Array.from(value), gradient };
}

/** Evaluates any network on one batch of points after another. Dispose of it afterwards. */
export async function openFloat64Evaluator(network: AnyNetwork, place: Place) {
  if (!isForKernels(network)) {
    return { evaluate: (coordinates: Float64Array) => neuronByNeuron(network, coordinates), dispose() {} };
  }
  const { architecture, parameters } = flatten(network, place);
  const engine = await wasmBackend.create(architecture, { order: 1 });
  return {
    evaluate: (coordinates: Float64Array): Values => engine.evaluate(parameters, coordinates, 1),
    dispose: () => engine.dispose(),
  };
}

/** `evaluateNetwork` in float64: much faster, but with only the digits that float64 can be trusted for. */
export async function evaluateInFloat64(options: EvaluateOptions): Promise<Evaluation> {
  const { network, dimension, points, digits, reference } = readEvaluateOptions(options);
  const suitsKernels = isForKernels(network);
  if (suitsKernels) checkKernelDepth(network, optionName("float64"));
  const coordinates = new Float64Array(points.length * dimension);
  const box = Array.from({ length: dimension }, (): [number, number] => [Infinity, -Infinity]);
  for (let entry = 0; entry < coordinates.length; entry++) {
    const side = box[entry % dimension];
    coordinates[entry] = Number(points[Math.floor(entry / dimension)][entry % dimension]);
    side[0] = Math.min(side[0], coordinates[entry]);
    side[1] = Math.max(side[1], coordinates[entry]);
  }
  if (!box.every(([low, high]) => high - low < Infinity))
    throw new BeyondFloat64("a point is past the range of float64.");
  const { float64Suffices, float64Error, digits: needed } = precisionTolerated(network, box);
  if (!float64Suffices) {
    throw new BeyondFloat64(`float64 cannot evaluate this network, which needs about ${needed} digits.`);
  }
  const { value, gradient } = suitsKernels
    ? await onKernels(network, coordinates)
    : neuronByNeuron(network, coordinates);
  // With the error at most half a unit of the last place, the rounded number is within one.
  const places = Math.floor(-Math.log10(2 * float64Error + Number.MIN_VALUE));
  const results = points.map((x, index) => ({
    x,
    value: textTo(places, digits, value[index]),
    gradient: x.map((_, axis) => textTo(places, digits, gradient[index * dimension + axis])),
  }));
  const evaluation = withExactKinks(network, {
    dimension,
    digits,
    standing: "estimated",
    float64Error,
    points: results,
  });
  return withReference(evaluation, reference);
}
