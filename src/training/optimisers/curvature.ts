import { randomStream } from "../../core/random.js";
import { sumOfSquares } from "../../kernels/linear/vectors.js";

const ITERATIONS = 12;

/**
 * Estimates the size of the largest eigenvalue of the Hessian at `point`, by power iteration on differences of the
 * gradient over the distance `spacing`. The estimate is from below.
 */
export function largestCurvature(
  lossAndGradient: (point: Float64Array, gradient: Float64Array) => number,
  point: Float64Array,
  spacing: number,
): number {
  const [here, there] = [new Float64Array(point.length), new Float64Array(point.length)];
  const stream = randomStream(0, "curvature");
  const length = (vector: Float64Array) => Math.sqrt(sumOfSquares(vector));
  lossAndGradient(point, here);
  let direction = point.map(() => stream.uniform(-1, 1));
  let size = length(direction);
  for (let iteration = 0; iteration < ITERATIONS && size > 0 && size < Infinity; iteration++) {
    lossAndGradient(
      point.map((entry, i) => entry + (spacing * direction[i]) / size),
      there,
    );
    direction = there.map((entry, i) => (entry - here[i]) / spacing);
    size = length(direction);
  }
  return size;
}
