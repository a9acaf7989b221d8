// Tensor Legendre polynomials on the unit cube, which the dictionary of legendre-dictionary.ts imitates.
import { gridNodes } from "./local-polynomials.js";

/** Small enough that the complex step's own error is far below rounding. */
const COMPLEX_STEP = 2 ** -100;

/** P_0, ..., P_degree at x + iy, by the three-term recurrence. */
export function complexLegendre(degree: number, x: number, y: number): { real: number[]; imaginary: number[] } {
  const real = [1, x];
  const imaginary = [0, y];
  for (let k = 1; k < degree; k++) {
    real.push(((2 * k + 1) * (x * real[k] - y * imaginary[k]) - k * real[k - 1]) / (k + 1));
    imaginary.push(((2 * k + 1) * (x * imaginary[k] + y * real[k]) - k * imaginary[k - 1]) / (k + 1));
  }
  return { real, imaginary };
}

/** Every k in {0, ..., degree}^dimension, with the first entry changing slowest. */
export function multiDegrees(dimension: number, degree: number): number[][] {
  return gridNodes(dimension, degree);
}

/** What makes a product of Legendre polynomials have norm 1 on the unit cube. */
export const normalisation = (degrees: readonly number[]) =>
  Math.sqrt(degrees.reduce((product, k) => product * (2 * k + 1), 1));

/** Values and gradients of several functions: function after function, and within each, point after point. */
export interface Features {
  value: Float64Array;
  gradient: Float64Array;
}

/** The orthonormal tensor Legendre polynomials of the unit cube, in the order of `multiDegrees`. */
export function legendreFeatures(dimension: number, degree: number, points: Float64Array): Features {
  const count = points.length / dimension;
  const all = multiDegrees(dimension, degree);
  const lines = Array.from(points, (x) => complexLegendre(degree, 2 * x - 1, COMPLEX_STEP));
  const value = new Float64Array(all.length * count);
  const gradient = new Float64Array(value.length * dimension);
  for (const [index, degrees] of all.entries()) {
    const scale = normalisation(degrees);
    // The value at a point, or its derivative along an axis.
    const product = (point: number, along?: number) => {
      let result = scale;
      for (let axis = 0; axis < dimension; axis++) {
        const { real, imaginary } = lines[point * dimension + axis];
        result *= axis === along ? (2 * imaginary[degrees[axis]]) / COMPLEX_STEP : real[degrees[axis]];
      }
      return result;
    };
    for (let point = 0; point < count; point++) {
      const at = index * count + point;
      value[at] = product(point);
      for (let axis = 0; axis < dimension; axis++) gradient[at * dimension + axis] = product(point, axis);
    }
  }
  return { value, gradient };
}

/** The largest sqrt(|grad e|^2 + reaction e^2) over the differences e of two sets of features. */
export function largestEnergyGap(first: Features, second: Features, reaction: number): number {
  const dimension = first.gradient.length / first.value.length;
  let largest = 0;
  for (let at = 0; at < first.value.length; at++) {
    let energy = reaction * (first.value[at] - second.value[at]) ** 2;
    for (let entry = at * dimension; entry < (at + 1) * dimension; entry++) {
      energy += (first.gradient[entry] - second.gradient[entry]) ** 2;
    }
    largest = Math.max(largest, energy);
  }
  return Math.sqrt(largest);
}
