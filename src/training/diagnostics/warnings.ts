import type { SolutionErrors } from "../../problems/errors.js";
import type { History } from "../run/history.js";
import type { Training } from "../run/training.js";
import type { CrossSection } from "./section.js";
import { unmetShare } from "./unmet-share.js";

/** A last tenth of the steps that brings more than this share of the whole fall has not settled. */
const UNSETTLED = 0.002;

const POOR_ERROR = 0.1;
const POOR_RESIDUAL = 0.5;

const percent = (share: number) => `${Number((100 * share).toPrecision(2))}%`;

function poorFit(training: Training, errors?: SolutionErrors): string | false {
  const { problem, settings } = training;
  if (errors) {
    const [norm, error] = settings.loss === "l2" ? ["L2", errors.relativeL2] : ["H^1", errors.relativeH1];
    return error !== null && error > POOR_ERROR && `the relative ${norm} error is ${percent(error)}`;
  }
  if (problem.kind !== "elliptic" || settings.activation !== "tanh") return false;
  const parameters = training.parameters();
  const share = unmetShare(problem, (points) => training.evaluate(points, 1, parameters));
  return share > POOR_RESIDUAL && `the result leaves about ${percent(share)} of the equation unmet`;
}

function isFalling({ settings, progress, step, loss }: Training, history: History): boolean {
  if (settings.batch) return false;
  const earlier = history.loss[history.step.findLastIndex((at) => at <= 0.9 * step)];
  return earlier - loss > UNSETTLED * Math.abs(progress.firstLoss - loss) + 1e-12 * Math.abs(loss);
}

function remedies({ problem, settings }: Training): string {
  const plain = settings.optimizer === "pgd";
  return [
    "more --steps (with --resume)",
    !settings.rescale && "--rescale",
    plain ? "--optimizer adam" : "a larger --width",
    problem.kind === "elliptic" && "`ritzbound solve`, which is usually far more accurate and bounds its own error",
  ]
    .filter(Boolean)
    .join(", or ");
}

/** What a reader of the result should know before trusting it. */
export function warningsOf(
  training: Training,
  history: History,
  section: CrossSection,
  errors?: SolutionErrors,
): string[] {
  const { settings, progress, loss } = training;
  const { step, firstLoss, inner, outer } = progress;
  const warnings: string[] = [];
  if (outer.last === step) {
    warnings.push(
      `the l1 ball still binds at the last step: the result is the best within --zeta ${settings.zeta}, and may be far from the solution.`,
    );
  }
  if (inner.last === step && settings.eta !== 0) {
    warnings.push(
      `the inner ball still binds at the last step: a larger --eta than ${settings.eta} may lower the loss.`,
    );
  }
  const shift = training.meanUncertainty();
  const drawn = section.values.flat().filter(Number.isFinite);
  if (step > 0 && !settings.fresh && shift > 0.1 * Math.max(...drawn.map(Math.abs))) {
    warnings.push(
      `w is small for these data: the sample alone shifts the solution by a constant of about ${shift.toPrecision(2)} (one standard error). Four times the --samples halve it.`,
    );
  }
  if (step === 0) return warnings;
  // The loss of a mini-batch is too noisy to judge by.
  if (!settings.batch && loss - firstLoss > 1e-6 * Math.abs(firstLoss))
    return [...warnings, `the loss ended above its start; --step-size ${settings.stepSize} may be too large.`];
  const signs = [poorFit(training, errors), isFalling(training, history) && "the loss is still falling"].filter(
    Boolean,
  );
  return signs.length === 0 ? warnings : [...warnings, `${signs.join(", and ")}. Try ${remedies(training)}.`];
}
