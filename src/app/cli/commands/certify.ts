import {
  type Certificate,
  type CertifyOptions,
  certify,
  certifyOptions,
} from "../../../certify/network-error/certify.js";
import { decodeText } from "../../../core/decode-text.js";
import { readNetwork } from "../../../network/files/read.js";
import { inputDimension } from "../../../network/network.js";
import { certificateDocument, shortfallOf } from "../../views/certificate.js";
import { checkPlottable, plotError } from "../../views/figures/error-plot.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { certificateFile, ERROR_PLOT_TITLE, plotFile } from "../file-kinds.js";
import { readBytes } from "../files.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { progressLine } from "../progress.js";

type Flags = CertifyOptions & {
  readonly format: Format;
  readonly out?: string;
  readonly plot?: string;
  readonly overwrite?: boolean;
};

const KINDS = { out: certificateFile, plot: plotFile("certify", () => [ERROR_PLOT_TITLE]) };

function certifyWithProgress(file: Uint8Array, options: CertifyOptions): Certificate {
  const line = progressLine();
  try {
    return certify(file, {
      ...options,
      onProgress: ({ lower, upper, boxes, spent }) =>
        line.update(spent, `of the budget; ${lower.toPrecision(3)} to ${upper.toPrecision(3)}, ${boxes} boxes`),
    });
  } finally {
    line.done();
  }
}

const define: DefineCommand = (command) => {
  async function run(path: string, { format, out, plot, overwrite, ...options }: Flags): Promise<void> {
    const files = new OutputFiles({ out, plot, overwrite }, KINDS, { "the network": path });
    const bytes = readBytes(path);
    const network = readNetwork(decodeText(bytes), path);
    if (plot !== undefined) checkPlottable(inputDimension(network));
    const certificate = certifyWithProgress(bytes, options);
    printResult(format, certificate, certificateDocument);
    // The certificate is saved first, so that it survives a plot that cannot be drawn or written.
    files.save({ out: `${JSON.stringify(certificate, null, 2)}\n` });
    if (plot !== undefined) files.save({ plot: await plotError(network, certificate) });
    const shortfall = shortfallOf(certificate);
    if (shortfall) missTarget(command, shortfall);
  }

  command.argument("<network>", "a network file");
  addFlags(command, certifyOptions)
    .option("--out <file.json>", "save the certificate")
    .option("--plot <file.svg>", "draw the error, for one or two inputs");
  addFormatOption(addOverwriteOption(command)).action(run);
  addExamples(command, 'certify examples/product.json --target "x1*x2" --box "[[0,1],[0,1]]"');
};

export default define;
