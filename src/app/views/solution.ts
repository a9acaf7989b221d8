// The results of solve and estimate as documents.
import { counted } from "../../core/wording.js";
import type { SolveSummary } from "../../workflows/solve/solve.js";
import { DIGITS, type ErrorEstimate } from "../../workflows/solve/summary.js";
import { balanceNote } from "./balance.js";
import { numberCell, rounded, roundedCell } from "./cells.js";
import { type Document, type QuantityRow, quantityTable } from "./document.js";
import {
  certifyCommand,
  explainCommand,
  H1_MEANING,
  listOf,
  nextCommand,
  type ProblemFiles,
  paragraph,
  rangeWords,
  shortEnds,
} from "./screen.js";

const optionalCell = (value: number | null | undefined) => (typeof value === "number" ? roundedCell(value) : undefined);

const methods: Record<SolveSummary["method"], string> = {
  "least-squares": "least squares on random neurons",
  "levenberg-marquardt": "Levenberg-Marquardt on every weight",
};

function ownRows({ errorBound, errorAtLeast, reliable, standing }: ErrorEstimate): QuantityRow[] {
  // They are rounded outward already, and fewer digits could round them inward.
  const upper = roundedCell(errorBound, DIGITS[standing]);
  const lower = roundedCell(errorAtLeast, DIGITS[standing]);
  if (standing === "enclosed") {
    return [
      ["H^1 error at most", upper],
      ["H^1 error at least", lower],
    ];
  }
  return [
    [reliable ? "H^1 error, high estimate" : "H^1 error, UNRELIABLE estimate", upper],
    ["H^1 error, low estimate", errorAtLeast > 0 ? lower : undefined],
  ];
}

function errorRows(estimate: ErrorEstimate): QuantityRow[] {
  const { errors } = estimate;
  const label = errors?.whyUnreliable ? "UNRELIABLE estimate" : "estimate";
  return [
    ...ownRows(estimate),
    [`H^1 error against exact (${label})`, optionalCell(errors?.h1)],
    [`relative H^1 error against exact (${label})`, optionalCell(errors?.relativeH1)],
  ];
}

function enclosureWarnings({ whyUnreliable, whyWide, balanceDefect }: ErrorEstimate): string[] {
  const defect = balanceDefect && {
    lower: rounded(balanceDefect.lower, DIGITS.enclosed),
    upper: rounded(balanceDefect.upper, DIGITS.enclosed),
  };
  return [
    ...(whyUnreliable
      ? [`Contradiction: ${whyUnreliable}. The enclosure is of the error against the true solution.`]
      : []),
    ...(whyWide ? [`The two ends are no closer because ${whyWide}.`] : []),
    ...(defect ? [balanceNote(defect)] : []),
  ];
}

const ENCLOSED =
  "Errors are norms, not squared. The two ends are enclosed rigorously, rounding included, from the equation alone.";

function estimateWarnings({ whyUnreliable, whyNotEnclosed }: ErrorEstimate): string[] {
  return [
    ...(whyUnreliable ? [`The estimate is unreliable, and the error may be far larger: ${whyUnreliable}.`] : []),
    `The error is not enclosed: ${whyNotEnclosed}.`,
  ];
}

function estimateNotes(estimate: ErrorEstimate): string[] {
  const { boundFrom, rounding, constants } = estimate;
  const notes = estimateWarnings(estimate);
  if (!constants) return notes;
  const source =
    boundFrom === "residual"
      ? "the majorant of the network's residuals"
      : "the distance from a better network, plus the majorant of that network's residuals";
  return [
    ...notes,
    `Errors are norms, not squared. The high estimate is ${source}: an inequality derived here (not machine-checked) and evaluated by quadrature on fresh points, so an estimate and not a proof. It includes ${rounded(rounding, 3)} for rounding in float64.`,
  ];
}

const errorNotes = (estimate: ErrorEstimate) =>
  estimate.standing === "enclosed" ? [...enclosureWarnings(estimate), ENCLOSED] : estimateNotes(estimate);

export function estimateDocument(estimate: ErrorEstimate): Document {
  const caption = "The network's error, from the equation alone";
  return [quantityTable(caption, errorRows(estimate), errorNotes(estimate), estimate.standing)];
}

const missNotes = ({ reason, reliable }: SolveSummary) => (reason && reliable ? [`Not reached: ${reason}.`] : []);

