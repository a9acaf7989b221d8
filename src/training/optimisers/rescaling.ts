// A change of units for the optimiser, so that the same defaults serve a domain and a solution of any size.
import type { Model } from "../../network/model.js";

/** The optimiser sees u(x) = amplitude * v((x - origin) / unit) and moves the parameters of v. */
export interface Rescaling {
  origin: number[];
  unit: number[];
  amplitude: number;
}

/** The linear maps between the parameters of v and those of u. Each works in place. */
export function rescalingMaps({ groups, dimension, innerCount }: Model, { origin, unit, amplitude }: Rescaling) {
  // Where each neuron of a first layer has its weights and its bias. Only those see the coordinates.
  const neurons = groups.flatMap(({ architecture, members }) => {
    const width = architecture.hidden[0]?.width ?? 1;
    return members.flatMap(({ offset }) =>
      Array.from({ length: width }, (_, row) => ({
        weights: offset + row * dimension,
        bias: offset + width * dimension + row,
      })),
    );
  });
  const scale = (vector: Float64Array, start: number, end: number, factor: number) => {
    for (let i = start; i < end; i++) vector[i] *= factor;
  };
  return {
    toProblem(vector: Float64Array): void {
      for (const { weights, bias } of neurons) {
        for (let axis = 0; axis < dimension; axis++) {
          vector[weights + axis] /= unit[axis];
          vector[bias] -= vector[weights + axis] * origin[axis];
        }
      }
      scale(vector, innerCount, vector.length, amplitude);
    },
    fromProblem(vector: Float64Array): void {
      for (const { weights, bias } of neurons) {
        for (let axis = 0; axis < dimension; axis++) {
          vector[bias] += vector[weights + axis] * origin[axis];
          vector[weights + axis] *= unit[axis];
        }
      }
      scale(vector, innerCount, vector.length, 1 / amplitude);
    },
    /** From the gradient of the loss in u's parameters to that of loss / amplitude^2 in v's. */
    pullBack(gradient: Float64Array): void {
      for (const { weights, bias } of neurons) {
        for (let axis = 0; axis < dimension; axis++) {
          gradient[weights + axis] = (gradient[weights + axis] - origin[axis] * gradient[bias]) / unit[axis];
        }
      }
      if (amplitude === 1) return;
      scale(gradient, 0, innerCount, 1 / amplitude);
      scale(gradient, 0, gradient.length, 1 / amplitude);
    },
  };
}
