import type { Command } from "commander";
import { choose } from "../../../core/choice.js";
import { InputError } from "../../../core/input-error.js";
import {
  type EqualSizeOptions,
  type EqualSizeResult,
  runEqualSize,
} from "../../../workflows/deep-vs-wide/equal-size.js";
import { runTable2, type Table2Options, type Table2Result } from "../../../workflows/deep-vs-wide/table-2.js";
import type { SweepOptions } from "../../../workflows/jobs/sweep.js";
import { type ExperimentId, experiments } from "../../../workflows/tables/experiments.js";
import { equalSizeDocument, table2Document } from "../../views/experiments.js";
import { plotExperiment } from "../../views/figures/experiments.js";
import { addExamples, type DefineCommand } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { addSweepFlags, type SweepFlags, sweepInTerminal } from "../sweep-terminal.js";

type Flags = Omit<Table2Options & EqualSizeOptions, keyof SweepOptions> &
  SweepFlags & { format: Format; plot?: string; overwrite?: boolean };
type Result = Table2Result | EqualSizeResult;

const runs = { "dow/table-2": runTable2, "dow/equal-size": runEqualSize };
const ids = Object.keys(experiments) as ExperimentId[];
const PLOT = plotFile("experiment", () => [
  "Networks of equal size: measured winners over the bounds",
  "Table 2 of Deeper or Wider, run again",
]);

async function run(given: string, { format, plot, overwrite, threads, checkpoint, ...flags }: Flags, command: Command) {
  const id = choose("the experiment", given, ids);
  const foreign = command.options.find(
    (option) =>
      option.attributeName() in flags && ids.some((other) => other !== id && option.helpGroupHeading?.includes(other)),
  );
  if (foreign) throw new InputError(`${foreign.long} does not enter ${id}; see ritzbound experiment --help.`);
  const files = new OutputFiles({ plot, overwrite }, { plot: PLOT }, { "--checkpoint": checkpoint });
  const view = (result: Result) =>
    result.id === "dow/table-2"
      ? table2Document(result, format === "csv")
      : equalSizeDocument(result, format === "csv");
  await sweepInTerminal(
    command,
    { threads, checkpoint, identity: [id, Object.entries(flags).sort()] },
    async (options) => {
      const result = await runs[id]({ ...flags, ...options });
      return { result, svg: plot === undefined ? "" : await plotExperiment(result) };
    },
    ({ result, svg }) => {
      printResult(format, result, view);
      files.save({ plot: svg });
    },
  );
}

const define: DefineCommand = (command) => {
  command
    .argument("<id>", `${ids.join(" or ")}; \`table\` takes them too`)
    .option("--targets <count>", "random targets; each is one observation of the test (default: 20, or 16)")
    .option("--seeds <count>", "runs of each network on each target (default: 3, or 1)")
    .option("--steps <count>", "Adam steps of each run (default: by --epochs, or 2000)")
    .option("--batch <size>", "points in a step (default: 64, or 128)")
    .option("--step-size <size>", "Adam's (default: 0.001, or from 0.02 down)")
    .option("--seed <number>", "(default: 1)")
    .option("--plot <file.svg>", "draw the runs, or the winners over the phase diagram");
  addFormatOption(addSweepFlags(addOverwriteOption(command)))
    .optionsGroup("For dow/table-2:")
    .option("--epochs <count>", "passes through the training points (default: 300)")
    .optionsGroup("For dow/equal-size:")
    .option("--dim <d>", "dimension of the cube (default: 3)")
    .option("--smoothness <n>", "of the targets (default: 3)")
    .option("--order <range>", "k, the order of the loss (default: 0..2, below n)")
    .option("--parameters <range>", "W, moved to a count that both shapes can have (default: 60,100,250)")
    .option("--samples <range>", "M (default: 25,2500,250000)")
    .option("--hidden-layers <count>", "of the deep network (default: 3)")
    .option("--activation <name>", "tanh or relu (default: tanh)")
    .addHelpText(
      "after",
      "\nOf two defaults, the first is for dow/table-2. After Ctrl-C or a kill, the same command resumes.",
    )
    .action(run);
  addExamples(
    command,
    "experiment dow/table-2 --targets 8 --seeds 1 --epochs 30",
    'experiment dow/equal-size --order 0 --parameters 100 --samples "25,2500" --plot winners.svg',
  );
};

export default define;
