// The slope of relu jumps at its kink, so there the smallest rounding error changes a gradient entirely.
import { type Circuit, circuitOf } from "./circuit.js";
import { type Evaluation, evaluateNetwork } from "./evaluation/evaluate.js";
import type { Network, Weight } from "./network.js";

/** An argument is near the kink within this many times its usual rounding error. */
const MARGIN = 1000;
/** Below this the squares of errors underflow. */
const SMALLEST_ARGUMENT = 1e-140;
/** More digits would take the exact evaluation off its fast path. */
const MOST_DIGITS = 14;

/** Tests whether float64 may put some relu on the wrong side of its kink. Errors of different neurons add in squares. */
function kinkDetector({ dimension, neurons }: Circuit): (point: readonly Weight[]) => boolean {
  const needed = neurons.slice(0, neurons.findLastIndex(({ activation }) => activation === "relu") + 1);
  const steps = needed.map(({ sources, weights, bias, activation }) => ({
    sources,
    weights: Float64Array.from(weights, Number),
    bias: Number(bias),
    activation,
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
    for (const { sources, weights, bias, activation } of steps) {
      let sum = bias;
      let variance = bias * bias;
      for (let term = 0; term < weights.length; term++) {
        sum += weights[term] * values[sources[term]];
        variance += weights[term] * weights[term] * variances[sources[term]];
      }
      if (activation === "relu") {
        const isClear = Math.abs(sum) > MARGIN * Number.EPSILON * Math.sqrt(variance) + SMALLEST_ARGUMENT;
        if (!isClear) return true;
      }
      // The kernels' tanh has a small absolute error, whatever its argument.
      if (activation === "tanh") push(Math.tanh(sum), variance + 1);
      else if (activation === "linear") push(sum, variance);
      else if (activation === "relu") push(Math.max(sum, 0), sum > 0 ? variance : 0);
      else push(Math.max(sum, 0) ** 2, 4 * Math.max(sum, 0) ** 2 * variance);
    }
    return false;
  };
}

/** An evaluation in float64, with the points that lie within rounding of a kink evaluated exactly. */
export function withExactKinks(network: Network, evaluation: Evaluation): Evaluation {
  const hasKinks = network.subnetworks.some(({ layers }) => layers.some(({ activation }) => activation === "relu"));
  if (!hasKinks) return evaluation;
  const isNearKink = kinkDetector(circuitOf(network));
  const doubtful = evaluation.points.filter(({ x }) => isNearKink(x));
  if (doubtful.length === 0) return evaluation;
  const digits = Math.min(evaluation.digits, MOST_DIGITS);
  const exact = evaluateNetwork({ network, points: doubtful.map(({ x }) => x), digits }).points;
  const replacements = new Map(doubtful.map((point, index) => [point, exact[index]]));
  return { ...evaluation, points: evaluation.points.map((point) => replacements.get(point) ?? point) };
}
