// Evaluates formulas in float64 at many points, by turning their tape into a pointwise program.
import { float64 } from "../arithmetic/float64.js";
import { InputError } from "../core/input-error.js";
import { isOperationName } from "../kernels/pointwise/operations.js";
import { Program } from "../kernels/pointwise/program.js";
import { compileProgram } from "../kernels/pointwise/run.js";
import { operation, prepare } from "./evaluate.js";
import type { Expression } from "./expression.js";
import { lastUses, record, type TapeStep } from "./tape.js";

/** Up to here repeated multiplication is quicker than `pow`, and within a few units in the last place. */
const LARGEST_MULTIPLIED_POWER = 8;

function power(program: Program, base: number, exponent: number): number {
  if (exponent < 1 || exponent > LARGEST_MULTIPLIED_POWER)
    return program.apply("pow", base, program.constant(exponent));
  let product = base;
  for (let factors = 1; factors < exponent; factors++) product = program.apply("mul", product, base);
  return product;
}

function translate(program: Program, step: TapeStep, operands: number[], constant: number): number {
  if (step.kind === "input") return program.input(step.index);
  if (step.fixed || (step.kind !== "power" && step.kind !== "apply")) return program.constant(constant);
  if (step.kind === "power") return power(program, operands[0], step.exponent);
  if (isOperationName(step.name)) return program.apply(step.name, ...operands);
  return program.call(operation(step.name, float64), ...operands);
}

/**
 * Formulas in float64 at many points. The function takes the points one after another, each with a value for every
 * variable, and returns one array per formula. As with `float64`, a fault gives NaN or Infinity.
 */
export function compileBatch(
  expressions: readonly Expression[],
  variables: readonly string[],
): (points: ArrayLike<number>) => Float64Array[] {
  const tape = record(expressions, variables);
  const constants = prepare(tape, float64).results;
  const lastUse = lastUses(tape);
  const width = variables.length;
  const program = new Program(width);
  const translated = new Array<number>(tape.steps.length);
  for (const [position, step] of tape.steps.entries()) {
    if (lastUse[position] < 0) continue;
    const operands = step.operands.map((operand) => translated[operand]);
    translated[position] = translate(program, step, operands, constants[position]);
  }
  const outputs = tape.outputs.map((output) => translated[output]);
  const run = compileProgram(program, outputs);
  return (points) => {
    if (!Number.isInteger(points.length / width)) {
      throw new InputError(`expected ${width} values for each point, got ${points.length} in all.`);
    }
    return run(points instanceof Float64Array ? points : Float64Array.from(points));
  };
}
