import type { Command } from "commander";
import { solveOptions, whatIfOptions } from "../../../bounds/analysis/options.js";
import {
  boundOptions,
  describeBound,
  evaluateBound,
  listBounds,
  type Subject,
} from "../../../bounds/catalogue/catalogue.js";
import type { GivenInputs } from "../../../bounds/engine/read-inputs.js";
import type { ExploreBoundOptions, SolveBoundOptions } from "../../../bounds/theorems/explore-bound.js";
import { InputError, quote } from "../../../core/input-error.js";
import { asFlag } from "../../flag-spelling.js";
import { boundListView, boundView, describedBoundView } from "../../views/bound.js";
import { boundListScreen, formulaCommand, valuesScreen } from "../../views/bound-screen.js";
import { readAssignments } from "../assignments.js";
import { addExamples, type DefineCommand, missTarget, typedWords } from "../command.js";
import { addFlags, groupFlags } from "../flags.js";
import { addFormatOption, type Format, printAnswer } from "../output.js";
import { screenFigures } from "../page-digits.js";
import { collectRepeats } from "../repeated-flag.js";
import { print } from "../standard-output.js";
import { namesFile, readSubject } from "../subjects.js";

type Options = ExploreBoundOptions & Partial<SolveBoundOptions>;
type Flags = Options & { readonly format: Format; readonly describe?: boolean; readonly export?: boolean };

const digits = { ...boundOptions.digits, derivedDefault: `3 on the first screen, else ${boundOptions.digits.default}` };
const analysisOptions = { ...whatIfOptions, ...solveOptions };

/** Such as "drm" or "drm/": nothing follows a slash. */
const namesPaper = (id: string) => !/\/./.test(id) && !namesFile(id);
const styleOf = (format: Format) => ({ latexSource: format === "text" });
const firstGiven = (table: object, options: Options) => Object.keys(table).find((name) => name in options);

async function printValues(
  subject: Subject,
  inputs: GivenInputs,
  options: Options,
  format: Format,
  typed: readonly string[],
) {
  const output = { format, explain: options.explain };
  const figures = screenFigures(options);
  if (typeof subject === "string" && !firstGiven(analysisOptions, options)) {
    const result = evaluateBound(subject, inputs, options);
    printAnswer(
      output,
      result,
      () => [valuesScreen(result, figures), formulaCommand(typed)],
      () => boundView(result, styleOf(format)),
    );
    return result;
  }
  const { exploreBound, solveBound } = await import("../../../bounds/theorems/explore-bound.js");
  const { exploredBoundScreen, exploredBoundView } = await import("../../views/explored-bound.js");
  const isSolving = firstGiven(solveOptions, options) !== undefined;
  if (isSolving && options.lenient) throw new InputError("--solve keeps to the assumptions, so it takes no --lenient.");
  const result = isSolving
    ? solveBound(subject, inputs, options as SolveBoundOptions)
    : exploreBound(subject, inputs, options);
  printAnswer(
    output,
    result,
    () => exploredBoundScreen(result, figures, typed),
    () => exploredBoundView(result, styleOf(format), format === "csv"),
  );
  return result;
}

async function run(id: string | undefined, words: string[], flags: Flags, command: Command): Promise<void> {
  const { format, describe, export: isExported, ...options } = flags;
  if (id?.includes("=") && !namesFile(id))
    throw new InputError(`the id, such as drm/lemma-7, must come first, got ${quote(id)}.`);
  const output = { format, explain: options.explain };
  const inputs = readAssignments(words);
  const analysis = firstGiven(analysisOptions, options);
  if (id === undefined || (namesPaper(id) && words.length === 0)) {
    if (analysis || isExported)
      throw new InputError(`${asFlag(analysis ?? "export")} needs an id, such as drm/lemma-7, or a theorem file.`);
    return printAnswer(output, listBounds(id), boundListScreen, boundListView);
  }
  const subject = await readSubject(id);
  if (analysis && (describe || isExported)) {
    throw new InputError(`${asFlag(analysis)} needs values, so it does not go with --describe or --export.`);
  }
  if (describe)
    return printAnswer(output, describeBound(subject), describedBoundView, (bound) =>
      describedBoundView(bound, styleOf(format)),
    );
  if (isExported) {
    const { writeTheorem } = await import("../../../bounds/theorems/file/write.js");
    return print(writeTheorem(subject));
  }

  const result = await printValues(subject, inputs, options, format, typedWords(command));
  const failed = result.assumptions.filter(({ holds }) => !holds).map(({ condition }) => condition.text);
  if (failed.length === 0) return;
  const outcome = options.lenient ? "the value is no bound" : "outside the bound's range";
  missTarget(command, `${outcome}: ${result.id} assumes ${failed.join(" and ")}.`);
}

const define: DefineCommand = (command) => {
  addFormatOption(command)
    .argument(
      "[id]",
      "the formula, such as drm/lemma-7, or a theorem file; without it, or with a paper such as drm, a list",
    )
    .argument("[inputs...]", "its inputs, as NAME=VALUE; 0.1, 1/3 and 1e-400 are exact");
  addFlags(command, { ...boundOptions, digits, ...analysisOptions })
    .option("--describe", "show the formula, its inputs and its assumptions without evaluating it")
    .option("--export", "print the formula as a theorem file, to start your own from")
    .showHelpAfterError("The inputs of a formula are written NAME=VALUE, such as M=10.")
    .action(run);
  collectRepeats(command, "--set");
  groupFlags(command, {
    "Ask what if:": "set sensitivity",
    "Solve for an input:": "solve target output greatest",
    "Show the formula itself:": "describe export",
  });
  addExamples(
    command,
    "bound",
    "bound drm/theorem-5 d=2 W=8 L=4 B=2 M=10 Ns=1e30 xi=0.05",
    "bound drm/lemma-20 --describe",
    "bound examples/theorems/finite-class.yaml K=10 --solve N --target 0.01",
  );
};

export default define;
