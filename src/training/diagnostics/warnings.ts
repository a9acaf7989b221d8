// Signs that a finished run is not to be trusted, each with what to try. They are heuristics, and silence proves nothing.
import { largestSize } from "../../core/arrays.js";
import { joined, optionName, phrase, type Wording } from "../../core/phrase.js";
import { type EnclosedErrors, isTelling, type SolutionErrors } from "../../problems/errors.js";
import type { History } from "../run/history.js";
import type { Training } from "../run/run-state.js";
import { relativeResidual } from "./relative-residual.js";
import type { CrossSection } from "./section.js";

/** The loss is still falling if the last tenth of the steps brought more than this share of the whole fall. */
const LATE_FALL = 0.002;
const POOR_ERROR = 0.1;
const POOR_RESIDUAL = 0.5;
/** As a share of the network's largest value. */
const NOTABLE_SHIFT = 0.1;

type Errors = SolutionErrors | EnclosedErrors;

const percent = (share: number) => `${Number((100 * share).toPrecision(2))}%`;

function bindingBalls({ settings, progress }: Training): Wording[] {
  const warnings: Wording[] = [];
  if (progress.outer.last === progress.step) {
    warnings.push(
      phrase`the l1 ball still binds at the last step: the result is the best within ${optionName("zeta", settings.zeta)}, and may be far from the solution.`,
    );
  }
  if (progress.inner.last === progress.step && settings.eta !== 0) {
    warnings.push(
      phrase`the inner ball still binds at the last step: a larger ${optionName("eta")} than ${settings.eta} may lower the loss.`,
    );
  }
  return warnings;
}

function samplingShift(training: Training, section: CrossSection): Wording | undefined {
  if (training.settings.fresh) return undefined;
  const shift = training.meanUncertainty();
  const values = section.values.flat().filter(Number.isFinite);
  const isNotable = shift > NOTABLE_SHIFT * largestSize(values);
  if (!isNotable) return undefined;
  return phrase`w is small for these data: the sample alone shifts the solution by a constant of about ${shift.toPrecision(2)} (one standard error). Four times the ${optionName("samples")} halve it.`;
}

function lossRose({ settings, progress, loss }: Training): boolean {
  // The loss of a mini-batch is too noisy to judge by.
  if (settings.batch) return false;
  return loss - progress.firstLoss > 1e-6 * Math.abs(progress.firstLoss);
}

function isStillFalling({ settings, progress, step, loss }: Training, history: History): boolean {
  if (settings.batch) return false;
  const earlierLoss = history.loss[history.step.findLastIndex((at) => at <= 0.9 * step)];
  const wholeFall = Math.abs(progress.firstLoss - loss);
  const rounding = 1e-12 * Math.abs(loss);
  return earlierLoss - loss > LATE_FALL * wholeFall + rounding;
}

function doubtAboutExact(errors?: Errors): string | undefined {
  if (errors?.standing === "estimated") {
    return errors.whyUnreliable && `the errors are not reliable, and may be far larger: ${errors.whyUnreliable}.`;
  }
  if (!errors?.contradictsExact) return undefined;
  return "exact is proved not to solve the problem. The errors are those against the true solution; correct exact or the data.";
}

/** Judges by the errors where they are known, and otherwise by the residual, which needs a smooth network. */
function poorFit(training: Training, errors?: Errors): string | undefined {
  const { problem, settings } = training;
  if (errors && errors.reliable !== false && isTelling(errors, settings.loss === "l2" ? "l2" : "h1")) {
    const norm = settings.loss === "l2" ? "L2" : "H^1";
    const error = settings.loss === "l2" ? errors.relativeL2 : errors.relativeH1;
    return error !== null && error > POOR_ERROR ? `the relative ${norm} error is ${percent(error)}` : undefined;
  }
  if (problem.kind !== "elliptic" || settings.activation !== "tanh") return undefined;
  const parameters = training.parameters();
  const residual = relativeResidual(problem, (points) => training.evaluate(points, 1, parameters));
  return residual > POOR_RESIDUAL ? `the result leaves about ${percent(residual)} of the equation unmet` : undefined;
}

function remedies({ problem, settings }: Training): Wording {
  const changes = [
    settings.optimizer === "pgd" ? optionName("optimizer", "adam") : phrase`a larger ${optionName("width")}`,
    ...(settings.rescale ? [] : [phrase`${optionName("rescale")} (which centres and scales the domain)`]),
  ];
  const choices: Wording[] = [
    phrase`more ${optionName("steps")} (with ${optionName("resume")})`,
    phrase`a new run with ${joined(changes, " or ")}`,
  ];
  if (problem.kind === "elliptic") {
    choices.push("`ritzbound solve`, which is usually far more accurate and bounds its own error");
  }
  return joined(choices, ", or ");
}

function poorConvergence(training: Training, history: History, errors?: Errors): Wording | undefined {
  if (lossRose(training)) {
    return phrase`the loss ended above its start; ${optionName("stepSize", training.settings.stepSize)} may be too large.`;
  }
  const signs: string[] = [];
  const fit = poorFit(training, errors);
  if (fit) signs.push(fit);
  if (isStillFalling(training, history)) signs.push("the loss is still falling");
  if (signs.length === 0) return undefined;
  return phrase`${signs.join(", and ")}. Try ${remedies(training)}.`;
}

/** What a reader of the result should know before trusting it. */
export function warningsOf(training: Training, history: History, section: CrossSection, errors?: Errors): Wording[] {
  if (training.step === 0) return [];
  const warnings = [
    doubtAboutExact(errors),
    ...bindingBalls(training),
    samplingShift(training, section),
    poorConvergence(training, history, errors),
  ];
  return warnings.filter((warning) => warning !== undefined);
}
