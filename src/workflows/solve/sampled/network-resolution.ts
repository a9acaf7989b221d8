import { float64 } from "../../../arithmetic/float64.js";
import { JetArithmetic } from "../../../arithmetic/jet.js";
import { greatestSize, leastSize, type Strip, strip } from "../../../arithmetic/strips/strip.js";
import { strips } from "../../../arithmetic/strips/strip-arithmetic.js";
import { randomStream } from "../../../core/random.js";
import { type Activation, activationTable } from "../../../network/activations.js";
import { type Circuit, circuitOf, weightedNeurons } from "../../../network/circuit.js";
import { compileWithActivations, neuronArithmeticOf } from "../../../network/forward.js";
import { type AnyNetwork, isGraph, type Weight } from "../../../network/network.js";
import { boundingBox, type Domain, halfSides } from "../../../problems/domain.js";
import { sobolInterior } from "../../../problems/quadrature.js";
import type { Rounding } from "./residuals.js";
import { largestSize, type Resolution, sizeForFit, sizeToResolve } from "./rule-sizes.js";

export interface NetworkScales extends Resolution, Rounding {
  /** Whether it has second derivatives, and so a residual. */
  readonly smooth: boolean;
}

/** Of one neuron over the whole domain: its range, bounds on each partial derivative, and its usual rounding. */
interface Scale {
  readonly range: Strip;
  readonly slopes: readonly number[];
  readonly noise: number;
  /** The most factors in one of its terms, where an input or a smooth neuron is one factor. */
  readonly degree: number;
}

type Slopes = (readonly number[])[];

interface Propagated {
  /** For each curved neuron, bounds on the slopes of its argument. */
  readonly slopes: Slopes;
  /** For each, the factor by which it is steeper than its argument. It is Infinity if it may reach a pole. */
  readonly gains: readonly number[];
  /** The largest of any neuron. A product of n factors may turn n times as fast as they do. */
  readonly degree: number;
  /** That of the output. */
  readonly noise: number;
}

const ROUNDOFF = Number.EPSILON / 2;
/** The products that may be spent on measuring slopes, and the factor by which a measured slope is raised. */
const MEASURING = { work: 3e6, mostWork: 1e8, fewestPoints: 16, usualPoints: 1024, mostPoints: 2 ** 16, margin: 2 };

const isCurved = (activation: Activation) => activation !== "linear" && activationTable[activation].kinks.length === 0;
const hasPoleAtZero = (activation: Activation) => activationTable[activation].slopeBound(0) === Infinity;
/** A range that intervals cannot bound has made the figure unreliable, and must not make it infinite. */
const finiteOrOne = (size: number) => (size < Infinity ? size : 1);
const sizeOf = ({ range }: Pick<Scale, "range">) => finiteOrOne(greatestSize(range));

/** Errors of different neurons add in squares. */
function propagate(circuit: Circuit, domain: Domain): Propagated {
  const ranges = neuronArithmeticOf(strips);
  const slopes: Slopes = [];
  const gains: number[] = [];
  let mostFactors = 1;

  const linearCombination = (weights: readonly Weight[], bias: Weight) => {
    const rangeOf = ranges.linearCombination(weights, bias);
    return (inputs: readonly Scale[]): Scale => {
      let size = Math.abs(Number(bias));
      let variance = 0;
      let degree = 0;
      const sums = new Array<number>(domain.dimension).fill(0);
      for (const [term, input] of inputs.entries()) {
        const weight = Math.abs(Number(weights[term]));
        size += weight * sizeOf(input);
        variance += (weight * input.noise) ** 2;
        degree = Math.max(degree, input.degree);
        for (let axis = 0; axis < sums.length; axis++) sums[axis] += weight * input.slopes[axis];
      }
      const range = rangeOf(inputs.map((input) => input.range));
      return { range, slopes: sums, noise: ROUNDOFF * size + Math.sqrt(variance), degree };
    };
  };

  const mul = (a: Scale, b: Scale): Scale => {
    const degree = a.degree + b.degree;
    mostFactors = Math.max(mostFactors, degree);
    return {
      range: a === b ? strips.powInt(a.range, 2) : strips.mul(a.range, b.range),
      slopes: a.slopes.map((slope, axis) => slope * sizeOf(b) + sizeOf(a) * b.slopes[axis]),
      noise: a.noise * sizeOf(b) + sizeOf(a) * b.noise,
      degree,
    };
  };

  function activated(activation: Activation): (argument: Scale) => Scale {
    if (activation === "linear") return (argument) => argument;
    const { value, slopeBound } = activationTable[activation];
    const rangeOf = value(ranges);
    return (argument) => {
      const range = rangeOf(argument.range);
      const gain = hasPoleAtZero(activation) ? 1 / leastSize(argument.range) : 1;
      // The slopes of ln, sqrt and the reciprocal are at most max(1, 1 / z^2) in size.
      const slope = finiteOrOne(hasPoleAtZero(activation) ? Math.max(1, gain ** 2) : slopeBound(argument.range.hi));
      if (isCurved(activation)) {
        slopes.push(argument.slopes);
        gains.push(slopeBound(argument.range.hi) < Infinity || hasPoleAtZero(activation) ? gain : Infinity);
      }
      return {
        range,
        slopes: argument.slopes.map((each) => slope * each),
        noise: slope * argument.noise + 2 * ROUNDOFF * sizeOf({ range }),
        degree: 1,
      };
    };
  }

  const arithmetic = { linearCombination, mul, tanh: activated("tanh"), relu: activated("relu") };
  const inputs = boundingBox(domain).map(([low, high], axis, box) => ({
    range: strip(low, high),
    slopes: box.map((_, other) => Number(other === axis)),
    noise: 0,
    degree: 1,
  }));
  const { noise } = compileWithActivations<Scale>(circuit, arithmetic, activated)(inputs);
  return { slopes, gains, degree: mostFactors, noise };
}

