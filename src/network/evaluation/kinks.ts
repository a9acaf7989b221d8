// The slope of relu jumps at its kink, so there the smallest rounding error changes a gradient entirely.
import { largestSize, upTo } from "../../core/arrays.js";
import { Program } from "../../kernels/pointwise/program.js";
import { compileProgram } from "../../kernels/pointwise/run.js";
import { activationTable, slopeJumps } from "../activations.js";
import { type Circuit, circuitOf } from "../circuit.js";
import { compileCircuit } from "../forward.js";
import { type AnyNetwork, isGraph, isProduct, type Neuron, type ProductNeuron, type Weight } from "../network.js";
import { evaluateNetwork, MOST_SPLIT_DIGITS, type PointValue } from "./evaluate.js";
import { recordingIn } from "./float64-program.js";
import type { Box } from "./precision.js";
import { type ErrorBound, UNIT_ROUNDOFF, worstCase } from "./rounding.js";

/** An argument is near the kink within this many times its usual rounding error. */
const MARGIN = 1000;
const SQUARED_MARGIN = (MARGIN * Number.EPSILON) ** 2;
/** Where the square of an argument is below this, the squares of errors underflow. */
const SMALLEST_SQUARE = 1e-280;
/** The worst case grows exponentially with the depth. A wider margin clears too few points to repay the search. */
const WIDEST_USEFUL_MARGIN = 1e-3;

const hasSlopeJump = (neuron: Neuron | ProductNeuron) => !isProduct(neuron) && slopeJumps(neuron.activation).length > 0;

/** The most that float64 moves the argument of any relu on the box. It is not finite where no bound is known. */
function largestArgumentError(circuit: Circuit, box: Box): number {
  let largest = 0;
  const relu = (argument: ErrorBound) => {
    largest = Math.max(largest, argument.error);
    return worstCase.relu(argument);
  };
  // A point that was given in decimals has been rounded too.
  const inputs = box.map((ends) => largestSize(ends)).map((size) => ({ size, error: UNIT_ROUNDOFF * size }));
  compileCircuit(circuit, { ...worstCase, relu })(inputs);
  return largest;
}

/** For each point, the least size of the argument of any relu. */
function distancesFromKinks(circuit: Circuit, coordinates: Float64Array): Float64Array {
  const program = new Program(circuit.dimension);
  const arithmetic = recordingIn(program);
  let least = program.constant(Infinity);
  const relu = (argument: number) => {
    least = program.apply("min", least, program.apply("abs", argument));
    return arithmetic.relu(argument);
  };
  compileCircuit(circuit, { ...arithmetic, relu })(upTo(circuit.dimension).map((axis) => program.input(axis)));
  return compileProgram(program, [least])(coordinates)[0];
}

/** The indices of the points that one margin for the whole box does not clear. Most often there are none. */
function suspectPoints(circuit: Circuit, coordinates: Float64Array, box: Box): number[] {
  // The distances have this error, and so has the evaluation, which may add in another order. Twice their sum is ample.
  const margin = 4 * largestArgumentError(circuit, box) + Math.sqrt(SMALLEST_SQUARE);
  if (!(margin < WIDEST_USEFUL_MARGIN)) return upTo(coordinates.length / circuit.dimension);
  const distances = distancesFromKinks(circuit, coordinates);
  const suspects: number[] = [];
  for (let index = 0; index < distances.length; index++) if (!(distances[index] > margin)) suspects.push(index);
  return suspects;
}

function chosenPoints(coordinates: Float64Array, dimension: number, indices: readonly number[]): Float64Array {
  const chosen = new Float64Array(indices.length * dimension);
  for (let place = 0; place < indices.length; place++) {
    for (let axis = 0; axis < dimension; axis++) {
      chosen[place * dimension + axis] = coordinates[indices[place] * dimension + axis];
    }
  }
  return chosen;
}

/**
 * For each point, the least squared distance of a neuron from a kink, less the square of what float64 may move it by.
 * Errors of different neurons add in squares.
 */
function clearances({ dimension, neurons }: Circuit, coordinates: Float64Array): Float64Array {
  const program = new Program(dimension);
  const arithmetic = recordingIn(program);
  const { mul } = arithmetic;
  const square = (a: number) => mul(a, a);
  const values = upTo(dimension).map((axis) => program.input(axis));
  // For each node, the square of its value plus that of its error in units of Number.EPSILON. A reader of the node
  // inherits the error, and adds one in proportion to the value.
  const variances = values.map(square);
  const push = (value: number, inherited: number[], ownVariance: number) => {
    const terms = [...inherited, square(value)];
    values.push(value);
    variances.push(program.sum(Array(terms.length).fill(1), ownVariance, terms));
  };
  let least = program.constant(Infinity);
  for (const neuron of neurons.slice(0, neurons.findLastIndex(hasSlopeJump) + 1)) {
    if (isProduct(neuron)) {
      const [a, b] = neuron.sources;
      push(mul(values[a], values[b]), [mul(square(values[a]), variances[b]), mul(square(values[b]), variances[a])], 0);
      continue;
    }
    const { sources, activation } = neuron;
    const weights = neuron.weights.map(Number);
    const bias = Number(neuron.bias);
    const ofSources = (nodes: readonly number[]) => sources.map((source) => nodes[source]);
    const squaredWeights = weights.map((weight) => weight * weight);
    const sum = program.sum(weights, bias, ofSources(values));
    const variance = program.sum(squaredWeights, bias * bias, ofSources(variances));
    for (const jump of slopeJumps(activation)) {
      const offset = arithmetic.linearCombination([1], -jump)([sum]);
      const clearance = program.sum([1, -SQUARED_MARGIN], -SMALLEST_SQUARE, [square(offset), variance]);
      least = program.apply("min", least, clearance);
    }
    const { value, slopeBound, kinks } = activationTable[activation];
    // A smooth activation, such as the kernels' tanh, may have a small absolute error whatever its argument.
    const ownVariance = activation !== "linear" && kinks.length === 0 ? 1 : 0;
    // For relu the bound is a step, which has a kernel.
    const squaredSlope = activation === "relu" ? arithmetic.step(sum) : square(program.call(slopeBound, sum));
    push(value(arithmetic)(sum), [mul(squaredSlope, variance)], ownVariance);
  }
  return compileProgram(program, [least])(coordinates)[0];
}

/**
 * Evaluates exactly the points that lie within rounding of a kink, and returns them by their index. `coordinates` has
 * the points as doubles, all in `box`, and `pointAt` gives one as it is meant.
 */
export function exactNearKinks(
  network: AnyNetwork,
  coordinates: Float64Array,
  box: Box,
  pointAt: (index: number) => readonly Weight[],
  digits: number,
): Map<number, PointValue> {
  const hasKinks = isGraph(network)
    ? network.neurons.some(hasSlopeJump)
    : network.subnetworks.some(({ layers }) => layers.some(({ activation }) => slopeJumps(activation).length > 0));
  if (!hasKinks) return new Map();
  const circuit = circuitOf(network);
  const suspects = suspectPoints(circuit, coordinates, box);
  if (suspects.length === 0) return new Map();
  const clearance = clearances(circuit, chosenPoints(coordinates, circuit.dimension, suspects));
  const indices = suspects.filter((_, place) => !(clearance[place] > 0));
  if (indices.length === 0) return new Map();
  // More digits would take the exact evaluation off its fast path.
  const exact = evaluateNetwork({ network, points: indices.map(pointAt), digits: Math.min(digits, MOST_SPLIT_DIGITS) });
  return new Map(indices.map((index, place) => [index, exact.points[place]]));
}
