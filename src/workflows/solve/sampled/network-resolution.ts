import { float64 } from "../../../arithmetic/float64.js";
import { type Jet, JetArithmetic } from "../../../arithmetic/jet.js";
import { randomStream } from "../../../core/random.js";
import { activationTable } from "../../../network/activations.js";
import { type Circuit, circuitOf, weightedNeurons } from "../../../network/circuit.js";
import { compileCircuit, compileNetwork } from "../../../network/forward.js";
import type { Network } from "../../../network/network.js";
import { boundingBox, type Domain, halfSides } from "../../../problems/domain.js";
import { sobolInterior } from "../../../problems/quadrature.js";
import type { Rounding } from "./residuals.js";
import { largestSize, type Resolution, sizeForFit, sizeToResolve } from "./rule-sizes.js";

export interface NetworkScales extends Resolution, Rounding {
  /** Whether it has second derivatives, and so a residual. */
  readonly smooth: boolean;
}

/** Of one neuron over the whole domain: bounds on its value and on each partial derivative, and its usual rounding. */
interface Scale {
  readonly size: number;
  readonly slopes: readonly number[];
  readonly noise: number;
}

const ROUNDOFF = Number.EPSILON / 2;
/** The products that may be spent on measuring slopes, and the factor by which a measured slope is raised. */
const MEASURING = { work: 3e6, mostWork: 1e8, fewestPoints: 16, usualPoints: 1024, mostPoints: 2 ** 16, margin: 2 };

/** Bounds on the slopes of each tanh's argument, and the output's noise. Errors of different neurons add in squares. */
function propagate(circuit: Circuit, domain: Domain): { slopes: Slopes; noise: number } {
  const slopes: Slopes = [];
  const forward = compileCircuit<Scale>(circuit, {
    linearCombination: (weights, bias) => (inputs) => {
      let size = Math.abs(Number(bias));
      let variance = 0;
      const sums = new Array<number>(domain.dimension).fill(0);
      for (const [term, input] of inputs.entries()) {
        const weight = Math.abs(Number(weights[term]));
        size += weight * input.size;
        variance += (weight * input.noise) ** 2;
        for (let axis = 0; axis < sums.length; axis++) sums[axis] += weight * input.slopes[axis];
      }
      return { size, slopes: sums, noise: ROUNDOFF * size + Math.sqrt(variance) };
    },
    tanh(argument) {
      slopes.push(argument.slopes);
      const size = Math.min(argument.size, 1);
      return { size, slopes: argument.slopes, noise: argument.noise + 2 * ROUNDOFF * size };
    },
    relu: (argument) => argument,
    mul: (a, b) => ({
      size: a.size * b.size,
      slopes: a.slopes.map((slope, axis) => slope * b.size + a.size * b.slopes[axis]),
      noise: a.noise * b.size + a.size * b.noise,
    }),
  });
  const inputs = boundingBox(domain).map((ends, axis, box) => ({
    size: Math.max(...ends.map(Math.abs)),
    slopes: box.map((_, other) => Number(other === axis)),
    noise: 0,
  }));
  return { noise: forward(inputs).noise, slopes };
}

type Slopes = (readonly number[])[];

/** The bounds, lowered to what this many points show. */
function sampled(network: Network, domain: Domain, bounds: Slopes, count: number): Slopes {
  const { dimension } = domain;
  const jets = new JetArithmetic(float64, dimension, 1);
  const seen = bounds.map(() => new Array<number>(dimension).fill(0));
  let neuron = 0;
  const watching = Object.assign(Object.create(jets) as typeof jets, {
    tanh(argument: Jet<number, 1>) {
      const most = seen[neuron++ % seen.length];
      for (const [axis, slope] of argument.gradient.entries()) most[axis] = Math.max(most[axis], Math.abs(slope));
      return jets.tanh(argument);
    },
  });
  const forward = compileNetwork(network, watching);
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
function measured(network: Network, domain: Domain, bounds: Slopes, weights: number): Slopes {
  const halves = halfSides(domain);
  const turnsOf = (slopes: readonly number[]) => slopes.reduce((sum, slope, axis) => sum + 2 * slope * halves[axis], 0);
  const affordable = (work: number) => Math.max(MEASURING.fewestPoints, work / weights / domain.dimension);
  const most = Math.min(MEASURING.mostPoints, affordable(MEASURING.mostWork));
  for (let count = Math.min(MEASURING.usualPoints, affordable(MEASURING.work)); count <= most; ) {
    const slopes = sampled(network, domain, bounds, count);
    const needed = slopes.reduce((largest, each) => Math.max(largest, turnsOf(each)), 0);
    if (needed <= count) return slopes;
    count = 2 ** Math.ceil(Math.log2(needed));
  }
  return bounds;
}

/** What a network asks of a quadrature rule, and how much float64 loses in evaluating it. */
export function networkScales(network: Network, domain: Domain): NetworkScales {
  const circuit = circuitOf(network);
  const neurons = weightedNeurons(circuit);
  const smooth = neurons.every(({ activation }) => activationTable[activation].kinks.length === 0);
  const { noise, slopes: bounds } = propagate(circuit, domain);
  const sizeOf = (all: Slopes) => all.reduce((most, each) => Math.max(most, sizeToResolve(domain, each)), 0);
  const least = sizeForFit(domain, bounds.length);
  const isDeep = network.subnetworks.some(({ layers }) => layers.length > 2);
  const weights = neurons.reduce((sum, { sources }) => sum + sources.length, 0);
  const slopes = isDeep && sizeOf(bounds) > least ? measured(network, domain, bounds, weights) : bounds;
  const slope = slopes.reduce((most, each) => Math.max(most, Math.hypot(...each)), 0);
  const needed = sizeOf(slopes);
  const scales = { smooth, noise, slope, size: least };
  if (!smooth)
    return { ...scales, whyUnreliable: "the network has ReLU kinks, between which a spike of any width can hide" };
  if (needed <= largestSize(domain)) return { ...scales, size: Math.max(least, needed) };
  return {
    ...scales,
    whyUnreliable: `the network has a neuron of slope ${slope.toPrecision(3)}, too steep for the quadrature`,
  };
}
