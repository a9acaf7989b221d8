// A basis of the polynomials on the unit ball whose gradients are orthogonal (Xu, 2006). Nothing here is trusted.
// Each member is a harmonic polynomial of degree l, alone or times (1 - r^2) P_k^(1, l + d/2 - 1)(2 r^2 - 1).
import { upTo } from "../../../core/arrays.js";
import { matrixTimesVector, transposeTimesVector } from "../../../kernels/linear/vectors.js";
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

function products(a: Float64Array, b: Float64Array): Float64Array {
  const result = new Float64Array(a.length);
  for (let at = 0; at < a.length; at++) result[at] = a[at] * b[at];
  return result;
}

/** A row of all `count` harmonics for each point of the rule. */
function harmonicsOn({ grid, weights }: NestedRule, degree: number, count: number): Float64Array {
  const rows = new Float64Array(weights.length * count);
  for (const [at, point] of pointsOf(grid).entries()) harmonicsAt(point, degree, rows.subarray(at * count));
  return rows;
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
  /** The harmonics before they are normalised, with a row for each point of the sphere's rule. */
  private readonly harmonics: Float64Array;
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

    this.harmonics = harmonicsOn(this.sphere, degree, starts.length);
    const squares = products(this.harmonics, this.harmonics);
    this.scales = transposeTimesVector(squares, this.sphere.weights).map((square) => 1 / Math.sqrt(square));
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
    return matrixTimesVector(this.harmonics, products(coefficients, this.scales));
  }

  /** And back. */
  expandOnSphere(values: Float64Array): Float64Array {
    return products(transposeTimesVector(this.harmonics, products(values, this.sphere.weights)), this.scales);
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
        products(this.harmonicCoefficients(coefficients, this.radialFactors(squaredRadius)), this.scales);
      byRadius.set(squaredRadius, factors);
      harmonicsAt(point, this.degree, harmonics);
      return dot(factors, harmonics);
    };
  }

  /** The harmonic polynomial with these coefficients on the sphere, at any point of space. */
  harmonicPolynomial(coefficients: Float64Array): (point: readonly number[]) => number {
    const harmonics = new Float64Array(this.starts.length);
    const factors = products(coefficients, this.scales);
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
