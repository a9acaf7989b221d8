import { totalmem } from "node:os";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { decodeText } from "../../../core/decode-text.js";
import { InputError } from "../../../core/input-error.js";
import { parseJson } from "../../../core/structure.js";
import { requireChains } from "../../../network/chain.js";
import { readNetwork } from "../../../network/files/read.js";
import { isOnnx } from "../../../network/files/read-any.js";
import { writeNetwork } from "../../../network/files/write.js";
import type { Problem } from "../../../problems/problem.js";
import { readProblem } from "../../../problems/read.js";
import { type TrainingOptions, trainingOptions } from "../../../training/run/options.js";
import type { TrainResult } from "../../../training/run/train.js";
import { type TrainOptions, train } from "../../../workflows/train/train.js";
import { asFlag } from "../../flag-spelling.js";
import { commandLine } from "../../views/screen.js";
import { shellWord } from "../../views/shell.js";
import { hasNoSolution, trainingDocument } from "../../views/training.js";
import { trainingScreen } from "../../views/training-screen.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { readBytes, readText } from "../files.js";
import { addFlags, groupFlags } from "../flags.js";
import { interruptible } from "../interruption.js";
import { addOutputFlag, networkIn, type OutputFlag } from "../network-file.js";
import { addExplainOption, addFormatOption, type OutputFlags, printAnswer } from "../output.js";
import { addPlanFlags, isPlanned, refusePlannedCheckpoint, trainByPlan } from "../planned-training.js";
import { progressLine } from "../progress.js";
import { RunFolder, summaryOf } from "../run-folder.js";
import { printMessage } from "../standard-output.js";

interface Flags extends Omit<TrainingOptions, "init" | "points" | "resume">, OutputFlag, OutputFlags {
  out?: string;
  init?: string;
  points?: string;
  resume?: boolean;
  overwrite?: boolean;
}

/** The share of the machine's memory that a run may need. */
const MEMORY_SHARE = 0.8;

/** How many times as long a run is suggested, when one was too short. */
const LONGER_RUN = 4;

function availableMemory(): number {
  // constrainedMemory() is 0 where no container or job sets a limit.
  return MEMORY_SHARE * Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** Trains with a progress bar. The first Ctrl-C stops at the next whole step; a second ends the process. */
async function trainInTerminal(problem: Problem, options: TrainOptions): Promise<TrainResult> {
  const progress = progressLine();
  const showProgress: TrainOptions["onStep"] = ({ step, loss, settings }) =>
    progress.update(step / settings.steps, `step ${step} of ${settings.steps}, loss ${loss.toPrecision(6)}`);
  const onStep = process.stderr.isTTY ? showProgress : undefined;
  return interruptible((signal) => train(problem, { ...options, signal, onStep })).finally(progress.done);
}

function reportEarlyStop(command: Command, { stopReason, steps }: TrainResult, folder: string, isSaved: boolean): void {
  if (!isSaved) printMessage(`train: the earlier run in ${folder} is kept; this one is only in its next- files.\n`);
  if (stopReason === "interrupted") {
    missTarget(command, `interrupted after step ${steps}; continue with --resume --out ${shellWord(folder)}`);
  }
  if (stopReason === "diverged") {
    const advice = isSaved ? `${folder} holds step ${steps}; try a smaller --step-size` : "Try a smaller --step-size";
    missTarget(command, `diverged at step ${steps + 1}, where the loss or a weight is not finite. ${advice}.`);
  }
}

function offerMoreSteps(file: string, folder: string, steps: number): void {
  const words = ["train", file, "--out", folder, "--resume", "--steps", String(LONGER_RUN * steps)];
  printMessage(`train: to continue this run:\n  ${commandLine(words)}\n`);
}

/** The text of a network file, which is what a run keeps of an ONNX model too. */
function startingNetworkText(path: string, output: string | undefined): string {
  const bytes = readBytes(path);
  const network = requireChains(networkIn(bytes, path, { output }), "--init");
  return isOnnx(bytes) ? writeNetwork(network) : decodeText(bytes);
}

async function run(file: string, flags: Flags, command: Command): Promise<void> {
  const { format, explain, out, init, output, points, resume, overwrite, ...options } = flags;
  if (output !== undefined && init === undefined) {
    throw new InputError("--output picks an output of the network in --init. The folder of the run is --out.");
  }
  const planned = isPlanned(command);
  const problem = readProblem(readText(file), file);
  const folder = RunFolder.claim(file, { out, resume, overwrite });
  const saved = resume ? folder.saved() : undefined;
  const files = { problem: file, network: join(folder.path, "network.json") };
  if (planned) return trainByPlan(problem, folder, files, command);
  if (saved) refusePlannedCheckpoint(saved.checkpoint, folder.path);

  // The folder keeps a copy of each of these files, so that a resumed run needs neither flag.
  const initText = init === undefined ? saved?.init : startingNetworkText(init, output);
  const pointsText = points === undefined ? saved?.points : readText(points);
  const initPlace = init ?? "the run's copy of --init";
  const pointsPlace = points ?? "the run's copy of --points";
  const result = await trainInTerminal(problem, {
    ...options,
    init: initText === undefined ? undefined : readNetwork(initText, initPlace),
    points: pointsText === undefined ? undefined : (parseJson(pointsText, pointsPlace) as TrainOptions["points"]),
    resume: saved?.checkpoint,
    memory: availableMemory(),
    onCheckpoint: (text) => folder.saveCheckpoint(text, { init: initText, points: pointsText }),
    spelling: asFlag,
  });

  const isSaved = folder.saveResult(result);
  printAnswer({ format, explain }, summaryOf(result), (summary) => trainingScreen(summary, files), trainingDocument);
  if (out === undefined) printMessage(`train: the run is in ${folder.path}.\n`);
  // No advice on training helps a problem that has no solution.
  const warnings = hasNoSolution(result) ? [] : result.warnings;
  for (const warning of warnings) printMessage(`train: warning: ${warning}\n`);
  const advisesResuming = warnings.some((warning) => warning.includes(asFlag("resume")));
  if (advisesResuming && result.stopReason === "completed") offerMoreSteps(file, folder.path, result.steps);
  reportEarlyStop(command, result, folder.path, isSaved);
}

const define: DefineCommand = (command) => {
  command
    .argument("<problem>", "a problem file, in YAML or JSON")
    .option("--out <folder>", "where the network, history, plots and checkpoint go (default: run, or run-2, ...)")
    .option("--resume", "continue the run in that folder, with more --steps if you like")
    .addOption(new Option("--overwrite", "replace the run in that folder").conflicts("resume"))
    .option(
      "--init <network>",
      "start from this network file or ONNX model, which is also the centre of the inner ball",
    )
    .option("--points <file>", 'the sample points themselves: {"interior": [[...]], "boundary": [[...]]}');
  addFlags(addOutputFlag(command), trainingOptions);
  addFormatOption(addExplainOption(addPlanFlags(command))).action(run);
  groupFlags(command, {
    "The network:": "init output subnetworks width depth layers activation init-range",
    "The loss and its sample points:": "points loss penalty samples batch fresh",
    "The descent:": "optimizer steps step-size schedule decay-steps eta zeta rescale no-rescale",
    "A run with a guarantee:": "plan smoothness eps norm-bound data-bound coercivity failure max-seconds",
  });
  addExamples(
    command,
    "train examples/interval.yaml --out run/",
    "train examples/interval.yaml --plan random-start --eps 0.01",
    "train examples/runnable.yaml --plan runnable --smoothness 3 --eps 0.01 --data-bound 2",
  );
};

export default define;
