import { join } from "node:path";
import { writeNetwork } from "../../../network/files/write.js";
import { readProblem } from "../../../problems/read.js";
import { type SolveOptions, solveOptions } from "../../../workflows/solve/options.js";
import { solve } from "../../../workflows/solve/solve.js";
import { asFlag } from "../../flag-spelling.js";
import { sectionFigures } from "../../views/figures/training.js";
import { solutionDocument, solutionScreen } from "../../views/solution.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { readText } from "../files.js";
import { addFlags } from "../flags.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer } from "../output.js";
import { plotFiles, RunFolder } from "../run-folder.js";
import { withSearchProgress } from "../search-progress.js";
import { printMessage } from "../standard-output.js";

interface Flags extends SolveOptions, OutputFlags {
  out?: string;
  overwrite?: boolean;
}

const define: DefineCommand = (command) => {
  command.argument("<problem>", "a problem file, in YAML or JSON");
  addFlags(command, solveOptions)
    .option("--out <folder>", "where the network, its summary and plots go (default: run, or run-2, ...)")
    .option("--overwrite", "replace the run in that folder");
  addFormatOption(addExplainOption(command)).action(async (file: string, flags: Flags) => {
    const { format, explain, out, overwrite, ...options } = flags;
    const problem = readProblem(readText(file), file);
    const folder = RunFolder.claim(file, { out, overwrite }, { resumable: false });
    const { network, section, ...summary } = await withSearchProgress((onProgress) =>
      solve(problem, { ...options, onProgress, spelling: asFlag }),
    );
    folder.replaceWith({
      "network.json": writeNetwork(network),
      "run.json": `${JSON.stringify(summary, null, 2)}\n`,
      ...plotFiles(sectionFigures("The fitted network", section)),
    });
    const files = { problem: file, network: join(folder.path, "network.json") };
    printAnswer({ format, explain }, summary, () => solutionScreen(summary, files), solutionDocument);
    if (out === undefined) printMessage(`solve: the run is in ${folder.path}.\n`);
    if (!summary.reached) missTarget(command, `not reached: ${summary.reason}. ${folder.path} holds the best network.`);
  });
  addExamples(command, "solve examples/square.yaml --eps 1e-12 --out solved/");
};

export default define;
