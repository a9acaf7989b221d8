import { type BoundOptions, describeBound, evaluateBound, listBounds } from "../../../bounds/catalogue/catalogue.js";
import { InputError, quote } from "../../../core/input-error.js";
import { boundListView, boundView, describedBoundView } from "../../views/bound.js";
import { readAssignments } from "../assignments.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFormatOption, type Format, printResult } from "../output.js";

interface Options extends BoundOptions {
  readonly format: Format;
  readonly describe?: boolean;
}

const define: DefineCommand = (command) => {
  addFormatOption(command)
    .argument("[id]", "the formula, such as drm/lemma-7; without it, or with a paper such as drm, a list")
    .argument("[inputs...]", "its inputs, as NAME=VALUE; 0.1, 1/3 and 1e-400 are exact")
    .option("--digits <count>", "significant digits, each of them right (default: 12)")
    .option("--explain", "show the derivation, step by step")
    .option("--describe", "show the formula, its inputs and its assumptions without evaluating it")
    .option("--lenient", "evaluate the formula even where an assumption fails; the exit code is then 1")
    .showHelpAfterError("The inputs of a formula are written NAME=VALUE, such as M=10.")
    .action((id: string | undefined, words: string[], { format, describe, ...options }: Options) => {
      const style = { latexSource: format === "text" };
      if (id?.includes("=")) throw new InputError(`the id, such as drm/lemma-7, must come first, got ${quote(id)}.`);
      const inputs = readAssignments(words);
      if (id === undefined || (words.length === 0 && !/\/./.test(id))) {
        return printResult(format, listBounds(id), boundListView);
      }
      if (describe) return printResult(format, describeBound(id), (bound) => describedBoundView(bound, style));
      const result = evaluateBound(id, inputs, options);
      printResult(format, result, (evaluated) => boundView(evaluated, style));
      const failed = result.assumptions.filter(({ holds }) => !holds).map(({ condition }) => condition.text);
      if (failed.length > 0)
        missTarget(
          command,
          `${options.lenient ? "the value is no bound" : "outside the bound's range"}: ${result.id} assumes ${failed.join(" and ")}.`,
        );
    });
  addExamples(
    command,
    "bound",
    "bound drm/theorem-5 d=2 W=8 L=4 B=2 M=10 Ns=1e30 xi=0.05",
    "bound drm/lemma-20 --describe",
  );
};

export default define;
