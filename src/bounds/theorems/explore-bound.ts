// `bound` with more than its values: a changed step, the sensitivity, or the input that meets a target.

import { readScaled } from "../../arithmetic/exact/read-real.js";
import type { Quantity } from "../../arithmetic/reals/quantity.js";
import { unknownChoice } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { type OptionsOf, type OptionTable, optionsIn, readOptions } from "../../core/options.js";
import { optionName, phrase } from "../../core/phrase.js";
import { solveOptions, whatIfOptions } from "../analysis/options.js";
import { type Sensitivity, sensitivityOf } from "../analysis/sensitivity.js";
import { solveFor } from "../analysis/solve.js";
import {
  boundOptions,
  checkNames,
  type EvaluatedBound,
  evaluateBound,
  type Subject,
  theoremAt,
  theoremOf,
} from "../catalogue/catalogue.js";
import type { Bound } from "../engine/definition.js";
import { determines } from "../engine/program.js";
import type { GivenInputs } from "../engine/read-inputs.js";
import { readInfiniteExponent } from "../infinite-exponent.js";
import { type Change, changesIn, outputsBefore, withReplacedSteps } from "./what-if.js";

const exploreOptions = { ...boundOptions, ...whatIfOptions } satisfies OptionTable;
const { lenient: _, ...strictOptions } = exploreOptions;
const solveBoundOptions = {
  ...strictOptions,
  ...solveOptions,
  solve: { ...solveOptions.solve, required: true },
  target: { ...solveOptions.target, required: true },
} satisfies OptionTable;

export type ExploreBoundOptions = OptionsOf<typeof exploreOptions>;
export type SolveBoundOptions = OptionsOf<typeof solveBoundOptions>;

export interface ExploredBound extends EvaluatedBound {
  /** With `set` or `extends`: what was replaced, and the outputs without that. */
  readonly changes?: readonly Change[];
  readonly before?: Readonly<Record<string, Quantity>>;
  readonly sensitivity?: Sensitivity;
}

/** The bound at the solution. */
export interface SolvedBound extends ExploredBound {
  /** Exactly as printed, it is proved to meet the target; the next value with as many digits does not. */
  readonly solution: Quantity;
  readonly solved: {
    readonly input: string;
    readonly output: string;
    readonly target: string;
    readonly extreme: "least" | "greatest";
    /** Whether enclosures also rule out every value farther on. */
    readonly isProvedExtreme: boolean;
  };
}

/** `evaluateBound` with some steps replaced, with the values before the change, or with the sensitivity of each output. */
export function exploreBound(
  subject: Subject,
  inputs: GivenInputs = {},
  given: ExploreBoundOptions = {},
): ExploredBound {
  const { set, sensitivity, ...options } = readOptions(exploreOptions, given);
  const theorem = theoremAt(withReplacedSteps(theoremOf(subject), set), inputs);
  const result = evaluateBound(set ? theorem : subject, inputs, options);
  const values = readInfiniteExponent(theorem.bound, inputs);
  const before = outputsBefore(theorem, values, options.digits);
  return {
    ...result,
    ...(theorem.base && { changes: changesIn(theorem) }),
    ...(before && { before }),
    ...(sensitivity && { sensitivity: sensitivityOf(theorem.bound, values, Object.keys(result.outputs)) }),
  };
}

function limitedOutput(bound: Bound, named: string | undefined): string {
  const { id, outputs } = bound;
  if (named !== undefined && !determines(bound, named)) throw unknownChoice(optionName("output"), named, outputs);
  const usual = ["error", "bound"].find((name) => determines(bound, name));
  const output = named ?? usual ?? (outputs.length === 1 ? outputs[0] : undefined);
  if (output !== undefined) return output;
  throw new InputError(phrase`${id} has the outputs ${outputs.join(", ")}. Choose one with ${optionName("output")}.`);
}

/** The least value of one input, or the greatest, at which an output is at most `target`. */
export function solveBound(subject: Subject, inputs: GivenInputs, given: SolveBoundOptions): SolvedBound {
  const options = readOptions(solveBoundOptions, given);
  const { solve: input, target, digits } = options;
  const whole = withReplacedSteps(theoremOf(subject), options.set);
  const choices = Object.keys(whole.bound.inputs).filter((name) => !whole.bound.inputs[name].list);
  if (!choices.includes(input)) throw unknownChoice(phrase`${optionName("solve")}: the input`, input, choices);
  const output = limitedOutput(whole.bound, options.output);
  const theorem = theoremAt(whole, inputs, [input], [...whole.bound.outputs, output]);
  const { bound } = theorem;
  checkNames(theorem, inputs, [input]);
  if (inputs[input] !== undefined) {
    throw new InputError(phrase`${input} is given a value, but ${optionName("solve", input)} is to find it.`);
  }
  readScaled(optionName("target"), target);

  const extreme = options.greatest ? "greatest" : "least";
  const { value, isExtreme } = solveFor(bound, readInfiniteExponent(bound, inputs), {
    input,
    output,
    target,
    extreme,
    digits,
  });
  const result = exploreBound(subject, { ...inputs, [input]: value }, optionsIn(strictOptions, given));
  const solution = result.inputs.find(({ name }) => name === input)?.value as Quantity;
  return {
    solution,
    solved: { input, output, target: String(target), extreme, isProvedExtreme: isExtreme },
    ...result,
  };
}
