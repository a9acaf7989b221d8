// Any network's value and gradient in float64 at many points: backpropagation, recorded once as a pointwise program.
import { upTo } from "../../core/arrays.js";
import { Program } from "../../kernels/pointwise/program.js";
import { compileProgram } from "../../kernels/pointwise/run.js";
import { compileBackward } from "../backward.js";
import type { Circuit } from "../circuit.js";
import type { ElementaryFunction, SlopedArithmetic } from "../neuron-arithmetic.js";

/** Its values are steps of the program. */
export function recordingIn(program: Program): SlopedArithmetic<number> {
  const zero = program.constant(0);
  const one = program.constant(1);
  const functions: Record<ElementaryFunction, (argument: number) => number> = {
    exp: (x) => program.apply("exp", x),
    ln: (x) => program.apply("log", x),
    sqrt: (x) => program.apply("sqrt", x),
    reciprocal: (x) => program.apply("div", one, x),
    sin: (x) => program.apply("sin", x),
    cos: (x) => program.apply("cos", x),
    atan: (x) => program.apply("atan", x),
    erf: (x) => program.apply("erf", x),
  };
  return {
    linearCombination(weights, bias) {
      const factors = weights.map(Number);
      const start = Number(bias);
      if (factors.length === 1 && factors[0] === 1 && start === 0) return ([input]) => input;
      return (inputs) => program.sum(factors, start, inputs);
    },
    mul: (a, b) => program.apply("mul", a, b),
    tanh: (x) => program.apply("tanh", x),
    relu: (x) => program.apply("max", x, zero),
    elementary: (name) => functions[name],
    tanhSlope: (tanh) => program.apply("sub", one, program.apply("mul", tanh, tanh)),
    step: (x) => program.apply("step", x),
    keepsConstants: true,
  };
}

/** The gradients are listed point after point. */
export interface ValuesAndGradients {
  readonly value: Float64Array;
  readonly gradient: Float64Array;
}

export function compileInFloat64(circuit: Circuit): (coordinates: Float64Array) => ValuesAndGradients {
  const { dimension } = circuit;
  const program = new Program(dimension);
  const inputs = upTo(dimension).map((axis) => program.input(axis));
  const run = compileProgram(program, compileBackward(circuit, recordingIn(program))(inputs));
  return (coordinates) => {
    const [value, ...partials] = run(coordinates);
    const gradient = new Float64Array(coordinates.length);
    for (const [axis, partial] of partials.entries()) {
      for (let point = 0; point < partial.length; point++) gradient[point * dimension + axis] = partial[point];
    }
    return { value, gradient };
  };
}
