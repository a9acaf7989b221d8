import { basename } from "node:path";
import type { Command } from "commander";
import type { Spelling } from "../../../core/phrase.js";
import { readProblem } from "../../../problems/read.js";
import { trainingOptions } from "../../../training/run/options.js";
import {
  generalOptions,
  optionsForPlans,
  optionsForRun,
  type ReportOptions,
  reportOptions,
} from "../../../workflows/report/options.js";
import { report } from "../../../workflows/report/report.js";
import { asFlag } from "../../flag-spelling.js";
import { findings, reportScreen } from "../../views/findings.js";
import { flagsOf, reportHtml } from "../../views/page/report-page.js";
import { statementOf } from "../../views/page/statement.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { reportFile } from "../file-kinds.js";
import { readText } from "../files.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { progressLine } from "../progress.js";
import { print } from "../standard-output.js";

type Flags = ReportOptions & { readonly out: string; readonly overwrite?: boolean; readonly format: Format };

/** The parts of a report mention options that this command does not take. None of those is written as its flag. */
const spelling: Spelling = (option, value) => {
  if (Object.hasOwn(reportOptions, option)) return asFlag(option, value);
  if (Object.hasOwn(trainingOptions, option)) return `\`ritzbound train ${asFlag(option, value)}\``;
  // What is left are facts of the problem, such as its dimension or its volume.
  const name = option === "dim" ? "d" : option;
  return value === undefined ? name : `${name} = ${value}`;
};

async function run(file: string, { out, overwrite, format, ...flags }: Flags, command: Command): Promise<void> {
  const files = new OutputFiles({ out, overwrite }, { out: reportFile }, { "the problem": file });
  const problem = readProblem(readText(file), file);
  const progress = progressLine();
  const options = { ...flags, spelling, onProgress: progress.update };
  const result = await report(problem, options).finally(progress.done);
  files.save({ out: await reportHtml(result, file, basename(out)) }, { quietly: format === "text" });
  const data = { ...result, statement: statementOf(problem), flags: flagsOf(result) };
  printResult(format, data, () => (format === "text" ? reportScreen(result, file) : [findings(result)]));
  if (format === "text") print(`\nWrote ${out}, which has the details.\n`);
  if (result.run.stopReason === "diverged") missTarget(command, `the run diverged at step ${result.run.steps + 1}.`);
}

const define: DefineCommand = (command) => {
  command.argument("<problem>", "a problem file");
  addFlags(command, generalOptions).option("--out <file.html>", "where the page goes", "report.html");
  addFormatOption(addOverwriteOption(command));
  addFlags(command.optionsGroup("For the plans, as in plan:"), optionsForPlans);
  addFlags(command.optionsGroup("For the run, as in train:"), optionsForRun);
  command.optionsGroup("Options:").action(run);
  addExamples(command, "report examples/interval.yaml --eps 0.01 --out report.html");
};

export default define;
