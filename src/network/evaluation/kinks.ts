// The slope of relu jumps at its kink, so there the smallest rounding error changes a gradient entirely.
import { float64 } from "../../arithmetic/float64.js";
import { type Activation, activationTable, slopeJumps } from "../activations.js";
import { circuitOf, weightedNeurons } from "../circuit.js";
import { neuronArithmeticOf } from "../forward.js";
import type { Network, Weight } from "../network.js";
import { type Evaluation, evaluateNetwork, MOST_SPLIT_DIGITS } from "./evaluate.js";

/** An argument is near the kink within this many times its usual rounding error. */
const MARGIN = 1000;
/** Below this the squares of errors underflow. */
const SMALLEST_ARGUMENT = 1e-140;

const hasSlopeJump = ({ activation }: { activation: Activation }) => slopeJumps(activation).length > 0;

/** Tests whether float64 may put a neuron on the wrong side of a kink. Errors of different neurons add in squares. */
function kinkDetector(network: Network): (point: readonly Weight[]) => boolean {
  const circuit = circuitOf(network);
  const { dimension } = circuit;
  // Chains of layers have no products, so these are all the neurons.
  const neurons = weightedNeurons(circuit);
  const needed = neurons.slice(0, neurons.findLastIndex(hasSlopeJump) + 1);
  const doubles = neuronArithmeticOf(float64);
  const steps = needed.map(({ sources, weights, bias, activation }) => ({
    sources,
    weights: Float64Array.from(weights, Number),
    bias: Number(bias),
    valueAt: activationTable[activation].value(doubles),
    slopeBound: activationTable[activation].slopeBound,
    jumps: slopeJumps(activation),
    // The kernels' tanh has a small absolute error, whatever its argument.
    ownVariance: activation === "tanh" ? 1 : 0,
  }));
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
    for (const { sources, weights, bias, valueAt, slopeBound, jumps, ownVariance } of steps) {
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
export function withExactKinks(network: Network, evaluation: Evaluation): Evaluation {
  const hasKinks = network.subnetworks.some(({ layers }) => layers.some(hasSlopeJump));
  if (!hasKinks) return evaluation;
  const isNearKink = kinkDetector(network);
  const nearKinks = evaluation.points.filter(({ x }) => isNearKink(x));
  if (nearKinks.length === 0) return evaluation;
  // More digits would take the exact evaluation off its fast path.
  const digits = Math.min(evaluation.digits, MOST_SPLIT_DIGITS);
  const exact = evaluateNetwork({ network, points: nearKinks.map(({ x }) => x), digits }).points;
  const replacements = new Map(nearKinks.map((point, index) => [point, exact[index]]));
  return { ...evaluation, points: evaluation.points.map((point) => replacements.get(point) ?? point) };
}
