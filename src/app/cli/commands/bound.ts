import {
  type BoundOptions,
  boundOptions,
  describeBound,
  evaluateBound,
  listBounds,
} from "../../../bounds/catalogue/catalogue.js";
import { InputError, quote } from "../../../core/input-error.js";
import { boundListView, boundView, describedBoundView } from "../../views/bound.js";
import { readAssignments } from "../assignments.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";

type Flags = BoundOptions & { readonly format: Format; readonly describe?: boolean };

/** Such as "drm" or "drm/": nothing follows a slash. */
const namesPaper = (id: string) => !/\/./.test(id);

const define: DefineCommand = (command) => {
  addFormatOption(command)
    .argument("[id]", "the formula, such as drm/lemma-7; without it, or with a paper such as drm, a list")
    .argument("[inputs...]", "its inputs, as NAME=VALUE; 0.1, 1/3 and 1e-400 are exact");
  addFlags(command, boundOptions)
    .option("--describe", "show the formula, its inputs and its assumptions without evaluating it")
    .showHelpAfterError("The inputs of a formula are written NAME=VALUE, such as M=10.")
    .action((id: string | undefined, words: string[], { format, describe, ...options }: Flags) => {
      const style = { latexSource: format === "text" };
      if (id?.includes("=")) throw new InputError(`the id, such as drm/lemma-7, must come first, got ${quote(id)}.`);
      const inputs = readAssignments(words);
      if (id === undefined || (namesPaper(id) && words.length === 0)) {
        return printResult(format, listBounds(id), boundListView);
      }
      if (describe) return printResult(format, describeBound(id), (bound) => describedBoundView(bound, style));

      const result = evaluateBound(id, inputs, options);
      printResult(format, result, (evaluated) => boundView(evaluated, style));
      const failed = result.assumptions.filter(({ holds }) => !holds).map(({ condition }) => condition.text);
      if (failed.length === 0) return;
      const outcome = options.lenient ? "the value is no bound" : "outside the bound's range";
      missTarget(command, `${outcome}: ${result.id} assumes ${failed.join(" and ")}.`);
    });
  addExamples(
    command,
    "bound",
    "bound drm/theorem-5 d=2 W=8 L=4 B=2 M=10 Ns=1e30 xi=0.05",
    "bound drm/lemma-20 --describe",
  );
};

export default define;
