import type { Command } from "commander";
import { planAnalysisOptions } from "../../../bounds/analysis/options.js";
import type { ExplorePlanOptions } from "../../../bounds/plans/explore.js";
import type { PlanOptions } from "../../../bounds/plans/options.js";
import { type PlanResult, plan } from "../../../bounds/plans/plan.js";
import { InputError, quote } from "../../../core/input-error.js";
import { problemPlanOptions } from "../../../workflows/plan/options.js";
import { asFlag } from "../../flag-spelling.js";
import { planDocument } from "../../views/plan.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { collectRepeats } from "../repeated-flag.js";

type Flags = ExplorePlanOptions & { format: Format };

function endWithoutGuarantee(command: Command, { noGuarantee = {} }: PlanResult, failures: readonly string[]): void {
  const shortSizes = new Set(Object.values(noGuarantee).flatMap(({ short }) => short.map(({ size }) => size)));
  const reasons = [...failures];
  if (shortSizes.size > 0) reasons.push(`the budget is short for ${[...shortSizes].join(", ")}`);
  missTarget(command, reasons.length > 0 ? `no guarantee: ${reasons.join("; ")}.` : "no guarantee.");
}

function planWithoutProblem(options: PlanOptions, format: Format, command: Command): void {
  const result = plan(options);
  printResult(format, result, planDocument);
  if (!result.met) endWithoutGuarantee(command, result, []);
}

async function planWithAnalyses(options: ExplorePlanOptions, format: Format, command: Command): Promise<void> {
  const { explorePlan } = await import("../../../bounds/plans/explore.js");
  const { exploredPlanDocument } = await import("../../views/theorem-plan.js");

  const result = explorePlan(options);
  printResult(format, result, (plans) => exploredPlanDocument(plans, format === "csv"));
  if (!result.met) endWithoutGuarantee(command, result, []);
}

async function planForProblem(
  file: string,
  text: string,
  options: PlanOptions,
  format: Format,
  command: Command,
): Promise<void> {
  const { readProblem } = await import("../../../problems/read.js");
  const { planProblem } = await import("../../../workflows/plan/plans.js");
  const { decisiveFailures, problemPlanDocument } = await import("../../views/hypotheses.js");

  const result = await planProblem(readProblem(text, file), options);
  printResult(format, result, problemPlanDocument);
  if (!result.met) endWithoutGuarantee(command, result, decisiveFailures(result));
}

/** The YAML reader, the enclosures and the analyses are slow to load, so each is loaded only when it is needed. */
async function run(
  file: string | undefined,
  words: string[],
  { format, ...flags }: Flags,
  command: Command,
): Promise<void> {
  const options = { ...flags, spelling: asFlag };
  const analysis = Object.keys(planAnalysisOptions).find((name) => name in flags);
  if (file === undefined) return (analysis ? planWithAnalyses : planWithoutProblem)(options, format, command);

  const { readText } = await import("../files.js");
  const { isTheoremData, parseTheoremFile } = await import("../../../bounds/theorems/file/parse.js");
  const text = readText(file);
  const data = parseTheoremFile(text, file);
  if (isTheoremData(data)) {
    const { defineTheorem } = await import("../../../bounds/theorems/file/read.js");
    const { planForTheorem } = await import("../plan-theorem.js");
    return planForTheorem(defineTheorem(data, file), words, flags, format, command);
  }
  if (words.length > 0)
    throw new InputError(`${file} is a problem file, which takes no inputs, got ${quote(words[0])}.`);
  if (analysis) throw new InputError(`${asFlag(analysis)} takes no problem file. Give its constants as flags instead.`);
  return planForProblem(file, text, options, format, command);
}

const define: DefineCommand = (command) => {
  command
    .argument("[file]", "a problem file, whose hypotheses are checked and whose constants are used; or a theorem file")
    .argument("[inputs...]", "the inputs of a theorem file, as NAME=VALUE");
  addFormatOption(addFlags(command, { ...problemPlanOptions, ...planAnalysisOptions })).action(run);
  collectRepeats(command, "--set");
  addExamples(
    command,
    "plan --dim 2 --smoothness 3 --eps 0.01",
    "plan examples/interval.yaml --eps 0.01",
    "plan --dim 1 --smoothness 2 --norm sup --mode sharp --max-subnetworks 1e3000",
    'plan --dim 2 --smoothness 3 --eps 0.01 --mode sharp --set "Q=1" --rates',
    "plan examples/theorems/finite-class.yaml K=10 --eps 0.01",
  );
};

export default define;