/** The bounds, lowered to what this many points show. */
function sampled(circuit: Circuit, domain: Domain, bounds: Slopes, count: number): Slopes {
  const { dimension } = domain;
  const jets = new JetArithmetic(float64, dimension, 1);
  const arithmetic = neuronArithmeticOf(jets);
  const seen = bounds.map(() => new Array<number>(dimension).fill(0));
  let neuron = 0;
  const forward = compileWithActivations(circuit, arithmetic, (activation) => {
    const valueAt = activationTable[activation].value(arithmetic);
    if (!isCurved(activation)) return valueAt;
    return (argument) => {
      const most = seen[neuron++ % seen.length];
      for (const [axis, slope] of argument.gradient.entries()) most[axis] = Math.max(most[axis], Math.abs(slope));
      return valueAt(argument);
    };
  });
  const { points } = sobolInterior(domain, count, randomStream(0, "slope points"));
  for (let first = 0; first < points.length; first += dimension) {
    forward(jets.variables([...points.subarray(first, first + dimension)]));
  }
  return seen.map((most, index) => most.map((slope, axis) => Math.min(bounds[index][axis], MEASURING.margin * slope)));
}

/**
 * Past the first layer the bounds ignore cancellation, so slopes are measured. An argument is a sum of the layer
 * before, and is steep only on that layer's fronts: the samples show it if they fall on every front.
 */
function measured(circuit: Circuit, domain: Domain, bounds: Slopes, weights: number): Slopes {
  const halves = halfSides(domain);
  const turnsOf = (slopes: readonly number[]) => slopes.reduce((sum, slope, axis) => sum + 2 * slope * halves[axis], 0);
  const affordable = (work: number) => Math.max(MEASURING.fewestPoints, work / weights / domain.dimension);
  const most = Math.min(MEASURING.mostPoints, affordable(MEASURING.mostWork));
  for (let count = Math.min(MEASURING.usualPoints, affordable(MEASURING.work)); count <= most; ) {
    const slopes = sampled(circuit, domain, bounds, count);
    const needed = slopes.reduce((largest, each) => Math.max(largest, turnsOf(each)), 0);
    if (needed <= count) return slopes;
    count = 2 ** Math.ceil(Math.log2(needed));
  }
  return bounds;
}

/** What a network asks of a quadrature rule, and how much float64 loses in evaluating it. */
export function networkScales(network: AnyNetwork, domain: Domain): NetworkScales {
  const circuit = circuitOf(network);
  const neurons = weightedNeurons(circuit);
  const smooth = neurons.every(({ activation }) => activationTable[activation].kinks.length === 0);
  const { noise, slopes: bounds, gains, degree } = propagate(circuit, domain);
  // An input is a factor too, and turns once across the domain.
  const ofInputs = degree > 1 ? [halfSides(domain).map((half) => 1 / (2 * half))] : [];
  const steepness = (ofArguments: Slopes) =>
    [...ofArguments, ...ofInputs].map((each, index) =>
      each.map((slope) => slope * degree * finiteOrOne(gains[index] ?? 1)),
    );
  const sizeFor = (all: Slopes) => all.reduce((most, each) => Math.max(most, sizeToResolve(domain, each)), 0);
  const least = sizeForFit(domain, bounds.length);
  const isDeep = isGraph(network) || network.subnetworks.some(({ layers }) => layers.length > 2);
  const weights = neurons.reduce((sum, { sources }) => sum + sources.length, 0);
  const isWorthMeasuring = isDeep && sizeFor(steepness(bounds)) > least;
  const slopes = steepness(isWorthMeasuring ? measured(circuit, domain, bounds, weights) : bounds);
  const slope = slopes.reduce((most, each) => Math.max(most, Math.hypot(...each)), 0);
  const needed = sizeFor(slopes);
  const scales = { smooth, noise, slope, size: least };
  if (!smooth)
    return { ...scales, whyUnreliable: "the network has ReLU kinks, between which a spike of any width can hide" };
  if (gains.includes(Infinity)) return { ...scales, whyUnreliable: "the network may have a pole between the samples" };
  if (needed <= largestSize(domain)) return { ...scales, size: Math.max(least, needed) };
  return {
    ...scales,
    whyUnreliable: `the network has a neuron of slope ${slope.toPrecision(3)}, too steep for the quadrature`,
  };
}
