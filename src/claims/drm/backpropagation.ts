import type { Arithmetic } from "../../arithmetic/arithmetic.js";
import type { Layer } from "../../network/network.js";

/** Appendix D counts each of these as one operation. */
interface Operations<T> {
  add(a: T, b: T): T;
  mul(a: T, b: T): T;
  rho(z: T): T;
  slope(z: T): T;
  curvature(z: T): T;
}

export function operationsOf<T>(arithmetic: Arithmetic<T>): Operations<T> {
  const rho = (z: T) => arithmetic.tanh(z);
  const mul = (a: T, b: T) => arithmetic.mul(a, b);
  const slope = (z: T) => arithmetic.sub(arithmetic.fromNumber(1), arithmetic.powInt(rho(z), 2));
  const curvature = (z: T) => mul(mul(arithmetic.fromNumber(-2), rho(z)), slope(z));
  return { add: (a, b) => arithmetic.add(a, b), mul, rho, slope, curvature };
}

interface Affine<T> {
  readonly weights: T[][];
  readonly biases: T[];
}

/** `convert` also gets the weight's place in the flat vector. */
export function affineMaps<T>(layers: readonly Layer[], convert: (weight: number, place: number) => T): Affine<T>[] {
  let place = 0;
  const converted = (row: Layer["biases"]) => row.map((weight) => convert(Number(weight), place++));
  return layers.map(({ weights, biases }) => ({ weights: weights.map(converted), biases: converted(biases) }));
}

/**
 * Appendix D's three passes through one sub-network, as printed but with p, q and s indexed by layer. It is the
 * subject of claims; the trainer has its own, faster passes.
 */
export class Backpropagation<T> {
  /** The input of each affine map. */
  private readonly x: T[][] = [];
  /** Its output. */
  private readonly z: T[][] = [];
  /** The slopes rho'(z). */
  private readonly s: T[][] = [];
  /** The gradient of the sub-network in rho(z). */
  private readonly p: T[][] = [];
  /** Its gradient in z. */
  private readonly q: T[][] = [];

  constructor(
    private readonly operations: Operations<T>,
    private readonly maps: readonly Affine<T>[],
  ) {}

  private times = (a: T[], b: T[]) => a.map((entry, index) => this.operations.mul(entry, b[index]));
  private plus = (a: T[], b: T[]) => a.map((entry, index) => this.operations.add(entry, b[index]));
  private outer = (a: T[], b: T[]) => a.map((left) => b.map((right) => this.operations.mul(left, right)));

  private apply(matrix: T[][], vector: T[]): T[] {
    return matrix.map((row) => this.times(row, vector).reduce((a, b) => this.operations.add(a, b)));
  }

  private applyTransposed(matrix: T[][], vector: T[]): T[] {
    const transposed = matrix[0].map((_, column) => matrix.map((row) => row[column]));
    return this.apply(transposed, vector);
  }

  /** The matrix plus a b^T. */
  private plusOuter(matrix: T[][], a: T[], b: T[]): T[][] {
    return this.outer(a, b).map((row, index) => this.plus(row, matrix[index]));
  }

  forward(point: T[]): void {
    this.maps.forEach(({ weights, biases }, i) => {
      this.x[i] = i === 0 ? point : this.z[i - 1].map(this.operations.rho);
      this.z[i] = this.plus(this.apply(weights, this.x[i]), biases);
    });
  }

  /** The gradient in x. */
  backward(): T[] {
    let gradient = this.maps[this.maps.length - 1].weights[0];
    for (let i = this.maps.length - 2; i >= 0; i--) {
      this.p[i] = gradient;
      this.s[i] = this.z[i].map(this.operations.slope);
      this.q[i] = this.times(gradient, this.s[i]);
      gradient = this.applyTransposed(this.maps[i].weights, this.q[i]);
    }
    return gradient;
  }

  /** The gradient of <direction, grad phi> in every weight and bias but the last bias, which it does not depend on. */
  inWeights(direction: T[], factor: "printed" | "repaired"): Affine<T>[] {
    const gradients: Affine<T>[] = [];
    const carried: T[][] = [];
    // As in the appendix, pi and iota are the derivatives of x and z along the direction.
    let pi = direction;
    for (let i = 0; i < this.maps.length - 1; i++) {
      const iota = this.apply(this.maps[i].weights, pi);
      const curvature = this.z[i].map(this.operations.curvature);
      carried[i] = factor === "printed" ? curvature : this.s[i];
      let r = this.times(this.times(iota, this.p[i]), curvature);
      gradients[i] = { weights: this.plusOuter(this.outer(this.q[i], pi), r, this.x[i]), biases: r };
      for (let k = i - 1; k >= 0; k--) {
        r = this.times(this.applyTransposed(this.maps[k + 1].weights, r), carried[k]);
        gradients[k] = {
          weights: this.plusOuter(gradients[k].weights, r, this.x[k]),
          biases: this.plus(gradients[k].biases, r),
        };
      }
      pi = this.times(iota, this.s[i]);
    }
    return [...gradients, { weights: [pi], biases: [] }];
  }
}
