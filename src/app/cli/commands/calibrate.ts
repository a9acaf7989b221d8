import { readProblem } from "../../../problems/read.js";
import { CALIBRATION_SECONDS, type CalibrateOptions, calibrate } from "../../../workflows/calibrate/calibrate.js";
import { calibrationDocument } from "../../views/calibration.js";
import { calibrationFigure } from "../../views/figures/calibration.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { readText } from "../files.js";
import { interruptible } from "../interruption.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { progressLine } from "../progress.js";

type Flags = CalibrateOptions & { format: Format; plot?: string; overwrite?: boolean };

const PLOT = plotFile("calibrate", () => ["Error of projected gradient descent against each size"]);

const define: DefineCommand = (command) => {
  command
    .argument("<problem>", "a problem file with Neumann data, in YAML or JSON")
    .option("--eps <eps>", "the squared H^1 error to reach (required)")
    .option("--max-seconds <seconds>", `the time budget (default: ${CALIBRATION_SECONDS})`)
    .option("--plot <file.svg>", "draw the error against each size")
    .option("--smoothness <n>", "for the plans, the width and the depth (default: 2, or 3 if d = 3)")
    .option("--width <W>", "of a sub-network (default: Theorem 1's)")
    .option("--depth <L>", "its affine maps (default: Theorem 1's)")
    .option("--init-range <B>", "inner weights start in [-B, B] (default: tuned)")
    .option("--step-size <lambda>", "(default: tuned)")
    .option("--eta <eta>", "inner radius (default: as in train)")
    .option("--zeta <zeta>", "outer radius (default: as in train)")
    .option("--seed <seed>", "the first of the seeds (default: 1)")
    .option("--threads <count>", "(default: one for each core)");
  addFormatOption(addOverwriteOption(command)).action(
    async (file: string, { format, plot, overwrite, ...options }: Flags) => {
      const files = new OutputFiles({ plot, overwrite }, { plot: PLOT }, { "the problem": file });
      const problem = readProblem(readText(file), file);
      const progress = progressLine();
      const result = await interruptible((signal) =>
        calibrate(problem, { ...options, signal, onProgress: progress.update }).finally(progress.done),
      );
      printResult(format, result, () => calibrationDocument(result, file));
      if (!result.reached) missTarget(command, `${result.reason}.`);
      if (plot === undefined) return;
      const figure = calibrationFigure(result);
      if (figure.panels.length === 0) missTarget(command, `too few runs were finished to draw ${plot}.`);
      else files.save({ plot: (await import("../../views/plot/svg.js")).renderSvg(figure) });
    },
  );
  addExamples(command, "calibrate examples/interval.yaml --eps 0.2");
};

export default define;
