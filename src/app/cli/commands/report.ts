import type { Command } from "commander";
import { readProblem } from "../../../problems/read.js";
import {
  generalOptions,
  optionsForPlans,
  optionsForRun,
  type ReportOptions,
} from "../../../workflows/report/options.js";
import { report } from "../../../workflows/report/report.js";
import { asFlag } from "../../flag-spelling.js";
import { findings } from "../../views/findings.js";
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

async function run(file: string, { out, overwrite, format, ...flags }: Flags, command: Command): Promise<void> {
  const files = new OutputFiles({ out, overwrite }, { out: reportFile }, { "the problem": file });
  const problem = readProblem(readText(file), file);
  const progress = progressLine();
  const options = { ...flags, spelling: asFlag, onProgress: progress.update };
  const result = await report(problem, options).finally(progress.done);
  files.save({ out: await reportHtml(result, file) });
  const data = { ...result, statement: statementOf(problem), flags: flagsOf(result) };
  printResult(format, data, () => [findings(result)]);
  if (format === "text") print(`\nWrote ${out}.\n`);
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
