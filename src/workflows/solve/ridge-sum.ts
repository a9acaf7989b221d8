// The networks that the solver fits: one hidden layer of tanh neurons, in flat arrays.

import { l1Norm } from "../../core/arrays.js";
import type { RandomStream } from "../../core/random.js";
import type { Network } from "../../network/network.js";
import type { Domain } from "../../problems/domain.js";
import { centreOf, halfSides } from "../../problems/domain.js";

/** The sum of c_k tanh(a_k . x + b_k), in the problem's own coordinates. */
export interface RidgeSum {
  /** For each neuron, a_k and then b_k. There may be more neurons than coefficients; those are not used. */
  readonly neurons: Float64Array;
  readonly coefficients: Float64Array;
}

export const MOST_NEURONS = 4000;

export const zeroSum = (dimension: number): RidgeSum => ({
  neurons: new Float64Array(dimension + 1),
  coefficients: new Float64Array(1),
});

/** Each neuron is a sub-network of width 1 and depth 2. */
export function asNetwork({ neurons, coefficients }: RidgeSum, dimension: number): Network {
  const output = { weights: [[1]], biases: [0], activation: "linear" } as const;
  const subnetworks = Array.from(coefficients, (coefficient, k) => {
    const row = Array.from(neurons.subarray(k * (dimension + 1), (k + 1) * (dimension + 1)));
    const hidden = { weights: [row.slice(0, dimension)], biases: [row[dimension]], activation: "tanh" } as const;
    return { coefficient, layers: [hidden, output] };
  });
  return { subnetworks };
}

/** Coordinates in which the domain's bounding box is [-1, 1]^d, so that nothing depends on its scale or place. */
export class Frame {
  readonly centre: number[];
  readonly halves: number[];
  /** The distance of the domain from the origin, in half-sides. Rounding in a neuron's argument grows with it. */
  readonly remoteness: number;

  constructor(domain: Domain) {
    this.centre = centreOf(domain);
    this.halves = halfSides(domain);
    this.remoteness = Math.hypot(...this.centre.map((middle, axis) => middle / this.halves[axis]));
  }

  /** Adds to a neuron a change of its weights and bias that is given in this frame. */
  move(neurons: Float64Array, neuron: number, change: ArrayLike<number>): void {
    const dimension = this.centre.length;
    const first = neuron * (dimension + 1);
    let bias = change[dimension];
    for (let axis = 0; axis < dimension; axis++) {
      const weight = change[axis] / this.halves[axis];
      neurons[first + axis] += weight;
      bias -= weight * this.centre[axis];
    }
    neurons[first + dimension] += bias;
  }

  /** Neurons of uniform direction and of at most this slope in the frame, whose fronts cross or pass near the domain. */
  draw(count: number, slope: number, stream: RandomStream): Float64Array {
    const neurons = new Float64Array(count * (this.centre.length + 1));
    for (let neuron = 0; neuron < count; neuron++) {
      const direction = this.centre.map(() => stream.normal());
      const length = (slope * stream.uniform(0.5, 1)) / Math.hypot(...direction);
      const weights = direction.map((entry) => length * entry);
      const reach = l1Norm(weights);
      this.move(neurons, neuron, [...weights, Math.max(1, reach) * stream.uniform(-1, 1)]);
    }
    return neurons;
  }
}
