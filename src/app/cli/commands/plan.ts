import type { Command } from "commander";
import type { PlanOptions } from "../../../bounds/plans/options.js";
import { type PlanResult, plan } from "../../../bounds/plans/plan.js";
import { problemPlanOptions } from "../../../workflows/plan/options.js";
import { asFlag } from "../../flag-spelling.js";
import { planDocument } from "../../views/plan.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFlags } from "../flags.js";
import { addFormatOption, type Format, printResult } from "../output.js";

type Flags = PlanOptions & { format: Format };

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

async function planForProblem(file: string, options: PlanOptions, format: Format, command: Command): Promise<void> {
  // Only a problem needs the YAML reader and the enclosures, which are slow to load.
  const { readText } = await import("../files.js");
  const { readProblem } = await import("../../../problems/read.js");
  const { planProblem } = await import("../../../workflows/plan/plans.js");
  const { decisiveFailures, problemPlanDocument } = await import("../../views/hypotheses.js");

  const result = await planProblem(readProblem(readText(file), file), options);
  printResult(format, result, problemPlanDocument);
  if (!result.met) endWithoutGuarantee(command, result, decisiveFailures(result));
}

async function run(file: string | undefined, { format, ...flags }: Flags, command: Command): Promise<void> {
  const options = { ...flags, spelling: asFlag };
  if (file === undefined) planWithoutProblem(options, format, command);
  else await planForProblem(file, options, format, command);
}

const define: DefineCommand = (command) => {
  command.argument("[problem]", "a problem file: its hypotheses are checked, and its constants replace the defaults");
  addFormatOption(addFlags(command, problemPlanOptions)).action(run);
  addExamples(
    command,
    "plan --dim 2 --smoothness 3 --eps 0.01",
    "plan examples/interval.yaml --eps 0.01",
    "plan --dim 1 --smoothness 2 --norm sup --mode sharp --max-subnetworks 1e3000",
  );
};

export default define;
