/**
 * A network with one hidden layer of tanh, on a tensor grid, to about 22 digits of its coefficients. Write a neuron's
 * argument as s + t, where t is the last coordinate's term. Then c tanh(s + t) = c - 2 c e^(-2s) / (e^(-2s) + e^(2t)).
 * The exponentials are products of one factor for each axis, so a point costs only a sum and a quotient for each neuron.
 */
import { productError, sumError } from "../../../../arithmetic/error-free.js";
import { up } from "../../../../arithmetic/taylor/outward.js";
import { largestSize } from "../../../../core/arrays.js";
import type { Circuit } from "../../../../network/circuit.js";
import { UNIT_ROUNDOFF } from "../../../../network/evaluation/rounding.js";
import { SPLIT_ERROR, splitWeight } from "../../../../network/evaluation/split-doubles.js";
import { isProduct } from "../../../../network/network.js";
import type { Weight } from "../../../../network/weight.js";
import type { AxisNodes, EnclosedValues } from "../../models/modelled-function.js";
import { addPairs, exactSum, multiplyPairs, type Pair, pairOf } from "../../polynomials/pairs.js";
import { pointCount } from "../enclosures.js";
import { UNDERFLOW } from "./dense-layers.js";
import { EXPONENTIAL_ERROR, LARGEST_EXPONENT, pairExponential } from "./pair-exponential.js";

/** coefficient tanh(bias + weights . x) */
interface Term {
  readonly coefficient: Pair;
  readonly weights: readonly Pair[];
  readonly bias: Pair;
}

export interface ShallowTanh {
  readonly terms: readonly Term[];
  readonly bias: Pair;
}

const ZERO = pairOf(0);

const pairOfWeight = (weight: Weight): Pair => exactSum(...splitWeight(weight));
const timesPowerOfTwo = ({ high, low }: Pair, factor: number): Pair => ({ high: factor * high, low: factor * low });

/** The circuit as such a sum, if it is one. With a single input, no exponential would serve two points. */
export function asShallowTanh({ dimension, neurons }: Circuit): ShallowTanh | undefined {
  const output = neurons[neurons.length - 1];
  if (dimension < 2 || isProduct(output) || output.activation !== "linear") return undefined;
  const terms: Term[] = [];
  for (const [index, node] of output.sources.entries()) {
    if (node < dimension) return undefined;
    const neuron = neurons[node - dimension];
    if (isProduct(neuron) || neuron.activation !== "tanh") return undefined;
    const weights = new Array<Pair>(dimension).fill(ZERO);
    for (const [place, axis] of neuron.sources.entries()) {
      if (axis >= dimension || weights[axis] !== ZERO) return undefined;
      weights[axis] = pairOfWeight(neuron.weights[place]);
    }
    terms.push({ coefficient: pairOfWeight(output.weights[index]), weights, bias: pairOfWeight(neuron.bias) });
  }
  return { terms, bias: pairOfWeight(output.bias) };
}

/**
 * Bounds the error of every sum on the grid. It is Infinity if a weight or an exponent is out of range; within those
 * ranges nothing overflows, and no high part comes near underflow.
 */
function errorBound({ terms, bias }: ShallowTanh, nodes: readonly AxisNodes[]): number {
  const reaches = nodes.map(({ high, low }) => largestSize(high) + largestSize(low));
  let size = Math.abs(bias.high);
  let carried = 0;
  for (const term of terms) {
    let argumentSize = Math.abs(term.bias.high);
    // An exponential's relative error moves the argument by half as much, and tanh has a slope of at most 1.
    let argumentError = 0.51 * EXPONENTIAL_ERROR * nodes.length;
    for (const [axis, weight] of term.weights.entries()) {
      argumentSize += Math.abs(weight.high) * reaches[axis];
      argumentError += Math.abs(weight.high) * nodes[axis].error;
    }
    if (!(up(2 * argumentSize) <= LARGEST_EXPONENT)) return Infinity;
    // The second SPLIT_ERROR covers the product and the sum of pairs that make an exponent.
    carried += Math.abs(term.coefficient.high) * (argumentError + 2 * SPLIT_ERROR * argumentSize);
    size += Math.abs(term.coefficient.high);
  }
  // With K terms, a sum's low part stays below (K + 12) u `size`, and each term rounds it. The pairs' own roundings, and
  // the coefficients', add (16 K + 300) u^2 `size`. The square below is more than both together.
  const rounding = 2 * (terms.length + 20) * (terms.length + 20) * UNIT_ROUNDOFF * UNIT_ROUNDOFF * size;
  return up(carried + rounding) + UNDERFLOW;
}

/** Pairs in two arrays, which spares the loops an object for each. */
interface Pairs {
  readonly high: Float64Array;
  readonly low: Float64Array;
}

