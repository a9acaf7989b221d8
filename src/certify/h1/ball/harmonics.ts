// Harmonic polynomials and Jacobi polynomials in float64, of which the basis on the unit ball is made. Neither is trusted.

/** The highest degree of the harmonics that have the factor (y + iz)^m. */
const highestDegree = (dimension: number, m: number, degree: number) => (dimension === 2 ? m : degree);

/** The degree of each homogeneous harmonic polynomial up to `degree`, in the order of `harmonicsAt`. */
export function harmonicDegrees(dimension: number, degree: number): number[] {
  if (dimension === 1) return [0, 1];
  const degrees: number[] = [];
  for (let m = 0; m <= degree; m++) {
    for (let l = m; l <= highestDegree(dimension, m, degree); l++) {
      degrees.push(l);
      if (m > 0) degrees.push(l);
    }
  }
  return degrees;
}

/**
 * Writes their values: in the plane, the parts of (y + iz)^m, and in space, those times the associated Legendre
 * functions of x. They are orthogonal on the sphere, but not normalised.
 */
export function harmonicsAt(point: readonly number[], degree: number, values: Float64Array): void {
  const dimension = point.length;
  const x = point[0];
  if (dimension === 1) {
    values.set([1, x]);
    return;
  }
  const y = point[dimension - 2];
  const z = point[dimension - 1];
  const squaredRadius = x * x + y * y + z * z;
  let index = 0;
  let real = 1;
  let imaginary = 0;
  for (let m = 0; m <= degree; m++) {
    const highest = highestDegree(dimension, m, degree);
    let previous = 0;
    let factor = 1;
    for (let l = m; l <= highest; l++) {
      values[index++] = factor * real;
      if (m > 0) values[index++] = factor * imaginary;
      const next = ((2 * l + 1) * x * factor - (l + m) * squaredRadius * previous) / (l - m + 1);
      previous = factor;
      factor = next;
    }
    const nextReal = real * y - imaginary * z;
    imaginary = real * z + imaginary * y;
    real = nextReal;
  }
}

/** P_k^(alpha, beta)(t) for k below `count`, by the three-term recurrence (DLMF 18.9.2). */
export function jacobiValues(alpha: number, beta: number, t: number, count: number): number[] {
  const values = [1, (alpha - beta + (alpha + beta + 2) * t) / 2].slice(0, count);
  for (let k = 1; k + 1 < count; k++) {
    const s = 2 * k + alpha + beta;
    const leading = (s + 1) * ((s + 2) * s * t + alpha * alpha - beta * beta);
    const trailing = 2 * (k + alpha) * (k + beta) * (s + 2);
    values.push((leading * values[k] - trailing * values[k - 1]) / (2 * (k + 1) * (k + alpha + beta + 1) * s));
  }
  return values;
}
