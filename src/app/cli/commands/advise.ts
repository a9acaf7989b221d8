import { advise } from "../../../bounds/deeper-or-wider/advise.js";
import type { AdviseOptions } from "../../../bounds/deeper-or-wider/options.js";
import { adviceDocument } from "../../views/advice.js";
import { plotAdvice } from "../../views/figures/phase-diagram.js";
import { addExamples, type DefineCommand } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";

type Flags = AdviseOptions & { readonly format: Format; readonly plot?: string; readonly overwrite?: boolean };

const DIGITS_TO_READ = 6;

const define: DefineCommand = (command) => {
  command
    .option("--dim <d>", "dimension of the domain (required)")
    .option("--smoothness <n>", "Sobolev order of the target, above --order (required)")
    .option("--order <k>", "order of the derivatives in the loss: 0 for L2, 1 for H^1, 2 for a PINN (default: 0)")
    .option("--samples <M>", "number of samples (required)")
    .option("--parameters <W>", "number of parameters, above 1")
    .option("--layers <widths>", "in place of --parameters: the hidden widths, as in 10,10; adds explicit bounds")
    .option("--powers <powers>", "for each hidden layer, 1 for ReLU or 2 if it has a ReLU^2 unit (default: all 1)")
    .option("--class-bound <B>", "bound on the networks and their derivatives up to --order (default: 1)")
    .option("--approximation-error <eps>", "least W^{k,inf} error of a network with these layers, if known")
    .option("--digits <count>", `significant digits (default: ${DIGITS_TO_READ}; 12 in JSON and CSV)`)
    .option("--plot <file.svg>", "draw the phase diagram, with this point marked");
  addFormatOption(addOverwriteOption(command)).action(async ({ format, plot, overwrite, ...options }: Flags) => {
    const files = new OutputFiles({ plot, overwrite }, { plot: plotFile("advise", () => ["Deeper or wider"]) });
    const digits = format === "json" || format === "csv" ? undefined : DIGITS_TO_READ;
    const advice = advise({ digits, ...options });
    if (plot !== undefined) files.save({ plot: await plotAdvice(advice) });
    printResult(format, advice, () => adviceDocument(advice, format === "csv"));
  });
  addExamples(
    command,
    "advise --dim 2 --smoothness 3 --order 1 --parameters 100 --samples 1e6",
    'advise --dim 2 --smoothness 3 --order 0 --layers "10,10,10,10" --powers "1,1,2,2" --samples 1e10',
  );
};

export default define;
