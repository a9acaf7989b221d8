// `plan` with a theorem file.

import type { Command } from "commander";
import { theoremPlanOptions } from "../../bounds/analysis/options.js";
import { inputOptions } from "../../bounds/plans/options.js";
import { planTheorem, type TheoremPlanOptions } from "../../bounds/theorems/plan-theorem.js";
import type { Theorem } from "../../bounds/theorems/theorem.js";
import { InputError } from "../../core/input-error.js";
import { asFlag } from "../flag-spelling.js";
import { theoremPlanDocument, theoremPlanScreen } from "../views/theorem-plan.js";
import { readAssignments } from "./assignments.js";
import { missTarget, typedWords } from "./command.js";
import { type Format, printAnswer } from "./output.js";
import { screenFigures } from "./page-digits.js";

/** A flag such as --dim supplies the input that it does in our own plans, and eps=0.1 stands for --eps 0.1. */
function inputsAndOptions({ bound }: Theorem, words: readonly string[], flags: object) {
  const { eps, ...inputs } = readAssignments(words);
  const options: Record<string, unknown> = { eps };
  for (const [flag, value] of Object.entries(flags)) {
    const isOption = Object.hasOwn(theoremPlanOptions, flag);
    const name = isOption ? flag : Object.entries(inputOptions).find(([, option]) => option === flag)?.[0];
    if (name === undefined || !(isOption || Object.hasOwn(bound.inputs, name))) {
      throw new InputError(`${asFlag(flag)} does not enter ${bound.id}. Give its inputs as NAME=VALUE.`);
    }
    const values = isOption ? options : inputs;
    if (values[name] !== undefined) throw new InputError(`${name} is given twice, also as ${asFlag(flag)}.`);
    values[name] = value;
  }
  return { inputs, options: options as TheoremPlanOptions };
}

export function planForTheorem(
  theorem: Theorem,
  words: readonly string[],
  flags: object,
  format: Format,
  command: Command,
): void {
  const { inputs, options } = inputsAndOptions(theorem, words, flags);
  const result = planTheorem(theorem, inputs, options);
  printAnswer(
    { format, explain: options.explain },
    result,
    (plan) => theoremPlanScreen(plan, screenFigures(options), typedWords(command)),
    (plan) => theoremPlanDocument(plan, format === "csv"),
  );
  if (result.met) return;
  const failed = result.assumptions.find(({ holds }) => !holds);
  missTarget(
    command,
    failed ? `${result.id} assumes ${failed.condition.text}.` : "at these sizes the error exceeds eps.",
  );
}
