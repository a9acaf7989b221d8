import { readProblem } from "../../../problems/read.js";
import { estimateError } from "../../../workflows/solve/estimate.js";
import { estimateOptions, type SearchOptions } from "../../../workflows/solve/options.js";
import { estimateDocument, estimateScreen } from "../../views/solution.js";
import { addExamples, type DefineCommand, missTarget, typedWords } from "../command.js";
import { readText } from "../files.js";
import { addFlags } from "../flags.js";
import { addOutputFlag, NETWORK_ARGUMENT, type OutputFlag, readNetworkFile } from "../network-file.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer } from "../output.js";
import { withSearchProgress } from "../search-progress.js";

type Flags = SearchOptions & OutputFlag & OutputFlags;

const define: DefineCommand = (command) => {
  command.argument("<problem>", "a problem file, in YAML or JSON").argument("<network>", NETWORK_ARGUMENT);
  addFormatOption(addExplainOption(addFlags(addOutputFlag(command), estimateOptions))).action(
    async (problemFile: string, networkFile: string, { format, explain, output, ...options }: Flags) => {
      const problem = readProblem(readText(problemFile), problemFile);
      const network = readNetworkFile(networkFile, { output });
      const result = await withSearchProgress((onProgress) =>
        estimateError(problem, network, { ...options, onProgress }),
      );
      const files = { problem: problemFile, network: networkFile, output };
      printAnswer(
        { format, explain },
        result,
        () => estimateScreen(result, files, typedWords(command)),
        estimateDocument,
      );
      if (!result.reliable) missTarget(command, `the result is unreliable: ${result.whyUnreliable}.`);
    },
  );
  addExamples(command, "estimate examples/square.yaml examples/square-network.json");
};

export default define;
