// The integrals of a function's residuals that the majorant takes, on one quadrature rule.

import { type Constants, type Integrals, residualShift } from "../../../certify/h1/inequality.js";
import { boundaryData, type Field, fieldOf, interiorData } from "../../../problems/data.js";
import { centreOf } from "../../../problems/domain.js";
import type { PlainProblem } from "../../../problems/problem.js";
import type { Rules } from "../../../problems/quadrature-policy.js";

/** A function's value, gradient and Laplacian at points. */
export type Evaluate = (points: Float64Array) => Field;

/** The usual size of the rounding error in a function's value, and the factor by which each derivative raises it. */
export interface Rounding {
  readonly noise: number;
  readonly slope: number;
}

/** Rules with the problem's data at their points. */
export interface Sample extends Rules {
  readonly w: Float64Array;
  readonly h: Float64Array;
  readonly g: Float64Array;
}

/** A formula is taken to lose this share of its value to rounding. */
const DATA_NOISE = 4 * Number.EPSILON;

/** Below this a square underflows. */
export const LEAST_NORM = 1e-150;

const zeroIntegrals = (): Integrals => ({ residual: 0, mismatch: 0, net: 0, volume: 0, tangential: 0, cross: 0 });

/** The majorant's integrals for one problem, on any rule. */
export class Residuals {
  private readonly centre: number[];
  private readonly interiorData: ReturnType<typeof interiorData>;
  private readonly boundaryData: ReturnType<typeof boundaryData>;
  private readonly dirichletField?: Evaluate;

  constructor(
    problem: PlainProblem,
    private readonly constants: Constants,
  ) {
    const { domain, boundary } = problem;
    this.centre = centreOf(domain);
    this.interiorData = interiorData(problem);
    this.boundaryData = boundaryData(problem);
    if (boundary.kind === "dirichlet") this.dirichletField = fieldOf(boundary.value, "dirichlet", domain.dimension, 1);
  }

  sample(rules: Rules): Sample {
    return { ...rules, ...this.interiorData(rules.interior.points), g: this.boundaryData(rules.boundary) };
  }

  /** x.n at a point of the boundary, with x measured from the centre. */
  support({ points, normals }: Rules["boundary"], index: number): number {
    const { centre } = this;
    let sum = 0;
    for (let axis = 0, at = index * centre.length; axis < centre.length; axis++, at++) {
      sum += (points[at] - centre[axis]) * normals[at];
    }
    return sum;
  }

  integrals(sample: Sample, evaluate: Evaluate): Integrals {
    const { interior, boundary, w, h } = sample;
    const sums = zeroIntegrals();
    const shift = residualShift(this.constants);
    const { value, laplacian } = evaluate(interior.points);
    for (let index = 0; index < value.length; index++) {
      const residual = h[index] + laplacian[index] - w[index] * value[index];
      sums.residual += (interior.weights[index] * residual * residual) / (w[index] + shift);
      sums.net += interior.weights[index] * residual;
    }
    const trace = evaluate(boundary.points);
    if (this.dirichletField) this.addDirichlet(sums, sample, trace, this.dirichletField(boundary.points));
    else this.addNeumann(sums, sample, trace);
    return sums;
  }

  private addNeumann(sums: Integrals, { boundary, g }: Sample, { gradient }: Field): void {
    const { dimension } = this.constants;
    for (let index = 0; index < g.length; index++) {
      let mismatch = g[index];
      for (let at = index * dimension; at < (index + 1) * dimension; at++)
        mismatch -= gradient[at] * boundary.normals[at];
      sums.mismatch += boundary.weights[index] * mismatch * mismatch;
      sums.net += boundary.weights[index] * mismatch;
    }
  }

  private addDirichlet(sums: Integrals, { boundary }: Sample, trace: Field, wanted: Field): void {
    const { dimension } = this.constants;
    const { points, normals, weights } = boundary;
    for (let index = 0; index < weights.length; index++) {
      const first = index * dimension;
      let normalSlope = 0;
      for (let at = first; at < first + dimension; at++)
        normalSlope += (wanted.gradient[at] - trace.gradient[at]) * normals[at];
      // T.T and x.T, where T is the mismatch's gradient without its normal part.
      let square = 0;
      let radial = 0;
      for (let at = first; at < first + dimension; at++) {
        const tangential = wanted.gradient[at] - trace.gradient[at] - normalSlope * normals[at];
        square += tangential * tangential;
        radial += tangential * (points[at] - this.centre[at - first]);
      }
      const mismatch = wanted.value[index] - trace.value[index];
      const support = this.support(boundary, index);
      sums.mismatch += (weights[index] * mismatch * mismatch) / support;
      sums.volume += weights[index] * mismatch * mismatch * support;
      sums.tangential += weights[index] * (support * square + (radial * radial) / support);
      sums.cross += (weights[index] * mismatch * radial) / support;
    }
  }

  /** The same integrals for the rounding errors of the function and of the data. */
  roundingIntegrals({ interior, boundary, w, h, g }: Sample, { noise, slope }: Rounding): Integrals {
    // Rounding errors are not assumed to cancel, and an infinite net residual keeps the majorant from relying on that.
    const sums = { ...zeroIntegrals(), net: Infinity };
    const shift = residualShift(this.constants);
    for (let index = 0; index < w.length; index++) {
      const residual = noise * (slope * slope + Math.abs(w[index])) + DATA_NOISE * Math.abs(h[index]) + LEAST_NORM;
      sums.residual += (interior.weights[index] * residual * residual) / (w[index] + shift);
    }
    for (let index = 0; index < g.length; index++) {
      const mismatch = noise * (this.dirichletField ? 1 : slope) + DATA_NOISE * Math.abs(g[index]) + LEAST_NORM;
      const square = boundary.weights[index] * mismatch * mismatch;
      const support = this.support(boundary, index);
      sums.mismatch += this.dirichletField ? square / support : square;
      sums.volume += square * support;
      sums.tangential += square * support * slope * slope;
    }
    return sums;
  }
}
