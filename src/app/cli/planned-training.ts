// `train --plan runnable`.

import type { Command } from "commander";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { type OptionEntry, optionsIn } from "../../core/options.js";
import { phrase } from "../../core/phrase.js";
import type { Problem } from "../../problems/problem.js";
import { type Hypothesis, hasFailed } from "../../workflows/plan/hypothesis.js";
import {
  type RunnableOptions,
  runnableOptions,
  theoremOptions,
  trainRunnable,
} from "../../workflows/planned-run/train-runnable.js";
import { asFlag } from "../flag-spelling.js";
import { runnableDocument, whyUnguaranteed } from "../views/runnable.js";
import { missTarget } from "./command.js";
import { addFlags } from "./flags.js";
import { type Format, printResult } from "./output.js";
import { progressLine } from "./progress.js";
import { filesOf, type RunFolder, summaryOf } from "./run-folder.js";
import { printMessage } from "./standard-output.js";

/** For a hypothesis that fails: the flags that set its constants. */
const FLAGS_OF_CONSTANTS: Readonly<Record<string, string>> = {
  w: "c0 is --coercivity, and B0 is --data-bound.",
  h: "F is --norm-bound.",
  g: "F is --norm-bound.",
  derivatives: "F is --norm-bound.",
};
const ALLOWED_WITH_PLAN = [...Object.keys(runnableOptions), "plan", "out", "overwrite", "format"];

export function addPlanFlags(command: Command): Command {
  command.option("--plan <mode>", "runnable: take every size from that guarantee, and check its hypotheses");
  for (const [name, entry] of Object.entries<OptionEntry>(theoremOptions)) {
    addFlags(command, { [name]: { ...entry, help: phrase`with --plan: ${entry.help}` } });
  }
  return command;
}

/** Whether --plan was given. It refuses a flag that this kind of run would ignore. */
export function isPlanned(command: Command): boolean {
  const flags = command.opts();
  if (flags.plan === undefined) {
    const stray = Object.keys(theoremOptions).find((name) => name in flags);
    if (stray) throw new InputError(`${asFlag(stray)} needs --plan runnable.`);
    return false;
  }
  choose("--plan", flags.plan, ["runnable"]);
  const stray = Object.keys(flags).find((name) => !ALLOWED_WITH_PLAN.includes(name));
  if (stray) throw new InputError(`${asFlag(stray)} cannot be used with --plan, which decides the whole run.`);
  return true;
}

function warnOfFailures(hypotheses: readonly Hypothesis[]): void {
  for (const { name, statement, detail } of hypotheses.filter(hasFailed)) {
    const warning = `this run will have no guarantee. It needs "${statement}", but ${detail}.`;
    const hint = name in FLAGS_OF_CONSTANTS ? ` ${FLAGS_OF_CONSTANTS[name]}` : "";
    printMessage(`train: warning: ${warning}${hint}\n`);
  }
}

export async function trainByPlan(problem: Problem, folder: RunFolder, command: Command): Promise<void> {
  const flags = command.opts<RunnableOptions & { out?: string; format: Format }>();
  const progress = progressLine();
  const result = await trainRunnable(problem, {
    ...optionsIn(runnableOptions, flags),
    onChecked: warnOfFailures,
    onProgress: (stage, done, total) => progress.update(done / total, `${done} of ${total} ${stage}`),
  }).finally(() => progress.done());
  folder.replaceWith(filesOf(result));
  printResult(flags.format, summaryOf(result), runnableDocument);
  if (flags.out === undefined) printMessage(`train: the run is in ${folder.path}.\n`);
  if (!result.guarantee) missTarget(command, `no guarantee, since ${whyUnguaranteed(result)}.`);
}
