import { totalmem } from "node:os";
import { type Command, Option } from "commander";
import { parseJson } from "../../../core/structure.js";
import { readNetwork } from "../../../network/files/read.js";
import { readProblem } from "../../../problems/read.js";
import type { TrainingOptions } from "../../../training/run/options.js";
import { type TrainOptions, type TrainResult, train } from "../../../training/run/train.js";
import { shellWord } from "../../views/shell.js";
import { trainingDocument } from "../../views/training.js";
import { addExamples, type DefineCommand, missTarget } from "../command.js";
import { readText } from "../files.js";
import { interruptible } from "../interruption.js";
import { addFormatOption, type Format, printResult } from "../output.js";
import { addPlanFlags, isPlanned, trainByPlan } from "../planned-training.js";
import { progressLine } from "../progress.js";
import { RunFolder, summaryOf } from "../run-folder.js";
import { printMessage } from "../standard-output.js";

interface Flags extends Omit<TrainingOptions, "init" | "points" | "resume"> {
  format: Format;
  out?: string;
  init?: string;
  points?: string;
  resume?: boolean;
  overwrite?: boolean;
}

/** Trains with a progress bar. The first Ctrl-C stops at the next whole step; a second ends the process. */
async function trainInTerminal(problem: Parameters<typeof train>[0], options: TrainOptions): Promise<TrainResult> {
  const progress = progressLine();
  const showProgress: TrainOptions["onStep"] = ({ step, loss, settings }) =>
    progress.update(step / settings.steps, `step ${step} of ${settings.steps}, loss ${loss.toPrecision(6)}`);
  const onStep = process.stderr.isTTY ? showProgress : undefined;
  return interruptible((signal) => train(problem, { ...options, signal, onStep })).finally(progress.done);
}

async function run(
  file: string,
  { format, out, init, points, resume, overwrite, ...flags }: Flags,
  command: Command,
): Promise<void> {
  const planned = isPlanned(command);
  const problem = readProblem(readText(file), file);
  const folder = RunFolder.claim({ out, resume, overwrite });
  const saved = resume ? folder.saved() : undefined;
  if (planned) return trainByPlan(problem, folder, command);
  const copies = {
    init: init === undefined ? saved?.init : readText(init),
    points: points === undefined ? saved?.points : readText(points),
  };
  const result = await trainInTerminal(problem, {
    ...flags,
    init: copies.init === undefined ? undefined : readNetwork(copies.init, init ?? "the run's copy of --init"),
    points:
      copies.points === undefined
        ? undefined
        : (parseJson(copies.points, points ?? "the run's copy of --points") as TrainOptions["points"]),
    resume: saved?.checkpoint,
    memory: 0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity),
    onCheckpoint: (text) => folder.saveCheckpoint(text, copies),
  });
  folder.saveResult(result);
  printResult(format, summaryOf(result), trainingDocument);
  if (out === undefined) printMessage(`train: the run is in ${folder.path}.\n`);
  for (const warning of result.warnings) printMessage(`train: warning: ${warning}\n`);
  const { stopReason, steps } = result;
  if (stopReason === "interrupted")
    missTarget(command, `interrupted after step ${steps}; continue with --resume --out ${shellWord(folder.path)}`);
  if (stopReason === "diverged") {
    missTarget(
      command,
      `diverged at step ${steps + 1}, where the loss or a weight is not finite. ${folder.path} holds step ${steps}; try a smaller --step-size.`,
    );
  }
}

const define: DefineCommand = (command) => {
  command
    .argument("<problem>", "a problem file, in YAML or JSON")
    .option("--out <folder>", "where the network, history, plots and checkpoint go (default: run, or run-2, ...)")
    .option("--resume", "continue the run in that folder, with more --steps if you like")
    .addOption(new Option("--overwrite", "replace the run in that folder").conflicts("resume"))
    .option(
      "--loss <name>",
      "ritz or pinn for Dirichlet data; l2, h1 or h2 for a regression (default: ritz, or by order)",
    )
    .option("--penalty <lambda>", "weight of the Dirichlet data (default: by the domain's size)")
    .option("--optimizer <name>", "pgd or adam (default: pgd for Neumann data, else adam)")
    .option("--subnetworks <m>", "sub-networks in parallel")
    .option("--width <W>", "neurons in each hidden layer")
    .option("--depth <L>", "affine maps in each sub-network")
    .option("--layers <list>", "hidden layers one by one, as in 20,20 or 10:relu,10:relu2")
    .option("--activation <name>", "tanh, relu or relu2 (default: tanh)")
    .option("--samples <Ns>", "fixed points in the domain, and as many on its boundary")
    .option("--points <file>", 'the points themselves: {"interior": [[...]], "boundary": [[...]]}')
    .option("--batch <size>", "points of each kind in a step")
    .option("--fresh", "draw new points at each step (default for adam without --samples)")
    .option("--steps <T>", "steps in all")
    .option("--step-size <lambda>", "(default: from the measured curvature; for adam, 0.01 and falling)")
    .option("--schedule <name>", "constant, inverse or cosine")
    .option("--decay-steps <count>", "steps until inverse halves the step size, or cosine ends")
    .option("--init-range <B>", "inner weights start uniform on [-B, B]")
    .option("--init <net.json>", "start from this network, which is also the centre of the inner ball")
    .option("--eta <radius>", "of the l2 ball round the first inner weights; 0 fixes them")
    .option("--zeta <radius>", "of the l1 ball that holds the coefficients")
    .option("--rescale", "optimise on a centred domain with a solution of size 1")
    .option("--no-rescale", "optimise in the problem's own units")
    .option("--seed <number>", "(default: 1)")
    .option("--threads <count>", "never changes the result (default: one for each core)")
    .option("--backend <name>", "wasm, reference or tfjs (default: wasm)");
  addFormatOption(addPlanFlags(command)).action(run);
  addExamples(
    command,
    "train examples/interval.yaml --out run/",
    "train examples/runnable.yaml --plan runnable --smoothness 3 --eps 0.01 --data-bound 2",
  );
};

export default define;
