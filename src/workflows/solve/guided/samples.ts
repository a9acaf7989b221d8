// The reference solution at the points of a rule: what a network is fitted to, and compared with. None of it is trusted.
import type { PointValues, Reference } from "../../../certify/h1/reference.js";
import type { RandomStream } from "../../../core/random.js";
import type { Rule } from "../../../problems/quadrature.js";
import type { Collocation } from "../collocation.js";

export interface Samples extends Rule, PointValues {
  /** The reference's H^1 norm, as these points see it. */
  readonly norm: number;
}

export function samplesOf(reference: Reference, rule: Rule): Samples {
  const values = { ...rule, ...reference.at(rule.points) };
  const zero = { value: new Float64Array(rule.weights.length), gradient: new Float64Array(rule.points.length) };
  return { ...values, norm: distanceOn(values, zero) };
}

/**
 * Rows whose squares add up, on average, to the squared H^1 distance from the reference. Each takes the value and
 * the slopes with random signs, since one row at each of many points fixes more than d + 1 at few.
 */
export function h1Rows({ points, weights, value, gradient }: Samples, stream: RandomStream): Collocation {
  const total = weights.length;
  const dimension = points.length / total;
  const rows = {
    dimension,
    points,
    value: new Float64Array(total),
    flux: new Float64Array(points.length),
    firstFlux: 0,
    curvature: new Float64Array(total),
    target: new Float64Array(total),
  };
  for (let row = 0; row < total; row++) {
    const scale = Math.sqrt(weights[row]);
    rows.value[row] = scale;
    rows.target[row] = scale * value[row];
    for (let at = row * dimension; at < (row + 1) * dimension; at++) {
      rows.flux[at] = stream.index(2) === 0 ? scale : -scale;
      rows.target[row] += rows.flux[at] * gradient[at];
    }
  }
  return rows;
}

/** The H^1 distance from the reference of a function with these values at the samples' points. */
export function distanceOn({ weights, value, gradient }: Rule & PointValues, other: PointValues): number {
  const dimension = gradient.length / weights.length;
  let sum = 0;
  for (let point = 0; point < weights.length; point++) {
    let square = (other.value[point] - value[point]) ** 2;
    for (let at = point * dimension; at < (point + 1) * dimension; at++)
      square += (other.gradient[at] - gradient[at]) ** 2;
    sum += weights[point] * square;
  }
  return Number.isNaN(sum) ? Infinity : Math.sqrt(sum);
}
