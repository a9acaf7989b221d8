import { advise } from "../../../bounds/deeper-or-wider/advise.js";
import { type AdviseOptions, adviseOptions } from "../../../bounds/deeper-or-wider/options.js";
import { asFlag } from "../../flag-spelling.js";
import { adviceDocument, adviceScreen } from "../../views/advice.js";
import { plotAdvice } from "../../views/figures/phase-diagram.js";
import { addExamples, type DefineCommand, typedWords } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { addFlags } from "../flags.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { defaultDigits, pageDigitsOption, screenFigures } from "../page-digits.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";

type Flags = AdviseOptions & OutputFlags & PlotFlags;

const PAGE_DIGITS = 6;

const define: DefineCommand = (command) => {
  const digits = pageDigitsOption(PAGE_DIGITS);
  const derivedDefault = `3 on the first screen, else ${digits.derivedDefault}`;
  addFlags(command, { ...adviseOptions, digits: { ...digits, derivedDefault } });
  addPlotFlags(command, "draw the phase diagram, with this point marked");
  addFormatOption(addExplainOption(addOverwriteOption(command))).action(
    async ({ format, explain, plot, slide, overwrite, ...options }: Flags) => {
      const files = new OutputFiles({ plot, overwrite }, { plot: plotFile("advise", () => ["Deeper or wider"]) });
      const advice = advise({ digits: defaultDigits(format, PAGE_DIGITS), spelling: asFlag, ...options });
      if (plot !== undefined) files.save({ plot: await plotAdvice(advice, { slide }) });
      printAnswer(
        { format, explain },
        advice,
        () => adviceScreen(advice, screenFigures(options), typedWords(command)),
        () => adviceDocument(advice, format === "csv"),
      );
    },
  );
  addExamples(
    command,
    "advise --dim 2 --smoothness 3 --order 1 --parameters 100 --samples 1e6",
    'advise --dim 2 --smoothness 3 --layers "10,10,10" --powers "1,2,2" --samples 1e10',
  );
};

export default define;
