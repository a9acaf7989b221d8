// A network's values and gradients in float64, on the training kernels.
import { InputError } from "../../core/input-error.js";
import { optionName } from "../../core/phrase.js";
import { requireChains } from "../../network/chain.js";
import { type EvaluateOptions, type Evaluation, readEvaluateOptions } from "../../network/evaluation/evaluate.js";
import { withExactKinks } from "../../network/evaluation/kinks.js";
import { precisionTolerated } from "../../network/evaluation/precision.js";
import { checkKernelDepth, flatten } from "../../network/flat.js";
import { wasmBackend } from "./wasm/backend.js";

const MOST_DIGITS = 15;

/** Float64 cannot do the job, and `evaluateNetwork` can. */
export class BeyondFloat64 extends InputError {}

/** A number with no digit past `places` decimal places. */
function textTo(places: number, digits: number, value: number): string {
  const known = Math.floor(Math.log10(Math.abs(value))) + 1 + places;
  return known >= 1 ? value.toPrecision(Math.min(known, digits, MOST_DIGITS)) : `0e${-places}`;
}

/** `evaluateNetwork` on the training kernels: much faster, but with only the digits that float64 can be trusted for. */
export async function evaluateInFloat64(options: EvaluateOptions): Promise<Evaluation> {
  const { network: given, dimension, points, digits } = readEvaluateOptions(options);
  const network = requireChains(given, optionName("float64"));
  checkKernelDepth(network, optionName("float64"));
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
  const { architecture, parameters } = flatten(network, optionName("float64"));
  const engine = await wasmBackend.create(architecture, { order: 1 });
  try {
    const { value, gradient } = engine.evaluate(parameters, coordinates, 1);
    // With the error at most half a unit of the last place, the rounded number is within one.
    const places = Math.floor(-Math.log10(2 * float64Error + Number.MIN_VALUE));
    const results = points.map((x, index) => ({
      x,
      value: textTo(places, digits, value[index]),
      gradient: x.map((_, axis) => textTo(places, digits, gradient[index * dimension + axis])),
    }));
    return withExactKinks(network, { dimension, digits, standing: "estimated", float64Error, points: results });
  } finally {
    engine.dispose();
  }
}
