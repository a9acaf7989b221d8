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
  const gradient = new Float64Array(point.length);
  const nearbyGradient = new Float64Array(point.length);
  lossAndGradient(point, gradient);
  const stream = randomStream(0, "curvature");
  let direction = point.map(() => stream.uniform(-1, 1));
  let length = Math.sqrt(sumOfSquares(direction));
  for (let iteration = 0; iteration < ITERATIONS && length > 0 && length < Infinity; iteration++) {
    const nearbyPoint = point.map((entry, i) => entry + (spacing * direction[i]) / length);
    lossAndGradient(nearbyPoint, nearbyGradient);
    // The Hessian times the unit vector along the last direction.
    direction = nearbyGradient.map((entry, i) => (entry - gradient[i]) / spacing);
    length = Math.sqrt(sumOfSquares(direction));
  }
  return length;
}
