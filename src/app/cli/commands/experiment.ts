import type { Command } from "commander";
import { choose } from "../../../core/choice.js";
import { InputError } from "../../../core/input-error.js";
import type { OptionEntry, OptionTable } from "../../../core/options.js";
import {
  type EqualSizeOptions,
  type EqualSizeResult,
  equalSizeOptions,
  runEqualSize,
} from "../../../workflows/deep-vs-wide/equal-size.js";
import {
  runTable2,
  type Table2Options,
  type Table2Result,
  table2Options,
} from "../../../workflows/deep-vs-wide/table-2.js";
import type { SweepOptions } from "../../../workflows/jobs/sweep.js";
import { type ExperimentId, experiments } from "../../../workflows/tables/experiments.js";
import { asFlag } from "../../flag-spelling.js";
import { equalSizeDocument, equalSizeScreen, table2Document, table2Screen } from "../../views/experiments.js";
import { addExamples, type DefineCommand, typedWords } from "../command.js";
import { plotFile } from "../file-kinds.js";
import { addFlags } from "../flags.js";
import { addExplainOption, addFormatOption, type Format, type OutputFlags, printAnswer } from "../output.js";
import { addOverwriteOption, OutputFiles } from "../output-files.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";
import { addCheckpointFlag, type SweepFlags, sweepInTerminal } from "../sweep-terminal.js";

type Flags = Omit<Table2Options & EqualSizeOptions, keyof SweepOptions> & SweepFlags & OutputFlags & PlotFlags;
type Result = Table2Result | EqualSizeResult;

const experimentById = {
  "dow/table-2": { options: table2Options, run: runTable2 },
  "dow/equal-size": { options: equalSizeOptions, run: runEqualSize },
};
const ids = Object.keys(experiments) as ExperimentId[];
const PLOT = plotFile("experiment", () => [
  "Networks of equal size: measured winners over the bounds",
  "Table 2 of Deeper or Wider, run again",
]);

/** A spreadsheet gets every digit, in one table. */
function documentOf(result: Result, format: Format) {
  const forSpreadsheet = format === "csv";
  return result.id === "dow/table-2"
    ? table2Document(result, forSpreadsheet)
    : equalSizeDocument(result, forSpreadsheet);
}

function screenOf(result: Result, typed: readonly string[]) {
  return result.id === "dow/table-2" ? table2Screen(result, typed) : equalSizeScreen(result, typed);
}

/** The plotting libraries take long to load, so a run without a plot does not load them. */
async function plotOf(result: Result, slide: Flags["slide"]): Promise<string> {
  const { plotExperiment } = await import("../../views/figures/experiments.js");
  return plotExperiment(result, { slide });
}

async function run(givenId: string, flags: Flags, command: Command): Promise<void> {
  const { format, explain, plot, slide, overwrite, threads, checkpoint, ...options } = flags;
  const id = choose("the experiment", givenId, ids);
  const experiment = experimentById[id];
  const foreign = Object.keys(options).find((name) => !Object.hasOwn(experiment.options, name));
  if (foreign) throw new InputError(`${asFlag(foreign)} does not enter ${id}; see ritzbound experiment --help.`);
  const files = new OutputFiles({ plot, overwrite }, { plot: PLOT }, { "--checkpoint": checkpoint });
  await sweepInTerminal(
    command,
    { threads, checkpoint, identity: [id, Object.entries(options).sort()] },
    async (sweepOptions) => {
      const result = await experiment.run({ ...options, ...sweepOptions, spelling: asFlag });
      return { result, svg: plot === undefined ? "" : await plotOf(result, slide) };
    },
    ({ result, svg }) => {
      printAnswer(
        { format, explain },
        result,
        () => screenOf(result, typedWords(command)),
        () => documentOf(result, format),
      );
      files.save({ plot: svg });
    },
  );
}

const defaultOf = (entry: OptionEntry) => entry.derivedDefault ?? entry.default;

/** The options of both tables. Where their defaults differ, the help gives both. */
function sharedOptions(first: OptionTable, second: OptionTable): OptionTable {
  const shared: Record<string, OptionEntry> = {};
  for (const [name, entry] of Object.entries(first)) {
    if (!Object.hasOwn(second, name)) continue;
    const firstDefault = defaultOf(entry);
    const secondDefault = defaultOf(second[name]);
    shared[name] =
      firstDefault === secondDefault ? entry : { ...entry, derivedDefault: `${firstDefault}, or ${secondDefault}` };
  }
  return shared;
}

function optionsBesides(shared: OptionTable, table: OptionTable): OptionTable {
  return Object.fromEntries(Object.entries(table).filter(([name]) => !Object.hasOwn(shared, name)));
}

const define: DefineCommand = (command) => {
  const shared = sharedOptions(table2Options, equalSizeOptions);
  command.argument("<id>", `${ids.join(" or ")}; \`table\` takes them too`);
  addFlags(command, shared);
  addPlotFlags(command, "draw the runs, or the winners over the phase diagram");
  addOverwriteOption(command);
  addCheckpointFlag(command);
  addFormatOption(addExplainOption(command));
  for (const id of ids) {
    command.optionsGroup(`For ${id}:`);
    addFlags(command, optionsBesides(shared, experimentById[id].options));
  }
  command
    .addHelpText(
      "after",
      "\nOf two defaults, the first is for dow/table-2. After Ctrl-C or a kill, the same command resumes.",
    )
    .action(run);
  addExamples(
    command,
    "experiment dow/table-2 --targets 8 --seeds 1 --epochs 30",
    'experiment dow/equal-size --order 0 --parameters 100 --samples "25,2500" --plot grid.svg',
  );
};

export default define;
