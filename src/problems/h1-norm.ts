// The H^1 norm of a function, or of the difference of two, on a quadrature rule.
import type { Field } from "./data.js";
import type { Rule } from "./quadrature.js";

export type ValuesAndGradients = Pick<Field, "value" | "gradient">;

/** A function's values and gradients at points, d numbers to a point. */
export type BatchEvaluator = (points: Float64Array) => ValuesAndGradients;

function subtract(left: Float64Array, right: Float64Array): Float64Array {
  const result = new Float64Array(left.length);
  for (let index = 0; index < left.length; index++) result[index] = left[index] - right[index];
  return result;
}

export function difference(left: ValuesAndGradients, right: ValuesAndGradients): ValuesAndGradients {
  return { value: subtract(left.value, right.value), gradient: subtract(left.gradient, right.gradient) };
}

/** The squared norms of one function, summed over a rule that may come in several blocks of points. */
export class SquaredNorms {
  private ofValues = 0;
  private ofGradients = 0;

  add({ value, gradient }: ValuesAndGradients, weights: Float64Array): void {
    const dimension = gradient.length / value.length;
    let { ofValues, ofGradients } = this;
    for (let point = 0; point < weights.length; point++) {
      const weight = weights[point];
      ofValues += weight * value[point] ** 2;
      for (let entry = point * dimension; entry < (point + 1) * dimension; entry++) {
        ofGradients += weight * gradient[entry] ** 2;
      }
    }
    this.ofValues = ofValues;
    this.ofGradients = ofGradients;
  }

  get l2(): number {
    return this.ofValues;
  }

  /** It includes the L2 part. */
  get h1(): number {
    return this.ofValues + this.ofGradients;
  }
}

export function squaredH1Norm({ points, weights }: Rule, evaluate: BatchEvaluator): number {
  const squares = new SquaredNorms();
  squares.add(evaluate(points), weights);
  return squares.h1;
}
