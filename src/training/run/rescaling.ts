import { largestSize } from "../../core/arrays.js";
import type { Model } from "../../network/model.js";
import { boundingBox, volume } from "../../problems/domain.js";
import type { Problem } from "../../problems/problem.js";
import type { PerPoint, Term } from "../backends/backend.js";
import { atPoint } from "../backends/terms.js";

/** The optimiser sees u(x) = amplitude * v((x - origin) / unit) and moves the parameters of v. */
export interface Rescaling {
  origin: number[];
  unit: number[];
  amplitude: number;
}

function rootMeanSquare(data: PerPoint | undefined): number {
  if (typeof data !== "object") return Math.abs(data ?? 0);
  const largest = largestSize(data);
  return largest && largest * Math.sqrt(data.reduce((sum, entry) => sum + (entry / largest) ** 2, 0) / data.length);
}

export const sidesOf = ({ domain }: Problem) => boundingBox(domain).map(([low, high]) => high - low);

/** The solution's order of magnitude, as if the data lay in the lowest modes. `exact` plays no part in it. */
export function solutionSize(problem: Problem, [inside, edge]: readonly Term[]): number {
  const { value, residual, linear } = inside.density;
  if (problem.kind === "regression") return rootMeanSquare(value?.target) || 1;
  const sides = sidesOf(problem);
  const reaction = residual ? rootMeanSquare(residual.reaction) : 2 * rootMeanSquare(value?.scale);
  const source = rootMeanSquare(residual ? residual.target : linear);
  if (problem.boundary.kind === "dirichlet") {
    const lowest = sides.reduce((sum, side) => sum + (Math.PI / side) ** 2, 0);
    return rootMeanSquare(edge.density.value?.target) + source / (reaction + lowest) || 1;
  }
  const flux = ({ weight, density, points }: Term) => {
    let sum = 0;
    for (let point = 0; point < points.length / sides.length; point++)
      sum += atPoint(weight, point) * atPoint(density.linear, point);
    return sum;
  };
  const longest = Math.max(...sides);
  const mean = Math.abs(flux(inside) + (edge ? flux(edge) : 0)) / (reaction * volume(problem.domain));
  const layer = rootMeanSquare(edge?.density.linear) / Math.sqrt(reaction + (Math.PI / longest) ** 2);
  return Math.max(mean, layer, source / (reaction + (Math.PI / longest) ** 2)) || 1;
}

/** Whether DRM Revisited's setting roughly holds: a domain that fills much of the unit cube, and a solution of size 1. */
export function hasUnitScale({ domain }: Problem, size: number): boolean {
  return (
    size > 1 / 4 && size < 4 && boundingBox(domain).every(([low, high]) => low >= 0 && high <= 1 && high - low >= 0.5)
  );
}

/** Maps the domain's bounding box to [-reach, reach]^d. The amplitude is a power of two, so dividing by it is exact. */
export function centredRescaling(problem: Problem, size: number, reach: number): Rescaling {
  return {
    origin: boundingBox(problem.domain).map(([low, high]) => (low + high) / 2),
    unit: sidesOf(problem).map((side) => side / (2 * reach)),
    amplitude: 2 ** Math.round(Math.log2(size)),
  };
}

/** The linear maps between the parameters of v and those of u. Each works in place. */
export function rescalingMaps({ groups, dimension, innerCount }: Model, { origin, unit, amplitude }: Rescaling) {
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
