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
  const [position, flux, bending] = [0, 1, 2].map(() => new Float64Array(dimension));
  kernels.forEachPoint(neurons, points, (row, tanh, start) => {
    const [value, curvature] = [rows.value[row], rows.curvature[row]];
    for (let axis = 0; axis < dimension; axis++) {
      const half = frame.halves[axis];
      position[axis] = (points[row * dimension + axis] - frame.centre[axis]) / half;
      flux[axis] = rows.flux[row * dimension + axis] / half;
      bending[axis] = (2 * curvature) / half;
    }
    fluxSlopes(rows, row, neurons, outward);
    for (let k = 0, to = row * count * (dimension + 2); k < count; k++) {
      const t = tanh[start + k];
      const first = 1 - t * t;
      const second = -2 * t * first;
      const third = first * (6 * t * t - 2);
      const c = coefficients[k];
      const byBias = value * first + outward[k] * second + curvature * squares[k] * third;
      for (let axis = 0, from = k * (dimension + 1); axis < dimension; axis++) {
        out[to++] = c * (position[axis] * byBias + flux[axis] * first + bending[axis] * neurons[from + axis] * second);
      }
      out[to++] = c * byBias;
      out[to++] = amplitude * (value * t + outward[k] * first + curvature * squares[k] * second);
    }
  });
}
