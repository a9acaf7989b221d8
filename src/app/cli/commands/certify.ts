import type { CertifiedNetwork } from "../../../certify/network-error/certificate.js";
import {
  type AnyCertifyOptions,
  certifyOptions,
  certifyRecorded,
  readRecorded,
} from "../../../certify/network-error/certify.js";
import { InputError } from "../../../core/input-error.js";
import type { AnyNetwork } from "../../../network/network.js";
import { readProblem } from "../../../problems/read.js";
import { certificateDocument, certificateScreen, shortfallOf } from "../../views/certificate.js";
import { checkPlottable, plotError } from "../../views/figures/error-plot.js";
import { addExamples, type DefineCommand, missTarget, typedWords } from "../command.js";
import { certificateFile, ERROR_PLOT_TITLE, plotFile } from "../file-kinds.js";
import { readBytes, readText } from "../files.js";
import { addFlags, groupFlags } from "../flags.js";
import { dataBeside, NETWORK_ARGUMENT } from "../network-file.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";
import { progressLine } from "../progress.js";

type Flags = Omit<AnyCertifyOptions, "problem"> &
  OutputFlags &
  PlotFlags & {
    readonly problem?: string;
    readonly out?: string;
  };

const KINDS = { out: certificateFile, plot: plotFile("certify", () => [ERROR_PLOT_TITLE]) };

function certifyWithProgress(network: AnyNetwork, record: CertifiedNetwork, options: AnyCertifyOptions) {
  const line = progressLine();
  try {
    return certifyRecorded(network, record, {
      ...options,
      onProgress: ({ lower, upper, boxes, spent }) =>
        line.update(spent, `of the budget; ${lower.toPrecision(3)} to ${upper.toPrecision(3)}, ${boxes} boxes`),
    });
  } finally {
    line.done();
  }
}

const define: DefineCommand = (command) => {
  async function run(
    path: string,
    { format, explain, out, plot, slide, overwrite, problem: problemPath, ...options }: Flags,
  ): Promise<void> {
    if (plot !== undefined && problemPath !== undefined) {
      throw new InputError("--plot needs --target, since it draws the difference from a formula.");
    }
    const files = new OutputFiles({ out, plot, overwrite }, KINDS, { "the network": path, "the problem": problemPath });
    const problem = problemPath === undefined ? undefined : readProblem(readText(problemPath), problemPath);
    const fileOptions = { place: path, output: options.output, readData: dataBeside(path) };
    const { network, record } = readRecorded(readBytes(path), fileOptions);
    if (plot !== undefined) checkPlottable(record.dimension);
    const certificate = certifyWithProgress(network, record, { ...options, problem });
    if (certificate.standing === "enclosed") {
      const keepsDigits = [options.ratio, options.tolerance, options.goal].some((asked) => asked !== undefined);
      printAnswer(
        { format, explain },
        certificate,
        () => certificateScreen(certificate, keepsDigits, typedWords(command)),
        certificateDocument,
      );
      // The certificate is saved first, so that it survives a plot that cannot be drawn or written.
      files.save({ out: `${JSON.stringify(certificate, null, 2)}\n` });
      if (plot !== undefined && "target" in certificate)
        files.save({ plot: await plotError(network, certificate, { slide }) });
    } else if (format === "json") {
      printResult(format, certificate, () => []);
    }
    const shortfall = shortfallOf(certificate);
    if (shortfall) missTarget(command, shortfall);
  }

  command
    .argument("<network>", NETWORK_ARGUMENT)
    .option("--problem <file>", "a problem file, whose solution the network should approximate");
  addFlags(command, certifyOptions).option("--out <file.json>", "save the certificate");
  addPlotFlags(command, "draw the error, for one or two inputs");
  addFormatOption(addExplainOption(addOverwriteOption(command))).action(run);
  groupFlags(command, {
    "What to compare the network with:": "problem target box norm output",
    "When to stop narrowing the range from lower to upper:": "ratio tolerance goal max-boxes max-seconds",
  });
  addExamples(
    command,
    "certify examples/square-network.json --problem examples/square.yaml",
    'certify examples/product.json --target "x1*x2" --box "[[0,1],[0,1]]"',
  );
};

export default define;
