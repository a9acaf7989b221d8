// The first screens of `train`: the error of the network, or the guarantee of a planned run.
import { outwardText } from "../../certify/outward-text.js";
import { counted } from "../../core/wording.js";
import { type EnclosedErrors, isTelling } from "../../problems/errors.js";
import type { TrainSummary } from "../../training/run/train.js";
import { rounded } from "./cells.js";
import type { Block, Document, Inline } from "./document.js";
import {
  certifyCommand,
  H1_MEANING,
  listOf,
  nextCommand,
  type ProblemFiles,
  paragraph,
  rangeWords,
  SCREEN_DIGITS,
} from "./screen.js";
import { enclosureWarnings, hasNoSolution, methodTitle } from "./training.js";

function enclosedRange(lower: number, upper: number): string {
  return rangeWords({
    lower: outwardText(lower, SCREEN_DIGITS, "down"),
    upper: outwardText(upper, SCREEN_DIGITS, "up"),
  });
}

function relativeWords(errors: NonNullable<TrainSummary["errors"]>): string {
  if (errors.relativeH1 === null || !isTelling(errors, "h1")) return "";
  return `, or about ${rounded(errors.relativeH1, 2)} of the solution's norm`;
}

function enclosedAnswer(errors: EnclosedErrors): string[] {
  return [
    `The network's H^1 error is ${enclosedRange(errors.h1AtLeast, errors.h1AtMost)}${relativeWords(errors)}.`,
    `Its L2 error is ${enclosedRange(errors.l2AtLeast, errors.l2AtMost)}. Standing: both ranges are enclosed rigorously. ${H1_MEANING}`,
  ];
}

function errorAnswer(summary: TrainSummary): string[] {
  const { errors, whyNotEnclosed } = summary;
  if (errors?.standing === "enclosed") return enclosedAnswer(errors);
  if (hasNoSolution(summary)) return [`The network has no error to report, since ${whyNotEnclosed}.`];
  const why = whyNotEnclosed ? ` It is not enclosed: ${whyNotEnclosed}.` : "";
  if (!errors) return [`The network's error was not measured, since the problem gives no exact solution.${why}`];
  const figure = `${rounded(errors.h1, SCREEN_DIGITS)}${relativeWords(errors)}`;
  return [
    errors.whyUnreliable
      ? `An UNRELIABLE estimate of the network's H^1 error is ${figure}. It may be far larger: ${errors.whyUnreliable}.`
      : `The network's H^1 error is about ${figure}.`,
    `Its L2 error is about ${rounded(errors.l2, SCREEN_DIGITS)}. Standing: estimated on fresh points, so neither is a bound.${why} ${H1_MEANING}`,
  ];
}

function runNotes(summary: TrainSummary): string[] {
  const { settings, steps, stopReason, loss, errors } = summary;
  const sizes = `${counted(steps, "step")} on ${counted(settings.subnetworks, "sub-network")}`;
  const ending =
    stopReason === "completed"
      ? ""
      : ` The run did not finish: it ${stopReason === "diverged" ? "diverged" : "was stopped"}.`;
  return [
    ...(errors?.standing === "enclosed" ? enclosureWarnings(errors) : []),
    `${methodTitle(summary)}: ${sizes}, to a loss of ${rounded(loss, SCREEN_DIGITS)}.${ending}`,
  ];
}

/** A run that stopped early is told what to do in a message, and one with no solution has nothing to measure. */
function commandAfter(summary: TrainSummary, files: ProblemFiles): Block[] {
  if (summary.stopReason !== "completed" || hasNoSolution(summary)) return [];
  if (summary.errors?.standing === "enclosed")
    return [certifyCommand(files, outwardText(summary.errors.h1AtMost, SCREEN_DIGITS, "up"))];
  const isEquation = summary.settings.loss === "ritz" || summary.settings.loss === "pinn";
  if (!isEquation) return [paragraph("--explain shows every setting.")];
  const purpose = "--explain shows more. To estimate the error from the equation alone:";
  return [nextCommand(purpose, ["estimate", files.problem, files.network])];
}

export function trainingScreen(summary: TrainSummary, files: ProblemFiles): Document {
  return [...errorAnswer(summary).map(paragraph), ...listOf(runNotes(summary)), ...commandAfter(summary, files)];
}

/** What a planned run says before the notes of any run. */
export interface PlannedAnswer {
  readonly paragraphs: readonly Inline[];
  /** What the guarantee rests on that was not proved. */
  readonly caveats: readonly string[];
}

export function plannedScreen(summary: TrainSummary, answer: PlannedAnswer, files: ProblemFiles): Document {
  return [
    ...answer.paragraphs.map(paragraph),
    ...listOf([...answer.caveats, ...runNotes(summary)]),
    ...commandAfter(summary, files),
  ];
}
