// `train --plan`.

import type { Command } from "commander";
import { choose } from "../../core/choice.js";
import { InputError } from "../../core/input-error.js";
import { type OptionEntry, type OptionsOf, optionsIn } from "../../core/options.js";
import { phrase } from "../../core/phrase.js";
import type { Problem } from "../../problems/problem.js";
import type { TrainResult } from "../../training/run/train.js";
import { type Hypothesis, hasFailed } from "../../workflows/plan/hypothesis.js";
import { type controlOptions, plannedRequestIn } from "../../workflows/planned-run/checkpoint.js";
import {
  type TrainRandomStartOptions,
  trainRandomStart,
  trainRandomStartOptions,
} from "../../workflows/planned-run/train-random-start.js";
import {
  type RunnableOptions,
  runnableOptions,
  theoremOptions,
  trainRunnable,
} from "../../workflows/planned-run/train-runnable.js";
import { RANDOM_START, startOptions } from "../../workflows/random-start/options.js";
import { asFlag } from "../flag-spelling.js";
import type { Document } from "../views/document.js";
import { randomStartAnswer, randomStartRunDocument, whyRunMissed } from "../views/random-start-run.js";
import { runnableAnswer, runnableDocument, whyUnguaranteed } from "../views/runnable.js";
import type { ProblemFiles } from "../views/screen.js";
import { shellWord } from "../views/shell.js";
import { type PlannedAnswer, plannedScreen } from "../views/training-screen.js";
import { missTarget } from "./command.js";
import { addFlags } from "./flags.js";
import { interruptible } from "./interruption.js";
import { type OutputFlags, printAnswer } from "./output.js";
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
const OPTIONS_BY_MODE = { runnable: runnableOptions, [RANDOM_START]: trainRandomStartOptions };
const MODES = Object.keys(OPTIONS_BY_MODE) as (keyof typeof OPTIONS_BY_MODE)[];
const ALLOWED_WITH_ANY_PLAN = ["plan", "out", "overwrite", "resume", "format", "explain"];
/** Those that a run without a plan does not have. */
const PLAN_OPTIONS = { ...theoremOptions, maxSeconds: startOptions.maxSeconds };

const modesTaking = (option: string) => MODES.filter((mode) => option in OPTIONS_BY_MODE[mode]);

export function addPlanFlags(command: Command): Command {
  command.option("--plan <mode>", `${MODES.join(" or ")}: take every size from that guarantee`);
  for (const [name, entry] of Object.entries<OptionEntry>(PLAN_OPTIONS)) {
    const modes = modesTaking(name);
    const flag = modes.length === MODES.length ? "--plan" : `--plan ${modes.join(" or ")}`;
    addFlags(command, { [name]: { ...entry, help: phrase`with ${flag}: ${entry.help}` } });
  }
  return command;
}

/** A run without a plan cannot continue a planned one, so this says what can. */
export function refusePlannedCheckpoint(checkpoint: string, folder: string): void {
  const request = plannedRequestIn(checkpoint);
  if (!request) return;
  const given = Object.entries(request).map(([name, value]) => asFlag(name, shellWord(String(value))));
  throw new InputError(
    `${folder} holds a planned run. To continue it, give ${given.join(" ")} --resume --out ${shellWord(folder)}`,
  );
}

/** Whether --plan was given. It refuses a flag that this kind of run would ignore. */
export function isPlanned(command: Command): boolean {
  const flags = command.opts();
  if (flags.plan === undefined) {
    const stray = Object.keys(PLAN_OPTIONS).find((name) => name in flags);
    if (stray === undefined) return false;
    throw new InputError(`${asFlag(stray)} needs --plan ${modesTaking(stray).join(" or ")}.`);
  }
  const mode = choose("--plan", flags.plan, MODES);
  const stray = Object.keys(flags).find(
    (name) => !(name in OPTIONS_BY_MODE[mode] || ALLOWED_WITH_ANY_PLAN.includes(name)),
  );
  if (stray) throw new InputError(`${asFlag(stray)} cannot be used with --plan ${mode}, which decides the whole run.`);
  return true;
}

function warnOfFailures(hypotheses: readonly Hypothesis[]): void {
  for (const { name, statement, detail } of hypotheses.filter(hasFailed)) {
    const warning = `this run will have no guarantee. It needs "${statement}", but ${detail}.`;
    const hint = name in FLAGS_OF_CONSTANTS ? ` ${FLAGS_OF_CONSTANTS[name]}` : "";
    printMessage(`train: warning: ${warning}${hint}\n`);
  }
}

type Flags = RunnableOptions & TrainRandomStartOptions & OutputFlags & { plan: string; out?: string };

/** A finished run, with its view and, if it has no guarantee, the reason. */
interface Outcome {
  readonly result: TrainResult;
  readonly answer: PlannedAnswer;
  readonly document: Document;
  readonly whyUnguaranteed?: string;
}

async function runMode(problem: Problem, flags: Flags, control: OptionsOf<typeof controlOptions>): Promise<Outcome> {
  if (flags.plan === RANDOM_START) {
    const result = await trainRandomStart(problem, { ...optionsIn(trainRandomStartOptions, flags), ...control });
    const why = result.guarantee ? undefined : whyRunMissed(result);
    return {
      result,
      answer: randomStartAnswer(result),
      document: randomStartRunDocument(result),
      whyUnguaranteed: why,
    };
  }
  const result = await trainRunnable(problem, {
    ...optionsIn(runnableOptions, flags),
    ...control,
    onChecked: warnOfFailures,
  });
  const why = result.guarantee ? undefined : whyUnguaranteed(result);
  return { result, answer: runnableAnswer(result), document: runnableDocument(result), whyUnguaranteed: why };
}

/** Undefined if the run was interrupted. Its checkpoint is then in the folder. */
function runInTerminal(problem: Problem, folder: RunFolder, flags: Flags): Promise<Outcome | undefined> {
  const progress = progressLine();
  return interruptible(async (signal) => {
    try {
      return await runMode(problem, flags, {
        signal,
        resume: flags.resume ? folder.saved().checkpoint : undefined,
        onCheckpoint: (text) => folder.saveCheckpoint(text, {}),
        onProgress: (stage, done, total) => progress.update(done / total, `${done} of ${total} ${stage}`),
      });
    } catch (fault) {
      if (signal.aborted && fault === signal.reason) return undefined;
      throw fault;
    } finally {
      progress.done();
    }
  });
}

export async function trainByPlan(
  problem: Problem,
  folder: RunFolder,
  files: ProblemFiles,
  command: Command,
): Promise<void> {
  const flags = command.opts<Flags>();
  const outcome = await runInTerminal(problem, folder, flags);
  if (!outcome) {
    return missTarget(
      command,
      `interrupted; continue with the same options and --resume --out ${shellWord(folder.path)}`,
    );
  }
  folder.replaceWith(filesOf(outcome.result));
  printAnswer(
    flags,
    summaryOf(outcome.result),
    (summary) => plannedScreen(summary, outcome.answer, files),
    () => outcome.document,
  );
  if (flags.out === undefined) printMessage(`train: the run is in ${folder.path}.\n`);
  if (outcome.whyUnguaranteed) missTarget(command, `no guarantee, since ${outcome.whyUnguaranteed}.`);
}
