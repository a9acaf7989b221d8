import type { PlanOptions } from "../../../bounds/plans/options.js";
import { plan } from "../../../bounds/plans/plan.js";
import { planDocument } from "../../views/plan.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addAssumptionFlags } from "../plan-flags.js";

const define: DefineCommand = (command) => {
  command
    .argument("[problem]", "a problem file: its hypotheses are checked, and its constants replace the defaults")
    .option("--dim <d>", "dimension of the domain (required without a problem)")
    .option("--smoothness <n>", "Sobolev order of the solution, at least 2 (with a problem: 2, or 3 if d = 3)")
    .option("--eps <eps>", "bound on the squared H^1 error")
    .option("--max-subnetworks <m>", "in place of --eps: find the least eps within this budget")
    .option("--max-steps <T>", "the same for gradient steps")
    .option("--max-samples <Ns>", "the same for sample points");
  addAssumptionFlags(command)
    .option("--digits <count>", "significant digits, up to 1000 (default: 12)")
    .option("--explain", "show the derivation, step by step");
  addFormatOption(command).action(
    async (file: string | undefined, { format, ...options }: PlanOptions & { format: Format }) => {
      const {
        result,
        view,
        failed = [],
      } = file === undefined
        ? { result: plan(options), view: planDocument }
        : (await import("../problem-plan.js")).planFile(file, options);
      printResult(format, result, view);
      if (result.met) return;
      const short = Object.values(result.noGuarantee ?? {}).flatMap(({ short }) => short.map(({ size }) => size));
      const reasons =
        short.length > 0 ? [...failed, `the budget is short for ${[...new Set(short)].join(", ")}`] : failed;
      missTarget(command, `no guarantee${reasons.length > 0 ? `: ${reasons.join("; ")}` : ""}.`);
    },
  );
  addExamples(
    command,
    "plan --dim 2 --smoothness 3 --eps 0.01",
    "plan examples/interval.yaml --eps 0.01",
    "plan --dim 1 --smoothness 2 --norm sup --mode sharp --max-subnetworks 1e3000",
  );
};

export default define;
