// The derivatives of the collocation rows in every weight of a sum of neurons.
import type { Collocation } from "./collocation.js";
import { fluxSlopes, squaredSlopes, type Tools } from "./linear-fit.js";
import type { RidgeSum } from "./ridge-sum.js";

/**
 * Fills `out`, row after row, with the derivatives of the misfits. Each neuron has d + 2 columns: its weights and its
 * bias in the frame's coordinates, and its coefficient in units of `amplitude`.
 */
export function fillJacobian(
  { kernels, frame }: Tools,
  rows: Collocation,
  { neurons, coefficients }: RidgeSum,
  amplitude: number,
  out: Float64Array,
): void {
  const { dimension, points } = rows;
  const count = coefficients.length;
  const squares = squaredSlopes(neurons, dimension);
  const outward = new Float64Array(count);
  // At one row, in the frame's coordinates: what a weight's derivative takes from the argument of tanh, from the flux,
  // and from the |a|^2 in the Laplacian.
  const position = new Float64Array(dimension);
  const flux = new Float64Array(dimension);
  const curvatureFactor = new Float64Array(dimension);
  kernels.forEachPoint(neurons, points, (row, tanh, start) => {
    const value = rows.value[row];
    const curvature = rows.curvature[row];
    for (let axis = 0; axis < dimension; axis++) {
      const half = frame.halves[axis];
      position[axis] = (points[row * dimension + axis] - frame.centre[axis]) / half;
      flux[axis] = rows.flux[row * dimension + axis] / half;
      curvatureFactor[axis] = (2 * curvature) / half;
    }
    fluxSlopes(rows, row, neurons, outward);
    for (let k = 0, to = row * count * (dimension + 2); k < count; k++) {
      // tanh and its first three derivatives.
      const t = tanh[start + k];
      const first = 1 - t * t;
      const second = -2 * t * first;
      const third = first * (6 * t * t - 2);
      const coefficient = coefficients[k];
      const byBias = value * first + outward[k] * second + curvature * squares[k] * third;
      for (let axis = 0, from = k * (dimension + 1); axis < dimension; axis++) {
        out[to++] =
          coefficient *
          (position[axis] * byBias + flux[axis] * first + curvatureFactor[axis] * neurons[from + axis] * second);
      }
      out[to++] = coefficient * byBias;
      out[to++] = amplitude * (value * t + outward[k] * first + curvature * squares[k] * second);
    }
  });
}
