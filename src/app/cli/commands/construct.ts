import { existsSync } from "node:fs";
import { type Construction, construct } from "../../../constructions/construct.js";
import { constructionKinds } from "../../../constructions/kinds.js";
import { type ConstructOptions, constructOptions } from "../../../constructions/options.js";
import { writeNetwork } from "../../../network/files/write.js";
import { constructionDocument, constructionScreen } from "../../views/construction.js";
import { plotConstruction } from "../../views/figures/construction.js";
import { addExamples, type DefineCommand, missTarget, typedWords } from "../command.js";
import { constructedNetworkFile, ERROR_PLOT_TITLE, plotFile } from "../file-kinds.js";
import { addFlags, groupFlags } from "../flags.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";
import { progressLine } from "../progress.js";

type Flags = ConstructOptions &
  OutputFlags &
  PlotFlags & {
    readonly out?: string;
  };

const KINDS = { out: constructedNetworkFile, plot: plotFile("construct", () => [ERROR_PLOT_TITLE]) };

function constructWithProgress(kind: string, options: ConstructOptions): Construction {
  const progress = progressLine();
  try {
    return construct(kind, { ...options, onProgress: (share) => progress.update(share, "certifying") });
  } finally {
    progress.done();
  }
}

/** The next command must not replace a network that was saved earlier. */
function unusedFileName(stem: string): string {
  let name = `${stem}.json`;
  for (let number = 2; existsSync(name); number++) name = `${stem}-${number}.json`;
  return name;
}

const define: DefineCommand = (command) => {
  async function run(kind: string, { format, explain, out, plot, slide, overwrite, ...options }: Flags): Promise<void> {
    const files = new OutputFiles({ out, plot, overwrite }, KINDS);
    const result = constructWithProgress(kind, { ...options, plot: plot !== undefined });
    const { network, ...summary } = result;
    if (result.met)
      files.save({ out: out && writeNetwork(network), plot: plot && (await plotConstruction(result, { slide })) });
    const file = { path: out ?? unusedFileName(result.kind), isSaved: out !== undefined };
    printAnswer(
      { format, explain },
      summary,
      () => constructionScreen(summary, file, typedWords(command)),
      constructionDocument,
    );
    if (result.met) return;
    missTarget(
      command,
      `the error is certified only to ${result.error.upper}, above --eps ${result.eps}; nothing was written.`,
    );
  }

  command.argument("<kind>", constructionKinds.join(", "));
  addFlags(command, constructOptions).option("--out <net.json>", "write the network");
  addPlotFlags(command, "draw the error, in one or two dimensions");
  addFormatOption(addExplainOption(addOverwriteOption(command))).action(run);
  groupFlags(command, {
    "What to build:": "eps variant x0 dim range grid steepness cell alpha target smoothness",
  });
  addExamples(
    command,
    "construct product --dim 8 --eps 1e-12 --out net.json",
    'construct bump-monomial --grid 4 --cell "3,2" --alpha "1,1" --eps 1e-6',
    'construct approximant --target "sin(x+1)" --dim 1 --smoothness 3 --eps 1e-3',
  );
};

export default define;
