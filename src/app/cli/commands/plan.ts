import type { Command } from "commander";
import { planAnalysisOptions } from "../../../bounds/analysis/options.js";
import type { ExplorePlanOptions } from "../../../bounds/plans/explore.js";
import type { PlanOptions } from "../../../bounds/plans/options.js";
import { plan } from "../../../bounds/plans/plan.js";
import { InputError, quote } from "../../../core/input-error.js";
import { allPlanOptions } from "../../../workflows/plan/options.js";
import { RANDOM_START, startOptions } from "../../../workflows/random-start/options.js";
import { asFlag } from "../../flag-spelling.js";
import { planDocument } from "../../views/plan.js";
import { planCommand, planScreen } from "../../views/plan-screen.js";
import { addExamples, type DefineCommand, typedWords } from "../command.js";
import { addFlags, groupFlags } from "../flags.js";
import { endWithoutGuarantee } from "../no-guarantee.js";
import { addFormatOption, type Format, printAnswer } from "../output.js";
import { defaultDigits, pageDigitsOption } from "../page-digits.js";
import { addPlotFlags, type PlotFlags } from "../plot-flags.js";
import { collectRepeats } from "../repeated-flag.js";

type Flags = ExplorePlanOptions & PlotFlags & { format: Format };

/** That mode plans for the data of one problem. */
function refuseRandomStart(flags: Omit<Flags, "format">): void {
  if (String(flags.mode).split(",").includes(RANDOM_START))
    throw new InputError(`mode ${RANDOM_START} needs a problem file.`);
  const stray = [...Object.keys(startOptions), "plot", "overwrite"].find((name) => name in flags);
  if (stray) throw new InputError(`${asFlag(stray)} is for mode ${RANDOM_START}, which needs a problem file.`);
}

function planWithoutProblem(options: PlanOptions, format: Format, command: Command): void {
  const result = plan(options);
  const screen = () => [...planScreen(result), planCommand(typedWords(command))];
  printAnswer({ format, explain: options.explain }, result, screen, planDocument);
  if (!result.met) endWithoutGuarantee(command, result, []);
}

async function planWithAnalyses(options: ExplorePlanOptions, format: Format, command: Command): Promise<void> {
  const { explorePlan } = await import("../../../bounds/plans/explore.js");
  const { exploredPlanDocument } = await import("../../views/theorem-plan.js");
  const { exploredPlanScreen } = await import("../../views/explored-plan-screen.js");

  const result = explorePlan(options);
  printAnswer(
    { format, explain: options.explain },
    result,
    () => [...exploredPlanScreen(result), planCommand(typedWords(command))],
    () => exploredPlanDocument(result, planDocument(result), format === "csv"),
  );
  if (!result.met) endWithoutGuarantee(command, result, []);
}

/** The YAML reader, the enclosures and the analyses are slow to load, so each is loaded only when it is needed. */
async function run(
  file: string | undefined,
  words: string[],
  { format, ...flags }: Flags,
  command: Command,
): Promise<void> {
  const options = { digits: defaultDigits(format), ...flags, spelling: asFlag };
  const analysis = Object.keys(planAnalysisOptions).find((name) => name in flags);
  if (file === undefined) {
    refuseRandomStart(flags);
    return (analysis ? planWithAnalyses : planWithoutProblem)(options, format, command);
  }

  const { readText } = await import("../files.js");
  const { isTheoremData, parseTheoremFile } = await import("../../../bounds/theorems/file/parse.js");
  const text = readText(file);
  const data = parseTheoremFile(text, file);
  if (isTheoremData(data)) {
    refuseRandomStart(flags);
    const { defineTheorem } = await import("../../../bounds/theorems/file/read.js");
    const { planForTheorem } = await import("../plan-theorem.js");
    return planForTheorem(defineTheorem(data, file), words, flags, format, command);
  }
  if (words.length > 0)
    throw new InputError(`${file} is a problem file, which takes no inputs, got ${quote(words[0])}.`);
  if (analysis) throw new InputError(`${asFlag(analysis)} takes no problem file. Give its constants as flags instead.`);
  const { planForProblem } = await import("../plan-problem.js");
  return planForProblem(file, text, options, format, command);
}

const define: DefineCommand = (command) => {
  command
    .argument("[file]", "a problem file, whose hypotheses are checked and whose constants are used; or a theorem file")
    .argument("[inputs...]", "the inputs of a theorem file, as NAME=VALUE");
  addFlags(command, { ...allPlanOptions, ...planAnalysisOptions, digits: pageDigitsOption() });
  addPlotFlags(command, "random-start: draw the expected error against each size");
  command.option("--overwrite", "replace a file even if this command did not write it");
  addFormatOption(command).action(run);
  collectRepeats(command, "--set");
  groupFlags(command, {
    "The question:": "dim smoothness eps max-subnetworks max-steps max-samples mode failure",
    "The problem's constants:": "norm norm-bound volume surface data-bound coercivity",
    "The theorem's free choices and unknown constants:": "beta eta mu c c-prime c-double-prime",
    "For mode random-start:": "subnetworks width depth init-range seed max-seconds threads plot overwrite",
    "Ask what if:": "set sensitivity rates",
  });
  addExamples(
    command,
    "plan --dim 2 --smoothness 3 --eps 0.01",
    "plan examples/interval.yaml --eps 0.01",
    'plan examples/disc.yaml --mode random-start --eps "0.1,0.01"',
    "plan --dim 1 --smoothness 2 --norm sup --mode sharp --max-subnetworks 1e3000",
    'plan --dim 2 --smoothness 3 --eps 0.01 --mode sharp --set "Q=1" --rates',
    "plan examples/theorems/finite-class.yaml K=10 --eps 0.01",
  );
};

export default define;
