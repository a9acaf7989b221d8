// An activation's definition does not say when its intermediate results are dead. For an arithmetic that reuses
// memory, they are collected here and released together.
import { elementaryIn, type NeuronArithmetic, type SlopedArithmetic } from "./neuron-arithmetic.js";

export class Temporaries<T> {
  private readonly values: T[] = [];

  constructor(private readonly owner: NeuronArithmetic<T>) {}

  add(value: T): T {
    if (this.owner.release) this.values.push(value);
    return value;
  }

  /** Releases all that were collected, except the one or two results. */
  releaseExcept(result: T, otherResult: T = result): void {
    while (this.values.length > 0) {
      const value = this.values.pop() as T;
      if (value !== result && value !== otherResult) this.owner.release?.(value);
    }
  }

  /** The arithmetic, with each of its results collected. */
  collecting(base: NeuronArithmetic<T>): NeuronArithmetic<T> {
    return {
      linearCombination: (weights, bias) => {
        const combine = base.linearCombination(weights, bias);
        return (inputs) => this.add(combine(inputs));
      },
      mul: (a, b) => this.add(base.mul(a, b)),
      tanh: (argument) => this.add(base.tanh(argument)),
      relu: (argument) => this.add(base.relu(argument)),
      elementary: (name) => {
        const apply = elementaryIn(base, name);
        return (argument) => this.add(apply(argument));
      },
    };
  }

  collectingWithSlopes(base: SlopedArithmetic<T>): SlopedArithmetic<T> {
    return {
      ...this.collecting(base),
      tanhSlope: (tanh) => this.add(base.tanhSlope(tanh)),
      step: (argument) => this.add(base.step(argument)),
    };
  }
}