const precisionNotes = ({ float64Suffices }: SolveSummary) =>
  float64Suffices ? [] : ["Its terms cancel too much for eval --float64. Use eval without that flag."];

export function solutionDocument(summary: SolveSummary): Document {
  const isEnclosed = summary.standing === "enclosed";
  const yes = isEnclosed ? "yes" : "yes, by estimate";
  const rows: QuantityRow[] = [
    ["reached", summary.reached ? yes : `no (${summary.stopReason})`],
    ["target, the root of eps", optionalCell(summary.target)],
    ...errorRows(summary),
    ["neurons", numberCell(summary.neurons)],
    ["sum of the coefficients' sizes", optionalCell(summary.coefficientSum)],
    ["seed", numberCell(summary.seed)],
  ];
  const fittedTo = isEnclosed ? "a polynomial reference solution" : "the equation's residual";
  const notes = [
    ...missNotes(summary),
    `The network was fitted to ${fittedTo}, by ${methods[summary.method]}. This is not the algorithm of DRM Revisited, and that paper's theorem says nothing of it.`,
    ...errorNotes(summary),
    ...precisionNotes(summary),
  ];
  return [quantityTable("A fitted tanh network and its error", rows, notes, summary.standing)];
}

function endsOf({ standing, errorAtLeast, errorBound }: ErrorEstimate, target?: number) {
  const ends = { lower: rounded(errorAtLeast, DIGITS[standing]), upper: rounded(errorBound, DIGITS[standing]) };
  return standing === "enclosed" ? shortEnds(ends, target?.toString()) : ends;
}

function errorSentence(estimate: ErrorEstimate, target?: number): string {
  const { standing, errorAtLeast, reliable } = estimate;
  const ends = endsOf(estimate, target);
  if (standing === "enclosed") return `The network's H^1 error is ${rangeWords(ends)}.`;
  if (!reliable) return `An UNRELIABLE estimate of the network's H^1 error is ${ends.upper}.`;
  const low = errorAtLeast > 0 ? `, and a low estimate is ${ends.lower}` : "";
  return `A high estimate of the network's H^1 error is ${ends.upper}${low}.`;
}

function standingSentence({ standing }: ErrorEstimate): string {
  const how =
    standing === "enclosed"
      ? "enclosed rigorously from the equation alone, rounding included"
      : "estimated from samples, so it is not a proof";
  return `Standing: ${how}. ${H1_MEANING}`;
}

function screenNotes(estimate: ErrorEstimate): string[] {
  const { standing, errors } = estimate;
  if (standing === "enclosed") return enclosureWarnings(estimate);
  const label = errors?.whyUnreliable ? "an UNRELIABLE estimate" : "the estimate";
  const againstExact = errors ? [`Against the problem's exact solution, ${label} is ${rounded(errors.h1, 3)}.`] : [];
  return [...estimateWarnings(estimate), ...againstExact];
}

export function estimateScreen(estimate: ErrorEstimate, files: ProblemFiles, typed: readonly string[]): Document {
  return [
    paragraph(errorSentence(estimate)),
    paragraph(standingSentence(estimate)),
    ...listOf(screenNotes(estimate)),
    estimate.standing === "enclosed"
      ? certifyCommand(files, endsOf(estimate).upper)
      : explainCommand("how the estimate was made", typed),
  ];
}

export function solutionScreen(summary: SolveSummary, files: ProblemFiles): Document {
  const isEnclosed = summary.standing === "enclosed";
  const reached = isEnclosed ? "The target is reached." : "The target is reached, by estimate.";
  const estimateAgain = ["estimate", files.problem, files.network];
  return [
    paragraph(`${summary.reached ? reached : "The target is NOT reached."} ${errorSentence(summary, summary.target)}`),
    paragraph(standingSentence(summary)),
    ...listOf([
      `--eps limits the squared error, so the target for the error is its root, about ${rounded(summary.target, 3)}.`,
      ...missNotes(summary),
      ...screenNotes(summary),
      `The network has ${counted(summary.neurons, "neuron")}, fitted by ${methods[summary.method]}. This is not the algorithm of DRM Revisited.`,
      ...precisionNotes(summary),
    ]),
    isEnclosed
      ? certifyCommand(files, endsOf(summary, summary.target).upper)
      : nextCommand("--explain shows more. To estimate the saved network's error again:", estimateAgain),
  ];
}
