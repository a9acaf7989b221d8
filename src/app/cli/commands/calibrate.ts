import { readProblem } from "../../../problems/read.js";
import { type CalibrateOptions, calibrateOptions } from "../../../workflows/calibrate/options.js";
import { calibrate } from "../../calibration-flags.js";
import { asFlag } from "../../flag-spelling.js";
import { calibrationDocument, calibrationScreen } from "../../views/calibration.js";
import { calibrationFigure } from "../../views/figures/calibration.js";
import { renderSvg } from "../../views/plot/svg.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { readText } from "../files.js";
import { addFlags } from "../flags.js";
import { interruptible } from "../interruption.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";
import { progressLine } from "../progress.js";

type Flags = CalibrateOptions & OutputFlags & PlotFlags;

const PLOT = plotFile("calibrate", () => ["Error of projected gradient descent against each size"]);

const define: DefineCommand = (command) => {
  command.argument("<problem>", "a problem file with Neumann data, in YAML or JSON");
  addFlags(command, calibrateOptions);
  addPlotFlags(command, "draw the error against each size");
  addFormatOption(addExplainOption(addOverwriteOption(command))).action(
    async (file: string, { format, explain, plot, slide, overwrite, ...options }: Flags) => {
      const files = new OutputFiles({ plot, overwrite }, { plot: PLOT }, { "the problem": file });
      const problem = readProblem(readText(file), file);
      const progress = progressLine();
      const result = await interruptible((signal) =>
        calibrate(problem, { ...options, signal, onProgress: progress.update, spelling: asFlag }).finally(
          progress.done,
        ),
      );
      printAnswer(
        { format, explain },
        result,
        () => calibrationScreen(result, file),
        () => calibrationDocument(result, file),
      );
      if (!result.reached) missTarget(command, `${result.reason}.`);
      if (plot === undefined) return;
      const figure = calibrationFigure(result);
      if (figure.panels.length === 0) missTarget(command, `too few runs were finished to draw ${plot}.`);
      else files.save({ plot: renderSvg(figure, { slide }) });
    },
  );
  addExamples(command, "calibrate examples/interval.yaml --eps 0.2");
};

export default define;
