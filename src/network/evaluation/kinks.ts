// The slope of relu jumps at its kink, so there the smallest rounding error changes a gradient entirely.
import { float64 } from "../../arithmetic/float64.js";
import { activationTable, slopeJumps } from "../activations.js";
import { type Circuit, circuitOf } from "../circuit.js";
import { neuronArithmeticOf } from "../forward.js";
import { type AnyNetwork, isGraph, isProduct, type Neuron, type ProductNeuron, type Weight } from "../network.js";
import { type Evaluation, evaluateNetwork, MOST_SPLIT_DIGITS } from "./evaluate.js";

/** An argument is near the kink within this many times its usual rounding error. */
const MARGIN = 1000;
/** Below this the squares of errors underflow. */
const SMALLEST_ARGUMENT = 1e-140;

const hasSlopeJump = (neuron: Neuron | ProductNeuron) => !isProduct(neuron) && slopeJumps(neuron.activation).length > 0;

/** Tests whether float64 may put a neuron on the wrong side of a kink. Errors of different neurons add in squares. */
function kinkDetector({ dimension, neurons }: Circuit): (point: readonly Weight[]) => boolean {
  const needed = neurons.slice(0, neurons.findLastIndex(hasSlopeJump) + 1);
  const doubles = neuronArithmeticOf(float64);
  const stepOf = ({ sources, weights, bias, activation }: Neuron) => ({
    sources,
    weights: Float64Array.from(weights, Number),
    bias: Number(bias),
    valueAt: activationTable[activation].value(doubles),
    slopeBound: activationTable[activation].slopeBound,
    jumps: slopeJumps(activation),
    // A smooth activation, such as the kernels' tanh, may have a small absolute error whatever its argument.
    ownVariance: activation !== "linear" && activationTable[activation].kinks.length === 0 ? 1 : 0,
  });
  const steps = needed.map((neuron) => (isProduct(neuron) ? neuron : stepOf(neuron)));
  const values = new Float64Array(dimension + steps.length);
  // For each node, the square of its value plus that of its error in units of Number.EPSILON. A reader of the node
  // inherits the error, and adds one in proportion to the value.
  const variances = new Float64Array(values.length);
  return (point) => {
    let node = 0;
    const push = (value: number, variance: number) => {
      values[node] = value;
      variances[node++] = variance + value * value;
    };
    for (const coordinate of point) push(Number(coordinate), 0);
    for (const step of steps) {
      if ("product" in step) {
        const [a, b] = step.sources;
        push(values[a] * values[b], values[a] ** 2 * variances[b] + values[b] ** 2 * variances[a]);
        continue;
      }
      const { sources, weights, bias, valueAt, slopeBound, jumps, ownVariance } = step;
      let sum = bias;
      let variance = bias * bias;
      for (let term = 0; term < weights.length; term++) {
        sum += weights[term] * values[sources[term]];
        variance += weights[term] * weights[term] * variances[sources[term]];
      }
      for (const jump of jumps) {
        const isClear = Math.abs(sum - jump) > MARGIN * Number.EPSILON * Math.sqrt(variance) + SMALLEST_ARGUMENT;
        if (!isClear) return true;
      }
      push(valueAt(sum), slopeBound(sum) ** 2 * variance + ownVariance);
    }
    return false;
  };
}

/** An evaluation in float64, with the points that lie within rounding of a kink evaluated exactly. */
export function withExactKinks(network: AnyNetwork, evaluation: Evaluation): Evaluation {
  const hasKinks = isGraph(network)
    ? network.neurons.some(hasSlopeJump)
    : network.subnetworks.some(({ layers }) => layers.some(({ activation }) => slopeJumps(activation).length > 0));
  if (!hasKinks) return evaluation;
  const isNearKink = kinkDetector(circuitOf(network));
  const nearKinks = evaluation.points.filter(({ x }) => isNearKink(x));
  if (nearKinks.length === 0) return evaluation;
  // More digits would take the exact evaluation off its fast path.
  const digits = Math.min(evaluation.digits, MOST_SPLIT_DIGITS);
  const exact = evaluateNetwork({ network, points: nearKinks.map(({ x }) => x), digits }).points;
  const replacements = new Map(nearKinks.map((point, index) => [point, exact[index]]));
  return { ...evaluation, points: evaluation.points.map((point) => replacements.get(point) ?? point) };
}
