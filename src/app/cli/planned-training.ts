// `train --plan runnable`.

import type { Command } from "commander";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { flagOf } from "../../core/wording.js";
import type { Problem } from "../../problems/problem.js";
import { assumptionOptions, type RunnableOptions, trainRunnable } from "../../workflows/planned-run/train-runnable.js";
import { runnableDocument, whyUnguaranteed } from "../views/runnable.js";
import { missTarget } from "./command.js";
import { type Format, printResult } from "./output.js";
import { progressLine } from "./progress.js";
import { filesOf, type RunFolder, summaryOf } from "./run-folder.js";
import { printMessage } from "./standard-output.js";

const RAISE_F = " F is --norm-bound.";
const REMEDIES: Record<string, string> = {
  w: " c0 is --coercivity, and B0 is --data-bound.",
  h: RAISE_F,
  g: RAISE_F,
  derivatives: RAISE_F,
};
const WITH_PLAN = [...assumptionOptions, "plan", "seed", "threads", "out", "overwrite", "format"];

export function addPlanFlags(command: Command): Command {
  return command
    .option("--plan <mode>", "runnable: take every size from that guarantee, and check its hypotheses")
    .option("--smoothness <n>", "with --plan: order up to which the solution's derivatives are bounded")
    .option("--eps <eps>", "with --plan: bound on the squared H^1 error")
    .option("--norm-bound <F>", "with --plan: bound on those derivatives (default: 1)")
    .option("--data-bound <B0>", "with --plan: upper bound on w (default: 1)")
    .option("--coercivity <c0>", "with --plan: lower bound on w (default: 1)")
    .option("--failure <p>", "with --plan: probability that the guarantee fails (default: 0.1)");
}

/** Refuses a flag that the other kind of run would ignore. */
export function isPlanned(command: Command): boolean {
  const flags = command.opts();
  if (flags.plan === undefined) {
    const stray = assumptionOptions.find((name) => name in flags);
    if (stray) throw new InputError(`${flagOf(stray)} needs --plan runnable.`);
    return false;
  }
  choose("--plan", flags.plan, ["runnable"]);
  const stray = Object.keys(flags).find((name) => !WITH_PLAN.includes(name));
  if (stray) throw new InputError(`${flagOf(stray)} cannot be used with --plan, which settles the whole run.`);
  return true;
}

export async function trainByPlan(problem: Problem, folder: RunFolder, command: Command): Promise<void> {
  const {
    plan: _plan,
    overwrite: _overwrite,
    out,
    format,
    ...flags
  } = command.opts<RunnableOptions & Record<string, unknown>>();
  const progress = progressLine();
  const result = await trainRunnable(problem, {
    ...flags,
    onChecked: (hypotheses) => {
      for (const { name, statement, detail } of hypotheses.filter(({ status }) => status === "fails")) {
        printMessage(
          `train: warning: this run will have no guarantee. It needs "${statement}", but ${detail}.${REMEDIES[name] ?? ""}\n`,
        );
      }
    },
    onProgress: (stage, done, total) => progress.update(done / total, `${done} of ${total} ${stage}`),
  }).finally(() => progress.done());
  folder.replaceWith(filesOf(result));
  printResult(format as Format, summaryOf(result), runnableDocument);
  if (out === undefined) printMessage(`train: the run is in ${folder.path}.\n`);
  if (!result.guarantee) missTarget(command, `no guarantee, since ${whyUnguaranteed(result)}.`);
}
