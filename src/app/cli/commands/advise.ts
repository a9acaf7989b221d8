import { advise } from "../../../bounds/deeper-or-wider/advise.js";
import { type AdviseOptions, adviseOptions } from "../../../bounds/deeper-or-wider/options.js";
import { asFlag } from "../../flag-spelling.js";
import { adviceDocument } from "../../views/advice.js";
import { plotAdvice } from "../../views/figures/phase-diagram.js";
import { addExamples, type DefineCommand } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { defaultDigits, pageDigitsOption } from "../page-digits.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";

type Flags = AdviseOptions & PlotFlags & { readonly format: Format };

const PAGE_DIGITS = 6;

const define: DefineCommand = (command) => {
  addFlags(command, { ...adviseOptions, digits: pageDigitsOption(PAGE_DIGITS) });
  addPlotFlags(command, "draw the phase diagram, with this point marked");
  addFormatOption(addOverwriteOption(command)).action(async ({ format, plot, slide, overwrite, ...options }: Flags) => {
    const files = new OutputFiles({ plot, overwrite }, { plot: plotFile("advise", () => ["Deeper or wider"]) });
    const advice = advise({ digits: defaultDigits(format, PAGE_DIGITS), spelling: asFlag, ...options });
    if (plot !== undefined) files.save({ plot: await plotAdvice(advice, { slide }) });
    printResult(format, advice, () => adviceDocument(advice, format === "csv"));
  });
  addExamples(
    command,
    "advise --dim 2 --smoothness 3 --order 1 --parameters 100 --samples 1e6",
    'advise --dim 2 --smoothness 3 --order 0 --layers "10,10,10,10" --powers "1,1,2,2" --samples 1e10',
  );
};

export default define;