const blankPairs = (length: number): Pairs => ({ high: new Float64Array(length), low: new Float64Array(length) });
const pairAt = ({ high, low }: Pairs, at: number): Pair => ({ high: high[at], low: low[at] });

function setPair(pairs: Pairs, at: number, { high, low }: Pair): void {
  pairs.high[at] = high;
  pairs.low[at] = low;
}

/** Writes e^(factor (weight x + bias)) for each node x. The factor is 2 or -2. */
function setExponentials(out: Pairs, nodes: Pairs, weight: Pair, bias: Pair, factor: number): void {
  for (let node = 0; node < nodes.high.length; node++) {
    const x = exactSum(nodes.high[node], nodes.low[node]);
    setPair(out, node, timesPowerOfTwo(addPairs(multiplyPairs(weight, x), bias), factor));
  }
  for (let node = 0; node < nodes.high.length; node++) setPair(out, node, pairExponential(pairAt(out, node)));
}

function setOuterProduct(out: Pairs, first: Pairs, second: Pairs): void {
  for (let i = 0, at = 0; i < first.high.length; i++) {
    for (let j = 0; j < second.high.length; j++) setPair(out, at++, multiplyPairs(pairAt(first, i), pairAt(second, j)));
  }
}

/**
 * Adds numerator / (ofLine + ofLast) to the sum at each point. Nearly all the time is spent here, so the steps of
 * `addPairs` and `dividePairs` are taken without restoring the form of a pair after each. A denominator is a sum of positive
 * pairs, so its low part is still at most 2 u of it, and the quotient errs by under 40 u^2, with a low part under 5 u of it.
 */
function addQuotients(sums: Pairs, numerators: Pairs, ofLines: Pairs, ofLast: Pairs): void {
  const { high: sumHigh, low: sumLow } = sums;
  const { high: lastHigh, low: lastLow } = ofLast;
  for (let line = 0, point = 0; line < ofLines.high.length; line++) {
    const { high: lineHigh, low: lineLow } = pairAt(ofLines, line);
    const { high: top, low: topLow } = pairAt(numerators, line);
    for (let node = 0; node < lastHigh.length; node++, point++) {
      const bottom = lineHigh + lastHigh[node];
      const bottomLow = sumError(lineHigh, lastHigh[node], bottom) + (lineLow + lastLow[node]);
      const quotient = top / bottom;
      const product = quotient * bottom;
      const remainder = top - product - productError(quotient, bottom, product) + (topLow - quotient * bottomLow);
      const before = sumHigh[point];
      const sum = before + quotient;
      sumHigh[point] = sum;
      sumLow[point] += sumError(before, quotient, sum) + remainder / bottom;
    }
  }
}

/** Adds the quotient of each term to the sums. A line of the grid runs along its last axis. */
function addTerms(sums: Pairs, terms: readonly Term[], nodes: readonly AxisNodes[]): void {
  const last = nodes.length - 1;
  const factors = nodes.map(({ high }) => blankPairs(high.length));
  // The products of the factors of the first axis, of the first two, and so on.
  const products = nodes.slice(0, last).map((_, axis) => blankPairs(pointCount(nodes.slice(0, axis + 1))));
  products[0] = factors[0];
  const ofLines = products[last - 1];
  const numerators = blankPairs(ofLines.high.length);
  const scale = blankPairs(1);
  for (const { coefficient, weights, bias } of terms) {
    for (let axis = 0; axis <= last; axis++) {
      setExponentials(factors[axis], nodes[axis], weights[axis], axis === 0 ? bias : ZERO, axis === last ? 2 : -2);
    }
    for (let axis = 1; axis < last; axis++) setOuterProduct(products[axis], products[axis - 1], factors[axis]);
    setPair(scale, 0, timesPowerOfTwo(coefficient, -2));
    setOuterProduct(numerators, scale, ofLines);
    addQuotients(sums, numerators, ofLines, factors[last]);
  }
}

/** The values on the grid, unless a weight or an argument is out of range. */
export function shallowTanhValues(network: ShallowTanh, nodes: readonly AxisNodes[]): EnclosedValues | undefined {
  const error = errorBound(network, nodes);
  if (error === Infinity) return undefined;
  const constant = network.terms.reduce((sum, { coefficient }) => addPairs(sum, coefficient), network.bias);
  const sums = blankPairs(pointCount(nodes));
  sums.high.fill(constant.high);
  sums.low.fill(constant.low);
  addTerms(sums, network.terms, nodes);
  const midpoints = sums.high.map((high, point) => high + sums.low[point]);
  return { midpoints, radii: midpoints.map((value) => up(error + UNIT_ROUNDOFF * Math.abs(value))) };
}
