// A basis of the polynomials on the unit ball whose gradients are orthogonal (Xu, 2006). Nothing here is trusted.
// Each member is a harmonic polynomial of degree l, alone or times (1 - r^2) P_k^(1, l + d/2 - 1)(2 r^2 - 1).
import { upTo } from "../../../core/arrays.js";
import { gaussLegendre, type LineRule } from "../../../problems/gauss-legendre.js";
import { harmonicDegrees, harmonicsAt, jacobiValues } from "./harmonics.js";
import { type NestedRule, pointsOf, sphereRule } from "./nested-rules.js";

/** For each radius of the basis's rule, a function's values on that sphere, or its coefficients in the harmonics. */
export type Shells = Float64Array[];

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

export class BallBasis {
  readonly sphere: NestedRule;
  /** The weights include r^(d-1). */
  readonly radial: LineRule;
  /** Where the members of each harmonic begin. The first is the harmonic itself, and the others vanish on the sphere. */
  readonly starts: readonly number[];
  readonly size: number;
  private readonly degrees: readonly number[];
  /** What normalises each harmonic on the sphere. */
  private readonly scales: Float64Array;
  /** The normalised harmonics at each point of the sphere's rule. */
  private readonly harmonics: readonly Float64Array[];
  /** For each radius and each degree l, r^l times the radial factors. */
  private readonly profiles: readonly (readonly number[][])[];

  constructor(
    private readonly dimension: number,
    private readonly degree: number,
  ) {
    this.sphere = sphereRule(dimension, 2 * degree + 2);
    const { nodes, weights } = gaussLegendre(degree + 3, 0, 1);
    this.radial = { nodes, weights: weights.map((weight, at) => weight * nodes[at] ** (dimension - 1)) };
    this.degrees = harmonicDegrees(dimension, degree);
    const starts = [0];
    for (const [harmonic, l] of this.degrees.entries()) starts.push(starts[harmonic] + this.membersOfDegree(l));
    this.size = starts.pop() as number;
    this.starts = starts;

    const harmonics = pointsOf(this.sphere.grid).map((point) => {
      const values = new Float64Array(starts.length);
      harmonicsAt(point, degree, values);
      return values;
    });
    const squaredNorms = new Float64Array(starts.length);
    for (const [at, values] of harmonics.entries()) {
      for (let index = 0; index < values.length; index++)
        squaredNorms[index] += this.sphere.weights[at] * values[index] ** 2;
    }
    this.scales = squaredNorms.map((square) => 1 / Math.sqrt(square));
    for (const values of harmonics) {
      for (let index = 0; index < values.length; index++) values[index] *= this.scales[index];
    }
    this.harmonics = harmonics;
    this.profiles = Array.from(nodes, (r) =>
      this.radialFactors(r * r).map((factors, l) => factors.map((factor) => factor * r ** l)),
    );
  }

  /** The integral of each member's squared gradient. */
  stiffness(): Float64Array {
    return this.perMember((l, member) => {
      const k = member - 1;
      const beta = l + this.dimension / 2 - 1;
      return member === 0 ? l : (2 * (k + 1) ** 2) / (2 * k + beta + 2);
    });
  }

  /** The integral of each member's square. */
  mass(): Float64Array {
    return this.perMember((l, member) =>
      this.profiles.reduce((sum, profile, shell) => sum + this.radial.weights[shell] * profile[l][member] ** 2, 0),
    );
  }

  /** The harmonic coefficients, on each shell, of the polynomial with these coefficients. */
  toShells(coefficients: Float64Array): Shells {
    return this.profiles.map((profile) => this.harmonicCoefficients(coefficients, profile));
  }

  /** The integrals against each member of the function with these harmonic coefficients. */
  integrals(shells: Shells): Float64Array {
    const result = new Float64Array(this.size);
    for (const [shell, profile] of this.profiles.entries()) {
      for (let harmonic = 0; harmonic < this.starts.length; harmonic++) {
        const factors = profile[this.degrees[harmonic]];
        const weighted = this.radial.weights[shell] * shells[shell][harmonic];
        for (let k = 0; k < factors.length; k++) result[this.starts[harmonic] + k] += weighted * factors[k];
      }
    }
    return result;
  }

  /** From harmonic coefficients to values at the points of the sphere's rule. */
  valuesOnSphere(coefficients: Float64Array): Float64Array {
    const values = new Float64Array(this.harmonics.length);
    for (let at = 0; at < values.length; at++) values[at] = dot(this.harmonics[at], coefficients);
    return values;
  }

  /** And back. */
  expandOnSphere(values: Float64Array): Float64Array {
    const coefficients = new Float64Array(this.starts.length);
    for (const [at, harmonics] of this.harmonics.entries()) {
      const weighted = this.sphere.weights[at] * values[at];
      for (let index = 0; index < harmonics.length; index++) coefficients[index] += weighted * harmonics[index];
    }
    return coefficients;
  }

  /** The polynomial with these coefficients, at any point of space. */
  polynomial(coefficients: Float64Array): (point: readonly number[]) => number {
    const harmonics = new Float64Array(this.starts.length);
    // A symmetric grid has few different radii.
    const byRadius = new Map<number, Float64Array>();
    return (point) => {
      const squares = point.map((x) => x * x).sort((a, b) => a - b);
      const squaredRadius = squares.reduce((sum, square) => sum + square);
      const factors =
        byRadius.get(squaredRadius) ??
        this.harmonicCoefficients(coefficients, this.radialFactors(squaredRadius)).map(
          (factor, harmonic) => factor * this.scales[harmonic],
        );
      byRadius.set(squaredRadius, factors);
      harmonicsAt(point, this.degree, harmonics);
      return dot(factors, harmonics);
    };
  }

  /** The harmonic polynomial with these coefficients on the sphere, at any point of space. */
  harmonicPolynomial(coefficients: Float64Array): (point: readonly number[]) => number {
    const harmonics = new Float64Array(this.starts.length);
    const factors = coefficients.map((coefficient, harmonic) => coefficient * this.scales[harmonic]);
    return (point) => {
      harmonicsAt(point, this.degree, harmonics);
      return dot(factors, harmonics);
    };
  }

  private membersOfDegree(l: number): number {
    return 1 + Math.floor((this.degree - l) / 2);
  }

  /** For each degree l, what multiplies a harmonic of that degree in each of its members. */
  private radialFactors(squaredRadius: number): number[][] {
    return upTo(this.degree + 1).map((l) => {
      const jacobi = jacobiValues(1, l + this.dimension / 2 - 1, 2 * squaredRadius - 1, this.membersOfDegree(l) - 1);
      return [1, ...jacobi.map((value) => (1 - squaredRadius) * value)];
    });
  }

  private harmonicCoefficients(coefficients: Float64Array, profile: readonly number[][]): Float64Array {
    const sums = new Float64Array(this.starts.length);
    for (let harmonic = 0; harmonic < sums.length; harmonic++) {
      const factors = profile[this.degrees[harmonic]];
      for (let k = 0; k < factors.length; k++) sums[harmonic] += factors[k] * coefficients[this.starts[harmonic] + k];
    }
    return sums;
  }

  private perMember(entryOf: (l: number, member: number) => number): Float64Array {
    const byDegree = upTo(this.degree + 1).map((l) =>
      upTo(this.membersOfDegree(l)).map((member) => entryOf(l, member)),
    );
    return Float64Array.from(this.degrees.flatMap((l) => byDegree[l]));
  }
}
