// Harmonic polynomials and Jacobi polynomials in float64, of which the basis on the unit ball is made. Neither is trusted.

/** The degree of each homogeneous harmonic polynomial up to `degree`, in the order of `harmonicsAt`. */
export function harmonicDegrees(dimension: number, degree: number): number[] {
  const degrees: number[] = [];
  visitHarmonics(new Array(dimension).fill(0), degree, (_, itsDegree) => degrees.push(itsDegree));
  return degrees;
}

/** Writes their values. They are orthogonal on the sphere, but not normalised. */
export function harmonicsAt(point: readonly number[], degree: number, values: Float64Array): void {
  let index = 0;
  visitHarmonics(point, degree, (value) => {
    values[index++] = value;
  });
}

/** In the plane, the parts of (y + iz)^m. In space, those times the associated Legendre functions of x. */
function visitHarmonics(
  point: readonly number[],
  degree: number,
  visit: (value: number, degree: number) => void,
): void {
  const [x] = point;
  if (point.length === 1) {
    visit(1, 0);
    visit(x, 1);
    return;
  }
  const [y, z] = point.slice(-2);
  const squaredRadius = x * x + y * y + z * z;
  let real = 1;
  let imaginary = 0;
  for (let m = 0; m <= degree; m++) {
    const highest = point.length === 2 ? m : degree;
    let previous = 0;
    let factor = 1;
    for (let l = m; l <= highest; l++) {
      visit(factor * real, l);
      if (m > 0) visit(factor * imaginary, l);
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
