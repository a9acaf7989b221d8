import { readProblem } from "../../../problems/read.js";
import type { ReportOptions } from "../../../workflows/report/options.js";
import { report, reportHtml } from "../../../workflows/report/report.js";
import { findings } from "../../views/findings.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { reportFile } from "../file-kinds.js";
import { readText } from "../files.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { progressLine } from "../progress.js";
import { print } from "../standard-output.js";

type Flags = ReportOptions & { readonly out: string; readonly overwrite?: boolean; readonly format: Format };

const define: DefineCommand = (command) => {
  command
    .argument("<problem>", "a problem file")
    .option("--eps <eps>", "target for the squared H^1 error (required)")
    .option("--out <file.html>", "where the page goes", "report.html")
    .option(
      "--max-seconds <s>",
      "time limit of the search for the smallest sizes; 0 skips it (default: 60; 22 if d = 1)",
    )
    .option("--seed <number>", "(default: 1)")
    .option("--threads <count>", "(default: one for each core)")
    .optionsGroup("For the plans, as in plan (default: derived from the problem):")
    .option("--smoothness <n>", "Sobolev order of the solution")
    .option("--norm <norm>", "H or sup: the solution is in H^n or in W^{n,inf}")
    .option("--norm-bound <F>", "bound on that norm over the unit cube")
    .option("--data-bound <B0>", "bound on |w|, |h| and |g|")
    .option("--coercivity <c0>", "lower bound on w")
    .option("--failure <p>", "probability that a guarantee fails (default: 0.1)")
    .optionsGroup("For the run, as in train:")
    .option("--subnetworks <m>", "sub-networks in parallel")
    .option("--width <W>", "neurons in each hidden layer")
    .option("--depth <L>", "affine maps in each sub-network")
    .option("--samples <Ns>", "points in the domain, and as many on its boundary")
    .option("--steps <T>", "gradient steps")
    .option("--eta <radius>", "of the l2 ball round the first inner weights")
    .option("--zeta <radius>", "of the l1 ball that holds the coefficients")
    .optionsGroup("Options:");
  addFormatOption(addOverwriteOption(command)).action(
    async (file: string, { out, overwrite, format, ...options }: Flags) => {
      const files = new OutputFiles({ out, overwrite }, { out: reportFile }, { "the problem": file });
      const problem = readProblem(readText(file), file);
      const progress = progressLine();
      const result = await report(problem, { ...options, onProgress: progress.update }).finally(progress.done);
      files.save({ out: await reportHtml(result, file) });
      printResult(format, result, () => [findings(result)]);
      if (format === "text") print(`\nWrote ${out}.\n`);
      if (result.run.stopReason === "diverged")
        missTarget(command, `the run diverged at step ${result.run.steps + 1}.`);
    },
  );
  addExamples(command, "report examples/interval.yaml --eps 0.01 --out report.html");
};

export default define;
